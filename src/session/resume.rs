//! Going on with a stored run.

use crate::store::{Run, RunInfo};
use anyhow::{Result, ensure};

/// The stored run, less what must be done again. It stays finished, with its own date, command and machine,
/// if `is_whole` finds that nothing is left to do.
pub fn resumed(mut run: Run, now: RunInfo, is_whole: impl Fn(&Run) -> bool) -> Result<Run> {
    for ((what, was), (_, is)) in identity(&run.info).into_iter().zip(identity(&now)) {
        ensure!(was == is, "cannot resume: the stored run has the {what} {was}, and this one {is}");
    }
    run.records.retain(|record| !record.abandoned);
    // The waivers of today's command are the ones that count.
    run.records.iter_mut().for_each(|entry| entry.waiver = None);
    run.info.devices.iter_mut().for_each(|device| device.accepted_losses.clear());
    if run.info.finished.is_some() && is_whole(&run) {
        run.info = asked_again(run.info, now);
    } else {
        // Timings are only comparable within one sitting.
        run.records.retain(|record| !record.is_of_bench());
        run.timings.clear();
        run.info = continued(run.info, now);
    }
    Ok(run)
}

/// What must be the same for records to belong to one run.
fn identity(info: &RunInfo) -> [(&'static str, String); 7] {
    let mut devices = Vec::new();
    for device in info.devices.iter().map(|device| &device.info) {
        devices.push(format!("{} ({}, {}, {})", device.key, device.name, device.driver(), device.driver_library));
    }
    [
        ("suite", info.suite_digest.clone()),
        ("tier", info.tier.to_string()),
        ("filters", format!("{:?}", info.filters)),
        ("shard", info.shard.map_or("none".into(), |shard| format!("{}/{}", shard.index, shard.count))),
        ("repeats", info.repeat.to_string()),
        ("injected fault", info.injected_fault.clone().unwrap_or("none".into())),
        ("devices", devices.join(", ")),
    ]
}

/// The facts stay as they were. Only what is demanded of them is today's.
fn asked_again(mut stored: RunInfo, now: RunInfo) -> RunInfo {
    for (device, today) in stored.devices.iter_mut().zip(now.devices) {
        device.required_as = today.required_as;
    }
    for problem in now.problems {
        if !stored.problems.contains(&problem) {
            stored.problems.push(problem);
        }
    }
    RunInfo { profile: now.profile, options: now.options, ..stored }
}

fn continued(stored: RunInfo, mut now: RunInfo) -> RunInfo {
    for (device, earlier) in now.devices.iter_mut().zip(stored.devices) {
        let here = std::mem::replace(&mut device.machine, earlier.machine);
        device.add_machines(&here);
    }
    RunInfo { started: stored.started, ..now }
}
