//! `clconform fuzz`, on Oclgrind because it builds quickly and has a bug that one small program shows.

use crate::support::*;
use serde_json::Value;

tests![
    a_failing_program_becomes_a_small_named_finding,
    a_named_program_is_cut_down_although_its_bug_is_known,
    shards_of_a_campaign_make_one_whole_run,
    a_timed_campaign_is_a_whole_run_of_what_it_got_to,
    an_interrupted_campaign_keeps_its_records,
    a_program_is_not_judged_under_looser_math_than_it_is_written_for,
];

/// Two programs that convert a negative float with `_rtn` or `_rtp`.
const ROUNDING: [&str; 2] = ["1", "158"];

fn fuzz(sandbox: &Sandbox, args: &[&str]) -> Ran {
    sandbox.run(&[&["fuzz", "--driver", OCLGRIND, "--jobs", "1", "--timeout", "120"], args].concat())
}

fn findings(sandbox: &Sandbox, run: &str) -> Vec<Value> {
    let list: Value = serde_json::from_str(&sandbox.read(&format!("{run}/findings/findings.json"))).unwrap();
    list["findings"].as_array().unwrap().clone()
}

fn a_failing_program_becomes_a_small_named_finding() {
    let sandbox = Sandbox::new();
    let args = ["--only", ROUNDING[0], "--only", ROUNDING[1], "--shrink-for", "10m", "--out", "r"];
    fuzz(&sandbox, &args)
        .expect(1, &["1 finding from 2 programs", "looks like oclgrind-rounds-negative-values-the-other-way"]);
    let finding = &findings(&sandbox, "r")[0];
    let source = finding["source"].as_str().unwrap();
    assert!(source.lines().count() <= 15 && source.contains("_rt"), "{source}");
    assert!(sandbox.read("r/fuzz.html").contains("kernel void generated"));

    let folder = format!("r/findings/{}", finding["folder"].as_str().unwrap());
    assert!(sandbox.read(&format!("{folder}/report.txt")).contains("compiled and run here, and it shows the fault"));
    let case = format!("{folder}/case.yaml");
    sandbox.run(&["run", &case, "--driver", OCLGRIND, "--out", "again"]).expect(1, &["1 failed"]);
    sandbox.on_pocl(&["run", &case, "--out", "again"]).expect(0, &["1 passed"]);

    sandbox.run(&["report", "r", "--out", "merged"]).expect(1, &[]);
    assert!(sandbox.path(&folder.replacen('r', "merged", 1)).join("repro.c").exists());
    assert!(sandbox.read("merged/index.html").contains("fuzz.html"));
}

fn a_named_program_is_cut_down_although_its_bug_is_known() {
    let args = ["--only", "2266", "--shrink-for", "1s"];
    fuzz(&Sandbox::new(), &args).expect(0, &["1 known", "1 finding from 1 program"]);
}

fn shards_of_a_campaign_make_one_whole_run() {
    let sandbox = Sandbox::new();
    for (shard, out) in [("1/2", "a"), ("2/2", "b")] {
        fuzz(&sandbox, &["--programs", "6", "--seed", "3", "--shard", shard, "--out", out]).expect(0, &["0 findings"]);
    }
    sandbox.run(&["report", "a", "b", "--out", "whole"]).expect(0, &[]);
    let ids = Vec::from_iter(sandbox.records("whole").iter().map(|record| record["id"].clone()));
    let expected = (0..6).map(|number| format!("generated/v1_default/seed=300000000{number}/plain/default"));
    assert_eq!(ids, Vec::from_iter(expected));
    assert!((1..6).contains(&sandbox.records("a").len()));
}

fn a_timed_campaign_is_a_whole_run_of_what_it_got_to() {
    let sandbox = Sandbox::new();
    fuzz(&sandbox, &["--for", "1h", "--programs", "3", "--seed", "3", "--out", "r"]).expect(0, &["from 3 programs"]);
    assert_eq!(sandbox.run(&["list", "r/programs.yaml"]).text.matches("/plain/").count(), 3);
    let ran = fuzz(&sandbox, &["--for", "1s", "--seed", "3", "--shrink-for", "1s", "--out", "r"]);
    let listed = sandbox.run(&["list", "r/programs.yaml"]).text.matches("/plain/").count();
    assert!(listed == sandbox.records("r").len() && !ran.text.contains("unfinished"), "{}", ran.text);
}

fn an_interrupted_campaign_keeps_its_records() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.clconform(&["fuzz", "--for", "1h", "--seed", "3", "--driver", OCLGRIND, "--out", "r"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    while sandbox.path("r/results.jsonl").metadata().map_or(0, |file| file.len()) == 0 {
        assert!(child.try_wait().unwrap().is_none(), "the campaign ended without a record");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Ran::of(&mut sandbox.command("sh", &["-c", &format!("kill -INT {}", child.id())])).expect(0, &[]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(sandbox.path("r/fuzz.html").exists() && !sandbox.records("r").is_empty());
}

fn a_program_is_not_judged_under_looser_math_than_it_is_written_for() {
    let sandbox = Sandbox::new();
    let case = |version| {
        format!(
            "cases: [{{name: a, op: generated, math: [strict, relaxed], params: {{version: {version}, seed: 3000000000, written_for: default}}}}]"
        )
    };
    sandbox.write("c.yaml", case(1));
    sandbox
        .run(&["run", "c.yaml", "--driver", OCLGRIND, "--out", "r"])
        .expect(0, &["1 passed", "written for default math"]);
    sandbox.write("c.yaml", case(2));
    sandbox.run(&["list", "c.yaml"]).expect(2, &["only version 1"]);
}
