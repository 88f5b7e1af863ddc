//! Runs an application again, and makes a run of how it compares with its capture.

#![cfg(target_os = "linux")]

use super::{RunOptions, Session, Setup, Start, conclude, without_device};
use crate::assess::{Exit, Question};
use crate::capture::{Comparer, Comparison, Rerun};
use crate::driver::DeviceSet;
use crate::execute::Checked;
use crate::registry::Registry;
use crate::store::capture::Manifest;
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;

/// The one path among the options is the capture.
pub fn recheck(options: RunOptions, command: &[OsString], registry: &Registry) -> Result<Exit> {
    let folder = options.cases.paths[0].clone();
    let captured = Manifest::open(&folder)?.with_context(|| format!("{} is not a capture", folder.display()))?;
    let out = std::path::absolute(options.out.as_deref().unwrap_or("reports".as_ref()))?;
    ensure!(
        !out.starts_with(std::path::absolute(&folder)?),
        "the report must not go into the capture: choose another --out"
    );
    let mut setup = Setup::for_checks(options, registry)?;
    setup.captures.are_rechecked = true;

    let choice = &setup.options.devices;
    let mut device_set = choice.device_set()?;
    let named = device_set.drivers.iter().filter(|_| !choice.driver.is_empty()).map(|driver| driver.library.clone());
    if device_set.selected.is_empty() {
        without_device(&device_set);
        // The application cannot do what it did, whatever the cause.
        return Ok(Exit::Failed);
    }
    let Some(rerun) = Rerun::of(&captured, command, named.collect())? else { return Ok(Exit::Interrupted) };
    select_its_device(&mut device_set, &rerun, &captured, &setup.options);
    device_set.warnings.extend(rerun.warnings());
    setup.use_devices(device_set)?;

    let session = Session::start(&setup, Start::Replacing)?;
    session.stop_on_interrupt()?;
    session.compare_with(&rerun)?;
    conclude(&session.finish(Question::Run, |_| true)?, &session.folder)
}

/// The application chooses its device. If it got to none, the run is about the captured one, or else the first.
fn select_its_device(device_set: &mut DeviceSet, rerun: &Rerun, captured: &Manifest, options: &RunOptions) {
    let index = match rerun.device(&device_set.found, options.devices.timeout) {
        Some(used) => device_set.found.iter().position(|known| known.info == used.info).unwrap_or_else(|| {
            device_set.found.push(used);
            device_set.found.len() - 1
        }),
        None => {
            let is_captured = |index: &usize| captured.devices.iter().any(|it| it.is(&device_set.found[*index].info));
            device_set.selected.iter().copied().find(is_captured).unwrap_or(device_set.selected[0])
        }
    };
    if !options.devices.device.is_empty() && !device_set.selected.contains(&index) {
        let key = &device_set.found[index].info.key;
        device_set.problems.push(format!("the application ran on {key}, which --device does not choose"));
    }
    device_set.selected = vec![index];
}

impl Session<'_> {
    fn compare_with(&self, rerun: &Rerun) -> Result<()> {
        let runner = self.runners.selected()[0];
        let device = &runner.device.info;
        for record in rerun.records(&device.key) {
            self.append(record)?;
        }
        let mut comparer = Comparer::new(rerun, device);
        let mut has_gone_wrong = false;
        let mut replayed = 0;
        for (place, counterpart) in comparer.in_order(self.setup.points())? {
            let point = place.point();
            match comparer.compare(&point, counterpart)? {
                Comparison::Replay => {
                    replayed += usize::from(point.skip.is_none());
                    self.run_point(place, Some(runner), false, &mut |_| {})?;
                }
                Comparison::Ended(attempt, point_data) => {
                    let check = point.checks().next().expect("a kernel has a check");
                    let mut record = attempt.record(check, &point_data, &device.key);
                    if !record.failures.is_empty() && !std::mem::replace(&mut has_gone_wrong, true) {
                        record.reason.insert_str(0, "the first launch that goes wrong: ");
                    }
                    self.append(self.with_pictures(&point, Checked { record, attempt: *attempt })?)?;
                }
            }
        }
        let mut warnings = Vec::from_iter(comparer.other_programs);
        if replayed > 0 {
            warnings.push(format!(
                "{replayed} cases were replayed, because no launch of the application corresponds to them"
            ));
        }
        self.add_warnings(warnings);
        Ok(())
    }
}
