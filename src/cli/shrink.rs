use super::{Exit, without_device};
use crate::assess::match_devices;
use crate::case::Suite;
use crate::digest::stable_hash;
use crate::driver::is_selected;
use crate::execute::Lane;
use crate::faults::Fault;
use crate::ops::Registry;
use crate::record::{Phase, Record, Status};
use crate::session::{DeviceOptions, seconds};
use crate::shrink::Shrinker;
use crate::store::{DeviceEntry, Run};
use crate::terminal::{complain, say};
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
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

fn find_record<'a>(run: &'a Run, options: &Options) -> Result<&'a Record> {
    let all = Vec::from_iter(run.info.devices.iter().map(|device| &device.info));
    let is_chosen = |key: &str| {
        options
            .devices
            .device
            .iter()
            .all(|text| run.info.device(key).is_some_and(|device| is_selected(text, &device.info, &all)))
    };
    let mut found = Vec::from_iter(run.records.iter().filter(|r| {
        !r.is_of_reference() && !r.is_of_bench() && r.id.to_string().contains(&options.id) && is_chosen(&r.device)
    }));
    ensure!(!found.is_empty(), "the run has no device check `{}`", options.id);
    if found.iter().any(|record| record.id.to_string() == options.id) {
        found.retain(|record| record.id.to_string() == options.id);
    }
    found.retain(|record| record.status.is_failure() || options.as_is);
    found.sort_by_key(|record| !record.status.is_failure());
    match found.first() {
        None => bail!("`{}` did not fail in this run; --as-is exports it all the same", options.id),
        Some(first) => match found.iter().find(|other| other.id != first.id) {
            Some(other) => bail!("`{}` fits several checks, such as {} and {}", options.id, first.id, other.id),
            None => Ok(first),
        },
    }
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let deadline = Instant::now() + options.time_limit;
    let run = Run::open(&options.run)?;
    let record = find_record(&run, &options)?;
    let holds_bug = options.out.join("repro.c").exists();
    let clash = ["case.yaml", "report.txt"].into_iter().find(|name| !holds_bug && options.out.join(name).exists());
    ensure!(
        clash.is_none(),
        "{} has a {} of its own, so it is left alone: choose another --out",
        options.out.display(),
        clash.unwrap_or_default()
    );
    let suite = Suite::load(&run.info.case_paths, registry)?;
    let case = suite
        .cases
        .iter()
        .find(|case| case.id == *record.case_id())
        .context("the run's case files no longer have this case")?;
    let index =
        case.points().position(|point| point.id == record.id.point).context("the case no longer has this point")?;

    let (recorded, agree_with) =
        (run.info.device(&record.device).context("the run lists its devices")?, case.point(index).agree_with);
    let mut drivers = options.devices.driver.clone();
    if drivers.is_empty() {
        let needed = run.info.devices.iter().filter(|device| agree_with.is_some() || device.info.key == record.device);
        drivers.extend(needed.filter_map(|device| device.driver_origin.clone()));
    }
    let fleet = DeviceOptions { device: Vec::new(), driver: drivers, ..options.devices.clone() }.fleet()?;
    let now = Vec::from_iter(fleet.found.iter().map(|device| DeviceEntry::new(device.info.clone(), None, 0)));
    let pair = match_devices(std::slice::from_ref(recorded), &now, &[])?.pop();
    let Some(device) = fleet.found.iter().find(|device| pair.as_ref().is_some_and(|pair| pair.new == device.info.key))
    else {
        return Ok(without_device(&fleet));
    };

    let hangs = record.status == Status::Timeout && record.phase == Some(Phase::Run);
    let timeout = if hangs { options.devices.timeout.min(HANG_TIMEOUT) } else { options.devices.timeout };
    let mut shrinker = Shrinker {
        case,
        variant: &record.variant,
        math: record.math.parse().map_err(anyhow::Error::msg)?,
        lane: Lane::new(device, timeout),
        oracle: agree_with
            .map(|selector| fleet.oracle(&selector))
            .transpose()?
            .map(|index| Lane::new(&fleet.found[index], options.devices.timeout)),
        fault: run.info.injected_fault.as_deref().map(Fault::named).transpose()?,
        salt: stable_hash(&record.id.to_string()),
    };
    let mut tried = shrinker.start(index)?;
    if !options.as_is {
        if !tried.attempt.status.is_failure() {
            complain(
                "FAILED:",
                format!(
                    "the check now ends in {} on {}, so there is nothing to cut down",
                    tried.attempt.status, device.info.key
                ),
            );
            return Ok(Exit::Failed);
        }
        say!("Cutting down {} on {}", tried.sizes(), device.info.key);
        tried = shrinker.shrink(tried, deadline);
    }
    say!(
        "{}\nWrote case.yaml, repro.c and report.txt to {}",
        shrinker.write(&record.id.to_string(), &tried, &options.out)?,
        options.out.display()
    );
    Ok(Exit::Fine)
}
