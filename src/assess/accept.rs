//! Which failures `clconform accept` pins, and under which names.

use super::Assessment;
use crate::execute::Selection;
use crate::plan::DeviceInfo;
use crate::record::Impact;
use crate::store::{Entry, PinnedWaiver, RunInfo};

/// One for each bug or group. A formality needs none, unless it fails this run.
pub fn pinned_waivers<'a>(assessment: &'a Assessment, selection: &Selection) -> Vec<PinnedWaiver<'a>> {
    let run = &assessment.run;
    let mut waivers = Vec::new();
    for cause in assessment.causes.iter().filter(|cause| cause.fails_the_run || cause.impact != Impact::Formality) {
        let is_bug_chosen = cause.bug.is_some_and(|bug| selection.has_any_of(std::slice::from_ref(&bug.name)));
        let is_chosen = |entry: &&Entry| is_bug_chosen || selection.has_check(&entry.id);
        let can_be_waived = |entry: &&Entry| !entry.abandoned && !entry.is_of_reference();
        let members = cause.members.iter().map(|index| &run.records[*index]);
        let records = Vec::from_iter(members.filter(is_chosen).filter(can_be_waived).map(|entry| &entry.record));
        if let (Some(device), false) = (run.info.device(&cause.device), records.is_empty()) {
            waivers.push(PinnedWaiver {
                device: lasting_name(&device.info, &run.info),
                reason: cause.bug.map_or(cause.sentence(), |bug| format!("{}: {}", bug.name, cause.sentence())),
                link: cause.bug.and_then(|bug| bug.link.as_deref()),
                records,
            });
        }
    }
    waivers
}

/// What the device will be called under the next version of its driver too. Its key is that, unless it holds the
/// version, as when two versions ran side by side, or the machine.
fn lasting_name<'a>(device: &'a DeviceInfo, run: &RunInfo) -> &'a str {
    let is_other_version = |other: &DeviceInfo| other.platform == device.platform && other.driver() != device.driver();
    match device.key.split_once('@') {
        Some((key, _)) => key,
        None if run.devices.iter().any(|other| is_other_version(&other.info)) => &device.platform,
        None => &device.key,
    }
}
