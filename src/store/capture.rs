//! `capture.json`: what the application did, and what became of every kernel. It also marks its folder as a capture.

use crate::folder::write_file;
use crate::plan::{DeviceInfo, DeviceKind};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub const FILE: &str = "capture.json";
/// The folder within a capture in which the next one is built. That has a manifest only while it is being moved in.
pub const NEXT: &str = ".clconform-new";
const KIND: &str = "clconform capture";
const FORMAT: u64 = 2;

/// It holds no date and no argument of the command, so that it is the same each time and can be shared.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    kind: String,
    format: u64,
    version: String,
    /// Without its folder.
    pub program: String,
    pub ending: Ending,
    pub settings: Settings,
    pub devices: Vec<CapturedDevice>,
    /// `None` if it is not known what failed.
    pub failed: Option<Failed>,
    /// By the name of the function.
    pub kernels: BTreeMap<String, KernelEntry>,
    /// What the capture wrote, and so what the next one in this folder may delete.
    pub files: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[default]
    Succeeded,
    /// With the command's exit status or signal, in words.
    Failed(String),
    /// The user stopped the command.
    Interrupted,
    /// The capture itself was cut short, and lacks cases.
    Unfinished,
}

/// How the application is run, and what is recorded of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// For each kernel.
    pub launches: u16,
    /// Of launches that differ only in their data.
    pub alike: u16,
    pub bytes: u64,
    /// A kernel's name must hold one of these, if there are any.
    pub filters: Vec<String>,
    /// `auto`, `refuse` or `accept`.
    pub binaries: String,
    pub system_loader: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CapturedDevice {
    pub name: String,
    pub platform: String,
    pub driver_version: String,
    pub is_cpu: Option<bool>,
}

/// What the application tried in vain.
#[derive(Default, Serialize, Deserialize)]
pub struct Failed {
    pub calls: BTreeSet<FailedCall>,
    /// The digests of their sources.
    pub builds: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FailedCall {
    pub call: String,
    /// A kernel's name, or nothing.
    pub subject: String,
    pub status: i32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct KernelEntry {
    pub launches: u64,
    /// The launches that were not recorded, for each cause.
    pub alike: u64,
    pub over_launch_limit: u64,
    pub over_size_limit: u64,
    pub filtered_out: u64,
    pub cases: Vec<CaseEntry>,
    /// For each reason, how many launches were to be recorded but gave no case.
    pub not_captured: BTreeMap<String, u64>,
}

#[derive(Serialize, Deserialize)]
pub struct CaseEntry {
    pub name: String,
    /// An index into [`Manifest::devices`].
    pub device: Option<usize>,
    /// Why a pass says nothing of its values.
    pub not_judged: Option<String>,
    pub written: Option<Written>,
}

/// What the capture put into a case's file. It tells the user's edits from its own text.
#[derive(Serialize, Deserialize)]
pub struct Written {
    pub digest: String,
    /// The values of the keys that a user may edit, as they were measured.
    pub keys: BTreeMap<String, Value>,
}

impl Manifest {
    pub fn new() -> Self {
        Manifest { kind: KIND.into(), format: FORMAT, version: env!("CARGO_PKG_VERSION").into(), ..Self::default() }
    }

    /// `None` if the folder is no capture.
    pub fn read(folder: &Path) -> Result<Option<Manifest>> {
        let file = folder.join(FILE);
        let value: Value = serde_json::from_slice(&std::fs::read(&file).unwrap_or_default()).unwrap_or_default();
        if value["kind"] != KIND {
            return Ok(None);
        }
        let is_known = value["format"].as_u64().is_some_and(|format| format <= FORMAT);
        ensure!(is_known, "{} is the capture of a newer clconform, so it is left alone", folder.display());
        let mut manifest: Manifest =
            serde_json::from_value(value).with_context(|| format!("{} is damaged", file.display()))?;
        if manifest.format == 1 {
            manifest.upgrade_from_format_1();
        }
        Ok(Some(manifest))
    }

    /// The same for a capture that is to be used.
    pub fn open(folder: &Path) -> Result<Option<Manifest>> {
        ensure!(
            !folder.join(NEXT).join(FILE).exists(),
            "the capture {} is half replaced: `clconform capture --out` with that folder first completes it",
            folder.display()
        );
        Self::read(folder)
    }

    /// That format wrote its manifest first without cases, and noted no settings and no device for each case.
    fn upgrade_from_format_1(&mut self) {
        if self.cases().next().is_none() {
            self.ending = Ending::Unfinished;
        }
        let most_cases = self.kernels.values().map(|kernel| kernel.cases.len()).max().unwrap_or(0);
        self.settings.launches = self.settings.launches.max(most_cases as u16);
        if self.devices.len() == 1 {
            self.kernels.values_mut().flat_map(|kernel| &mut kernel.cases).for_each(|case| case.device = Some(0));
        }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        write_file(&folder.join(FILE), serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn kernel(&mut self, name: &str) -> &mut KernelEntry {
        self.kernels.entry(name.into()).or_default()
    }

    pub fn cases(&self) -> impl Iterator<Item = &CaseEntry> {
        self.kernels.values().flat_map(|kernel| &kernel.cases)
    }

    /// The entry of the case in this file.
    pub fn case_in(&self, file: &Path) -> Option<&CaseEntry> {
        self.cases().find(|case| file.file_name().is_some_and(|name| name == case.file_name().as_str()))
    }
}

impl Default for Settings {
    fn default() -> Self {
        let binaries = "auto".into();
        Settings { launches: 8, alike: 1, bytes: 4_000_000_000, filters: Vec::new(), binaries, system_loader: false }
    }
}

impl CapturedDevice {
    /// Whether this is the device, on any version of its driver. A driver's one CPU device goes by many names, and
    /// Mesa puts versions in brackets after a name.
    pub fn is(&self, device: &DeviceInfo) -> bool {
        let are_cpus = device.kind == DeviceKind::Cpu && self.is_cpu != Some(false);
        self.platform == device.platform && (are_cpus || self.name.split(" (").next() == device.name.split(" (").next())
    }
}

impl KernelEntry {
    pub fn miss(&mut self, reason: String) {
        *self.not_captured.entry(reason).or_default() += 1;
    }
}

impl CaseEntry {
    pub fn file_name(&self) -> String {
        format!("{}.yaml", self.name)
    }
}

#[test]
fn a_device_is_known_again_after_an_update() {
    let table = [
        (("pthread-haswell", true), ("cpu-haswell", DeviceKind::Cpu), true),
        (("Radeon 780M (LLVM 15)", false), ("Radeon 780M (LLVM 19)", DeviceKind::Gpu), true),
        (("Radeon 780M (LLVM 15)", false), ("llvmpipe (LLVM 15)", DeviceKind::Cpu), false),
        (("H100", false), ("H200", DeviceKind::Gpu), false),
    ];
    for ((name, is_cpu), (new_name, kind), is_same) in table {
        let (platform, driver_version) = (String::new(), "1".into());
        let captured = CapturedDevice { name: name.into(), platform, driver_version, is_cpu: Some(is_cpu) };
        assert_eq!(
            captured.is(&DeviceInfo { name: new_name.into(), kind, ..DeviceInfo::default() }),
            is_same,
            "{name}"
        );
    }
}
