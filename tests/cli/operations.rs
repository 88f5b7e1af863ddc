//! The built-in operations under relaxed math, and on modest devices.

use crate::support::{Sandbox, tests};

tests![
    relaxed_math_has_a_bound,
    small_work_groups_get_a_plan_that_fits,
    a_device_may_flush_denormals_inside_a_stage,
    a_device_without_64_bit_integers_copies_wide_entries_and_skips_wide_sums,
    the_kernels_build_as_opencl_c_1_1,
];

fn statuses(sandbox: &Sandbox) -> Vec<String> {
    sandbox.records("out").iter().map(|record| record["status"].as_str().unwrap().into()).collect()
}

fn run(sandbox: &Sandbox, cases: &str) -> crate::support::Ran {
    sandbox.write("cases.yaml", cases);
    sandbox.on_pocl(&["run", "cases.yaml", "--out", "out"])
}

fn relaxed_math_has_a_bound() {
    let cases = "
cases:
  - name: copy
    op: box_filter
    inputs: {src: {pattern: noise, size: [16, 1], depth: f32}}
    params: {ksize: [1, 1]}
    math: [relaxed]
    kernel:
      source: 'kernel void k(global float *s, global float *d, float g) { d[get_global_id(0)] = s[get_global_id(0)] * g; }'
      launches: [{name: k, global: [16], args: [src, dst, {float: GAIN}]}]
";
    run(&Sandbox::new(), &cases.replace("GAIN", "1")).expect(0, &["1 passed"]);
    run(&Sandbox::new(), &cases.replace("GAIN", "1.001")).expect(1, &["1 failed", "the suite's own"]);
}

fn small_work_groups_get_a_plan_that_fits() {
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("POCL_MAX_WORK_GROUP_SIZE", "32"));
    let cases = "
anchors: {src: &src {src: {pattern: narrow, size: [70, 37]}}}
cases:
  - {name: a, op: corner_harris, inputs: *src, variants: [tiled]}
  - {name: b, op: clahe, inputs: *src, params: {tiles: [2, 1], clip_limit: 3}, variants: [cpu, fast]}
";
    run(&sandbox, cases).expect(0, &[]);
    assert_eq!(statuses(&sandbox), ["pass"; 3]);
}

fn a_device_may_flush_denormals_inside_a_stage() {
    let sandbox = Sandbox::with_mock("device.c", "embedded");
    let cases = "
cases:
  - name: a
    op: corner_min_eigen
    inputs: {src: {pattern: magnitudes, size: [21, 18], depth: f32, range: [-34, -32], seed: 2}}
    variants: [plain]
";
    run(&sandbox, cases).expect(0, &[]);
    assert_eq!(statuses(&sandbox), ["pass"]);
}

fn a_device_without_64_bit_integers_copies_wide_entries_and_skips_wide_sums() {
    let sandbox = Sandbox::with_mock("device.c", "embedded");
    let cases = "
cases:
  - {name: a, op: box_filter, inputs: {src: {pattern: noise, size: [9, 9], depth: i32}}, params: {ksize: [3, 3]}, variants: [plain]}
  - name: b
    op: lut
    inputs: {src: {pattern: noise, size: [9, 9]}, table: {pattern: noise, size: [256, 1], depth: f64}}
    variants: [fast]
";
    run(&sandbox, cases).expect(0, &["64-bit integers"]);
    assert_eq!(statuses(&sandbox), ["skip", "pass"]);
}

fn the_kernels_build_as_opencl_c_1_1() {
    let sandbox = Sandbox::with_mock("device.c", "opencl_c_1_1");
    let cases = "cases: [{name: a, op: sobel, inputs: {src: {pattern: noise, size: [9, 9]}}, variants: [plain]}]";
    run(&sandbox, cases).expect(0, &[]);
    assert_eq!(statuses(&sandbox), ["pass"]);
}
