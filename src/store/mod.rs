//! Run folders, baselines and merging, on disk.

mod folder;
pub mod merge;
mod run;

pub use folder::RunFolder;
pub use run::{DeviceEntry, FORMAT, Run, RunInfo};
