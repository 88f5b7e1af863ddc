//! The functions of the API, long use and sequences of calls. tests/mock/long_use.c has the faults.

use crate::host::{catch, expect_all_caught};
use crate::support::*;
use regex::Regex;
use std::collections::BTreeSet;

tests![
    the_manual_lists_each_function_of_the_header_once,
    faults_of_long_use_and_in_rare_functions_are_caught,
    a_failing_sequence_becomes_a_few_calls_and_a_c_program,
    a_wrong_answer_shows_in_the_c_program,
    a_count_may_fall_late_but_must_fall,
];

const BUFFER_QUERIES: &str = "function_commands/buffers/block=buffer_queries/plain/default";

fn the_manual_lists_each_function_of_the_header_once() {
    let header = std::fs::read_to_string("/usr/include/CL/cl.h").unwrap();
    let declared = Regex::new(r"(?m)^cl[A-Z]\w+").unwrap();
    let declared = BTreeSet::from_iter(declared.find_iter(&header).map(|name| name.as_str()));
    let rows = include_str!("../../docs/reference/api-functions.md").lines().filter(|line| line.starts_with("| `cl"));
    let mut listed = Vec::from_iter(rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)));
    listed.sort();
    assert_eq!(listed, Vec::from_iter(declared));
}

fn faults_of_long_use_and_in_rare_functions_are_caught() {
    let catches = [
        catch("long_use/commands/block=launches/", &["one_late_launch_lost"]),
        catch("long_use/commands/block=changing_arguments/", &["half_an_argument_compared"]),
        catch("function_commands/failed_events/block=after_a_failed_event/", &["launch_lost_after_a_failure"]),
        catch("function_commands/kernels/block=clone/", &["clone_is_its_source"]),
    ];
    expect_all_caught("long_use.c", &["api.yaml"], &catches);
}

fn a_failing_sequence_becomes_a_few_calls_and_a_c_program() {
    let sandbox = Sandbox::with_mock("long_use.c", "short_copy_in_a_second_context");
    sandbox
        .on_pocl(&[
            "fuzz",
            "--sequences",
            "--only",
            "18",
            "--only",
            "9",
            "--shrink-for",
            "10m",
            "--jobs",
            "1",
            "--out",
            "r",
        ])
        .expect(1, &["1 finding from 2 sequences", "clEnqueueCopyBuffer"]);
    let list: serde_json::Value = serde_json::from_str(&sandbox.read("r/findings/findings.json")).unwrap();
    let finding = &list["findings"][0];
    let source = finding["source"].as_str().unwrap();
    assert!(source.lines().count() <= 30 && source.contains("clCreateContext"), "{source}");
    assert!(sandbox.read("r/fuzz.html").contains("clEnqueueCopyBuffer"));

    let folder = format!("r/findings/{}", finding["folder"].as_str().unwrap());
    assert!(sandbox.read(&format!("{folder}/report.txt")).contains("compiled and run here, and it shows the fault"));
    sandbox.on_pocl(&["run", &format!("{folder}/case.yaml"), "--out", "again"]).expect(1, &["1 failed"]);
}

fn a_wrong_answer_shows_in_the_c_program() {
    let mut sandbox = Sandbox::with_mock("long_use.c", "no_offset");
    sandbox
        .on_pocl(&["run", "--filter", BUFFER_QUERIES, "--out", "r"])
        .expect(1, &["for CL_MEM_OFFSET of a sub-buffer"]);
    sandbox.run(&["shrink", "r", BUFFER_QUERIES, "--as-is", "--out", "s"]).expect(0, &["it shows the fault"]);
    sandbox.variables = vec![("MOCK", "")];
    sandbox.on_pocl(&["run", "--filter", BUFFER_QUERIES, "--out", "r"]).expect(0, &["1 passed"]);
    sandbox.run(&["shrink", "r", BUFFER_QUERIES, "--as-is", "--out", "s"]).expect(0, &["and it passes"]);
}

fn a_count_may_fall_late_but_must_fall() {
    let mut sandbox = Sandbox::with_mock("long_use.c", "map_count_lags");
    sandbox.on_pocl(&["run", "--filter", BUFFER_QUERIES, "--out", "r"]).expect(0, &["1 passed"]);
    sandbox.run(&["shrink", "r", BUFFER_QUERIES, "--as-is", "--out", "s"]).expect(0, &["and it passes"]);
    sandbox.variables = vec![("MOCK", "map_count_stays")];
    let breach = "1 and not 0 for CL_MEM_MAP_COUNT of a buffer that was unmapped";
    sandbox.on_pocl(&["run", "--filter", BUFFER_QUERIES, "--out", "r"]).expect(1, &[breach]);
}
