//! One worker on one device, and a single attempt at a check in it.

use super::{Attempt, Trial};
use crate::bugs;
use crate::case::{Case, Check, Point, kernel};
use crate::driver::{Device, Ran, Startup, Worker, WorkerError};
use crate::judge::{Execution, PointData, contents, judge};
use crate::plan::{DeviceInfo, Facts, Job, KernelSignature, Outcome, Plan, Program, Skip};
use crate::record::{DriverError, Phase, Status};
use anyhow::{Result, bail};
use opencl3::error_codes::{
    CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES,
};
use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const MOST_PLANNINGS: usize = 6;
const REMEMBERED_CHECKS: usize = 16;
/// A simulator does about this many steps of a loop in the time that one simple pixel takes.
const STEPS_PER_VALUE: usize = 32;

/// Held while a plan runs that takes much memory. Two at once would each count on the same free bytes.
static LARGE_PLANS: Mutex<()> = Mutex::new(());

pub struct WorkerSlot<'a> {
    pub device: &'a Device,
    pub timeout: Duration,
    /// See [`Startup`]. It holds from the next fresh worker on.
    pub reports_equal_writes: bool,
    worker: Option<Box<dyn Worker>>,
    /// For plans that a simulator must run without its search for uninitialised values.
    untracked_worker: Option<Box<dyn Worker>>,
    /// The ids of the latest checks since the last fresh start.
    pub history: VecDeque<String>,
    /// Shared programs that did not build, and are not worth another try for each of their checks.
    refused: HashSet<Program>,
    /// What the driver has spent on builds, since this was last set to zero.
    pub time_in_builds: Duration,
}

/// Why an attempt ended before it could be judged.
enum Stop {
    Skip(Skip),
    Worker(WorkerError),
}

impl Stop {
    /// A driver is free to refuse a work-group that is larger than the limit which it names.
    fn of_run(error: WorkerError, plan: &Plan) -> Stop {
        match (&error, &plan.excess_group) {
            (WorkerError::Driver(failure), Some(excess)) if refuses_group(&failure.error) => {
                Stop::Skip(Skip::shortfall(excess))
            }
            // OpenCL promises no free memory, and other programs hold some.
            (WorkerError::Driver(failure), _)
                if plan.footprint.is_large() && failure.error.code() == Some(CL_MEM_OBJECT_ALLOCATION_FAILURE) =>
            {
                let mebibytes = plan.footprint.object_bytes >> 20;
                Stop::Skip(Skip::not_applicable(format!("the device does not have {mebibytes} MiB free")))
            }
            _ => Stop::Worker(error),
        }
    }
}

impl<'a> WorkerSlot<'a> {
    pub fn new(device: &'a Device, timeout: Duration) -> Self {
        WorkerSlot {
            device,
            timeout,
            reports_equal_writes: false,
            worker: None,
            untracked_worker: None,
            history: VecDeque::new(),
            refused: HashSet::new(),
            time_in_builds: Duration::ZERO,
        }
    }

    /// Ends the worker, so that the next attempt gets a fresh one.
    pub fn refresh(&mut self) {
        let refused = std::mem::take(&mut self.refused);
        *self = WorkerSlot {
            refused,
            reports_equal_writes: self.reports_equal_writes,
            ..WorkerSlot::new(self.device, self.timeout)
        };
    }

    /// Whatever the driver does is told in the attempt. An error is the host's own trouble.
    pub fn attempt(&mut self, trial: Trial) -> Result<Attempt> {
        let mut attempt = self.attempt_until_sure(trial)?;
        if attempt.status.is_failure()
            && trial.check.point.kernel.is_some()
            && let Some(job) = &attempt.job
        {
            let device = &self.device.info;
            let record = attempt.record(trial.check, trial.point_data, &device.key);
            let hints = bugs::hints(device, &job.plan, &record);
            if !hints.is_empty() {
                let sentences = Vec::from_iter(hints.iter().map(|bug| bug.sentence.as_str())).join("; or ");
                attempt.reason += &format!("; this may be a known bug of {}: {sentences}", device.driver());
            }
        }
        Ok(attempt)
    }

    fn attempt_until_sure(&mut self, trial: Trial) -> Result<Attempt> {
        let mut attempt = self.attempt_once(trial)?;
        let Some(judgement) = &mut attempt.judgement else { return Ok(attempt) };
        if judgement.suspects.is_empty() {
            return Ok(attempt);
        }
        // Some values look like their poison. Other poison shows whether they were written.
        let second = self.attempt_once(Trial { timing: None, ..trial.resalted(1) })?;
        if !judgement.has_failed() && !second.status.is_sound() {
            return Ok(second);
        }
        if let Some(again) = &second.judgement {
            judgement.confirm_written(again);
        }
        attempt.status = judgement.status();
        attempt.reason = judgement.reason();
        Ok(attempt)
    }

    /// Makes this device's outputs the point's right answers. If it has none, returns how its attempt ended.
    pub fn answer(&mut self, case: &Case, point: &Point, point_data: &mut PointData) -> Result<Option<Attempt>> {
        let check = point.checks().next().expect("a user's kernel has a check");
        let attempt = self.attempt(Trial::new(case, check, point_data))?;
        match attempt.outputs() {
            Some(outputs) if attempt.status.is_sound() => point_data.set_answers(outputs.clone()),
            _ => return Ok(Some(attempt)),
        }
        Ok(None)
    }

    /// Runs a job that belongs to no check. The error is a `HostTrouble` if the driver is not to blame.
    pub fn run_job(&mut self, job: Job) -> Result<Outcome> {
        match self.worker(&job.plan).and_then(|worker| worker.run(Arc::new(job))) {
            Ok(ran) => Ok(ran.outcome),
            Err(error) => {
                self.refresh();
                bail!(error.blame()?.reason)
            }
        }
    }

    fn attempt_once(&mut self, trial: Trial) -> Result<Attempt> {
        let mut attempt = Attempt::default();
        let mut result = self.execute(trial, &mut attempt);
        if matches!(result, Err(Stop::Worker(WorkerError::Terminated))) {
            self.refresh();
            result = self.execute(trial, &mut attempt);
        }
        match result {
            Ok(()) => Ok(attempt),
            Err(Stop::Skip(skip)) => Ok(Attempt::skipped(skip)),
            Err(Stop::Worker(error)) => {
                // Only a refused build leaves a worker that can be trusted.
                if is_refused_build(&error) {
                    self.remember(trial.check);
                } else {
                    self.refresh();
                }
                Ok(attempt.ended_by(error.blame()?))
            }
        }
    }

    fn execute(&mut self, trial: Trial, attempt: &mut Attempt) -> Result<(), Stop> {
        let Trial { check, point_data, salt, timing, .. } = trial;
        let device = &self.device.info;
        let no_denormals = || {
            Stop::Skip(
                Skip::optional("the point holds denormals, which the device does not claim").for_lack_of("denormals"),
            )
        };
        if lacks_denormals_for(device, check.point, point_data) {
            return Err(no_denormals());
        }
        let plan = self.settle_plan(trial, attempt)?;
        let job = Arc::new(Job { contents: contents::before(&plan, point_data, salt), plan, timing });
        attempt.job = Some(job.clone());
        attempt.untracked = self.is_untracked(&job.plan);
        let turn = job.plan.footprint.is_large().then(|| LARGE_PLANS.lock());
        let ran = self.worker(&job.plan).and_then(|worker| worker.run(job.clone()));
        drop(turn);
        if ran.is_err() && job.plan.footprint.is_large() {
            // It still holds the memory, even if its error turns into a skip.
            self.refresh();
        }
        let Ran { outcome, log, finding } = ran.map_err(|error| Stop::of_run(error, &job.plan))?;
        if let Some(reason) = outcome.host_shortage {
            return Err(Stop::Skip(Skip::not_applicable(reason)));
        }
        self.remember(check);
        if finding.is_some() {
            // Oclgrind falls silent after 1,000 findings in a process.
            self.refresh();
        }
        let judgement =
            judge(Execution { check, point_data, device, job: &job, outcome: &outcome, finding: finding.as_deref() });
        let has_only_wrong_values = judgement.has_failed() && judgement.failures().all(|it| it.stage.is_some());
        if has_only_wrong_values
            && check.point.judge.is_snapshot()
            && !device.denormals
            && point_data.needs_denormals(check.point)
        {
            return Err(no_denormals());
        }
        attempt.status = judgement.status();
        attempt.reason = judgement.reason();
        attempt.log = log;
        attempt.judgement = Some(judgement);
        attempt.outcome = Outcome { contents: Vec::new(), reruns: Vec::new(), ..outcome };
        Ok(())
    }

    /// Only a built kernel can tell its limits, so the check is planned again until the plan stops changing.
    fn settle_plan(&mut self, trial: Trial, attempt: &mut Attempt) -> Result<Plan, Stop> {
        let mut facts = Facts::default();
        let mut plan = self.plan(trial, &facts)?;
        if plan.needs_fresh_worker {
            self.refresh();
        }
        for _ in 0..MOST_PLANNINGS {
            if plan.can_build_alone && self.refused.contains(&plan.programs[0]) {
                facts.must_build_alone = true;
                plan = self.plan(trial, &facts)?;
            }
            // A driver that dies while building is owed a reproducer too.
            attempt.job = Some(Arc::new(Job { plan: plan.clone(), contents: Vec::new(), timing: trial.timing }));
            let signatures = match self.build(trial, &plan) {
                Err(error) if plan.can_build_alone && is_in_build(&error) => {
                    if !is_refused_build(&error) {
                        self.refresh();
                    }
                    self.refused.insert(plan.programs[0].clone());
                    continue;
                }
                built => built.map_err(Stop::Worker)?,
            };
            for signature in &signatures {
                facts.learn(&signature.name, signature.facts);
            }
            let next = self.plan(trial, &facts)?;
            if next == plan {
                attempt.build_seconds = build_seconds(&signatures);
                return Ok(plan);
            }
            plan = next;
        }
        let reason = "the kernels' work-group limits fall with every new plan";
        Err(Stop::Worker(WorkerError::of_driver(DriverError::Other, Phase::Build, reason)))
    }

    fn plan(&self, trial: Trial, facts: &Facts) -> Result<Plan, Stop> {
        let mut plan = plan_for(trial.check, &self.device.info, facts).map_err(Stop::Skip)?;
        if let Some(edit_plan) = trial.edit_plan {
            edit_plan(&mut plan, !self.history.is_empty());
        }
        Ok(plan)
    }

    /// A user's kernel must also fit the arguments that its case gives it.
    fn build(&mut self, trial: Trial, plan: &Plan) -> Result<Vec<KernelSignature>, WorkerError> {
        let worker = self.worker(plan)?;
        let started = Instant::now();
        let signatures = worker.build(plan)?;
        self.time_in_builds += started.elapsed();
        if trial.check.point.kernel.is_some()
            && let Some((path, message)) = kernel::mismatch(plan, &signatures)
        {
            let reason = format!("{}: {message}", trial.case.locate(&path));
            return Err(WorkerError::of_driver(DriverError::Other, Phase::Build, reason));
        }
        Ok(signatures)
    }

    fn remember(&mut self, check: Check) {
        if self.history.len() == REMEMBERED_CHECKS {
            self.history.pop_front();
        }
        self.history.push_back(check.id().to_string());
    }

    fn is_untracked(&self, plan: &Plan) -> bool {
        self.device.info.handling().loses_track_of(plan)
    }

    fn worker(&mut self, plan: &Plan) -> Result<&mut Box<dyn Worker>, WorkerError> {
        let startup = Startup {
            timeout: self.timeout,
            tracks_uninitialised: !self.is_untracked(plan),
            reports_equal_writes: self.reports_equal_writes,
        };
        let slot = if startup.tracks_uninitialised { &mut self.worker } else { &mut self.untracked_worker };
        match slot {
            Some(worker) => Ok(worker),
            None => Ok(slot.insert(self.device.starter.start(startup)?)),
        }
    }
}

/// These are the codes that clEnqueueNDRangeKernel has for a group that a kernel cannot have.
fn refuses_group(error: &DriverError) -> bool {
    let codes = [CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE, CL_OUT_OF_RESOURCES];
    matches!(error, DriverError::Call { function, code } if function == "clEnqueueNDRangeKernel" && codes.contains(code))
}

fn is_in_build(error: &WorkerError) -> bool {
    matches!(error, WorkerError::Driver(failure) if failure.phase == Phase::Build)
}

fn is_refused_build(error: &WorkerError) -> bool {
    is_in_build(error) && matches!(error, WorkerError::Driver(failure) if failure.status() == Status::Error)
}

/// The kernels of one program come in a row, and each gives that program's time.
fn build_seconds(signatures: &[KernelSignature]) -> f64 {
    let mut times: Vec<f64> = signatures.iter().map(|signature| signature.build_seconds).collect();
    times.dedup();
    times.iter().sum()
}

/// A snapshot's denormals may be leftovers that nothing reads, so it is tried, and skipped only if its values differ.
pub fn lacks_denormals_for(device: &DeviceInfo, point: &Point, point_data: &PointData) -> bool {
    !device.denormals
        && !point.judge.is_snapshot()
        && !point.traits().allows_flushing
        && point_data.needs_denormals(point)
}

/// The check's plan, unless the device cannot run it, or as a simulator cannot in reasonable time.
pub fn plan_for(check: Check, device: &DeviceInfo, facts: &Facts) -> Result<Plan, Skip> {
    let plan = check.plan(device, facts)?;
    // A user's case is as big as the user wants it.
    if check.point.kernel.is_none() && work_in_values(check.point) > device.handling().most_values {
        return Err(Skip::shortfall("the point is too big for a simulator"));
    }
    Ok(plan)
}

fn work_in_values(point: &Point) -> usize {
    let largest_input = point.geometries.values().map(|input| input.shape().len()).max().unwrap_or(0);
    let first_output = point.outputs.values().next().map_or(0, |output| output.shape.len());
    largest_input.max(first_output).max(point.traits().steps / STEPS_PER_VALUE)
}

#[test]
fn only_a_refusal_of_the_size_excuses_a_group_above_the_named_limit() {
    let plan = Plan { excess_group: Some("too large".into()), ..Plan::default() };
    for (function, code, is_skipped) in [
        ("clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE, true),
        ("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES, true),
        ("clEnqueueNDRangeKernel", opencl3::error_codes::CL_INVALID_KERNEL_ARGS, false),
        ("clFinish", CL_OUT_OF_RESOURCES, false),
    ] {
        let error = DriverError::Call { function: function.into(), code };
        let stop = Stop::of_run(WorkerError::of_driver(error, Phase::Run, ""), &plan);
        assert_eq!(matches!(stop, Stop::Skip(_)), is_skipped, "{function} {code}");
    }
}
