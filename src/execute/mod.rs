//! From one check to one record: planning again, retries, repeats and giving up.

mod attempt;
pub mod golden;
mod golden_audit;
mod health;
mod plan_change;
mod probe;
pub mod repeat;
mod runner;
mod runners;
mod schedule;
#[cfg(test)]
pub mod scripted;
mod selection;
mod slot;
mod survey;
#[cfg(test)]
mod tests;
mod threads;

pub use crate::record::Shard;
pub use attempt::{Attempt, PlanEdit, Trial};
pub use golden_audit::{GoldenAudit, Renewal};
pub use probe::probe;
pub use runner::{Checked, Runner};
pub use runners::Runners;
pub use schedule::{PointRef, Schedule, in_parallel};
pub use selection::Selection;
pub use slot::{WorkerSlot, lacks_denormals_for, plan_for};
pub use survey::{Build, Survey};
pub use threads::Threads;
