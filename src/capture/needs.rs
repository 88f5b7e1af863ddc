//! The extensions that a captured program cannot do without.

use super::code::{Code, builtin_type};
use crate::pixels::Depth;
use crate::plan::DeviceInfo;
use std::collections::BTreeSet;

/// An extension, and how the names of its functions start. These work with no pragma.
const FUNCTIONS: [(&str, &str); 8] = [
    ("cl_intel_subgroups", "intel_sub_group_"),
    ("cl_intel_subgroups_short", "intel_sub_group_block_read_us"),
    ("cl_intel_subgroups_short", "intel_sub_group_block_write_us"),
    ("cl_khr_subgroups", "sub_group_"),
    ("cl_khr_subgroups", "get_sub_group_"),
    ("cl_khr_subgroup_shuffle", "sub_group_shuffle"),
    ("cl_khr_subgroup_ballot", "sub_group_ballot"),
    ("cl_amd_media_ops", "amd_"),
];

/// `offered` are the extensions of the device that built it. Programs enable many that they never use, and a device
/// that lacks only such a one can still be judged.
pub fn extensions(code: &Code, offered: &[String]) -> Vec<String> {
    let has_type = |depth| code.words.iter().any(|word| builtin_type(word).is_some_and(|(own, _)| own == depth));
    let calls = |start: &str| code.words.iter().any(|word| word.starts_with(start));
    let is_needed = |extension: &&String| {
        let is_enabled = code.enabled.contains(extension);
        match extension.as_str() {
            "cl_khr_fp64" => has_type(Depth::F64),
            // Without the pragma, `half` is only a format in memory.
            "cl_khr_fp16" => is_enabled && has_type(Depth::F16),
            "cl_khr_3d_image_writes" => code.words.contains("image3d_t") && is_enabled,
            "cl_intel_subgroups" if !offered.iter().any(|other| other == "cl_khr_subgroups") => {
                ["intel_sub_group_", "sub_group_", "get_sub_group_"].into_iter().any(calls)
            }
            name if name.contains("_int64_") => is_enabled && calls("atom"),
            // These became part of OpenCL C 1.1 and 1.2.
            name if name.contains("_int32_") || name.ends_with("_printf") || name.ends_with("_addressable_store") => {
                false
            }
            name if FUNCTIONS.iter().any(|(own, _)| *own == name) => {
                FUNCTIONS.iter().any(|(own, start)| *own == name && calls(start))
            }
            _ => is_enabled,
        }
    };
    offered.iter().filter(is_needed).cloned().collect()
}

/// What the build options ask for: a later version of OpenCL C, or a vendor's own options.
pub fn of_options(options: &str, device: &DeviceInfo) -> BTreeSet<String> {
    let need = |option: &str| match option {
        // Some drivers build a version that they do not list, and their own cases must not skip on them.
        "-cl-std=CL2.0" if device.compiles([2, 0]) => Some("CL2.0"),
        "-cl-std=CL3.0" if device.compiles([3, 0]) => Some("CL3.0"),
        _ if option.starts_with("-cl-nv-") => Some("cl_nv_compiler_options").filter(|name| device.has_extension(name)),
        _ => None,
    };
    options.split_whitespace().filter_map(need).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_is_needed_only_if_it_is_used() {
        let offered =
            ["cl_khr_fp64", "cl_khr_fp16", "cl_intel_subgroups", "cl_khr_subgroups", "cl_odd"].map(String::from);
        let enable = |name: &str| format!("#pragma OPENCL EXTENSION {name} : enable\n");
        let table: [(String, &[&str]); 6] = [
            (enable("cl_khr_fp64") + "float x;\n#ifdef WIDE\ndouble y;\n#endif", &[]),
            ("T x;".into(), &["cl_khr_fp64"]),
            ("void f(global half *p);".into(), &[]),
            (enable("cl_khr_fp16") + "half4 x;", &["cl_khr_fp16"]),
            ("int x = intel_sub_group_shuffle(1, 2);".into(), &["cl_intel_subgroups"]),
            (enable("cl_odd") + &enable("cl_absent"), &["cl_odd"]),
        ];
        for (source, wanted) in table {
            assert_eq!(extensions(&Code::read(&source, "-DT=double2", &offered), &offered), wanted, "{source}");
        }
    }
}
