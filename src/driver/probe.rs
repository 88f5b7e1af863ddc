//! One process that lives like an application. Workers hold one driver each and never release it or exit normally,
//! which would hide drivers that clash, and those that crash or hang at the end.

use super::process::{self, LEAST_LOAD_TIMEOUT, Process};
use super::registry::Vendors;
use super::{Device, DriverTrouble, HostTrouble, Trouble, channel, oclgrind, opencl, output};
use crate::plan::DeviceInfo;
use crate::record::{CheckId, Phase, Record, Status};
use serde::{Deserialize, Serialize};
use std::time::Duration;

const PROBE_VARIABLE: &str = "CLCONFORM_INTERNAL_PROBE";

#[derive(Serialize, Deserialize)]
enum Reply {
    Entered(Phase),
    Released { hidden: Vec<String> },
    Failed(String),
}

#[derive(Default)]
pub struct ProbeFindings {
    /// A failure for each device that lets an application down on its own.
    pub records: Vec<Record>,
    /// What goes wrong only when the drivers are together.
    pub warnings: Vec<String>,
}

/// How one process fared.
enum Life {
    Normal,
    /// It did not find the devices with these keys.
    Blind(Vec<String>),
    Troubled(DriverTrouble),
}

/// Tries all devices in one process. If that goes wrong, each is tried alone to see who is to blame.
pub fn probe(devices: &[&Device], timeout: Duration) -> Result<ProbeFindings, HostTrouble> {
    let mut findings = ProbeFindings::default();
    if matches!(live(devices, timeout)?, Life::Normal) {
        return Ok(findings);
    }
    let mut sound = Vec::new();
    for &device in devices {
        match live(&[device], timeout)? {
            Life::Normal => sound.push(device),
            Life::Blind(_) => findings.warnings.push(format!("an application does not find {}", device.info.key)),
            Life::Troubled(trouble) => findings.records.push(record_of(device, trouble)),
        }
    }
    let names: Vec<String> = sound.iter().map(|device| name_of(device)).collect();
    let names = names.join(", ");
    match live(&sound, timeout)? {
        Life::Normal if sound.len() == devices.len() => {
            findings.warnings.push(format!("an application on {names} failed once, and then worked"));
        }
        Life::Normal => {}
        Life::Blind(hidden) => findings.warnings.push(format!(
            "drivers hide each other: an application that loads {names} together does not find {}",
            hidden.join(", ")
        )),
        Life::Troubled(trouble) => findings.warnings.push(format!(
            "drivers clash: each works alone, but an application that loads {names} together fails: {}",
            trouble.reason
        )),
    }
    Ok(findings)
}

fn name_of(device: &Device) -> String {
    format!("{} ({})", device.info.key, device.driver_origin().unwrap_or(&device.info.driver_library))
}

fn record_of(device: &Device, DriverTrouble { status, phase, reason, log }: DriverTrouble) -> Record {
    let reason = format!("in a process that runs one kernel, releases everything and exits: {reason}");
    Record { reason, phase: Some(phase), log, ..Record::new(CheckId::of_probe(), &device.info.key, status) }
}

fn live(devices: &[&Device], timeout: Duration) -> Result<Life, HostTrouble> {
    if devices.is_empty() {
        return Ok(Life::Normal);
    }
    match watch_a_process(devices, timeout.max(LEAST_LOAD_TIMEOUT)) {
        Ok(hidden) if hidden.is_empty() => Ok(Life::Normal),
        Ok(hidden) => Ok(Life::Blind(hidden)),
        Err(trouble) => trouble.blame().map(Life::Troubled),
    }
}

/// Returns the keys of the devices that the process did not find.
fn watch_a_process(devices: &[&Device], timeout: Duration) -> Result<Vec<String>, Trouble> {
    let mut drivers: Vec<_> = devices.iter().filter_map(|device| device.driver.as_ref()).collect();
    drivers.dedup();
    let vendors = Vendors::of(&drivers).map_err(Trouble::Host)?;
    let mut command = process::ourselves()?;
    vendors.show_to(command.env(PROBE_VARIABLE, "1"));
    oclgrind::configure(&mut command, false);
    let mut process = Process::<Vec<DeviceInfo>, Reply>::spawn(command)?;
    process.send(devices.iter().map(|device| device.info.clone()).collect());
    let mut phase = Phase::Load;
    loop {
        match process.receive(phase, timeout)? {
            Reply::Entered(next) => phase = next,
            Reply::Failed(reason) => return Err(process.trouble(Status::Error, phase, reason, String::new())),
            Reply::Released { hidden } => return process.wait_for_exit(timeout).map(|()| hidden),
        }
    }
}

/// In a process that was started as a probe, plays the application and never returns.
pub fn serve_if_probe() {
    if std::env::var_os(PROBE_VARIABLE).is_none() {
        return;
    }
    let stream = channel::to_parent().expect("a probe is started with a channel");
    let leave = || signal_hook::low_level::exit(0);
    let requests = channel::receive::<Vec<DeviceInfo>>(stream.try_clone().expect("the channel can be shared"), leave);
    let reply = |message: Reply| channel::send(&stream, &message).unwrap_or_else(|_| leave());
    let devices = requests.recv().unwrap_or_default();
    match opencl::live_like_an_application(&devices, &|phase| reply(Reply::Entered(phase))) {
        Ok(hidden) => reply(Reply::Released { hidden }),
        Err(error) => {
            output::mark_end();
            reply(Reply::Failed(format!("{error:#}")));
        }
    }
    // Unlike a worker's end, this runs the drivers' exit handlers.
    std::process::exit(0)
}
