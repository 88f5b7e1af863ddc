//! Cuts a failing sequence of calls down. It is an ordinary case, so `shrink` does the work.

use super::programs::Program;
use crate::digest::stable_hash;
use crate::driver::Device;
use crate::execute::WorkerSlot;
use crate::record::Record;
use crate::report::fuzz::Finding;
use crate::session::DeviceOptions;
use crate::shrink::{Export, Shrinker, other_devices};
use anyhow::Result;
use regex::Regex;
use std::collections::BTreeSet;
use std::time::Instant;

/// Nearly every short sequence has these, to make its objects and to show its result.
const COMMONPLACE: [&str; 7] = [
    "clCreateBuffer",
    "clCreateCommandQueue",
    "clCreateKernel",
    "clEnqueueReadBuffer",
    "clEnqueueWriteBuffer",
    "clFinish",
    "clFlush",
];

pub struct ShrunkSequence {
    pub finding: Finding,
    pub export: Export,
    pub calls: usize,
}

pub fn shrink(
    program: &Program,
    record: &Record,
    device: &Device,
    options: &DeviceOptions,
    deadline: Instant,
) -> Result<ShrunkSequence> {
    let id = record.id.to_string();
    let point = program.case.point(program.index);
    let check = point.checks().next().expect("a sequence has one check");
    let others = other_devices(&[device], &options.driver, options.driver.is_empty(), options.timeout);
    let mut shrinker = Shrinker {
        case: &program.case,
        variant: check.variant,
        math: check.math,
        slot: WorkerSlot::new(device, options.timeout),
        oracle: None,
        others: others.iter().map(|other| WorkerSlot::new(other, options.timeout)).collect(),
        fault: None,
        salt: stable_hash(&id),
    };
    let mut tried = shrinker.start(program.index)?;
    let repeats = tried.attempt.status.is_failure();
    if repeats {
        tried = shrinker.shrink(tried, deadline)?;
    }
    let is_smallest = repeats && Instant::now() < deadline;
    let statements = tried.calls_in_c();
    let source = statements.join("\n");
    let function = Regex::new(r"\bcl[A-Z]\w+").expect("the pattern is valid");
    let names = BTreeSet::from_iter(function.find_iter(&source).map(|name| name.as_str()));
    let finding = Finding {
        device: record.device.clone(),
        programs: vec![id.clone()],
        folder: format!("{}-sequence-{}", record.device, program.seed.number),
        outcome: match repeats {
            true => format!("{}, {}", tried.attempt.status, tried.attempt.reason),
            false => "it passed when run again".into(),
        },
        constructs: names.into_iter().filter(|name| !COMMONPLACE.contains(name)).map(String::from).collect(),
        source,
        is_smallest,
        is_sequence: true,
        passes_unoptimised: false,
        bug: None,
    };
    Ok(ShrunkSequence { finding, export: shrinker.export(&id, &tried)?, calls: statements.len() })
}
