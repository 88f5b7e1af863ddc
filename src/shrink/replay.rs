//! Sets the checks of a stored run up again, as they ran on one of its devices.

use super::others::{is_same, other_devices};
use super::{Shrinker, Tried};
use crate::assess::match_devices;
use crate::case::{Case, Suite};
use crate::digest::stable_hash;
use crate::driver::{Device, DeviceChoice, DeviceSet, is_selected};
use crate::execute::WorkerSlot;
use crate::faults::Fault;
use crate::record::{Phase, Record, Status};
use crate::registry::Registry;
use crate::shell;
use crate::store::{DeviceEntry, Recipe, RerunOptions, Run};
use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexSet;
use std::path::Path;
use std::time::Duration;

/// A hang is waited for at every step, so it gets less patience here than in a run.
const HANG_TIMEOUT: Duration = Duration::from_secs(3);

/// What the command line says. It comes before what the run says.
#[derive(Clone, Copy)]
pub struct Overrides<'a> {
    pub choice: DeviceChoice<'a>,
    pub timeout: Duration,
}

pub struct Replay {
    recipe: Recipe,
    suite: Suite,
    timeout: Duration,
    pub device_set: DeviceSet,
    /// `None` if this machine does not have the device.
    device: Option<Device>,
    others: Vec<Device>,
}

/// The record whose id is or contains `wanted`, on a device that all `selectors` fit.
pub fn find_record<'a>(run: &'a Run, wanted: &str, selectors: &[String], may_pass: bool) -> Result<&'a Record> {
    let mut found = Vec::from_iter(&run.records);
    found.retain(|record| !record.is_of_reference() && !record.is_of_bench() && is_chosen(run, record, selectors));
    found.retain(|record| record.id.to_string().contains(wanted));
    ensure!(!found.is_empty(), "the run has no device check `{wanted}`");
    if found.iter().any(|record| record.id.to_string() == wanted) {
        found.retain(|record| record.id.to_string() == wanted);
    }
    found.retain(|record| record.status.is_failure() || may_pass);
    found.sort_by_key(|record| !record.status.is_failure());
    let Some(first) = found.first() else {
        bail!("`{wanted}` did not fail in this run; --as-is exports it all the same");
    };
    if let Some(other) = found.iter().find(|other| other.id != first.id) {
        bail!("`{wanted}` fits several checks, such as {} and {}", first.id, other.id);
    }
    Ok(first)
}

fn is_chosen(run: &Run, record: &Record, selectors: &[String]) -> bool {
    let all = Vec::from_iter(run.info.devices.iter().map(|device| &device.info));
    let device = run.info.device(&record.device);
    selectors.iter().all(|text| device.is_some_and(|device| is_selected(text, &device.info, &all)))
}

impl Replay {
    /// `records` are those that will be tried, all of one device.
    pub fn new(run: &Run, records: &[&Record], overrides: Overrides, registry: &Registry) -> Result<Self> {
        let entry = run.info.device(&records[0].device).context("the run does not list the device of this check")?;
        let recipe = run.info.recipe_of(entry);
        let is_timeout_given = overrides.timeout.as_secs_f64() != RerunOptions::USUAL_TIMEOUT_SECONDS;
        let recorded_timeout = recipe.options.timeout_seconds.and_then(|time| Duration::try_from_secs_f64(time).ok());
        let timeout = recorded_timeout.filter(|_| !is_timeout_given).unwrap_or(overrides.timeout);
        let suite = Suite::load(&Vec::from_iter(recipe.case_paths.iter().map(|path| recipe.locate(path))), registry)?;
        suite.set_command_timeout(timeout);

        let has_oracle = |(case, index): (&Case, usize)| case.point(index).judge.device().is_some();
        let needs_oracle =
            !suite.is_builtin && records.iter().any(|record| find_point(&suite, record).is_ok_and(has_oracle));
        let is_needed =
            |other: &DeviceEntry| other.info.key == entry.info.key || needs_oracle && other.machine == entry.machine;
        let DeviceChoice { drivers: named, remotes, .. } = overrides.choice;
        if let Some(remote) = entry.remote.as_ref().filter(|_| remotes.is_empty() && named.is_empty()) {
            let option = shell::line(&["--remote", remote]);
            bail!(
                "{} is on {}. A run's own command is never started, so give it again: {option}",
                entry.info.key,
                entry.machine
            );
        }
        // The run's drivers say nothing of a machine that it did not use.
        let is_same_way = remotes.len() == usize::from(entry.remote.is_some());
        let is_beside = |other: &DeviceEntry| is_same_way && other.remote == entry.remote;
        let mut drivers = named.to_vec();
        if named.is_empty() {
            drivers = drivers_of(run, |other| is_beside(other) && is_needed(other));
            // The run may be from another machine. With none left, the installed drivers are searched.
            let is_gone = |driver: &str| driver.contains(std::path::is_separator) && !Path::new(driver).exists();
            drivers.retain(|driver| entry.remote.is_some() || !is_gone(driver));
        }
        let device_set = DeviceSet::find(
            DeviceChoice {
                drivers: &drivers,
                devices: &[],
                uses_driver_cache: overrides.choice.uses_driver_cache && !recipe.options.no_driver_cache,
                ..overrides.choice
            },
            timeout,
        )?;
        let device = find_device(entry, &device_set)?;
        let other_drivers = if named.is_empty() { drivers_of(run, is_beside) } else { named.to_vec() };
        let others = other_devices(&Vec::from_iter(&device), &other_drivers, named.is_empty(), timeout);
        Ok(Replay { recipe, suite, timeout, device_set, device, others })
    }

    pub fn has_device(&self) -> bool {
        self.device.is_some()
    }

    pub fn has_builtin_suite(&self) -> bool {
        self.suite.is_builtin
    }

    /// Runs the record's check as it is.
    pub fn start<'a>(&'a self, record: &'a Record) -> Result<(Shrinker<'a>, Tried)> {
        let device = self.device.as_ref().context("this machine does not have the device")?;
        let (case, index) = find_point(&self.suite, record)?;
        let oracle = case.point(index).judge.device().map(|selector| self.device_set.oracle(selector)).transpose()?;
        let oracle = oracle.map(|index| &self.device_set.found[index]);
        let others = self.others.iter().filter(|other| !oracle.is_some_and(|oracle| is_same(oracle, other)));
        let hangs = record.status == Status::Timeout && record.phase == Some(Phase::Run);
        let timeout = if hangs { self.timeout.min(HANG_TIMEOUT) } else { self.timeout };
        let mut shrinker = Shrinker {
            case,
            variant: &record.variant,
            math: record.math.parse().map_err(anyhow::Error::msg)?,
            slot: WorkerSlot::new(device, timeout),
            oracle: oracle.map(|oracle| WorkerSlot::new(oracle, self.timeout)),
            others: others.map(|other| WorkerSlot::new(other, timeout)).collect(),
            fault: self.recipe.injected_fault.as_deref().map(Fault::named).transpose()?,
            salt: stable_hash(&record.id.to_string()),
        };
        let mut tried = shrinker.start(index)?;
        // The check may have failed only with the poison of a later repeat.
        for _ in 1..self.recipe.repeat {
            if record.status.is_failure() && tried.attempt.status.is_sound() {
                shrinker.salt = shrinker.salt.wrapping_add(1);
                tried = shrinker.start(index)?;
            }
        }
        Ok((shrinker, tried))
    }
}

/// The record's case, and the index of its point there.
fn find_point<'a>(suite: &'a Suite, record: &Record) -> Result<(&'a Case, usize)> {
    let case = suite.cases.iter().find(|case| case.id == *record.case_id());
    let case = case.context("the run's case files no longer have this case")?;
    let index = case.points().position(|point| point.id == record.id.point);
    Ok((case, index.context("the case no longer has this point")?))
}

/// As `--driver` takes them in the current folder.
fn drivers_of(run: &Run, is_wanted: impl Fn(&DeviceEntry) -> bool) -> Vec<String> {
    let located = |device: &DeviceEntry| {
        let origin = device.driver_origin.as_ref()?;
        Some(if device.remote.is_some() { origin.into() } else { run.info.recipe_of(device).locate(origin) })
    };
    let drivers =
        IndexSet::<_>::from_iter(run.info.devices.iter().filter(|device| is_wanted(device)).filter_map(located));
    drivers.iter().map(|path| path.display().to_string()).collect()
}

/// The recorded device, which may have another key now.
fn find_device(recorded: &DeviceEntry, device_set: &DeviceSet) -> Result<Option<Device>> {
    let now = Vec::from_iter(device_set.found.iter().map(|device| DeviceEntry::new(device.info.clone(), None, 0)));
    let pair = match_devices(std::slice::from_ref(recorded), &now, &[])?.pop();
    Ok(pair.and_then(|pair| device_set.found.iter().find(|device| device.info.key == pair.new).cloned()))
}
