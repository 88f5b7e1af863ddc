//! Finds every device, with each driver in a process of its own.

use super::opencl::NOT_LOADABLE;
use super::registry::{Registration, registrations};
use super::worker::Worker;
use crate::names::{named_enum, slug};
use crate::plan::{DeviceInfo, DeviceKind};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Device {
    pub info: DeviceInfo,
    pub(super) driver: Registration,
    pub(super) index: usize,
    /// How many devices the driver has.
    pub(super) siblings: usize,
}

named_enum! {
    pub enum DriverState as "driver state" { Usable = "usable", NoDevice = "no_device", Broken = "broken" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriverReport {
    pub origin: String,
    pub library: String,
    pub state: DriverState,
    pub reason: String,
}

#[derive(Default)]
pub struct Discovery {
    pub drivers: Vec<DriverReport>,
    pub devices: Vec<Device>,
    pub warnings: Vec<String>,
}

pub fn discover(named: &[String], timeout: Duration) -> anyhow::Result<Discovery> {
    let drivers = registrations(named)?;
    let loaded: Vec<_> = std::thread::scope(|scope| {
        let load =
            |driver| scope.spawn(move || Worker::load(driver, timeout).map(|(_, path, devices)| (path, devices)));
        let loading: Vec<_> = drivers.iter().map(load).collect();
        loading.into_iter().map(|thread| thread.join().expect("loading does not panic")).collect()
    });
    let mut found = Discovery::default();
    let mut seen = HashSet::new();
    for (driver, loaded) in drivers.into_iter().zip(loaded) {
        let mut library = driver.library.clone().unwrap_or_default();
        let (state, reason, devices) = match loaded {
            Err(trouble) if driver.guessed && trouble.reason.starts_with(NOT_LOADABLE) => continue,
            Err(trouble) => (DriverState::Broken, format!("{}\n{}", trouble.reason, trouble.log).trim().into(), vec![]),
            Ok((path, devices)) => {
                library = path.unwrap_or(library);
                match devices.is_empty() {
                    true => (DriverState::NoDevice, "it offers no device".into(), devices),
                    false => (DriverState::Usable, String::new(), devices),
                }
            }
        };
        if !seen.insert(library.clone()) {
            continue;
        }
        let siblings = devices.len();
        for (index, info) in devices.into_iter().enumerate() {
            let info = DeviceInfo { driver_library: library.clone(), ..info };
            // The system's loader may list a driver that is loaded by name too.
            let is_known = |known: &Device| known.driver.library.is_some() && known.info.driver() == info.driver();
            if driver.library.is_some() || !found.devices.iter().any(is_known) {
                found.devices.push(Device { info, driver: driver.clone(), index, siblings });
            }
        }
        found.drivers.push(DriverReport { origin: driver.origin, library, state, reason });
    }
    assign_keys(&mut found.devices.iter_mut().map(|device| &mut device.info).collect::<Vec<_>>());
    if named.is_empty() {
        found.warnings = gpus_without_driver(&found.devices);
    }
    Ok(found)
}

impl Device {
    /// The same device, without the simulator's tracking of uninitialised values.
    pub fn untracked(&self) -> Device {
        Device { driver: Registration { tracks_uninitialised: false, ..self.driver.clone() }, ..self.clone() }
    }

    pub fn switch_off_driver_cache(&mut self) {
        self.driver.uses_cache = false;
    }

    /// What `--driver` takes to load this device's driver alone.
    pub fn driver_origin(&self) -> Option<&str> {
        self.driver.library.is_some().then_some(&self.driver.origin)
    }
}

/// A key is the driver's family and the device. The driver's version, and then a number, settle ties.
fn assign_keys(devices: &mut [&mut DeviceInfo]) {
    let short_key = |device: &DeviceInfo| {
        let platform = slug(&device.platform.replace("Portable Computing Language", "pocl"));
        let family = platform.split('-').next().unwrap_or_default();
        // A CPU device's name changes with the driver's version.
        let name = if device.kind == DeviceKind::Cpu { "cpu".into() } else { slug(&device.name) };
        let name = if name.starts_with(family) { name } else { format!("{family}-{name}") };
        name.split('-').take(5).collect::<Vec<_>>().join("-")
    };
    let keys: Vec<(String, String)> =
        devices.iter().map(|device| (short_key(device), device.driver_version.clone())).collect();
    let mut taken = HashMap::new();
    for (device, (key, version)) in devices.iter_mut().zip(&keys) {
        let has_rival = keys.iter().any(|other| other.0 == *key && other.1 != *version);
        let short_version = slug(version.split(['+', ' ']).next().unwrap_or_default());
        let key = if has_rival { format!("{key}-{short_version}") } else { key.clone() };
        let count = taken.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        device.key = if *count == 1 { key } else { format!("{key}-{count}") };
    }
}

/// Warns of each vendor whose GPU is on the PCI bus or in `/dev`, while no driver offers one of its GPUs.
fn gpus_without_driver(devices: &[Device]) -> Vec<String> {
    let read = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap_or_default();
    let cards = std::fs::read_dir("/sys/bus/pci/devices").into_iter().flatten().flatten();
    let displays = cards.filter(|card| read(card.path().join("class")).starts_with("0x03"));
    let mut shown: Vec<String> = displays.map(|card| read(card.path().join("vendor")).trim().into()).collect();
    shown.extend(std::path::Path::new("/dev/nvidiactl").exists().then(|| "0x10de".into()));
    let vendors = [("0x10de", "NVIDIA", "nvidia"), ("0x1002", "AMD", "advanced micro"), ("0x8086", "Intel", "intel")];
    let is_offered = |words: [&str; 2]| {
        let gpus = devices.iter().filter(|device| device.info.kind == DeviceKind::Gpu);
        gpus.map(|gpu| gpu.info.vendor.to_lowercase())
            .any(|vendor| words.iter().any(|word| vendor.contains(&word.to_lowercase())))
    };
    let missing =
        vendors.iter().filter(|(id, name, word)| shown.iter().any(|shown| shown == id) && !is_offered([name, word]));
    missing
        .map(|(_, name, _)| format!("the system shows an {name} GPU, but no OpenCL driver offers it: it is NOT tested"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_tell_versions_and_identical_cards_apart() {
        let device = |platform: &str, name: &str, version: &str, kind| DeviceInfo {
            platform: platform.into(),
            name: name.into(),
            driver_version: version.into(),
            kind,
            ..Default::default()
        };
        let mut devices = [
            device("Portable Computing Language", "pthread-znver3", "3.1+debian", DeviceKind::Cpu),
            device("Portable Computing Language", "cpu-znver3", "7.1", DeviceKind::Cpu),
            device("NVIDIA CUDA", "NVIDIA H200", "580", DeviceKind::Gpu),
            device("NVIDIA CUDA", "NVIDIA H200", "580", DeviceKind::Gpu),
            device("Intel(R) OpenCL", "AMD EPYC", "2026", DeviceKind::Cpu),
        ];
        assign_keys(&mut devices.each_mut());
        let expected = ["pocl-cpu-3.1", "pocl-cpu-7.1", "nvidia-h200", "nvidia-h200-2", "intel-cpu"];
        assert_eq!(devices.map(|device| device.key), expected);
    }
}
