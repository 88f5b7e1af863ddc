//! One worker on one device, and a single attempt at a check in it.

use crate::case::{Case, Check, Point, kernel};
use crate::driver::{Device, Trouble, Worker};
use crate::judge::{Subject, Verdict, contents, judge};
use crate::plan::{Facts, Job, Outcome, Plan, Skip, TimingRequest};
use crate::record::{Phase, Record, Status};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

const MOST_PLANNINGS: usize = 6;
const REMEMBERED_CHECKS: usize = 16;

/// Changes a plan before it runs. The flag says whether the worker has run other checks.
pub type Tamper<'a> = &'a (dyn Fn(&mut Plan, bool) + Sync);

pub struct Lane<'a> {
    pub device: &'a Device,
    pub timeout: Duration,
    /// The second is for image objects on a simulator.
    workers: [Option<Worker>; 2],
    pub history: VecDeque<String>,
}

#[derive(Default)]
pub struct Attempt {
    pub status: Status,
    pub reason: String,
    pub phase: Option<Phase>,
    pub log: String,
    pub job: Option<Arc<Job>>,
    pub verdict: Option<Verdict>,
    /// Without its contents, which the verdict has as images.
    pub outcome: Outcome,
    pub build_seconds: f64,
}

/// Why an attempt ended before it could be judged.
enum Stop {
    Skip(Skip),
    Trouble(Trouble),
}

impl Attempt {
    pub fn ended(status: Status, reason: impl ToString) -> Self {
        Attempt { status, reason: reason.to_string(), ..Attempt::default() }
    }

    pub fn record(&self, check: Check, subject: &Subject, device: &str) -> Record {
        let verdict = self.verdict.as_ref();
        Record {
            id: check.id(),
            device: device.into(),
            op: check.point.op.into(),
            variant: check.variant.into(),
            math: check.math.to_string(),
            status: self.status,
            reason: self.reason.clone(),
            input_digest: subject.input_digest.clone(),
            output_digest: verdict.map(|verdict| check.point.output_digest(&verdict.actual)).unwrap_or_default(),
            phase: self.phase,
            failure: verdict.and_then(|verdict| verdict.failure.clone()).map(Box::new),
            accuracy: verdict.and_then(|verdict| verdict.accuracy.clone()).map(Box::new),
            log: if self.status.is_failure() { self.log.clone() } else { String::new() },
            ..Record::default()
        }
    }
}

/// What to try, beyond the check itself.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub case: &'a Case,
    pub check: Check<'a>,
    pub subject: &'a Subject,
    /// Chooses the poison.
    pub salt: u64,
    pub tamper: Option<Tamper<'a>>,
    pub timing: Option<TimingRequest>,
}

impl<'a> Trial<'a> {
    pub fn new(case: &'a Case, check: Check<'a>, subject: &'a Subject) -> Self {
        Trial { case, check, subject, salt: crate::digest::stable_hash(&check.id()), tamper: None, timing: None }
    }

    /// The same with the `n`-th next poison.
    pub fn resalted(self, n: usize) -> Self {
        Trial { salt: self.salt.wrapping_add(n as u64), ..self }
    }
}

impl<'a> Lane<'a> {
    pub fn new(device: &'a Device, timeout: Duration) -> Self {
        Lane { device, timeout, workers: [None, None], history: VecDeque::new() }
    }

    /// Ends the worker, so that the next attempt gets a fresh one.
    pub fn refresh(&mut self) {
        (self.workers, self.history) = Default::default();
    }

    pub fn attempt(&mut self, trial: Trial) -> Attempt {
        let mut attempt = self.attempt_once(trial);
        if let Some(verdict) =
            attempt.verdict.as_mut().filter(|verdict| verdict.failure.is_none() && !verdict.suspects.is_empty())
        {
            let second = self.attempt_once(Trial { timing: None, ..trial.resalted(1) });
            match &second.verdict {
                Some(again) if again.failure.is_none() => verdict.confirm_written(again),
                _ => return second,
            }
            if verdict.failure.is_some() {
                (attempt.status, attempt.reason) = (Status::Fail, verdict.reason.clone());
            }
        }
        attempt
    }

    /// Makes this device's outputs the subject's right answers, or says how the point's checks must end.
    pub fn answer(&mut self, case: &Case, point: &Point, subject: &mut Subject) -> Result<(), Box<Attempt>> {
        let check = point.checks().next().expect("a user's kernel has a check");
        let mut attempt = self.attempt(Trial::new(case, check, subject));
        if let Some(verdict) = attempt.verdict.take().filter(|verdict| verdict.failure.is_none()) {
            subject.set_answers(verdict.actual);
            return Ok(());
        }
        let reason = format!(
            "there is nothing to agree with, because on {} it ends in {}: {}",
            self.device.info.key, attempt.status, attempt.reason
        );
        let status = if attempt.status == Status::Skip { Status::Skip } else { Status::Error };
        Err(Box::new(Attempt { log: attempt.log, ..Attempt::ended(status, reason) }))
    }

    fn attempt_once(&mut self, trial: Trial) -> Attempt {
        let mut attempt = Attempt::default();
        match self.execute(trial, &mut attempt) {
            Ok(()) => {}
            Err(Stop::Skip(Skip { reason, .. })) => return Attempt::ended(Status::Skip, reason),
            Err(Stop::Trouble(Trouble { status, phase, reason, log })) => {
                (attempt.status, attempt.phase, attempt.reason, attempt.log) = (status, Some(phase), reason, log);
                // Only a refused build leaves a worker that can be trusted.
                if (status, phase) != (Status::Error, Phase::Build) {
                    self.refresh();
                    return attempt;
                }
            }
        }
        self.history.push_back(trial.check.id());
        self.history.drain(..self.history.len().saturating_sub(REMEMBERED_CHECKS));
        attempt
    }

    fn execute(&mut self, trial: Trial, attempt: &mut Attempt) -> Result<(), Stop> {
        let (Trial { case, check, subject, salt, tamper, timing }, device) = (trial, &self.device.info);
        if !device.denormals && subject.needs_denormals(check.point) {
            return Err(Stop::Skip(Skip::optional("the point holds denormals, which the device does not claim")));
        }
        let (mut facts, is_used) = (Facts::default(), !self.history.is_empty());
        let make_plan = |facts: &Facts| {
            let mut plan = plan_for(check, device, facts).map_err(Stop::Skip)?;
            tamper.inspect(|tamper| tamper(&mut plan, is_used));
            Ok(plan)
        };
        let mut plan = make_plan(&facts)?;
        for planning in 1.. {
            // A driver that dies while building is owed a reproducer too.
            let job = attempt.job.insert(Arc::new(Job { plan, contents: Vec::new(), timing }));
            let signatures = self.worker(&job.plan)?.build(&job.plan).map_err(Stop::Trouble)?;
            if let Some((path, message)) =
                check.point.kernel.as_ref().and_then(|_| kernel::mismatch(&job.plan, &signatures))
            {
                return Err(Stop::Trouble(Trouble::error(Phase::Build, format!("{}: {message}", case.locate(&path)))));
            }
            signatures.iter().for_each(|signature| facts.learn(&signature.name, signature.facts));
            plan = make_plan(&facts)?;
            if plan == job.plan {
                let mut build_times: Vec<f64> = signatures.iter().map(|signature| signature.build_seconds).collect();
                build_times.dedup();
                attempt.build_seconds = build_times.iter().sum();
                break;
            } else if planning == MOST_PLANNINGS {
                return Err(Stop::Trouble(Trouble::error(
                    Phase::Build,
                    "the kernels' work-group limits fall with every new plan",
                )));
            }
        }

        let job = attempt.job.insert(Arc::new(Job { contents: contents::before(&plan, subject, salt), plan, timing }));
        let (outcome, log) = self.worker(&job.plan)?.run(job.clone()).map_err(Stop::Trouble)?;
        let verdict = judge(check, subject, device, job, &outcome, &log);
        attempt.status = match verdict {
            Verdict { failure: Some(_), .. } => Status::Fail,
            Verdict { is_measured: true, .. } => Status::Measured,
            _ => Status::Pass,
        };
        (attempt.reason, attempt.log, attempt.outcome) =
            (verdict.reason.clone(), log, Outcome { contents: Vec::new(), ..outcome });
        attempt.verdict = Some(verdict);
        Ok(())
    }

    fn worker(&mut self, plan: &Plan) -> Result<&mut Worker, Stop> {
        // Oclgrind takes every texel for uninitialised, so plans with images get its race and bounds checks only.
        let is_untracked = self.device.info.handling().loses_track_of_texels
            && plan.memory.iter().any(|memory| memory.texture.is_some());
        let open =
            || Worker::open(&if is_untracked { self.device.untracked() } else { self.device.clone() }, self.timeout);
        let slot = &mut self.workers[usize::from(is_untracked)];
        let worker = slot.take().map_or_else(open, Ok);
        Ok(slot.insert(worker.map_err(Stop::Trouble)?))
    }

    /// Runs a job that belongs to no check.
    pub fn run_job(&mut self, job: Job) -> Result<Outcome, String> {
        let ran = self.worker(&job.plan).and_then(|worker| worker.run(Arc::new(job)).map_err(Stop::Trouble));
        ran.map(|(outcome, _)| outcome).map_err(|stop| {
            self.refresh();
            match stop {
                Stop::Skip(Skip { reason, .. }) | Stop::Trouble(Trouble { reason, .. }) => reason,
            }
        })
    }
}

/// The check's plan, unless the device cannot run it, or as a simulator cannot in reasonable time.
pub fn plan_for(check: Check, device: &crate::plan::DeviceInfo, facts: &Facts) -> Result<Plan, Skip> {
    let plan = check.plan(device, facts)?;
    let (inputs, outputs) = (
        check.point.geometries.values().map(|input| input.shape()),
        check.point.outputs.values().take(1).map(|output| output.shape),
    );
    let values = inputs.chain(outputs).map(|shape| shape.len()).max().unwrap_or(0).max(check.point.traits().steps / 32);
    // A user's case is as big as the user wants it.
    if check.point.kernel.is_none() && values > device.handling().most_values {
        return Err(Skip::shortfall("the point is too big for a simulator"));
    }
    Ok(plan)
}
