//! Any plan as one C file, which makes the same calls as the executor, in the same order.
//!
//! data/repro.c holds the program, and this fills in its tables and its calls.

mod calls;
mod commands;
mod direct;
mod memory;
mod shared;
mod text;

use super::Tried;
use crate::folder::Folder;
use crate::judge::{contents, rules};
use crate::plan::calls::{Call, Rule};
use crate::plan::script::{Block, Script, Start};
use crate::plan::{DeviceInfo, Plan, Program, ProgramId, ProgramRoute, Role};
use crate::record::Phase;
use anyhow::{Context, Result};
use calls::Printer;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;
use text::{c_lines, c_string};

/// For the plan of a simulator, which has no guard bands. Elsewhere a stray write would not show without them.
const GUARD_BYTES: usize = 4096;

pub fn source(tried: &Tried, device: &DeviceInfo, salt: u64, timeout: Duration) -> Result<String> {
    let job = tried.attempt.job.as_ref();
    let plan = &job.with_context(|| format!("there is no plan to export: {}", tried.attempt.reason))?.plan;
    let programs = plan.programs.iter().enumerate().map(|(id, program)| describe_program(plan, id, program));
    let mut tables = json!({
        "device": c_string(&device.name),
        "seconds": timeout.as_secs().max(10),
        "patience": Rule::PATIENCE_SECONDS,
        "profiles": plan.judges_event_times,
        "has_direct_calls": has_direct_calls(plan),
        "programs": Vec::from_iter(programs),
    });
    // What fails while building needs no pixels.
    if tried.attempt.phase != Some(Phase::Build) {
        tables["run"] = describe_run(&with_guard_bands(plan), tried, device, salt);
    }
    let mut environment = minijinja::Environment::new();
    environment.set_trim_blocks(true);
    Ok(environment.render_str(&Folder::DATA.read_text(Path::new("repro.c"))?, tables)? + "\n")
}

pub fn statements(calls: &[Call]) -> Vec<String> {
    Printer::new(HashMap::new(), false).print(calls)
}

/// They may be of any version of OpenCL, and need more of the program.
fn has_direct_calls(plan: &Plan) -> bool {
    Call::flattened(&plan.calls).into_iter().any(|call| match call {
        Call::Direct(_) | Call::MayBeRefused { .. } => true,
        Call::Expect(rule) => matches!(rule, Rule::Gives { .. } | Rule::Answers(_) | Rule::Rising { .. }),
        _ => false,
    })
}

/// Whether the program asks the driver again and again.
fn polls(plan: &Plan) -> bool {
    Call::flattened(&plan.calls).into_iter().any(|call| match call {
        Call::Expect(Rule::Answers(query)) => query.may_lag,
        _ => matches!(call, Call::Expect(Rule::CompletesUnaided(_))),
    })
}

fn with_guard_bands(plan: &Plan) -> Plan {
    let mut plan = plan.clone();
    if plan.calls.is_empty() {
        for memory in plan.memory.iter_mut().filter(|memory| memory.guard == 0 && memory.texture.is_none()) {
            memory.guard = GUARD_BYTES;
        }
    }
    plan
}

fn describe_program(plan: &Plan, id: ProgramId, program: &Program) -> Value {
    let given = program.as_given();
    let launches = plan.launches().chain(&plan.local_poison).filter(|launch| launch.program == id);
    let kernels: indexmap::IndexSet<String> = launches.map(|launch| c_string(&launch.kernel)).collect();
    let headers =
        given.headers.iter().map(|header| json!({"path": c_string(&header.path), "text": c_lines(&header.text)}));
    let must_fail = plan.calls.contains(&Call::Expect(Rule::DoesNotBuild(id)));
    json!({
        "is_needed": must_fail || !kernels.is_empty(),
        "source": c_lines(&given.source),
        // A format for printf, whose one argument is the folder of the headers.
        "options": c_string(&given.options.replace('%', "%%").replace(Program::HEADER_FOLDER, "%1$s")),
        "headers": Vec::from_iter(headers),
        "route": given.route,
        "module": given.module.as_ref().map(|module| text::c_list(module.bytes())),
        "constants": Vec::from_iter(given.module.iter().flat_map(|module| &module.constants)),
        "links": Vec::from_iter(given.link_options().into_iter().map(c_string)),
        "writes_headers": !given.headers.is_empty() && given.route != ProgramRoute::CompileAndLink,
        "kernels": kernels,
    })
}

fn describe_run(plan: &Plan, tried: &Tried, device: &DeviceInfo, salt: u64) -> Value {
    let before = contents::before(plan, &tried.point_data, salt);
    let actual = match &tried.attempt.judgement {
        Some(judgement) => judgement.actual.clone(),
        None => tried.point_data.images(),
    };
    let rules = rules(tried.check(), &tried.point_data, device, &actual);
    let mut script = Script::new(plan, device.handling());
    let pass = script.checked_pass();

    let mut memory = Vec::new();
    let mut pins: HashMap<usize, Vec<usize>> = HashMap::new();
    for (id, object) in plan.memory.iter().enumerate() {
        let mut fields = memory::describe(object, &before[id], script.results[id]);
        if let Role::Stage { layout, .. } = object.role
            && let Some(judged) = rules.get(&object.name).filter(|judged| judged.is_binding)
        {
            fields["stage"] = memory::describe_stage(layout, &judged.rule);
            // Later bounds were computed from the values that the device gave, so those are put in place on any device.
            if judged.feeds_on
                && plan.host.memory.sharing().is_none()
                && let Some(step) = memory::first_launch_with(plan, id)
            {
                fields["stage"]["pinned"] = text::c_list(actual[&object.name].bytes()).into();
                pins.entry(step).or_default().push(id);
            }
        }
        memory.push(fields);
    }

    let mut printer = Printer::new(pins, plan.judges_event_times);
    let set_up = printer.print(&[pass.upload, pass.prepare].concat());
    let work = printer.print(&[pass.run, pass.read_back].concat());
    json!({
        "shares": set_up.iter().chain(&work).any(|statement| statement.contains("SVM")),
        "printed": plan.printed,
        "memory": memory,
        "blocks": Vec::from_iter(script.blocks.iter().map(describe_block)),
        "threads": script.threads(),
        "set_up": set_up,
        "work": work,
        "judged_events": pass.judged_events,
        "ids": printer.id_count(),
        "has_callbacks": has_direct_calls(plan) || Call::flattened(&plan.calls).into_iter().any(|call| matches!(call, Call::SetCallback { .. })),
        "polls": polls(plan),
    })
}

fn describe_block(block: &Block) -> Value {
    let start = match block.start {
        Start::ContentsOf(memory) => format!(".contents = &memory[{memory}]"),
        Start::Byte(byte) => format!(".byte = {byte}"),
    };
    json!({"name": c_string(&block.name), "bytes": block.bytes, "misalignment": block.misalignment, "start": start})
}
