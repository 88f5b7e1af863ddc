//! The page of devices: what each is and has, with their differences marked.

use crate::names::figure;
use crate::plan::{DeviceInfo, ImageAccess, TextureKind};
use crate::store::{DeviceEntry, RunInfo};
use minijinja::{Value, context};
use std::collections::{BTreeMap, BTreeSet};

type Describe = fn(&DeviceEntry) -> String;

const YES: &str = "✓ yes";
const NO: &str = "– no";
/// For what a device does not have, or a run does not record.
const NOTHING: &str = "–";

const IDENTITY: [(&str, Describe); 7] = [
    ("Name", |device| device.info.name.clone()),
    ("Vendor", |device| device.info.vendor.clone()),
    ("Type", |device| device.info.kind.to_string()),
    ("Platform", |device| device.info.platform_version.clone()),
    ("Driver", |device| device.info.driver_version.clone()),
    ("Library", |device| device.info.driver_library.clone()),
    ("Machine", |device| device.machine.clone()),
];

const CAPABILITIES: [(&str, Describe); 19] = [
    ("OpenCL", |device| device.info.opencl_version.clone()),
    ("Compute units", |device| device.info.compute_units.to_string()),
    ("Largest work-group", |device| device.info.max_work_group.to_string()),
    ("Local memory", |device| bytes(device.info.local_bytes)),
    ("Global memory", |device| bytes(device.info.global_bytes)),
    ("Largest buffer", |device| bytes(device.info.max_allocation)),
    ("Constant memory", |device| bytes(device.info.max_constant_bytes)),
    ("A kernel's arguments", |device| bytes(device.info.max_argument_bytes as u64)),
    ("Largest 2D image", |device| size(&device.info.max_image_size)),
    ("Largest 3D image", |device| size(&device.info.images.max_3d_size)),
    ("Most layers in an array", |device| size(&[device.info.images.max_array_layers])),
    ("Formats of 1D images", |device| format_counts(&device.info, TextureKind::Image1d)),
    ("Formats of 2D images", |device| format_counts(&device.info, TextureKind::Image2d)),
    ("Formats of 3D images", |device| format_counts(&device.info, TextureKind::Image3d)),
    ("Formats of 1D arrays", |device| format_counts(&device.info, TextureKind::Array1d)),
    ("Formats of 2D arrays", |device| format_counts(&device.info, TextureKind::Array2d)),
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
            inventory("Extensions", &devices, extensions),
            inventory("Formats of 2D images", &devices, formats_by_access),
        ],
    }
}

/// What a device says of each name that it lists.
type Listed<'a> = BTreeMap<&'a String, &'static str>;

/// Sorted, and parted into what all devices have in full and the rest.
fn inventory(title: &str, devices: &[&DeviceEntry], list_of: fn(&DeviceInfo) -> Listed) -> Value {
    let lists = Vec::from_iter(devices.iter().map(|device| list_of(&device.info)));
    let names: BTreeSet<&String> = lists.iter().flat_map(|list| list.keys().copied()).collect();
    let mut common = Vec::new();
    let mut differing = Vec::new();
    for name in names {
        let cells = Vec::from_iter(lists.iter().map(|list| list.get(name).copied().unwrap_or(NO)));
        if cells.iter().all(|cell| *cell == YES) {
            common.push(name);
        } else {
            differing.push(context! { name, cells });
        }
    }
    context! { title, common, differing }
}

fn extensions(info: &DeviceInfo) -> Listed<'_> {
    info.extensions.iter().map(|name| (name, YES)).collect()
}

fn formats_by_access(info: &DeviceInfo) -> Listed<'_> {
    let [read, written] = formats(info, TextureKind::Image2d);
    let access = |name| match (read.contains(name), written.contains(name)) {
        (true, true) => YES,
        (true, false) => "read only",
        (false, _) => "write only",
    };
    read.union(&written).map(|&name| (name, access(name))).collect()
}

fn format_counts(info: &DeviceInfo, kind: TextureKind) -> String {
    if info.images.has_unlisted_formats {
        return NOTHING.into();
    }
    let [read, written] = formats(info, kind);
    format!("{} to read, {} to write", read.len(), if info.writes_to(kind) { written.len() } else { 0 })
}

/// Those that kernels can read, and those that they can write.
fn formats(info: &DeviceInfo, kind: TextureKind) -> [BTreeSet<&String>; 2] {
    [ImageAccess::ReadOnly, ImageAccess::WriteOnly].map(|access| {
        let mut names = BTreeSet::from_iter(&info.image_formats);
        for exception in info.images.exceptions.iter().filter(|other| other.kind == kind && other.access == access) {
            names.retain(|name| !exception.missing.contains(name));
            names.extend(&exception.added);
        }
        names
    })
}

fn size(sides: &[usize]) -> String {
    if sides.contains(&0) { NOTHING.into() } else { Vec::from_iter(sides.iter().map(usize::to_string)).join("x") }
}

pub fn bytes(count: u64) -> String {
    let (unit, name) = match count {
        0 => return NOTHING.into(),
        1..0x400 => (1, "bytes"),
        0x400..0x10_0000 => (1 << 10, "KiB"),
        0x10_0000..0x4000_0000 => (1 << 20, "MiB"),
        _ => (1 << 30, "GiB"),
    };
    format!("{} {name}", figure(count as f64 / f64::from(unit)))
}

fn yes_or_no(has: bool) -> String {
    if has { YES } else { NO }.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_format_is_shown_with_the_access_that_it_has() {
        let exceptions = json!([
            {"kind": "2d", "access": "read_only", "added": ["srgb"], "missing": []},
            {"kind": "3d", "access": "read_only", "added": [], "missing": ["r"]},
        ]);
        let info = json!({"image_formats": ["r", "rgba"], "images": {"exceptions": exceptions}});
        let info: DeviceInfo = serde_json::from_value(info).unwrap();
        assert_eq!(Vec::from_iter(formats_by_access(&info).into_values()), [YES, YES, "read only"]);
        assert_eq!(format_counts(&info, TextureKind::Image2d), "3 to read, 2 to write");
        assert_eq!(format_counts(&info, TextureKind::Image3d), "1 to read, 0 to write");
    }
}
