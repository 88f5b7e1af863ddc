//! Drivers and the worker processes that load them. Only `opencl` calls OpenCL, and only inside a worker.

mod channel;
mod device_set;
mod discovery;
mod host_health;
mod keys;
mod missing_gpus;
mod oclgrind;
mod opencl;
mod output;
mod probe;
mod process;
mod process_worker;
mod protocol;
mod registry;
mod select;
mod serve;
mod time_limit;
mod worker;

pub use crate::record::{DriverReport, DriverState};
pub use device_set::{DeviceChoice, DeviceSet};
pub use discovery::discover;
pub use probe::{ProbeEnding, probe};
pub use select::{is_required_device, is_selected};
pub use worker::{Device, DriverFailure, HostTrouble, Ran, Starter, Startup, Worker, WorkerError};

/// In a process that was started as a worker or a probe, serves the parent and never returns.
pub fn serve_if_worker() {
    probe::serve_if_probe();
    serve::serve_if_worker();
}
