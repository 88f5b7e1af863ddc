//! From one execution of a plan to a verdict.

use super::compare::{Rule, compare, value_text};
use super::{Subject, contents};
use crate::case::Check;
use crate::ops::{Allowance, Images};
use crate::pixels::Image;
use crate::plan::{DeviceInfo, Job, Math, Outcome};
use crate::record::{Accuracy, Failure, FailureKind, Mismatch, Nearby};
use indexmap::IndexMap;

pub struct Verdict {
    pub failure: Option<Failure>,
    pub reason: String,
    /// Whether some output ran without a bound.
    pub is_measured: bool,
    pub accuracy: Option<Accuracy>,
    pub actual: Images,
    /// The first stage whose values are wrong, and what it was held to.
    pub broken_rule: Option<(String, Rule)>,
    /// For each stage, the values that were let through although they still look like their poison.
    pub suspects: Vec<(String, Vec<usize>)>,
}

/// What one stage of one check is held to.
pub struct StageRule {
    pub rule: Rule,
    /// If not, the error is only measured.
    pub is_binding: bool,
    /// Whether the rules of later stages were computed from the device's own values of this one.
    pub feeds_on: bool,
}

impl Failure {
    pub fn of_kind(kind: FailureKind) -> Self {
        Failure { kind, stage: None, differing: 0, first: None, worst: None, nearby: Vec::new() }
    }

    /// The failure and its reason.
    pub fn of_values(
        stage: &str,
        rule: &Rule,
        actual: &Image,
        differing: usize,
        [first, worst]: [Mismatch; 2],
    ) -> (Self, String) {
        let shape = actual.shape();
        let also = if worst == first { String::new() } else { format!("; worst at {worst}") };
        let reason = format!("`{stage}`: {differing} of {} values differ; first at {first}{also}", shape.len());
        let span = |centre: usize, length: usize| centre.saturating_sub(2)..(centre + 3).min(length);
        let cell = |x: usize, y: usize| {
            let index = (y * shape.width + x) * shape.channels + first.channel;
            Nearby {
                x,
                y,
                expected: value_text(&rule.expected.image, index),
                actual: (!rule.admits(actual, index)).then(|| value_text(actual, index)),
            }
        };
        let nearby =
            span(first.y, shape.height).map(|y| span(first.x, shape.width).map(|x| cell(x, y)).collect()).collect();
        (
            Failure {
                kind: FailureKind::Values,
                stage: Some(stage.into()),
                differing,
                first: Some(first),
                worst: Some(worst),
                nearby,
            },
            reason,
        )
    }
}

impl Verdict {
    fn fail(&mut self, (failure, reason): (Failure, String)) {
        match self.failure {
            None => (self.failure, self.reason) = (Some(failure), reason),
            // The graver kind stays, and the values are kept for the report.
            Some(Failure { kind, .. }) => {
                (self.failure, self.reason) =
                    (Some(Failure { kind, ..failure }), format!("{}; also {reason}", self.reason))
            }
        }
    }

    /// Takes in a second run with other poison. What is poison in both was never written.
    pub fn confirm_written(&mut self, second: &Verdict) {
        let unwritten = self.suspects.iter().find_map(|(stage, indices)| {
            let (_, again) = second.suspects.iter().find(|(other, _)| other == stage)?;
            let both: Vec<usize> = indices.iter().copied().filter(|index| again.binary_search(index).is_ok()).collect();
            Some((stage.clone(), *both.first()?, both.len()))
        });
        if let Some((stage, first, differing)) = unwritten {
            let [x, y, c] = self.actual[&stage].shape().position(first);
            let reason = format!("`{stage}`: {differing} values were left unwritten; first at x={x} y={y} c={c}");
            self.fail((Failure { stage: Some(stage), differing, ..Failure::of_kind(FailureKind::Unwritten) }, reason));
        }
    }
}

/// `log` is what the driver printed while the plan ran.
pub fn judge(check: Check, subject: &Subject, device: &DeviceInfo, job: &Job, outcome: &Outcome, log: &str) -> Verdict {
    let (point, actual) = (check.point, contents::stages(&job.plan, &outcome.contents));
    let rules = rules(check, subject, device, &actual);
    let mut verdict = Verdict {
        failure: None,
        reason: String::new(),
        is_measured: false,
        accuracy: None,
        actual,
        broken_rule: None,
        suspects: Vec::new(),
    };
    let faults = [
        (FailureKind::UndefinedBehaviour, simulator_finding(log).filter(|_| device.handling().reports_findings)),
        (FailureKind::StrayWrite, contents::trespass(&job.plan, &job.contents, &outcome.contents)),
        (FailureKind::HostOverrun, outcome.host_overrun.clone()),
        (FailureKind::ApiRule, outcome.broken_api_rule.clone()),
        (FailureKind::EventTimes, disordered(&outcome.event_times)),
    ];
    for (kind, reason) in faults {
        reason.into_iter().for_each(|reason| verdict.fail((Failure::of_kind(kind), reason)));
    }

    let poison = std::cell::LazyCell::new(|| contents::stages(&job.plan, &job.contents));
    for (name, StageRule { rule, is_binding, .. }) in &rules {
        let (image, is_judged) = (verdict.actual[name].clone(), *is_binding);
        let comparison = compare(rule, &image);
        let untouched = || untouched(job, name, &image, &poison[name]);
        if let Some(accuracy) =
            comparison.accuracy.filter(|_| point.outputs.contains_key(name) || point.traits().needs_taps)
        {
            verdict.accuracy.iter_mut().filter(|own| own.unit == accuracy.unit).for_each(|own| own.merge(&accuracy));
            verdict.accuracy.get_or_insert(accuracy);
        }
        verdict.is_measured |= !is_judged;
        match comparison.mismatches.filter(|_| is_judged) {
            Some(mismatches) if verdict.broken_rule.is_none() => {
                let (failure, mut reason) = Failure::of_values(name, rule, &image, comparison.differing, mismatches);
                let unwritten = untouched().len();
                if 2 * unwritten > comparison.differing {
                    reason += &format!("; {unwritten} were left unwritten");
                }
                verdict.fail((failure, reason));
                verdict.broken_rule = Some((name.clone(), rule.clone()));
            }
            None if !is_judged || !rule.is_exact() => verdict.suspects.push((name.clone(), untouched())),
            _ => {}
        }
    }
    verdict.suspects.retain(|(_, indices)| !indices.is_empty());
    if verdict.is_measured && verdict.failure.is_none() {
        let worst = verdict.accuracy.as_ref().map_or(0.0, |accuracy| accuracy.worst);
        let relaxed = || format!("relaxed math has no bound; the worst error is {worst:e}");
        verdict.reason = point.traits().measured_only.map_or_else(relaxed, |describe| describe(worst));
    }
    verdict
}

/// Exact plans are held to the reference end to end. Inexact ones are held to it stage by stage.
pub fn rules(check: Check, subject: &Subject, device: &DeviceInfo, actual: &Images) -> IndexMap<String, StageRule> {
    let (point, allowance) = (check.point, check.allowance(device));
    let is_stagewise = allowance != Allowance::default() && point.task.is_some();
    let stagewise = std::cell::LazyCell::new(|| point.trace(&subject.inputs, allowance, Some(actual)));
    // A stated tolerance speaks of the outputs, and leaves open how the stages before them get there.
    let judges_taps = point.tolerances.values().all(|tolerance| tolerance.is_exact() && !is_stagewise);
    let judged = subject.stages.iter().enumerate().filter(|(_, stage)| actual.contains_key(&stage.name));
    let judged = judged.filter(|(_, stage)| judges_taps || point.outputs.contains_key(&stage.name));
    let has_bound = check.math != Math::Relaxed && point.traits().measured_only.is_none();
    let rule = |(index, stage): (usize, &crate::ops::Stage)| {
        let tolerance = point.tolerances.get(&stage.name).copied();
        let from_taps = is_stagewise && tolerance.is_none();
        let expected = if from_taps { &stagewise[index] } else { stage }.expected.clone();
        let rule = Rule { expected, tolerance, nan_payloads: point.traits().copies_bits };
        let is_binding = !subject.awaits_answers && (has_bound || tolerance.is_some());
        (stage.name.clone(), StageRule { rule, is_binding, feeds_on: from_taps && stage.feeds_on })
    };
    judged.map(rule).collect()
}

/// The indices at which a stage still holds its poison.
fn untouched(job: &Job, name: &str, actual: &Image, poison: &Image) -> Vec<usize> {
    let shape = actual.shape();
    let region = job.plan.memory.iter().find_map(|memory| match memory.role {
        crate::plan::Role::Stage { written, .. } if memory.name == name => written,
        _ => None,
    });
    let is_poisoned = |[x, y, _]: [usize; 3]| {
        region.is_none_or(|r| (r.x..r.x + r.width).contains(&x) && (r.y..r.y + r.height).contains(&y))
    };
    (0..shape.len())
        .filter(|&i| actual.value_bytes(i) == poison.value_bytes(i) && is_poisoned(shape.position(i)))
        .collect()
}

/// Oclgrind prints a finding as one line, and indented lines that say where.
fn simulator_finding(log: &str) -> Option<String> {
    let lines: Vec<&str> = log.lines().collect();
    let finding = lines.windows(2).position(|pair| pair[1].starts_with('\t') && !pair[0].is_empty())?;
    let place = lines[finding..].iter().find(|line| line.contains("At line")).map_or("", |line| line.trim());
    Some(format!("Oclgrind: {} {place}", lines[finding]))
}

/// An in-order queue starts a command only after the one before it has ended.
fn disordered(times: &[[u64; 2]]) -> Option<String> {
    (!times.as_flattened().is_sorted())
        .then(|| format!("the profiling times of launches in a row are out of order: {times:?} ns"))
}
