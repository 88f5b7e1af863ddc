//! A snapshot and a capture that 9c81ac8 wrote, in stored/, still open whole and judge.

use crate::support::*;

tests![a_snapshot_of_9c81ac8_still_judges, a_capture_of_9c81ac8_still_judges];

/// A sandbox with a copy of the stored folder.
pub fn with_stored(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let stored = format!("{}/tests/cli/stored/{folder}", env!("CARGO_MANIFEST_DIR"));
    Ran::of(&mut sandbox.command("cp", &["-r", &stored, "."])).expect(0, &[]);
    sandbox
}

fn a_snapshot_of_9c81ac8_still_judges() {
    let sandbox = with_stored("snapshot");
    sandbox.on_pocl(&["run", "snapshot"]).expect(0, &["2 passed"]);
    sandbox.write("snapshot/cases.yaml", sandbox.read("snapshot/cases.yaml").replace("*= gain", "*= 2"));
    sandbox.on_pocl(&["run", "snapshot"]).expect(1, &["1 passed", "1 failed", "gain=4"]);
}

fn a_capture_of_9c81ac8_still_judges() {
    let sandbox = with_stored("capture");
    let statuses = |exit| {
        sandbox.on_pocl(&["run", "capture", "--out", "run"]).expect(exit, &[]);
        Vec::from_iter(sandbox.records("run").iter().map(|record| record["status"].clone()))
    };
    // These are append, label, mask and scale.
    // Its labels may all be off by 1 and its mask may be empty, so those two can fail but do not pass.
    assert_eq!(statuses(1), ["skip", "measured", "measured", "pass"]);
    let source = "capture/sources/d2343ce17f17a689.cl";
    sandbox.write(source, sandbox.read(source).replace("* 3", "* 4").replace("* 8", "* 16"));
    assert_eq!(statuses(1), ["skip", "fail", "measured", "fail"]);
}
