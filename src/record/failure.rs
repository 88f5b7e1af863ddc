//! How a check that ran to its end went wrong.

use super::{Impact, Symptom, WrongCalls};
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
    /// The output or the stage that has wrong values.
    pub stage: Option<String>,
    /// The stage is no output, but a result on the way to one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_intermediate: bool,
    pub differing: usize,
    pub first: Option<Mismatch>,
    pub worst: Option<Mismatch>,
    /// The values around the first wrong one, row by row.
    pub nearby: Vec<Vec<Nearby>>,
    /// For a rule of the API or a simulator's finding, which one it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// What the wrong values have in common.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symptom: Option<Symptom>,
    /// For a built-in function, all of its wrong results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<WrongCalls>,
    /// For a stray write or an overrun, how many bytes it changed. Runs of 23df825 and 9c81ac8 do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stray_bytes: Option<usize>,
    /// Every wrong value is only a little past its bound.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_near_miss: bool,
}

impl Failure {
    pub fn of_kind(kind: FailureKind) -> Self {
        Failure {
            kind,
            stage: None,
            is_intermediate: false,
            differing: 0,
            first: None,
            worst: None,
            nearby: Vec::new(),
            rule: None,
            symptom: None,
            calls: Vec::new(),
            stray_bytes: None,
            is_near_miss: false,
        }
    }

    /// Only near misses and a built-in function's results are known well enough to count for less than the gravest.
    pub fn impact(&self) -> Impact {
        if self.is_near_miss {
            return Impact::RareInputs;
        }
        self.calls.iter().map(|calls| calls.impact).min().unwrap_or(Impact::WrongResults)
    }
}

/// A record's failures in JSON: the first as `failure`, and any others as `further_failures`.
pub mod stored {
    use super::*;
    use serde::{Deserializer, Serializer};

    #[derive(Serialize, Deserialize)]
    struct Keys {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        failure: Option<Failure>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        further_failures: Vec<Failure>,
    }

    pub fn serialize<S: Serializer>(failures: &[Failure], serializer: S) -> Result<S::Ok, S::Error> {
        let mut all = failures.iter().cloned();
        Keys { failure: all.next(), further_failures: all.collect() }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Failure>, D::Error> {
        let Keys { failure, further_failures } = Keys::deserialize(deserializer)?;
        Ok(failure.into_iter().chain(further_failures).collect())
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

impl Mismatch {
    /// How far the value is from the expected one. The largest `f64` if that is no number.
    pub fn error(&self) -> f64 {
        let number = |text: &str| text.parse().unwrap_or(f64::NAN);
        let error = (number(&self.actual) - number(&self.expected)).abs();
        if error.is_finite() { error } else { f64::MAX }
    }
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "x={} y={} c={}: expected {}", self.x, self.y, self.channel, self.expected)?;
        self.allowed.iter().try_for_each(|[low, high]| write!(f, " ({low} to {high})"))?;
        write!(f, ", got {}", self.actual)
    }
}
