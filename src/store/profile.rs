//! What a device must show to be qualified.

use crate::folder::Folder;
use crate::names::{named_enum, unknown};
use crate::problem::Problem;
use crate::record::Tier;
use crate::yaml::Document;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The operations in which a check may be skipped for any reason, and not only for an optional feature.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub may_skip: Vec<String>,
    #[serde(default = "once")]
    pub repeats: u16,
    #[serde(default)]
    pub floors: Vec<Floor>,
    /// The digest of the one suite that counts. Without it, that is the built-in suite of any version.
    pub suite: Option<String>,
    #[serde(default)]
    pub formalities: Formalities,
}

named_enum! {
    /// What a formality that is not met does to a device.
    #[derive(Default)]
    pub enum Formalities as "treatment of formalities" { #[default] Report = "report", Fail = "fail" }
}

/// The least throughput of a workload's best variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    pub workload: String,
    /// By default the largest that was timed.
    pub size: Option<[usize; 2]>,
    pub mpixels_per_s: f64,
}

fn once() -> u16 {
    1
}

impl Profile {
    /// `operations` are the names that it may give.
    pub fn load(file: &Path, operations: &[&str]) -> Result<Self> {
        let document = if file == Path::new("standard") && !file.is_file() {
            Document::read(&Folder::DATA, Path::new("standard-profile.yaml"))?
        } else {
            Document::read(&Folder::CURRENT, file)?
        };
        let mut profile: Profile = document.typed()?;
        for (key, names) in [("required", &mut profile.required), ("may_skip", &mut profile.may_skip)] {
            for (index, name) in names.iter_mut().enumerate() {
                let known = operations.iter().chain(&["custom"]).find(|known| known.eq_ignore_ascii_case(name));
                let Some(known) = known else {
                    let why = unknown("operation", name, operations.iter().copied());
                    bail!(document.describe(&Problem::at(&format!("{key}.{index}"), why)));
                };
                *name = known.to_string();
            }
        }
        if profile.repeats == 0 {
            bail!(document.describe(&Problem::at("repeats", "`repeats` must be at least 1")));
        }
        Ok(profile)
    }
}
