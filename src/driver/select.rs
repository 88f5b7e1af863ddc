//! What `--device` and `--require` match.

use crate::plan::{DeviceInfo, DeviceKind};

/// Whether `selector` picks `device`. A selector that is the key of one of `all` picks that one alone.
pub fn is_selected(selector: &str, device: &DeviceInfo, all: &[&DeviceInfo]) -> bool {
    let selector = selector.to_lowercase();
    let contains = |text: &str, part: &str| text.to_lowercase().contains(part);
    match selector.split_once(':') {
        Some(("type", kind)) => device.kind.name() == kind,
        Some(("driver", text)) => {
            [&device.driver(), &device.platform_version, &device.driver_library].iter().any(|own| contains(own, text))
        }
        _ if all.iter().any(|other| other.key == selector) => device.key == selector,
        _ => contains(&device.name, &selector) || contains(&device.key, &selector),
    }
}

/// As `is_selected`, but a bare word never stands for a CPU device: its name is the processor's,
/// so `amd` or `intel` would be met on a machine whose GPU is gone.
pub fn is_required_device(selector: &str, device: &DeviceInfo, all: &[&DeviceInfo]) -> bool {
    let lower = selector.to_lowercase();
    let is_bare = !lower.starts_with("type:") && !lower.starts_with("driver:") && lower != device.key;
    is_selected(selector, device, all) && !(is_bare && device.kind == DeviceKind::Cpu)
}
