//! Does it repeat? Retries, `--repeat`, `snapshot`, `capture`, `shrink` and the probe all ask here.

use super::plan_change::PlanChange;
use super::{Attempt, Trial, WorkerSlot};
use crate::judge::contents::OUTPUT_POISONS;
use crate::plan::Plan;
use crate::record::{Record, Status};
use anyhow::Result;
use std::collections::BTreeSet;
use std::fmt;

/// How often outputs must come out the same before they are saved as answers.
const RUNS_BEFORE_SAVING: usize = 3;

/// What a result depends on besides its inputs, from the most harmless on.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Dependence {
    /// What the outputs held beforehand.
    OutputPoison,
    /// What guard bands, padding, scratch or local memory held.
    OtherPoison,
    /// Nothing that can be set: the very same run gives other bits.
    Chance,
    GroupSize,
    ItemOrder,
}

/// A further run that did not give what the first did.
pub struct Difference {
    /// `None` if the run did not come to its end, or ended in another status with the same bits.
    pub dependence: Option<Dependence>,
    pub attempt: Attempt,
    /// The first run is round 0.
    pub round: usize,
}

/// The record of a check whose failure did not come again. `then` says what happened instead.
pub fn failed_only_at_first(first: Record, then: &str) -> Record {
    let reason = format!("{} at first ({}), then {then}", first.status, first.reason);
    Record { status: Status::Flaky, reason, ..first }
}

/// Runs a trial until it has run `rounds` times, each time with other poison. All must end alike, with the same bits.
pub fn with_other_poison(
    slot: &mut WorkerSlot,
    trial: Trial,
    first: &Attempt,
    rounds: usize,
) -> Result<Option<Difference>> {
    let digest = |attempt: &Attempt| attempt.outputs().map(|outputs| trial.check.point.output_digest(outputs));
    for round in 1..rounds {
        let attempt = slot.attempt(trial.resalted(round))?;
        let has_same_bits = digest(&attempt) == digest(first);
        if has_same_bits && attempt.status == first.status {
            continue;
        }
        let mut differs_with = |n: usize| anyhow::Ok(digest(&slot.attempt(trial.resalted(n))?) != digest(first));
        let dependence = if has_same_bits || attempt.outputs().is_none() {
            None
        } else if differs_with(0)? {
            Some(Dependence::Chance)
        } else if differs_with(round * OUTPUT_POISONS as usize)? {
            Some(Dependence::OtherPoison)
        } else if differs_with(round)? {
            Some(Dependence::OutputPoison)
        } else {
            Some(Dependence::Chance)
        };
        return Ok(Some(Difference { dependence, attempt, round }));
    }
    Ok(None)
}

/// Whether other drivers can be held to the outputs of `first`, which must be the trial's answers.
///
/// One device may always hide a race in the same way, so the kernel also runs as another device may run it.
/// `words` are those of the kernel's source.
pub fn before_saving(
    slot: &mut WorkerSlot,
    trial: Trial,
    first: &Attempt,
    words: &BTreeSet<&str>,
) -> Result<Option<Difference>> {
    if let Some(difference) = with_other_poison(slot, trial, first, RUNS_BEFORE_SAVING)? {
        return Ok(Some(difference));
    }
    let Some(job) = first.job.as_ref().filter(|_| first.status.is_sound()) else { return Ok(None) };
    for change in PlanChange::all_for(&job.plan, words) {
        let edit_plan = |plan: &mut Plan, _| change.apply(plan);
        let attempt = slot.attempt(Trial { edit_plan: Some(&edit_plan), ..trial })?;
        // A changed plan that does not run shows nothing.
        if attempt.status == Status::Fail {
            let dependence = match change {
                PlanChange::GroupsOfOne => Dependence::GroupSize,
                PlanChange::ReversedOrder => Dependence::ItemOrder,
            };
            return Ok(Some(Difference { dependence: Some(dependence), attempt, round: RUNS_BEFORE_SAVING }));
        }
    }
    Ok(None)
}

impl fmt::Display for Dependence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Dependence::OutputPoison => "some outputs are left unwritten, or read before they are written",
            Dependence::OtherPoison => "it reads out of bounds, or memory that nothing wrote",
            Dependence::Chance => "the same inputs give other results, as with a race",
            Dependence::GroupSize => "its result depends on the work-group size, which is left to the driver",
            Dependence::ItemOrder => "it has a race, since its result depends on the order of work-items",
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.dependence {
            Some(dependence) => write!(f, "gave other bits: {dependence}"),
            None => write!(f, "ended in {} ({})", self.attempt.status, self.attempt.reason),
        }
    }
}
