//! Which waivers speak of a device and a check, and whether one excuses a failure.

use crate::plan::DeviceInfo;
use crate::record::{Extent, Record};
use crate::store::{AcceptedLoss, Entry, Excuse, Meaning, Waiver, WaiverNote};
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use wildmatch::WildMatch;

/// The waivers that are meant for one device.
#[derive(Default)]
pub struct DeviceWaivers<'a> {
    by_pattern: Vec<(WildMatch, &'a WaiverNote)>,
    /// Those of `clconform accept`, by the id of their check. There may be thousands.
    pinned: HashMap<&'a str, Vec<&'a WaiverNote>>,
    pub losses: Vec<&'a AcceptedLoss>,
}

impl<'a> DeviceWaivers<'a> {
    /// The reference can never be waived.
    pub fn of(waivers: &'a [Waiver], device: &DeviceInfo) -> Self {
        let mut own = DeviceWaivers::default();
        for waiver in waivers.iter().filter(|waiver| !device.is_reference() && is_meant_for(waiver, device)) {
            match &waiver.excuse {
                Excuse::Failure(note) if note.no_worse_than.is_some() => {
                    own.pinned.entry(&note.id).or_default().push(note)
                }
                Excuse::Failure(note) => own.by_pattern.push((WildMatch::new(&note.id), note)),
                Excuse::Loss(loss) => own.losses.push(loss),
            }
        }
        own
    }

    /// The waiver for a check. One that excuses it is preferred, and then the one that the entry has already.
    pub fn find(&self, entry: &Entry) -> Option<WaiverNote> {
        let id = entry.id.to_string();
        let mut covering = Vec::from_iter(entry.waiver.as_deref());
        covering.extend(self.pinned.get(id.as_str()).into_iter().flatten());
        covering.extend(self.by_pattern.iter().filter(|(ids, _)| ids.matches(&id)).map(|(_, note)| note));
        let best = covering.iter().find(|note| misfit(note, entry).is_none()).or(covering.first());
        best.map(|&note| note.clone())
    }

    /// The id patterns that match none of `records`.
    pub fn idle(&self, records: &[&Entry]) -> Vec<&'a str> {
        let is_used = |ids: &WildMatch| records.iter().any(|record| ids.matches(&record.id.to_string()));
        self.by_pattern.iter().filter(|(ids, _)| !is_used(ids)).map(|(_, note)| note.id.as_str()).collect()
    }
}

fn is_meant_for(waiver: &Waiver, device: &DeviceInfo) -> bool {
    let matches = |pattern: &str, text: &str| WildMatch::new_case_insensitive(pattern).matches(text);
    [&device.key, &device.name, &device.platform].iter().any(|name| matches(&waiver.device, name))
        && waiver.driver_version.as_ref().is_none_or(|pattern| matches(pattern, &device.driver_version))
}

/// Why a waiver does not excuse a record. `None` if the check failed in just the way that the waiver says.
pub fn misfit(note: &WaiverNote, record: &Record) -> Option<&'static str> {
    if record.abandoned || !record.status.is_failure() {
        return Some("no failure that was seen");
    }
    if let Some(accepted) = &note.no_worse_than {
        return Extent::of(record).worse_than(accepted);
    }
    let has_other_digest = !note.output_digests.is_empty() && !note.output_digests.contains(&record.output_digest);
    let has_more = |most: usize| record.failures.is_empty() || record.differing() > most;
    let misfits = [
        (record.status != note.status, "another status"),
        (note.kind.is_some_and(|kind| record.failure_kind() != Some(kind)), "another kind of failure"),
        (has_other_digest, "another output"),
        (note.most_differing.is_some_and(has_more), "more wrong values"),
        (note.phase.is_some_and(|phase| record.phase != Some(phase)), "another phase"),
        (
            note.message.as_ref().is_some_and(|pattern| !WildMatch::new(pattern).matches(&record.reason)),
            "another message",
        ),
    ];
    misfits.into_iter().find(|(holds, _)| *holds).map(|(_, why)| why)
}

/// The failures that the waivers with one reason excused.
#[derive(Serialize)]
pub struct WaiverUse {
    pub reason: String,
    pub link: Option<String>,
    pub excused: usize,
    /// How those checks failed, such as `values` or `crash in build`.
    pub kinds: BTreeSet<String>,
}

impl WaiverUse {
    pub fn is_of(&self, note: &WaiverNote) -> bool {
        self.reason == note.reason && self.link == note.link
    }
}

pub fn uses(records: &[&Entry]) -> Vec<WaiverUse> {
    let mut by_reason = IndexMap::new();
    for entry in records.iter().filter(|entry| entry.meaning == Meaning::Waived) {
        let Some(WaiverNote { reason, link, .. }) = entry.waiver.as_deref() else { continue };
        let unused = || WaiverUse { reason: reason.clone(), link: link.clone(), excused: 0, kinds: BTreeSet::new() };
        let used = by_reason.entry((reason, link)).or_insert_with(unused);
        used.excused += 1;
        used.kinds.insert(entry.manner());
    }
    by_reason.sort_keys();
    by_reason.into_values().collect()
}

/// The id patterns of the waivers whose checks all pass.
pub fn unneeded(records: &[&Entry]) -> Vec<String> {
    let mut all_pass = BTreeMap::<&String, bool>::new();
    for entry in records {
        if let Some(note) = &entry.waiver {
            // The checks of one pinned waiver go by its reason.
            let name = if note.no_worse_than.is_some() { &note.reason } else { &note.id };
            *all_pass.entry(name).or_insert(true) &= entry.status.is_sound();
        }
    }
    all_pass.into_iter().filter(|(_, all_pass)| *all_pass).map(|(id, _)| id.clone()).collect()
}
