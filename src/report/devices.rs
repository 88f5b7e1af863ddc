//! The page of devices: what each is and has, with their differences marked.

use crate::names::figure;
use crate::plan::DeviceInfo;
use crate::store::{DeviceEntry, RunInfo};
use minijinja::{Value, context};
use std::collections::BTreeSet;

type Describe = fn(&DeviceEntry) -> String;

const IDENTITY: [(&str, Describe); 7] = [
    ("Name", |device| device.info.name.clone()),
    ("Vendor", |device| device.info.vendor.clone()),
    ("Type", |device| device.info.kind.to_string()),
    ("Platform", |device| device.info.platform_version.clone()),
    ("Driver", |device| device.info.driver_version.clone()),
    ("Library", |device| device.info.driver_library.clone()),
    ("Machine", |device| device.machine.clone()),
];

const CAPABILITIES: [(&str, Describe); 10] = [
    ("OpenCL", |device| device.info.opencl_version.clone()),
    ("Compute units", |device| device.info.compute_units.to_string()),
    ("Largest work-group", |device| device.info.max_work_group.to_string()),
    ("Local memory", |device| bytes(device.info.local_bytes)),
    ("Global memory", |device| bytes(device.info.global_bytes)),
    ("Largest buffer", |device| bytes(device.info.max_allocation)),
    ("Largest image", |device| super::speed::size_label(device.info.max_image_size)),
    ("fp64", |device| yes_or_no(device.info.fp64)),
    ("Denormals", |device| yes_or_no(device.info.denormals)),
    ("Correctly rounded divide, sqrt", |device| yes_or_no(device.info.rounded_divide_sqrt)),
];

pub fn values(info: &RunInfo) -> Value {
    let devices = Vec::from_iter(info.devices.iter().filter(|device| !device.info.is_reference()));
    let row = |(name, describe): &(&str, Describe)| {
        let cells = Vec::from_iter(devices.iter().map(|device| describe(device)));
        context! { name, differs => cells.iter().any(|cell| *cell != cells[0]), cells }
    };
    context! {
        keys => Vec::from_iter(devices.iter().map(|device| &device.info.key)),
        identity => Vec::from_iter(IDENTITY.iter().map(row)),
        capabilities => Vec::from_iter(CAPABILITIES.iter().map(row)),
        inventories => [
            inventory("Extensions", &devices, |info| &info.extensions),
            inventory("Image formats", &devices, |info| &info.image_formats),
        ],
    }
}

/// Sorted, and parted into what all devices have and what only some do.
fn inventory(title: &str, devices: &[&DeviceEntry], list_of: fn(&DeviceInfo) -> &Vec<String>) -> Value {
    let names: BTreeSet<&String> = devices.iter().flat_map(|device| list_of(&device.info)).collect();
    let mut common = Vec::new();
    let mut differing = Vec::new();
    for name in names {
        let cells = Vec::from_iter(devices.iter().map(|device| list_of(&device.info).contains(name)));
        if cells.contains(&false) {
            differing.push(context! { name, cells });
        } else {
            common.push(name);
        }
    }
    context! { title, common, differing }
}

fn bytes(count: u64) -> String {
    let (unit, name) = match count {
        0..0x10_0000 => (1 << 10, "KiB"),
        0x10_0000..0x4000_0000 => (1 << 20, "MiB"),
        _ => (1 << 30, "GiB"),
    };
    format!("{} {name}", figure(count as f64 / f64::from(unit)))
}

fn yes_or_no(has: bool) -> String {
    if has { "✓ yes" } else { "– no" }.into()
}
