//! printf, shared virtual memory and SPIR-V, in reproducers, in users' kernels and in captures.

use crate::capture::{capture, compile, replay};
use crate::support::*;

tests![
    a_reproducer_judges_what_is_printed_and_shares_memory,
    a_users_kernel_comes_as_spirv,
    an_option_that_outlives_its_build_fails_one_check_in_any_order,
    a_capture_takes_shared_memory_and_spirv,
];

const MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/kernels/spirv/constants.64.spv");
const APPLICATION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/capture/shares.c");

/// PoCL, with the layer that gives it the one module.
fn with_spirv() -> Sandbox {
    let mut sandbox = Sandbox::with_mock("language.c", "");
    sandbox.variables.push(("OCL_ICD_VENDORS", "pocl.icd"));
    std::fs::copy(MODULE, sandbox.path("k.spv")).unwrap();
    sandbox
}

/// The check must fail under the mock's fault, and so must its reproducer, which must pass without the fault.
fn expect_reproduced(sandbox: &mut Sandbox, fault: &'static str, selection: &[&str], id: &str) {
    sandbox.variables.push(("MOCK", fault));
    sandbox.on_pocl(&[&["run", "--out", "failed"], selection].concat()).expect(1, &["1 failed"]);
    sandbox.on_pocl(&["shrink", "failed", id, "--as-is", "--out", fault]).expect(0, &[]);
    compile(sandbox, &[&format!("{fault}/repro.c"), "-o", "repro"]);
    Ran::of(&mut sandbox.command("./repro", &[])).expect(1, &["FAULT"]);
    sandbox.variables.push(("MOCK", ""));
    Ran::of(&mut sandbox.command("./repro", &[])).expect(0, &["all is as expected"]);
}

fn a_reproducer_judges_what_is_printed_and_shares_memory() {
    let mut sandbox = with_spirv();
    for (fault, id) in [
        ("printf_loses_plus", "printf/formats/block=flags/"),
        ("pointer_rounded", "shared_memory/linked_list/sharing=svm_coarse/"),
    ] {
        expect_reproduced(&mut sandbox, fault, &["--filter", id], id);
    }
}

fn a_users_kernel_comes_as_spirv() {
    let case = |kernel: &str| {
        format!(
            "cases:
  - name: mine
    host: {{memory: svm_coarse}}
    expect: {{dst: {{depth: i32, values: [-5, 8, 9, 1069547520, 0, 11]}}}}
    kernel: {{{kernel}, launches: [{{name: spirv_constants, global: [1], args: [dst]}}]}}"
        )
    };
    let mut sandbox = with_spirv();
    sandbox.write("mine.yaml", case("file: k.spv, constants: {1: {int: -5}}"));
    sandbox.on_pocl(&["run", "mine.yaml"]).expect(0, &["1 passed"]);
    expect_reproduced(&mut sandbox, "constants_ignored", &["mine.yaml"], "mine");
    sandbox.on_pocl(&["run", "constants_ignored/case.yaml"]).expect(0, &["1 passed"]);

    sandbox.write("cut.spv", &std::fs::read(MODULE).unwrap()[..101]);
    for (kernel, message) in [
        ("file: cut.spv", "cut.spv: the SPIR-V module is cut short"),
        ("file: k.spv, constants: {9: {int: 1}}", "no specialisation constant with the id 9"),
        ("source: '', constants: {1: {int: 1}}", "`constants` goes with a `file` that is a SPIR-V module"),
    ] {
        sandbox.write("wrong.yaml", case(kernel));
        sandbox.run(&["list", "wrong.yaml"]).expect(2, &[message]);
    }
}

fn a_capture_takes_shared_memory_and_spirv() {
    let mut sandbox = with_spirv();
    compile(&sandbox, &[APPLICATION, "-o", "app"]);
    let missed = "follow (1 of its launches): `src` holds pointers into shared virtual memory";
    capture(&sandbox, &[], &["sh", "-c", "./app && ./app k.spv"]).expect(0, &[missed, "-5 11"]);
    let scale = sandbox.read("cases/scale_1.yaml");
    assert!(scale.contains("host: {memory: svm_coarse}") && scale.contains("{part: src, offset: 12}"), "{scale}");
    assert!(sandbox.read("cases/spirv_constants_1.yaml").contains("constants: {\"1\": {bytes: \"fbffffff\"}}"));
    replay(&sandbox).expect(0, &["2 passed, 0 failed"]);
    for fault in ["pointer_rounded", "constants_ignored"] {
        sandbox.variables.push(("MOCK", fault));
        replay(&sandbox).expect(1, &["1 passed, 1 failed"]);
    }
}

fn an_option_that_outlives_its_build_fails_one_check_in_any_order() {
    let sandbox = Sandbox::with_mock("language.c", "no_warnings_stays");
    // Whole ids run in the order in which they are given.
    let ids = [
        "build_option/compiler/option=no_warnings/plain/default",
        "option_refusal/refusals/refusal=warning/plain/default",
        "option_refusal/refusals/refusal=warning_after_no_warnings/plain/default",
    ];
    let mut command = vec!["run", "--jobs", "1", "--out", "r"];
    command.extend(ids.iter().flat_map(|id| ["--filter", id]));
    sandbox.on_pocl(&command).expect(1, &["2 passed, 1 failed", &format!("FAIL {}", ids[2])]);
}
