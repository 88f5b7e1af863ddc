//! Decides whether what a device left in memory is right.

mod compare;
pub mod contents;
mod subject;
mod tolerance;
mod verdict;

pub use compare::{Accuracy, Rule, compare};
pub use subject::Subject;
pub use tolerance::Tolerance;
pub use verdict::{Failure, FailureKind, StageRule, Verdict, judge, rules};
