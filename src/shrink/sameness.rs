//! What must stay the same for a smaller case to count as the same failure.

use super::{Shrinker, Target, Tried, Variation};
use crate::execute::Attempt;
use crate::execute::repeat::{self, Dependence};
use crate::record::{DriverError, FailureKind, Status, without_numbers};
use anyhow::Result;

#[derive(PartialEq)]
pub struct Sameness {
    status: Status,
    kind: Option<FailureKind>,
    fails_to_build: bool,
    /// Numbers are left out of a compiler's words, since they move when the source is cut.
    error: Option<DriverError>,
}

impl Sameness {
    pub fn of(attempt: &Attempt) -> Self {
        let mut error = attempt.error.clone();
        if let Some(DriverError::Build { message, .. }) = &mut error {
            *message = without_numbers(message);
        }
        let kind = attempt.failures().next().map(|failure| failure.kind);
        Sameness { status: attempt.status, kind, fails_to_build: super::fails_to_build(attempt), error }
    }
}

impl Shrinker<'_> {
    /// What a candidate's outputs depend on besides its inputs, on the failing device or on the one that gave the
    /// answers. A cut may make that more harmless, and never less.
    pub(super) fn dependence(&mut self, tried: &Tried) -> Result<Option<Dependence>> {
        if tried.attempt.outputs().is_none() {
            return Ok(None);
        }
        if self.oracle.is_some() && !tried.candidate.is_simulated {
            let again = self.run_again(tried, Variation { next_poison: 1, ..Variation::on(Target::Oracle) })?;
            if again.outputs() != Some(&tried.point_data.images()) {
                return Ok(Some(Dependence::OtherPoison));
            }
        }
        let difference = self.with_trial(tried, Variation::default(), |slot, trial| {
            repeat::with_other_poison(slot, trial, &tried.attempt, 2)
        })?;
        Ok(difference.map(|difference| difference.dependence.unwrap_or(Dependence::Chance)))
    }
}
