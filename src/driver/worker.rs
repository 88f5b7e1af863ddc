//! What the rest of clconform knows of a device and its workers. Tests put scripted ones behind these traits.

use super::registry::Registration;
use super::remote::Link;
use crate::plan::{DeviceInfo, Job, KernelSignature, Outcome, Plan};
use crate::record::{DriverError, DriverReport, Machine, Phase, Status};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Device {
    pub info: DeviceInfo,
    pub starter: Arc<dyn Starter>,
    pub(super) driver: Option<Registration>,
    /// `None` for a device of this machine.
    pub(super) link: Option<Arc<Link>>,
}

/// Starts workers on one device.
pub trait Starter: Send + Sync {
    fn start(&self, startup: Startup) -> Result<Box<dyn Worker>, WorkerError>;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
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

#[derive(Default, Serialize, Deserialize)]
pub struct Ran {
    pub outcome: Outcome,
    /// What the driver and the kernels printed meanwhile.
    pub log: String,
    /// The first undefined behaviour that a simulator reported.
    pub finding: Option<String>,
}

/// Why a request got no answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorkerError {
    Driver(DriverFailure),
    Host(HostTrouble),
    /// Something outside told the worker to end, as Slurm and systemd tell every process of a job.
    Terminated,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DriverFailure {
    pub error: DriverError,
    pub phase: Phase,
    pub reason: String,
    pub log: String,
}

/// A machine or the link to it let the run down, which says nothing of the driver.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
#[error("{0}. This is the host's trouble and not the driver's, so there is no verdict")]
pub struct HostTrouble(pub String);

impl Device {
    /// A device that no installed driver stands behind.
    #[cfg(test)]
    pub fn with_starter(info: DeviceInfo, starter: Arc<dyn Starter>) -> Self {
        Device { info, starter, driver: None, link: None }
    }

    pub fn machine(&self) -> Machine {
        self.link.as_ref().map_or_else(Machine::here, |link| link.machine.clone())
    }

    /// What `--remote` takes to reach this device.
    pub fn remote(&self) -> Option<String> {
        self.link.as_ref().map(|link| link.stored_command())
    }

    pub fn is_beside(&self, other: &Device) -> bool {
        self.link.as_ref().map(Arc::as_ptr) == other.link.as_ref().map(Arc::as_ptr)
    }

    pub fn is_of(&self, report: &DriverReport) -> bool {
        self.driver.as_ref().is_some_and(|driver| driver.origin == report.origin) && self.remote() == report.remote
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

    /// For an order that no driver can be blamed for.
    pub(super) fn of_host(self) -> HostTrouble {
        self.blame().map_or_else(|trouble| trouble, |failure| HostTrouble(failure.reason))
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
