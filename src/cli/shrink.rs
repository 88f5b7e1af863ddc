use super::{Exit, without_device};
use crate::assess::match_devices;
use crate::case::{Case, Suite};
use crate::digest::stable_hash;
use crate::driver::{Device, DeviceSet, is_selected};
use crate::execute::WorkerSlot;
use crate::faults::Fault;
use crate::record::{Phase, Record, Status};
use crate::registry::Registry;
use crate::session::{DeviceOptions, seconds};
use crate::shrink::{Shrinker, other_devices};
use crate::store::{DeviceEntry, Run};
use crate::terminal::{complain, say};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A hang is waited for at every step, so it gets less patience here than in a run.
const HANG_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Options {
    /// The run folder
    run: PathBuf,
    /// The check's id, or a part that only one failing check has
    id: String,
    /// The folder for case.yaml, repro.c and report.txt
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop cutting after this long
    #[arg(long, value_name = "SECONDS", default_value = "40", value_parser = seconds)]
    time_limit: Duration,
    /// Export the check without cutting it, even if it passes
    #[arg(long)]
    as_is: bool,
    #[command(flatten)]
    devices: DeviceOptions,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let deadline = Instant::now() + options.time_limit;
    let run = Run::open(&options.run)?;
    let record = find_record(&run, &options)?;
    check_out_folder(&options.out)?;
    let suite = Suite::load(&run.info.case_paths, registry)?;
    suite.set_command_timeout(options.devices.timeout);
    let (case, index) = find_point(&suite, record)?;
    let agree_with = case.point(index).judge.device().cloned();

    let device_set = load_drivers(&run, record, agree_with.is_some(), &options.devices)?;
    let Some(device) = find_device(&run, record, &device_set)? else { return Ok(without_device(&device_set)) };
    let oracle =
        agree_with.map(|selector| device_set.oracle(&selector)).transpose()?.map(|index| &device_set.found[index]);
    let others = find_others(&run, &Vec::from_iter([device].into_iter().chain(oracle)), &options.devices);

    let hangs = record.status == Status::Timeout && record.phase == Some(Phase::Run);
    let timeout = if hangs { options.devices.timeout.min(HANG_TIMEOUT) } else { options.devices.timeout };
    let id = record.id.to_string();
    let mut shrinker = Shrinker {
        case,
        variant: &record.variant,
        math: record.math.parse().map_err(anyhow::Error::msg)?,
        slot: WorkerSlot::new(device, timeout),
        oracle: oracle.map(|oracle| WorkerSlot::new(oracle, options.devices.timeout)),
        others: others.iter().map(|other| WorkerSlot::new(other, timeout)).collect(),
        fault: run.info.injected_fault.as_deref().map(Fault::named).transpose()?,
        salt: stable_hash(&id),
    };
    let mut tried = shrinker.start(index)?;
    if !options.as_is {
        let status = tried.attempt.status;
        let key = &device.info.key;
        if !status.is_failure() {
            complain("FAILED:", format!("the check now ends in {status} on {key}, so there is nothing to cut down"));
            return Ok(Exit::Failed);
        }
        say!("Cutting down {} on {key}", tried.sizes());
        tried = shrinker.shrink(tried, deadline)?;
    }
    let report = shrinker.write(&id, &tried, &options.out)?;
    say!("{report}\nWrote case.yaml, repro.c and report.txt to {}", options.out.display());
    Ok(Exit::Fine)
}

fn find_record<'a>(run: &'a Run, options: &Options) -> Result<&'a Record> {
    let wanted = &options.id;
    let all = Vec::from_iter(run.info.devices.iter().map(|device| &device.info));
    let is_on_chosen_device = |record: &Record| {
        let device = run.info.device(&record.device);
        options.devices.device.iter().all(|text| device.is_some_and(|device| is_selected(text, &device.info, &all)))
    };
    let mut found = Vec::from_iter(&run.records);
    found.retain(|record| !record.is_of_reference() && !record.is_of_bench() && is_on_chosen_device(record));
    found.retain(|record| record.id.to_string().contains(wanted));
    ensure!(!found.is_empty(), "the run has no device check `{wanted}`");
    if found.iter().any(|record| record.id.to_string() == *wanted) {
        found.retain(|record| record.id.to_string() == *wanted);
    }
    found.retain(|record| record.status.is_failure() || options.as_is);
    found.sort_by_key(|record| !record.status.is_failure());
    let Some(first) = found.first() else {
        bail!("`{wanted}` did not fail in this run; --as-is exports it all the same");
    };
    if let Some(other) = found.iter().find(|other| other.id != first.id) {
        bail!("`{wanted}` fits several checks, such as {} and {}", first.id, other.id);
    }
    Ok(first)
}

/// Only what an earlier `shrink` wrote may be replaced.
fn check_out_folder(out: &Path) -> Result<()> {
    if out.join("repro.c").exists() {
        return Ok(());
    }
    for name in ["case.yaml", "report.txt"] {
        let folder = out.display();
        ensure!(
            !out.join(name).exists(),
            "{folder} has a {name} of its own, so it is left alone: choose another --out"
        );
    }
    Ok(())
}

/// The record's case, and the index of its point there.
fn find_point<'a>(suite: &'a Suite, record: &Record) -> Result<(&'a Case, usize)> {
    let case = suite.cases.iter().find(|case| case.id == *record.case_id());
    let case = case.context("the run's case files no longer have this case")?;
    let index = case.points().position(|point| point.id == record.id.point);
    Ok((case, index.context("the case no longer has this point")?))
}

/// Those that `--driver` names, or else the record's own, or with `needs_all` all of the run's.
fn load_drivers(run: &Run, record: &Record, needs_all: bool, options: &DeviceOptions) -> Result<DeviceSet> {
    let mut drivers = options.driver.clone();
    if drivers.is_empty() {
        let needed = run.info.devices.iter().filter(|device| needs_all || device.info.key == record.device);
        drivers.extend(needed.filter_map(|device| device.driver_origin.clone()));
    }
    DeviceOptions { device: Vec::new(), driver: drivers, ..options.clone() }.device_set()
}

/// The device of the record, which may have another key now.
fn find_device<'a>(run: &Run, record: &Record, device_set: &'a DeviceSet) -> Result<Option<&'a Device>> {
    let recorded = run.info.device(&record.device).context("the run does not list the device of this check")?;
    let now = Vec::from_iter(device_set.found.iter().map(|device| DeviceEntry::new(device.info.clone(), None, 0)));
    let pair = match_devices(std::slice::from_ref(recorded), &now, &[])?.pop();
    Ok(pair.and_then(|pair| device_set.found.iter().find(|device| device.info.key == pair.new)))
}

fn find_others(run: &Run, known: &[&Device], options: &DeviceOptions) -> Vec<Device> {
    if !options.driver.is_empty() {
        return other_devices(known, &options.driver, false, options.timeout);
    }
    let mut drivers = Vec::from_iter(run.info.devices.iter().filter_map(|device| device.driver_origin.clone()));
    drivers.dedup();
    other_devices(known, &drivers, true, options.timeout)
}
