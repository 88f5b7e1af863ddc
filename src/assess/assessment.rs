//! The assessment of a whole run.

use super::causes::causes;
use super::compare::compare;
use super::device_verdict::{DeviceEvidence, InBaseline};
use super::waivers::DeviceWaivers;
use super::{Baseline, Cause, Change, ChangeKind, Classifier, CompareOptions, Comparison, DeviceVerdict, Exit};
use crate::store::{Run, Waiver};
use std::collections::BTreeMap;

/// The profile, if there is one, is in the run's `info`.
pub struct Evidence<'a> {
    pub run: Run,
    /// They add to the waivers that were in force when the checks ran.
    pub waivers: &'a [Waiver],
    pub baseline: Option<&'a Baseline>,
    pub options: &'a CompareOptions,
    pub question: Question,
}

/// What the exit status is to answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Is this run or shard sound?
    Run,
    /// Is this test's part of a run sound? Its other parts are not at hand.
    Part,
    /// Do these parts make a whole and sound run?
    Merge,
    /// Is this stored run sound, given the baseline?
    Changes,
}

pub struct Assessment {
    /// With each record's waiver and meaning worked out.
    pub run: Run,
    pub comparison: Option<Comparison>,
    pub verdicts: Vec<DeviceVerdict>,
    /// The failures in groups, by device: what fails the run first, and then the gravest.
    pub causes: Vec<Cause>,
    /// What fails the run beyond any one device.
    pub problems: Vec<String>,
    pub exit: Exit,
}

pub fn assess(Evidence { mut run, waivers, baseline, options, question }: Evidence) -> Assessment {
    apply_waivers_and_baseline(&mut run, waivers, baseline);
    let comparison = baseline.map(|baseline| compare(baseline, &run, options));
    let regressions: Vec<&Change> = comparison.iter().flat_map(Comparison::regressions).collect();
    let causes = causes(&run);
    let verdicts = verdicts(&run, baseline.zip(comparison.as_ref()), &causes, question);

    let mut problems = run.info.problems.clone();
    problems.extend(untested_devices(&run, &verdicts));
    for change in regressions.iter().filter(|change| change.kind == ChangeKind::DeviceVanished) {
        problems
            .push(format!("do not roll out: the baseline's device {} has vanished: {}", change.device, change.detail));
    }
    let is_finished = run.info.finished.is_some();
    if question == Question::Merge && (!is_finished || verdicts.iter().any(|verdict| verdict.missing > 0)) {
        problems.push("the merged run is incomplete: a shard or part is missing or was not finished".into());
    }
    let has_failed = !problems.is_empty() || verdicts.iter().any(|verdict| verdict.fails_the_run);
    let exit = match question {
        Question::Run | Question::Part if !is_finished => Exit::Interrupted,
        _ => Exit::failed_if(has_failed || !is_finished),
    };
    for warning in idle_waivers(&run, waivers, &verdicts) {
        if !run.info.warnings.contains(&warning) {
            run.info.warnings.push(warning);
        }
    }
    Assessment { causes, run, comparison, verdicts, problems, exit }
}

/// A stored run by itself: with no baseline, and with only the waivers that it ran under.
pub fn assess_alone(run: Run) -> Assessment {
    assess(Evidence { run, waivers: &[], baseline: None, options: &CompareOptions::default(), question: Question::Run })
}

impl Assessment {
    /// Everything that fails the run although no record of a failure shows it.
    pub fn further_failures(&self) -> Vec<String> {
        let mut failures = self.problems.clone();
        if self.run.info.finished.is_none() {
            failures.push("the run was not finished".into());
        }
        let regressions = self.comparison.iter().flat_map(Comparison::regressions);
        for Change { kind, device, id, detail, .. } in regressions.filter(|change| !change.kind.is_a_failure()) {
            failures.push(format!("{kind} on {device}: {id} {detail}"));
        }
        for verdict in self.verdicts.iter().filter(|verdict| verdict.fails_the_run && !verdict.reasons.is_empty()) {
            if matches!(verdict.verdict, super::Verdict::NotQualified | super::Verdict::Unknown) {
                failures.push(verdict.sentence.clone());
            }
        }
        failures
    }
}

fn apply_waivers_and_baseline(run: &mut Run, waivers: &[Waiver], baseline: Option<&Baseline>) {
    let classifier = Classifier::new(&run.info, waivers, baseline);
    run.records.iter_mut().for_each(|entry| classifier.classify(entry));
    for device in &mut run.info.devices {
        for loss in DeviceWaivers::of(waivers, &device.info).losses {
            if !device.accepted_losses.contains(loss) {
                device.accepted_losses.push(loss.clone());
            }
        }
    }
}

fn verdicts(
    run: &Run,
    compared: Option<(&Baseline, &Comparison)>,
    causes: &[Cause],
    question: Question,
) -> Vec<DeviceVerdict> {
    let records = run.records_by_device();
    let reference_has_failed = run.records.iter().any(|record| record.is_of_reference() && record.status.is_failure());
    let is_part = match question {
        Question::Part => true,
        Question::Merge => false,
        Question::Run | Question::Changes => run.info.shard.is_some_and(|shard| shard.count > 1),
    };
    let mut verdicts = Vec::new();
    for device in &run.info.devices {
        let key = &device.info.key;
        let changes =
            || compared.iter().flat_map(|(_, comparison)| &comparison.changes).filter(|change| change.device == *key);
        let in_baseline = compared.and_then(|(baseline, _)| {
            let lacks = changes().filter(|change| change.kind == ChangeKind::NewCheck).count();
            Some(InBaseline { info: &baseline.run.info, device: baseline.device_behind(key)?, lacks })
        });
        let evidence = DeviceEvidence {
            info: &run.info,
            device,
            records: &records[key.as_str()],
            timings: run.timings.iter().filter(|timing| timing.device == *key).collect(),
            regressions: changes().filter(|change| change.is_regression).collect(),
            causes: causes.iter().filter(|cause| cause.device == *key).collect(),
            baseline: in_baseline,
            reference_has_failed,
            is_part,
        };
        verdicts.push(evidence.device_verdict());
    }
    verdicts
}

/// The ways in which a run can have no failure only because it tested nothing.
fn untested_devices(run: &Run, verdicts: &[DeviceVerdict]) -> Vec<String> {
    let devices: Vec<&DeviceVerdict> = verdicts.iter().filter(|verdict| !verdict.device.info.is_reference()).collect();
    let mut problems = Vec::new();
    if let (Some(profile), []) = (&run.info.profile, &devices[..]) {
        problems.push(format!("no device was tested, so none is qualified under the profile `{}`", profile.name));
    }
    let has_only_skips =
        |verdict: &&DeviceVerdict| verdict.counts.total() == verdict.counts.skipped && !verdict.awaits_other_parts;
    if devices.iter().any(|verdict| verdict.counts.skipped > 0) && devices.iter().all(has_only_skips) {
        problems.push("every device check was skipped, so nothing was tested".into());
    }
    // A machine's requirement is not met by another machine's device.
    let mut is_met = BTreeMap::<(&String, &String), bool>::new();
    for DeviceVerdict { device, is_judged, awaits_other_parts, .. } in devices {
        for wanted in &device.required_as {
            *is_met.entry((wanted, &device.machine)).or_default() |= *is_judged || *awaits_other_parts;
        }
    }
    for ((wanted, _), _) in is_met.iter().filter(|(_, is_met)| !**is_met) {
        problems.push(format!("the required device `{wanted}` is there, but no check was judged on it"));
    }
    problems
}

/// Only a whole run can tell that a waiver matches nothing.
fn idle_waivers(run: &Run, waivers: &[Waiver], verdicts: &[DeviceVerdict]) -> Vec<String> {
    let records = run.records_by_device();
    let mut warnings = Vec::new();
    for DeviceVerdict { device, missing, .. } in verdicts {
        if *missing == 0 && run.info.filters.is_empty() {
            let key = device.info.key.as_str();
            for id in DeviceWaivers::of(waivers, &device.info).idle(&records[key]) {
                warnings.push(format!("the waiver for `{id}` matches no check of this run on {key}"));
            }
        }
    }
    warnings
}
