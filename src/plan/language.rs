//! What a device claims of OpenCL C 2.0 and later, of shared virtual memory, and of SPIR-V.

use super::calls::Sharing;
use super::{DeviceInfo, Skip};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LanguageSupport {
    /// The optional features of OpenCL C 3.0, such as `__opencl_c_generic_address_space`.
    pub c_features: Vec<String>,
    pub sharing: Vec<Sharing>,
    /// Those that `clCreateProgramWithIL` takes, such as [1, 2].
    pub spirv_versions: Vec<[u32; 2]>,
}

/// OpenCL C 2.0 demands what 3.0 makes optional. It has `read_write` images too, if it has images.
const FEATURES_OF_2_0: [&str; 7] = [
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_generic_address_space",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_work_group_collective_functions",
];

impl DeviceInfo {
    /// The version that kernels which need more than OpenCL C 1.2 are built as.
    pub fn newer_c(&self) -> Option<[u32; 2]> {
        [[3, 0], [2, 0]].into_iter().find(|version| self.compiles(*version))
    }

    /// Whether a kernel that is built as [`Self::newer_c`] may use this feature.
    pub fn has_c_feature(&self, feature: &str) -> bool {
        match self.newer_c() {
            Some([2, _]) if feature == "__opencl_c_read_write_images" => self.has_images(),
            Some([2, _]) => FEATURES_OF_2_0.contains(&feature),
            Some(_) => self.language.c_features.iter().any(|own| own == feature),
            None => false,
        }
    }

    pub fn needs_c_feature(&self, feature: &str) -> Result<(), Skip> {
        if self.has_c_feature(feature) { Ok(()) } else { Err(Skip::lacking(feature)) }
    }

    pub fn needs_sharing(&self, sharing: Sharing) -> Result<(), Skip> {
        if self.language.sharing.contains(&sharing) { Ok(()) } else { Err(Skip::lacking(sharing.name())) }
    }

    pub fn needs_spirv(&self, version @ [major, minor]: [u32; 2]) -> Result<(), Skip> {
        if self.language.spirv_versions.contains(&version) {
            return Ok(());
        }
        Err(Skip::optional(format!("the device takes no SPIR-V {major}.{minor}")).for_lack_of("spirv"))
    }

    /// Whether its `CL_DEVICE_VERSION` is at least this.
    pub fn has_opencl(&self, version: [u32; 2]) -> bool {
        version_after("OpenCL ", &self.opencl_version).is_some_and(|own| own >= version)
    }
}

/// Reads the numbers in a text such as "OpenCL C 1.2 and whatever the vendor adds".
pub fn version_after(prefix: &str, text: &str) -> Option<[u32; 2]> {
    let number = text.strip_prefix(prefix)?.split(' ').next()?;
    let (major, minor) = number.split_once('.')?;
    Some([major.parse().ok()?, minor.parse().ok()?])
}

#[test]
fn opencl_c_2_has_every_feature_and_3_only_those_that_it_lists() {
    const GENERIC: &str = "__opencl_c_generic_address_space";
    let table = [([1, 2], true, false), ([2, 0], false, true), ([3, 0], false, false), ([3, 0], true, true)];
    for (version, is_listed, has_it) in table {
        let c_features = Vec::from_iter(is_listed.then(|| GENERIC.to_string()));
        let language = LanguageSupport { c_features, ..LanguageSupport::default() };
        let device = DeviceInfo { c_versions: vec![version], language, ..DeviceInfo::default() };
        assert_eq!(device.has_c_feature(GENERIC), has_it, "{version:?}, listed: {is_listed}");
    }
}
