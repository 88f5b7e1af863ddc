//! The distinct bugs that a run shows, each with what its vendor needs.

mod exposure;
mod reproduce;

pub use exposure::mark_cases;
pub use reproduce::{Reproducer, Reproduction};

use crate::assess::{Cause, assess_alone};
use crate::bugs::Bug;
use crate::driver::is_selected;
use crate::names::slug;
use crate::plan::DeviceInfo;
use crate::record::{Impact, Record};
use crate::store::Run;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// The most words of a sentence that go into a folder's name.
const NAME_WORDS: usize = 6;

/// A catalogued bug, a formality, or a group of failures that look alike.
pub struct DistinctBug {
    /// That of its folder.
    pub name: String,
    pub known: Option<&'static Bug>,
    pub impact: Impact,
    pub sentence: String,
    /// The checks that show it, on any device. The best example comes first.
    pub failures: Vec<Record>,
    /// Those of the user's cases that can meet it.
    pub met_by: BTreeSet<String>,
}

/// The gravest first. With `selectors`, only those of the devices that one of them fits.
pub fn distinct_bugs(run: &Run, selectors: &[String]) -> Result<Vec<DistinctBug>> {
    let all = Vec::from_iter(run.info.devices.iter().map(|device| &device.info));
    for selector in selectors {
        ensure!(all.iter().any(|device| is_selected(selector, device, &all)), "the run has no device `{selector}`");
    }
    let is_chosen = |device: &&DeviceInfo| {
        !device.is_reference() && (selectors.is_empty() || selectors.iter().any(|text| is_selected(text, device, &all)))
    };
    let mut chosen = run.clone();
    chosen.keep_devices(|key| all.iter().copied().filter(is_chosen).any(|device| device.key == key));
    // A waiver excuses a failure for its author, and not for the vendor.
    chosen.records.iter_mut().for_each(|entry| entry.waiver = None);
    let assessment = assess_alone(chosen);

    let mut bugs: Vec<DistinctBug> = Vec::new();
    for cause in &assessment.causes {
        let members = cause.members.iter().filter(|index| **index != cause.example);
        let records = [&cause.example].into_iter().chain(members).map(|index| &assessment.run.records[*index].record);
        // A check that was never tried shows nothing.
        let failures = Vec::from_iter(records.filter(|record| !record.abandoned).cloned());
        let sentence = cause.sentence();
        let has_one_meaning = cause.bug.is_some() || cause.impact == Impact::Formality;
        match bugs.iter_mut().find(|bug| has_one_meaning && bug.known == cause.bug && bug.sentence == sentence) {
            Some(bug) => bug.failures.extend(failures),
            None if failures.is_empty() => {}
            None => {
                let name = free_name(cause, &bugs);
                let met_by = BTreeSet::new();
                bugs.push(DistinctBug { name, known: cause.bug, impact: cause.impact, sentence, failures, met_by });
            }
        }
    }
    bugs.sort_by_key(|bug| (bug.impact, bug.known.is_some()));
    Ok(bugs)
}

fn free_name(cause: &Cause, taken: &[DistinctBug]) -> String {
    let stem = match cause.bug {
        Some(bug) => return bug.name.clone(),
        None if cause.impact == Impact::Formality => format!("formality {}", cause.clause),
        None => format!("unknown {} {}", cause.parts[0].name, cause.impact),
    };
    let stem = Vec::from_iter(slug(&stem).split('-').take(NAME_WORDS)).join("-");
    let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| taken.iter().all(|bug| bug.name != *name)).expect("the names never end")
}

impl DistinctBug {
    /// The keys of the devices that show it.
    pub fn devices(&self) -> indexmap::IndexSet<&str> {
        self.failures.iter().map(|record| record.device.as_str()).collect()
    }
}
