//! Everything that some devices need done differently: above all Oclgrind, a simulator which checks each access itself.

use super::{DeviceInfo, Host, HostMemory, Plan, Transfer};
use crate::lexer;

/// How a device is treated. Ask with [`DeviceInfo::handling`].
pub struct Handling {
    /// Whether buffers lie between guard bands.
    pub guard_bands: bool,
    /// Added to the options of every program.
    pub build_options: &'static str,
    /// Whether a write stands in for `clEnqueueFillBuffer`.
    pub fills_by_writing: bool,
    /// Whether UV planes may be filtered as `CL_RG`, where the device has that format.
    pub filters_rg: bool,
    /// Built-in points with more values than this in one image are skipped.
    pub most_values: usize,
    /// Whether a timing of the device says anything.
    pub is_timed: bool,
    /// Whether the device reports undefined behaviour, which then fails a check.
    pub reports_findings: bool,
    /// Whether some plans must run without the search for uninitialised values. See [`Self::loses_track_of`].
    pub loses_track_of_some_values: bool,
    /// Whether several threads may call it at once.
    pub takes_threads: bool,
    /// Whether the host can go on while a flushed command waits for a user event.
    pub holds_commands_back: bool,
    /// Whether a few large programs build sooner than many small ones.
    pub prefers_large_programs: bool,
    /// Whether it may take a larger work-group than it names as a kernel's limit.
    pub understates_group_limits: bool,
}

const HARDWARE: Handling = Handling {
    guard_bands: true,
    build_options: "",
    fills_by_writing: false,
    filters_rg: true,
    most_values: usize::MAX,
    is_timed: true,
    reports_findings: false,
    loses_track_of_some_values: false,
    takes_threads: true,
    holds_commands_back: true,
    prefers_large_programs: false,
    understates_group_limits: false,
};

/// It names 256 items as the limit of any kernel. Applications launch up to 1,024 all the same.
const NVIDIA: Handling = Handling { understates_group_limits: true, ..HARDWARE };

/// PoCL reads its long header for every program, however small. Other compilers slow down on large ones.
const POCL: Handling = Handling { prefers_large_programs: true, ..HARDWARE };

const OCLGRIND: Handling = Handling {
    // A band would hide the very accesses that it reports.
    guard_bands: false,
    // It lacks instructions that the optimiser emits, and those for an inlined `restrict`.
    build_options: " -cl-opt-disable -Drestrict=",
    // It takes a buffer for uninitialised after a fill.
    fills_by_writing: true,
    // Going through RGBA takes one more kernel, which it then checks.
    filters_rg: false,
    // It does about 80,000 simple pixels a second.
    most_values: 6000,
    is_timed: false,
    reports_findings: true,
    loses_track_of_some_values: true,
    // Its results then change from run to run.
    takes_threads: false,
    // It runs a queue inside `clFlush`, and would wait there for ever.
    holds_commands_back: false,
    ..HARDWARE
};

/// OpenCL 1.1 has no `clEnqueueFillBuffer`.
const BEFORE_1_2: Handling = Handling { fills_by_writing: true, ..HARDWARE };

/// Takes a device's `CL_DEVICE_VERSION`.
pub(super) fn is_before_1_2(opencl_version: &str) -> bool {
    ["OpenCL 1.0", "OpenCL 1.1"].iter().any(|old| opencl_version.starts_with(old))
}

impl Handling {
    /// A build option by which a program says that a simulator's search for uninitialised values would go wrong on it.
    pub const UNTRACKED: &str = "-DCLC_UNTRACKED";

    /// Oclgrind takes every texel for uninitialised, and the bytes of a buffer unless a plain write brought them.
    /// It also gives false findings for shuffles, and for functions that store a second result.
    pub fn loses_track_of(&self, plan: &Plan) -> bool {
        if !self.loses_track_of_some_values {
            return false;
        }
        let Host { memory, transfer, .. } = plan.host;
        let is_plain = memory == HostMemory::Device && transfer == Transfer::Blocking && plan.calls.is_empty();
        let has_images = plan.memory.iter().any(|memory| memory.texture.is_some());
        let is_untracked =
            |program: &super::Program| program.options.contains(Self::UNTRACKED) || has_untracked_call(&program.source);
        !is_plain || has_images || plan.programs.iter().any(is_untracked)
    }

    pub fn of(platform: &str, opencl_version: &str) -> &'static Handling {
        match platform {
            "Oclgrind" => &OCLGRIND,
            _ if is_before_1_2(opencl_version) => &BEFORE_1_2,
            "Portable Computing Language" => &POCL,
            "NVIDIA CUDA" => &NVIDIA,
            _ => &HARDWARE,
        }
    }
}

fn has_untracked_call(source: &str) -> bool {
    const UNTRACKED: [&str; 8] = ["fract", "frexp", "lgamma_r", "modf", "remquo", "sincos", "shuffle", "shuffle2"];
    let tokens: Vec<&str> = lexer::tokens(source).map(|token| token.text).collect();
    tokens.windows(2).any(|pair| UNTRACKED.contains(&pair[0]) && pair[1] == "(")
}

impl DeviceInfo {
    pub fn handling(&self) -> &'static Handling {
        Handling::of(&self.platform, &self.opencl_version)
    }
}

#[test]
fn a_call_in_a_comment_does_not_end_the_search_for_uninitialised_values() {
    for (source, is_untracked) in [
        ("y = fract(x, &whole);", true),
        ("/* a */ y = shuffle2 (a, b, m); // b", true),
        ("// like fract(x)\ny = x;", false),
        ("/* like\nsincos(x) */ y = refract(x);", false),
    ] {
        assert_eq!(has_untracked_call(source), is_untracked, "{source}");
    }
}
