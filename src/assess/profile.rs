//! What a device must show to be qualified.

use crate::case::Tier;
use crate::folder::Folder;
use crate::ops::Registry;
use crate::problem::Problem;
use crate::record::Status;
use crate::store::Run;
use crate::yaml::Document;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    format: Option<u64>,
    pub name: String,
    about: Option<String>,
    #[serde(default)]
    pub tier: Tier,
    /// The operations in which no check may be skipped.
    #[serde(default)]
    pub required: Vec<String>,
    #[serde(default = "once")]
    pub repeats: u16,
    #[serde(default)]
    pub floors: Vec<Floor>,
    /// The digest of the one suite that counts. Without it, that is the built-in suite of any version.
    pub suite: Option<String>,
}

/// The least throughput of a workload's best variant.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    workload: String,
    /// By default the largest that was timed.
    size: Option<[usize; 2]>,
    mpixels_per_s: f64,
}

fn once() -> u16 {
    1
}

impl Profile {
    pub fn load(file: &Path, registry: &Registry) -> Result<Self> {
        let document = match file == Path::new("standard") && !file.is_file() {
            true => Document::read(&Folder::DATA, Path::new("standard-profile.yaml"))?,
            false => Document::read(&Folder::CURRENT, file)?,
        };
        let mut profile: Profile = document.typed()?;
        for (index, name) in profile.required.iter_mut().enumerate() {
            match registry.find(name) {
                Ok(definition) => *name = definition.name.into(),
                Err(_) if name == "custom" => {}
                Err(why) => bail!(document.describe(&Problem::at(&format!("required.{index}"), why))),
            }
        }
        if profile.repeats == 0 {
            bail!(document.describe(&Problem::at("repeats", "`repeats` must be at least 1")));
        }
        Ok(profile)
    }

    /// Where a run falls short of this profile on a device, failures and completeness aside.
    pub fn shortfalls(&self, run: &Run, device: &str) -> Vec<String> {
        let (info, mut reasons) = (&run.info, Vec::new());
        if !self.suite.as_ref().map_or(info.case_paths.is_empty(), |digest| *digest == info.suite_digest) {
            let wanted = self.suite.as_deref().unwrap_or("the built-in one");
            reasons.push(format!("the run's suite is {}, and the profile's `suite` is {wanted}", info.suite_digest));
        }
        if info.tier < self.tier {
            reasons.push(format!("the profile needs the {} tier", self.tier));
        }
        if info.repeat < self.repeats.into() {
            reasons.push(format!("the profile needs {} repeats, and the run has {}", self.repeats, info.repeat));
        }
        for op in &self.required {
            let records = || run.records_of(device).filter(|record| record.op == *op && !record.is_of_bench());
            let mut skips = records().filter(|record| record.status == Status::Skip);
            match skips.next() {
                Some(first) => reasons.push(format!(
                    "{op} may not be skipped, but {} of its checks were: {}",
                    skips.count() + 1,
                    first.reason
                )),
                None if records().next().is_none() => reasons.push(format!("{op} is required, but did not run")),
                None => {}
            }
        }
        reasons.extend(self.floors.iter().filter_map(|floor| floor.shortfall(run, device)));
        reasons
    }
}

impl Floor {
    fn shortfall(&self, run: &Run, device: &str) -> Option<String> {
        let Floor { workload, size, mpixels_per_s: least } = self;
        let timings = || run.timings.iter().filter(|timing| timing.device == device && timing.workload == *workload);
        let size = size.or(timings().map(|timing| timing.size).max_by_key(|size| size[0] * size[1]));
        match timings().filter(|timing| Some(timing.size) == size).map(|timing| timing.mpixels_per_s).reduce(f64::max) {
            None => Some(format!("{workload} has a throughput floor, but was not timed at the size that it needs")),
            Some(best) => {
                (best < *least).then(|| format!("{workload} reaches {best:.0} Mpixel/s, below the floor of {least}"))
            }
        }
    }
}
