//! The verdict follows harm: a harmless update passes, and a harmful one does not.

use crate::support::*;

tests![
    an_update_that_changes_only_the_version_passes_and_says_so_in_one_sentence,
    a_built_in_that_starts_to_compute_another_fails_although_it_has_a_known_bug,
    an_accepted_failure_carries_over_until_it_gets_worse,
    a_baseline_is_not_replaced_by_less,
    each_filter_must_match_something,
    cargo_test_fails_without_a_device_and_takes_a_baseline,
];

/// PoCL 3.1 has a known bug here.
const KNOWN_BUG: &str = "image_read/border_colour_without_alpha/";

fn last_sentence(ran: &Ran) -> &str {
    ran.text.lines().rfind(|line| line.starts_with("pocl-cpu") && line.ends_with('.')).unwrap()
}

fn an_update_that_changes_only_the_version_passes_and_says_so_in_one_sentence() {
    let mut sandbox = Sandbox::with_mock("device.c", "");
    let run = ["run", "--filter", KNOWN_BUG];
    sandbox.on_pocl(&[&run[..], &["--out", "old"]].concat()).expect(0, &["0 failed"]);
    sandbox.variables = vec![("MOCK", "next_version")];
    sandbox.on_pocl(&[&run[..], &["--out", "new"]].concat()).expect(0, &["1 known bug"]);
    let known = sandbox.records("new").into_iter().find(|record| record["status"] == "fail").unwrap();
    assert!(known["bug"].is_string() && known["meaning"] == "known_bug" && known["impact"] == "wrong_results");
    sandbox.run(&["compare", "old", "new"]).expect(0, &[]);
    sandbox.on_pocl(&[&run[..], &["--no-builtin-waivers"]].concat()).expect(1, &["do not ship"]);
    sandbox.write("p.yaml", "name: lab\n");
    sandbox.run(&["report", "new", "--profile", "p.yaml", "--out", "q"]).expect(1, &["not qualified. Failures: "]);

    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, ""), lut_case("b", OFF_BY_ONE, "")]));
    sandbox.variables.clear();
    sandbox.on_pocl(&["run", "c.yaml", "--out", "reports/before"]).expect(1, &[]);
    sandbox.variables = vec![("MOCK", "next_version")];
    sandbox.on_pocl(&["run", "c.yaml", "--out", "after"]).expect(1, &["clconform compare reports/before after"]);
    let compared = sandbox.run(&["compare", "reports/before", "after"]).expect(0, &[" to 99.0: roll out."]);
    let ran = sandbox.on_pocl(&["run", "c.yaml", "--baseline", "reports/before", "--out", "r"]).expect(0, &[]);
    assert_eq!(last_sentence(&ran), last_sentence(&compared));
    for file in ["r/index.html", "r/changes.html", "r/junit.xml"] {
        assert!(sandbox.read(file).contains(last_sentence(&ran)), "{file}");
    }
    assert!(!sandbox.read("r/junit.xml").contains("<failure"));
}

fn a_built_in_that_starts_to_compute_another_fails_although_it_has_a_known_bug() {
    let mut sandbox = Sandbox::new();
    let run = |out| ["run", "--filter", "builtin/tanh/lanes=1/type=f32/", "--out", out];
    sandbox.on_pocl(&run("old")).expect(0, &[]);
    sandbox.variables.push(("POCL_EXTRA_BUILD_FLAGS", "-D_cl_tanh=_cl_sinh"));
    sandbox.on_pocl(&run("new")).expect(1, &["do not ship. New: in `tanh`"]);
    sandbox.run(&["compare", "old", "new"]).expect(1, &["do not roll out. New: in `tanh`"]);
}

fn an_accepted_failure_carries_over_until_it_gets_worse() {
    let mut sandbox = Sandbox::with_mock("device.c", "");
    let with_errors = |count: usize, size: usize| {
        let ending = format!("int v = table[src[i]]; dst[i] = i >= {count} ? v : v < 128 ? v + {size} : v - {size};");
        case_file(&[lut_case("a", &ending, "matrix: {src.seed: [1, 2]}"), lut_case("b", "dst[i] = missing;", "")])
    };
    sandbox.write("c.yaml", with_errors(10, 5));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(1, &["3 failed"]);
    sandbox.run(&["accept", "r", "--out", "w.yaml", "--filter", "lut/c"]).expect(2, &["matches no failure"]);
    sandbox.run(&["accept", "r", "--out", "w.yaml"]).expect(0, &["2 waivers"]);
    sandbox.run(&["accept", "r", "--out", "w.yaml", "--filter", "lut/a"]).expect(2, &["left alone"]);
    sandbox.variables = vec![("MOCK", "next_version")];
    for (count, size, status, words) in
        [(10, 5, 0, "3 waived"), (9, 4, 0, "3 waived"), (11, 5, 1, "more wrong values"), (9, 6, 1, "a larger error")]
    {
        sandbox.write("c.yaml", with_errors(count, size));
        sandbox.on_pocl(&["run", "c.yaml", "--waivers", "w.yaml"]).expect(status, &[words]);
    }
}

fn a_baseline_is_not_replaced_by_less() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, ""), lut_case("b", SOUND, "")]));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "whole"]).expect(0, &[]);
    sandbox.on_pocl(&["run", "c.yaml", "--filter", "lut/a", "--out", "part"]).expect(0, &[]);
    sandbox.run(&["baseline", "part", "--out", "b.gz"]).expect(0, &["was filtered"]);
    sandbox.run(&["compare", "b.gz", "whole"]).expect(0, &["cannot say. The baseline was filtered"]);
    sandbox.run(&["baseline", "whole", "--out", "b.gz"]).expect(0, &[]);
    sandbox.run(&["baseline", "part", "--out", "b.gz"]).expect(2, &["was filtered", "left alone"]);
    sandbox.run(&["compare", "b.gz", "whole"]).expect(0, &["roll out"]);
}

fn each_filter_must_match_something() {
    for command in ["run", "list", "bench"] {
        let filters = [command, "--filter", "lut", "--filter", "sobell"];
        Sandbox::new().run(&filters).expect(2, &["--filter sobell matches no check"]);
    }
}

fn cargo_test_fails_without_a_device_and_takes_a_baseline() {
    let mut sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", OFF_BY_ONE, "")]));
    sandbox.variables = vec![("CLCONFORM_PATHS", "c.yaml"), ("CLCONFORM_DRIVER", "pocl.icd"), ("CLCONFORM_OUT", "r")];
    sandbox.as_cargo_test(&[]).expect(1, &["these cases fail"]);
    sandbox.run(&["baseline", "r", "--out", HARNESS_BASELINE]).expect(0, &[]);
    sandbox.as_cargo_test(&[]).expect(0, &["roll out. 1 other failure in the baseline too"]);

    let mut sandbox = Sandbox::with_mock("device.c", "no_devices");
    sandbox.variables.extend([("CLCONFORM_DRIVER", "pocl.icd"), ("CLCONFORM_FILTER", "lut/regions/")]);
    sandbox.as_cargo_test(&[]).expect(1, &["no usable OpenCL device", "CLCONFORM_DEVICE=reference"]);
    sandbox.variables.push(("CLCONFORM_DEVICE", "reference"));
    sandbox.as_cargo_test(&[]).expect(0, &[]);
}
