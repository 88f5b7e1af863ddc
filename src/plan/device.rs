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
    /// Those of 2D images that kernels may read and write. Empty on a device with no images.
    pub image_formats: Vec<String>,
    pub extensions: Vec<String>,
    /// What it says of image objects, beyond the two fields above.
    pub images: super::ImageSupport,
    pub api: super::calls::ApiSupport,
    /// It follows the embedded profile, whose bounds are wider.
    pub embedded: bool,
    pub lacks_compiler: bool,
    pub lacks_linker: bool,
    /// Each version of OpenCL C that it compiles, such as [1, 2], the oldest first.
    pub c_versions: Vec<[u32; 2]>,
    /// f32 arithmetic rounds towards zero, as only the embedded profile may.
    pub rounds_to_zero: bool,
    /// f32 has no Inf and NaN, as only the embedded profile may.
    pub lacks_inf_and_nan: bool,
    pub half_denormals: bool,
    pub half_rounds_to_zero: bool,
    pub out_of_order_queues: bool,
    /// A global size need not be a multiple of the local size, in OpenCL C 2.0 and later.
    pub non_uniform_groups: bool,
    pub address_bits: u32,
    pub max_argument_bytes: usize,
    pub max_constant_bytes: u64,
    /// By the names of their queries. Ask with [`Self::limit`].
    pub further_limits: BTreeMap<String, u64>,
    /// Its objects take the host's memory, as those of a CPU or an integrated GPU do.
    pub shares_host_memory: bool,
    pub language: super::LanguageSupport,
}

impl DeviceInfo {
    /// The key under which the reference's own checks and timings are recorded.
    pub const REFERENCE: &str = "reference";

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|extension| extension == name)
    }

    /// From OpenCL 2.1 on a device need not name the basic extension, but those that build on it show that it is there.
    pub fn has_sub_groups(&self) -> bool {
        self.extensions.iter().any(|name| name.starts_with("cl_khr_subgroup") || name == "cl_intel_subgroups")
    }

    /// 64-bit integers are optional in the embedded profile only.
    pub fn has_int64(&self) -> bool {
        !self.embedded || self.has_extension("cles_khr_int64")
    }

    /// Whether it compiles this version of OpenCL C. A device that lists none is taken to have 1.2.
    pub fn compiles(&self, version: [u32; 2]) -> bool {
        if self.c_versions.is_empty() { version == [1, 2] } else { self.c_versions.contains(&version) }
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

/// The facts gathered for one check so far.
#[derive(Debug, Default)]
pub struct Facts {
    kernels: BTreeMap<String, KernelFacts>,
    /// The driver refuses the program that the check would share with others.
    pub must_build_alone: bool,
    /// The plan will not run, so it may leave out data that takes long to make.
    pub is_for_survey: bool,
}

impl Facts {
    pub fn for_survey() -> Self {
        Facts { is_for_survey: true, ..Facts::default() }
    }

    /// Limits only fall and the first preferred multiple stays, so that planning again settles.
    pub fn learn(&mut self, kernel: &str, facts: KernelFacts) {
        let known = self.kernels.entry(kernel.into()).or_insert(facts);
        known.max_work_group = known.max_work_group.min(facts.max_work_group);
        known.local_bytes = facts.local_bytes;
    }

    pub fn of(&self, kernel: &str) -> Option<KernelFacts> {
        self.kernels.get(kernel).copied()
    }
}

#[cfg(test)]
impl DeviceInfo {
    /// One with room for any small plan.
    pub fn roomy() -> Self {
        DeviceInfo {
            max_work_group: 1024,
            max_work_items: vec![1024; 3],
            compute_units: 1,
            local_bytes: 1 << 16,
            global_bytes: 1 << 30,
            max_allocation: 1 << 30,
            little_endian: true,
            denormals: true,
            ..DeviceInfo::default()
        }
    }
}
