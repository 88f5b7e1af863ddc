//! One way in which a check fails.

use super::pattern::{Pattern, allows, lists};
use crate::record::{DriverError, Failure, FailureKind, Mismatch, Phase, Record, Wrongness};
use serde::Deserialize;

/// Every key that is given must hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manner {
    /// Patterns for ids. A signature needs some, and evidence for a hint has none.
    #[serde(default)]
    pub checks: Vec<String>,

    /// Without it, the check must have run to its end.
    pub error: Option<ErrorPattern>,
    pub phase: Option<Phase>,
    /// In the build log, or in what the driver printed.
    pub log: Option<Pattern>,

    /// Every failure of the record is of one of these kinds.
    #[serde(default = "wrong_values")]
    pub kinds: Vec<FailureKind>,
    /// The exact wrong outputs.
    #[serde(default)]
    pub output_digests: Vec<String>,
    /// For an output that has no fixed digest: how many values may be wrong.
    pub most_wrong: Option<usize>,
    /// What most wrong values are like.
    pub wrongness: Option<Wrongness>,
    /// In the first and in the worst wrong value of each output.
    pub expected: Option<Pattern>,
    pub actual: Option<Pattern>,
    /// In the words that tell which rule of the API was broken.
    pub rule: Option<Pattern>,
}

fn wrong_values() -> Vec<FailureKind> {
    vec![FailureKind::Values]
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ErrorPattern {
    Build,
    Timeout,
    Signal(i32),
    /// The driver ends the process with this status.
    Exit(i32),
    /// The status of a command that failed.
    Command(i32),
    Call {
        function: Pattern,
        code: i32,
    },
}

impl Manner {
    /// Whether it names the check, and accounts for all that the record says went wrong.
    pub fn is_signature_of(&self, record: &Record) -> bool {
        lists(&self.checks, &record.id.to_string()) && self.fits(record)
    }

    pub fn fits(&self, record: &Record) -> bool {
        let has_outcome = match (&self.error, &record.error) {
            (Some(pattern), Some(error)) => pattern.fits(error) && record.failures.is_empty(),
            (None, None) => self.fits_failures(record),
            _ => false,
        };
        has_outcome && self.phase.is_none_or(|phase| record.phase == Some(phase)) && self.fits_log(record)
    }

    /// A baseline keeps a refused build's message, and not its log.
    fn fits_log(&self, record: &Record) -> bool {
        let is_in_message =
            matches!(&record.error, Some(DriverError::Build { message, .. }) if allows(&self.log, message));
        is_in_message || allows(&self.log, &record.log)
    }

    fn fits_failures(&self, record: &Record) -> bool {
        !record.failures.is_empty()
            && record.failures.iter().all(|failure| self.fits_failure(failure))
            && (self.output_digests.is_empty() || self.output_digests.contains(&record.output_digest))
            && self.most_wrong.is_none_or(|most| record.differing() <= most)
            && allows(&self.rule, &record.reason)
    }

    fn fits_failure(&self, failure: &Failure) -> bool {
        let wrongness = failure.symptom.as_ref().map(|symptom| symptom.wrongness);
        let asks_for_values = self.expected.is_some() || self.actual.is_some();
        let fits_value = |mismatch: &Option<Mismatch>| match mismatch {
            Some(Mismatch { expected, actual, .. }) => allows(&self.expected, expected) && allows(&self.actual, actual),
            None => !asks_for_values,
        };
        self.kinds.contains(&failure.kind)
            && self.wrongness.is_none_or(|wanted| wrongness == Some(wanted))
            && fits_value(&failure.first)
            && fits_value(&failure.worst)
    }
}

impl ErrorPattern {
    fn fits(&self, error: &DriverError) -> bool {
        match (self, error) {
            (ErrorPattern::Build, DriverError::Build { .. }) | (ErrorPattern::Timeout, DriverError::Timeout) => true,
            (ErrorPattern::Signal(wanted), DriverError::Signal(signal)) => wanted == signal,
            (ErrorPattern::Exit(wanted), DriverError::Exit(status)) => wanted == status,
            (ErrorPattern::Command(wanted), DriverError::Command { code }) => wanted == code,
            (ErrorPattern::Call { function: pattern, code: wanted }, DriverError::Call { function, code }) => {
                pattern.is_in(function) && wanted == code
            }
            _ => false,
        }
    }
}
