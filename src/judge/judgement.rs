//! From one execution of a plan to a judgement.

use super::{Fault, PointData, Rule, StageRule, compare, contents, event_times, rules, wrong_values};
use crate::case::Check;
use crate::plan::{Bytes, DeviceInfo, Job, Outcome, Role};
use crate::record::{Accuracy, Failure, FailureKind, Status};
use crate::task::Images;
use indexmap::IndexMap;
use std::cell::OnceCell;

/// One run of a check's plan.
#[derive(Clone, Copy)]
pub struct Execution<'a> {
    pub check: Check<'a>,
    pub point_data: &'a PointData,
    pub device: &'a DeviceInfo,
    pub job: &'a Job,
    pub outcome: &'a Outcome,
    /// The undefined behaviour that a simulator reported.
    pub finding: Option<&'a str>,
}

#[derive(Default)]
pub struct Judgement {
    pub failure: Option<Failure>,
    pub reason: String,
    /// Whether some output ran without a bound.
    pub is_measured: bool,
    pub accuracy: Option<Accuracy>,
    pub actual: Images,
    /// The first stage whose values are wrong, and what it was held to.
    pub broken_rule: Option<(String, Rule)>,
    /// For each stage, the indices of values that were let through although they still look like their poison.
    pub suspects: IndexMap<String, Vec<usize>>,
}

pub fn judge(execution: Execution) -> Judgement {
    let first = judge_contents(execution, &execution.outcome.contents);
    if first.failure.is_some() {
        return first;
    }
    for rerun in &execution.outcome.reruns {
        let judgement = judge_contents(execution, &rerun.contents);
        if judgement.failure.is_some() {
            return Judgement { reason: format!("{}: {}", rerun.label, judgement.reason), ..judgement };
        }
    }
    first
}

/// The gravest kind of failure is looked for first, since the first one found names the kind.
fn judge_contents(execution: Execution, contents: &[Bytes]) -> Judgement {
    let Execution { check, point_data, device, job, outcome, finding } = execution;
    let mut judgement = Judgement { actual: contents::stages(&job.plan, contents), ..Judgement::default() };
    judgement.fail_if(FailureKind::UndefinedBehaviour, finding.map(String::from));
    judgement.fail_if(FailureKind::StrayWrite, contents::trespass(&job.plan, &job.contents, contents));
    judgement.fail_if(FailureKind::HostOverrun, outcome.host_overrun.clone());
    judgement.fail_if(FailureKind::ApiRule, outcome.broken_api_rule.clone());
    let poison = Poison { execution, stages: OnceCell::new() };
    for (name, rule) in rules(check, point_data, device, &judgement.actual) {
        judgement.judge_stage(name, rule, &poison);
    }
    if job.plan.judges_event_times {
        judgement.fail_if(FailureKind::EventTimes, event_times::fault(&outcome.event_times));
    }
    if let (None, Some(describe)) = (&judgement.failure, check.point.traits().measured_only) {
        judgement.reason = describe(judgement.accuracy.as_ref().map_or(0.0, |accuracy| accuracy.worst));
    }
    judgement
}

impl Judgement {
    pub fn status(&self) -> Status {
        match self {
            Judgement { failure: Some(_), .. } => Status::Fail,
            Judgement { is_measured: true, .. } => Status::Measured,
            _ => Status::Pass,
        }
    }

    /// Takes in a second run with other poison. What is poison in both was never written.
    pub fn confirm_written(&mut self, second: &Judgement) {
        for (stage, indices) in self.suspects.clone() {
            let Some(again) = second.suspects.get(&stage) else { continue };
            let unwritten: Vec<usize> =
                indices.into_iter().filter(|index| again.binary_search(index).is_ok()).collect();
            if !unwritten.is_empty() {
                return self.fail(Fault::unwritten(&stage, self.actual[&stage].shape(), &unwritten));
            }
        }
    }

    fn judge_stage(&mut self, name: String, StageRule { rule, is_binding, .. }: StageRule, poison: &Poison) {
        let Execution { check, point_data, device, .. } = poison.execution;
        let actual = &self.actual[&name];
        let comparison = compare(&rule, actual);
        self.is_measured |= !is_binding;
        match comparison.mismatches {
            Some(mismatches) if is_binding && self.broken_rule.is_none() => {
                let mut fault = wrong_values(&name, &rule, actual, comparison.differing, mismatches);
                fault.note_poison(poison.remains_in(&name, &self.actual).len());
                let derives_bound = rule.tolerance.is_none() && !rule.is_exact();
                let task = check.point.task.as_ref().filter(|_| derives_bound);
                let bound_note = task.and_then(|task| task.bound_note(check.allowance(device)));
                for note in bound_note.into_iter().chain(point_data.note.as_deref()) {
                    fault.reason += &format!("; {note}");
                }
                self.fail(fault);
                self.broken_rule = Some((name.clone(), rule));
            }
            _ if is_binding && rule.is_exact() => {}
            _ => {
                let suspects = poison.remains_in(&name, &self.actual);
                if !suspects.is_empty() {
                    self.suspects.insert(name.clone(), suspects);
                }
            }
        }
        if check.point.outputs.contains_key(&name) || check.point.traits().needs_taps {
            self.add_accuracy(comparison.accuracy);
        }
    }

    /// Errors in another unit than the first stage's are left out.
    fn add_accuracy(&mut self, of_stage: Option<Accuracy>) {
        match (&mut self.accuracy, of_stage) {
            (None, first) => self.accuracy = first,
            (Some(sum), Some(further)) if sum.unit == further.unit => sum.merge(&further),
            _ => {}
        }
    }

    fn fail_if(&mut self, kind: FailureKind, reason: Option<String>) {
        if let Some(reason) = reason {
            self.fail(Fault::of_kind(kind, reason));
        }
    }

    /// The first kind stays. Wrong values are kept for the report whenever they are found.
    fn fail(&mut self, Fault { failure, reason }: Fault) {
        let Some(earlier) = &mut self.failure else {
            self.failure = Some(failure);
            self.reason = reason;
            return;
        };
        if failure.stage.is_some() {
            *earlier = Failure { kind: earlier.kind, ..failure };
        }
        self.reason += &format!("; also {reason}");
    }
}

/// What the stages held before the run. Most checks never need it.
struct Poison<'a> {
    execution: Execution<'a>,
    stages: OnceCell<Images>,
}

impl Poison<'_> {
    /// The indices at which a stage still holds its poison.
    fn remains_in(&self, name: &str, actual: &Images) -> Vec<usize> {
        let Execution { job, point_data, .. } = self.execution;
        if point_data.starts.contains_key(name) {
            return Vec::new();
        }
        let before = &self.stages.get_or_init(|| contents::stages(&job.plan, &job.contents))[name];
        let after = &actual[name];
        let shape = after.shape();
        let mut poisoned = shape.whole();
        for memory in job.plan.memory.iter().filter(|memory| memory.name == name) {
            if let Role::Stage { written: Some(region), .. } = memory.role {
                poisoned = region;
            }
        }
        let mut indices = Vec::new();
        for y in poisoned.y..poisoned.y + poisoned.height {
            let first = (y * shape.width + poisoned.x) * shape.channels;
            let row = first..first + poisoned.width * shape.channels;
            indices.extend(row.filter(|&index| after.value_bytes(index) == before.value_bytes(index)));
        }
        indices
    }
}
