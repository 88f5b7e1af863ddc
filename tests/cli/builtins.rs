//! The built-in functions: their page of the report, and `sweep`.

use crate::support::*;

tests![
    the_page_shows_a_functions_worst_input,
    a_sweep_finds_an_error_of_a_few_ulp,
    a_missing_function_does_not_fail_those_of_its_kernel
];

fn the_page_shows_a_functions_worst_input() {
    let sandbox = Sandbox::new();
    let run = ["run", "--filter", "builtin/exp/lanes=1/type=f32/", "--out", "r"];
    sandbox.on_pocl(&[&run[..], &["--inject", "exp-never-overflows"]].concat()).expect(1, &["1 failed"]);
    let page = sandbox.read("r/builtins.html");
    assert!(page.contains("f32 ✗ fail") && page.contains("exp(inf)") && page.contains("<svg"));
}

fn a_sweep_finds_an_error_of_a_few_ulp() {
    let sandbox = Sandbox::new();
    let sweep = ["sweep", "exp", "--from", "0.75", "--to", "0.8"];
    sandbox.on_pocl(&sweep).expect(0, &["all within the bound"]);
    sandbox.on_pocl(&[&sweep[..], &["--inject", "exp-5-ulp-off"]].concat()).expect(1, &["beyond the bound"]);
    let unbounded = sandbox.on_pocl(&["sweep", "native_sin", "--from", "1e6", "--to", "1.0001e6"]);
    assert!(!unbounded.expect(2, &["none judged"]).text.contains("within the bound"));
}

fn a_missing_function_does_not_fail_those_of_its_kernel() {
    let sandbox = Sandbox::with_mock("programs.c", "lacks_tan");
    let checks = ["kernel_of_trigonometry/lanes=1/", "sin-relaxed/", "sin/lanes=1/type=f32/", "tan/lanes=1/type=f32/"];
    let filters = checks.map(|check| format!("--filter=builtin/{check}"));
    sandbox.on_pocl(&["run", &filters[0], &filters[1], &filters[2], &filters[3], "--out", "r"]).expect(1, &[]);
    let statuses = Vec::from_iter(sandbox.records("r").iter().map(|record| record["status"].clone()));
    // `sin` is the first function of its kernels. Only the first check answers for one as a whole.
    assert_eq!(statuses, ["error", "pass", "pass", "error"]);
}
