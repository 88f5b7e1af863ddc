//! `shrink`, from a failure to what a vendor is sent.

use super::starter;
use crate::support::*;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn reproduce(sandbox: &Sandbox) -> Ran {
    Ran::of(&mut sandbox.command("cc", &["bug/repro.c", "-lOpenCL", "-o", "repro"])).expect(0, &[]);
    Ran::of(sandbox.command(sandbox.path("repro"), &[]).env("OCL_ICD_VENDORS", "pocl.icd"))
}

pub fn an_edge_bug_shrinks_to_a_reproducer() {
    let sandbox = starter(["[67, 45]", "[512, 512]"], ["+ c]];", "+ c]] ^ (x == width - 1 && y > 2);"]);
    sandbox.on_pocl(&["run", "my_lut.yaml", "--out", "r"]).expect(1, &["4 failed"]);
    sandbox
        .run(&["shrink", "r", "dst.pitch=padded/src.channels=3", "--time-limit", "600", "--out", "bug"])
        .expect(0, &["src 1x4x1 u8", "the failure stays", "and it shows the fault"]);
    sandbox.on_pocl(&["run", "bug/case.yaml"]).expect(1, &["1 of 4 values differ"]);
    reproduce(&sandbox).expect(1, &["mismatch in dst at x=0 y=3"]);
}

pub fn a_sound_chain_exports_to_a_reproducer_that_passes() {
    let (sandbox, id) = (Sandbox::new(), "pyramid_blend/levels/levels=2/scale=local/seam=true/sampler/strict");
    sandbox.on_pocl(&["run", "--filter", id, "--out", "r"]).expect(0, &["1 passed"]);
    sandbox.run(&["shrink", "r", id, "--as-is", "--out", "bug"]).expect(0, &[]);
    reproduce(&sandbox).expect(0, &["all is as expected"]);
}

const PLANTED: [&str; 3] = [
    "if (x % settings->period == 1 && y == settings->row) value += weights[TAPS - 1];",
    "if (x > settings->period && y > 0) value = table[(uchar)(src[i] + weights[1])] + 1;",
    "if (y == settings->row && x > 2) return;",
];

/// Its answer does not depend on `weights`, but it reads all of them, so only a simulator shows when they are cut.
fn planted_case(bug: &str, [width, height]: [usize; 2], taps: usize, row: usize) -> String {
    format!(
        "cases:
  - name: planted
    op: lut
    inputs:
      src: {{pattern: noise, size: [{width}, {height}]}}
      table: {{pattern: noise, size: [256, 1], seed: 2}}
      weights: {{pattern: noise, size: [{taps}, 1], depth: i32, range: [1, 9]}}
      settings: {{values: [3, {row}], depth: i32}}
    kernel:
      options: -D TAPS={taps}
      source: |
        typedef struct {{ int period, row; }} Settings;
        kernel void k(global const uchar *src, global const uchar *table, global const int *weights,
                      constant Settings *settings, global uchar *dst, int width) {{
            int x = get_global_id(0), y = get_global_id(1), i = y * width + x, sum = 0;
            if (x >= width) return;
            for (int tap = 0; tap < TAPS; tap++) sum |= weights[tap];
            uchar value = sum == INT_MIN ? 0 : table[src[i]];
            {bug}
            dst[i] = value;
        }}
      launches:
        - {{name: k, global: [dst.width, dst.height], local: [4, 1], args: [src, table, weights, settings, dst, {{int: dst.width}}]}}
"
    )
}

pub fn planted_bugs_shrink_to_defined_cases_that_still_show_them() {
    let mut runner = TestRunner::deterministic();
    let shapes = ([12..40usize, 5..12], 2..10usize, 0..3usize);
    let small_src = regex::Regex::new("Inputs: .*src [1-9]x[1-3]x1").unwrap();
    for bug in PLANTED {
        let (size, taps, row) = shapes.new_tree(&mut runner).unwrap().current();
        let sandbox = Sandbox::new();
        sandbox.write("a.yaml", planted_case(bug, size, taps, row));
        sandbox.on_pocl(&["run", "a.yaml", "--out", "r"]).expect(1, &["1 failed"]);
        let shrunk = sandbox
            .on_pocl(&["shrink", "r", "planted", "--time-limit", "600", "--out", "bug"])
            .expect(0, &["it shows the fault"]);
        assert!(small_src.is_match(&shrunk.text), "{}", shrunk.text);
        sandbox.on_pocl(&["run", "bug/case.yaml"]).expect(1, &["values differ"]);

        let small = sandbox.read("bug/case.yaml");
        let keeps_what_it_reads = !bug.contains("->row") || small.contains(&format!(", {row}]"));
        assert!(small.contains(bug) && keeps_what_it_reads, "{small}");
        sandbox.write("mended.yaml", small.replace(bug, ""));
        sandbox.on_pocl(&["run", "mended.yaml"]).expect(0, &["1 passed"]);
        if std::path::Path::new(OCLGRIND).exists() {
            shrunk.expect(0, &["On Oclgrind: no undefined behaviour"]);
            let simulated = sandbox.run(&["run", "bug/case.yaml", "--driver", OCLGRIND]).expect(1, &["values differ"]);
            assert!(!simulated.text.contains("Oclgrind: "), "{}", simulated.text);
        }
    }
}

pub fn a_snapshots_failure_is_exported_with_its_answers_and_only_its_kernel() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", "--judge", "snapshot"]).expect(0, &[]);
    sandbox.on_pocl(&["snapshot", ".", "--filter", "2.2"]).expect(0, &[]);
    let unused = "float half_of(float x) { return x / 2; }\nkernel void other(global float *p) { *p = half_of(*p); }\n";
    sandbox.write(
        "my_gamma.cl",
        unused.to_string() + &sandbox.read("my_gamma.cl").replace("gamma);", "gamma) + (y == 3);"),
    );
    let notes = ["the snapshot is from pocl-cpu", "have changed since"];
    sandbox.on_pocl(&["run", "my_gamma.yaml", "--filter", "2.2", "--out", "r"]).expect(1, &notes);
    sandbox.on_pocl(&["shrink", "r", "2.2", "--out", "bug"]).expect(0, &["it shows the fault"]);
    for file in ["bug/case.yaml", "bug/repro.c"] {
        assert!(sandbox.read(file).contains("apply_gamma") && !sandbox.read(file).contains("half_of"));
    }
    sandbox.on_pocl(&["run", "bug/case.yaml"]).expect(1, &["67 of 3015 values differ"]);
}

pub fn a_build_error_is_exported_without_pixels() {
    let broken = "kernel void idle() {}\nconstant int broken = oops;\nkernel void apply";
    let sandbox = starter(["[67, 45]", "[300, 300]"], ["kernel void apply", broken]);
    let id = "tight/src.channels=1";
    sandbox.on_pocl(&["run", "my_lut.yaml", "--filter", id, "--out", "r"]).expect(1, &["'oops'"]);
    sandbox.on_pocl(&["shrink", "r", id, "--out", "bug"]).expect(0, &["Inputs: left out", "it shows the fault"]);
    let case = sandbox.read("bug/case.yaml");
    assert!(case.len() < 3000 && case.contains("oops") && !case.contains("idle"), "{case}");
}
