//! How badly a check failed, and whether one failure is worse than another. Baselines and pinned waivers share this rule.

use super::{DriverError, Failure, FailureKind, Impact, Mismatch, Phase, Record, Status, WrongCalls};
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extent {
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<DriverError>,
    /// The words of an error that has no other facts.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    words: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    output_digest: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    failures: Vec<FailureSize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FailureSize {
    kind: FailureKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stage: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    impact: Impact,
    differing: usize,
    largest_error: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    calls: Vec<WrongCalls>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stray_bytes: Option<usize>,
}

impl Extent {
    pub fn of(record: &Record) -> Self {
        let mut error = record.error.clone();
        if let Some(DriverError::Build { message, .. }) = &mut error {
            *message = without_numbers(message);
        }
        let has_only_words = error == Some(DriverError::Other) && record.status != Status::Flaky;
        Extent {
            status: record.status,
            phase: record.phase,
            error,
            words: if has_only_words { without_numbers(&record.reason) } else { String::new() },
            output_digest: record.output_digest.clone(),
            failures: record.failures.iter().map(FailureSize::of).collect(),
        }
    }

    /// In what way this is worse than `old`, if it is.
    pub fn worse_than(&self, old: &Extent) -> Option<&'static str> {
        // A failure that no longer comes every time is no worse for that.
        if self.status != old.status && self.status != Status::Flaky || !self.has_error_of(old) {
            return Some("another kind of failure");
        }
        let has_same_outputs = !self.output_digest.is_empty() && self.output_digest == old.output_digest;
        if self.failures.is_empty() && self.output_digest != old.output_digest {
            return Some("other results");
        }
        let judged = self.failures.iter().filter(|failure| !(has_same_outputs && failure.stage.is_some()));
        judged.into_iter().find_map(|failure| failure.worse_than(&old.failures))
    }

    /// Corrupted memory kills with any signal, and a kernel's crash may show only when its result is read.
    fn has_error_of(&self, old: &Extent) -> bool {
        let phase = |extent: &Extent| extent.phase.map(|phase| if phase == Phase::Read { Phase::Run } else { phase });
        let is_same_error = match (&self.error, &old.error) {
            (Some(DriverError::Signal(_)), Some(DriverError::Signal(_))) => true,
            (now, before) => now == before && (self.words.is_empty() || self.words == old.words),
        };
        is_same_error && phase(self) == phase(old)
    }
}

impl FailureSize {
    fn of(failure: &Failure) -> Self {
        FailureSize {
            kind: failure.kind,
            stage: failure.stage.clone(),
            rule: failure.rule.as_deref().map(without_numbers),
            impact: failure.impact(),
            differing: failure.differing,
            largest_error: failure.worst.as_ref().map_or(0.0, Mismatch::error),
            calls: failure.calls.clone(),
            stray_bytes: failure.stray_bytes,
        }
    }

    fn worse_than(&self, old: &[FailureSize]) -> Option<&'static str> {
        let is_alike = |old: &&FailureSize| old.kind == self.kind && old.stage == self.stage && old.rule == self.rule;
        let Some(old) = old.iter().find(is_alike) else { return Some("another kind of failure") };
        if self.impact < old.impact {
            Some("a graver impact")
        } else if !self.calls.is_empty() && !old.calls.is_empty() {
            WrongCalls::are_worse(&self.calls, &old.calls).then_some("more wrong values, or larger errors")
        } else if old.stray_bytes.is_some() && self.stray_bytes > old.stray_bytes {
            Some("more stray bytes")
        } else if self.differing > old.differing {
            Some("more wrong values")
        } else {
            (self.largest_error > old.largest_error).then_some("a larger error")
        }
    }
}

/// Addresses, counts and places differ between like messages.
pub fn without_numbers(text: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b(0x[0-9a-f]+|\d+)\b").unwrap());
    NUMBER.replace_all(text, "N").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrong(stage: &str, differing: usize, actual: &str) -> Failure {
        let worst = Mismatch { x: 0, y: 0, channel: 0, expected: "1".into(), actual: actual.into(), allowed: None };
        Failure { stage: Some(stage.into()), differing, worst: Some(worst), ..Failure::of_kind(FailureKind::Values) }
    }

    fn record(status: Status) -> Record {
        Record::new("lut/a/plain/strict".parse().unwrap(), "d", status)
    }

    fn failing(digest: &str, failures: Vec<Failure>) -> Extent {
        Extent::of(&Record { failures, output_digest: digest.into(), ..record(Status::Fail) })
    }

    #[test]
    fn wrong_values_are_worse_if_there_are_more_or_they_are_further_off_or_elsewhere() {
        let old = failing("old", vec![wrong("a", 5, "3")]);
        let table = [
            ("new", vec![wrong("a", 5, "-1")], None),
            ("new", vec![wrong("a", 4, "2")], None),
            ("new", vec![wrong("a", 6, "2")], Some("more wrong values")),
            ("new", vec![wrong("a", 1, "4")], Some("a larger error")),
            ("new", vec![wrong("a", 1, "NaN")], Some("a larger error")),
            ("new", vec![wrong("a", 1, "2"), wrong("b", 1, "2")], Some("another kind of failure")),
            ("old", vec![wrong("a", 5, "3"), wrong("b", 1, "2")], None),
            ("old", vec![Failure::of_kind(FailureKind::StrayWrite)], Some("another kind of failure")),
        ];
        for (digest, failures, wanted) in table {
            assert_eq!(failing(digest, failures.clone()).worse_than(&old), wanted, "{failures:?}");
        }
    }

    #[test]
    fn a_stray_write_is_worse_if_it_is_known_to_have_grown() {
        for kind in [FailureKind::StrayWrite, FailureKind::HostOverrun] {
            let stray = |stray_bytes| failing("same", vec![Failure { stray_bytes, ..Failure::of_kind(kind) }]);
            for (old, wanted) in [(Some(3), Some("more stray bytes")), (Some(4), None), (Some(5), None), (None, None)] {
                assert_eq!(stray(Some(4)).worse_than(&stray(old)), wanted, "{kind} {old:?}");
            }
        }
    }

    #[test]
    fn an_error_is_worse_if_it_is_another() {
        let ended =
            |status, phase, error| Extent::of(&Record { phase: Some(phase), error: Some(error), ..record(status) });
        let refused = |log: &str| ended(Status::Error, Phase::Build, DriverError::of_build(-11, log));
        let crash = |phase, signal| ended(Status::Crash, phase, DriverError::Signal(signal));
        let flaky_crash = || ended(Status::Flaky, Phase::Run, DriverError::Signal(11));
        let table = [
            (refused("error: 300 registers"), refused("a.cl:2:1: error: 280 registers"), false),
            (refused("error: 300 registers"), refused("error: no such function"), true),
            (crash(Phase::Run, 11), crash(Phase::Read, 6), false),
            (crash(Phase::Run, 11), crash(Phase::Build, 11), true),
            (crash(Phase::Run, 11), flaky_crash(), false),
            (flaky_crash(), crash(Phase::Run, 11), true),
            (crash(Phase::Run, 11), failing("new", vec![wrong("a", 1, "2")]), true),
        ];
        for (old, new, is_worse) in table {
            assert_eq!(new.worse_than(&old).is_some(), is_worse, "{old:?} {new:?}");
        }
    }
}
