//! The options of a run. The command line and the `CLCONFORM_*` variables both fill these.

use crate::assess::CompareOptions;
use crate::case::Tier;
use crate::driver::{DeviceChoice, DeviceSet, Remote};
use crate::execute::{Selection, Shard};
use crate::record::Machine;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

/// More workers than this gain little, and each holds a context on the device.
const MOST_DEFAULT_JOBS: usize = 8;

#[derive(Args, Clone, Default)]
pub struct CaseOptions {
    /// Case files or folders [default: the built-in suite]
    pub paths: Vec<PathBuf>,
    /// quick, or full for the full tier's cases as well
    #[arg(long, default_value = "quick")]
    pub tier: Tier,
    /// Only checks whose id contains TEXT; may repeat
    #[arg(long, value_name = "TEXT")]
    pub filter: Vec<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Devices")]
pub struct DeviceOptions {
    /// A key, type:gpu, type:cpu, driver:TEXT, part of a name, or `reference`; may repeat
    #[arg(long, value_name = "TEXT")]
    pub device: Vec<String>,
    /// An .icd file, a folder of them or a library, in place of the installed drivers; may repeat
    #[arg(long, value_name = "ICD_OR_LIBRARY")]
    pub driver: Vec<String>,
    /// Use the devices of another machine, through a command that starts clconform there; may repeat
    #[arg(long, value_name = "COMMAND")]
    pub remote: Vec<Remote>,
    /// Fail unless such a device is tested; may repeat
    #[arg(long, value_name = "TEXT")]
    pub require: Vec<String>,
    /// How long one build or one execution may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// Workers on a device at a time [default: one a core, up to 8, or 16 on a device of 32 GiB]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Ask the drivers not to reuse binaries that they built earlier
    #[arg(long)]
    pub no_driver_cache: bool,
}

#[derive(Args, Clone, Default)]
pub struct RunOptions {
    #[command(flatten)]
    pub cases: CaseOptions,
    /// The run folder [default: a new one in reports/, which reports/latest then points to]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Run each check N times, with other poison, and demand the same bits
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    pub repeat: u16,
    /// Time the built-in workloads too, or with PATHS those cases
    #[arg(long)]
    pub bench: bool,
    /// Only part I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Go on with the run in --out, or with the latest
    #[arg(long)]
    pub resume: bool,
    /// A file of known failures; may repeat
    #[arg(long, value_name = "FILE")]
    pub waivers: Vec<PathBuf>,
    /// Let catalogued bugs and formalities count like any other failure
    #[arg(long)]
    pub no_builtin_waivers: bool,
    /// Qualify the devices against a profile: a file, or `standard`
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Put a fault from `clconform faults --list` into every plan, to see how it is reported
    #[arg(long, value_name = "FAULT")]
    pub inject: Option<String>,
    /// A run folder or baseline file to compare with
    #[arg(long, value_name = "RUN")]
    pub baseline: Option<PathBuf>,
    #[command(flatten)]
    pub compare: CompareOptions,
    #[command(flatten)]
    pub devices: DeviceOptions,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.001..=1e6).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected 0.001 to 1000000 seconds"),
    }
}

impl CaseOptions {
    pub fn selection(&self) -> Selection {
        Selection { tier: self.tier, filters: self.filter.clone(), shard: None }
    }
}

impl DeviceOptions {
    pub fn jobs(&self) -> usize {
        self.jobs_with_memory(0)
    }

    /// Each worker has a context and a compiler of its own, so only a large device gets many.
    pub fn jobs_with_memory(&self, device_bytes: u64) -> usize {
        // A link that cannot be opened is reported when the devices are looked for.
        let remotes = self.remote.iter().filter(|_| !self.choice().is_reference_only());
        let links = remotes.filter_map(|remote| remote.link(self.timeout).ok());
        let cores = links.map(|link| link.machine.cores).fold(Machine::here().cores, usize::min);
        let most = if device_bytes >= 32 << 30 { 2 * MOST_DEFAULT_JOBS } else { MOST_DEFAULT_JOBS };
        self.jobs.map_or(cores.min(most), usize::from)
    }

    pub fn choice(&self) -> DeviceChoice<'_> {
        DeviceChoice {
            remotes: &self.remote,
            drivers: &self.driver,
            devices: &self.device,
            required: &self.require,
            uses_driver_cache: !self.no_driver_cache,
        }
    }

    pub fn device_set(&self) -> Result<DeviceSet> {
        DeviceSet::find(self.choice(), self.timeout)
    }
}
