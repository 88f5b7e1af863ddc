//! A tried candidate as a case file that needs no other, unless its images are large.

use super::Tried;
use super::candidate::{blank, remove_keys};
use super::export::CASE_FILE;
use crate::case::Judge;
use crate::pixels::{Image, files};
use crate::yaml;
use anyhow::Result;
use indexmap::IndexMap;
use serde_json::{Value, json};

const MOST_INLINE_VALUES: usize = 100_000;
const MOST_LISTED_ZEROS: usize = 16;
const MODULE_FILE: &str = "kernel.spv";
const ONLY_THE_BUILD: &str =
    "The kernel does not build, so the pixels are left out. Only the build is meant to be judged.";

/// The case file, and the images beside it.
pub fn files(tried: &Tried) -> Result<IndexMap<String, Vec<u8>>> {
    let mut pictures = Pictures { tried, inline: Vec::new(), in_files: Vec::new() };
    let mut case = tried.candidate.described(|image| pictures.keys_for(image));
    if tried.candidate.is_simulated || !matches!(tried.point.judge, Judge::Op { .. } | Judge::Device(_)) {
        state_answers(&mut case, &mut pictures);
    }
    let module = tried.point.kernel.as_ref().and_then(|kernel| kernel.module.as_ref());
    if module.is_some() {
        case["kernel"]["file"] = MODULE_FILE.into();
    } else if let Some(kernel) = &tried.point.kernel {
        let launched: Vec<&str> = kernel.function_names().collect();
        let source = case["kernel"]["source"].as_str().unwrap_or_default();
        case["kernel"]["source"] = tried.candidate.source(source, &launched).into();
    }
    if tried.fails_to_build() {
        case["about"] = ONLY_THE_BUILD.into();
    }

    let mut text = yaml::to_text(&json!({"format": yaml::FORMAT, "cases": [case]}))?;
    for (marker, image) in pictures.inline {
        text = text.replacen(&marker, &rows(&image), 1);
    }
    let mut all = IndexMap::from([(CASE_FILE.into(), text.into())]);
    all.extend(module.map(|module| (MODULE_FILE.into(), module.bytes().into())));
    for (name, image) in pictures.in_files {
        all.insert(name, files::encode_npy(&image)?);
    }
    Ok(all)
}

/// Makes known answers of a snapshot, a reference command and Oclgrind's outputs, since a vendor may have none of them.
fn state_answers(case: &mut Value, pictures: &mut Pictures) {
    let mut answers = json!({});
    for name in pictures.tried.point.outputs.keys() {
        answers[name] = pictures.keys_for(pictures.tried.point_data.expected(name));
        let tolerance = case.get("expect").map_or(Value::Null, |expect| expect[name]["tolerance"].clone());
        if !tolerance.is_null() {
            answers[name]["tolerance"] = tolerance;
        }
        if let Some(output) = case.get_mut("outputs").and_then(|outputs| outputs.get_mut(name)) {
            remove_keys(output, &["like", "size", "depth", "channels"]);
        }
    }
    remove_keys(case, &["reference", "agree_with"]);
    case["expect"] = answers;
}

/// The images of the case, until its text is made.
struct Pictures<'a> {
    tried: &'a Tried,
    /// By the marker that stands for them. The YAML writer would put every number on a line of its own.
    inline: Vec<(String, Image)>,
    in_files: Vec<(String, Image)>,
}

impl Pictures<'_> {
    fn keys_for(&mut self, image: &Image) -> Value {
        if self.tried.fails_to_build() {
            return blank(image);
        }
        if image.shape().len() > MOST_LISTED_ZEROS && image.bytes().iter().all(|byte| *byte == 0) {
            let mut keys = blank(image);
            keys["value"] = 0.into();
            return keys;
        }
        let name = format!("image_{}_of_the_case", self.inline.len() + self.in_files.len());
        if image.shape().len() > MOST_INLINE_VALUES || self.loses_nan_payloads(image) {
            let file = format!("{name}.npy");
            self.in_files.push((file.clone(), image.clone()));
            return json!({"file": file});
        }
        self.inline.push((name.clone(), image.clone()));
        json!({"depth": image.shape().depth, "values": name})
    }

    /// YAML has one NaN, and a kernel that copies bits, or a user's, can tell it from the others.
    fn loses_nan_payloads(&self, image: &Image) -> bool {
        let point = &self.tried.point;
        let shape = image.shape();
        if !shape.depth.is_float() || !point.traits().copies_bits && point.kernel.is_none() {
            return false;
        }
        let plain_nan = shape.depth.encode(f64::NAN);
        (0..shape.len()).any(|index| image.number(index).is_nan() && image.bits(index) != plain_nan)
    }
}

fn rows(image: &Image) -> String {
    let shape = image.shape();
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let mut rows = Vec::new();
    for y in 0..shape.height {
        let mut pixels = Vec::new();
        for x in 0..shape.width {
            let first = (y * shape.width + x) * shape.channels;
            let mut values = Vec::from_iter((first..first + shape.channels).map(|index| number(image, index)));
            pixels.push(if shape.channels == 1 { values.remove(0) } else { list(values) });
        }
        rows.push(format!("\n        {}", list(pixels)));
    }
    format!("[{}]", rows.join(","))
}

fn number(image: &Image, index: usize) -> String {
    if image.shape().depth.is_float() {
        format!("{:?}", image.number(index)).replace("NaN", ".nan").replace("inf", ".inf")
    } else {
        image.integer(index).to_string()
    }
}
