//! What the rest of clconform knows of a device and its workers. Tests put scripted ones behind these traits.

use super::registry::{Registration, Vendors};
use crate::plan::{DeviceInfo, Job, Joint, KernelSignature, Outcome, Plan};
use crate::record::{Phase, Status};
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
    fn start(&self, startup: Startup) -> Result<Box<dyn Worker>, Trouble>;
}

#[derive(Clone, Copy)]
pub struct Startup {
    /// How long one build or one execution may take.
    pub timeout: Duration,
    /// Whether a simulator looks for uses of uninitialised values.
    pub tracks_uninitialised: bool,
}

/// Builds and runs plans. Whatever the driver does, the answer is a reply or a `Trouble`. Dropping one ends it.
pub trait Worker: Send {
    /// Builds a joint's members as one, unless it has done so already. Later plans use them like any program.
    fn join(&mut self, joint: &Joint) -> Result<(), Trouble>;

    /// Builds the plan's programs, and describes each kernel that it launches.
    fn build(&mut self, plan: &Plan) -> Result<Vec<KernelSignature>, Trouble>;

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, Trouble>;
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
pub enum Trouble {
    Driver(DriverTrouble),
    Host(HostTrouble),
    /// Something outside told the worker to end, as Slurm and systemd tell every process of a job.
    Terminated,
}

#[derive(Clone, Debug)]
pub struct DriverTrouble {
    /// `Crash`, `Timeout` or `Error`.
    pub status: Status,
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

impl Trouble {
    pub fn of_driver(status: Status, phase: Phase, reason: impl ToString) -> Self {
        Trouble::Driver(DriverTrouble { status, phase, reason: reason.to_string(), log: String::new() })
    }

    /// The driver's trouble, or else the error that ends the run.
    pub fn blame(self) -> Result<DriverTrouble, HostTrouble> {
        match self {
            Trouble::Driver(trouble) => Ok(trouble),
            Trouble::Host(trouble) => Err(trouble),
            Trouble::Terminated => Err(HostTrouble("a signal from outside ended a worker".into())),
        }
    }
}
