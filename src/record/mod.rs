//! What happened, as plain data. A record holds facts: what they mean is for `assess` to say.

mod accuracy;
mod error;
mod extent;
mod failure;
mod id;
mod impact;
mod run_facts;
mod symptom;
mod timing;
mod wrong_calls;

pub use accuracy::*;
pub use error::{DriverError, first_error};
pub use extent::{Extent, without_numbers};
pub use failure::{Failure, FailureKind, Mismatch, Nearby};
pub use id::{Aspect, CaseId, CheckId, PointId};
pub use impact::Impact;
pub use run_facts::{DriverReport, DriverState, Machine, Shard, Tier};
pub use symptom::{Lanes, Place, Symptom, Wrongness};
pub use timing::{BenchRecord, median};
pub use wrong_calls::*;

use crate::names::named_enum;
use crate::plan::{DeviceInfo, SkipCause};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

named_enum! {
    /// What a process with a driver in it was doing.
    pub enum Phase as "phase" {
        Load = "load", Build = "build", Upload = "upload", Run = "run", Read = "read", Release = "release", Exit = "exit",
    }
}

named_enum! {
    /// How a check ended.
    #[derive(Default)]
    pub enum Status as "status" {
        Pass = "pass", Fail = "fail", Flaky = "flaky", Crash = "crash", Timeout = "timeout",
        #[default]
        Error = "error",
        Measured = "measured", Skip = "skip",
    }
}

impl Status {
    pub fn is_failure(self) -> bool {
        !matches!(self, Status::Pass | Status::Measured | Status::Skip)
    }

    /// The check ran to its end, and nothing was found wrong.
    pub fn is_sound(self) -> bool {
        matches!(self, Status::Pass | Status::Measured)
    }
}

/// One check on one device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: CheckId,
    pub device: String,
    pub op: String,
    pub variant: String,
    pub math: String,
    pub status: Status,
    pub reason: String,
    pub input_digest: String,
    /// Empty if the check gave no output.
    pub output_digest: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skip_cause: Option<SkipCause>,
    /// For a skip, the capability that the device lacks, such as an extension or an image format.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lacks: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    /// Present if the driver kept the check from running to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<DriverError>,
    /// The gravest kind first. There is one for each wrong output, and one for the first wrong stage before those.
    #[serde(flatten, with = "failure::stored")]
    pub failures: Vec<Failure>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Box<Accuracy>>,
    /// The build log, or what the driver printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub log: String,
    /// For a flaky check, the checks that its worker ran before it, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ran_before: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
    /// It was never tried, because its case or device had been given up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abandoned: bool,
    /// It ran on a simulator whose search for uninitialised values was off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untracked: bool,
    /// For each limit of the device that the check tried, how far it went.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub reached: BTreeMap<String, u64>,
    /// Those of the images that its kernels were given.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub image_formats: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// `expected`, `actual`, `difference` or `result`.
    pub role: String,
    /// In the run's `images` folder.
    pub file: String,
    /// The column and row of its top left pixel.
    pub origin: [usize; 2],
    /// It shows this channel alone, such as alpha, in place of the first three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub channel: Option<usize>,
}

impl Record {
    /// A record that says no more than how the check ended.
    pub fn new(id: CheckId, device: &str, status: Status) -> Self {
        let (variant, math) = match &id.aspect {
            Aspect::Device { variant, math } => (variant.clone(), math.clone()),
            of_reference => (of_reference.to_string(), "strict".into()),
        };
        Record {
            op: id.point.case.op.clone(),
            id,
            device: device.into(),
            variant,
            math,
            status,
            reason: String::new(),
            input_digest: String::new(),
            output_digest: String::new(),
            skip_cause: None,
            lacks: None,
            phase: None,
            error: None,
            failures: Vec::new(),
            accuracy: None,
            log: String::new(),
            ran_before: Vec::new(),
            pictures: Vec::new(),
            abandoned: false,
            untracked: false,
            reached: BTreeMap::new(),
            image_formats: BTreeSet::new(),
        }
    }

    pub fn is_of_reference(&self) -> bool {
        self.device == DeviceInfo::REFERENCE
    }

    pub fn is_of_bench(&self) -> bool {
        self.id.point.is_timed
    }

    /// Whether every whole run has this record. Those of timings and of the probe come and go.
    pub fn is_planned(&self) -> bool {
        !self.is_of_bench() && !self.id.is_of_probe()
    }

    /// Whether the device was tried and found right or wrong.
    pub fn is_judged(&self) -> bool {
        self.status == Status::Pass || self.status.is_failure() && !self.abandoned
    }

    pub fn case_id(&self) -> &CaseId {
        &self.id.point.case
    }

    pub fn failure_kind(&self) -> Option<FailureKind> {
        self.failures.first().map(|failure| failure.kind)
    }

    /// The first stage that has wrong or unwritten values.
    pub fn first_wrong_stage(&self) -> Option<&Failure> {
        self.failures.iter().find(|failure| failure.stage.is_some())
    }

    /// The wrong values of all outputs together, or those of a stage before them if that has more.
    pub fn differing(&self) -> usize {
        let count = |is_intermediate: bool| {
            let own = self.failures.iter().filter(|failure| failure.is_intermediate == is_intermediate);
            own.map(|failure| failure.differing).sum::<usize>()
        };
        count(true).max(count(false))
    }

    /// How much harm the failure can do. `None` if the check did not fail.
    pub fn impact(&self) -> Option<Impact> {
        if !self.status.is_failure() {
            return None;
        }
        let of_error = (self.error.is_some() || self.abandoned).then_some(Impact::CannotRun);
        // That case makes calls which no sound program makes, so a wrong answer to them harms none.
        let makes_wrong_calls = self.case_id().op == "function_commands" && self.case_id().name == "errors";
        let impact_of = |failure: &Failure| match failure.kind {
            FailureKind::ApiRule if makes_wrong_calls => Impact::RareInputs,
            _ => failure.impact(),
        };
        let gravest = self.failures.iter().map(impact_of).chain(of_error).min();
        Some(gravest.unwrap_or(Impact::WrongResults))
    }

    /// How it ended, in a word or two: the status, or for a `fail` its kind.
    pub fn manner(&self) -> String {
        match (self.status, self.failure_kind(), self.phase) {
            (Status::Fail, Some(kind), _) => kind.to_string(),
            (status, _, Some(phase)) => format!("{status} in {phase}"),
            (status, ..) => status.to_string(),
        }
    }
}

#[test]
fn only_a_wrong_answer_to_a_wrong_call_does_little_harm() {
    for (case, kind, impact) in [
        ("errors", FailureKind::ApiRule, Impact::RareInputs),
        ("errors", FailureKind::StrayWrite, Impact::WrongResults),
        ("buffers", FailureKind::ApiRule, Impact::WrongResults),
    ] {
        let id = format!("function_commands/{case}/plain/default").parse().unwrap();
        let record = Record { failures: vec![Failure::of_kind(kind)], ..Record::new(id, "d", Status::Fail) };
        assert_eq!(record.impact(), Some(impact), "{case} {kind}");
    }
}
