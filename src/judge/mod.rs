//! Decides whether what a device left in memory is right.

mod compare;
pub mod contents;
mod subject;
mod verdict;

pub use compare::{Rule, compare};
pub use subject::Subject;
pub use verdict::{StageRule, Verdict, judge, rules};
