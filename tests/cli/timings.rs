//! What `bench` times and checks. No test here depends on how long anything takes.

use crate::support::*;
use serde_json::Value;

tests![
    each_sample_of_a_cold_build_is_a_new_program_and_twice_the_time_is_a_regression,
    slower_transfers_of_a_second_driver_are_a_regression,
    an_output_that_goes_wrong_in_the_timed_passes_fails
];

fn each_sample_of_a_cold_build_is_a_new_program_and_twice_the_time_is_a_regression() {
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("POCL_CACHE_DIR", "cache"));
    sandbox
        .on_pocl(&["bench", "--filter", "cold_build", "--device", "type:cpu", "--out", "r"])
        .expect(0, &["1 passed"]);
    let mut timing: Value = sandbox.read("r/bench.jsonl").parse().unwrap();
    let samples = timing["samples_us"].as_array().unwrap().len();
    let compiled = Ran::of(&mut sandbox.command("find", &["cache", "-name", "salted_window.so"])).text;
    assert!(samples >= 9 && compiled.lines().count() >= samples, "{samples} samples of\n{compiled}");

    Ran::of(&mut sandbox.command("cp", &["-r", "r", "slower"])).expect(0, &[]);
    timing["scatter"] = 0.01.into();
    for (run, microseconds) in [("r", 3e5), ("slower", 6e5)] {
        timing["median_us"] = microseconds.into();
        timing["interval_us"] = vec![microseconds; 2].into();
        sandbox.write(&format!("{run}/bench.jsonl"), format!("{timing}\n"));
    }
    sandbox.run(&["compare", "r", "slower"]).expect(1, &["cold_build/", "2.00 times"]);
}

fn slower_transfers_of_a_second_driver_are_a_regression() {
    let sandbox = Sandbox::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock/slow_driver.c");
    let flags = ["-shared", "-fPIC", "-Wall", "-Werror", "-DDRIVER=\"libpocl.so.2\"", "-DPERCENT=0", source];
    Ran::of(sandbox.command("cc", &flags).args(["-o", "second.so"])).expect(0, &[]);
    // So wide a band needs no second lap.
    let bench = ["bench", "--device", "type:cpu", "--noise", "1000", "--out", "r"];
    let filters =
        ["--filter", "host/upload", "--filter", "host/read", "--filter", "host/map", "--filter", "host/launch"];
    sandbox.on_pocl(&[&bench[..], &filters, &["--driver", "./second.so"]].concat()).expect(0, &["5 passed"]);

    let mut timings: Vec<Value> = sandbox.read("r/bench.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    let (first, second) = timings.split_at_mut(5);
    for (was, is) in first.iter().zip(second) {
        let rounds = was["rounds_us"].as_array().unwrap();
        assert_eq!(rounds.len(), is["rounds_us"].as_array().unwrap().len());
        is["rounds_us"] = rounds.iter().map(|time| 1.2 * time.as_f64().unwrap()).collect();
    }
    sandbox.write("r/bench.jsonl", timings.iter().map(|timing| format!("{timing}\n")).collect::<String>());
    let said = ["slowdown: 5", "upload/", "read_back/", "map_write/", "map_read/", "launch_latency/", "1.20 times"];
    sandbox.run(&["compare", "r", "r", "--match", "pocl-cpu=pocl-cpu-2"]).expect(1, &said);
}

fn an_output_that_goes_wrong_in_the_timed_passes_fails() {
    let sandbox = Sandbox::new();
    let right_only_once = "uchar right = table[src[i]]; dst[i] = (dst[i] | 1) == (right | 1) ? right ^ 1 : right;";
    sandbox.write("c.yaml", case_file(&[lut_case("once", right_only_once, "")]));
    sandbox.on_pocl(&["bench", "c.yaml", "--device", "type:cpu", "--out", "r"]).expect(1, &["in the timed passes"]);
}
