//! The devices that were found, and which of them a run is to test.

use super::discovery::Discovery;
use super::listing::Search;
use super::remote::Link;
use super::{Device, DriverReport, DriverState, Remote, is_required_device, is_selected};
use crate::plan::DeviceInfo;
use anyhow::{Result, bail};
use std::sync::Arc;
use std::time::Duration;

/// What the user asked for: the values of `--remote`, `--driver`, `--device` and `--require`.
#[derive(Clone, Copy)]
pub struct DeviceChoice<'a> {
    pub remotes: &'a [Remote],
    pub drivers: &'a [String],
    pub devices: &'a [String],
    pub required: &'a [String],
    pub uses_driver_cache: bool,
}

#[derive(Default)]
pub struct DeviceSet {
    pub found: Vec<Device>,
    /// Indices into `found`.
    pub selected: Vec<usize>,
    pub drivers: Vec<DriverReport>,
    /// What fails a run before any check: a broken driver, or a required device that is missing.
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
}

impl DeviceChoice<'_> {
    /// The values of `--device` that stand for OpenCL devices.
    fn selectors(&self) -> impl Iterator<Item = &String> {
        self.devices.iter().filter(|selector| !selector.eq_ignore_ascii_case(DeviceInfo::REFERENCE))
    }

    pub fn is_reference_only(&self) -> bool {
        !self.devices.is_empty() && self.selectors().next().is_none()
    }

    pub fn includes_reference(&self) -> bool {
        self.devices.is_empty() || self.selectors().count() < self.devices.len()
    }

    pub fn selects(&self, device: &DeviceInfo, all: &[&DeviceInfo]) -> bool {
        self.devices.is_empty() || self.selectors().any(|selector| is_selected(selector, device, all))
    }

    /// A broken driver cannot say which devices it has, so it counts unless every selector rules it out.
    fn rules_out(&self, driver: &DriverReport, all: &[&DeviceInfo]) -> bool {
        let names = format!("{} {}", driver.origin, driver.library).to_lowercase();
        let excludes = |selector: &String| match selector.to_lowercase().strip_prefix("driver:") {
            Some(text) => !names.contains(text),
            None => all.iter().any(|device| device.key.eq_ignore_ascii_case(selector)),
        };
        !self.devices.is_empty() && self.selectors().all(excludes)
    }
}

impl DeviceSet {
    pub fn find(choice: DeviceChoice, timeout: Duration) -> Result<DeviceSet> {
        if choice.is_reference_only() {
            return DeviceSet::choose(choice, Discovery::default());
        }
        let links: Vec<_> = choice.remotes.iter().map(|remote| remote.link(timeout)).collect::<Result<_, _>>()?;
        let search = Search { named: choice.drivers.to_vec(), uses_cache: choice.uses_driver_cache, timeout };
        let found = Discovery::of(&links, &search)?;
        // The other machines' devices must not make up for those of a machine that has lost its driver.
        let has_device =
            |link: &Arc<Link>| found.devices.iter().flat_map(|it| &it.link).any(|it| Arc::ptr_eq(it, link));
        let without_device = Vec::from_iter(links.iter().filter(|link| !found.devices.is_empty() && !has_device(link)));
        let mut device_set = DeviceSet::choose(choice, found)?;
        for link in without_device {
            device_set.problems.push(format!("there is no usable OpenCL device behind `{}`", link.stored_command()));
        }
        Ok(device_set)
    }

    fn choose(choice: DeviceChoice, found: Discovery) -> Result<DeviceSet> {
        let Discovery { drivers, devices, mut warnings, device_warnings } = found;
        let all: Vec<&DeviceInfo> = devices.iter().map(|device| &device.info).collect();
        let selected: Vec<usize> = (0..all.len()).filter(|&index| choice.selects(all[index], &all)).collect();
        warnings.extend(selected.iter().flat_map(|&index| device_warnings[index].clone()));
        let mut problems = Vec::new();
        for driver in drivers.iter().filter(|driver| driver.state == DriverState::Broken) {
            let list = if choice.rules_out(driver, &all) { &mut warnings } else { &mut problems };
            list.push(format!("the driver {} is broken: {}", driver.name(), driver.reason));
        }
        for wanted in choice.required {
            if !selected.iter().any(|&index| is_required_device(wanted, all[index], &all)) {
                problems.push(format!("the required device `{wanted}` is missing"));
            }
        }
        // With no device or a broken driver, the selector is not what is wrong.
        if !all.is_empty() && problems.is_empty() {
            for selector in choice.selectors() {
                if !all.iter().any(|device| is_selected(selector, device, &all)) {
                    bail!("--device {selector} matches no device. There are: {}", keys(&all));
                }
            }
        }
        Ok(DeviceSet { found: devices, selected, drivers, problems, warnings })
    }

    /// Of every device that was found.
    pub fn infos(&self) -> Vec<&DeviceInfo> {
        self.found.iter().map(|device| &device.info).collect()
    }

    pub fn selected_devices(&self) -> Vec<&Device> {
        self.selected.iter().map(|&index| &self.found[index]).collect()
    }

    /// The device that a case's `agree_with` names, selected or not.
    pub fn oracle(&self, selector: &str) -> Result<usize> {
        oracle_among(selector, &self.infos())
    }
}

fn oracle_among(selector: &str, all: &[&DeviceInfo]) -> Result<usize> {
    let matching: Vec<usize> = (0..all.len()).filter(|&index| is_selected(selector, all[index], all)).collect();
    match matching[..] {
        [index] => Ok(index),
        [] => bail!("`agree_with: {selector}` must name one device, but matches none of these: {}", keys(all)),
        _ => {
            let rivals: Vec<&DeviceInfo> = matching.iter().map(|&index| all[index]).collect();
            bail!("`agree_with: {selector}` must name one device, but matches {}: {}", rivals.len(), keys(&rivals))
        }
    }
}

fn keys(devices: &[&DeviceInfo]) -> String {
    devices.iter().map(|device| device.key.as_str()).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agree_with_names_one_device_and_a_doubt_lists_only_the_rivals() {
        let devices = ["pocl-cpu-3.1", "pocl-cpu-7.1", "intel-cpu"]
            .map(|key| DeviceInfo { key: key.into(), ..Default::default() });
        let table = [
            ("intel", "2"),
            ("pocl-cpu-7.1", "1"),
            ("pocl", "but matches 2: pocl-cpu-3.1, pocl-cpu-7.1"),
            ("type:gpu", "matches none of these: pocl-cpu-3.1, pocl-cpu-7.1, intel-cpu"),
        ];
        for (selector, ending) in table {
            let answer = oracle_among(selector, &devices.each_ref())
                .map_or_else(|error| error.to_string(), |index| index.to_string());
            assert!(answer.ends_with(ending), "{selector}: {answer}");
        }
    }
}
