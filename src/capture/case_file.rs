//! Writes a draft as a case file, with its source and data.

use super::arguments;
use super::draft::Draft;
use super::edits::{CASE_KEYS, Edits, digest};
use super::needs;
use super::object::Object;
use super::trial_runs::Flaw;
use crate::case::data;
use crate::folder::write_file;
use crate::pixels::{Depth, Shape};
use crate::plan::{DeviceInfo, HostMemory};
use anyhow::Result;
use serde_json::{Map, Value};
use std::path::Path;
use std::sync::Mutex;

const EDITED: &str = "  # your edit";

/// A case, as it is about to be written.
pub struct CaseText<'a> {
    /// What the case's name starts with, and its file's does not.
    pub prefix: &'a str,
    pub name: &'a str,
    pub draft: Draft<'a>,
    /// The start of the case's `about`.
    pub origin: String,
    /// The device that ran it.
    pub device: &'a DeviceInfo,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    /// In the folder.
    Stored,
    /// Only their shapes are stated, for runs whose data stays in memory.
    Placeholders,
}

/// Threads that write a file of the same contents take turns.
fn alone<T>(contents: &[u8], write: impl FnOnce() -> T) -> T {
    static TURNS: [Mutex<()>; 64] = [const { Mutex::new(()) }; 64];
    let _turn = TURNS[xxhash_rust::xxh3::xxh3_64(contents) as usize % TURNS.len()].lock();
    write()
}

pub fn store(folder: &Path, bytes: &[u8]) -> Result<String> {
    alone(bytes, || data::store(folder, bytes))
}

pub fn source_file(source: &str) -> String {
    format!("sources/{}.cl", digest(source))
}

/// JSON's strings are YAML's too.
fn quoted(text: &str) -> String {
    Value::from(text.replace(|character: char| character.is_control(), " ")).to_string()
}

impl CaseText<'_> {
    pub fn file_name(&self) -> String {
        format!("{}.yaml", self.name)
    }

    /// The case file's text. The source and the inputs that it names are stored in `folder`.
    pub fn yaml(&self, folder: &Path, inputs: Inputs, edits: &Edits) -> Result<String> {
        let about = [std::slice::from_ref(&self.origin), &self.draft.remarks].concat().join(" ");
        let mut lines = vec![
            "format: 1".to_string(),
            "cases:".into(),
            format!("  - name: {}", quoted(&format!("{}{}", self.prefix, self.name))),
            format!("    about: {}", quoted(&about)),
            "    expect: snapshot".into(),
        ];
        for key in CASE_KEYS {
            lines.extend(match edits.get(key) {
                Some(Value::Null) => None,
                Some(value) => Some(format!("    {key}: {value}{EDITED}")),
                None => self.own_value(key).map(|value| format!("    {key}: {value}")),
            });
        }
        let needed = needs::of(&self.draft, self.device);
        if !needed.is_empty() {
            lines.push(format!("    needs: [{}]", Vec::from_iter(needed.iter().map(|need| quoted(need))).join(", ")));
        }
        if self.draft.launch.shares_memory() {
            // Every device with shared virtual memory has this kind, and a single launch cannot tell the kinds apart.
            lines.push(format!("    host: {{memory: {}}}", HostMemory::SvmCoarse));
        }
        lines.extend(self.inputs(folder, inputs)?);
        lines.push("    outputs:".into());
        lines.extend(self.draft.outputs().flat_map(|output| output_lines(output, edits)));
        lines.extend(self.kernel(folder)?);
        Ok(lines.join("\n") + "\n")
    }

    fn own_value(&self, key: &str) -> Option<String> {
        // With nothing to read, one value throughout is all that the kernel is for.
        let reads_nothing = self.draft.objects.iter().all(|object| object.is_output && !object.reads_start);
        match (key, &self.flaw) {
            ("skip", Some(Flaw::InRunning(reason))) => Some(quoted(reason)),
            ("ignore_values", Some(Flaw::InValues(reason))) => Some(quoted(reason)),
            ("constant_output", None) if reads_nothing => Some("true".into()),
            _ => None,
        }
    }

    fn inputs(&self, folder: &Path, inputs: Inputs) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for object in self.draft.objects.iter().filter(|object| !object.starts_as_poison) {
            let Shape { width, height, channels, depth } = object.before.shape();
            let values = match inputs {
                Inputs::Stored => format!("file: {}", store(folder, object.before.bytes())?),
                Inputs::Placeholders => "pattern: constant".into(),
            };
            let shape = format!("size: [{width}, {height}], depth: {depth}, channels: {channels}");
            lines.push(format!("      {}: {{{values}, {shape}}}", object.input_name()));
        }
        if !lines.is_empty() {
            lines.insert(0, "    inputs:".into());
        }
        Ok(lines)
    }

    fn kernel(&self, folder: &Path) -> Result<Vec<String>> {
        let Draft { kernel, launch, program, parameters, .. } = &self.draft;
        let (file, contents) = match &program.module {
            Some(module) => (format!("sources/{}.spv", data::digest(module.bytes())), module.bytes()),
            None => (source_file(&program.source), program.source.as_bytes()),
        };
        alone(contents, || write_file(&folder.join(&file), contents))?;
        let mut lines = vec!["    kernel:".into(), format!("      file: {file}")];
        let constants = program.module.iter().flat_map(|module| &module.constants);
        let constants =
            Vec::from_iter(constants.map(|(id, bytes)| format!("\"{id}\": {}", arguments::as_bytes(bytes))));
        if !constants.is_empty() {
            lines.push(format!("      constants: {{{}}}", constants.join(", ")));
        }
        if !program.options.is_empty() {
            // A `{` may start an expression in a case's options, so each is written as one.
            lines.push(format!("      options: {}", quoted(&program.options.replace('{', "{{ '{' }}"))));
        }
        lines.push("      launches:".into());
        lines.push(format!("        - name: {}", quoted(kernel)));
        lines.push(format!("          global: {:?}", launch.global));
        if !launch.local.is_empty() {
            lines.push(format!("          local: {:?}", launch.local));
        }
        if !launch.has_whole_groups() {
            lines.push("          round_up: false".into());
        }
        if launch.offset.iter().any(|start| *start != 0) {
            lines.push(format!("          offset: {:?}", launch.offset));
        }
        lines.push("          args:".into());
        for (argument, parameter) in self.draft.arguments.iter().zip(parameters) {
            let label = if *argument == parameter.name { String::new() } else { format!("  # {}", parameter.name) };
            lines.push(format!("            - {argument}{label}"));
        }
        Ok(lines)
    }
}

fn output_lines(output: &Object, edits: &Edits) -> Vec<String> {
    let Object { name, tolerance, reading, .. } = output;
    let Shape { width, height, channels, depth } = output.after.shape();
    let mut lines = vec![format!("      {name}:")];
    match edits.get(&format!("outputs.{name}")).and_then(Value::as_object) {
        Some(edited) => {
            lines.push(format!("        size: {:?}", size_as_edited(output.after.shape(), edited)));
            lines.extend(edited.iter().map(|(key, value)| format!("        {key}: {value}{EDITED}")));
        }
        None => lines.extend([
            format!("        size: [{width}, {height}]"),
            format!("        channels: {channels}"),
            format!("        depth: {depth}  # {}", reading.basis),
            format!("        tolerance: {tolerance}  # other rounding moved {} values", tolerance.moved),
        ]),
    }
    if !output.starts_as_poison {
        lines.push(format!("        starts_as: {}", output.input_name()));
    }
    lines
}

/// The width and height of an output whose bytes are read with the user's depth and channels.
fn size_as_edited(shape: Shape, edited: &Map<String, Value>) -> [usize; 2] {
    let depth = edited.get("depth").and_then(|depth| depth.as_str()?.parse::<Depth>().ok()).unwrap_or(shape.depth);
    let channels = edited.get("channels").and_then(Value::as_u64).unwrap_or(1).max(1);
    let pixel = depth.bytes().saturating_mul(channels as usize);
    if shape.row_bytes().is_multiple_of(pixel) {
        [shape.row_bytes() / pixel, shape.height]
    } else {
        [shape.bytes() / pixel, 1]
    }
}
