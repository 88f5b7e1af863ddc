//! Oclgrind's findings reach the verdict, and nothing else is taken for one.

use crate::support::*;

tests![
    findings_are_not_lost_after_a_thousand,
    a_finding_behind_a_long_printf_counts,
    a_printf_is_no_finding,
    a_second_result_is_no_finding,
    another_library_cannot_answer_for_the_named_one,
];

fn simulate(sandbox: &Sandbox, case_file: &str) -> Ran {
    sandbox.write("c.yaml", case_file);
    sandbox.run(&["run", "c.yaml", "--driver", OCLGRIND, "--jobs", "1", "--timeout", "120", "--out", "r"])
}

fn findings_are_not_lost_after_a_thousand() {
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("OCLGRIND_MAX_ERRORS", "0"));
    simulate(&sandbox, include_str!("cases/many_findings.yaml")).expect(1, &["3 failed"]);
}

fn a_finding_behind_a_long_printf_counts() {
    let chatter = r#"for (int k = 0; k < 50; k++) printf("%060d\n", k);"#;
    let ending = format!("{SOUND} {chatter} if (i == n - 1) {{ volatile uchar unused = table[300]; }}");
    let sandbox = Sandbox::new();
    simulate(&sandbox, &case_file(&[lut_case("a", &ending, "")])).expect(1, &["1 failed"]);
    assert_eq!(sandbox.records("r")[0]["failure"]["kind"], "undefined_behaviour");
}

fn a_printf_is_no_finding() {
    // So much that it does not stay in the worker's buffer.
    let ending = format!(r#"{SOUND} printf("Values\n\tKernel: %060d\n", n);"#);
    simulate(&Sandbox::new(), &case_file(&[lut_case("a", &ending, "")])).expect(0, &["1 passed"]);
}

fn another_library_cannot_answer_for_the_named_one() {
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("OPENCL_DYLIB_PATH", "/usr/lib/oclgrind/liboclgrind-rt.so"));
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    let ran = sandbox.on_pocl(&["run", "c.yaml", "--require", "driver:libpocl"]).expect(1, &["liboclgrind"]);
    assert!(!ran.text.contains("1 passed"));
}

fn a_second_result_is_no_finding() {
    let ending = "float whole; modf(table[src[i]] + 0.5f, &whole); dst[i] = whole;";
    simulate(&Sandbox::new(), &case_file(&[lut_case("a", ending, "")])).expect(0, &["1 passed"]);
}
