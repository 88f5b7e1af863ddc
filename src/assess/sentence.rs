//! A device's verdict in one sentence, the same in the terminal, the report and JUnit.

use super::{Cause, Verdict};
use crate::bugs::Family;
use crate::names::counted;
use crate::plan::DeviceInfo;
use crate::record::Impact;

/// A catalogued bug has a short clause that says much, and a group of unknown failures does not.
const MOST_BUGS_NAMED: usize = 12;
const MOST_GROUPS_NAMED: usize = 3;

pub struct Sentence<'a> {
    pub device: &'a DeviceInfo,
    /// The same device in the baseline.
    pub before: Option<&'a DeviceInfo>,
    pub verdict: Verdict,
    pub has_profile: bool,
    pub causes: &'a [&'a Cause],
    /// What stands against the device besides its failures.
    pub reasons: &'a [String],
    pub waived: usize,
}

impl std::fmt::Display for Sentence<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut parts = vec![format!("{}: {}", self.subject(), self.verdict)];
        parts.extend(self.failures());
        if !self.reasons.is_empty() {
            let reasons = self.reasons.join("; ");
            let mut letters = reasons.chars();
            parts.push(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect());
        }
        parts.extend(self.known());
        write!(f, "{}.", parts.join(". "))
    }
}

impl Sentence<'_> {
    fn subject(&self) -> String {
        let DeviceInfo { key, driver_version, platform, .. } = self.device;
        let driver = Family::of(self.device).map_or(platform.as_str(), |family| family.title());
        match self.before {
            Some(before) if before.platform != *platform => {
                format!("{key}, {} to {}", before.driver(), self.device.driver())
            }
            Some(before) if before.driver_version != *driver_version => {
                format!("{key}, {} to {driver_version}", before.driver_version)
            }
            _ if driver_version.starts_with(driver) => format!("{key} ({driver_version})"),
            _ => format!("{key} ({driver} {driver_version})"),
        }
    }

    /// Those that fail the run, the gravest first.
    fn failures(&self) -> Option<String> {
        let failing = Vec::from_iter(self.causes.iter().filter(|cause| cause.fails_the_run));
        let mut named = Vec::new();
        let mut room_for_bugs = MOST_BUGS_NAMED;
        let mut room_for_groups = MOST_GROUPS_NAMED;
        for cause in &failing {
            let room = if cause.bug.is_some() { &mut room_for_bugs } else { &mut room_for_groups };
            let is_minor = cause.impact >= Impact::RareInputs && named.len() >= MOST_GROUPS_NAMED;
            if *room > 0 && !is_minor {
                *room -= 1;
                named.push(cause.clause.clone());
            }
        }
        if named.len() < failing.len() {
            named.push(format!("and {} more", failing.len() - named.len()));
        }
        let label = if self.has_profile { "Failures" } else { "New" };
        (!failing.is_empty()).then(|| format!("{label}: {}", named.join("; ")))
    }

    /// What is wrong, and does not fail the run.
    fn known(&self) -> Vec<String> {
        let known = || self.causes.iter().filter(|cause| !cause.fails_the_run);
        let bugs = Vec::from_iter(known().filter(|cause| cause.bug.is_some()).map(|cause| cause.impact));
        let formalities = known().filter(|cause| cause.impact == Impact::Formality).count();
        let unnamed = known().filter(|cause| cause.bug.is_none() && cause.impact != Impact::Formality);
        let unnamed: usize = unnamed.map(|cause| cause.members.len()).sum();
        let mut parts = Vec::new();
        if !bugs.is_empty() {
            parts.push(format!("{}: {}", counted(bugs.len(), "known bug"), by_impact(&bugs)));
        }
        if unnamed > 0 {
            parts.push(format!("{} in the baseline too, and no worse", counted(unnamed, "other failure")));
        }
        if formalities > 0 {
            parts.push(format!("{formalities} {} not met", if formalities == 1 { "formality" } else { "formalities" }));
        }
        if self.waived > 0 {
            parts.push(format!("{} waived", counted(self.waived, "failure")));
        }
        parts
    }
}

/// Such as "3 give wrong results, 1 stops programs".
fn by_impact(impacts: &[Impact]) -> String {
    let words = [
        (Impact::WrongResults, "give", "wrong results"),
        (Impact::CannotRun, "stop", "programs"),
        (Impact::RareInputs, "need", "rare inputs"),
    ];
    let mut parts = Vec::new();
    for (impact, verb, object) in words {
        match impacts.iter().filter(|own| **own == impact).count() {
            0 => {}
            1 => parts.push(format!("1 {verb}s {object}")),
            count => parts.push(format!("{count} {verb} {object}")),
        }
    }
    parts.join(", ")
}
