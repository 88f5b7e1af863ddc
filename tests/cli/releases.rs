//! What released versions stored still opens whole. The files of 23df825 are in stored/, and those of 9c81ac8 in
//! stored/9c81ac8/, with paths shortened.

use crate::support::*;
use regex::Regex;
use std::collections::HashSet;

tests![
    the_waivers_and_profile_of_23df825_still_open,
    a_run_of_23df825_opens_whole,
    a_baseline_of_23df825_meets_the_checks_of_today,
    every_id_of_23df825_is_in_its_tier_or_was_moved_on_purpose,
    a_run_and_a_baseline_of_9c81ac8_open_whole_and_meet_the_checks_of_today,
];

fn stored(name: &str) -> String {
    format!("{}/tests/cli/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn the_waivers_and_profile_of_23df825_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", include_str!("stored/waivers.yaml"));
    sandbox.write("p.yaml", include_str!("stored/profile.yaml"));
    let run = ["run", "--filter", "image_read/border_colour_without_alpha/", "--no-builtin-waivers", "--out", "r"];
    sandbox.on_pocl(&[&run[..], &["--waivers", "w.yaml"]].concat()).expect(0, &["0 failed"]);
    sandbox.run(&["report", "r", "--profile", "p.yaml", "--out", "q"]).expect(1, &["the profile needs the full tier"]);
}

fn a_run_of_23df825_opens_whole() {
    let sandbox = Sandbox::new();
    for file in ["run.json", "results.jsonl", "bench.jsonl"] {
        sandbox.write(&format!("old/{file}"), std::fs::read(stored(&format!("run/{file}"))).unwrap());
    }
    sandbox.run(&["report", "old", "--out", "new"]).expect(1, &["4 passed, 1 failed, 1 waived", "A planted fault"]);
    for (old, new) in sandbox.records("old").iter().zip(sandbox.records("new")) {
        for key in ["id", "status", "meaning", "reason", "input_digest", "output_digest", "failure"] {
            assert_eq!(old[key], new[key]);
        }
    }
    assert_eq!(sandbox.read("new/bench.jsonl").lines().count(), 5);
    sandbox.run(&["compare", &stored("baseline.json.gz"), "old"]).expect(0, &["nothing changed"]);
}

fn a_baseline_of_23df825_meets_the_checks_of_today() {
    let sandbox = Sandbox::new();
    let ran = sandbox.on_pocl(&["run", &stored("cases.yaml"), "--baseline", &stored("baseline.json.gz"), "--out", "r"]);
    let meanings = Vec::from_iter(sandbox.records("r").iter().map(|record| record["meaning"].clone()));
    assert_eq!(meanings, ["ok", "ok", "known_failure"], "{}", ran.text);
    assert!(!ran.text.contains("vanished check"), "{}", ran.text);
}

fn every_id_of_23df825_is_in_its_tier_or_was_moved_on_purpose() {
    let moved_to_full =
        Regex::new(r"^pyramid_blend/(host_program/|vector_blender_[23]_seam)|/vector_(29|32|33|34|38|39|66|68|77|78)_")
            .unwrap();
    for tier in ["quick", "full"] {
        let listed = Sandbox::new().run(&["list", "--tier", tier]).expect(0, &[]).text;
        let ids = HashSet::<&str>::from_iter(listed.lines());
        let file = std::fs::File::open(stored(&format!("{tier}_ids.txt.gz"))).unwrap();
        let released = std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap();
        let has_moved = |id: &str| tier == "quick" && moved_to_full.is_match(id);
        assert_eq!(released.lines().find(|id| !ids.contains(id) && !has_moved(id)), None);
    }
}

fn a_run_and_a_baseline_of_9c81ac8_open_whole_and_meet_the_checks_of_today() {
    let sandbox = Sandbox::new();
    let [run, baseline, cases] =
        ["run", "baseline.json.gz", "cases.yaml"].map(|name| stored(&format!("9c81ac8/{name}")));
    sandbox.run(&["report", &run, "--out", "new"]).expect(1, &["2 passed, 3 failed"]);
    let records = sandbox.records("new");
    let [refused, stray] = [&records[1], &records[3]];
    assert_eq!(refused["error"]["build"]["message"], "use of undeclared identifier 'missing'");
    assert_eq!([&stray["failure"]["kind"], &stray["further_failures"][0]["stage"]], ["stray_write", "dst"]);
    assert_eq!(
        sandbox.read("new/bench.jsonl").lines().count(),
        std::fs::read_to_string(run.clone() + "/bench.jsonl").unwrap().lines().count()
    );
    assert!(sandbox.read("new/claims.html").contains("No record of this run names a format"));
    assert!(sandbox.read("new/devices.html").contains("CL_ARGB"), "it was among the `more_formats`");
    sandbox.run(&["compare", &baseline, &run]).expect(0, &["nothing changed"]);

    sandbox.on_pocl(&["run", &cases, "--baseline", &baseline, "--out", "r"]);
    let meanings = Vec::from_iter(sandbox.records("r").iter().map(|record| record["meaning"].clone()));
    assert_eq!(meanings, ["ok", "known_failure", "ok", "known_failure", "known_failure"]);
}
