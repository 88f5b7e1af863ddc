//! `run.json`: what ran, where and how.

use super::{AcceptedLoss, Profile};
use crate::paths::Shortener;
use crate::plan::DeviceInfo;
use crate::record::{DriverReport, Machine, Shard, Tier};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

pub const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunInfo {
    pub format: u64,
    pub version: String,
    pub suite_digest: String,
    /// Empty for the built-in suite.
    pub case_paths: Vec<PathBuf>,
    /// The folder that relative paths start from. `run.json` has the way to it from the run's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started_in: Option<PathBuf>,
    pub command: Vec<String>,
    /// In a merged run, the distinct commands of its parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub part_commands: Vec<Vec<String>>,
    pub started: String,
    pub finished: Option<String>,
    pub tier: Tier,
    /// The suite's cases that this tier leaves out. They tell a check that has moved there from one that has vanished.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub cases_above_tier: BTreeSet<String>,
    pub filters: Vec<String>,
    /// Absent once all shards are merged.
    pub shard: Option<Shard>,
    pub repeat: usize,
    /// The fault that `--inject` put into every plan.
    pub injected_fault: Option<String>,
    pub profile: Option<Profile>,
    #[serde(default)]
    pub options: RerunOptions,
    pub devices: Vec<DeviceEntry>,
    pub drivers: Vec<DriverReport>,
    /// What fails the run although no record shows it: a broken driver, or a required device that is missing.
    pub problems: Vec<String>,
    pub warnings: Vec<String>,
}

/// The further options that a check needs to end in the same way again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RerunOptions {
    pub waivers: Vec<PathBuf>,
    pub no_builtin_waivers: bool,
    pub timeout_seconds: Option<f64>,
    pub no_driver_cache: bool,
}

impl RerunOptions {
    /// What `--timeout` is unless it is given.
    pub const USUAL_TIMEOUT_SECONDS: f64 = 30.0;
}

/// How the checks of one device were run. The parts of a merged run may differ in this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub case_paths: Vec<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub started_in: Option<PathBuf>,
    pub tier: Tier,
    pub repeat: usize,
    pub injected_fault: Option<String>,
    pub options: RerunOptions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeviceEntry {
    #[serde(flatten)]
    pub info: DeviceInfo,
    /// Several are joined by "; ".
    pub machine: String,
    /// What `--driver` takes to load this device.
    pub driver_origin: Option<String>,
    /// What `--remote` takes to reach this device. It is shown, and never run: a run's files may be anyone's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remote: Option<String>,
    /// The checks that all shards together must record.
    pub planned: usize,
    pub copy_gb_per_s: Option<f64>,
    /// The values of `--require` that this device fits.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub required_as: Vec<String>,
    /// The waivers of capabilities that were in force for this device.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accepted_losses: Vec<AcceptedLoss>,
    /// Why too little was judged to vouch for the device, although no record shows a failure.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// In a merged run, that of the part that this device came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
}

impl RunInfo {
    pub fn now() -> String {
        chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, false)
    }

    /// One of the run's dates, in a form that sorts rightly across time zones.
    pub fn instant(date: &str) -> i64 {
        chrono::DateTime::parse_from_rfc3339(date).map_or(0, |date| date.timestamp_millis())
    }

    pub fn device(&self, key: &str) -> Option<&DeviceEntry> {
        self.devices.iter().find(|device| device.info.key == key)
    }

    pub fn recipe_of(&self, device: &DeviceEntry) -> Recipe {
        device.recipe.clone().unwrap_or_else(|| Recipe {
            case_paths: self.case_paths.clone(),
            started_in: self.started_in.clone(),
            tier: self.tier,
            repeat: self.repeat,
            injected_fault: self.injected_fault.clone(),
            options: self.options.clone(),
        })
    }

    /// Notes waivers that were given after the run, since running a check again needs them too.
    pub fn add_waiver_files(&mut self, files: &[PathBuf]) {
        let add_to = |options: &mut RerunOptions, started_in: &Option<PathBuf>| {
            let shortener = Shortener::seen_from(&started_in.clone().unwrap_or_default());
            for file in files.iter().filter_map(|file| std::path::absolute(file).ok()) {
                let file = shortener.shortened(file.display()).into();
                if !options.waivers.contains(&file) {
                    options.waivers.push(file);
                }
            }
        };
        add_to(&mut self.options, &self.started_in);
        for recipe in self.devices.iter_mut().filter_map(|device| device.recipe.as_mut()) {
            add_to(&mut recipe.options, &recipe.started_in);
        }
    }

    /// The run's own, or those of its parts.
    pub fn commands(&self) -> &[Vec<String>] {
        if self.part_commands.is_empty() { std::slice::from_ref(&self.command) } else { &self.part_commands }
    }

    /// Why the run does not stand for its whole tier on a sound suite, if that is so.
    pub fn narrowness(&self) -> Option<String> {
        if let Some(fault) = &self.injected_fault {
            Some(format!("had the fault `{fault}` injected"))
        } else if !self.filters.is_empty() {
            Some("was filtered".into())
        } else if self.shard.is_some_and(|shard| shard.count > 1) {
            Some("is one shard".into())
        } else if self.finished.is_none() {
            Some("was not finished".into())
        } else {
            None
        }
    }

    pub fn is_of_builtin_suite(&self) -> bool {
        self.case_paths.is_empty()
    }
}

impl DeviceEntry {
    /// A device on this machine.
    pub fn new(info: DeviceInfo, driver_origin: Option<&str>, planned: usize) -> Self {
        DeviceEntry {
            info,
            machine: Machine::here().to_string(),
            remote: None,
            driver_origin: driver_origin.map(String::from),
            planned,
            copy_gb_per_s: None,
            required_as: Vec::new(),
            accepted_losses: Vec::new(),
            doubts: Vec::new(),
            recipe: None,
        }
    }

    pub fn of_reference(planned: usize) -> Self {
        let info = DeviceInfo {
            key: DeviceInfo::REFERENCE.into(),
            name: "the CPU reference".into(),
            platform: "clconform".into(),
            driver_version: env!("CARGO_PKG_VERSION").into(),
            ..DeviceInfo::default()
        };
        Self::new(info, None, planned)
    }

    /// Says that some of this device's records come from those machines.
    pub fn add_machines(&mut self, machines: &str) {
        for machine in machines.split("; ") {
            if !self.machine.split("; ").any(|known| known == machine) {
                self.machine += &format!("; {machine}");
            }
        }
    }
}
