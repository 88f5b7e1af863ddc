//! What a run's records add up to: changes since a baseline, qualification, and an answer for each device.

mod assessment;
mod compare;
mod matching;
mod profile;
mod speed;
mod waivers;

pub use assessment::{Answer, Assessment, Counts, Standing};
pub use compare::{ChangeKind, CompareOptions, Comparison, compare_runs, compare_stored};
pub use matching::match_devices;
pub use profile::Profile;
pub use speed::SpeedPair;
pub use waivers::Waivers;
