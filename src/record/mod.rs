//! The lines of `results.jsonl` and `bench.jsonl`.

mod accuracy;
mod failure;
mod timing;

pub use accuracy::*;
pub use failure::{Failure, FailureKind, Mismatch, Nearby};
pub use timing::BenchRecord;

use crate::names::named_enum;
use crate::plan::DeviceInfo;
use serde::{Deserialize, Serialize};

named_enum! {
    pub enum Phase as "phase" { Load = "load", Build = "build", Upload = "upload", Run = "run", Read = "read" }
}

named_enum! {
    /// What happened.
    #[derive(Default)]
    pub enum Status as "status" {
        Pass = "pass", Fail = "fail", Flaky = "flaky", Crash = "crash", Timeout = "timeout",
        #[default]
        Error = "error",
        Measured = "measured", Skip = "skip",
    }
}

named_enum! {
    /// What it means, given waivers and a baseline.
    #[derive(Default)]
    pub enum Meaning as "meaning" {
        Ok = "ok",
        Fixed = "fixed",
        NotJudged = "not_judged",
        Waived = "waived",
        #[default]
        Failure = "failure",
        NewFailure = "new_failure",
        KnownFailure = "known_failure",
    }
}

impl Status {
    pub fn is_failure(self) -> bool {
        !matches!(self, Status::Pass | Status::Measured | Status::Skip)
    }
}

impl Meaning {
    /// `waived` is the status that a waiver expects, and `before` the baseline's.
    pub fn of(status: Status, waived: Option<Status>, before: Option<Status>) -> Self {
        match (status, before.map(Status::is_failure)) {
            (Status::Measured | Status::Skip, _) => Meaning::NotJudged,
            (Status::Pass, Some(true)) => Meaning::Fixed,
            (Status::Pass, _) => Meaning::Ok,
            _ if waived == Some(status) => Meaning::Waived,
            (_, Some(true)) => Meaning::KnownFailure,
            (_, Some(false)) => Meaning::NewFailure,
            (_, None) => Meaning::Failure,
        }
    }

    pub fn fails_the_run(self) -> bool {
        self >= Meaning::Failure
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub device: String,
    pub op: String,
    pub variant: String,
    pub math: String,
    pub status: Status,
    pub meaning: Meaning,
    pub reason: String,
    pub input_digest: String,
    /// Empty if the check gave no output.
    pub output_digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Box<Failure>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Box<Accuracy>>,
    /// The build log, or what the driver printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
    /// For a flaky check, the checks that its worker ran before it, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ran_before: Vec<String>,
    /// The waiver that covers this check, whether or not it was needed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waiver: Option<Box<WaiverNote>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
    /// It was never tried, because its case or device had been given up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abandoned: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaiverNote {
    pub id: String,
    pub status: Status,
    pub reason: String,
    pub link: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// `expected`, `actual`, `difference` or `result`.
    pub role: String,
    /// In the run's `images` folder.
    pub file: String,
    /// The column and row of its top left pixel.
    pub origin: [usize; 2],
}

impl Record {
    /// Ids of the checks that come with timings start so.
    pub const BENCH_PREFIX: &str = "bench/";

    pub fn is_of_reference(&self) -> bool {
        self.device == DeviceInfo::REFERENCE
    }

    pub fn is_of_bench(&self) -> bool {
        self.id.starts_with(Self::BENCH_PREFIX)
    }

    pub fn point_id(&self) -> &str {
        self.id.rsplitn(if self.is_of_reference() { 2 } else { 3 }, '/').last().unwrap_or_default()
    }

    pub fn case_id(&self) -> &str {
        self.id.match_indices('/').nth(1).map_or(&self.id, |(end, _)| &self.id[..end])
    }
}

#[cfg(test)]
mod tests {
    use super::{Meaning::*, Status::*, *};

    #[test]
    fn only_a_waiver_for_the_very_status_excuses_a_failure() {
        let table = [
            (Pass, None, None, Ok),
            (Pass, Some(Fail), Some(Crash), Fixed),
            (Skip, Some(Fail), Some(Pass), NotJudged),
            (Measured, None, None, NotJudged),
            (Fail, Some(Fail), Some(Pass), Waived),
            (Crash, Some(Fail), None, Meaning::Failure),
            (Flaky, None, Some(Pass), NewFailure),
            (Timeout, None, Some(Fail), KnownFailure),
        ];
        for (status, waived, before, meaning) in table {
            assert_eq!(Meaning::of(status, waived, before), meaning);
            assert_eq!(meaning.fails_the_run(), status.is_failure() && meaning != Waived);
        }
    }
}
