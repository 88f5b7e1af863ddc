//! The assessment of a whole run.

use super::causes::causes;
use super::compare::compare;
use super::device_verdict::DeviceEvidence;
use super::waivers::DeviceWaivers;
use super::{Baseline, Cause, Change, ChangeKind, CompareOptions, Comparison, DeviceVerdict, Exit, Interpreter};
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
    /// Has anything got worse since the baseline?
    Changes,
}

pub struct Assessment {
    /// With each record's waiver and meaning worked out.
    pub run: Run,
    pub comparison: Option<Comparison>,
    pub verdicts: Vec<DeviceVerdict>,
    /// The failures in groups, by device and then the largest first.
    pub causes: Vec<Cause>,
    /// What fails the run beyond any one device.
    pub problems: Vec<String>,
    pub exit: Exit,
}

pub fn assess(Evidence { mut run, waivers, baseline, options, question }: Evidence) -> Assessment {
    apply_waivers_and_baseline(&mut run, waivers, baseline);
    let comparison = baseline.map(|baseline| compare(baseline, &run, options));
    let regressions: Vec<&Change> = comparison.iter().flat_map(Comparison::regressions).collect();
    let verdicts = verdicts(&run, &regressions, question);

    let mut problems = run.info.problems.clone();
    problems.extend(untested_devices(&run, &verdicts));
    for change in regressions.iter().filter(|change| change.kind == ChangeKind::DeviceVanished) {
        problems.push(format!("the baseline's device {} has vanished: {}", change.device, change.detail));
    }
    let is_finished = run.info.finished.is_some();
    if question == Question::Merge && (!is_finished || verdicts.iter().any(|device_verdict| device_verdict.missing > 0))
    {
        problems.push("the merged run is incomplete: a shard or part is missing or was not finished".into());
    }
    let exit = match question {
        Question::Changes => Exit::failed_if(!regressions.is_empty() || !is_finished),
        Question::Run | Question::Part if !is_finished => Exit::Interrupted,
        _ => {
            Exit::failed_if(!problems.is_empty() || verdicts.iter().any(|device_verdict| device_verdict.fails_the_run))
        }
    };
    for warning in idle_waivers(&run, waivers, &verdicts) {
        if !run.info.warnings.contains(&warning) {
            run.info.warnings.push(warning);
        }
    }
    Assessment { causes: causes(&run), run, comparison, verdicts, problems, exit }
}

impl Assessment {
    /// Everything that fails the run although no record of a failure shows it.
    pub fn further_failures(&self) -> Vec<String> {
        let mut failures = self.problems.clone();
        if self.run.info.finished.is_none() {
            failures.push("the run was not finished".into());
        }
        for Change { kind, device, id, detail, .. } in self.comparison.iter().flat_map(Comparison::regressions) {
            failures.push(format!("{kind} on {device}: {id} {detail}"));
        }
        for device_verdict in &self.verdicts {
            if device_verdict.verdict == super::Verdict::NotQualified && device_verdict.fails_the_run {
                failures.push(format!(
                    "{} is not qualified: {}",
                    device_verdict.device.info.key,
                    device_verdict.reasons.join("; ")
                ));
            }
        }
        failures
    }
}

fn apply_waivers_and_baseline(run: &mut Run, waivers: &[Waiver], baseline: Option<&Baseline>) {
    let interpreter = Interpreter::new(&run.info.devices, waivers, baseline);
    run.records.iter_mut().for_each(|entry| interpreter.interpret(entry));
    for device in &mut run.info.devices {
        for loss in DeviceWaivers::of(waivers, &device.info).losses {
            if !device.accepted_losses.contains(loss) {
                device.accepted_losses.push(loss.clone());
            }
        }
    }
}

fn verdicts(run: &Run, regressions: &[&Change], question: Question) -> Vec<DeviceVerdict> {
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
        let evidence = DeviceEvidence {
            info: &run.info,
            device,
            records: &records[key.as_str()],
            timings: run.timings.iter().filter(|timing| timing.device == *key).collect(),
            regressions: regressions.iter().copied().filter(|change| change.device == *key).collect(),
            reference_has_failed,
            is_part,
        };
        verdicts.push(evidence.device_verdict());
    }
    verdicts
}

/// The ways in which a run can have no failure only because it tested nothing.
fn untested_devices(run: &Run, verdicts: &[DeviceVerdict]) -> Vec<String> {
    let devices: Vec<&DeviceVerdict> =
        verdicts.iter().filter(|device_verdict| !device_verdict.device.info.is_reference()).collect();
    let mut problems = Vec::new();
    if let (Some(profile), []) = (&run.info.profile, &devices[..]) {
        problems.push(format!("no device was tested, so none is qualified under the profile `{}`", profile.name));
    }
    let has_only_skips = |device_verdict: &&DeviceVerdict| {
        device_verdict.counts.total() == device_verdict.counts.skipped && !device_verdict.awaits_other_parts
    };
    if devices.iter().any(|device_verdict| device_verdict.counts.skipped > 0) && devices.iter().all(has_only_skips) {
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
