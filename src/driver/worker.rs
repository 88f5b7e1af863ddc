//! What the rest of clconform knows of a device and its workers. Tests put scripted ones behind these traits.

use super::registry::{Registration, Vendors};
use crate::plan::{DeviceInfo, Job, KernelSignature, Outcome, Plan};
use crate::record::{DriverError, Phase, Status};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Device {
    pub info: DeviceInfo,
    pub starter: Arc<dyn Starter>,
    pub(super) driver: Option<Registration>,
}

/// Starts workers on one device.
pub trait Starter: Send + Sync {
    fn start(&self, startup: Startup) -> Result<Box<dyn Worker>, WorkerError>;
}

#[derive(Clone, Copy)]
pub struct Startup {
    /// How long one build or one execution may take.
    pub timeout: Duration,
    /// Whether a simulator looks for uses of uninitialised values.
    pub tracks_uninitialised: bool,
    /// Whether a simulator calls it a race when work-items write the same value to one place.
    pub reports_equal_writes: bool,
}

/// Builds and runs plans. Whatever the driver does, the answer is a reply or a `WorkerError`. Dropping one ends it.
pub trait Worker: Send {
    /// Builds the plan's programs, and describes each kernel that it launches.
    fn build(&mut self, plan: &Plan) -> Result<Vec<KernelSignature>, WorkerError>;

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, WorkerError>;
}

#[derive(Default)]
pub struct Ran {
    pub outcome: Outcome,
    /// What the driver and the kernels printed meanwhile.
    pub log: String,
    /// The first undefined behaviour that a simulator reported.
    pub finding: Option<String>,
}

/// Why a request got no answer.
#[derive(Clone, Debug)]
pub enum WorkerError {
    Driver(DriverFailure),
    Host(HostTrouble),
    /// Something outside told the worker to end, as Slurm and systemd tell every process of a job.
    Terminated,
}

#[derive(Clone, Debug)]
pub struct DriverFailure {
    pub error: DriverError,
    pub phase: Phase,
    pub reason: String,
    pub log: String,
}

/// This machine let the run down, which says nothing of the driver.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}. This is the host's trouble and not the driver's, so there is no verdict")]
pub struct HostTrouble(pub String);

impl Device {
    /// A device that no installed driver stands behind.
    #[cfg(test)]
    pub fn with_starter(info: DeviceInfo, starter: Arc<dyn Starter>) -> Self {
        Device { info, starter, driver: None }
    }

    /// Shows a program that uses the system's loader only this device's driver, while the result is kept.
    pub fn isolate(&self, command: &mut std::process::Command) -> Result<Vendors, HostTrouble> {
        let vendors = Vendors::of(&Vec::from_iter(&self.driver))?;
        vendors.show_to(command);
        Ok(vendors)
    }

    /// What `--driver` takes to load this device's driver alone.
    pub fn driver_origin(&self) -> Option<&str> {
        let driver = self.driver.as_ref()?;
        driver.library.is_some().then_some(&driver.origin)
    }
}

impl DriverFailure {
    pub fn status(&self) -> Status {
        match self.error {
            DriverError::Signal(_) | DriverError::Exit(_) => Status::Crash,
            DriverError::Timeout => Status::Timeout,
            _ => Status::Error,
        }
    }
}

impl WorkerError {
    pub fn of_driver(error: DriverError, phase: Phase, reason: impl ToString) -> Self {
        WorkerError::Driver(DriverFailure { error, phase, reason: reason.to_string(), log: String::new() })
    }

    /// The driver's trouble, or else the error that ends the run.
    pub fn blame(self) -> Result<DriverFailure, HostTrouble> {
        match self {
            WorkerError::Driver(trouble) => Ok(trouble),
            WorkerError::Host(trouble) => Err(trouble),
            WorkerError::Terminated => Err(HostTrouble("a signal from outside ended a worker".into())),
        }
    }
}
