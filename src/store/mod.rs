//! What is kept on disk: run folders, baselines, profiles and waivers. And merging runs.

pub mod capture;
mod entry;
mod folder;
mod info;
mod latest;
pub mod merge;
#[cfg(test)]
mod merge_tests;
mod migrate;
mod pinned_waivers;
mod profile;
mod run;
#[cfg(test)]
pub mod samples;
mod short_paths;
mod waivers;

pub use entry::{Entry, Meaning};
pub use folder::RunFolder;
pub use info::{DeviceEntry, FORMAT, Recipe, RerunOptions, RunInfo};
pub use pinned_waivers::{PinnedWaiver, write_pinned_waivers};
pub use profile::{Floor, Formalities, Profile};
pub use run::Run;
pub use short_paths::command_line;
pub use waivers::{AcceptedLoss, Excuse, Waiver, WaiverNote, load_waivers};
