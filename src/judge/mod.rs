//! Decides whether what a device left in memory is right.

mod compare;
pub mod contents;
mod event_times;
mod judgement;
#[cfg(test)]
mod judgement_tests;
mod rules;
mod subject;
mod wrong_values;

pub use compare::{Rule, compare};
pub use judgement::{Execution, Judgement, judge};
pub use rules::{StageRule, rules};
pub use subject::Subject;
pub use wrong_values::{Fault, wrong_values};
