//! Lists this machine's devices, with each driver in a process of its own. The result is plain data, which a server
//! can send.

use super::opencl::{Detail, ListedDevice};
use super::process_worker::{Loaded, ProcessStarter, ProcessWorker};
use super::registry::{Registration, registrations};
use super::{DriverFailure, HostTrouble, Startup, WorkerError, host_health, missing_gpus, oclgrind};
use crate::plan::DeviceInfo;
use crate::record::{DriverError, DriverReport, DriverState};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Serialize, Deserialize)]
pub struct Search {
    /// The values of `--driver`. With none, every installed driver is loaded.
    pub named: Vec<String>,
    pub uses_cache: bool,
    pub timeout: Duration,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Listing {
    pub drivers: Vec<DriverReport>,
    pub devices: Vec<UsableDevice>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct UsableDevice {
    pub info: DeviceInfo,
    pub starter: ProcessStarter,
    /// They matter only if the device is tested.
    pub warnings: Vec<String>,
}

pub fn list(search: &Search) -> anyhow::Result<Listing> {
    let mut drivers = registrations(&search.named)?;
    for driver in &mut drivers {
        driver.uses_cache = search.uses_cache;
    }
    let mut listing = Listing::default();
    for (driver, loaded) in drivers.iter().zip(load_all(&drivers, search.timeout)) {
        match loaded {
            Ok(loaded) => listing.add_driver(driver, loaded)?,
            Err(trouble) => listing.add_broken_driver(driver, trouble.blame()?),
        }
    }
    if search.named.is_empty() {
        let infos = Vec::from_iter(listing.devices.iter().map(|device| &device.info));
        listing.warnings.extend(missing_gpus::warnings(&infos));
    }
    Ok(listing)
}

fn load_all(drivers: &[Registration], timeout: Duration) -> Vec<Result<Loaded, WorkerError>> {
    let startup = Startup { timeout, tracks_uninitialised: true, reports_equal_writes: false };
    let load = |driver| ProcessWorker::load(driver, startup, Detail::Full).map(|(_, loaded)| loaded);
    std::thread::scope(|scope| {
        let threads: Vec<_> = drivers.iter().map(|driver| scope.spawn(move || load(driver))).collect();
        threads.into_iter().map(|thread| thread.join().expect("loading does not panic")).collect()
    })
}

impl Listing {
    /// Those that end up in a run's files.
    pub fn texts_with_paths(&mut self) -> Vec<&mut String> {
        let mut texts = Vec::from_iter(&mut self.warnings);
        for driver in &mut self.drivers {
            texts.extend([&mut driver.origin, &mut driver.library, &mut driver.reason]);
        }
        for device in &mut self.devices {
            texts.extend([&mut device.info.driver_library, &mut device.starter.driver.origin]);
        }
        texts
    }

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
        self.drivers.push(DriverReport {
            origin: driver.origin.clone(),
            library,
            state: DriverState::Broken,
            reason,
            remote: None,
        });
    }

    fn add_driver(&mut self, driver: &Registration, Loaded { path, offers }: Loaded) -> Result<(), HostTrouble> {
        let library = path.or(driver.library.clone()).unwrap_or_default();
        if self.is_duplicate(driver, &library) {
            return Ok(());
        }
        let origin = driver.origin.clone();
        let mut report = DriverReport {
            origin,
            library,
            state: DriverState::NoDevice,
            reason: "it offers no device".into(),
            remote: None,
        };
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
        let is_same_driver =
            |known: &UsableDevice| known.starter.driver.library.is_some() && known.info.driver() == info.driver();
        if starter.driver.library.is_none() && self.devices.iter().any(is_same_driver) {
            return;
        }
        if starter.driver.library.is_some() {
            info.driver_library.clone_from(&report.library);
        }
        let warnings = if info.handling().reports_findings { oclgrind::checks_that_are_off() } else { Vec::new() };
        self.devices.push(UsableDevice { info, starter, warnings });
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
