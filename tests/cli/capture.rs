//! Captures FFmpeg, and an application of our own that does what FFmpeg does not.

use crate::support::{Ran, Sandbox, tests};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

tests![
    ffmpeg_is_captured_and_its_replay_catches_a_faulty_driver,
    every_kind_of_argument_replays_and_the_application_is_unharmed,
    a_kernel_that_cannot_be_judged_or_captured_is_listed_with_the_reason,
    a_cached_binary_comes_out_as_source,
    limits_hold_over_all_processes,
    a_silent_fall_back_is_told,
    a_crash_or_an_interrupt_leaves_a_usable_capture,
    only_an_earlier_capture_is_replaced,
];

const APPLICATION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/capture/application.c");

fn with_application() -> Sandbox {
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("OCL_ICD_VENDORS", "pocl.icd"));
    compile(&sandbox, &[APPLICATION, "-o", "app"]);
    sandbox
}

pub fn compile(sandbox: &Sandbox, arguments: &[&str]) {
    Ran::of(sandbox.command("cc", arguments).args(["-lOpenCL", "-lpthread"])).expect(0, &[]);
}

fn capturing(sandbox: &Sandbox, options: &[&str], command: &[&str]) -> Command {
    sandbox.clconform(&[&["capture", "--out", "cases", "--driver", "pocl.icd"], options, &["--"], command].concat())
}

pub fn capture(sandbox: &Sandbox, options: &[&str], command: &[&str]) -> Ran {
    Ran::of(&mut capturing(sandbox, options, command))
}

/// Captures the command, and checks that it prints what it prints alone.
fn capture_unharmed(sandbox: &Sandbox, command: &[&str]) {
    let alone = sandbox.command(command[0], &command[1..]).output().unwrap();
    let captured = capturing(sandbox, &[], command).output().unwrap();
    assert!(alone.status.success() && !alone.stdout.is_empty(), "{alone:?}");
    assert!(captured.status.success(), "{}", String::from_utf8_lossy(&captured.stderr));
    assert_eq!(String::from_utf8_lossy(&captured.stdout), String::from_utf8_lossy(&alone.stdout));
}

pub fn replay(sandbox: &Sandbox) -> Ran {
    sandbox.on_pocl(&["run", "cases", "--out", "run"])
}

fn kernel_entry(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str::<Value>(&sandbox.read("cases/capture.json")).unwrap()["kernels"][name].take()
}

fn ffmpeg_is_captured_and_its_replay_catches_a_faulty_driver() {
    let mut sandbox = Sandbox::with_mock("../cli/capture/faulty.c", "");
    sandbox.variables.push(("OCL_ICD_VENDORS", "pocl.icd"));
    let command = "ffmpeg -nostdin -v error -init_hw_device opencl=o -filter_hw_device o \
        -f lavfi -i testsrc2=s=64x48:d=0.2 \
        -vf format=yuv420p,hwupload,unsharp_opencl,transpose_opencl,hwdownload,format=yuv420p -f md5 -";
    capture_unharmed(&sandbox, &Vec::from_iter(command.split(' ')));
    assert_eq!(kernel_entry(&sandbox, "transpose")["launches"], 15);
    replay(&sandbox).expect(0, &["4 passed, 0 failed"]);

    sandbox.variables.push(("MOCK", "last_row_lost"));
    replay(&sandbox).expect(1, &["0 passed, 4 failed"]);
    sandbox.on_pocl(&["shrink", "run", "transpose_1", "--out", "bug"]).expect(0, &[]);
    compile(&sandbox, &["bug/repro.c", "-o", "repro"]);
    Ran::of(&mut sandbox.command("./repro", &[])).expect(1, &[]);
    sandbox.variables.push(("MOCK", ""));
    Ran::of(&mut sandbox.command("./repro", &[])).expect(0, &[]);
}

fn every_kind_of_argument_replays_and_the_application_is_unharmed() {
    let sandbox = with_application();
    capture_unharmed(&sandbox, &["sh", "-c", "./app buffers images && ./app events linked"]);
    // Two launches add to a buffer that holds one value throughout.
    replay(&sandbox).expect(0, &["5 passed, 0 failed", "2 measured"]);
    let wanted = [
        ("scale_1", &["depth: f32", "offset: [16]", "- {local: 32}", "- null", "-D T=float"][..]),
        ("fold_1", &["tolerance: exact", "starts_as: part_before", "{part: part, offset: 512, bytes: 512}"]),
        ("shift_1", &["kind: 3d, layers: 2", "addressing: clamp,"]),
        ("add_3", &["name: \"cases-add_3\"", "- {int: 3}  # step"]),
    ];
    for (name, parts) in wanted {
        let text = sandbox.read(&format!("cases/{name}.yaml"));
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
    assert!(sandbox.read("cases/capture.json").contains("\"program\": \"sh\""));
    for source in sandbox.path("cases/sources").read_dir().unwrap() {
        assert!(!std::fs::read_to_string(source.unwrap().path()).unwrap().contains("clconform test"));
    }
    // It is written in full, so it starts as poison.
    assert!(!sandbox.read("cases/scale_1.yaml").contains("starts_as"));
}

fn a_kernel_that_cannot_be_judged_or_captured_is_listed_with_the_reason() {
    let sandbox = with_application();
    let reasons = [
        "writes_outside_1: the application's kernel writes out of bounds",
        "reads_outside_1: it does not repeat: it reads out of bounds",
        "appends_1: it need not repeat: it uses what an atomic returns",
        "sees_groups_1: it does not repeat: its result depends on the work-group size",
        "races_1: it does not repeat: it has a race",
        "cancels_1: it depends too much on rounding",
        "Not captured: shares (1 of its launches): it reaches shared virtual memory that is none of its arguments",
    ];
    capture(&sandbox, &[], &["./app", "flaws", "add"]).expect(0, &reasons);
    replay(&sandbox).expect(0, &["1 passed, 0 failed", "1 skipped", "1 of the 7 cases"]);
}

fn a_cached_binary_comes_out_as_source() {
    let sandbox = with_application();
    compile(&sandbox, &[APPLICATION, "-DBINARY_ONLY", "-o", "binary-only"]);
    Ran::of(&mut sandbox.command("./app", &["cached"])).expect(0, &[]);
    capture(&sandbox, &[], &["./app", "cached"]).expect(0, &["1 are judged"]);

    // With no source to fall back on it keeps its binary, unless that was saved during the capture.
    let unharmed = ["44e11080", "came as a binary with no source"];
    capture(&sandbox, &[], &["./binary-only", "cached"]).expect(1, &unharmed);
    capture(&sandbox, &["--binaries", "accept"], &["./app", "cached"]).expect(1, &unharmed);
    capture(&sandbox, &["--binaries", "refuse"], &["./binary-only", "cached"]).expect(1, &["--binaries accept"]);
    capture(&sandbox, &["--alike", "2"], &["sh", "-c", "./app cached; ./binary-only cached"])
        .expect(0, &["2 are judged"]);
}

fn limits_hold_over_all_processes() {
    let sandbox = with_application();
    let left_out = |options: &[&str], cause: &str| {
        capture(&sandbox, options, &["sh", "-c", "./app repeats; ./app repeats"]).expect(0, &[]);
        let entry = kernel_entry(&sandbox, "add");
        assert_eq!(entry["launches"], 24);
        (entry["cases"].as_array().unwrap().len(), entry[cause].as_u64().unwrap())
    };
    assert_eq!(left_out(&[], "alike"), (3, 21));
    assert_eq!(left_out(&["--launches", "2"], "over_launch_limit"), (2, 8));
    assert_eq!(left_out(&["--max-size", "3K"], "over_size_limit"), (1, 16));
    // One launch's result is the next one's input, and is stored once.
    assert_eq!(left_out(&["--alike", "2"], "alike"), (6, 18));
    assert_eq!(sandbox.path("cases/snapshots/data").read_dir().unwrap().count(), 7);

    let options = ["--filter", "fol", "--read-as", "fold.part=u16", "--read-as", "typo=f32"];
    capture(&sandbox, &options, &["./app", "buffers"]).expect(0, &["1 by --filter", "typo=f32 fits no parameter"]);
    assert!(sandbox.read("cases/fold_1.yaml").contains("depth: u16"));
}

fn a_silent_fall_back_is_told() {
    let sandbox = with_application();
    capture(&sandbox, &[], &["true"]).expect(1, &["no kernel ran", "--system-loader"]);
    capture(&sandbox, &[], &["./app", "rejected"])
        .expect(1, &["no kernel ran", "`add` returned CL_INVALID_WORK_GROUP"]);
    capture(&sandbox, &[], &["./absent"]).expect(2, &["cannot start ./absent"]);
    assert!(!sandbox.path("cases").exists());
    capture(&sandbox, &[], &["./app", "add", "broken"]).expect(1, &["did not build", "misspelt", "1 are judged"]);
    capture(&sandbox, &[], &["./app", "broken", "add"]).expect(0, &["went on using OpenCL", "misspelt"]);
}

fn a_crash_or_an_interrupt_leaves_a_usable_capture() {
    let sandbox = with_application();
    capture(&sandbox, &[], &["./app", "repeats", "abort"]).expect(1, &["SIGABRT"]);
    replay(&sandbox).expect(0, &["3 passed"]);

    let mut command = capturing(&sandbox, &[], &["./app", "add", "idle"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap() == "idle"));
    capture(&sandbox, &[], &["true"]).expect(2, &["another capture"]);
    Ran::of(&mut sandbox.command("sh", &["-c", &format!("kill {}", child.id())])).expect(0, &[]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    replay(&sandbox).expect(0, &["1 passed"]);
}

fn only_an_earlier_capture_is_replaced() {
    let sandbox = with_application();
    sandbox.write("cases/capture.json", "{\"format\": 1}");
    capture(&sandbox, &[], &["touch", "ran"]).expect(2, &["is not a capture"]);
    assert!(sandbox.read("cases/capture.json") == "{\"format\": 1}" && !sandbox.path("ran").exists());

    std::fs::remove_file(sandbox.path("cases/capture.json")).unwrap();
    capture(&sandbox, &[], &["./app", "repeats"]).expect(0, &[]);
    sandbox.write("cases/sources/notes.txt", "mine");
    capture(&sandbox, &[], &["true"]).expect(1, &[]);
    assert!(sandbox.path("cases/add_3.yaml").exists());
    capture(&sandbox, &[], &["./app", "add"]).expect(0, &[]);
    assert!(!sandbox.path("cases/add_3.yaml").exists());
    assert_eq!(sandbox.read("cases/sources/notes.txt"), "mine");
}
