//! What a device must have to run a captured launch.

use super::code::{Code, definitions};
use super::draft::Draft;
use super::recording::Given;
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

/// The build options of OpenCL that start with `-cl-`, without that. The others are `-D`, `-I`, `-w`, `-Werror` and `-g`.
const STANDARD_OPTIONS: &str = "single-precision-constant denorms-are-zero fp32-correctly-rounded-divide-sqrt \
    opt-disable strict-aliasing uniform-work-group-size no-subgroup-ifp mad-enable no-signed-zeros \
    unsafe-math-optimizations finite-math-only fast-relaxed-math kernel-arg-info std";
/// Every device but a custom one has this much constant memory.
const LEAST_CONSTANT_BYTES: usize = 1024;

/// As a case's `needs` lists them. `device` is the one that ran the launch.
pub fn of(draft: &Draft, device: &DeviceInfo) -> Vec<String> {
    let mut needs = extensions(&draft.program.code, &device.extensions);
    needs.extend(of_options(&draft.program.options, device));
    let constants = draft.launch.arguments.iter().zip(&draft.parameters).filter_map(|(given, parameter)| match given {
        Given::Memory(id) if parameter.is_constant => Some(draft.launch.memory[*id].bytes),
        _ => None,
    });
    needs.extend(
        constants.max().filter(|bytes| *bytes > LEAST_CONSTANT_BYTES).map(|bytes| format!("constant_bytes={bytes}")),
    );
    needs
}

/// `offered` are the extensions of the device that built it. Programs enable many that they never use, and a device
/// that lacks only such a one can still be judged.
fn extensions(code: &Code, offered: &[String]) -> Vec<String> {
    let calls = |start: &str| code.words.iter().any(|word| word.starts_with(start));
    let is_needed = |extension: &&String| {
        let is_enabled = code.enabled.contains(extension);
        match extension.as_str() {
            "cl_khr_fp64" => code.has_type(Depth::F64),
            // Without the pragma, `half` is only a format in memory.
            "cl_khr_fp16" => is_enabled && code.has_type(Depth::F16),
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
fn of_options(options: &str, device: &DeviceInfo) -> BTreeSet<String> {
    let is_standard = |option: &str| match option.strip_prefix("-cl-") {
        Some(rest) => STANDARD_OPTIONS.split_whitespace().any(|name| rest.split('=').next() == Some(name)),
        None => ["-w", "-Werror", "-g"].contains(&option) || option.starts_with("-I") || !option.starts_with('-'),
    };
    let need = |option: &String| match option.as_str() {
        // Some drivers build a version that they do not list, and their own cases must not skip on them.
        "-cl-std=CL2.0" if device.compiles([2, 0]) => Some("CL2.0".into()),
        "-cl-std=CL3.0" if device.compiles([3, 0]) => Some("CL3.0".into()),
        _ if is_standard(option) => None,
        _ => Some(format!("platform={}", device.platform)),
    };
    definitions(options).1.iter().filter_map(need).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_that_opencl_does_not_define_needs_its_platform() {
        let device = DeviceInfo { platform: "Acme".into(), ..DeviceInfo::default() };
        assert!(of_options("-D X=-1 -w -cl-mad-enable -cl-std=CL1.2 -cl-no-subgroup-ifp", &device).is_empty());
        for option in ["-cl-nv-verbose", "-cl-intel-greater-than-4GB-buffer-required", "-fno-bin-llvmir", "-O3"] {
            assert_eq!(of_options(option, &device), BTreeSet::from(["platform=Acme".into()]), "{option}");
        }
    }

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
