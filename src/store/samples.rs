//! Small runs for tests.

use super::{DeviceEntry, Entry, Profile, Run, RunInfo};
use crate::plan::DeviceInfo;
use crate::record::{Record, Status};

/// A finished run of the device `d`, whose checks `lut/c0/plain/strict` and so on ended in these ways.
pub fn run_of(statuses: &[Status]) -> Run {
    let records = statuses.iter().enumerate().map(|(n, status)| entry("d", &format!("lut/c{n}/plain/strict"), *status));
    let info = RunInfo {
        started: "2026-01-01T10:00:00.000+00:00".into(),
        finished: Some("2026-01-01T11:00:00.000+00:00".into()),
        repeat: 1,
        devices: vec![device("d", statuses.len()), DeviceEntry::of_reference(0)],
        ..RunInfo::default()
    };
    Run { info, records: records.collect(), ..Run::default() }
}

pub fn entry(device: &str, id: &str, status: Status) -> Entry {
    Record::new(id.parse().unwrap(), device, status).into()
}

pub fn device(key: &str, planned: usize) -> DeviceEntry {
    let info = DeviceInfo {
        key: key.into(),
        name: format!("Name of {key}"),
        platform: "Acme".into(),
        driver_version: "1.2".into(),
        ..DeviceInfo::default()
    };
    DeviceEntry { machine: "here (linux)".into(), ..DeviceEntry::new(info, None, planned) }
}

/// `keys` are those of a profile file, besides the name.
pub fn profile(keys: &str) -> Option<Profile> {
    Some(serde_yaml::from_str(&format!("{{name: lab, {keys}}}")).unwrap())
}
