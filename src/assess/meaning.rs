//! What one record means. This is the one rule for `run`, `compare` and `cargo test`.

use super::Baseline;
use super::waivers::{DeviceWaivers, misfit};
use crate::bugs::{self, Bug};
use crate::case::CUSTOM;
use crate::plan::DeviceInfo;
use crate::record::{CheckId, Extent, Impact, Record, Status};
use crate::store::{Entry, Formalities, Meaning, RunInfo, Waiver};
use std::collections::{HashMap, HashSet};

/// Gives the records of a run their bug, waiver and meaning, one at a time, as they come in or from a stored run.
pub struct Classifier<'a> {
    by_device: HashMap<String, Background<'a>>,
}

/// What is known of a device before its records.
struct Background<'a> {
    device: DeviceInfo,
    waivers: DeviceWaivers<'a>,
    baseline: Option<Earlier<'a>>,
    demands: Demands,
    is_of_builtin_suite: bool,
}

/// The device in the baseline.
struct Earlier<'a> {
    records: HashMap<&'a CheckId, &'a Entry>,
    /// The names of its bugs that show otherwise, or in other checks, from run to run.
    varying_bugs: HashSet<&'static str>,
}

#[derive(Clone, Copy, Default)]
struct Demands {
    has_profile: bool,
    counts_formalities: bool,
    /// As with `--no-builtin-waivers`.
    counts_known_bugs: bool,
}

/// What a failure is, apart from any baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Nature {
    Formality,
    KnownBug,
    Other,
}

/// How a failure stands to the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
enum History {
    NoBaseline,
    /// The baseline has the device, and not this check.
    NewCheck,
    New,
    Worse,
    NoWorse,
}

impl<'a> Classifier<'a> {
    pub fn new(info: &RunInfo, waivers: &'a [Waiver], baseline: Option<&'a Baseline>) -> Self {
        let mut by_device = HashMap::new();
        for device in &info.devices {
            let counts_known_bugs = info.recipe_of(device).options.no_builtin_waivers;
            let fails_formalities =
                info.profile.as_ref().is_some_and(|profile| profile.formalities == Formalities::Fail);
            let background = Background {
                device: device.info.clone(),
                waivers: DeviceWaivers::of(waivers, &device.info),
                // Nothing excuses a failure of the reference.
                baseline: baseline
                    .filter(|_| !device.info.is_reference())
                    .and_then(|old| Earlier::of(old, &device.info.key)),
                demands: Demands {
                    has_profile: info.profile.is_some(),
                    counts_formalities: counts_known_bugs || fails_formalities,
                    counts_known_bugs,
                },
                is_of_builtin_suite: info.is_of_builtin_suite(),
            };
            by_device.insert(device.info.key.clone(), background);
        }
        Classifier { by_device }
    }

    pub fn classify(&self, entry: &mut Entry) {
        let background = &self.by_device[&entry.device];
        let found = bugs::recognise(&background.device, entry);
        let mut names = found.iter().map(|bug| bug.name.clone());
        entry.bug = names.next();
        entry.further_bugs = names.collect();
        entry.impact = if bugs::is_formality(entry) { Some(Impact::Formality) } else { entry.record.impact() };
        entry.waiver = background.waivers.find(entry).map(Box::new);
        let before = background.baseline.as_ref().and_then(|earlier| earlier.records.get(&entry.id));
        entry.meaning = match entry.status {
            Status::Pass | Status::Measured if before.is_some_and(|before| before.status.is_failure()) => {
                Meaning::Fixed
            }
            Status::Pass => Meaning::Ok,
            Status::Measured | Status::Skip => Meaning::NotJudged,
            _ if entry.waiver.as_ref().is_some_and(|note| misfit(note, entry).is_none()) => Meaning::Waived,
            _ => {
                let history = background.baseline.as_ref().map(|earlier| earlier.history(entry, &found));
                of_failure(background.nature(entry), history.unwrap_or(History::NoBaseline), background.demands)
            }
        };
    }

    pub fn entry_of(&self, record: Record) -> Entry {
        let mut entry = Entry::from(record);
        self.classify(&mut entry);
        entry
    }
}

impl Background<'_> {
    fn nature(&self, entry: &Entry) -> Nature {
        // A bug that hits the user's own kernel harms the user, however well it is known.
        let is_users_kernel = !self.is_of_builtin_suite && entry.variant == CUSTOM;
        match entry.impact {
            Some(Impact::Formality) => Nature::Formality,
            _ if entry.bug.is_some() && !is_users_kernel => Nature::KnownBug,
            _ => Nature::Other,
        }
    }
}

impl<'a> Earlier<'a> {
    fn of(baseline: &'a Baseline, key: &str) -> Option<Self> {
        let device = baseline.device_behind(key)?;
        let is_injected = baseline.run.info.recipe_of(device).injected_fault.is_some();
        let mut earlier = Earlier { records: HashMap::new(), varying_bugs: HashSet::new() };
        for entry in baseline.run.records_of(&device.info.key) {
            // Neither an injected fault nor a check that was never tried shows what the driver did.
            if entry.abandoned || is_injected && entry.status.is_failure() {
                continue;
            }
            earlier.records.insert(&entry.id, entry);
            let varying = bugs::recognise(&device.info, entry).into_iter().filter(|bug| bug.varies);
            earlier.varying_bugs.extend(varying.map(|bug| bug.name.as_str()));
        }
        Some(earlier)
    }

    fn history(&self, entry: &Entry, found: &[&Bug]) -> History {
        if !found.is_empty() && found.iter().all(|bug| self.varying_bugs.contains(bug.name.as_str())) {
            return History::NoWorse;
        }
        match self.records.get(&entry.id) {
            // The probe leaves a record only when it fails.
            None if entry.id.is_of_probe() => History::New,
            None => History::NewCheck,
            Some(before) if before.input_digest != entry.input_digest => History::NewCheck,
            Some(before) if !before.status.is_failure() => History::New,
            Some(before) if entry.abandoned || Extent::of(entry).worse_than(&Extent::of(before)).is_some() => {
                History::Worse
            }
            Some(_) => History::NoWorse,
        }
    }
}

/// For a failure that no waiver excuses. docs/driver-updates.md has this as a table.
fn of_failure(nature: Nature, history: History, demands: Demands) -> Meaning {
    let is_excused_bug = nature == Nature::KnownBug && !demands.counts_known_bugs && !demands.has_profile;
    match history {
        _ if nature == Nature::Formality && !demands.counts_formalities => Meaning::Formality,
        History::New => Meaning::NewFailure,
        History::Worse => Meaning::WorseFailure,
        History::NoWorse if demands.has_profile => Meaning::Failure,
        History::NoWorse => Meaning::KnownFailure,
        History::NoBaseline | History::NewCheck if is_excused_bug => Meaning::KnownBug,
        History::NewCheck => Meaning::NewFailure,
        History::NoBaseline => Meaning::Failure,
    }
}

/// What a reader should know of a failure besides its reason: its bugs, and what its waiver did.
pub fn explanations(entry: &Entry) -> Vec<String> {
    let mut lines = Vec::new();
    for bug in entry.bugs().filter_map(|name| bugs::named(name)) {
        lines.push(format!("Known bug `{}`: {}", bug.name, bug.sentence));
    }
    if entry.meaning == Meaning::Formality {
        lines.extend(bugs::formalities(entry).iter().map(|formality| format!("A formality: {}", formality.sentence())));
    }
    if let Some(note) = entry.waiver.as_ref().filter(|_| entry.status.is_failure() && !entry.abandoned) {
        lines.push(match misfit(note, entry) {
            None => format!("Waived: {}", note.reason),
            Some(why) => format!("Its waiver no longer fits, because of {why}: {}", note.reason),
        });
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::{History::*, *};

    #[test]
    fn a_failure_fails_the_run_as_the_manuals_table_says() {
        let plain = Demands::default();
        let profile = Demands { has_profile: true, ..plain };
        let strict_profile = Demands { counts_formalities: true, ..profile };
        let without_catalogue = Demands { counts_formalities: true, counts_known_bugs: true, ..plain };
        let table = [
            (Nature::Formality, plain, [false; 5]),
            (Nature::Formality, profile, [false; 5]),
            (Nature::Formality, strict_profile, [true; 5]),
            (Nature::Formality, without_catalogue, [true, true, true, true, false]),
            (Nature::KnownBug, plain, [false, false, true, true, false]),
            (Nature::KnownBug, profile, [true; 5]),
            (Nature::KnownBug, without_catalogue, [true, true, true, true, false]),
            (Nature::Other, plain, [true, true, true, true, false]),
            (Nature::Other, profile, [true; 5]),
        ];
        for (row, (nature, demands, wanted)) in table.into_iter().enumerate() {
            let fails = |history| of_failure(nature, history, demands).fails_the_run();
            assert_eq!([NoBaseline, NewCheck, New, Worse, NoWorse].map(fails), wanted, "row {row}");
        }
    }
}
