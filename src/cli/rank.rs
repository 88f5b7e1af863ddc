use super::{Exit, without_device};
use crate::case::Suite;
use crate::execute::WorkerSlot;
use crate::faults::{Finding, rank, time_points};
use crate::registry::Registry;
use crate::session::{CaseOptions, DeviceOptions};
use crate::terminal::say;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    cases: CaseOptions,
    /// A folder that `faults` wrote for these cases; may repeat
    #[arg(long, value_name = "DIR", required = true)]
    faults: Vec<PathBuf>,
    #[command(flatten)]
    devices: DeviceOptions,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let mut findings = Vec::new();
    for folder in &options.faults {
        findings.extend(Finding::read_all(folder)?);
    }
    let suite = Suite::load(&options.cases.paths, registry)?;
    let selection = options.cases.selection();
    selection.ensure_each_filter(|alone| !alone.check_ids(&suite).is_empty())?;
    let devices = DeviceOptions { no_driver_cache: true, ..options.devices };
    let device_set = devices.device_set()?;
    let selected = device_set.selected_devices();
    let Some(device) = selected.first() else { return Ok(without_device(&device_set)) };
    ensure!(selected.len() == 1, "cases are ranked on one device: choose it with --device or --driver");

    let points = time_points(&suite, &selection, &mut WorkerSlot::new(device, devices.timeout))?;
    say!("catches  bugs  seconds  case");
    for case in rank(&points, &findings) {
        say!("{:>7} {:>5} {:>8.2}  {}", case.catches, case.bugs, case.seconds, case.id);
    }
    Ok(Exit::Fine)
}
