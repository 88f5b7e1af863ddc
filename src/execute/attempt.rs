//! What is tried, and how one try ended.

use super::Joints;
use crate::case::{Case, Check};
use crate::digest::stable_hash;
use crate::judge::{Judgement, PointData};
use crate::plan::{Job, Outcome, Plan, Skip, SkipCause, TimingRequest};
use crate::record::{Phase, Record, Status};
use std::sync::Arc;

/// Changes a plan before it runs. The flag says whether the worker has run other checks.
pub type PlanEdit<'a> = &'a (dyn Fn(&mut Plan, bool) + Sync);

/// A check, with everything that a try at it needs.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub check: Check<'a>,
    pub point_data: &'a PointData,
    /// Chooses the poison.
    pub salt: u64,
    pub edit_plan: Option<PlanEdit<'a>>,
    pub timing: Option<TimingRequest>,
    /// Without these, each program is built alone.
    pub joints: Option<&'a Joints>,
}

impl<'a> Trial<'a> {
    pub fn new(case: &'a Case, check: Check<'a>, point_data: &'a PointData) -> Self {
        let salt = stable_hash(&check.id().to_string());
        Trial { case, check, point_data, salt, edit_plan: None, timing: None, joints: None }
    }

    /// The same with the `n`-th next poison.
    pub fn resalted(self, n: usize) -> Self {
        Trial { salt: self.salt.wrapping_add(n as u64), ..self }
    }
}

#[derive(Default)]
pub struct Attempt {
    pub status: Status,
    pub reason: String,
    pub skip_cause: Option<SkipCause>,
    pub phase: Option<Phase>,
    pub log: String,
    pub job: Option<Arc<Job>>,
    pub judgement: Option<Judgement>,
    /// Without its contents, which the judgement has as images.
    pub outcome: Outcome,
    pub build_seconds: f64,
    /// A simulator ran it without its search for uninitialised values.
    pub untracked: bool,
}

impl Attempt {
    pub fn ended(status: Status, reason: impl ToString) -> Self {
        Attempt { status, reason: reason.to_string(), ..Attempt::default() }
    }

    pub fn skipped(Skip { cause, reason }: Skip) -> Self {
        Attempt { skip_cause: Some(cause), ..Attempt::ended(Status::Skip, reason) }
    }

    pub fn record(&self, check: Check, point_data: &PointData, device: &str) -> Record {
        let mut record = Record::new(check.id(), device, self.status);
        record.reason.clone_from(&self.reason);
        record.input_digest.clone_from(&point_data.input_digest);
        record.skip_cause = self.skip_cause;
        record.phase = self.phase;
        record.untracked = self.untracked;
        if self.status.is_failure() {
            record.log.clone_from(&self.log);
        }
        if let Some(judgement) = &self.judgement {
            record.output_digest = check.point.output_digest(&judgement.actual);
            record.failure = judgement.failure.clone().map(Box::new);
            record.accuracy = judgement.accuracy.clone().map(Box::new);
        }
        record
    }

    /// Whether the device had no memory left, which other workers may have taken.
    pub fn ran_out_of_memory(&self) -> bool {
        let names = |code: &str| self.status == Status::Error && self.reason.contains(code);
        // Once a kernel has run, NVIDIA gives this code for a stray access too.
        let is_before_any_kernel = matches!(self.phase, Some(Phase::Load | Phase::Upload));
        names("CL_MEM_OBJECT_ALLOCATION_FAILURE")
            || names("CL_OUT_OF_HOST_MEMORY")
            || names("CL_OUT_OF_RESOURCES") && is_before_any_kernel
    }
}
