//! Drivers and the worker processes that load them. Only `opencl` calls OpenCL, and only inside a worker.

pub mod c_program;
mod channel;
mod device_set;
mod discovery;
mod host_health;
mod keys;
mod listing;
mod missing_gpus;
mod oclgrind;
mod opencl;
mod output;
mod probe;
mod process;
mod process_worker;
mod protocol;
mod registry;
mod remote;
mod select;
mod serve;
mod time_limit;
mod windows;
mod worker;

pub use crate::record::{DriverReport, DriverState};
pub use device_set::{DeviceChoice, DeviceSet};
pub use discovery::{discover, discover_beside};
pub use probe::{ProbeEnding, probe};
pub use remote::Remote;
pub use select::{is_required_device, is_selected};
pub use worker::{Device, DriverFailure, HostTrouble, Ran, Starter, Startup, Worker, WorkerError};

/// In a process that was started as a worker, a probe or a server, serves the parent and never returns.
pub fn serve_if_worker() {
    remote::serve_if_server();
    if std::env::var_os(channel::WORKER_VARIABLE).is_some() {
        let serve: fn() = if probe::is_probe() { probe::serve } else { serve::serve };
        #[cfg(windows)]
        windows::process::host_driver(serve);
        #[cfg(not(windows))]
        serve();
    }
}
