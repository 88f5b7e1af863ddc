//! Baselines, waivers, qualification, shards, resuming and run folders.

use crate::support::*;

tests![
    a_comparison_tells_breakage_from_drift,
    a_case_that_is_ranked_last_can_move_to_the_full_tier,
    waivers_stay_visible_and_decide_the_verdict,
    shards_and_a_killed_run_give_the_records_of_one_run,
    a_doubled_sigterm_leaves_a_report,
    no_folder_is_destroyed,
    a_wrong_output_gets_no_time,
    a_waiver_accepts_a_lost_capability,
];

fn a_comparison_tells_breakage_from_drift() {
    let (sandbox, loose) = (Sandbox::new(), "tolerance: {abs: 1}");
    let run = |cases: &[String], more: &[&str]| {
        sandbox.write("c.yaml", case_file(cases));
        sandbox.on_pocl(&[&["run", "c.yaml", "--out", "r"], more].concat())
    };
    run(&[lut_case("a", SOUND, ""), lut_case("b", SOUND, loose)], &[]).expect(0, &[]);
    sandbox.run(&["baseline", "r", "--out", "old.gz"]).expect(0, &["2 records"]);
    sandbox.run(&["compare", "old.gz", "r"]).expect(0, &["nothing changed", "speed was not compared"]);
    run(&[lut_case("a", SOUND, ""), lut_case("b", OFF_BY_ONE, loose)], &["--baseline", "old.gz"])
        .expect(0, &["drift: 1", "worse: the worst error in integer steps went from 0 to 1", "from 0 to 200 of 200"]);
    sandbox.run(&["compare", "old.gz", "r", "--fail-on-drift", "--out", "changes"]).expect(1, &["drift: 1"]);
    run(&[lut_case("a", OFF_BY_ONE, "")], &["--baseline", "old.gz"])
        .expect(1, &["new failure: 1", "vanished check: 1"]);
    assert_eq!(sandbox.records("r")[0]["meaning"], "new_failure");
    sandbox.run(&["report", "r", "--baseline", "r", "--out", "again"]).expect(0, &["1 known"]);
    assert_eq!(sandbox.records("again")[0]["meaning"], "known_failure");
}

fn a_case_that_is_ranked_last_can_move_to_the_full_tier() {
    let sandbox = Sandbox::new();
    let write_cases = |tier: &str| {
        let of_box = "op: box_filter, inputs: {src: {pattern: noise, size: [9, 5]}}, variants: [plain]";
        let needed = format!("{{name: needed, {of_box}, params: {{ksize: [3, 3], border: reflect}}}}");
        let spare = format!("{{name: spare, tier: {tier}, {of_box}, params: {{ksize: [3, 3], border: replicate}}}}");
        sandbox.write("c.yaml", format!("cases: [{spare}, {needed}]"));
    };
    write_cases("quick");
    sandbox.on_pocl(&["run", "c.yaml", "--out", "old"]).expect(0, &["2 passed"]);
    sandbox.on_pocl(&["faults", "c.yaml", "--filter", "reflect-is-reflect101", "--out", "f"]).expect(0, &[]);
    let ranked = sandbox.on_pocl(&["rank", "c.yaml", "--faults", "f"]).expect(0, &[]);
    let rows = Vec::from_iter(ranked.text.lines().skip(1).map(|line| Vec::from_iter(line.split_whitespace())));
    let catches = Vec::from_iter(rows.iter().map(|row| (row[3], row[0])));
    assert_eq!(catches, [("box_filter/needed", "1"), ("box_filter/spare", "0")]);
    sandbox.on_pocl(&["rank", "c.yaml", "--faults", "old"]).expect(2, &["cannot read old/faults.json"]);

    write_cases("full");
    sandbox.on_pocl(&["run", "c.yaml", "--baseline", "old", "--out", "new"]).expect(0, &["1 passed"]);
    sandbox.run(&["compare", "old", "new"]).expect(0, &["nothing changed"]);
}

fn waivers_stay_visible_and_decide_the_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, ""), lut_case("b", OFF_BY_ONE, "")]));
    let waiver =
        |id: &str, status: &str| format!("- {{device: 'pocl*', id: 'lut/{id}/*', status: {status}, reason: known}}\n");
    sandbox.write("w.yaml", format!("waivers:\n{}{}", waiver("a", "fail"), waiver("b", "fail")));
    sandbox.write("other.yaml", format!("waivers:\n{}", waiver("b", "crash")));
    sandbox.on_pocl(&["run", "c.yaml", "--waivers", "other.yaml", "--out", "r"]).expect(1, &["1 failed"]);
    let info: serde_json::Value = serde_json::from_str(&sandbox.read("r/run.json")).unwrap();
    sandbox.write("p.yaml", format!("name: lab\nrequired: [lut]\nrepeats: 2\nsuite: {}\n", info["suite_digest"]));
    let args = ["run", "c.yaml", "--waivers", "w.yaml", "--profile", "p.yaml"];
    sandbox.on_pocl(&args).expect(0, &["qualified with waivers", "waived 1: known", "`lut/a/*` is no longer needed"]);
    sandbox.on_pocl(&[&args[..], &["--filter", "lut/a"]].concat()).expect(1, &["not qualified", "filtered"]);
    sandbox.write("both.yaml", case_file(&[lut_case("a", OFF_BY_ONE, ""), lut_case("b", OFF_BY_ONE, "")]));
    sandbox.on_pocl(&["run", "both.yaml", "--waivers", "w.yaml"]).expect(0, &["waived 2: known"]);
}

fn shards_and_a_killed_run_give_the_records_of_one_run() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.yaml",
        case_file(&[lut_case("a", SOUND, &format!("matrix: {{src.seed: {:?}}}", Vec::from_iter(0..1500)))]),
    );
    sandbox.on_pocl(&["run", "c.yaml", "--out", "whole"]).expect(0, &["1500 passed"]);
    for shard in ["1", "2", "3"] {
        sandbox.on_pocl(&["run", "c.yaml", "--shard", &format!("{shard}/3"), "--out", shard]).expect(0, &["one shard"]);
    }
    sandbox.run(&["report", "1", "2", "--out", "merged"]).expect(1, &["incomplete"]);
    sandbox.run(&["report", "1", "2", "3", "--out", "merged"]).expect(0, &["these cases pass."]);
    assert_eq!(sandbox.records("merged"), sandbox.records("whole"));

    let mut killed = sandbox.run_until_a_record("killed", &[]);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    sandbox.write("killed/results.jsonl", sandbox.read("killed/results.jsonl") + "{\"id\":\"lut/a/sr");
    sandbox.on_pocl(&["run", "c.yaml", "--out", "killed", "--resume"]).expect(0, &["1500 passed"]);
    assert_eq!(sandbox.records("killed"), sandbox.records("whole"));

    sandbox.write("c.yaml", case_file(&[lut_case("b", SOUND, "")]));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "killed", "--resume"]).expect(2, &["cannot resume"]);
    sandbox.on_pocl(&["run", "c.yaml", "--out", "other"]).expect(0, &[]);
    sandbox.run(&["report", "1", "other", "--out", "mixed"]).expect(2, &["different suites"]);
}

fn a_doubled_sigterm_leaves_a_report() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, ""), lut_case("b", ENDLESS, "")]));
    let mut run = sandbox.run_until_a_record("r", &["--jobs", "1", "--timeout", "3"]);
    let twice = "sleep 0.2; kill $0; sleep 0.1; kill $0";
    Ran::of(&mut sandbox.command("sh", &["-c", twice, &run.id().to_string()])).expect(0, &[]);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert!(sandbox.read("r/index.html").contains("Can I ship"));
}

fn no_folder_is_destroyed() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    sandbox.write("mine/index.html", "mine");
    sandbox.on_pocl(&["run", "c.yaml", "--out", "mine"]).expect(2, &["is not a run"]);
    assert_eq!(sandbox.read("mine/index.html"), "mine");
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(0, &[]);
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r", "--baseline", "./r"]).expect(2, &["would destroy"]);
    let lock = std::fs::File::open(sandbox.path("r/.clconform-lock")).unwrap();
    lock.lock().unwrap();
    sandbox.on_pocl(&["run", "c.yaml", "--out", "r"]).expect(2, &["another clconform"]);
    assert_eq!(sandbox.records("r").len(), 1);
}

fn a_wrong_output_gets_no_time() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("right", SOUND, ""), lut_case("wrong", OFF_BY_ONE, "")]));
    sandbox
        .on_pocl(&["bench", "c.yaml", "--size", "64x48", "--device", "type:cpu", "--out", "r"])
        .expect(1, &["1 passed, 1 failed"]);
    let timing: serde_json::Value = serde_json::from_str(&sandbox.read("r/bench.jsonl")).unwrap();
    assert_eq!((&timing["workload"], &timing["size"]), (&"right".into(), &serde_json::json!([64, 48])));
}

fn a_waiver_accepts_a_lost_capability() {
    let sandbox = Sandbox::new();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "old"]).expect(0, &[]);
    let richer = sandbox.read("old/run.json").replacen("\"extensions\": [", "\"extensions\": [\"cl_gone\",", 1);
    sandbox.write("old/run.json", richer);
    sandbox.write("w.yaml", "waivers: [{device: 'pocl*', capability: cl_gone, reason: unused here}]");
    let run = ["run", "c.yaml", "--baseline", "old"];
    sandbox.on_pocl(&run).expect(1, &["cl_gone"]);
    sandbox.on_pocl(&[&run[..], &["--waivers", "w.yaml"]].concat()).expect(0, &["cl_gone", "unused here"]);
}
