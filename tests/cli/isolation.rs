//! Broken kernels and drivers each give the right record, while the rest goes on.

use crate::support::*;

tests![
    each_kind_of_breakage_gets_its_record,
    a_check_that_passes_in_a_fresh_worker_is_flaky,
    broken_drivers_fail_the_run_while_the_rest_go_on,
    a_device_that_always_hangs_is_given_up,
    a_planted_error_is_named_by_its_level,
    a_missing_required_device_fails,
];

fn each_kind_of_breakage_gets_its_record() {
    let wide = "tolerance: {abs: 255, outliers: 0.05}";
    let table = [
        ("build", "nonsense;", "", "error", "undeclared identifier"),
        ("crash", "*(volatile global int *)(size_t)(n & 8) = 1;", "", "crash", "run phase"),
        ("hang", ENDLESS, "", "timeout", "run phase"),
        ("input", "dst[i] = table[src[i]]; if (i == 7) src[i] ^= 1;", wide, "fail", "read-only input `src`"),
        ("pixel", "dst[i] = table[src[i]] ^ (i == 43);", "", "fail", "1 of 200 values differ; first at x=3 y=1"),
        ("sound", SOUND, "", "pass", ""),
        ("stray", "dst[i] = table[src[i]]; if (!i) dst[n] = 0;", wide, "fail", "guard band after `dst`, at byte 1"),
        ("unwritten", "if (i != 9) dst[i] = table[src[i]];", wide, "fail", "1 value was left unwritten"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&table.map(|(name, ending, extra, ..)| lut_case(name, ending, extra))));
    sandbox.on_pocl(&["run", "c.yaml", "--timeout", "8", "--out", "r"]).expect(1, &["1 passed, 7 failed"]);
    for (record, (.., status, reason)) in sandbox.records("r").iter().zip(table) {
        assert!(record["status"] == status && record["reason"].as_str().unwrap().contains(reason), "{record}");
    }
}

fn a_check_that_passes_in_a_fresh_worker_is_flaky() {
    let sandbox = Sandbox::new();
    let args = [
        "run",
        "--filter",
        "lut/regions/isolated=true/src.offset=0/",
        "--inject",
        "differs-from-run-to-run",
        "--jobs",
        "1",
        "--out",
        "r",
    ];
    sandbox.on_pocl(&args).expect(1, &["FLAKY"]);
    let flaky = sandbox.records("r").into_iter().find(|record| record["status"] == "flaky").unwrap();
    assert!(flaky["ran_before"][0].as_str().unwrap().starts_with("lut/regions/"));
}

fn broken_drivers_fail_the_run_while_the_rest_go_on() {
    let sandbox = Sandbox::new();
    for (name, body) in [("crash", "__builtin_trap();"), ("hang", "for (;;) sleep(1);")] {
        sandbox.write(
            "mock.c",
            format!("unsigned sleep(unsigned); __attribute__((constructor)) void start(void) {{ {body} }}"),
        );
        Ran::of(&mut sandbox.command("cc", &["-shared", "-fPIC", "mock.c", "-o", &format!("{name}.so")]))
            .expect(0, &[]);
        sandbox.write(&format!("drivers/{name}.icd"), sandbox.path(&format!("{name}.so")).to_str().unwrap());
    }
    sandbox.write("drivers/missing.icd", "libmissing.so.1\n");
    sandbox.write("c.yaml", case_file(&[lut_case("sound", SOUND, "")]));
    let args = ["run", "c.yaml", "--driver", "drivers", "--driver", "pocl.icd", "--timeout", "10", "--out", "r"];
    sandbox.on_pocl(&args).expect(1, &["1 passed", "died in the load phase", "no answer", "cannot be loaded"]);
    assert_eq!(sandbox.records("r").len(), 1, "a driver that is named twice counts once");
}

fn a_device_that_always_hangs_is_given_up() {
    let sandbox = Sandbox::new();
    let hang = |n: usize| lut_case(&format!("hang{n}"), ENDLESS, "matrix: {src.seed: [1, 2, 3, 4, 5]}");
    sandbox.write("c.yaml", case_file(&Vec::from_iter((0..5).map(hang))));
    sandbox.on_pocl(&["run", "c.yaml", "--timeout", "0.3", "--jobs", "1", "--out", "r"]).expect(1, &["25 failed"]);
    assert_eq!(sandbox.records("r").iter().filter(|record| record["status"] == "timeout").count(), 8);
}

fn a_planted_error_is_named_by_its_level() {
    let sandbox = Sandbox::new();
    let id = "pyramid_blend/levels/levels=4/scale=global/seam=false/plain";
    sandbox.on_pocl(&["run", "--filter", id, "--inject", "middle-level-miscompiled", "--out", "r"]).expect(1, &[]);
    assert_eq!(sandbox.records("r")[0]["failure"]["stage"], "level 1 y laplacian of picture 1");
}

fn a_missing_required_device_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("sound", SOUND, "")]));
    sandbox.on_pocl(&["run", "c.yaml", "--require", "type:cpu"]).expect(0, &["these cases pass."]);
    sandbox.on_pocl(&["run", "c.yaml", "--require", "pocl"]).expect(1, &["required device `pocl` is missing"]);
    sandbox.on_pocl(&["run", "c.yaml", "--device", "type:gpu"]).expect(2, &["matches no device"]);
}
