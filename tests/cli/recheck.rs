//! `recheck` runs an application again, on drivers that have changed in ways that a replay cannot see.

use crate::capture::capture;
use crate::capture_verdicts::{INTEGERS, files, with, with_pipeline};
use crate::support::*;

tests![an_application_that_does_what_it_did_passes, each_way_of_doing_otherwise_fails_and_is_named];

const COMMAND: [&str; 3] = ["./app", "first", "+second"];

fn captured() -> Sandbox {
    let sandbox = with_pipeline(INTEGERS);
    capture(&sandbox, &[], &COMMAND).expect(0, &["2 are judged"]);
    sandbox
}

fn recheck(sandbox: &Sandbox) -> Ran {
    sandbox.run(&[&["recheck", "cases", "--driver", "pocl.icd", "--out", "run", "--"][..], &COMMAND].concat())
}

fn an_application_that_does_what_it_did_passes() {
    let mut sandbox = captured();
    let before = files(&sandbox, "cases");
    let ran = with(&mut sandbox, ("MOCK", "next_version"), recheck).expect(0, &["6 passed"]);
    assert!(!ran.text.contains("replayed") && sandbox.read("run/junit.xml").contains("exit_status"), "{}", ran.text);
    with(&mut sandbox, ("SEED", "2"), recheck).expect(0, &["6 passed", "2 cases were replayed"]);
    with(&mut sandbox, ("OPTIONS", "-D WIDE"), recheck).expect(0, &["now builds `first` with -DWIDE"]);
    assert!(files(&sandbox, "cases") == before);
    sandbox.run(&["recheck", ".", "--", "true"]).expect(2, &["is not a capture"]);
}

fn each_way_of_doing_otherwise_fails_and_is_named() {
    let mut sandbox = captured();
    let table = [
        (("MOCK", "no_retain"), "application/exit_status", "exit status: 7, after clRetainContext"),
        (("MOCK", "refuses_groups"), "application/calls", "for `first` returned CL_INVALID_WORK_GROUP_SIZE"),
        (("FAULT", "misspelt"), "application/builds", "now does not build"),
        (("FAULT", "1"), "custom/cases-first_1", "the first launch that goes wrong"),
        (("MOCK", "short_copies"), "custom/cases-second_1", "no longer what `first` wrote"),
        (("OPTIONS", "-DFAULT=1"), "custom/cases-first_1", "the first launch that goes wrong"),
    ];
    for (variable, id, reason) in table {
        with(&mut sandbox, variable, recheck).expect(1, &[]);
        let records = sandbox.records("run");
        let record = records.iter().find(|record| record["id"].as_str().unwrap().starts_with(id)).unwrap();
        assert!(record["reason"].as_str().unwrap().contains(reason), "{variable:?}: {record}");
    }
    sandbox
        .run(&["recheck", "cases", "--driver", "pocl.icd", "--", "true"])
        .expect(1, &["no longer run: first, second"]);
}
