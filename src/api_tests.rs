//! Each case that docs/reference/api-functions.md names for a function does call it.
//!
//! tests/cli/long_use.rs holds the same list against `cl.h`.

use crate::case::{Case, Suite, Tier};
use crate::execute::plan_for;
use crate::plan::calls::*;
use crate::plan::{Arg, DeviceInfo, Facts, Format, ImageSupport, Plan, ProgramRoute};
use crate::registry::Registry;
use std::collections::BTreeSet;

/// It claims every optional part of the API.
fn rich_device() -> DeviceInfo {
    let api = serde_json::json!({
        "svm_buffers": true, "spir_v": true, "pipes": true, "device_queues": true, "native_kernels": true,
        "sub_groups": true, "host_timer": true, "equal_partitions": true,
    });
    DeviceInfo {
        opencl_version: "OpenCL 3.0".into(),
        extensions: vec!["cl_khr_il_program".into()],
        api: serde_json::from_value(api).unwrap(),
        compute_units: 2,
        address_bits: usize::BITS,
        base_alignment: 128,
        out_of_order_queues: true,
        max_image_size: [4096; 2],
        image_formats: Format::all().map(|format| format.to_string()).collect(),
        images: ImageSupport { is_claimed: true, max_3d_size: [2048; 3], max_array_layers: 2048, ..Default::default() },
        ..DeviceInfo::roomy()
    }
}

fn function_of(call: &Call) -> Option<String> {
    let name = match call {
        Call::Direct(_) | Call::Enqueue(_) => call.function(),
        Call::Expect(Rule::Gives { call, .. }) => call.function(),
        Call::Expect(Rule::Answers(query)) => &query.function,
        Call::Release(handle) => return Some(format!("clRelease{}", handle.class())),
        Call::CreateQueue { .. } => "clCreateCommandQueue",
        Call::CreateBuffer { .. } => "clCreateBuffer",
        Call::CreateSubBuffer { .. } => "clCreateSubBuffer",
        Call::CreateImage { image, .. } if image.is_legacy => "clCreateImage2D",
        Call::CreateImage { .. } => "clCreateImage",
        Call::SetArgument { arg: Arg::Value { .. }, .. } => "clSetKernelArg",
        Call::Flush(_) => "clFlush",
        Call::Finish(_) => "clFinish",
        Call::Wait(_) => "clWaitForEvents",
        Call::CreateUserEvent(_) => "clCreateUserEvent",
        Call::CompleteUserEvent(_) | Call::FailUserEvent(_) => "clSetUserEventStatus",
        Call::SetCallback { .. } => "clSetEventCallback",
        _ => return None,
    };
    Some(name.into())
}

fn functions_of(plan: &Plan) -> Vec<String> {
    let mut functions = Vec::from_iter(Call::flattened(&plan.calls).into_iter().filter_map(function_of));
    if plan.programs.iter().any(|program| program.route == ProgramRoute::Binary) {
        functions.push("clCreateProgramWithBinary".into());
    }
    functions
}

fn called_by(case: &Case) -> BTreeSet<String> {
    let mut functions = BTreeSet::new();
    // What a device without a feature must answer is judged too.
    let devices = [rich_device(), DeviceInfo { api: ApiSupport::default(), ..rich_device() }];
    for point in case.points() {
        let check = point.checks().next().unwrap();
        let plans = devices.iter().filter_map(|device| plan_for(check, device, &Facts::default()).ok());
        functions.extend(plans.flat_map(|plan| functions_of(&plan)));
    }
    functions
}

#[test]
fn each_listed_function_is_called_by_its_case_in_the_quick_tier() {
    let suite = Suite::load(&[], &Registry::default()).unwrap();
    let page = include_str!("../docs/reference/api-functions.md");
    let (called, _) = page.split_once("## Functions that no case calls").unwrap();
    let mut counted = 0;
    for row in called.lines().filter(|line| line.starts_with("| `cl")) {
        let cells = Vec::from_iter(row.split('|'));
        let id = cells[2].trim_matches([' ', '`']);
        let case = suite.cases_in(Tier::Quick).find(|case| case.id.to_string() == id);
        let functions = called_by(case.unwrap_or_else(|| panic!("the quick tier has no case {id}")));
        for function in cells[1].split('`').skip(1).step_by(2) {
            assert!(functions.contains(function), "{id} does not call {function}");
            counted += 1;
        }
    }
    assert!(counted > 100);
}
