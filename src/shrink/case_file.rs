//! Writes a tried candidate as a case file that needs no other, unless its images are large.

use super::Tried;
use crate::folder::write_file;
use crate::pixels::{Image, files};
use crate::yaml;
use anyhow::Result;
use serde_json::{Value, json};
use std::path::Path;

const MOST_INLINE_VALUES: usize = 100_000;

pub fn write(Tried { candidate, point, subject, .. }: &Tried, out: &Path) -> Result<()> {
    // The YAML writer would put every number on a line of its own, so rows are put in afterwards.
    let mut images: Vec<(String, Image, bool)> = Vec::new();
    let mut stand_in = |image: &Image| {
        let has_payloads =
            point.traits().copies_bits && (0..image.shape().len()).any(|index| image.number(index).is_nan());
        let (name, is_inline) =
            (format!("image_{}_of_the_case", images.len()), image.shape().len() <= MOST_INLINE_VALUES && !has_payloads);
        images.push((name.clone(), image.clone(), is_inline));
        if is_inline {
            json!({"depth": image.shape().depth, "values": name})
        } else {
            json!({"file": format!("{name}.npy")})
        }
    };
    let mut case = candidate.described(|_, image| stand_in(image));
    for name in point.expect.keys() {
        let tolerance = case["expect"][name]["tolerance"].take();
        case["expect"][name] = stand_in(subject.expected(name));
        case["expect"][name]["tolerance"] = tolerance;
    }
    if let Some((kernel, fields)) = point.kernel.as_ref().zip(case.get_mut("kernel").and_then(Value::as_object_mut)) {
        fields.retain(|key, _| key != "file" && key != "include");
        fields.insert("source".into(), json!(kernel.source));
    }
    let mut text = yaml::to_text(&json!({"format": yaml::FORMAT, "cases": [case]}))?;
    for (name, image, is_inline) in images {
        match is_inline {
            true => text = text.replacen(&name, &rows(&image), 1),
            false => write_file(&out.join(format!("{name}.npy")), files::encode_npy(&image)?)?,
        }
    }
    write_file(&out.join("case.yaml"), text)
}

fn rows(image: &Image) -> String {
    let shape = image.shape();
    let number = |index: usize| match image.number(index) {
        value if shape.depth.is_float() => format!("{value:?}").replace("NaN", ".nan").replace("inf", ".inf"),
        value => value.to_string(),
    };
    let pixel = |at: usize| match shape.channels {
        1 => number(at),
        channels => format!("[{}]", Vec::from_iter((at * channels..(at + 1) * channels).map(number)).join(", ")),
    };
    let row = |y: usize| {
        format!("\n        [{}]", Vec::from_iter((y * shape.width..(y + 1) * shape.width).map(pixel)).join(", "))
    };
    format!("[{}]", Vec::from_iter((0..shape.height).map(row)).join(","))
}
