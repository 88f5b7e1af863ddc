//! From records, waivers, a profile and a baseline to each device's verdict and the exit status.
//! [`assess`] is the one function that decides, for every command and for `cargo test`. It reads and writes nothing.

mod accept;
mod assessment;
mod capabilities;
mod causes;
mod check_changes;
mod compare;
mod counts;
mod device_verdict;
mod drift;
mod exit;
mod matching;
mod meaning;
mod qualification;
mod sentence;
mod skips;
mod speed;
#[cfg(test)]
mod tests;
mod trend;
mod waivers;

pub use accept::pinned_waivers;
pub use assessment::{Assessment, Evidence, Question, assess, assess_alone};
pub use causes::Cause;
pub use compare::{Baseline, Change, ChangeKind, CompareOptions, Comparison, DriverPair};
pub use counts::Counts;
pub use device_verdict::{DeviceVerdict, Verdict};
pub use exit::Exit;
pub use matching::{DevicePair, match_devices};
pub use meaning::{Classifier, explanations};
pub use speed::{SpeedPair, gap_between_rivals};
pub use trend::{Step, Trend};
