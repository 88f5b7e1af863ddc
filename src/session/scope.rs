//! The part of a baseline that a run was asked to cover, so that the rest does not count as vanished.

use super::Setup;
use crate::assess::Baseline;
use crate::plan::DeviceInfo;
use crate::record::Record;
use std::collections::HashSet;

/// `is_wanted` narrows it further, for a caller that ran only some of the selected checks.
pub fn baseline_in_scope(setup: &Setup, is_wanted: impl Fn(&Record) -> bool) -> Option<Baseline> {
    let mut baseline = setup.baseline.clone()?;
    let devices = covered_devices(setup, &baseline);
    let selection = &setup.selection;
    let above_tier = setup.suite.ids_above(selection.tier);
    let run = &mut baseline.run;
    run.records.retain(|record| {
        let is_selected = selection.has_check(&record.id) && selection.is_in_shard(&record.id.point);
        let is_in_tier = !above_tier.contains(&record.case_id().to_string());
        devices.contains(&record.device) && is_selected && is_in_tier && is_wanted(record)
    });

    let is_whole = selection.filters.is_empty() && selection.shard.is_none();
    let timed_checks = run.records.iter().filter(|record| record.is_of_bench());
    let timed: HashSet<(String, &String)> =
        timed_checks.map(|record| (record.id.point.workload(), &record.variant)).collect();
    run.timings.retain(|timing| {
        devices.contains(&timing.device) && (is_whole || timed.contains(&(timing.workload.clone(), &timing.variant)))
    });
    let in_scope: HashSet<&String> = run.records.iter().map(|record| &record.device).collect();
    run.info.devices.retain(|device| device.info.is_reference() || in_scope.contains(&device.info.key));
    Some(baseline)
}

/// The keys of the baseline's devices that are selected now, or would be if they were still there.
fn covered_devices(setup: &Setup, baseline: &Baseline) -> HashSet<String> {
    let old: Vec<&DeviceInfo> = baseline.run.info.devices.iter().map(|device| &device.info).collect();
    let selected = setup.device_set.selected_devices();
    let is_covered = |device: &DeviceInfo| match baseline.key_now(&device.key) {
        Some(key) => device.is_reference() || selected.iter().any(|now| now.info.key == key),
        None => setup.options.devices.choice().selects(device, &old),
    };
    old.iter().filter(|device| is_covered(device)).map(|device| device.key.clone()).collect()
}
