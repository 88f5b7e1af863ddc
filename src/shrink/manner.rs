//! What must stay the same for a smaller case to count as the same failure.

use super::{Place, Shrinker, Tried, Variation, fails_to_build, failure_of, outputs_of};
use crate::execute::Attempt;
use crate::judge::contents::OUTPUT_POISONS;
use crate::record::{FailureKind, Status};
use anyhow::Result;

#[derive(PartialEq)]
pub struct Manner {
    status: Status,
    kind: Option<FailureKind>,
    /// For a failure to build: the compiler's words, without the numbers that move when the source is cut.
    build_error: Option<String>,
}

impl Manner {
    pub fn of(attempt: &Attempt) -> Self {
        // Notes follow a semicolon, and they may change with the source too.
        let words = attempt.reason.split("; ").next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
        Manner {
            status: attempt.status,
            kind: failure_of(attempt).map(|failure| failure.kind),
            build_error: fails_to_build(attempt).then_some(words),
        }
    }
}

/// Which poison changes a candidate's outputs. A cut may move it up this list, and never down.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Poisoned {
    Not,
    /// That in the outputs themselves: they are left unwritten, or read before they are written.
    ByOutputs,
    /// That in guard bands, padding, scratch or local memory. A race looks the same.
    ByOtherMemory,
}

impl Shrinker<'_> {
    /// Runs the candidate again with other poison, on the failing device and on the one that gave the answers.
    pub(super) fn poisoned(&mut self, tried: &Tried) -> Result<Poisoned> {
        let Some(outputs) = outputs_of(&tried.attempt) else { return Ok(Poisoned::Not) };
        if self.oracle.is_some() {
            let again = self.run_again(tried, Variation { next_poison: 1, ..Variation::at(Place::Oracle) })?;
            if outputs_of(&again) != Some(&tried.point_data.images()) {
                return Ok(Poisoned::ByOtherMemory);
            }
        }
        let mut differs = |next_poison: u64| -> Result<bool> {
            Ok(outputs_of(&self.run_again(tried, Variation { next_poison, ..Variation::default() })?) != Some(outputs))
        };
        if !differs(1)? {
            Ok(Poisoned::Not)
        } else if differs(OUTPUT_POISONS)? {
            Ok(Poisoned::ByOtherMemory)
        } else {
            Ok(Poisoned::ByOutputs)
        }
    }
}
