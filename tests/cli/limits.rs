//! A device's limits: that none is forgotten, that a driver which breaks past a size is caught, and the page of claims.

use crate::chromium::Chromium;
use crate::support::*;
use regex::Regex;
use wildmatch::WildMatch;

tests![
    every_query_of_the_header_is_a_limit_or_known_to_be_none,
    a_break_past_a_size_is_named_and_reproduced,
    a_host_that_is_short_of_memory_gives_a_skip,
    the_page_of_claims_shows_what_was_tested_and_the_gaps,
];

/// The queries of the specification's table that state nothing which a program could use up.
const NO_LIMITS: [&str; 4] = [
    // What the device is.
    "TYPE VENDOR VENDOR_ID NAME PROFILE PLATFORM PARENT_DEVICE REFERENCE_COUNT AVAILABLE ENDIAN_LITTLE *VERSION* PARTITION_TYPE",
    // Hints for speed.
    "*PREFERRED_* NATIVE_VECTOR_WIDTH_* MAX_CLOCK_FREQUENCY MAX_COMPUTE_UNITS GLOBAL_MEM_CACHE* LOCAL_MEM_TYPE HOST_UNIFIED_MEMORY",
    // What it can do.
    "*_SUPPORT *_CAPABILITIES *_FP_CONFIG *_PROPERTIES *_AVAILABLE EXTENSIONS OPENCL_C_FEATURES BUILT_IN_KERNELS",
    "SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS PARTITION_AFFINITY_DOMAIN PROFILING_TIMER_RESOLUTION MIN_DATA_TYPE_ALIGN_SIZE",
];

fn every_query_of_the_header_is_a_limit_or_known_to_be_none() {
    let sandbox = Sandbox::new();
    sandbox.write("header.c", "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl.h>\n");
    let macros = sandbox.command("cc", &["-E", "-dM", "header.c"]).output().unwrap().stdout;
    let macros = String::from_utf8(macros).unwrap();
    let query = Regex::new(r"#define CL_DEVICE_(\w+) 0x10[0-7][0-9A-F]\n").unwrap();
    let limits = include_str!("../../src/plan/stated_limit.rs");
    let names = Vec::from_iter(query.captures_iter(&macros).map(|found| found[1].to_string()));
    assert!(names.len() > 100, "{names:?}");
    for name in names {
        let is_limit = ["\"", "["].iter().any(|end| limits.contains(&format!("\"CL_DEVICE_{name}{end}")));
        let is_none = NO_LIMITS.iter().flat_map(|line| line.split(' ')).any(|it| WildMatch::new(it).matches(&name));
        assert!(is_limit != is_none, "CL_DEVICE_{name}");
    }
}

fn a_break_past_a_size_is_named_and_reproduced() {
    let id = "limits/transfers/block=read/plain/default";
    let sandbox = Sandbox::with_mock("limits.c", "last_page_of_long_reads");
    let words =
        ["a blocking read of 67125242 bytes at offset 3, from byte 67108864 on: byte 12282 is 0xa5", "got 8192"];
    sandbox.on_pocl(&["run", "--filter", id, "--out", "r"]).expect(1, &words);
    sandbox.run(&["shrink", "r", id, "--as-is", "--out", "bug"]).expect(0, &[]);
    Ran::of(&mut sandbox.command("cc", &["bug/repro.c", "-lOpenCL", "-o", "repro"])).expect(0, &[]);
    let reproduce = |mock: &str| {
        Ran::of(sandbox.command(sandbox.path("repro"), &[]).env("OCL_ICD_VENDORS", "pocl.icd").env("MOCK", mock))
    };
    reproduce("last_page_of_long_reads").expect(1, &["byte 12282 of row 0 is 0xa5"]);
    reproduce("").expect(0, &["all is as expected"]);
}

fn a_host_that_is_short_of_memory_gives_a_skip() {
    let sandbox = Sandbox::with_mock("limits.c", "a_pebibyte");
    sandbox.on_pocl(&["run", "--tier", "full", "--filter", "limits/all_memory/block=allocate/", "--out", "r"]);
    let records = sandbox.records("r");
    let record = records.iter().find(|record| record["op"] == "limits" && record["device"] != "reference").unwrap();
    assert_eq!(record["skip_cause"], "not_applicable");
    assert!(record["reason"].as_str().unwrap().starts_with("the host is short of memory"));
}

fn the_page_of_claims_shows_what_was_tested_and_the_gaps() {
    let sandbox = Sandbox::new();
    let filters =
        ["limits/images/block=write/image=1d/", "limits/transfers/block=fill_4/", "image_load/special_floats/"];
    let arguments = Vec::from_iter(filters.iter().flat_map(|filter| ["--filter", filter]));
    sandbox.on_pocl(&[&["run", "--out", "r"], &arguments[..]].concat()).expect(0, &[]);
    let mut browser = Chromium::start(&sandbox);
    browser.open("r/claims.html");
    for (claim, start) in [
        ("CL_DEVICE_IMAGE2D_MAX_WIDTH", "● up to "),
        ("CL_DEVICE_MAX_MEM_ALLOC_SIZE", "◐ 64 MiB of "),
        ("CL_DEVICE_MAX_SAMPLERS", "○ 16, not tested"),
        ("cl_khr_fp64", "○ not tested"),
        ("CL_RGBA/CL_FLOAT", "● tested"),
        ("CL_RGBA/CL_UNSIGNED_INT8", "○ not tested"),
    ] {
        let row = format!(
            "[...document.querySelectorAll('.claims tr')].find(row => row.querySelector('code')?.textContent === '{claim}')"
        );
        let cell: String = browser.get(&format!("{row}.cells[1].innerText"));
        assert!(cell.starts_with(start), "{claim}: {cell}");
    }
}
