//! Finds a run from before a driver update, for someone who has saved no baseline.

use crate::assess::match_devices;
use crate::store::{DeviceEntry, Run, RunFolder, RunInfo};
use std::path::PathBuf;

/// The latest whole run in `reports/` that has one of these devices on another version of its driver.
pub fn on_another_version(now: &RunInfo) -> Option<PathBuf> {
    let mut found = Vec::new();
    for folder in std::fs::read_dir(RunFolder::DEFAULT_PARENT).ok()?.flatten().map(|entry| entry.path()) {
        if !folder.is_symlink()
            && let Ok(earlier) = Run::open_info(&folder)
            && is_before_an_update(&earlier, now)
        {
            found.push((RunInfo::instant(&earlier.started), folder));
        }
    }
    found.into_iter().max().map(|(_, folder)| folder)
}

fn is_before_an_update(earlier: &RunInfo, now: &RunInfo) -> bool {
    let is_whole = earlier.narrowness().is_none() && now.narrowness().is_none();
    let has_same_checks = earlier.case_paths == now.case_paths && earlier.tier <= now.tier;
    let pairs = match_devices(&earlier.devices, &now.devices, &[]).unwrap_or_default();
    let mut devices = pairs.iter().filter_map(|pair| earlier.device(&pair.old).zip(now.device(&pair.new)));
    is_whole && has_same_checks && devices.any(|(old, new)| was_updated(old, new))
}

fn was_updated(old: &DeviceEntry, new: &DeviceEntry) -> bool {
    let is_same_hardware = old.machine == new.machine || old.info.name == new.info.name;
    let were_both_checked = old.planned > 0 && new.planned > 0 && !new.info.is_reference();
    is_same_hardware && were_both_checked && old.info.driver_version != new.info.driver_version
}
