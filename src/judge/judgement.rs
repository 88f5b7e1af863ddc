//! From one execution of a plan to a judgement.

use super::{
    FailureReport, PointData, Rule, StageRule, compare, contents, event_times, near_miss, rules, wrong_values,
};
use crate::case::Check;
use crate::plan::{Bytes, DeviceInfo, Job, Outcome, Role, StrayWrite};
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
    /// The gravest kind first.
    pub reports: Vec<FailureReport>,
    /// Says which of several runs failed, or what was measured.
    pub remark: Option<String>,
    /// Whether some output ran without a bound.
    pub is_measured: bool,
    pub accuracy: Option<Accuracy>,
    pub actual: Images,
    /// The first stage whose values are wrong, and what it was held to.
    pub broken_rule: Option<(String, Rule)>,
    /// For each stage, the indices of values that equal their poison. That may be chance.
    pub suspects: IndexMap<String, Vec<usize>>,
}

pub fn judge(execution: Execution) -> Judgement {
    let first = judge_contents(execution, &execution.outcome.contents);
    if first.has_failed() {
        return first;
    }
    for rerun in &execution.outcome.reruns {
        let judgement = judge_contents(execution, &rerun.contents);
        if judgement.has_failed() {
            return Judgement { remark: Some(rerun.label.clone()), ..judgement };
        }
    }
    first
}

/// The gravest kind of failure is looked for first, since the first one found names the kind.
fn judge_contents(execution: Execution, contents: &[Bytes]) -> Judgement {
    let Execution { check, point_data, device, job, outcome, finding } = execution;
    let mut judgement = Judgement { actual: contents::stages(&job.plan, contents), ..Judgement::default() };
    judgement.fail_if(FailureKind::UndefinedBehaviour, finding.map(String::from));
    judgement.fail_if_stray(FailureKind::StrayWrite, contents::trespass(&job.plan, &job.contents, contents));
    judgement.fail_if_stray(FailureKind::HostOverrun, outcome.host_overrun.clone());
    judgement.fail_if(FailureKind::ApiRule, outcome.broken_api_rule.clone());
    let poison = Poison { execution, stages: OnceCell::new() };
    for (name, rule) in rules(check, point_data, device, &judgement.actual) {
        judgement.judge_stage(name, rule, &poison);
    }
    if job.plan.judges_event_times {
        judgement.fail_if(FailureKind::EventTimes, event_times::fault(&outcome.event_times));
    }
    if let (false, Some(describe)) = (judgement.has_failed(), check.point.traits().measured_only) {
        judgement.remark = Some(describe(judgement.accuracy.as_ref().map_or(0.0, |accuracy| accuracy.worst)));
    }
    if let (false, Some(reason)) = (judgement.has_failed(), &point_data.not_judged) {
        judgement.is_measured = true;
        judgement.remark = Some(reason.clone());
    }
    judgement
}

impl Judgement {
    pub fn has_failed(&self) -> bool {
        !self.reports.is_empty()
    }

    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.reports.iter().map(|report| &report.failure)
    }

    pub fn status(&self) -> Status {
        match self.is_measured {
            _ if self.has_failed() => Status::Fail,
            true => Status::Measured,
            false => Status::Pass,
        }
    }

    pub fn reason(&self) -> String {
        let failures = Vec::from_iter(self.reports.iter().map(|report| report.reason.as_str())).join("; also ");
        match &self.remark {
            Some(remark) if self.has_failed() => format!("{remark}: {failures}"),
            Some(remark) => remark.clone(),
            None => failures,
        }
    }

    /// Takes in a second run with other poison. What is poison in both was never written.
    pub fn confirm_written(&mut self, second: &Judgement) {
        for (stage, mut indices) in self.suspects.clone() {
            let Some(again) = second.suspects.get(&stage) else { continue };
            indices.retain(|index| again.binary_search(index).is_ok());
            if indices.is_empty() {
                continue;
            }
            match self.reports.iter_mut().find(|report| report.failure.stage.as_ref() == Some(&stage)) {
                Some(report) => report.note_unwritten(indices.len()),
                None => self.reports.push(FailureReport::unwritten(&stage, self.actual[&stage].shape(), &indices)),
            }
        }
    }

    fn judge_stage(&mut self, name: String, StageRule { rule, is_binding, .. }: StageRule, poison: &Poison) {
        let point = poison.execution.check.point;
        let is_output = point.outputs.contains_key(&name);
        let comparison = compare(&rule, &self.actual[&name]);
        self.is_measured |= !is_binding;
        if is_output || point.traits().needs_taps {
            self.add_accuracy(comparison.accuracy);
        }
        // After a wrong stage the next ones are wrong too, and only the outputs say more.
        if !is_output && self.broken_rule.is_some() {
            return;
        }
        let mismatches = comparison.mismatches.filter(|_| is_binding);
        if mismatches.is_some() || !is_binding || !rule.is_exact() {
            let suspects = poison.remains_in(&name, &self.actual);
            if !suspects.is_empty() {
                self.suspects.insert(name.clone(), suspects);
            }
        }
        let Some(mismatches) = mismatches else { return };
        let mut report = wrong_values(&name, &rule, &self.actual[&name], comparison.differing, mismatches);
        report.failure.is_intermediate = !is_output;
        if point.traits().reads_normalised && near_miss::is_within_two_epsilon(&rule, &self.actual[&name]) {
            report.failure.is_near_miss = true;
            report.reason += &format!("; {}", near_miss::NOTE);
        }
        if self.broken_rule.is_none() {
            for note in notes_on(&rule, poison.execution) {
                report.reason += &format!("; {note}");
            }
            self.broken_rule = Some((name, rule));
        }
        self.reports.push(report);
    }

    /// Errors in another unit than the first stage's are left out.
    fn add_accuracy(&mut self, of_stage: Option<Accuracy>) {
        match (&mut self.accuracy, of_stage) {
            (None, first) => self.accuracy = first,
            (Some(sum), Some(further)) if sum.unit == further.unit => sum.merge(&further),
            _ => {}
        }
    }

    fn fail_if_stray(&mut self, kind: FailureKind, stray: Option<StrayWrite>) {
        if let Some(StrayWrite { reason, bytes }) = stray {
            let mut report = FailureReport::of_kind(kind, reason);
            report.failure.stray_bytes = Some(bytes);
            self.reports.push(report);
        }
    }

    fn fail_if(&mut self, kind: FailureKind, reason: Option<String>) {
        if let Some(reason) = reason {
            self.reports.push(FailureReport::of_kind(kind, reason));
        }
    }
}

/// Where a broken rule's bound and its answers come from.
fn notes_on(rule: &Rule, Execution { check, point_data, device, .. }: Execution) -> Vec<String> {
    let derives_bound = rule.tolerance.is_none() && !rule.is_exact();
    let task = check.point.judge.task().filter(|_| derives_bound);
    let bound_note = task.and_then(|task| task.bound_note(check.allowance(device)));
    let is_tightened = rule.is_exact() && check.point.tolerances.values().any(|it| it.most_inexact().is_some());
    let count_note = is_tightened.then_some("past its `most_inexact`, an output must be exact");
    bound_note.into_iter().chain(count_note).chain(point_data.note.as_deref()).map(String::from).collect()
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
