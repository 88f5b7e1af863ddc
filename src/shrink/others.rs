//! The other devices, whose results tell a driver's bug from a kernel's.

use super::{Shrinker, Target, Tried, Variation, simulator};
use crate::driver::{Device, discover, discover_beside};
use crate::plan::DeviceKind;
use crate::record::Status;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

/// The devices of `drivers` on the machine of `known`, and on this one Oclgrind and with `adds_installed` the installed
/// CPU devices, but for those in `known`.
/// A GPU that the user did not choose is spared a kernel that may hang or stray. A driver that is gone is left out.
pub fn other_devices(known: &[&Device], drivers: &[String], adds_installed: bool, timeout: Duration) -> Vec<Device> {
    let devices_of = |drivers: &[String]| discover(drivers, timeout).map(|found| found.devices).unwrap_or_default();
    let mut found = Vec::new();
    for driver in drivers {
        let beside =
            known.first().and_then(|device| discover_beside(device, std::slice::from_ref(driver), timeout).ok());
        found.extend(beside.unwrap_or_default().devices);
    }
    if adds_installed {
        found.extend(devices_of(&[]).into_iter().filter(|device| device.info.kind == DeviceKind::Cpu));
    }
    if let Some(library) = simulator::LIBRARIES.into_iter().find(|library| Path::new(library).is_file()) {
        found.extend(devices_of(&[library.into()]));
    }
    let mut others: Vec<Device> = Vec::new();
    for device in found {
        if !known.iter().copied().chain(&others).any(|other| is_same(other, &device)) {
            others.push(device);
        }
    }
    others
}

pub fn is_same(one: &Device, other: &Device) -> bool {
    one.info.name == other.info.name && one.info.driver() == other.info.driver()
}

impl Shrinker<'_> {
    /// The other devices that are no simulator, and did not give the answers of `tried`.
    pub(super) fn real_others(&self, tried: &Tried) -> Vec<Target> {
        let oracle = self.oracle.iter().filter(|_| tried.candidate.is_simulated).map(|slot| (Target::Oracle, slot));
        let all = oracle.chain(self.others.iter().enumerate().map(|(index, slot)| (Target::Other(index), slot)));
        all.filter(|(_, slot)| !slot.device.info.handling().reports_findings).map(|(target, _)| target).collect()
    }

    pub(super) fn first_to_pass(&mut self, tried: &Tried) -> Result<Option<Target>> {
        for place in self.real_others(tried) {
            if self.run_again(tried, Variation::on(place))?.status == Status::Pass {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
