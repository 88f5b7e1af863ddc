//! One device, followed through several runs.

use super::{Assessment, DeviceVerdict, assess_alone, match_devices};
use crate::driver::is_selected;
use crate::plan::DeviceInfo;
use crate::store::{DeviceEntry, Run, RunInfo};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::PathBuf;

pub struct Trend {
    /// As the newest run that has it describes it.
    pub device: DeviceInfo,
    /// The oldest first.
    pub steps: Vec<Step>,
}

/// One run of a trend.
pub struct Step {
    /// The real path of its folder or baseline file.
    pub path: PathBuf,
    pub assessment: Assessment,
    /// The device's key in this run, if it is there.
    key: Option<String>,
}

impl Trend {
    pub fn new(mut runs: Vec<(PathBuf, Run)>, selector: Option<&str>) -> Result<Self> {
        runs.sort_by_cached_key(|(_, run)| RunInfo::instant(&run.info.started));
        let (device, its_company) = choose_device(runs.iter().rev().map(|(_, run)| &run.info), selector)?;
        let mut steps = Vec::new();
        for (path, run) in runs {
            let pairs = match_devices(&run.info.devices, &its_company, &[])?;
            let key = pairs.into_iter().find(|pair| pair.new == device.key).map(|pair| pair.old);
            steps.push(Step { path, assessment: assess_alone(run), key });
        }
        Ok(Trend { device, steps })
    }
}

impl Step {
    /// `None` if the device is not in this run.
    pub fn device_verdict(&self) -> Option<&DeviceVerdict> {
        self.assessment.verdicts.iter().find(|verdict| Some(&verdict.device.info.key) == self.key.as_ref())
    }
}

/// The device, and all devices of the newest run that has it.
fn choose_device<'a>(
    newest_first: impl Iterator<Item = &'a RunInfo>,
    selector: Option<&str>,
) -> Result<(DeviceInfo, Vec<DeviceEntry>)> {
    let mut keys = BTreeSet::new();
    for RunInfo { devices, .. } in newest_first {
        let all = Vec::from_iter(devices.iter().map(|device| &device.info).filter(|device| !device.is_reference()));
        keys.extend(all.iter().map(|device| device.key.as_str()));
        let is_wanted = |device: &&DeviceInfo| selector.is_none_or(|selector| is_selected(selector, device, &all));
        match Vec::from_iter(all.iter().copied().filter(is_wanted))[..] {
            [] => {}
            [wanted] => return Ok((wanted.clone(), devices.clone())),
            _ => break,
        }
    }
    if keys.is_empty() {
        bail!("none of these runs has a device");
    }
    bail!("--device must pick one of: {}", Vec::from_iter(keys).join(", "))
}
