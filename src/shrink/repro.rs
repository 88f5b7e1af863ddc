//! Any plan as one C file. data/repro.c holds the program, and this fills in its tables.

use super::Tried;
use crate::folder::Folder;
use crate::judge::{StageRule, contents, rules};
use crate::pixels::Image;
use crate::plan::{Arg, DeviceInfo, Memory, Plan, Role, Step};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

pub fn source(tried: &Tried, device: &DeviceInfo, salt: u64, timeout: Duration) -> Result<String> {
    let plan = &tried
        .attempt
        .job
        .as_ref()
        .with_context(|| format!("there is no plan to export: {}", tried.attempt.reason))?
        .plan;
    let before = contents::before(plan, &tried.subject, salt);
    let actual =
        tried.attempt.judgement.as_ref().map_or_else(|| tried.subject.images(), |judgement| judgement.actual.clone());
    let rules = rules(tried.check(), &tried.subject, device, &actual);
    let memory = plan.memory.iter().zip(&before).enumerate().map(|(id, (memory, bytes))| {
        let rule = rules.get(&memory.name).filter(|_| matches!(memory.role, Role::Stage { .. }));
        describe_memory(
            plan,
            id,
            &bytes[memory.guard..][..memory.bytes],
            rule.map(|rule| (rule, &actual[&memory.name])),
        )
    });
    let programs = plan
        .programs
        .iter()
        .map(|program| json!({"source": c_lines(&program.source), "options": c_string(&program.options)}));
    let tables = json!({
        "device": c_string(&device.name),
        "seconds": timeout.as_secs().max(10),
        "judges_event_times": plan.judges_event_times,
        "programs": Vec::from_iter(programs),
        "memory": Vec::from_iter(memory),
        "steps": Vec::from_iter(plan.steps.iter().map(describe_step)),
    });
    let mut environment = minijinja::Environment::new();
    environment.set_trim_blocks(true);
    Ok(environment.render_str(&Folder::DATA.read_text(Path::new("repro.c"))?, tables)? + "\n")
}

fn describe_memory(plan: &Plan, id: usize, initial: &[u8], judged: Option<(&StageRule, &Image)>) -> Value {
    let memory @ Memory { name, bytes, guard, texture, .. } = &plan.memory[id];
    let writable = contents::writable(memory);
    let pitch = writable.get(1).map_or(0, |second| second.start - writable[0].start);
    let mut fields = json!({
        "name": c_string(name), "bytes": bytes,
        "initial": (memory.role != Role::Scratch).then(|| c_list(initial.iter())),
        "writable": writable.first().map(|first| [first.start - guard, first.len(), pitch, writable.len()]),
        "texture": texture.map(|texture| json!({"format": texture.format.to_string().replace('/', ", "), "size": [texture.width, texture.height]})),
    });
    let (Some((StageRule { rule, is_binding: true, feeds_on }, actual)), Role::Stage { layout, .. }) =
        (judged, &memory.role)
    else {
        return fields;
    };
    let interval = |index| {
        rule.interval(index)
            .unwrap_or([f64::NAN; 2])
            .map(|end| format!("{end:?}").replace("NaN", "NAN").replace("inf", "INFINITY"))
    };
    // Later bounds were computed from the values that the device gave, so those are put in place on any device.
    let writer = plan
        .steps
        .iter()
        .position(|step| matches!(step, Step::Launch(launch) if launch.args.contains(&Arg::Memory(id))));
    fields["stage"] = json!({
        "layout": layout, "type": layout.shape.depth.cl_type().to_uppercase(), "outliers": rule.allowed_outliers(),
        "nan_payloads": rule.nan_payloads && rule.is_exact(),
        "expected": c_list(rule.expected.image.bytes().iter()),
        "intervals": (!rule.is_exact()).then(|| c_list((0..layout.shape.len()).flat_map(interval))),
        "pinned": writer.filter(|_| *feeds_on).map(|step| json!({"step": step, "bytes": c_list(actual.bytes().iter())})),
    });
    fields
}

fn describe_step(step: &Step) -> Value {
    let describe_arg = |arg: &Arg| match arg {
        Arg::Memory(id) => json!({"memory": id}),
        Arg::Part { memory, offset, bytes } => json!({"part": {"memory": memory, "offset": offset, "bytes": bytes}}),
        Arg::Null => json!({"null": true}),
        Arg::Local(bytes) => json!({"local": bytes}),
        Arg::Value { cl_type, bytes } => json!({"type": cl_type, "size": bytes.len(), "bytes": c_list(bytes.iter())}),
        Arg::Sampler(sampler) => json!({"sampler": sampler}),
    };
    match step {
        Step::Fill { buffer, byte } => json!({"fill": buffer, "byte": byte}),
        Step::Copy { from, to } => json!({"from": from, "to": to}),
        Step::Launch(launch) => json!({
            "kernel": c_string(&launch.kernel), "program": launch.program, "global": launch.global, "local": launch.local,
            "args": Vec::from_iter(launch.args.iter().map(describe_arg)),
        }),
    }
}

fn c_list(items: impl Iterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    Vec::from_iter(items.chunks(32).map(|line| line.join(","))).join(",\n    ")
}

/// A string literal. Octal escapes cannot run on into the next character, and `?` could start a trigraph.
fn c_string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

fn c_lines(text: &str) -> String {
    Vec::from_iter(text.split_inclusive('\n').map(c_string)).join("\n    ")
}
