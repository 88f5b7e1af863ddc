//! Looks for the cases that catch a fault.

use super::Fault;
use super::candidates::{Candidate, candidates};
use super::finding::{Catch, Detection, Finding};
use crate::case::{Case, Point};
use crate::execute::{Runner, Trial, WorkerSlot};
use crate::judge::PointData;
use crate::plan::Plan;
use crate::record::{FailureKind, Phase, Status};
use anyhow::Result;

/// The checks of one device. Its workers live on from fault to fault, since a new one's first build is slow.
pub struct FaultSearch<'a> {
    runner: Runner<'a>,
    candidates: Vec<Candidate<'a>>,
}

/// What one check made of one fault.
enum CheckResult {
    /// It did not get as far as running.
    Untried,
    DoesNotBuild,
    Missed,
    Caught(Catch),
}

impl<'a> FaultSearch<'a> {
    pub fn new(runner: Runner<'a>, points: &'a [(&'a Case, Point)]) -> Self {
        FaultSearch { candidates: candidates(points, &runner.device.info), runner }
    }

    /// Adds to `finding` until `enough` cases have caught the fault, or every check that it touches has been tried.
    pub fn pursue(&self, fault: &Fault, enough: usize, finding: &mut Finding) -> Result<()> {
        let mut order = Vec::from_iter(&self.candidates);
        order.sort_by_key(|candidate| fault.try_first.as_ref() != Some(&candidate.case_id));
        for candidate in order {
            if finding.catches.len() >= enough || finding.fate == Detection::DoesNotBuild {
                break;
            }
            if finding.is_caught_by(&candidate.case_id) || !candidate.is_touched_by(fault) {
                continue;
            }
            let result = self.runner.with_slot(|slot| try_check(slot, candidate, fault))?;
            finding.checks_tried += usize::from(!matches!(result, CheckResult::Untried));
            match result {
                CheckResult::DoesNotBuild if finding.catches.is_empty() => finding.fate = Detection::DoesNotBuild,
                CheckResult::DoesNotBuild | CheckResult::Untried => {}
                CheckResult::Missed => finding.fate = finding.fate.min(Detection::Survived),
                CheckResult::Caught(catch) => {
                    finding.catches.push(catch);
                    finding.fate = Detection::Caught;
                }
            }
        }
        Ok(())
    }
}

fn try_check(slot: &mut WorkerSlot, candidate: &Candidate, fault: &Fault) -> Result<CheckResult> {
    let point_data = PointData::new(candidate.check.point)?;
    let inject = |plan: &mut Plan, is_used: bool| fault.inject(plan, is_used);
    let sound = Trial::new(candidate.case, candidate.check, &point_data);
    let faulty = Trial { edit_plan: Some(&inject), ..sound };
    let attempt = slot.attempt(faulty)?;
    if attempt.has_failure(FailureKind::StrayWrite) {
        slot.refresh();
    }
    Ok(match (attempt.status, attempt.phase) {
        (Status::Error, Some(Phase::Build)) if builds(slot, sound)? => CheckResult::DoesNotBuild,
        (Status::Skip, _) | (_, Some(Phase::Build | Phase::Load)) => CheckResult::Untried,
        (status, _) if status.is_failure() && is_confirmed(slot, sound, faulty, status)? => {
            CheckResult::Caught(Catch {
                case: candidate.case_id.clone(),
                id: candidate.check.id().to_string(),
                device: slot.device.info.key.clone(),
                status,
                reason: attempt.reason,
            })
        }
        _ => CheckResult::Missed,
    })
}

/// Where the driver refuses the sound program too, the fault is not to blame.
fn builds(slot: &mut WorkerSlot, sound: Trial) -> Result<bool> {
    Ok(slot.attempt(sound)?.phase != Some(Phase::Build))
}

/// A failure counts only if, in a fresh worker, the check passes without the fault and then fails with it again.
/// A time-out is not waited for twice.
fn is_confirmed(like: &WorkerSlot, sound: Trial, faulty: Trial, status: Status) -> Result<bool> {
    let mut fresh = WorkerSlot::new(like.device, like.timeout);
    if fresh.attempt(sound)?.status.is_failure() {
        return Ok(false);
    }
    Ok(status == Status::Timeout || fresh.attempt(faulty)?.status.is_failure())
}
