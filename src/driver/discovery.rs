//! Finds every device, with each driver in a process of its own.

use super::opencl::ListedDevice;
use super::process_worker::{Loaded, ProcessStarter, ProcessWorker};
use super::registry::{Registration, registrations};
use super::{Device, DriverFailure, HostTrouble, Startup, WorkerError, host_health, keys};
use crate::plan::DeviceInfo;
use crate::record::{DriverError, DriverReport, DriverState};
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct Discovery {
    pub drivers: Vec<DriverReport>,
    pub devices: Vec<Device>,
    pub warnings: Vec<String>,
}

/// Loads the drivers that `--driver` names, or with none of those every installed one.
pub fn discover(named: &[String], timeout: Duration) -> anyhow::Result<Discovery> {
    Ok(load(&registrations(named)?, timeout)?)
}

pub(super) fn load(drivers: &[Registration], timeout: Duration) -> Result<Discovery, HostTrouble> {
    let mut found = Discovery::default();
    for (driver, loaded) in drivers.iter().zip(load_all(drivers, timeout)) {
        match loaded {
            Ok(loaded) => found.add_driver(driver, loaded)?,
            Err(trouble) => found.add_broken_driver(driver, trouble.blame()?),
        }
    }
    keys::assign(&mut found.devices.iter_mut().map(|device| &mut device.info).collect::<Vec<_>>());
    Ok(found)
}

fn load_all(drivers: &[Registration], timeout: Duration) -> Vec<Result<Loaded, WorkerError>> {
    let startup = Startup { timeout, tracks_uninitialised: true, reports_equal_writes: false };
    let load = |driver| ProcessWorker::load(driver, startup).map(|(_, loaded)| loaded);
    std::thread::scope(|scope| {
        let threads: Vec<_> = drivers.iter().map(|driver| scope.spawn(move || load(driver))).collect();
        threads.into_iter().map(|thread| thread.join().expect("loading does not panic")).collect()
    })
}

impl Discovery {
    fn add_broken_driver(&mut self, driver: &Registration, trouble: DriverFailure) {
        let library = driver.library.clone().unwrap_or_default();
        let is_absent = trouble.error == DriverError::NotLoadable;
        if is_absent && driver.guessed || self.is_duplicate(driver, &library) {
            return;
        }
        if is_absent && driver.origin != library {
            self.warnings.push(format!("{} is stale: it names `{library}`, which cannot be loaded", driver.origin));
        }
        let reason = format!("{}\n{}", trouble.reason, trouble.log).trim().into();
        self.drivers.push(DriverReport { origin: driver.origin.clone(), library, state: DriverState::Broken, reason });
    }

    fn add_driver(&mut self, driver: &Registration, Loaded { path, offers }: Loaded) -> Result<(), HostTrouble> {
        let library = path.or(driver.library.clone()).unwrap_or_default();
        if self.is_duplicate(driver, &library) {
            return Ok(());
        }
        let origin = driver.origin.clone();
        let mut report =
            DriverReport { origin, library, state: DriverState::NoDevice, reason: "it offers no device".into() };
        let mut breakages = Vec::new();
        let names: Vec<String> = offers.iter().map(|offer| offer.name().into()).collect();
        for (index, offer) in offers.into_iter().enumerate() {
            match offer {
                ListedDevice::Usable(info) => {
                    report = DriverReport { state: DriverState::Usable, reason: String::new(), ..report };
                    self.add_device(
                        *info,
                        ProcessStarter { driver: driver.clone(), names: names.clone(), index },
                        &report,
                    );
                }
                ListedDevice::Unavailable { name } => {
                    self.warnings
                        .push(format!("{} says that {name} is not available: it is NOT tested", driver.origin));
                }
                ListedDevice::Broken { name, reason } => breakages.push(format!("{name}: {reason}")),
            }
        }
        if !breakages.is_empty() {
            report = DriverReport { state: DriverState::Broken, reason: breakages.join("; "), ..report };
        }
        if report.state != DriverState::Usable {
            host_health::check()?;
        }
        self.drivers.push(report);
        Ok(())
    }

    fn add_device(&mut self, mut info: DeviceInfo, starter: ProcessStarter, report: &DriverReport) {
        // The system's loader may list a driver that is loaded by name too.
        let is_same_driver = |known: &Device| known.driver_origin().is_some() && known.info.driver() == info.driver();
        if starter.driver.library.is_none() && self.devices.iter().any(is_same_driver) {
            return;
        }
        if starter.driver.library.is_some() {
            info.driver_library.clone_from(&report.library);
        }
        self.devices.push(Device { info, driver: Some(starter.driver.clone()), starter: Arc::new(starter) });
    }

    /// Whether this library has been seen. Two files that name it make applications list its devices twice.
    fn is_duplicate(&mut self, driver: &Registration, library: &str) -> bool {
        let Some(first) = self.drivers.iter().find(|known| known.library == library) else { return false };
        let is_same_file = std::fs::canonicalize(&first.origin).ok() == std::fs::canonicalize(&driver.origin).ok();
        if !is_same_file
            && !library.is_empty()
            && [&first.origin, &driver.origin].iter().all(|file| file.ends_with(".icd"))
        {
            self.warnings.push(format!(
                "{} and {} are duplicates: both name {library}, so applications may list its devices twice",
                first.origin, driver.origin
            ));
        }
        true
    }
}
