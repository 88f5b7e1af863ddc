//! Cuts a failing program down on the device that it failed on.

use super::cause::{Cause, Manner};
use super::findings::Findings;
use super::programs::Program;
use crate::case::Judge;
use crate::driver::Device;
use crate::execute::{Attempt, Trial, WorkerSlot};
use crate::generated::{Outline, Solved, Verdict, math_of};
use crate::judge::PointData;
use crate::pixels::Layout;
use crate::record::Status;
use crate::task::Task;
use anyhow::Result;
use std::time::{Duration, Instant};

/// A miscompiled candidate may hang, and so is waited for only this long, or some times as long as the first try took.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);

pub struct Shrunk {
    pub seed: u64,
    pub solved: Solved,
    pub cause: Cause,
    /// Of the small program.
    pub outcome: String,
    pub passes_unoptimised: bool,
}

/// Runs `solved` as if it were the program's own point.
fn attempt(slot: &mut WorkerSlot, program: &Program, solved: &Solved) -> Result<Attempt> {
    let mut point = program.case.point(program.index);
    point.outputs =
        Task::outputs(solved).into_iter().map(|(name, shape)| (name.into(), Layout::tight(shape))).collect();
    point.judge = Judge::Op { task: Box::new(solved.clone()), answers: Default::default() };
    let check = point.checks().next().expect("a program has one check");
    let attempt = slot.attempt(Trial::new(&program.case, check, &PointData::new(&point)?))?;
    if attempt.has_failure(crate::record::FailureKind::StrayWrite) {
        // It may have reached the worker's own memory too.
        slot.refresh();
    }
    Ok(attempt)
}

pub fn shrink(
    program: &Program,
    device: &Device,
    timeout: Duration,
    findings: &Findings,
    is_out_of_time: &dyn Fn() -> bool,
) -> Result<Shrunk> {
    let whole = Outline::new(program.seed.number, math_of(program.seed.number)).generate();
    let (mut slot, started) = (WorkerSlot::new(device, timeout), Instant::now());
    let mut last = attempt(&mut slot, program, &whole)?;
    let patience = if last.status == Status::Timeout { LEAST_PATIENCE } else { LEAST_PATIENCE + 4 * started.elapsed() };
    slot = WorkerSlot::new(device, patience.min(timeout));
    let (manner, repeats) = (Manner::of(&last), last.status.is_failure());
    let (mut is_smallest, mut host_error) = (repeats, None);
    let solved = whole.reduced(&mut |candidate| {
        let tried = if repeats && !is_out_of_time() { Some(attempt(&mut slot, program, candidate)) } else { None };
        match tried {
            Some(Ok(tried)) if Manner::of(&tried) != manner => Verdict::Passes,
            Some(Ok(tried)) => {
                last = tried;
                let is_known = findings.cover(&device.info.key, &Cause::new(&manner, &candidate.program, false));
                if is_known { Verdict::FailsAndEnough } else { Verdict::Fails }
            }
            stopped => {
                (is_smallest, host_error) = (false, stopped.and_then(Result::err));
                Verdict::Stop
            }
        }
    });
    // The signal that ends the campaign may have ended the worker too.
    if let Some(error) = host_error.filter(|_| !is_out_of_time()) {
        return Err(error);
    }
    let mut unoptimised = solved.clone();
    unoptimised.program.options.push("-cl-opt-disable");
    let passes_unoptimised = attempt(&mut slot, program, &unoptimised).is_ok_and(|tried| tried.status.is_sound());
    let outcome = if repeats { format!("{}, {}", last.status, last.reason) } else { "it passed when run again".into() };
    let cause = Cause::new(&manner, &solved.program, is_smallest);
    Ok(Shrunk { seed: program.seed.number, solved, cause, outcome, passes_unoptimised })
}
