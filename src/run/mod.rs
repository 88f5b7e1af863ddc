//! Runs checks on devices, and keeps their records in a run folder.

mod folder;
pub mod golden;
mod lane;
pub mod merge;
mod options;
mod record;
mod runner;
mod schedule;
mod session;
mod setup;
mod store;
mod waivers;

pub use folder::RunFolder;
pub use lane::{Attempt, Lane, Tamper, Trial, plan_for};
pub use options::{CaseOptions, DeviceOptions, Fleet, RunOptions, Shard, seconds};
pub use record::{BenchRecord, Meaning, Picture, Record, Status};
pub use runner::Runner;
pub use schedule::in_parallel;
pub use session::Session;
pub use setup::Setup;
pub use store::{DeviceEntry, Run, RunInfo};
pub use waivers::Waivers;
