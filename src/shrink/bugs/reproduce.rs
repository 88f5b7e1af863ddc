//! Finds a check that shows a bug again, cuts it down and writes it out.

use super::DistinctBug;
use crate::bugs;
use crate::driver::HostTrouble;
use crate::execute::in_parallel;
use crate::plan::DeviceInfo;
use crate::record::{Impact, Record};
use crate::registry::Registry;
use crate::shrink::{Export, Overrides, Replay, Tried};
use crate::store::Run;
use crate::written::Written;
use anyhow::{Result, ensure};
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A check may not fail again, or its C program may not. So many are tried for one bug.
const MOST_EXAMPLES: usize = 3;

pub struct Reproduction<'a> {
    bugs: &'a [DistinctBug],
    /// By their keys in the run, the devices that show a bug and that this machine has.
    replays: IndexMap<&'a str, Replay>,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Reproducer {
    Written {
        /// The text of `report.txt`.
        report: String,
        /// What the check that was cut down ends in.
        outcome: String,
        /// Whether the C program showed the fault here. `None` if it could not be run.
        shows_fault: Option<bool>,
    },
    /// This machine has none of the devices that show the bug.
    NoDevice,
    NotWritten {
        reason: String,
    },
}

impl<'a> Reproduction<'a> {
    pub fn new(bugs: &'a [DistinctBug], run: &Run, overrides: Overrides, registry: &Registry) -> Result<Self> {
        let mut by_device = IndexMap::<&str, Vec<&Record>>::new();
        for record in bugs.iter().flat_map(|bug| &bug.failures) {
            by_device.entry(&record.device).or_default().push(record);
        }
        let mut replays = IndexMap::new();
        for (key, records) in by_device {
            replays.insert(key, Replay::new(run, &records, overrides, registry)?);
        }
        replays.retain(|_, replay| replay.has_device());
        Ok(Reproduction { bugs, replays })
    }

    pub fn lacks_every_device(&self) -> bool {
        self.replays.is_empty() && !self.bugs.is_empty()
    }

    /// Writes a folder for each bug in place of the earlier ones, and shows `watch` each result as it comes.
    /// `time_limit` is for cutting one check down.
    pub fn write(
        &self,
        written: &Written,
        time_limit: Duration,
        jobs: usize,
        watch: impl Fn(&DistinctBug, &Reproducer) + Sync,
    ) -> Result<Vec<Reproducer>> {
        // An export rewrites the list, which one thread may do at a time.
        let shared_list = Mutex::new(written);
        let results = Mutex::new(BTreeMap::new());
        in_parallel(self.bugs.iter().enumerate().collect(), jobs, |(index, bug)| {
            let result = reproduce(bug, &self.replays, time_limit, &shared_list)?;
            watch(bug, &result);
            results.lock().unwrap().insert(index, result);
            Ok(())
        })?;
        let is_current = |folder: &str| folder == "assets" || self.bugs.iter().any(|bug| bug.name == folder);
        written.remove(|file| file.split_once('/').is_some_and(|(folder, _)| !is_current(folder)))?;
        Ok(results.into_inner().unwrap().into_values().collect())
    }
}

fn reproduce(
    bug: &DistinctBug,
    replays: &IndexMap<&str, Replay>,
    time_limit: Duration,
    written: &Mutex<&Written>,
) -> Result<Reproducer> {
    let Some((device, replay)) = bug.devices().into_iter().find_map(|key| replays.get_key_value(key)) else {
        return Ok(Reproducer::NoDevice);
    };
    let mut reason = "it shows only when a process releases everything and exits, or in a timing".to_string();
    let mut best = None;
    for record in examples(bug, device, replay) {
        match export(bug, &record, replay, time_limit) {
            Ok(export) => best = Some(export),
            Err(error) if error.is::<HostTrouble>() => return Err(error),
            Err(error) => reason = format!("{}: {error:#}", record.id),
        }
        if best.as_ref().is_some_and(|export| export.shows_fault != Some(false)) {
            break;
        }
    }
    let Some(export) = best else { return Ok(Reproducer::NotWritten { reason }) };
    export.write(&written.lock().unwrap(), &bug.name)?;
    let Export { report, outcome, shows_fault, .. } = export;
    Ok(Reproducer::Written { report, outcome, shows_fault })
}

/// The catalogue's own smallest check comes first, even if the run did not have it.
fn examples(bug: &DistinctBug, device: &str, replay: &Replay) -> Vec<Record> {
    let own = bug.failures.iter().filter(|record| record.device == device && record.is_planned());
    let mut examples = Vec::from_iter(own.cloned());
    if let (Some(known), Some(like)) = (bug.known.filter(|_| replay.has_builtin_suite()), examples.first()) {
        let smallest = Record { phase: like.phase, ..Record::new(known.check.clone(), device, like.status) };
        examples.retain(|record| record.id != smallest.id);
        examples.insert(0, smallest);
    }
    examples.truncate(MOST_EXAMPLES);
    examples
}

fn export(bug: &DistinctBug, record: &Record, replay: &Replay, time_limit: Duration) -> Result<Export> {
    let (mut shrinker, mut whole) = replay.start(record)?;
    let device = &shrinker.slot.device.info;
    let record_of = |tried: &Tried| Record {
        id: record.id.clone(),
        op: record.op.clone(),
        ..tried.attempt.record(tried.check(), &tried.point_data, &device.key)
    };
    ensure!(whole.attempt.status.is_failure(), "it now ends in {}", whole.attempt.status);
    ensure!(bug.is_shown_by(&record_of(&whole), device), "it now fails in another way: {}", whole.attempt.reason);

    let has_construct = |tried: &Tried| bug.known.zip(tried.plan()).is_some_and(|(bug, plan)| bug.can_be_met_by(plan));
    let had_construct = has_construct(&whole);
    whole.candidate.keeps_params = bug.known.is_some();
    let mut tried = shrinker.shrink(whole, Instant::now() + time_limit)?;
    // One function may have several bugs, and a cut keeps only its first wrong call.
    let has_wrong_calls = tried.attempt.failures().any(|failure| !failure.calls.is_empty());
    let is_kept = if has_wrong_calls {
        bug.is_shown_by(&record_of(&tried), device)
    } else {
        // A signature may be the exact wrong output, which no smaller case has.
        has_construct(&tried) || !had_construct
    };
    if !is_kept {
        (shrinker, tried) = replay.start(record)?;
    }
    Ok(shrinker.export(&record.id.to_string(), &tried)?.with_preface(&bug.preface()))
}

impl DistinctBug {
    fn is_shown_by(&self, record: &Record, device: &DeviceInfo) -> bool {
        match self.known {
            Some(known) => bugs::recognise(device, record).contains(&known),
            None if self.impact == Impact::Formality => {
                bugs::formalities(record).iter().any(|formality| self.sentence.starts_with(formality.sentence()))
            }
            None => !bugs::is_formality(record) && bugs::recognise(device, record).is_empty(),
        }
    }

    fn preface(&self) -> String {
        let mut text = format!("Bug: {}\nImpact: {}\n", self.sentence, self.impact.words());
        if let Some(known) = self.known {
            text += &format!("Specification: {}\n", known.clause);
            text += &format!("Seen on: {} {}\n", known.family.title(), known.seen_on.join(", "));
            text.extend(known.link.iter().map(|link| format!("Upstream: {link}\n")));
        }
        text
    }
}
