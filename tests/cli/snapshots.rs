//! Kernels with no operation: judged by a snapshot, or by a reference command.

use crate::support::*;

tests![
    a_snapshot_is_saved_on_request_and_judges_later_runs,
    a_stale_or_damaged_snapshot_is_an_error,
    what_does_not_repeat_is_not_saved,
    a_snapshot_that_cannot_fail_is_no_pass,
    an_output_may_start_as_an_input_and_be_read_as_another_depth,
    a_reference_command_judges_each_point_once,
    a_failing_reference_command_is_not_the_drivers_fault,
];

const SCALE: &str = "cases:
  - name: scale
    expect: snapshot
    inputs:
      src: {pattern: noise, size: [8, 4], depth: f32, seed: 1}
    outputs:
      dst: {like: src}
    params: {gain: 2}
    kernel:
      source: |
        kernel void k(global const float *src, global float *dst, float gain) {
            int i = get_global_id(0);
            dst[i] = gain * src[i];
        }
      launches:
        - {name: k, global: [32], args: [src, dst, {float: gain}]}
";
const STORE: &str = "dst[i] = gain * src[i];";

fn with_case(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my cases/a.yaml", text);
    sandbox
}

fn save(sandbox: &Sandbox) -> Ran {
    sandbox.on_pocl(&["snapshot", "my cases"])
}

fn run(sandbox: &Sandbox) -> Ran {
    sandbox.on_pocl(&["run", "my cases"])
}

fn stored_files(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    sandbox.path("my cases/snapshots/data").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn a_snapshot_is_saved_on_request_and_judges_later_runs() {
    let sandbox = with_case(SCALE);
    sandbox.run(&["list", "my cases"]).expect(0, &["custom/scale/custom/default"]);
    run(&sandbox).expect(2, &["custom/scale has no snapshot", "clconform snapshot"]);
    assert!(!sandbox.path("my cases/snapshots").exists());
    save(&sandbox).expect(0, &["1 new, 0 changed"]);
    run(&sandbox).expect(0, &["1 passed"]);
    save(&sandbox).expect(0, &["0 changed, 1 unchanged"]);

    let off_by_one = SCALE.replace(STORE, "dst[i] = as_float(as_int(gain * src[i]) + (i == 9));");
    sandbox.write("my cases/a.yaml", &off_by_one);
    run(&sandbox).expect(1, &["1 of 32 values differ", "x=1 y=1"]);
    sandbox.write("my cases/a.yaml", off_by_one.replace("{like: src}", "{like: src, tolerance: {ulp: 1}}"));
    run(&sandbox).expect(0, &["1 passed"]);
    save(&sandbox).expect(0, &["changed: custom/scale: `dst`: 1 of 32 values differ", "1 changed"]);
    assert_eq!(stored_files(&sandbox).len(), 1, "the replaced data is gone");
}

fn a_stale_or_damaged_snapshot_is_an_error() {
    let sandbox = with_case(SCALE);
    save(&sandbox).expect(0, &[]);
    let edits = [
        ("seed: 1", "seed: 2", "the input `src` has changed"),
        ("[8, 4]", "[4, 8]", "the input `src` has changed"),
        ("gain: 2", "gain: 3", "the parameters have changed"),
        ("{float: gain}", "{float: gain + 1}", "the kernel's arguments have changed"),
        ("{like: src}", "{like: src, channels: 2}", "the output `dst` has changed from 8x4x1 f32 to 8x4x2 f32"),
    ];
    for (from, to, cause) in edits {
        sandbox.write("my cases/a.yaml", SCALE.replace(from, to));
        run(&sandbox).expect(2, &["is stale", cause]);
    }
    sandbox.write("my cases/a.yaml", SCALE);
    let data = stored_files(&sandbox).remove(0);
    std::fs::write(&data, "not gzip").unwrap();
    run(&sandbox).expect(2, &["is not a whole gzip file"]);
    save(&sandbox).expect(0, &["the old snapshot could not be read"]);
    run(&sandbox).expect(0, &["1 passed"]);
}

fn what_does_not_repeat_is_not_saved() {
    let sandbox = with_case(SCALE);
    save(&sandbox).expect(0, &[]);
    let faults = [
        ("dst[i] = gain * src[i + 1];", "it reads out of bounds, or memory that nothing wrote"),
        ("local int t[32]; if (i) t[i] = i; barrier(CLK_LOCAL_MEM_FENCE); dst[i] = t[31 - i];", "it does not repeat"),
        ("if (i) dst[i] = gain * src[i];", "left unwritten"),
        ("dst[i] = src[i]; dst[0] = i;", "the order of work-items"),
        ("dst[i] = dst[32] = gain * src[i];", "stray write"),
    ];
    for (store, reason) in faults {
        sandbox.write("my cases/a.yaml", SCALE.replace(STORE, store));
        save(&sandbox).expect(1, &["refused: custom/scale", reason]);
    }
    sandbox.write("my cases/a.yaml", SCALE);
    run(&sandbox).expect(0, &["1 passed"]);
}

fn a_snapshot_that_cannot_fail_is_no_pass() {
    let loose = SCALE.replace("{like: src}", "{like: src, tolerance: {abs: 1e9}}");
    let sandbox = with_case(&(loose + &SCALE.replace("cases:\n", "").replace("name: scale", "name: tight")));
    save(&sandbox).expect(0, &["custom/scale will count as measured", "all zeros"]);
    sandbox.on_pocl(&["run", "my cases", "--out", "run"]).expect(0, &["1 passed"]);
    assert_eq!(sandbox.records("run")[0]["status"], "measured");
}

fn an_output_may_start_as_an_input_and_be_read_as_another_depth() {
    let in_place = SCALE.replace(STORE, "if (i % 2) dst[i] *= gain;");
    let sandbox = with_case(&in_place.replace("{like: src}", "{starts_as: src, depth: u8, size: [128, 1]}"));
    save(&sandbox).expect(0, &["1 new"]);
    sandbox.write("my cases/a.yaml", in_place.replace("{like: src}", "{starts_as: src, tolerance: {ulp: 1}}"));
    run(&sandbox).expect(0, &["1 passed"]);
}

const MODEL: &str = "import json, pathlib, sys
import numpy as np
folder = pathlib.Path(sys.argv[-1])
gain = json.loads((folder / 'params.json').read_text())['gain']
with open('calls.txt', 'a') as calls: print(gain, file=calls)
np.save(folder / 'dst.npy', np.load(folder / 'src.npy') * np.float32(gain))
";

fn with_model(model: &str) -> Sandbox {
    let sandbox = with_case(&SCALE.replace("expect: snapshot", "reference: {command: [python3, model.py]}"));
    sandbox.write("my cases/model.py", model);
    sandbox
}

fn a_reference_command_judges_each_point_once() {
    let sandbox = with_model(MODEL);
    let axes = "matrix: {gain: [2, 4]}\n    math: [default, relaxed]";
    let case = sandbox.read("my cases/a.yaml").replace("params: {gain: 2}", axes);
    sandbox.write("my cases/a.yaml", &case);
    sandbox.run(&["list", "my cases"]).expect(0, &[]);
    assert!(!sandbox.path("my cases/calls.txt").exists());
    run(&sandbox).expect(0, &["4 passed"]);
    assert_eq!(sandbox.read("my cases/calls.txt").lines().count(), 2);
    sandbox.write("my cases/a.yaml", case.replace(STORE, "dst[i] = 2 * src[i];"));
    run(&sandbox).expect(1, &["2 passed", "2 failed"]);
}

fn a_failing_reference_command_is_not_the_drivers_fault() {
    let faults = [
        (format!("{MODEL}raise ValueError('no such gain')"), "ValueError: no such gain"),
        (MODEL.replace("np.float32(gain)", "np.ones(1)"), "8x4x1 f64, where the output is 8x4x1 f32"),
        (MODEL.replace("dst.npy", "out.npy"), "it wrote no dst.npy"),
    ];
    for (model, message) in faults {
        run(&with_model(&model)).expect(2, &["the reference command `python3 model.py` failed", message]);
    }
    let endless = "reference: {command: [sh, -c, 'echo thinking >&2; sleep 600'], timeout: 1}";
    run(&with_case(&SCALE.replace("expect: snapshot", endless))).expect(2, &["timed out after 1 s"]);
}
