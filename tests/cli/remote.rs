//! `--remote`, with a shell script as the link. scripts/other-systems does the same through sshd and qemu.

use crate::support::*;
use serde_json::Value;
use std::time::Duration;

tests![
    a_remote_run_has_the_records_of_a_local_one,
    drivers_and_their_cache_switches_are_those_over_there,
    a_remote_crash_or_hang_is_the_drivers_and_leaves_no_process,
    a_lost_link_gives_no_verdict_and_is_resumed,
    a_link_lost_during_a_hang_leaves_no_process,
    a_link_that_cannot_serve_is_refused,
    a_machine_without_a_device_fails_the_run_beside_another,
    the_reports_commands_reach_the_remote_device,
    the_other_commands_take_a_link,
    devices_lists_those_that_only_the_loader_knows,
];

const LINK: &str = "sh link.sh";
const CLCONFORM: &str = env!("CARGO_BIN_EXE_clconform");

/// Only the link's far side has PoCL, in its own home folder.
fn with_link() -> Sandbox {
    let mut sandbox = Sandbox::new();
    let vendors = std::env::var("OPENCL_VENDOR_PATH").unwrap_or("/etc/OpenCL/vendors".into());
    sandbox.write("far/vendors/far.icd", std::fs::read(format!("{vendors}/pocl.icd")).unwrap());
    let script = format!(
        "echo $$ > link.pid; echo Welcome; cd far
        export XDG_CACHE_HOME=\"${{XDG_CACHE_HOME:-$HOME/.cache}}\" HOME=\"$PWD\" OCL_ICD_VENDORS=\"$PWD/vendors\"
        exec '{CLCONFORM}' \"$@\""
    );
    sandbox.write("link.sh", script);
    sandbox.variables.push(("OCL_ICD_VENDORS", "no-such.icd"));
    sandbox
}

fn over_link(sandbox: &Sandbox, args: &[&str]) -> Ran {
    sandbox.run(&[args, &["--remote", LINK]].concat())
}

fn signal_link(sandbox: &Sandbox, signal: &str) {
    Ran::of(&mut sandbox.command("sh", &["-c", &format!("kill -{signal} $(cat link.pid)")])).expect(0, &[]);
}

fn far_processes(sandbox: &Sandbox) -> usize {
    let far = sandbox.path("far").canonicalize().unwrap();
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes.filter(|process| process.path().join("cwd").read_link().is_ok_and(|folder| folder == far)).count()
}

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it did not happen");
}

/// Runs c.yaml over the link, and sends the link a signal once there is a record.
fn run_and_signal(sandbox: &Sandbox, options: &[&str], signal: &str) -> Ran {
    let records = || std::fs::read_to_string(sandbox.path("r/results.jsonl")).unwrap_or_default().lines().count();
    let records_before = records();
    std::thread::scope(|scope| {
        let run = scope.spawn(|| over_link(sandbox, &[&["run", "c.yaml", "--out", "r"], options].concat()));
        wait_until(|| records() > records_before || run.is_finished());
        signal_link(sandbox, signal);
        run.join().unwrap()
    })
}

fn a_remote_run_has_the_records_of_a_local_one() {
    let sandbox = with_link();
    let noisy = format!("if (!i) printf(\"from the kernel\\n\"); {OFF_BY_ONE}");
    let cases = [("build", "nonsense;"), ("noisy", &noisy), ("sound", SOUND)];
    sandbox.write("c.yaml", case_file(&cases.map(|(name, ending)| lut_case(name, ending, ""))));
    sandbox.on_pocl(&["run", "c.yaml", "--out", "here"]).expect(1, &["1 passed, 2 failed"]);
    over_link(&sandbox, &["run", "c.yaml", "--out", "there"]).expect(1, &["1 passed, 2 failed"]);
    let [here, there] = ["here", "there"].map(|run| sandbox.records(run));
    assert_eq!(here[1..], there[1..]);
    assert_eq!(there[1]["log"], "from the kernel\n");
    assert_eq!(here[0]["error"], there[0]["error"]);
}

fn drivers_and_their_cache_switches_are_those_over_there() {
    let sandbox = with_link();
    let source = "#include <stdio.h>\n#include <stdlib.h>
        __attribute__((constructor)) void start(void) { printf(\"cache=%s\\n\", getenv(\"POCL_KERNEL_CACHE\")); exit(7); }";
    sandbox.write("tell.c", source);
    Ran::of(&mut sandbox.command("cc", &["-shared", "-fPIC", "tell.c", "-o", "far/tell.so"])).expect(0, &[]);
    over_link(&sandbox, &["devices"]).expect(0, &["~/vendors/far.icd behind `sh link.sh`", "pocl-cpu"]);
    over_link(&sandbox, &["devices", "--driver", "tell.so", "--no-driver-cache"]).expect(1, &["is broken", "cache=0"]);
    over_link(&sandbox, &["devices", "--driver", "gone.icd"]).expect(2, &["there is no driver file gone.icd"]);
}

fn a_remote_crash_or_hang_is_the_drivers_and_leaves_no_process() {
    let sandbox = with_link();
    let cases = [("crash", "*(volatile global int *)(size_t)(n & 8) = 1;"), ("hang", ENDLESS), ("sound", SOUND)];
    sandbox.write("c.yaml", case_file(&cases.map(|(name, ending)| lut_case(name, ending, ""))));
    over_link(&sandbox, &["run", "c.yaml", "--filter", "crash", "--filter", "sound", "--out", "r"]).expect(1, &[]);
    let records = sandbox.records("r");
    assert_eq!((&records[0]["error"]["signal"], &records[1]["status"]), (&11.into(), &"pass".into()));
    over_link(&sandbox, &["run", "c.yaml", "--filter", "hang", "--timeout", "0.3", "--out", "r"]).expect(1, &[]);
    assert_eq!(sandbox.records("r")[0]["status"], "timeout");

    // This driver's own child would outlive it.
    sandbox
        .write("fork.c", "#include <unistd.h>\n__attribute__((constructor)) void start(void) { fork(); sleep(600); }");
    Ran::of(&mut sandbox.command("cc", &["-shared", "-fPIC", "fork.c", "-o", "far/fork.so"])).expect(0, &[]);
    over_link(&sandbox, &["devices", "--driver", "fork.so", "--timeout", "1"]).expect(1, &["no answer for 10s"]);
    wait_until(|| far_processes(&sandbox) == 0);
}

fn a_lost_link_gives_no_verdict_and_is_resumed() {
    let sandbox = with_link();
    let matrix = format!("matrix: {{src.seed: {:?}}}", Vec::from_iter(0..1500));
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, &matrix)]));
    run_and_signal(&sandbox, &[], "KILL").expect(2, &["is lost: it has ended", "--resume", "host's trouble"]);
    run_and_signal(&sandbox, &["--resume", "--timeout", "5"], "STOP").expect(2, &["is lost: nothing came for 10s"]);
    assert!(sandbox.records("r").iter().all(|record| record["status"] == "pass"));
    over_link(&sandbox, &["run", "c.yaml", "--out", "r", "--resume"]).expect(0, &["1500 passed"]);
}

fn a_link_lost_during_a_hang_leaves_no_process() {
    let sandbox = with_link();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, ""), lut_case("b", ENDLESS, "")]));
    run_and_signal(&sandbox, &["--jobs", "2"], "KILL").expect(2, &["is lost"]);
    assert_eq!(sandbox.records("r").len(), 1);
    wait_until(|| far_processes(&sandbox) == 0);
}

fn a_link_that_cannot_serve_is_refused() {
    let sandbox = with_link();
    let table = [
        ("no-such-program", "`no-such-program` cannot be started"),
        ("sh -c 'echo no route to host >&2'", "no clconform that can serve has answered (it said: no route to host)"),
        ("sh -c 'echo clconform serves, build 0.0.1+ab; cat'", "the build 0.0.1+ab, and this one is"),
        (r#"sh -c 'sh link.sh "$0" | sed -u "s/$/\r/"'"#, "the link changes bytes"),
        ("ssh 'board", "a quote is not closed"),
    ];
    for (link, message) in table {
        sandbox.run(&["devices", "--remote", link]).expect(2, &[message]);
    }
    sandbox.run(&["recheck", "capture", "--remote", LINK, "--", "true"]).expect(2, &["takes no --remote"]);
}

fn a_machine_without_a_device_fails_the_run_beside_another() {
    let sandbox = with_link();
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    over_link(&sandbox, &["run", "c.yaml", "--remote", LINK]).expect(0, &["pocl-cpu-2"]);
    std::fs::create_dir(sandbox.path("none")).unwrap();
    let empty = format!("env OCL_ICD_VENDORS=none '{CLCONFORM}'");
    over_link(&sandbox, &["run", "c.yaml", "--remote", &empty])
        .expect(1, &["1 passed", "no usable OpenCL device behind"]);
    sandbox.run(&["run", "c.yaml", "--remote", &empty]).expect(3, &[]);
}

fn the_reports_commands_reach_the_remote_device() {
    let sandbox = with_link();
    sandbox.write("c.yaml", case_file(&[lut_case("a", OFF_BY_ONE, "")]));
    let cache = std::env::var_os("XDG_CACHE_HOME").unwrap_or(std::env::home_dir().unwrap().join(".cache").into());
    let in_shell = |words: &str| {
        let mut shell = sandbox.command("sh", &["-c", &format!("\"$0\" {words}"), CLCONFORM]);
        Ran::of(shell.env("HOME", sandbox.path("")).env("XDG_CACHE_HOME", &cache))
    };
    in_shell("run c.yaml --out r --remote \"sh '$HOME/link.sh'\"").expect(1, &[]);
    assert!(!sandbox.read("r/run.json").contains("clconform test "), "neither home folder is named");

    let rows = sandbox.read("r/assets/rows.js");
    let rows: Value = serde_json::from_str(&rows[rows.find('{').unwrap()..=rows.rfind('}').unwrap()]).unwrap();
    let options = |command: &str| rows["devices"][0]["rerun"][command].as_str().unwrap();
    in_shell(&format!("run {}", options("run"))).expect(1, &["0 passed, 1 failed"]);
    in_shell("shrink r lut/a --out s").expect(2, &["give it again: --remote"]);
    in_shell(&format!("shrink r lut/a {} --out s --time-limit 0.5", options("shrink"))).expect(0, &["shows the fault"]);
}

fn the_other_commands_take_a_link() {
    let mut sandbox = with_link();
    sandbox.run(&["init", "--judge", "snapshot"]).expect(0, &[]);
    over_link(&sandbox, &["snapshot", "my_gamma.yaml"]).expect(0, &["0 refused"]);
    over_link(&sandbox, &["fuzz", "--programs", "1", "--timeout", "300"]).expect(0, &["1 passed"]);
    sandbox.write("c.yaml", case_file(&[lut_case("a", SOUND, "")]));
    over_link(&sandbox, &["bench", "c.yaml", "--device", "pocl", "--out", "b"]).expect(0, &[]);
    assert!(sandbox.read("b/bench.jsonl").contains("pocl-cpu"));
    sandbox.variables.extend([("CLCONFORM_REMOTE", LINK), ("CLCONFORM_PATHS", "my_gamma.yaml")]);
    sandbox.as_cargo_test(&[]).expect(0, &["pocl-cpu::"]);
}

/// As on a phone or a Mac, where no file names a driver.
fn devices_lists_those_that_only_the_loader_knows() {
    let sandbox = with_link();
    let source = "#include <stdlib.h>
        __attribute__((constructor)) void start(void) { setenv(\"OCL_ICD_VENDORS\", \"far/vendors\", 1); }";
    sandbox.write("whole.c", source);
    let flags = ["-shared", "-fPIC", "whole.c", "-Wl,--no-as-needed", "-lOpenCL", "-o", "whole.so"];
    Ran::of(&mut sandbox.command("cc", &flags)).expect(0, &[]);
    let mut devices = sandbox.clconform(&["devices"]);
    devices.env_remove("OCL_ICD_VENDORS").env("OPENCL_VENDOR_PATH", "none").env("OPENCL_DYLIB_PATH", "./whole.so");
    Ran::of(&mut devices).expect(0, &["the system's loader\n  pocl-cpu"]);
}
