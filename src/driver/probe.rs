//! One process that lives like an application. Workers hold one driver each and never release it or exit normally,
//! which would hide drivers that clash, and those that crash or hang at the end.

use super::channel::{Channel, leave};
use super::opencl::FailedRequest;
use super::process::{self, LEAST_LOAD_TIMEOUT, Process};
use super::registry::{Registration, Vendors};
use super::remote::{Answer, Order};
use super::time_limit::TimeLimit;
use super::{Device, DriverFailure, HostTrouble, WorkerError, channel, oclgrind, opencl, output};
use crate::plan::DeviceInfo;
use crate::record::Phase;
use serde::{Deserialize, Serialize};
use std::time::Duration;

const PROBE_VARIABLE: &str = "CLCONFORM_INTERNAL_PROBE";

#[derive(Serialize, Deserialize)]
pub struct ProbedDevice {
    info: DeviceInfo,
    driver: Option<Registration>,
}

#[derive(Serialize, Deserialize)]
struct Request {
    devices: Vec<DeviceInfo>,
    /// On Windows, naming a driver is the only way to be alone with it.
    library: Option<String>,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Entered(Phase),
    Released { hidden: Vec<String> },
    Failed(FailedRequest),
}

/// How such a process ended.
#[derive(Serialize, Deserialize)]
pub enum ProbeEnding {
    Normal,
    /// It did not find the devices with these keys.
    NotFound(Vec<String>),
    Failed(DriverFailure),
}

/// Runs one kernel on each device in one process, releases everything and exits. The devices are of one machine.
pub fn probe(devices: &[&Device], timeout: Duration) -> Result<ProbeEnding, HostTrouble> {
    let probed = |device: &&Device| ProbedDevice { info: device.info.clone(), driver: device.driver.clone() };
    let (link, devices) = (&devices[0].link, Vec::from_iter(devices.iter().map(probed)));
    let Some(link) = link else { return probe_here(&devices, timeout) };
    match link.ask(Order::Probe { devices, timeout }).map_err(WorkerError::of_host)? {
        Answer::Probed(ending) => Ok(ending),
        _ => Err(link.out_of_turn().of_host()),
    }
}

pub fn probe_here(devices: &[ProbedDevice], timeout: Duration) -> Result<ProbeEnding, HostTrouble> {
    match watch_a_process(devices, timeout.max(LEAST_LOAD_TIMEOUT)) {
        Ok(hidden) if hidden.is_empty() => Ok(ProbeEnding::Normal),
        Ok(hidden) => Ok(ProbeEnding::NotFound(hidden)),
        Err(error) => error.blame().map(ProbeEnding::Failed),
    }
}

/// Returns the keys of the devices that the process did not find.
fn watch_a_process(devices: &[ProbedDevice], timeout: Duration) -> Result<Vec<String>, WorkerError> {
    let mut drivers: Vec<_> = devices.iter().filter_map(|device| device.driver.as_ref()).collect();
    drivers.dedup();
    let vendors = Vendors::of(&drivers).map_err(WorkerError::Host)?;
    let mut command = process::ourselves().map_err(process::cannot_start)?;
    vendors.show_to(command.env(PROBE_VARIABLE, "1"));
    oclgrind::configure(
        &mut command,
        super::Startup { timeout, tracks_uninitialised: false, reports_equal_writes: false },
    );
    let library = if cfg!(windows) && drivers.len() == 1 { drivers[0].library.clone() } else { None };
    let mut process = Process::<Request, Reply>::spawn(command)?;
    process.send(Request { devices: devices.iter().map(|device| device.info.clone()).collect(), library });
    let mut phase = Phase::Load;
    loop {
        match process.receive(phase, TimeLimit::of(timeout))? {
            Reply::Entered(next) => phase = next,
            Reply::Failed(failed) => return Err(process.failure(phase, failed)),
            Reply::Released { hidden } => return process.wait_for_exit(timeout).map(|()| hidden),
        }
    }
}

pub fn is_probe() -> bool {
    std::env::var_os(PROBE_VARIABLE).is_some()
}

/// Plays the application, and never returns.
pub fn serve() {
    let Channel { incoming, outgoing } = channel::to_parent().expect("a probe is started with a channel");
    let reply = |message: Reply| channel::send(&outgoing, &message).unwrap_or_else(|_| leave());
    let Ok(Request { devices, library }) = channel::receive(incoming, leave).recv() else { return leave() };
    let loaded = library.as_deref().map(opencl::load_driver).transpose();
    match loaded.and_then(|_| opencl::live_like_an_application(&devices, &|phase| reply(Reply::Entered(phase)))) {
        Ok(hidden) => reply(Reply::Released { hidden }),
        Err(error) => {
            output::mark_end();
            reply(Reply::Failed(FailedRequest::of(&error)));
        }
    }
    // Unlike a worker's end, this runs the drivers' exit handlers.
    std::process::exit(0)
}
