//! A case with its pixels at hand, so that they can be cut.

use crate::case::{Case, Point};
use crate::judge::PointData;
use crate::lexer::functions::{Unused, without_unused};
use crate::paths::Shortener;
use crate::pixels::{Image, Input, Shape};
use crate::plan::Math;
use crate::task::{Images, Inputs};
use anyhow::Result;
use regex::Regex;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Candidate {
    /// Of its inputs only the offset and pitch are kept here.
    pub case: Value,
    pub inputs: Inputs,
    /// Known answers or a snapshot's. They fit only these inputs, so such a candidate keeps its pixels.
    pub fixed_answers: Option<Images>,
    /// The inputs that have lost rows or columns, and so are pictures rather than tables or structs.
    pub trimmed: BTreeSet<String>,
    /// Which functions are dropped from the sources.
    pub pruning: Option<Unused>,
    /// Whether Oclgrind gives the answers.
    pub is_simulated: bool,
    /// A parameter may choose the very feature that a named bug is in, and its default meet another bug.
    pub keeps_params: bool,
}

impl Candidate {
    pub fn new(case: &Case, index: usize, variant: &str, math: Math) -> Result<Self> {
        let point = case.point(index);
        let mut value = case.point_value(index);
        value["variants"] = json!([variant]);
        value["math"] = json!([math]);
        remove_keys(&mut value, &["tier", "constant_output"]);
        if let Some(Value::String(about)) = value.get_mut("about") {
            Shortener::here().shorten(about);
        }
        if point.judge.is_op() {
            remove_keys(&mut value, &["expect"]);
        }
        if let Some(kernel) = point.kernel.as_ref().filter(|kernel| kernel.module.is_none()) {
            put_source_inline(&mut value["kernel"], &kernel.source);
        }
        let inputs = value.get_mut("inputs").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
        for input in inputs.filter_map(Value::as_object_mut) {
            input.retain(|key, _| key == "offset" || key == "pitch");
        }
        let fixed_answers = if point.judge.has_fixed_answers() { Some(PointData::new(&point)?.images()) } else { None };
        Ok(Candidate {
            case: value,
            inputs: point.load_inputs()?,
            fixed_answers,
            trimmed: BTreeSet::new(),
            pruning: None,
            is_simulated: false,
            keeps_params: false,
        })
    }

    /// `point` is what the candidate's description resolves to.
    pub fn point_data(&self, point: &Point) -> Result<PointData> {
        let Some(answers) = &self.fixed_answers else { return PointData::with_inputs(point, self.inputs.clone()) };
        let mut point_data = PointData::unanswered(point, self.inputs.clone());
        point_data.set_answers(answers.clone());
        Ok(point_data)
    }

    /// The case, with `pixels` giving the keys that say what each input holds.
    pub fn described(&self, mut pixels: impl FnMut(&Image) -> Value) -> Value {
        let mut case = self.case.clone();
        for (name, Input { parent, roi }) in &self.inputs {
            let input = &mut case["inputs"][name];
            if *roi != parent.shape().whole() {
                input["roi"] = json!([roi.x, roi.y, roi.width, roi.height]);
            }
            for (key, value) in pixels(parent).as_object().into_iter().flatten() {
                input[key] = value.clone();
            }
        }
        case
    }

    /// A program's source as this candidate has it.
    pub fn source(&self, source: &str, launched: &[&str]) -> String {
        self.pruning.map_or(source.into(), |which| without_unused(source, launched, which))
    }
}

/// `source` has its includes in place. So the folders that they came from, which are the user's own, can be left out.
fn put_source_inline(kernel: &mut Value, source: &str) {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    remove_keys(kernel, &["file", "include"]);
    // Whoever reads the case puts this line back.
    let source = source.strip_prefix("#line 1 \"the inline source\"\n").unwrap_or(source);
    kernel["source"] = pattern(r#"(?m)^(#line \d+ ")[^"\n]*/"#).replace_all(source, "$1").into();
    // Only the compiler can find a file that a macro names.
    let has_computed_include = pattern(r"(?m)^\s*#\s*include\s+\w").is_match(source);
    if let Some(options) = kernel["options"].as_str().filter(|_| !has_computed_include) {
        kernel["options"] = pattern(r#"(^|\s)-I\s*("[^"]*"|\{\{.*?\}\}|\S)+"#).replace_all(options, "").trim().into();
    }
}

/// The keys of a pattern that has the image's shape, and none of its pixels.
pub fn blank(image: &Image) -> Value {
    let Shape { width, height, channels, depth } = image.shape();
    json!({"pattern": "constant", "size": [width, height], "channels": channels, "depth": depth})
}

pub fn remove_keys(mapping: &mut Value, keys: &[&str]) {
    if let Some(fields) = mapping.as_object_mut() {
        fields.retain(|key, _| !keys.contains(&key.as_str()));
    }
}
