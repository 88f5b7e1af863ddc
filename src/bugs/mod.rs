//! The catalogue of known bugs in drivers: one file for each in `data/bugs/`.
//!
//! A failure is recognised by what its record holds, on any version of a driver. docs/reference/known-bugs.md
//! describes the files.

mod calls;
mod construct;
mod family;
mod manner;
#[cfg(test)]
mod manual;
mod pattern;
mod recognise;
#[cfg(test)]
mod tests;

pub use construct::{hints, work_around};
pub use family::Family;
pub use recognise::{formalities, is_formality, recognise};

use crate::folder::Folder;
use crate::plan::DeviceInfo;
use crate::record::{CheckId, Impact};
use crate::yaml::Document;
use anyhow::{Context, Result};
use calls::CallSignature;
use construct::Construct;
use manner::Manner;
use serde::Deserialize;
use std::path::Path;
use std::sync::LazyLock;

static BUGS: LazyLock<Vec<Bug>> = LazyLock::new(|| load().expect("the built-in catalogue is valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bug {
    /// That of its file.
    #[serde(skip)]
    pub name: String,
    /// What goes wrong, as a clause that can stand in a list.
    pub sentence: String,
    pub impact: Impact,
    /// Where a specification demands otherwise.
    pub clause: String,
    /// The upstream report or fix.
    pub link: Option<String>,
    pub family: Family,
    pub seen_on: Vec<String>,
    /// The starts of driver versions that are known not to have it. They get no hint and no workaround.
    #[serde(default)]
    absent_from: Vec<String>,
    /// The smallest check that shows it. It may be in the full tier.
    pub check: CheckId,
    /// Its wrong output changes from run to run, or it does not show in every run.
    #[serde(default)]
    pub varies: bool,

    /// How it fails checks, other than by a built-in function's results.
    #[serde(default)]
    signatures: Vec<Manner>,
    /// The wrong results that it gives built-in functions.
    #[serde(default)]
    calls: Vec<CallSignature>,
    /// What a plan must have to meet it.
    construct: Option<Construct>,
    /// How a user's kernel with that construct must fail to get a hint at this bug.
    #[serde(default)]
    evidence: Vec<Manner>,
    /// A build option with which the suite's own kernels avoid it, so that it does not hide their results.
    workaround: Option<String>,
    /// What is left of a generated program that shows it, once that is cut down.
    #[serde(default)]
    pub shrunk_programs: Vec<ShrunkProgram>,
}

/// Names of the constructs of generated programs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShrunkProgram {
    pub has: Vec<String>,
    #[serde(default)]
    pub lacks: Vec<String>,
}

/// The gravest first, and then by name.
pub fn all() -> &'static [Bug] {
    &BUGS
}

pub fn named(name: &str) -> Option<&'static Bug> {
    all().iter().find(|bug| bug.name == name)
}

/// The bugs of a device's family of drivers, whatever its version.
pub fn of_family(device: &DeviceInfo) -> impl Iterator<Item = &'static Bug> + use<> {
    let family = Family::of(device);
    all().iter().filter(move |bug| Some(bug.family) == family)
}

impl Bug {
    /// Whether the device is of its family, and not of a version that is known to be free of it.
    pub fn is_expected_on(&self, device: &DeviceInfo) -> bool {
        let is_free = self.absent_from.iter().any(|version| device.driver_version.starts_with(version));
        Family::of(device) == Some(self.family) && !is_free
    }
}

impl PartialEq for Bug {
    fn eq(&self, other: &Bug) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Bug {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

fn load() -> Result<Vec<Bug>> {
    let mut bugs = Vec::new();
    for file in Folder::DATA.list(Path::new("bugs"), &["yaml"])? {
        let name = file.file_stem().context("a file has a name")?.to_string_lossy().into();
        bugs.push(Bug { name, ..Document::read(&Folder::DATA, &file)?.typed()? });
    }
    bugs.sort_by_key(|bug| bug.impact);
    Ok(bugs)
}
