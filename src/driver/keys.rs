//! The short names of devices.

use crate::names::slug;
use crate::plan::{DeviceInfo, DeviceKind};
use std::collections::HashMap;

const MOST_WORDS: usize = 5;

/// A key is the driver's family and the device. The driver's version, and then a number, settle ties.
pub fn assign(devices: &mut [&mut DeviceInfo]) {
    let all: Vec<DeviceInfo> = devices.iter().map(|device| (**device).clone()).collect();
    let mut uses = HashMap::<String, usize>::new();
    for device in devices {
        let mut key = short_key(device);
        if all.iter().any(|other| short_key(other) == key && other.driver_version != device.driver_version) {
            let version = device.driver_version.split(['+', ' ']).next().unwrap_or_default();
            key = format!("{key}-{}", slug(version));
        }
        let number = uses.entry(key.clone()).or_default();
        *number += 1;
        device.key = if *number == 1 { key } else { format!("{key}-{number}") };
    }
}

fn short_key(device: &DeviceInfo) -> String {
    let platform = slug(&device.platform.replace("Portable Computing Language", "pocl"));
    let family = platform.split('-').next().unwrap_or_default();
    // A CPU device's name changes with the driver's version.
    let name = if device.kind == DeviceKind::Cpu { "cpu".into() } else { slug(&device.name) };
    let name = if name.starts_with(family) { name } else { format!("{family}-{name}") };
    name.split('-').take(MOST_WORDS).collect::<Vec<_>>().join("-")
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
        assign(&mut devices.each_mut());
        let expected = ["pocl-cpu-3.1", "pocl-cpu-7.1", "nvidia-h200", "nvidia-h200-2", "intel-cpu"];
        assert_eq!(devices.map(|device| device.key), expected);
    }
}
