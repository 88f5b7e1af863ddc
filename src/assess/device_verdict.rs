//! One device's verdict, and the reasons for it.

use super::sentence::Sentence;
use super::skips::{self, SkipGroup};
use super::waivers::{self, WaiverUse};
use super::{Cause, Change, Counts, qualification};
use crate::names::{counted, named_enum};
use crate::record::BenchRecord;
use crate::store::{DeviceEntry, Entry, RunInfo};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};

const MOST_NAMED: usize = 5;

named_enum! {
    /// The words promise no more than was found. Each group answers the question of one kind of run.
    pub enum Verdict as "verdict" {
        FitToShip = "fit to ship",
        FitToShipWithWaivers = "fit to ship, with waivers",
        /// It has known bugs, and no other failure.
        NothingNew = "nothing new",
        DoNotShip = "do not ship",

        CasesPass = "these cases pass",
        CasesPassWithWaivers = "these cases pass, with waivers",
        CasesFail = "these cases fail",

        RollOut = "roll out",
        DoNotRollOut = "do not roll out",

        Qualified = "qualified",
        QualifiedWithWaivers = "qualified with waivers",
        NotQualified = "not qualified",

        Unknown = "cannot say",
    }
}

#[derive(Serialize)]
pub struct DeviceVerdict {
    pub device: DeviceEntry,
    pub counts: Counts,
    pub verdict: Verdict,
    /// The device, the verdict and why.
    pub sentence: String,
    /// What the verdict is about: the suite, the tier, and how many checks were judged and skipped.
    pub scope: String,
    /// What stands against the device besides its failing checks.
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
    /// The same, and so little was judged that the run must not count as a success.
    Untested,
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
    pub causes: Vec<&'a Cause>,
    pub baseline: Option<InBaseline<'a>>,
    pub reference_has_failed: bool,
    /// The run is a shard, or one test under nextest.
    pub is_part: bool,
}

/// The same device in the baseline.
pub struct InBaseline<'a> {
    pub info: &'a RunInfo,
    pub device: &'a DeviceEntry,
    /// How many of today's checks it lacks.
    pub lacks: usize,
}

impl DeviceEvidence<'_> {
    pub fn device_verdict(&self) -> DeviceVerdict {
        let mut counts = Counts::default();
        self.records.iter().for_each(|record| counts.add(record));
        let missing = self.missing_checks();
        let is_judged = self.records.iter().any(|record| record.is_judged());
        let profile = if self.device.info.is_reference() { None } else { self.info.profile.as_ref() };

        let mut reasons = self.regressions_besides_failures();
        reasons.extend(self.doubts());
        reasons.extend(self.gaps(missing, is_judged));
        if let Some(profile) = profile {
            reasons.extend(qualification::shortfalls(profile, self.info, self.records, &self.timings));
        }
        let of_checks = (counts.failed > 0).then_some(Weight::Failure);
        let weight = reasons.iter().map(|reason| reason.weight).chain(of_checks).max();
        let awaits_other_parts = self.is_part && missing > 0;
        let fails_the_run = match weight {
            None => false,
            Some(Weight::Gap) => profile.is_some() && !awaits_other_parts,
            Some(Weight::Doubt) => profile.is_some(),
            Some(Weight::Untested) => !awaits_other_parts,
            Some(Weight::Failure) => true,
        };
        let reasons = Vec::from_iter(reasons.into_iter().map(|reason| reason.text));
        let verdict = self.verdict(weight, profile.is_some(), counts);
        let sentence = Sentence {
            device: &self.device.info,
            before: self.baseline.as_ref().map(|baseline| &baseline.device.info),
            verdict,
            has_profile: profile.is_some(),
            causes: &self.causes,
            reasons: &reasons,
            waived: counts.waived,
        };
        // A part of the suite may hold only those of a waiver's checks that pass.
        let has_all_checks = missing == 0 && self.device.planned > 0 && self.info.filters.is_empty();
        DeviceVerdict {
            device: self.device.clone(),
            counts,
            verdict,
            sentence: sentence.to_string(),
            scope: scope(self.info, counts),
            reasons,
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

    fn regressions_besides_failures(&self) -> Vec<Reason> {
        let kinds = self.regressions.iter().map(|change| change.kind).filter(|kind| !kind.is_a_failure());
        let regressions = tally(kinds).join(", ");
        Vec::from_iter((!regressions.is_empty()).then(|| Reason::failure(format!("since the baseline: {regressions}"))))
    }

    fn verdict(&self, gravest_reason: Option<Weight>, has_profile: bool, counts: Counts) -> Verdict {
        let has_waived = counts.waived > 0;
        let is_known_bug = |entry: &&Entry| entry.bug.is_some();
        let is_builtin = self.info.is_of_builtin_suite();
        match gravest_reason {
            Some(_) if has_profile => Verdict::NotQualified,
            None if has_profile && has_waived => Verdict::QualifiedWithWaivers,
            None if has_profile => Verdict::Qualified,
            Some(Weight::Failure) if self.baseline.is_some() => Verdict::DoNotRollOut,
            Some(Weight::Failure) if is_builtin => Verdict::DoNotShip,
            Some(Weight::Failure) => Verdict::CasesFail,
            Some(_) => Verdict::Unknown,
            None if self.baseline.is_some() => Verdict::RollOut,
            None if self.records.iter().any(is_known_bug) => Verdict::NothingNew,
            None if is_builtin && has_waived => Verdict::FitToShipWithWaivers,
            None if is_builtin => Verdict::FitToShip,
            None if has_waived => Verdict::CasesPassWithWaivers,
            None => Verdict::CasesPass,
        }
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
        if let Some(InBaseline { info, lacks, .. }) = self.baseline
            && let Some(why) = info.narrowness()
            && (lacks > 0 || info.injected_fault.is_some())
        {
            reasons.push(format!("the baseline {why}"));
        }
        let untested = self.device.doubts.iter().map(|text| Reason { weight: Weight::Untested, text: text.clone() });
        reasons.into_iter().map(Reason::doubt).chain(untested).collect()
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
