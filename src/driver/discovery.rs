//! Finds the devices of this machine, or of those behind links.

use super::listing::{self, Listing, Search, UsableDevice};
use super::remote::{Answer, Link, Order, RemoteStarter};
use super::{Device, Starter, WorkerError, keys};
use crate::record::DriverReport;
use anyhow::{Result, anyhow, bail};
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct Discovery {
    pub drivers: Vec<DriverReport>,
    pub devices: Vec<Device>,
    pub warnings: Vec<String>,
    /// For each device, those that matter only if it is tested.
    pub(super) device_warnings: Vec<Vec<String>>,
}

/// Loads the drivers of this machine that `--driver` names, or with none of those every installed one.
pub fn discover(named: &[String], timeout: Duration) -> Result<Discovery> {
    Discovery::of(&[], &Search { named: named.to_vec(), uses_cache: true, timeout })
}

/// The same on the machine of `device`.
pub fn discover_beside(device: &Device, named: &[String], timeout: Duration) -> Result<Discovery> {
    Discovery::of(device.link.as_slice(), &Search { named: named.to_vec(), uses_cache: true, timeout })
}

impl Discovery {
    /// With no link, this machine is searched.
    pub(super) fn of(links: &[Arc<Link>], search: &Search) -> Result<Discovery> {
        let mut found = Discovery::default();
        if links.is_empty() {
            found.add(listing::list(search)?, None);
        }
        for link in links {
            found.add(list_behind(link, search)?, Some(link));
        }
        keys::assign(&mut found.devices.iter_mut().map(|device| &mut device.info).collect::<Vec<_>>());
        Ok(found)
    }

    fn add(&mut self, listing: Listing, link: Option<&Arc<Link>>) {
        self.drivers.extend(listing.drivers);
        self.warnings.extend(listing.warnings);
        for UsableDevice { info, starter, warnings } in listing.devices {
            let driver = Some(starter.driver.clone());
            let starter: Arc<dyn Starter> = match link {
                Some(link) => Arc::new(RemoteStarter { link: link.clone(), starter }),
                None => Arc::new(starter),
            };
            self.devices.push(Device { info, driver, starter, link: link.cloned() });
            self.device_warnings.push(warnings);
        }
    }
}

fn list_behind(link: &Link, search: &Search) -> Result<Listing> {
    let host = &link.machine.host;
    let Answer::Listed(listed) = link.ask(Order::List(search.clone())).map_err(WorkerError::of_host)? else {
        bail!(link.out_of_turn().of_host());
    };
    let mut listing = listed.map_err(|why| anyhow!("on {host}, {why}"))?;
    for driver in &mut listing.drivers {
        driver.remote = Some(link.stored_command());
    }
    for warning in &mut listing.warnings {
        *warning = format!("on {host}, {warning}");
    }
    Ok(listing)
}
