//! The building blocks on devices that offer less than PoCL, and their answers to bad parameters.

use crate::support::{Sandbox, tests};

tests![
    an_embedded_device_skips_only_what_it_may_lack,
    opencl_c_1_1_reads_images_through_a_sampler,
    a_group_over_the_kernels_limit_is_folded,
    parameters_that_opencl_does_not_define_are_refused,
];

const BYTES: &str = "inputs: {src: {pattern: noise, size: [16, 4]}}";

fn write_cases(sandbox: &Sandbox, cases: &[String]) {
    let entries: Vec<String> = cases.iter().map(|case| format!("  - {{{case}}}\n")).collect();
    sandbox.write("cases.yaml", format!("cases:\n{}", entries.concat()));
}

/// Runs the cases on PoCL behind a mock layer. Gives each check's id and status, sorted by id.
fn statuses_on(mock: &'static str, cases: &[String]) -> Vec<String> {
    let sandbox = Sandbox::with_mock("device.c", mock);
    write_cases(&sandbox, cases);
    sandbox.on_pocl(&["run", "cases.yaml", "--out", "run"]).expect(0, &[]);
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_string();
    sandbox.records("run").iter().map(|record| text(&record["id"]) + " " + &text(&record["status"])).collect()
}

fn an_embedded_device_skips_only_what_it_may_lack() {
    let floats = "{pattern: noise, size: [8, 2], depth: f32}";
    let longs = "inputs: {src: {pattern: noise, size: [8, 2], depth: u64}}";
    let colours = "inputs: {src: {pattern: noise, size: [4, 4], channels: 4, depth: f32}}";
    let cases = [
        format!(
            "name: math, op: float_math, inputs: {{a: {floats}, b: {floats}, c: {floats}}}, matrix: {{function: [mad, sqrt]}}"
        ),
        format!("name: wide, op: atomics, {longs}, params: {{function: add, space: global}}"),
        format!("name: longs, op: vector_reverse, {longs}, params: {{lanes: 2}}"),
        format!(
            "name: layers, op: image_store, {colours}, params: {{order: rgba, type: float, kind: 2d_array, layers: 2}}"
        ),
        "name: volume, op: image_query, params: {size: [5, 4], order: rgba, type: float, kind: 3d, layers: 2}".into(),
    ];
    assert_eq!(
        statuses_on("embedded", &cases),
        [
            "atomics/wide/plain/strict skip",
            "float_math/math/function=mad/plain/strict skip",
            "float_math/math/function=sqrt/plain/strict pass",
            "image_query/volume/plain/strict pass",
            "image_store/layers/plain/strict skip",
            "vector_reverse/longs/plain/strict skip",
        ]
    );
}

fn opencl_c_1_1_reads_images_through_a_sampler() {
    let cases = [
        format!("name: flat, op: image_load, {BYTES}, params: {{order: rgba, type: uint8}}"),
        format!("name: line, op: image_sample, {BYTES}, params: {{order: rgba, type: uint8, kind: 1d}}"),
    ];
    assert_eq!(
        statuses_on("opencl_c_1_1", &cases),
        [
            "image_load/flat/float_coords/strict pass",
            "image_load/flat/integer_coords/strict pass",
            "image_load/flat/plain/strict skip",
            "image_sample/line/plain/strict skip",
        ]
    );
}

fn a_group_over_the_kernels_limit_is_folded() {
    let words = "inputs: {src: {pattern: noise, size: [300, 2], depth: i32}}";
    let case = format!("name: wide, op: barrier, {words}, params: {{group: 256, rounds: 4, space: local}}");
    assert_eq!(statuses_on("small_kernel_groups", &[case]), ["barrier/wide/plain/strict pass"]);
}

fn parameters_that_opencl_does_not_define_are_refused() {
    let table = [
        ("image_load", "order: r, type: unorm_short_565", "needs the order `rgb` or `rgbx`"),
        ("image_load", "order: rgb, type: float", "no whole number of 12-byte"),
        ("image_load", "order: r, type: uint8, kind: 3d, layers: 3", "must divide the 4 rows"),
        ("image_load", "order: r, type: uint8, half: true", "no half functions"),
        ("image_sample", "order: r, type: uint8, filter: linear", "filters neither integers"),
        ("image_sample", "order: r, type: unorm8, addressing: repeat", "`coords: normalized` only"),
        ("image_store", "order: r, type: unorm8", "4 channels of f32"),
        ("async_copy", "lanes: 5", "`lanes` must be"),
    ];
    let sandbox = Sandbox::new();
    for (op, params, message) in table {
        write_cases(&sandbox, &[format!("name: bad, op: {op}, {BYTES}, params: {{{params}}}")]);
        sandbox.run(&["list", "cases.yaml"]).expect(2, &["cases.yaml:2:", message]);
    }
}
