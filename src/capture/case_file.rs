//! Writes a draft as a case file, with its source and data.

use super::draft::{Draft, Object};
use super::{needs, tolerance};
use crate::case::data;
use crate::digest::stable_hash;
use crate::folder::write_file;
use crate::names::slug;
use crate::pixels::Shape;
use crate::plan::DeviceInfo;
use anyhow::Result;
use serde_json::Value;
use std::path::Path;
use std::sync::Mutex;

/// A case, as it is about to be written.
pub struct CaseText<'a> {
    pub name: &'a str,
    pub draft: Draft<'a>,
    /// The start of the case's `about`.
    pub origin: String,
    /// The device that ran it.
    pub device: &'a DeviceInfo,
    /// Why no driver is held to it.
    pub not_judged: Option<String>,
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

/// JSON's strings are YAML's too.
fn quoted(text: &str) -> String {
    Value::from(text.replace(|character: char| character.is_control(), " ")).to_string()
}

/// The folder's name, so that two captures with a kernel of one name can run together.
fn name_prefix(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_default();
    let name = slug(&folder.file_name().unwrap_or_default().to_string_lossy());
    if name.is_empty() { name } else { name + "-" }
}

fn shape_keys(Shape { width, height, channels, depth }: Shape) -> String {
    format!("size: [{width}, {height}], depth: {depth}, channels: {channels}")
}

impl CaseText<'_> {
    /// Stores the source and the inputs in `folder`, and returns the case file's text.
    pub fn write(&self, folder: &Path) -> Result<String> {
        let about = [std::slice::from_ref(&self.origin), &self.draft.remarks].concat().join(" ");
        let mut lines = vec![
            "format: 1".to_string(),
            "cases:".into(),
            format!("  - name: {}", quoted(&format!("{}{}", name_prefix(folder), self.name))),
            format!("    about: {}", quoted(&about)),
            "    expect: snapshot".into(),
        ];
        lines.extend(self.not_judged.iter().map(|reason| format!("    skip: {}", quoted(reason))));
        let mut needed = needs::extensions(&self.draft.program.code, &self.device.extensions);
        needed.extend(needs::of_options(&self.draft.program.options, self.device));
        if !needed.is_empty() {
            lines.push(format!("    needs: [{}]", needed.join(", ")));
        }
        lines.extend(self.inputs(folder)?);
        lines.push("    outputs:".into());
        lines.extend(self.draft.outputs().flat_map(|output| self.output(output)));
        lines.extend(self.kernel(folder)?);
        Ok(lines.join("\n") + "\n")
    }

    fn inputs(&self, folder: &Path) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for object in self.draft.objects.iter().filter(|object| !(object.is_output && object.starts_as_poison)) {
            let suffix = if object.is_output { "_before" } else { "" };
            let file = store(folder, &object.before)?;
            lines.push(format!("      {}{suffix}: {{file: {file}, {}}}", object.name, shape_keys(object.shape)));
        }
        if !lines.is_empty() {
            lines.insert(0, "    inputs:".into());
        }
        Ok(lines)
    }

    fn output(&self, output: &Object) -> Vec<String> {
        let Shape { width, height, channels, depth } = output.shape;
        let arithmetic = self.draft.arithmetic();
        let mut tolerance =
            tolerance::choose(arithmetic, output.reading, &output.before, &output.after, self.draft.rounding_error);
        tolerance.outliers = tolerance.outliers.max(self.draft.outliers);
        let mut lines = vec![
            format!("      {}:", output.name),
            format!("        size: [{width}, {height}]"),
            format!("        channels: {channels}"),
            format!("        depth: {depth}  # {}", output.reading.basis),
            format!("        tolerance: {tolerance}  # {}", arithmetic.description()),
        ];
        if !output.starts_as_poison {
            lines.push(format!("        starts_as: {}_before", output.name));
        }
        lines
    }

    fn kernel(&self, folder: &Path) -> Result<Vec<String>> {
        let Draft { kernel, launch, program, parameters, arguments, .. } = &self.draft;
        let file = format!("sources/{:016x}.cl", stable_hash(&program.source));
        alone(program.source.as_bytes(), || write_file(&folder.join(&file), &program.source))?;
        let mut lines = vec!["    kernel:".into(), format!("      file: {file}")];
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
        for (argument, parameter) in arguments.iter().zip(parameters) {
            let label = if *argument == parameter.name { String::new() } else { format!("  # {}", parameter.name) };
            lines.push(format!("            - {argument}{label}"));
        }
        Ok(lines)
    }
}
