//! Joins cases, devices, the run folder and the assessment into a run.

mod options;
mod progress;
mod setup;

pub use options::{CaseOptions, DeviceOptions, Fleet, RunOptions, Shard, seconds};
pub use progress::Session;
pub use setup::Setup;
