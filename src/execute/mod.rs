//! From one check to one record: planning again, retries, repeats and giving up.

mod attempt;
mod crew;
pub mod golden;
mod health;
mod joints;
mod lane;
mod runner;
mod schedule;
#[cfg(test)]
pub mod scripted;
mod selection;
mod survey;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Tamper, Trial};
pub use crew::Crew;
pub use joints::Joints;
pub use lane::{Lane, lacks_denormals_for, plan_for};
pub use runner::{Checked, Runner};
pub use schedule::{PointRef, Schedule, in_parallel};
pub use selection::{Selection, Shard};
pub use survey::Survey;
