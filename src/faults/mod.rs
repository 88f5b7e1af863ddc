//! Measures the suite's power to fail: faults go into plans, and the cases must catch them.

mod calls;
mod candidates;
mod catalogue;
mod finding;
mod hunt;
mod mutants;
mod steps;

pub use catalogue::Fault;
pub use finding::{Fate, Finding};
pub use hunt::Hunt;
pub use mutants::mutants;
