//! What is tried, and how one try ended.

use crate::case::{Case, Check};
use crate::digest::stable_hash;
use crate::driver::DriverFailure;
use crate::judge::{Judgement, PointData};
use crate::plan::{Job, Outcome, Plan, Skip, SkipCause, TimingRequest};
use crate::record::{DriverError, Failure, FailureKind, Phase, Record, Status};
use crate::task::Images;
use opencl3::error_codes::{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES};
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
}

impl<'a> Trial<'a> {
    pub fn new(case: &'a Case, check: Check<'a>, point_data: &'a PointData) -> Self {
        let salt = stable_hash(&check.id().to_string());
        Trial { case, check, point_data, salt, edit_plan: None, timing: None }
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
    pub lacks: Option<String>,
    pub phase: Option<Phase>,
    pub error: Option<DriverError>,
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

    pub fn skipped(Skip { cause, reason, lacks }: Skip) -> Self {
        Attempt { skip_cause: Some(cause), lacks, ..Attempt::ended(Status::Skip, reason) }
    }

    /// What this attempt has come to, after the driver let it down.
    pub fn ended_by(self, failure: DriverFailure) -> Self {
        let status = failure.status();
        let DriverFailure { error, phase, reason, log } = failure;
        Attempt { status, error: Some(error), phase: Some(phase), reason, log, ..self }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.judgement.iter().flat_map(Judgement::failures)
    }

    pub fn has_failure(&self, kind: FailureKind) -> bool {
        self.failures().any(|failure| failure.kind == kind)
    }

    /// The first stage that has wrong or unwritten values.
    pub fn first_wrong_stage(&self) -> Option<&Failure> {
        self.failures().find(|failure| failure.stage.is_some())
    }

    /// What the device left in the outputs and the stages before them, if it got so far.
    pub fn outputs(&self) -> Option<&Images> {
        self.judgement.as_ref().map(|judgement| &judgement.actual)
    }

    pub fn record(&self, check: Check, point_data: &PointData, device: &str) -> Record {
        let mut record = Record::new(check.id(), device, self.status);
        record.reason.clone_from(&self.reason);
        record.input_digest.clone_from(&point_data.input_digest);
        record.skip_cause = self.skip_cause;
        record.lacks.clone_from(&self.lacks);
        record.phase = self.phase;
        record.error.clone_from(&self.error);
        record.untracked = self.untracked;
        if let Some(Job { plan, .. }) = self.job.as_deref() {
            record.reached.clone_from(&plan.footprint.reached);
            let textures = plan.memory.iter().filter_map(|memory| memory.texture);
            record.image_formats = textures.map(|texture| texture.format.to_string()).collect();
        }
        if self.status.is_failure() {
            record.log.clone_from(&self.log);
        }
        if let Some(judgement) = &self.judgement {
            record.output_digest = check.point.output_digest(&judgement.actual);
            record.failures = judgement.failures().cloned().collect();
            record.accuracy = judgement.accuracy.clone().map(Box::new);
        }
        record
    }

    /// Whether the device had no memory left, which other workers may have taken.
    pub fn ran_out_of_memory(&self) -> bool {
        match self.error.as_ref().and_then(DriverError::code) {
            Some(CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY) => true,
            // Once a kernel has run, NVIDIA gives this code for a stray access too.
            Some(CL_OUT_OF_RESOURCES) => matches!(self.phase, Some(Phase::Load | Phase::Upload)),
            _ => false,
        }
    }
}
