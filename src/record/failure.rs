//! How a check that ran to its end went wrong.

use super::{Symptom, WrongCalls};
use crate::names::named_enum;
use serde::{Deserialize, Serialize};

named_enum! {
    pub enum FailureKind as "kind of failure" {
        Values = "values",
        Unwritten = "unwritten",
        StrayWrite = "stray_write",
        UndefinedBehaviour = "undefined_behaviour",
        EventTimes = "event_times",
        HostOverrun = "host_overrun",
        ApiRule = "api_rule",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// The first stage that is wrong.
    pub stage: Option<String>,
    pub differing: usize,
    pub first: Option<Mismatch>,
    pub worst: Option<Mismatch>,
    /// The values around the first wrong one, row by row.
    pub nearby: Vec<Vec<Nearby>>,
    /// Present if values are wrong, but not in runs of the first release.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symptom: Option<Symptom>,
    /// For a built-in function, all of its wrong results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<WrongCalls>,
}

impl Failure {
    pub fn of_kind(kind: FailureKind) -> Self {
        Failure {
            kind,
            stage: None,
            differing: 0,
            first: None,
            worst: None,
            nearby: Vec::new(),
            symptom: None,
            calls: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearby {
    pub x: usize,
    pub y: usize,
    pub expected: String,
    /// Present if it is wrong.
    pub actual: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub x: usize,
    pub y: usize,
    pub channel: usize,
    // Text, because JSON has no NaN or Inf.
    pub expected: String,
    pub actual: String,
    pub allowed: Option<[String; 2]>,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "x={} y={} c={}: expected {}", self.x, self.y, self.channel, self.expected)?;
        self.allowed.iter().try_for_each(|[low, high]| write!(f, " ({low} to {high})"))?;
        write!(f, ", got {}", self.actual)
    }
}
