//! A capture can fail, passes a sound driver, says what it left out, and loses nothing.

use crate::capture::{capture, compile, replay};
use crate::capture_stored::with_stored;
use crate::support::*;
use serde_json::Value;

tests![
    a_capture_fails_wrong_results_and_passes_other_rounding,
    a_black_frame_gives_way_to_a_varied_one,
    a_skip_fails_on_the_captured_device_and_is_counted_on_another,
    a_kernel_that_need_not_repeat_still_runs,
    leftovers_are_not_kept_and_capturing_again_changes_no_file,
    a_capture_that_goes_wrong_leaves_the_earlier_one,
    edits_and_what_own_cases_name_survive_capturing_again,
    khronoss_loader_can_start_the_layer,
];

/// Kernels of integers, which are quick to capture. A mock driver may define FAULT.
pub const INTEGERS: &str = "#ifndef FAULT
#define FAULT 0
#endif
#define I get_global_id(0)
kernel void first(global const uint *src, global uint *dst) { dst[I] = (src[I] >> 3) + FAULT; }
kernel void second(constant uint *src, global uint *dst) { dst[I] = src[I] * 3; }
kernel void append(global const uint *src, global uint *dst) { if (I < 99) dst[1 + atomic_inc(dst) + FAULT] = I; }
";

/// FAULT 1 makes each of these wrong, and FAULT 2 is a `pow` that is 1 ulp lower.
const FLOATS: &str = "#define I get_global_id(0)
#if FAULT == 2
#define POW(x, y) nextafter(pow(x, y), 0.0f)
#else
#define POW pow
#endif
#if FAULT == 1
#define WRONG 1
#else
#define WRONG 0
#endif
#define KERNEL(name, T) kernel void name(global const float *src, global T *dst)
KERNEL(labels, int) { dst[I] = (int)(POW(src[I], 0.7f) * 3000) + WRONG; }
KERNEL(statistics, float8) {
    if (I < 128) dst[I] = (float8)((float4)(7 + src[I] + 99 * WRONG), (float3)(src[I] / 3), 1e12f * POW(src[I], 2.5f));
}
KERNEL(packed, uint) {
    float4 colour = (float4)(src[I], src[I ^ 1], src[I ^ 2], src[I ^ 3]);
    // Each level is just about to tip.
    uchar4 levels = convert_uchar4(255 * POW(sqrt(ceil(colour * 254) / 255), (float4)2));
    dst[I] = as_uint(levels) & (WRONG ? 0xffff0000 : ~0u);
}
KERNEL(mask, uchar) { if (src[I] > 0.998f && !WRONG) dst[I] = 1; }
KERNEL(flags, int) { if (src[I] > 0.9f && !WRONG) dst[I] = 1; }
KERNEL(idle, int) { if (src[I] > (WRONG ? 0.5f : 9)) dst[I] = 7; }
KERNEL(step_in_place, float) { dst[I] = dst[I] + src[I] * (WRONG ? 0 : 1e-9f); }
";

/// A sandbox in which ./app runs these kernels on PoCL, through a mock driver that does nothing so far.
pub fn with_pipeline(kernels: &str) -> Sandbox {
    let mut sandbox = Sandbox::with_mock("../cli/capture/faulty.c", "");
    sandbox.variables.push(("OCL_ICD_VENDORS", "pocl.icd"));
    compile(&sandbox, &[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/capture/pipeline.c"), "-o", "app"]);
    sandbox.write("k.cl", kernels);
    sandbox
}

/// Does something with one more variable.
pub fn with<T>(sandbox: &mut Sandbox, variable: (&'static str, &'static str), work: impl FnOnce(&Sandbox) -> T) -> T {
    sandbox.variables.push(variable);
    let result = work(sandbox);
    sandbox.variables.pop();
    result
}

/// Each file below a folder, with its contents.
pub fn files(sandbox: &Sandbox, folder: &str) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().flatten();
    entries.filter_map(|entry| Some((entry.path().into(), std::fs::read(entry.path()).ok()?))).collect()
}

fn a_capture_fails_wrong_results_and_passes_other_rounding() {
    let mut sandbox = with_pipeline(FLOATS);
    capture(&sandbox, &[], &["./app", "labels", "statistics", "packed", "mask", "flags", "idle", "step_in_place"])
        .expect(0, &["6 are judged", "idle_1: it cannot show a fault"]);
    assert!(sandbox.read("cases/mask_1.yaml").contains("tolerance: exact"));
    assert!(sandbox.read("cases/packed_1.yaml").contains("abs: [1, 1, 1, 1]"));
    with(&mut sandbox, ("FAULT", "1"), replay).expect(1, &["0 passed, 7 failed"]);
    with(&mut sandbox, ("FAULT", "2"), replay).expect(0, &["6 passed"]);
}

fn a_black_frame_gives_way_to_a_varied_one() {
    let mut sandbox = with_pipeline(INTEGERS);
    let captured = |sandbox: &Sandbox| capture(sandbox, &[], &["./app", "first"]).expect(0, &["1 are judged"]);
    captured(&sandbox);
    let varied = sandbox.read("cases/first_1.yaml");
    with(&mut sandbox, ("BLACK", "12"), captured).expect(0, &["12 alike"]);
    assert_eq!(sandbox.read("cases/first_1.yaml"), varied);

    sandbox.write("k.cl", INTEGERS.replace("(src[I] >> 3)", "(src[I] >> 31) + 16"));
    capture(&sandbox, &[], &["./app", "first"]).expect(1, &["one value throughout", "no case is judged"]);
}

fn a_skip_fails_on_the_captured_device_and_is_counted_on_another() {
    let mut sandbox = with_pipeline(INTEGERS);
    capture(&sandbox, &[], &["./app", "first", "second"]).expect(0, &[]);
    let chosen = |sandbox: &Sandbox| sandbox.on_pocl(&["run", "cases", "--device", "type:cpu"]);
    with(&mut sandbox, ("MOCK", "small_groups,next_version"), replay).expect(0, &["2 passed"]);
    with(&mut sandbox, ("MOCK", "small_groups,refuses_groups"), replay)
        .expect(1, &["2 failed", "when it was captured"]);
    with(&mut sandbox, ("MOCK", "other_platform"), replay).expect(1, &["is not among the devices"]);
    with(&mut sandbox, ("MOCK", "other_platform,small_constants"), chosen).expect(0, &["1 of the 2 cases"]);
    with(&mut sandbox, ("MOCK", "other_platform,small_groups,refuses_groups"), chosen).expect(1, &["cannot say"]);
}

fn a_kernel_that_need_not_repeat_still_runs() {
    let mut sandbox = with_pipeline(INTEGERS);
    capture(&sandbox, &[], &["./app", "first", "append"]).expect(0, &["append_1: it need not repeat"]);
    replay(&sandbox).expect(0, &["1 passed"]);
    assert_eq!(sandbox.records("run")[0]["status"], "measured");
    with(&mut sandbox, ("FAULT", "1000"), replay).expect(1, &[]);
    assert_eq!(sandbox.records("run")[0]["failure"]["kind"], "stray_write");
}

fn leftovers_are_not_kept_and_capturing_again_changes_no_file() {
    let mut sandbox = with_pipeline(
        &INTEGERS.replace("const uint *src", "const float *src").replace("(src[I] >> 3)", "as_uint(src[I])"),
    );
    sandbox.variables.push(("SPARE", "50000"));
    let command = ["sh", "-c", "./app first # a secret"];
    capture(&sandbox, &[], &command).expect(0, &[]);
    let first = files(&sandbox, "cases");
    assert!(first.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() < 12_000);
    assert!(!first.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains("secret")));
    capture(&sandbox, &[], &command).expect(0, &[]);
    assert!(files(&sandbox, "cases") == first);
    with(&mut sandbox, ("MOCK", "no_denormals"), replay).expect(0, &["1 passed"]);
}

fn a_capture_that_goes_wrong_leaves_the_earlier_one() {
    let sandbox = with_pipeline(INTEGERS);
    capture(&sandbox, &[], &["./app", "first", "second"]).expect(0, &[]);
    let whole = files(&sandbox, "cases");
    let is_whole = || whole.iter().all(|(path, bytes)| std::fs::read(path).unwrap() == *bytes);
    capture(&sandbox, &[], &["sh", "-c", "SEED=1 ./app first; kill -SEGV $$"])
        .expect(1, &["the earlier one in cases stays"]);
    assert!(is_whole());
    sandbox.on_pocl(&["run", "cases/.incomplete"]).expect(0, &["1 passed", "may hold only a part"]);

    // A file in the place of a folder stands in for a full disk.
    let unwritable = "SEED=1 ./app first; mkdir cases/.clconform-new; touch cases/.clconform-new/snapshots";
    capture(&sandbox, &[], &["sh", "-c", unwritable]).expect(2, &["cannot write"]);
    capture(&sandbox, &[], &["sh", "-c", "SEED=1 ./app first; kill -KILL $PPID"]).expect(-1, &[]);
    assert!(is_whole());

    // This is how a kill leaves a capture that is being moved in.
    capture(&sandbox, &[], &["sh", "-c", "SEED=1 ./app first; false"]).expect(1, &[]);
    std::fs::rename(sandbox.path("cases/.incomplete"), sandbox.path("cases/.clconform-new")).unwrap();
    replay(&sandbox).expect(2, &["half replaced"]);
    capture(&sandbox, &[], &["true"]).expect(1, &[]);
    replay(&sandbox).expect(0, &["1 passed, 0 failed"]);
}

fn edits_and_what_own_cases_name_survive_capturing_again() {
    let mut sandbox = with_pipeline(INTEGERS);
    let again = |sandbox: &Sandbox| capture(sandbox, &[], &["./app", "first", "second"]).expect(0, &[]);
    again(&sandbox);
    let first = sandbox.read("cases/first_1.yaml");
    sandbox.write("mine/own.yaml", first.replace("cases-first_1", "own").replace("file: ", "file: ../cases/"));
    sandbox.on_pocl(&["snapshot", "mine"]).expect(0, &[]);
    sandbox.write("cases/first_1.yaml", first.replace("tolerance: exact", "tolerance: {most_outliers: 3}"));
    sandbox.write("cases/second_1.yaml", sandbox.read("cases/second_1.yaml") + "    skip: too slow\n");

    sandbox.write("k.cl", format!("{INTEGERS}// Another source.\n"));
    sandbox.variables.push(("SEED", "5"));
    again(&sandbox).expect(0, &[".edited"]);
    again(&sandbox);
    assert!(sandbox.read("cases/first_1.yaml").contains("\"most_outliers\":3"));
    sandbox.on_pocl(&["run", "cases", "mine"]).expect(0, &["2 passed, 0 failed, 1 skipped"]);

    // A capture of 9c81ac8 does not say what it wrote.
    let old = with_stored("capture");
    old.write("capture/label_1.yaml", old.read("capture/label_1.yaml").replace("{abs: 1}", "{most_outliers: 7}"));
    old.write("k.cl", INTEGERS.replace("first", "label").replace("second", "scale").replace(">> 3", "/ 8"));
    let app = sandbox.path("app");
    old.run(&["capture", "--driver", "pocl.icd", "--out", "capture", app.to_str().unwrap(), "label", "scale"])
        .expect(0, &[]);
    let tolerance = |name: &str| {
        serde_yaml::from_str::<Value>(&old.read(name)).unwrap()["cases"][0]["outputs"]["dst"]["tolerance"].to_string()
    };
    assert_eq!(["capture/label_1.yaml", "capture/scale_1.yaml"].map(tolerance), ["{\"most_outliers\":7}", "\"exact\""]);
}

fn khronoss_loader_can_start_the_layer() {
    let sandbox = Sandbox::new();
    compile(&sandbox, &[concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/capture/loader.c"), "-o", "loader", "-ldl"]);
    let ran = capture(&sandbox, &[], &["./loader"]).expect(1, &["the application started OpenCL"]);
    assert!(!ran.text.contains("the command ended"), "{}", ran.text);
}
