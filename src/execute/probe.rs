//! Whether drivers survive an application's life, each alone and all together.

use super::{Attempt, repeat};
use crate::driver::{self, Device, DriverFailure, HostTrouble, ProbeEnding};
use crate::record::{CheckId, Record};
use std::time::Duration;

#[derive(Default)]
pub struct ProbeFindings {
    /// A failure for each device that lets an application down on its own.
    pub records: Vec<Record>,
    /// What goes wrong only when the drivers are together.
    pub warnings: Vec<String>,
}

/// Each device is tried alone first, so that even a failure which never comes again has its driver.
pub fn probe(devices: &[&Device], timeout: Duration) -> Result<ProbeFindings, HostTrouble> {
    let mut findings = ProbeFindings::default();
    let mut sound = Vec::new();
    for &device in devices {
        match driver::probe(&[device], timeout)? {
            ProbeEnding::Normal => sound.push(device),
            ProbeEnding::NotFound(_) => {
                findings.warnings.push(format!("an application does not find {}", device.info.key));
            }
            ProbeEnding::Failed(first) => findings.records.push(match driver::probe(&[device], timeout)? {
                ProbeEnding::Failed(second) => record_of(device, second),
                _ => repeat::failed_only_at_first(record_of(device, first), "worked in another process"),
            }),
        }
    }
    for of_one_machine in sound.chunk_by(|one, other| one.is_beside(other)).filter(|devices| devices.len() > 1) {
        findings.warnings.extend(clash_between(of_one_machine, timeout)?);
    }
    Ok(findings)
}

fn clash_between(devices: &[&Device], timeout: Duration) -> Result<Option<String>, HostTrouble> {
    let names = Vec::from_iter(devices.iter().map(|device| name_of(device))).join(", ");
    Ok(match driver::probe(devices, timeout)? {
        ProbeEnding::Normal => None,
        ProbeEnding::NotFound(hidden) => Some(format!(
            "drivers hide each other: an application that loads {names} together does not find {}",
            hidden.join(", ")
        )),
        ProbeEnding::Failed(failure) => Some(format!(
            "drivers clash: each works alone, but an application that loads {names} together fails: {}",
            failure.reason
        )),
    })
}

fn name_of(device: &Device) -> String {
    format!("{} ({})", device.info.key, device.driver_origin().unwrap_or(&device.info.driver_library))
}

fn record_of(device: &Device, failure: DriverFailure) -> Record {
    let Attempt { status, error, phase, reason, log, .. } = Attempt::default().ended_by(failure);
    let reason = format!("in a process that runs one kernel, releases everything and exits: {reason}");
    Record { error, phase, reason, log, ..Record::new(CheckId::of_probe(), &device.info.key, status) }
}
