//! Joins cases, devices, the run folder and the assessment into a run.

mod captures;
mod conclusion;
mod earlier_runs;
mod earlier_try;
mod options;
mod passes;
mod progress;
pub mod recheck;
mod resume;
mod running;
mod scope;
mod setup;
pub mod snapshots;
#[cfg(test)]
mod tests;

pub use conclusion::{conclude, without_device};
pub use options::{CaseOptions, DeviceOptions, RunOptions, seconds};
pub use running::{Session, Start};
pub use setup::Setup;
