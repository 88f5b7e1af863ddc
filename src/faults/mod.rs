//! Measures the suite's power to fail: faults go into plans, and the cases must catch them.

mod catalogue;
mod hunt;
mod mutants;

pub use catalogue::Fault;
pub use hunt::{Fate, Finding, Hunt};
pub use mutants::mutants;
