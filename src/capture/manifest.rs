//! `capture.json`: what became of every kernel. It also marks its folder as a capture.

use super::recording::DeviceName;
use super::shared::Counter;
use super::spool::Counts;
use serde::Serialize;
use std::collections::BTreeMap;

pub const FILE: &str = "capture.json";
pub const KIND: &str = "clconform capture";
pub const FORMAT: u64 = 1;

#[derive(Serialize)]
pub struct Manifest {
    pub kind: &'static str,
    pub format: u64,
    pub version: &'static str,
    pub command: Vec<String>,
    pub devices: Vec<DeviceName>,
    /// By the name of the function.
    pub kernels: BTreeMap<String, KernelEntry>,
    /// What the capture wrote, and so what the next one in this folder may delete.
    pub files: Vec<String>,
}

#[derive(Default, Serialize)]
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

#[derive(Serialize)]
pub struct CaseEntry {
    pub name: String,
    /// Why no driver is held to it.
    pub not_judged: Option<String>,
    /// The outputs that may hold floats, but are compared exactly because their type is not known.
    pub untyped_outputs: Vec<String>,
}

impl Manifest {
    pub fn new(command: Vec<String>) -> Self {
        Manifest {
            kind: KIND,
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            command,
            devices: Vec::new(),
            kernels: BTreeMap::new(),
            files: Vec::new(),
        }
    }

    pub fn kernel(&mut self, name: &str) -> &mut KernelEntry {
        self.kernels.entry(name.into()).or_default()
    }

    pub fn cases(&self) -> impl Iterator<Item = &CaseEntry> {
        self.kernels.values().flat_map(|kernel| &kernel.cases)
    }
}

impl KernelEntry {
    pub fn count(&mut self, counts: Counts) {
        self.launches += counts.of(Counter::Launched);
        self.alike += counts.of(Counter::Alike);
        self.over_launch_limit += counts.of(Counter::OverLaunchLimit);
        self.over_size_limit += counts.of(Counter::OverSizeLimit);
        self.filtered_out += counts.of(Counter::FilteredOut);
    }

    pub fn miss(&mut self, reason: String) {
        *self.not_captured.entry(reason).or_default() += 1;
    }
}
