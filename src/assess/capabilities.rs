//! What a device has lost or gained between two runs.

use super::{Change, ChangeKind};
use crate::plan::DeviceInfo;
use crate::store::{AcceptedLoss, DeviceEntry};
use std::collections::BTreeSet;
use wildmatch::WildMatch;

/// Something that a device has more or less of. A switch is 0 or 1.
struct Amount {
    name: &'static str,
    of: fn(&DeviceInfo) -> u64,
    /// Drivers derive some limits from the memory that happens to be free, so those cannot regress.
    can_be_lost: bool,
}

const AMOUNTS: [Amount; 6] = [
    Amount { name: "fp64", of: |device| device.fp64.into(), can_be_lost: true },
    Amount { name: "denormals", of: |device| device.denormals.into(), can_be_lost: true },
    Amount {
        name: "correctly rounded divide and sqrt",
        of: |device| device.rounded_divide_sqrt.into(),
        can_be_lost: true,
    },
    Amount { name: "largest work-group", of: |device| device.max_work_group as u64, can_be_lost: true },
    Amount { name: "local memory", of: |device| device.local_bytes, can_be_lost: false },
    Amount { name: "largest image width", of: |device| device.max_image_size[0] as u64, can_be_lost: false },
];

/// The same list of names, as the old and the new device have it.
struct Lists<'a> {
    title: &'static str,
    old: BTreeSet<&'a String>,
    new: BTreeSet<&'a String>,
}

pub fn changes(old: &DeviceInfo, device: &DeviceEntry) -> Vec<Change> {
    let new = &device.info;
    let mut changes = Vec::new();
    for Amount { name, of, can_be_lost } in AMOUNTS {
        let detail = format!("{} became {}", of(old), of(new));
        if can_be_lost && of(new) < of(old) {
            changes.push(accepted(name, device).unwrap_or(Change::new(ChangeKind::CapabilityLost, name, detail)));
        } else if of(new) != of(old) {
            changes.push(Change::new(ChangeKind::CapabilityChanged, name, detail));
        }
    }
    for (name, was, is) in
        [("device name", &old.name, &new.name), ("OpenCL version", &old.opencl_version, &new.opencl_version)]
    {
        if was != is {
            changes.push(Change::new(ChangeKind::CapabilityChanged, name, format!("{was} became {is}")));
        }
    }
    for lists in lists(old, new) {
        changes.extend(lists.changes(device));
    }
    changes
}

/// The names of the capabilities that are gone, and whose loss a waiver accepts.
pub fn accepted_losses(old: &DeviceInfo, device: &DeviceEntry) -> Vec<String> {
    let accepted = changes(old, device).into_iter().filter(|change| change.kind == ChangeKind::AcceptedLoss);
    accepted.map(|change| change.id).collect()
}

fn lists<'a>(old: &'a DeviceInfo, new: &'a DeviceInfo) -> [Lists<'a>; 2] {
    // Of a list that is known to be partial, only what it has can be lost or gained.
    let formats = |device: &'a DeviceInfo, other: &'a DeviceInfo| {
        let is_comparable = |name: &&String| !other.images.has_unlisted_formats || other.image_formats.contains(name);
        device.image_formats.iter().filter(is_comparable).collect()
    };
    [
        Lists { title: "extensions", old: old.extensions.iter().collect(), new: new.extensions.iter().collect() },
        Lists { title: "image formats", old: formats(old, new), new: formats(new, old) },
    ]
}

impl Lists<'_> {
    fn changes(&self, device: &DeviceEntry) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut lost = Vec::new();
        for name in self.old.difference(&self.new) {
            match accepted(name, device) {
                Some(change) => changes.push(change),
                None => lost.push(name.as_str()),
            }
        }
        let gained: Vec<&str> = self.new.difference(&self.old).map(|name| name.as_str()).collect();
        for (kind, verb, names) in
            [(ChangeKind::CapabilityLost, "lost", lost), (ChangeKind::CapabilityChanged, "gained", gained)]
        {
            if !names.is_empty() {
                changes.push(Change::new(kind, self.title, format!("{verb} {}", names.join(", "))));
            }
        }
        changes
    }
}

fn accepted(name: &str, device: &DeviceEntry) -> Option<Change> {
    // A device has fp64 exactly if it has this extension, so one waiver speaks for both.
    let other_name = match name {
        "fp64" => "cl_khr_fp64",
        "cl_khr_fp64" => "fp64",
        _ => name,
    };
    let accepts = |loss: &&AcceptedLoss| {
        let pattern = WildMatch::new_case_insensitive(&loss.capability);
        pattern.matches(name) || pattern.matches(other_name)
    };
    let loss = device.accepted_losses.iter().find(accepts)?;
    Some(Change::new(ChangeKind::AcceptedLoss, name, format!("lost, and waived: {}", loss.reason)))
}
