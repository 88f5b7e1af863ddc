//! What one record means, given waivers and a baseline.

use super::Baseline;
use super::waivers::{DeviceWaivers, excuses};
use crate::record::{CheckId, Record, Status};
use crate::store::{DeviceEntry, Entry, Meaning, Waiver};
use std::collections::HashMap;

/// Gives the records of a run their waiver and meaning, one at a time, as they come in or from a stored run.
pub struct Interpreter<'a> {
    by_device: HashMap<String, Background<'a>>,
}

/// What is known of a device before its records.
struct Background<'a> {
    waivers: DeviceWaivers<'a>,
    statuses_in_baseline: HashMap<&'a CheckId, Status>,
}

impl<'a> Interpreter<'a> {
    pub fn new(devices: &[DeviceEntry], waivers: &'a [Waiver], baseline: Option<&'a Baseline>) -> Self {
        let mut by_device = HashMap::new();
        for DeviceEntry { info, .. } in devices {
            let earlier = baseline.map(|baseline| baseline.records_behind(&info.key)).unwrap_or_default();
            let statuses_in_baseline = earlier.into_iter().map(|entry| (&entry.id, entry.status)).collect();
            by_device.insert(
                info.key.clone(),
                Background { waivers: DeviceWaivers::of(waivers, info), statuses_in_baseline },
            );
        }
        Interpreter { by_device }
    }

    pub fn interpret(&self, entry: &mut Entry) {
        let background = &self.by_device[&entry.device];
        entry.waiver = background.waivers.find(entry).map(Box::new);
        let status_before = background.statuses_in_baseline.get(&entry.id).copied();
        entry.meaning = meaning(entry.status, is_waived(entry), status_before);
    }

    pub fn entry_of(&self, record: Record) -> Entry {
        let mut entry = Entry::from(record);
        self.interpret(&mut entry);
        entry
    }
}

pub fn is_waived(entry: &Entry) -> bool {
    entry.waiver.as_ref().is_some_and(|note| excuses(note, entry))
}

fn meaning(status: Status, is_waived: bool, status_before: Option<Status>) -> Meaning {
    match (status, status_before.map(Status::is_failure)) {
        (Status::Pass | Status::Measured, Some(true)) => Meaning::Fixed,
        (Status::Pass, _) => Meaning::Ok,
        (Status::Measured | Status::Skip, _) => Meaning::NotJudged,
        _ if is_waived => Meaning::Waived,
        (_, Some(true)) => Meaning::KnownFailure,
        (_, Some(false)) => Meaning::NewFailure,
        (_, None) => Meaning::Failure,
    }
}

#[cfg(test)]
mod tests {
    use super::{Status::*, *};

    #[test]
    fn only_a_waiver_keeps_a_failure_from_failing_the_run() {
        let table = [
            (Pass, false, None, Meaning::Ok),
            (Pass, false, Some(Crash), Meaning::Fixed),
            (Measured, false, Some(Crash), Meaning::Fixed),
            (Skip, false, Some(Fail), Meaning::NotJudged),
            (Measured, false, None, Meaning::NotJudged),
            (Fail, true, Some(Pass), Meaning::Waived),
            (Crash, false, None, Meaning::Failure),
            (Flaky, false, Some(Pass), Meaning::NewFailure),
            (Timeout, false, Some(Fail), Meaning::KnownFailure),
        ];
        for (status, is_waived, before, wanted) in table {
            assert_eq!(meaning(status, is_waived, before), wanted);
            assert_eq!(wanted.fails_the_run(), status.is_failure() && !is_waived);
        }
    }
}
