//! The options of a run. The command line and the `CLCONFORM_*` variables both fill these.

use crate::assess::CompareOptions;
use crate::case::Tier;
use crate::digest::stable_hash;
use crate::driver::{Device, DriverReport, DriverState, discover, is_required_device, is_selected};
use crate::plan::DeviceInfo;
use anyhow::{Result, bail};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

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
    /// Fail unless such a device is tested; may repeat
    #[arg(long, value_name = "TEXT")]
    pub require: Vec<String>,
    /// How long one build or one execution may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    pub timeout: Duration,
    /// Workers on a device at a time [default: one a core, up to 8]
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
    /// Let the known bugs of public drivers fail the run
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

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected 0.001 to 1000000 seconds".into())
}

impl CaseOptions {
    pub fn selects(&self, id: &str) -> bool {
        self.filter.is_empty() || self.filter.iter().any(|text| id.contains(text))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N, such as 2/3")
    }
}

impl Shard {
    /// By point, so that only one shard computes a point's reference.
    pub fn holds(self, point_id: &str) -> bool {
        stable_hash(point_id) % self.count + 1 == self.index
    }
}

/// The devices that were found, and what the options make of them.
#[derive(Default)]
pub struct Fleet {
    pub found: Vec<Device>,
    /// Indices into `found`.
    pub selected: Vec<usize>,
    pub drivers: Vec<DriverReport>,
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
}

impl DeviceOptions {
    pub fn jobs(&self) -> usize {
        self.jobs
            .map_or_else(|| std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)), usize::from)
    }

    fn selectors(&self) -> impl Iterator<Item = &String> {
        self.device.iter().filter(|selector| !selector.eq_ignore_ascii_case(DeviceInfo::REFERENCE))
    }

    pub fn is_reference_only(&self) -> bool {
        !self.device.is_empty() && self.selectors().next().is_none()
    }

    pub fn selects(&self, device: &DeviceInfo, all: &[&DeviceInfo]) -> bool {
        self.device.is_empty() || self.selectors().any(|selector| is_selected(selector, device, all))
    }

    pub fn fleet(&self) -> Result<Fleet> {
        let mut discovery =
            if self.is_reference_only() { Default::default() } else { discover(&self.driver, self.timeout)? };
        discovery.devices.iter_mut().filter(|_| self.no_driver_cache).for_each(Device::switch_off_driver_cache);
        let all: Vec<&DeviceInfo> = discovery.devices.iter().map(|device| &device.info).collect();
        let selected: Vec<usize> = (0..all.len()).filter(|&index| self.selects(all[index], &all)).collect();

        // A broken driver cannot say which devices it has, so it counts unless the selection rules it out.
        let rules_out = |selector: &String, driver: &DriverReport| match selector.to_lowercase().strip_prefix("driver:")
        {
            Some(text) => !format!("{} {}", driver.origin, driver.library).to_lowercase().contains(text),
            None => all.iter().any(|device| device.key.eq_ignore_ascii_case(selector)),
        };
        let (mut problems, mut warnings) = (Vec::new(), discovery.warnings.clone());
        for driver in discovery.drivers.iter().filter(|driver| driver.state == DriverState::Broken) {
            let is_ruled_out = !self.device.is_empty() && self.selectors().all(|selector| rules_out(selector, driver));
            if is_ruled_out { &mut warnings } else { &mut problems }
                .push(format!("the driver {} is broken: {}", driver.origin, driver.reason));
        }
        let is_met = |wanted: &&String| selected.iter().any(|&index| is_required_device(wanted, all[index], &all));
        problems.extend(
            self.require
                .iter()
                .filter(|wanted| !is_met(wanted))
                .map(|wanted| format!("the required device `{wanted}` is missing")),
        );

        let idle = self.selectors().find(|selector| !all.iter().any(|device| is_selected(selector, device, &all)));
        if let Some(selector) = idle.filter(|_| !all.is_empty() && problems.is_empty()) {
            bail!(
                "--device {selector} matches no device. There are: {}",
                Vec::from_iter(all.iter().map(|device| device.key.as_str())).join(", ")
            );
        }
        Ok(Fleet { selected, problems, warnings, found: discovery.devices, drivers: discovery.drivers })
    }
}

impl Fleet {
    /// The device that a case's `agree_with` names, selected or not.
    pub fn oracle(&self, selector: &str) -> Result<usize> {
        let all: Vec<&DeviceInfo> = self.found.iter().map(|device| &device.info).collect();
        match *Vec::from_iter((0..all.len()).filter(|&index| is_selected(selector, all[index], &all))) {
            [index] => Ok(index),
            ref found => {
                let keys = Vec::from_iter(all.iter().map(|device| device.key.as_str())).join(", ");
                bail!("`agree_with: {selector}` must name one device, but matches {} of these: {keys}", found.len())
            }
        }
    }
}
