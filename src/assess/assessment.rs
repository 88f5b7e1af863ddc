//! The answer for each device, and for the run.

use super::Comparison;
use crate::names::named_enum;
use crate::record::{Meaning, Record, Status};
use crate::store::{DeviceEntry, Run};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};

named_enum! {
    /// "Can I ship on this driver?" With a profile, the question is whether the device is qualified.
    pub enum Answer as "answer" {
        Yes = "yes",
        YesWithWaivers = "yes, with waivers",
        Unknown = "cannot say",
        No = "no",
        Qualified = "qualified",
        QualifiedWithWaivers = "qualified with waivers",
        NotQualified = "not qualified",
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub waived: usize,
    pub measured: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn add(&mut self, record: &Record) {
        *match record.status {
            Status::Pass => &mut self.passed,
            Status::Measured => &mut self.measured,
            Status::Skip => &mut self.skipped,
            _ if record.meaning == Meaning::Waived => &mut self.waived,
            _ => &mut self.failed,
        } += 1;
    }

    pub fn total(self) -> usize {
        self.passed + self.failed + self.waived + self.measured + self.skipped
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        let rest = [(self.waived, "waived"), (self.measured, "measured"), (self.skipped, "skipped")];
        rest.iter().filter(|(count, _)| *count > 0).try_for_each(|(count, what)| write!(f, ", {count} {what}"))
    }
}

#[derive(Serialize)]
pub struct Standing {
    pub device: DeviceEntry,
    pub counts: Counts,
    pub answer: Answer,
    /// Why the answer is not a plain yes.
    pub reasons: Vec<String>,
    /// Each waiver that was needed: its reason, its link and the failures that it excused.
    pub waivers: Vec<(String, Option<String>, usize)>,
    /// The id patterns of waivers whose checks all pass.
    pub unneeded_waivers: Vec<String>,
    /// Each reason for a skip and how often it was given, the commonest first.
    pub skips: Vec<(String, usize)>,
    fails_the_run: bool,
}

pub struct Assessment {
    pub run: Run,
    pub comparison: Option<Comparison>,
    pub standings: Vec<Standing>,
    /// What fails the run beyond any one device.
    pub problems: Vec<String>,
}

impl Assessment {
    pub fn new(run: Run, comparison: Option<Comparison>) -> Self {
        let standings: Vec<Standing> =
            run.info.devices.iter().map(|device| standing(&run, comparison.as_ref(), device)).collect();
        let mut problems = run.info.problems.clone();
        let mut on_devices = run.records.iter().filter(|record| !record.is_of_reference()).peekable();
        // One shard may well hold nothing but skips.
        if on_devices.peek().is_some()
            && on_devices.all(|record| record.status == Status::Skip)
            && run.info.shard.is_none()
        {
            problems.push("every device check was skipped, so nothing was tested".into());
        }
        let vanished = comparison
            .iter()
            .flat_map(|comparison| &comparison.changes)
            .filter(|change| change.kind == super::ChangeKind::DeviceVanished);
        problems.extend(
            vanished.map(|change| format!("the baseline's device {} has vanished: {}", change.device, change.detail)),
        );
        Assessment { run, comparison, standings, problems }
    }

    pub fn has_failed(&self) -> bool {
        !self.problems.is_empty() || self.standings.iter().any(|standing| standing.fails_the_run)
    }

    /// Whether some device lacks records that all shards together must have.
    pub fn is_incomplete(&self) -> bool {
        self.run.info.finished.is_none()
            || self.run.info.devices.iter().any(|device| missing_checks(&self.run, device) > 0)
    }
}

fn missing_checks(run: &Run, device: &DeviceEntry) -> usize {
    let ids: HashSet<&str> = run
        .records_of(&device.info.key)
        .filter(|record| !record.is_of_bench())
        .map(|record| record.id.as_str())
        .collect();
    device.planned.saturating_sub(ids.len())
}

/// Why the run cannot vouch for the device, even if nothing failed.
fn doubts(run: &Run, device: &DeviceEntry, counts: Counts) -> Vec<String> {
    let (info, missing) = (&run.info, missing_checks(run, device));
    let reference_is_wrong = !device.info.is_reference()
        && run.records.iter().any(|record| record.is_of_reference() && record.status.is_failure());
    let filters =
        if info.filters.len() > 5 { format!("{} filters", info.filters.len()) } else { info.filters.join(", ") };
    let doubts = [
        (info.finished.is_none(), "the run was not finished".to_string()),
        (!info.filters.is_empty(), format!("the run was filtered ({filters})")),
        (
            missing > 0,
            format!(
                "{missing} of {} checks have no record{}",
                device.planned,
                if info.shard.is_some() { ": this is one shard" } else { "" }
            ),
        ),
        (device.planned == 0, "no conformance check was selected".into()),
        (device.planned > 0 && counts.passed + counts.failed + counts.waived == 0, "no check was judged".into()),
        (
            info.injected_fault.is_some(),
            format!("the fault `{}` was injected", info.injected_fault.as_deref().unwrap_or_default()),
        ),
        (reference_is_wrong, "the reference failed its own checks, so it cannot judge".into()),
    ];
    doubts.into_iter().filter_map(|(holds, reason)| holds.then_some(reason)).collect()
}

fn standing(run: &Run, comparison: Option<&Comparison>, device: &DeviceEntry) -> Standing {
    let key = &device.info.key;
    let (mut counts, mut skips, mut failures) =
        (Counts::default(), BTreeMap::<String, usize>::new(), BTreeMap::<&str, usize>::new());
    // For each waiver, the failures that it excused and the checks that failed at all.
    let mut uses = BTreeMap::<(&str, &str, &Option<String>), [usize; 2]>::new();
    for record in run.records_of(key) {
        counts.add(record);
        if record.status == Status::Skip {
            *skips.entry(record.reason.clone()).or_default() += 1;
        } else if let Some(waiver) = &record.waiver {
            let [excused, failed] = uses.entry((&waiver.id, &waiver.reason, &waiver.link)).or_default();
            *excused += usize::from(record.meaning == Meaning::Waived);
            *failed += usize::from(record.status.is_failure());
        }
        if record.status.is_failure() && record.meaning != Meaning::Waived {
            *failures.entry(&record.op).or_default() += 1;
        }
    }
    let mut regressions = BTreeMap::<_, usize>::new();
    for change in comparison
        .iter()
        .flat_map(|comparison| &comparison.changes)
        .filter(|change| change.is_regression && change.device == *key)
    {
        *regressions.entry(change.kind).or_default() += 1;
    }
    let failed_ops = Vec::from_iter(failures.iter().map(|(op, count)| format!("{op} ({count})"))).join(", ");
    let mut reasons = Vec::from_iter((counts.failed > 0).then(|| format!("checks failed in {failed_ops}")));
    reasons.extend(regressions.iter().map(|(kind, count)| format!("since the baseline: {kind} ({count})")));
    let has_failed = !reasons.is_empty();
    reasons.extend(doubts(run, device, counts));

    let profile = run.info.profile.as_ref().filter(|_| !device.info.is_reference());
    reasons.extend(profile.iter().flat_map(|profile| profile.shortfalls(run, key)));
    let answer = match (profile.is_some(), reasons.is_empty(), counts.waived > 0) {
        (true, false, _) => Answer::NotQualified,
        (true, true, true) => Answer::QualifiedWithWaivers,
        (true, true, false) => Answer::Qualified,
        (false, false, _) if has_failed => Answer::No,
        (false, false, _) => Answer::Unknown,
        (false, true, true) => Answer::YesWithWaivers,
        (false, true, false) => Answer::Yes,
    };
    let mut by_reason = BTreeMap::<_, usize>::new();
    for ((_, reason, link), [excused, _]) in uses.iter().filter(|(_, [excused, _])| *excused > 0) {
        *by_reason.entry((reason.to_string(), (*link).clone())).or_default() += excused;
    }
    let waivers = by_reason.into_iter().map(|((reason, link), excused)| (reason, link, excused));
    // A part of the run may hold only those of a waiver's checks that pass.
    let is_whole = missing_checks(run, device) == 0;
    let unneeded_waivers =
        uses.iter().filter(|(_, [_, failed])| *failed == 0 && is_whole).map(|((id, ..), _)| id.to_string()).collect();
    let mut skips = Vec::from_iter(skips);
    skips.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    // A shard's verdict comes with the merge.
    let fails_the_run = has_failed || answer == Answer::NotQualified && run.info.shard.is_none();
    Standing {
        device: device.clone(),
        counts,
        answer,
        reasons,
        waivers: waivers.collect(),
        unneeded_waivers,
        skips,
        fails_the_run,
    }
}
