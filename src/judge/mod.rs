//! Decides whether what a device left in memory is right.

mod compare;
pub mod contents;
mod event_times;
mod judgement;
#[cfg(test)]
mod judgement_tests;
mod near_miss;
mod point_data;
mod proof;
mod rules;
mod wrong_values;

pub use compare::{Rule, compare};
pub use judgement::{Execution, Judgement, judge};
pub use point_data::PointData;
pub use rules::{StageRule, rules};
pub use wrong_values::{FailureReport, wrong_values};
