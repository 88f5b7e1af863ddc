//! One process that lives like an application. Workers hold one driver each and never release it or exit normally,
//! which would hide drivers that clash, and those that crash or hang at the end.

use super::opencl::FailedRequest;
use super::process::{self, LEAST_LOAD_TIMEOUT, Process};
use super::registry::Vendors;
use super::time_limit::TimeLimit;
use super::{Device, DriverFailure, HostTrouble, WorkerError, channel, oclgrind, opencl, output};
use crate::plan::DeviceInfo;
use crate::record::Phase;
use serde::{Deserialize, Serialize};
use std::time::Duration;

const PROBE_VARIABLE: &str = "CLCONFORM_INTERNAL_PROBE";

#[derive(Serialize, Deserialize)]
enum Reply {
    Entered(Phase),
    Released { hidden: Vec<String> },
    Failed(FailedRequest),
}

/// How such a process ended.
pub enum ProbeEnding {
    Normal,
    /// It did not find the devices with these keys.
    NotFound(Vec<String>),
    Failed(DriverFailure),
}

/// Runs one kernel on each device in one process, releases everything and exits.
pub fn probe(devices: &[&Device], timeout: Duration) -> Result<ProbeEnding, HostTrouble> {
    match watch_a_process(devices, timeout.max(LEAST_LOAD_TIMEOUT)) {
        Ok(hidden) if hidden.is_empty() => Ok(ProbeEnding::Normal),
        Ok(hidden) => Ok(ProbeEnding::NotFound(hidden)),
        Err(error) => error.blame().map(ProbeEnding::Failed),
    }
}

/// Returns the keys of the devices that the process did not find.
fn watch_a_process(devices: &[&Device], timeout: Duration) -> Result<Vec<String>, WorkerError> {
    let mut drivers: Vec<_> = devices.iter().filter_map(|device| device.driver.as_ref()).collect();
    drivers.dedup();
    let vendors = Vendors::of(&drivers).map_err(WorkerError::Host)?;
    let mut command = process::ourselves()?;
    vendors.show_to(command.env(PROBE_VARIABLE, "1"));
    oclgrind::configure(
        &mut command,
        super::Startup { timeout, tracks_uninitialised: false, reports_equal_writes: false },
    );
    let mut process = Process::<Vec<DeviceInfo>, Reply>::spawn(command)?;
    process.send(devices.iter().map(|device| device.info.clone()).collect());
    let mut phase = Phase::Load;
    loop {
        match process.receive(phase, TimeLimit::of(timeout))? {
            Reply::Entered(next) => phase = next,
            Reply::Failed(failed) => return Err(process.failure(phase, failed)),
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
            reply(Reply::Failed(FailedRequest::of(&error)));
        }
    }
    // Unlike a worker's end, this runs the drivers' exit handlers.
    std::process::exit(0)
}
