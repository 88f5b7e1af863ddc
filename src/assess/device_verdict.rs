//! One device's verdict, and the reasons for it.

use super::skips::{self, SkipGroup};
use super::waivers::{self, WaiverUse};
use super::{Change, Counts, qualification};
use crate::names::{counted, named_enum};
use crate::record::BenchRecord;
use crate::store::{DeviceEntry, Entry, RunInfo};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};

const MOST_NAMED: usize = 5;

named_enum! {
    /// Without a profile the question is "can I ship on this driver?". With one it is "is the device qualified?".
    pub enum Verdict as "verdict" {
        Yes = "yes",
        YesWithWaivers = "yes, with waivers",
        Unknown = "cannot say",
        No = "no",
        Qualified = "qualified",
        QualifiedWithWaivers = "qualified with waivers",
        NotQualified = "not qualified",
    }
}

#[derive(Serialize)]
pub struct DeviceVerdict {
    pub device: DeviceEntry,
    pub counts: Counts,
    pub verdict: Verdict,
    /// What the verdict is about: the suite, the tier, and how many checks were judged and skipped.
    pub scope: String,
    /// Why the verdict is not a yes.
    pub reasons: Vec<String>,
    pub waivers: Vec<WaiverUse>,
    /// The id patterns of waivers whose checks all pass.
    pub unneeded_waivers: Vec<String>,
    pub skips: Vec<SkipGroup>,
    /// The checks that a simulator ran without its search for uninitialised values.
    pub untracked: usize,
    /// The planned checks that have no record.
    pub missing: usize,
    /// Whether the run came to its end with all checks of its tier, and not only timings or a selection.
    pub is_whole: bool,
    /// Whether the device was found right or wrong in any check.
    pub is_judged: bool,
    /// Whether the rest of its checks are for other shards or tests to run.
    pub awaits_other_parts: bool,
    pub fails_the_run: bool,
}

impl DeviceVerdict {
    /// Without the first, if that only counts the failed checks.
    pub fn reasons_besides_failed_checks(&self) -> &[String] {
        &self.reasons[usize::from(self.counts.failed > 0)..]
    }
}

/// Why a verdict is not a yes.
pub struct Reason {
    weight: Weight,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// Something is missing that another shard may bring.
    Gap,
    /// The run cannot vouch for the device, whatever other shards bring.
    Doubt,
    Failure,
}

impl Reason {
    pub fn gap(text: String) -> Self {
        Reason { weight: Weight::Gap, text }
    }

    pub fn doubt(text: String) -> Self {
        Reason { weight: Weight::Doubt, text }
    }

    fn failure(text: String) -> Self {
        Reason { weight: Weight::Failure, text }
    }
}

/// All that bears on one device.
pub struct DeviceEvidence<'a> {
    pub info: &'a RunInfo,
    pub device: &'a DeviceEntry,
    pub records: &'a [&'a Entry],
    pub timings: Vec<&'a BenchRecord>,
    pub regressions: Vec<&'a Change>,
    pub reference_has_failed: bool,
    /// The run is a shard, or one test under nextest.
    pub is_part: bool,
}

impl DeviceEvidence<'_> {
    pub fn device_verdict(&self) -> DeviceVerdict {
        let mut counts = Counts::default();
        self.records.iter().for_each(|record| counts.add(record));
        let missing = self.missing_checks();
        let is_judged = self.records.iter().any(|record| record.is_judged());
        let profile = if self.device.info.is_reference() { None } else { self.info.profile.as_ref() };

        let mut reasons = self.failures();
        reasons.extend(self.doubts());
        reasons.extend(self.gaps(missing, is_judged));
        if let Some(profile) = profile {
            reasons.extend(qualification::shortfalls(profile, self.info, self.records, &self.timings));
        }
        let weight = reasons.iter().map(|reason| reason.weight).max();
        let awaits_other_parts = self.is_part && missing > 0;
        let fails_the_run = match weight {
            None => false,
            Some(Weight::Gap) => profile.is_some() && !awaits_other_parts,
            Some(Weight::Doubt) => profile.is_some(),
            Some(Weight::Failure) => true,
        };
        // A part of the suite may hold only those of a waiver's checks that pass.
        let has_all_checks = missing == 0 && self.device.planned > 0 && self.info.filters.is_empty();
        DeviceVerdict {
            device: self.device.clone(),
            counts,
            verdict: verdict(weight, profile.is_some(), counts.waived > 0),
            scope: scope(self.info, counts),
            reasons: reasons.into_iter().map(|reason| reason.text).collect(),
            waivers: waivers::uses(self.records),
            unneeded_waivers: if has_all_checks { waivers::unneeded(self.records) } else { Vec::new() },
            skips: skips::groups(self.records),
            untracked: self.records.iter().filter(|record| record.untracked).count(),
            missing,
            is_whole: has_all_checks && self.info.finished.is_some(),
            is_judged,
            awaits_other_parts,
            fails_the_run,
        }
    }

    fn missing_checks(&self) -> usize {
        let recorded: HashSet<_> =
            self.records.iter().filter(|record| record.is_planned()).map(|record| &record.id).collect();
        self.device.planned.saturating_sub(recorded.len())
    }

    fn failures(&self) -> Vec<Reason> {
        let mut reasons = Vec::new();
        let failed_ops =
            tally(self.records.iter().filter(|record| record.meaning.fails_the_run()).map(|record| &record.op));
        if !failed_ops.is_empty() {
            reasons.push(format!("checks failed in {}", failed_ops.join(", ")));
        }
        for regression in tally(self.regressions.iter().map(|change| change.kind)) {
            reasons.push(format!("since the baseline: {regression}"));
        }
        reasons.into_iter().map(Reason::failure).collect()
    }

    fn doubts(&self) -> Vec<Reason> {
        let RunInfo { finished, filters, injected_fault, .. } = self.info;
        let mut reasons = Vec::new();
        if finished.is_none() {
            reasons.push("the run was not finished".into());
        }
        if !filters.is_empty() {
            reasons.push(format!("the run was filtered ({})", named_or_counted(filters, "filter")));
        }
        if self.device.planned == 0 {
            reasons.push("no conformance check was selected".into());
        }
        if let Some(fault) = injected_fault {
            reasons.push(format!("the fault `{fault}` was injected"));
        }
        if self.reference_has_failed && !self.device.info.is_reference() {
            reasons.push("the reference failed its own checks, so it cannot judge".into());
        }
        reasons.into_iter().map(Reason::doubt).collect()
    }

    fn gaps(&self, missing: usize, is_judged: bool) -> Vec<Reason> {
        let planned = self.device.planned;
        let mut reasons = Vec::new();
        if missing > 0 {
            let why = if self.info.shard.is_some() { ": this is one shard" } else { "" };
            let verb = if missing == 1 { "has" } else { "have" };
            reasons.push(format!("{missing} of {planned} checks {verb} no record{why}"));
        }
        if planned > 0 && !is_judged {
            reasons.push("no check was judged".into());
        }
        reasons.into_iter().map(Reason::gap).collect()
    }
}

fn verdict(gravest_reason: Option<Weight>, has_profile: bool, has_waived: bool) -> Verdict {
    match (has_profile, gravest_reason) {
        (true, Some(_)) => Verdict::NotQualified,
        (true, None) if has_waived => Verdict::QualifiedWithWaivers,
        (true, None) => Verdict::Qualified,
        (false, Some(Weight::Failure)) => Verdict::No,
        (false, Some(_)) => Verdict::Unknown,
        (false, None) if has_waived => Verdict::YesWithWaivers,
        (false, None) => Verdict::Yes,
    }
}

fn scope(info: &RunInfo, counts: Counts) -> String {
    let names: Vec<String> =
        info.case_paths.iter().map(|path| path.file_name().unwrap_or(path.as_ref()).display().to_string()).collect();
    let suite =
        if info.is_of_builtin_suite() { "the built-in suite".into() } else { named_or_counted(&names, "case path") };
    format!("{suite}, {} tier: {} judged, {} skipped", info.tier, counted(counts.judged(), "check"), counts.skipped)
}

fn named_or_counted(names: &[String], noun: &str) -> String {
    if names.len() > MOST_NAMED { counted(names.len(), noun) } else { names.join(", ") }
}

/// "NAME (COUNT)" for each distinct item.
fn tally<T: Ord + std::fmt::Display>(items: impl Iterator<Item = T>) -> Vec<String> {
    let mut counts = BTreeMap::<T, usize>::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts.iter().map(|(item, count)| format!("{item} ({count})")).collect()
}
