//! No blame for a sound driver: neither for the host's trouble, nor for what a modest device lacks.

use crate::support::*;

tests![
    sigterm_to_every_process_leaves_no_failure,
    a_suspended_run_does_not_time_out,
    a_missing_temporary_folder_gives_no_verdict,
    too_few_file_descriptors_give_no_verdict,
    a_slow_first_launch_is_no_hang,
    a_space_in_the_temporary_folder_fails_no_build,
    a_drivers_strings_end_at_their_first_nul,
    an_unavailable_device_leaves_the_others_of_its_driver,
    a_device_without_a_compiler_is_not_failed,
    a_kernel_limited_to_small_groups_gets_another_plan,
    a_device_of_opencl_1_1_gets_no_newer_call,
    a_group_beyond_an_understated_limit_is_tried_and_may_be_refused,
];

const RUN: [&str; 6] = ["run", "c.yaml", "--driver", "pocl.icd", "--out", "r"];

fn with_checks(count: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let matrix = format!("matrix: {{src.seed: {:?}}}", Vec::from_iter(0..count));
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, &matrix)]));
    sandbox
}

/// Runs `script` with $0 set to the run's process and those of its workers.
fn signal_all(sandbox: &Sandbox, run: &std::process::Child, script: &str) {
    let parent = run.id();
    let mut processes = format!("{parent} ");
    for process in std::fs::read_dir("/proc").unwrap().flatten() {
        let status = std::fs::read_to_string(process.path().join("status")).unwrap_or_default();
        if status.contains(&format!("PPid:\t{parent}\n")) {
            processes += &format!("{} ", process.file_name().display());
        }
    }
    Ran::of(&mut sandbox.command("sh", &["-c", script, &processes]));
}

fn sigterm_to_every_process_leaves_no_failure() {
    let sandbox = with_checks(3000);
    let mut run = sandbox.run_until_a_record("r", &[]);
    signal_all(&sandbox, &run, "kill $0");
    assert_eq!(run.wait().unwrap().code(), Some(130));
    sandbox.run(&[&RUN[..], &["--resume"]].concat()).expect(0, &["3000 passed"]);
}

fn a_suspended_run_does_not_time_out() {
    let sandbox = with_checks(3000);
    sandbox.run(&[&RUN[..4], &["--filter", "src.seed=0/"]].concat()).expect(0, &[]);
    let mut run = sandbox.run_until_a_record("r", &["--timeout", "4"]);
    signal_all(&sandbox, &run, "kill -STOP $0; sleep 5; kill -CONT $0");
    assert_eq!(run.wait().unwrap().code(), Some(0));
}

fn a_missing_temporary_folder_gives_no_verdict() {
    let mut sandbox = with_checks(1);
    sandbox.variables.push(("TMPDIR", "no-such-folder"));
    let ran = sandbox.run(&RUN).expect(2, &["no-such-folder"]);
    assert!(!ran.text.contains("these cases pass"));
}

fn too_few_file_descriptors_give_no_verdict() {
    let sandbox = with_checks(1);
    let limited = ["-c", "ulimit -n 7; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_clconform")];
    let ran = Ran::of(&mut sandbox.command("sh", &[&limited[..], &RUN].concat())).expect(2, &["open files"]);
    assert!(!ran.text.contains("these cases pass"));
}

fn a_slow_first_launch_is_no_hang() {
    let sandbox = Sandbox::with_mock("device.c", "slow_first_launch");
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    // This fills the driver's cache, so that the build is quick.
    Ran::of(sandbox.clconform(&RUN).env("MOCK", "")).expect(0, &[]);
    sandbox.run(&[&RUN[..], &["--timeout", "2.5"]].concat()).expect(0, &["1 passed"]);
}

fn a_space_in_the_temporary_folder_fails_no_build() {
    let sandbox = Sandbox::new();
    let mut run = sandbox.clconform(&["run", "--driver", "pocl.icd", "--filter", "build_commands/headers/"]);
    Ran::of(run.env("TMPDIR", sandbox.path(""))).expect(0, &["passed, 0 failed\n"]);
}

fn a_drivers_strings_end_at_their_first_nul() {
    let sandbox = Sandbox::with_mock("device.c", "overstated_strings");
    let listed = sandbox.on_pocl(&["devices", "--json"]).expect(0, &["\"cl_khr_fp64\"", "\"Acme\""]);
    assert!(!listed.text.contains("SECRET"));
}

fn an_unavailable_device_leaves_the_others_of_its_driver() {
    let mut sandbox = Sandbox::with_mock("device.c", "first_unavailable");
    sandbox.variables.push(("POCL_DEVICES", "basic basic"));
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    sandbox.run(&RUN).expect(0, &["1 passed", "available"]);
}

fn a_device_without_a_compiler_is_not_failed() {
    let sandbox = Sandbox::with_mock("device.c", "no_compiler");
    let filters = ["--filter", "lut/regions/", "--filter", "buffer_commands/transfers/"];
    sandbox.on_pocl(&[&["run"][..], &filters].concat()).expect(0, &["0 failed", "compiler"]);
}

fn a_kernel_limited_to_small_groups_gets_another_plan() {
    let sandbox = Sandbox::with_mock("device.c", "small_kernel_groups");
    sandbox.on_pocl(&["run", "--filter", "clahe/no_residual", "--out", "r"]).expect(0, &[]);
    assert!(sandbox.records("r").iter().all(|record| record["status"] == "pass"));
}

fn a_device_of_opencl_1_1_gets_no_newer_call() {
    let sandbox = Sandbox::with_mock("device.c", "opencl_1_1");
    let run = ["run", "--filter", "atomics/one_counter/", "--filter", "image_read/samplers/"];
    sandbox.on_pocl(&run).expect(0, &["0 failed", "calls of OpenCL 1.2"]);
}

fn a_group_beyond_an_understated_limit_is_tried_and_may_be_refused() {
    let sandbox = Sandbox::with_mock("device.c", "small_kernel_groups,like_nvidia");
    let in_groups_of =
        |size: &str| lut_case(&format!("of_{size}"), SOUND, "").replace("local: [8]", &format!("local: [{size}]"));
    sandbox.write("c.yaml", case_file(&[in_groups_of("100"), in_groups_of("200")]));
    sandbox.run(&RUN).expect(0, &["1 passed", "1 skipped", "work-groups of [200]; the limit is 64"]);
}
