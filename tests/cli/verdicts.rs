//! No yes that was not earned.

use crate::support::*;

tests![
    a_required_device_must_judge_something,
    a_resumed_run_is_judged_by_the_waivers_of_today,
    the_only_shard_is_a_whole_run,
    a_profile_needs_a_device,
    the_order_of_a_merge_does_not_matter,
    a_waiver_excuses_only_its_own_failure,
    a_yes_says_what_it_is_a_yes_to,
    event_times_of_zero_fail,
    a_crash_at_the_end_of_an_application_fails,
    a_hang_on_release_fails,
    a_hang_on_exit_fails,
    a_retry_by_nextest_keeps_the_first_failure,
];

const WAIVER: &str = "waivers:\n- {device: 'pocl*', id: 'lut/*', status: fail, reason: known";

fn with_case(ending: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", ending, "")]));
    sandbox
}

fn a_required_device_must_judge_something() {
    let sandbox = Sandbox::with_mock("device.c", "embedded");
    sandbox.write("c.yaml", include_str!("cases/skipped_device.yaml"));
    sandbox.on_pocl(&["run", "c.yaml", "--require", "type:cpu"]).expect(1, &["1 skipped", "required device"]);
    sandbox.on_pocl(&["run", "c.yaml"]).expect(1, &["every device check was skipped"]);
}

fn a_resumed_run_is_judged_by_the_waivers_of_today() {
    let sandbox = with_case(OFF_BY_ONE);
    sandbox.write("w.yaml", format!("{WAIVER}}}"));
    sandbox.on_pocl(&["run", "c.yaml", "--waivers", "w.yaml", "--out", "r"]).expect(0, &["waived 1"]);
    let finished =
        || serde_json::from_str::<serde_json::Value>(&sandbox.read("r/run.json")).unwrap()["finished"].take();
    let first_end = finished();
    sandbox.on_pocl(&["run", "c.yaml", "--resume", "--out", "r"]).expect(1, &["1 failed"]);
    assert_eq!(finished(), first_end, "nothing ran, so the date stays");
}

fn the_only_shard_is_a_whole_run() {
    let sandbox = with_case(SOUND);
    sandbox.write("p.yaml", "name: lab\nrequired: [clahe]\n");
    sandbox.on_pocl(&["run", "c.yaml", "--profile", "p.yaml", "--shard", "1/1"]).expect(1, &["not qualified"]);
}

fn a_profile_needs_a_device() {
    let sandbox = Sandbox::new();
    sandbox.write("p.yaml", "name: lab\n");
    let run = ["run", "--filter", "lut/regions/", "--profile", "p.yaml", "--device", "reference"];
    sandbox.run(&run).expect(1, &["no device was tested"]);
}

fn the_order_of_a_merge_does_not_matter() {
    let sandbox = Sandbox::new();
    sandbox.write("p.yaml", "name: lab\nrequired: [clahe]\n");
    let run = ["run", "--filter", "lut/regions/isolated=true/src.offset=0/", "--out"];
    sandbox.on_pocl(&[&run[..], &["sound"]].concat()).expect(0, &[]);
    let faulty = ["faulty", "--inject", "differs-from-run-to-run", "--jobs", "1"];
    let unqualified = ["unqualified", "--profile", "p.yaml"];
    for other in [&faulty[..], &unqualified] {
        sandbox.on_pocl(&[&run[..], other].concat()).expect(1, &[]);
        let forwards = sandbox.run(&["report", "sound", other[0], "--out", "a"]).status;
        let backwards = sandbox.run(&["report", other[0], "sound", "--out", "b"]).status;
        assert!(forwards != 0 && forwards == backwards, "{forwards} and {backwards}");
    }
}

fn a_waiver_excuses_only_its_own_failure() {
    let sandbox = with_case(OFF_BY_ONE);
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(1, &[]);
    let digest = &sandbox.records("r")[0]["output_digest"];
    sandbox.write("w.yaml", format!("{WAIVER}, kind: values, output_digest: {digest}}}"));
    let run = || sandbox.on_pocl(&["run", "c.yaml", "--waivers", "w.yaml"]);
    run().expect(0, &["waived 1: known [values]"]);
    for other_fault in ["dst[i] = table[src[i]] ^ 2;", "dst[i] = table[src[i]] ^ 1; if (!i) dst[n] = 0;"] {
        sandbox.write("c.yaml", case_file(&[lut_case("a", other_fault, "")]));
        run().expect(1, &["1 failed"]);
    }
}

fn a_yes_says_what_it_is_a_yes_to() {
    let ran = with_case(SOUND).on_pocl(&["run", "c.yaml"]);
    let ran = ran.expect(0, &["these cases pass.\n  This is for c.yaml, quick tier: 1 check judged, 0 skipped."]);
    assert!(!ran.text.contains("fit to ship"));
}

fn event_times_of_zero_fail() {
    let sandbox = Sandbox::with_mock("life.c", "zero_times");
    sandbox.on_pocl(&["run", "--filter", "event_times/in_order/", "--out", "r"]).expect(1, &[]);
    assert_eq!(sandbox.records("r")[0]["failure"]["kind"], "event_times");
}

fn expect_bad_end(fault: &'static str, status: &str, phase: &str) {
    let sandbox = Sandbox::with_mock("life.c", fault);
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    let run = sandbox.on_pocl(&["run", "c.yaml", "--timeout", "10", "--out", "r"]);
    run.expect(1, &["1 passed", "process/release_and_exit"]);
    let record = &sandbox.records("r")[1];
    assert_eq!([&record["status"], &record["phase"]], [status, phase]);
}

fn a_crash_at_the_end_of_an_application_fails() {
    expect_bad_end("crash_on_release", "crash", "release");
    expect_bad_end("crash_on_first_release", "flaky", "release");
    expect_bad_end("crash_on_exit", "crash", "exit");
}

fn a_hang_on_release_fails() {
    expect_bad_end("hang_on_release", "timeout", "release");
}

fn a_hang_on_exit_fails() {
    expect_bad_end("hang_on_exit", "timeout", "exit");
}

fn a_retry_by_nextest_keeps_the_first_failure() {
    let mut sandbox = Sandbox::with_mock("life.c", "");
    let mut try_as_nextest = |behaviour, run| {
        sandbox.variables = vec![("MOCK", behaviour), ("NEXTEST_RUN_ID", run), ("CLCONFORM_DRIVER", "pocl.icd")];
        sandbox.as_cargo_test(&["--exact", "pocl-cpu::event_times/in_order"]).status
    };
    assert_eq!(try_as_nextest("zero_times", "one"), 1);
    assert_eq!(try_as_nextest("", "one"), 1, "the retry passes, but the check is flaky");
    assert_eq!(try_as_nextest("", "another"), 0);
}
