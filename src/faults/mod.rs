//! Measures the suite's power to fail: faults go into plans, and the cases must catch them.

mod calls;
mod campaign;
mod candidates;
mod catalogue;
mod finding;
mod long_use;
mod mutants;
mod ranking;
mod search;
mod steps;
mod thresholds;

pub use campaign::{Campaign, Score};
pub use catalogue::Fault;
pub use finding::{Detection, Finding};
pub use mutants::mutants;
pub use ranking::{rank, time_points};
