//! Which waivers speak of a device and a check, and whether one excuses a failure.

use crate::plan::DeviceInfo;
use crate::record::Record;
use crate::store::{AcceptedLoss, Entry, Excuse, Meaning, Waiver, WaiverNote};
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use wildmatch::WildMatch;

/// The waivers that are meant for one device.
#[derive(Default)]
pub struct DeviceWaivers<'a> {
    failures: Vec<CheckWaiver<'a>>,
    pub losses: Vec<&'a AcceptedLoss>,
}

struct CheckWaiver<'a> {
    ids: WildMatch,
    note: &'a WaiverNote,
    is_builtin: bool,
}

impl<'a> DeviceWaivers<'a> {
    /// The reference can never be waived.
    pub fn of(waivers: &'a [Waiver], device: &DeviceInfo) -> Self {
        let mut own = DeviceWaivers::default();
        for waiver in waivers.iter().filter(|waiver| !device.is_reference() && is_meant_for(waiver, device)) {
            match &waiver.excuse {
                Excuse::Failure(note) => own.failures.push(CheckWaiver {
                    ids: WildMatch::new(&note.id),
                    note,
                    is_builtin: waiver.is_builtin,
                }),
                Excuse::Loss(loss) => own.losses.push(loss),
            }
        }
        own
    }

    /// The waiver for a check. One that excuses it is preferred, and then the one that the entry has already.
    pub fn find(&self, entry: &Entry) -> Option<WaiverNote> {
        let id = if self.failures.is_empty() { String::new() } else { entry.id.to_string() };
        let given = self.failures.iter().filter(|waiver| waiver.ids.matches(&id)).map(|waiver| waiver.note);
        let covering: Vec<&WaiverNote> = entry.waiver.as_deref().into_iter().chain(given).collect();
        let best = covering.iter().find(|note| excuses(note, entry)).or(covering.first());
        best.map(|&note| note.clone())
    }

    /// The id patterns of the user's waivers that match none of `records`.
    pub fn idle(&self, records: &[&Entry]) -> Vec<&'a str> {
        let is_used = |waiver: &CheckWaiver| records.iter().any(|record| waiver.ids.matches(&record.id.to_string()));
        let idle = self.failures.iter().filter(|waiver| !waiver.is_builtin && !is_used(waiver));
        idle.map(|waiver| waiver.note.id.as_str()).collect()
    }
}

fn is_meant_for(waiver: &Waiver, device: &DeviceInfo) -> bool {
    let matches = |pattern: &str, text: &str| WildMatch::new_case_insensitive(pattern).matches(text);
    [&device.key, &device.name, &device.platform].iter().any(|name| matches(&waiver.device, name))
        && waiver.driver_version.as_ref().is_none_or(|pattern| matches(pattern, &device.driver_version))
}

/// Whether a check failed in just the way that the waiver says. No waiver speaks for one that was never tried.
pub fn excuses(note: &WaiverNote, record: &Record) -> bool {
    !record.abandoned
        && record.status == note.status
        && note.kind.is_none_or(|kind| record.failure_kind() == Some(kind))
        && (note.output_digests.is_empty() || note.output_digests.contains(&record.output_digest))
        && note.most_differing.is_none_or(|most| !record.failures.is_empty() && record.differing() <= most)
        && note.phase.is_none_or(|phase| record.phase == Some(phase))
        && note.message.as_ref().is_none_or(|pattern| WildMatch::new(pattern).matches(&record.reason))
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
            *all_pass.entry(&note.id).or_insert(true) &= entry.status.is_sound();
        }
    }
    all_pass.into_iter().filter(|(_, all_pass)| *all_pass).map(|(id, _)| id.clone()).collect()
}
