//! From one check to one record: planning again, retries, repeats and giving up.

pub mod golden;
mod lane;
mod runner;
mod schedule;

pub use lane::{Attempt, Lane, Tamper, Trial, plan_for};
pub use runner::Runner;
pub use schedule::{PointRef, batches, in_parallel};
