//! Programs that the quick tier builds as one on PoCL.

use crate::support::{Sandbox, tests};

tests![joined_programs_give_the_same_bits_as_alone, a_joint_that_does_not_build_is_no_pass];

/// Checks whose programs define the same kernel with other options.
const CHECKS: [&str; 2] =
    ["--filter=lut/gpu_shape_wide_entries/entries=i16/", "--filter=lut/gpu_shape_wide_entries/entries=f64/"];

fn joined_programs_give_the_same_bits_as_alone() {
    let sandbox = Sandbox::new();
    let digests = |tier: &str| {
        sandbox.on_pocl(&["run", CHECKS[0], CHECKS[1], "--tier", tier, "--out", tier]).expect(0, &["6 passed"]);
        Vec::from_iter(sandbox.records(tier).iter().map(|record| record["output_digest"].as_str().unwrap().to_owned()))
    };
    assert_eq!(digests("quick"), digests("full"));
}

fn a_joint_that_does_not_build_is_no_pass() {
    let sandbox = Sandbox::with_mock("programs.c", "joints_refused");
    sandbox.on_pocl(&["run", CHECKS[0], CHECKS[1], "--out", "r"]).expect(1, &["FLAKY", "do not build together"]);
    sandbox.on_pocl(&["run", CHECKS[0], CHECKS[1], "--tier", "full", "--out", "r"]).expect(0, &["6 passed"]);
}
