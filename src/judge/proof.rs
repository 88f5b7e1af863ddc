//! The proof that a case can fail. A snapshot is whatever a kernel once gave, so nothing else says that it can.

use super::{PointData, Rule};
use crate::case::{Point, Tolerance};
use crate::pixels::Image;

/// So few pixels may well be equal, as when they are the results of a reduction.
const FEW_PIXELS: usize = 16;

/// A wrong result that the point would pass, if there is one among those that are tried.
pub fn wrong_result_that_passes(point: &Point, point_data: &PointData) -> Option<String> {
    let output = |name| Output::new(name, point, point_data);
    let mut outputs = Vec::from_iter(point.outputs.keys().map(output));
    outputs.retain(|output| output.start != Some(output.result()));
    if outputs.is_empty() {
        return Some("it leaves its outputs as they start, so a kernel that does nothing passes".into());
    }
    if !point.constant_output && !point_data.inputs.is_empty() {
        let is_plain = |output: &Output| is_zero(output.result()) || is_uniform(output.result(), output.start);
        if outputs.iter().all(is_plain) {
            return Some("its result is one value throughout, which most wrong kernels give too".into());
        }
        if has_uniform_inputs(point, point_data) && outputs.iter().all(|output| is_mostly_uniform(output.result())) {
            return Some("its inputs are one value throughout, which hides most faults".into());
        }
    }
    outputs.iter().find_map(Output::wrong_result_that_passes)
}

struct Output<'a> {
    name: &'a str,
    rule: Rule,
    tolerance: Tolerance,
    /// `None` for poison.
    start: Option<&'a Image>,
}

impl<'a> Output<'a> {
    fn new(name: &'a String, point: &Point, point_data: &'a PointData) -> Self {
        let tolerance = point.tolerances[name];
        let expected = point_data.expected(name).clone().into();
        let rule = Rule { expected, tolerance: Some(tolerance), nan_payloads: false };
        Output { name, rule, tolerance, start: point_data.starts.get(name) }
    }

    fn result(&self) -> &Image {
        &self.rule.expected.image
    }

    fn wrong_result_that_passes(&self) -> Option<String> {
        if self.tolerance.is_exact() {
            return None;
        }
        let (name, result) = (self.name, self.result());
        let shape = result.shape();
        let depth = shape.depth;
        if self.start.is_some_and(|start| self.passes(0, 1, &|index| start.bits(index))) {
            return Some(format!("`{name}` passes if it is left as it starts"));
        }
        if self.passes(0, 1, &|_| 0) {
            return Some(format!("`{name}` passes if it is all zeros"));
        }
        // A tolerance for each channel says that a channel of mere noise is meant.
        if self.tolerance.channels().is_none()
            && let Some(channel) = (0..shape.channels).find(|channel| self.passes(*channel, shape.channels, &|_| 0))
        {
            return Some(format!("`{name}` passes if its channel {channel} is all zeros"));
        }
        // Pixels may be off by 1. Wider integers are counts, labels, indices or packed pixels.
        let counts = !depth.is_float() && depth.bytes() >= 4 && !self.tolerance.is_relative();
        if counts && self.passes(0, 1, &|index| result.bits(index) ^ 1) {
            return Some(format!("`{name}` passes if every value is off by 1"));
        }
        let larger = |index| depth.encode(1.1 * result.number(index));
        let is_loose = (depth.is_float() || self.tolerance.is_relative()) && self.passes(0, 1, &larger);
        is_loose.then(|| format!("`{name}` passes if every value is off by a tenth"))
    }

    /// Whether it passes with `wrong` bits in place of every `step`-th value from `first` that the launch changed.
    /// False if that is the right result.
    fn passes(&self, first: usize, step: usize, wrong: &dyn Fn(usize) -> u64) -> bool {
        let result = self.result();
        let (mut differing, mut outliers) = (0, 0);
        for index in (first..result.shape().len()).step_by(step) {
            let is_changed = self.start.is_none_or(|start| start.bits(index) != result.bits(index));
            if !is_changed || self.rule.is_expected(wrong(index), index) {
                continue;
            }
            differing += 1;
            outliers += usize::from(!self.rule.admits_bits(wrong(index), index));
            if outliers > self.rule.allowed_outliers()
                || self.tolerance.most_inexact().is_some_and(|most| differing > most)
            {
                return false;
            }
        }
        differing > 0
    }
}

fn is_zero(image: &Image) -> bool {
    image.bytes().iter().all(|byte| *byte == 0)
}

/// Whether one pixel repeats, up to an end that is as it `start`s or else zeros: a buffer may be larger than its use.
fn is_uniform(image: &Image, start: Option<&Image>) -> bool {
    let shape = image.shape();
    let is_unused = |index: &usize| image.bits(*index) == start.map_or(0, |start| start.bits(*index));
    let used = shape.len() - (0..shape.len()).rev().take_while(is_unused).count();
    let bytes = &image.bytes()[..used * shape.depth.bytes()];
    // A pointer to bytes does not say how many channels a pixel has.
    let repeats = |channels: usize| {
        let pixel = channels * shape.depth.bytes();
        used >= FEW_PIXELS * channels && bytes[pixel..] == bytes[..bytes.len() - pixel]
    };
    [shape.channels, 3, 4].into_iter().any(repeats)
}

/// Small inputs beside large ones are weights and settings, and do not count.
fn has_uniform_inputs(point: &Point, point_data: &PointData) -> bool {
    let is_start = |name: &String| point.starts_as.values().any(|start| start == name);
    let sizes =
        point_data.inputs.iter().filter(|(name, _)| !is_start(name)).map(|(_, input)| input.parent.shape().len());
    let Some(largest) = sizes.max().filter(|largest| *largest > 4 * FEW_PIXELS) else { return false };
    let mut large = point_data.inputs.values().map(|input| &input.parent).filter(|it| it.shape().len() * 16 >= largest);
    large.all(|image| is_zero(image) || is_uniform(image, None))
}

fn is_mostly_uniform(image: &Image) -> bool {
    let shape = image.shape();
    let changes =
        (shape.channels..shape.len()).filter(|&index| image.bits(index) != image.bits(index - shape.channels));
    changes.count() * 10 <= shape.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::Suite;
    use crate::pixels::Input;
    use crate::registry::Registry;

    /// The images have 100 pixels. The output starts as zeros.
    fn finding(output: &str, src: fn(usize) -> f64, result: fn(usize) -> f64) -> String {
        let case = format!(
            "cases: [{{name: a, expect: snapshot,
              inputs: {{src: {{pattern: constant, size: [100, 1]}}, old: {{pattern: constant, size: [100, 1], {}}}}},
              outputs: {{dst: {{starts_as: old, tolerance: {}}}}},
              kernel: {{source: x, launches: [{{name: k, global: [1], args: [src, dst]}}]}}}}]",
            output.split_once("; ").unwrap().0,
            output.split_once("; ").unwrap().1,
        );
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.yaml"), case).unwrap();
        let point = Suite::load(&[folder.path().into()], &Registry::default()).unwrap().cases[0].point(0);
        let shape = point.outputs["dst"].shape;
        let inputs = [("old", Image::zeros(shape)), ("src", Image::from_numbers(point.geometries["src"].shape(), src))];
        let mut point_data =
            PointData::unanswered(&point, inputs.map(|(name, it)| (name.into(), Input::whole(&it))).into());
        point_data.set_answers([("dst".into(), Image::from_numbers(shape, result))].into());
        wrong_result_that_passes(&point, &point_data).unwrap_or("can fail".into())
    }

    #[test]
    fn a_case_that_lets_a_wrong_result_pass_is_found() {
        type Values = fn(usize) -> f64;
        let ramp: Values = |index| 100.0 + index as f64;
        let sparse: Values = |index| f64::from(index % 40 == 7);
        let mixed: Values = |index| [7.0, 1e12][index % 2] + index as f64;
        let table: [(&str, Values, Values, &str); 12] = [
            ("depth: u8; {abs: 1}", ramp, ramp, "can fail"),
            ("depth: u8; exact", ramp, sparse, "can fail"),
            ("depth: u8; exact", ramp, |_| 0.0, "does nothing"),
            ("depth: u8; exact", ramp, |_| 16.0, "its result is one value"),
            ("depth: u8; exact", |_| 16.0, sparse, "its inputs are one value"),
            ("depth: u8; {outliers: 0.05}", ramp, sparse, "left as it starts"),
            ("depth: i32; {abs: 1}", ramp, ramp, "off by 1"),
            ("depth: i32; {abs: 1, most_inexact: 9}", ramp, ramp, "can fail"),
            ("depth: f32; {rel: 0.2}", ramp, ramp, "off by a tenth"),
            ("depth: f32, channels: 2; {abs: 1e8}", ramp, mixed, "channel 0 is all zeros"),
            ("depth: f32, channels: 2; {abs: [0, 1e8]}", ramp, mixed, "can fail"),
            ("depth: f32; {ulp: 4}", ramp, ramp, "can fail"),
        ];
        for (output, src, result, wanted) in table {
            let found = finding(output, src, result);
            assert!(found.contains(wanted), "{output}: {found}");
        }
    }
}
