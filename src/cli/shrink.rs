use super::{Exit, without_device};
use crate::registry::Registry;
use crate::session::{DeviceOptions, seconds};
use crate::shrink::{Export, Overrides, Replay, find_record};
use crate::store::Run;
use crate::terminal::{complain, say};
use anyhow::Result;
use std::path::PathBuf;
use std::time::{Duration, Instant};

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
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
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
    let record = find_record(&run, &options.id, &options.devices.device, options.as_is)?;
    let written = Export::claim(&options.out)?;
    let overrides = Overrides { choice: options.devices.choice(), timeout: options.devices.timeout };
    let replay = Replay::new(&run, &[record], overrides, registry)?;
    if !replay.has_device() {
        return Ok(without_device(&replay.device_set));
    }
    let (mut shrinker, mut tried) = replay.start(record)?;
    if !options.as_is {
        let status = tried.attempt.status;
        let key = &shrinker.slot.device.info.key;
        if !status.is_failure() {
            complain("FAILED:", format!("the check now ends in {status} on {key}, so there is nothing to cut down"));
            return Ok(Exit::Failed);
        }
        say!("Cutting down {} on {key}", tried.sizes());
        tried = shrinker.shrink(tried, deadline)?;
    }
    let export = shrinker.export(&record.id.to_string(), &tried)?;
    export.write(&written, "")?;
    say!("{}\nWrote case.yaml, repro.c and report.txt to {}", export.report, options.out.display());
    Ok(Exit::Fine)
}
