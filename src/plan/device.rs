//! What is known of a device and of the kernels built for it.

use crate::names::named_enum;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

named_enum! {
    #[derive(Default)]
    pub enum DeviceKind as "device type" { #[default] Cpu = "cpu", Gpu = "gpu", Other = "other" }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceInfo {
    /// Short, stable, and unique in a run.
    pub key: String,
    pub name: String,
    pub vendor: String,
    #[serde(rename = "type")]
    pub kind: DeviceKind,
    pub platform: String,
    pub platform_version: String,
    pub driver_version: String,
    pub driver_library: String,
    pub opencl_version: String,
    pub compute_units: usize,
    pub max_work_group: usize,
    pub max_work_items: Vec<usize>,
    pub local_bytes: u64,
    pub global_bytes: u64,
    pub max_allocation: u64,
    pub cache_bytes: u64,
    pub base_alignment: usize,
    pub little_endian: bool,
    pub fp64: bool,
    pub denormals: bool,
    pub rounded_divide_sqrt: bool,
    pub max_image_size: [usize; 2],
    /// Empty on a device with no images.
    pub image_formats: Vec<String>,
    pub extensions: Vec<String>,
}

impl DeviceInfo {
    /// The key under which the reference's own checks and timings are recorded.
    pub const REFERENCE: &str = "reference";
    pub(crate) const SIMULATOR: &str = "Oclgrind";

    /// Oclgrind checks every access itself, and is about a thousand times slower than hardware.
    pub fn is_simulator(&self) -> bool {
        self.platform == Self::SIMULATOR
    }

    /// PoCL 7.1 declares the image functions only under a macro that OpenCL C 1.2 does not have.
    pub(crate) fn hides_image_functions(&self) -> bool {
        self.platform == "Portable Computing Language" && self.driver_version.starts_with("7.1")
    }

    pub fn is_reference(&self) -> bool {
        self.key == Self::REFERENCE
    }

    /// The driver's name and version.
    pub fn driver(&self) -> String {
        format!("{} {}", self.platform, self.driver_version)
    }
}

/// What only a built kernel can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelFacts {
    pub max_work_group: usize,
    pub preferred_multiple: usize,
    pub local_bytes: u64,
}

/// The facts gathered for one check so far, by kernel name.
#[derive(Debug, Default)]
pub struct Facts(BTreeMap<String, KernelFacts>);

impl Facts {
    /// Limits only fall and the first preferred multiple stays, so that planning again settles.
    pub fn learn(&mut self, kernel: &str, facts: KernelFacts) {
        let known = self.0.entry(kernel.into()).or_insert(facts);
        known.max_work_group = known.max_work_group.min(facts.max_work_group);
        known.local_bytes = facts.local_bytes;
    }

    pub fn of(&self, kernel: &str) -> Option<KernelFacts> {
        self.0.get(kernel).copied()
    }
}
