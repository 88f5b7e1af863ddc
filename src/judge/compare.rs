//! Compares one image with what it should be.

use crate::case::{Tolerance, rank};
use crate::ops::Expected;
use crate::pixels::{Depth, Image};
use crate::record::{Accuracy, Mismatch};

/// What one stage is held to.
#[derive(Clone)]
pub struct Rule {
    pub expected: Expected,
    /// If stated, it takes the place of the expected value's own bounds.
    pub tolerance: Option<Tolerance>,
    pub nan_payloads: bool,
}

pub struct Comparison {
    pub differing: usize,
    /// The first and the worst, if there are more than the rule allows.
    pub mismatches: Option<[Mismatch; 2]>,
    pub accuracy: Option<Accuracy>,
}

impl Rule {
    pub fn is_exact(&self) -> bool {
        self.tolerance.map_or(self.expected.bounds.is_none(), Tolerance::is_exact)
    }

    pub fn allowed_outliers(&self) -> usize {
        self.tolerance.map_or(0, |tolerance| tolerance.allowed_outliers(self.expected.image.shape().len()))
    }

    /// What is allowed at `index` besides the expected bits.
    pub fn interval(&self, index: usize) -> Option<[f64; 2]> {
        let image = &self.expected.image;
        match self.tolerance {
            Some(tolerance) => tolerance.interval(image.number(index), image.shape().depth),
            None => self.expected.bounds.as_ref().map(|bounds| [bounds.low.number(index), bounds.high.number(index)]),
        }
    }

    pub fn admits(&self, actual: &Image, index: usize) -> bool {
        let (expected, value) = (&self.expected.image, actual.number(index));
        let is_inside =
            |[low, high]: [f64; 2]| (low..=high).contains(&value) || [low, high] == [f64::NEG_INFINITY, f64::INFINITY];
        actual.value_bytes(index) == expected.value_bytes(index)
            || value.is_nan() && expected.number(index).is_nan() && !(self.nan_payloads && self.is_exact())
            || self.interval(index).is_some_and(is_inside)
    }
}

pub fn compare(rule: &Rule, actual: &Image) -> Comparison {
    let (expected, depth) = (&rule.expected.image, actual.shape().depth);
    if rule.is_exact() && expected == actual {
        return Comparison { differing: 0, mismatches: None, accuracy: None };
    }
    let mut accuracy = Accuracy { unit: if depth.is_float() { "ulp" } else { "levels" }.into(), ..Accuracy::default() };
    let (mut differing, mut first, mut worst) = (0, 0, (0, -1.0));
    for index in 0..actual.shape().len() {
        let (wanted, value) = (expected.number(index), actual.number(index));
        let steps_to = |other: f64| match (wanted.is_nan(), other.is_nan()) {
            (false, false) => rank(wanted, depth).abs_diff(rank(other, depth)),
            (a, b) => {
                if a == b {
                    0
                } else {
                    u64::MAX
                }
            }
        };
        let [low, high] = rule.interval(index).unwrap_or([wanted; 2]);
        let error = if steps_to(value) == 0 { 0.0 } else { (value - wanted).abs().min(f64::INFINITY) };
        Accuracy::count(&mut accuracy.errors, steps_to(value));
        Accuracy::count(&mut accuracy.allowed, steps_to(low).max(steps_to(high)));
        let share = error / (high - wanted).max(wanted - low);
        accuracy.worst = accuracy.worst.max(if error.is_finite() { error } else { 0.0 });
        accuracy.share_of_bound = accuracy.share_of_bound.max(if share.is_finite() { share } else { 0.0 });
        if !rule.admits(actual, index) {
            first = if differing == 0 { index } else { first };
            worst = if error > worst.1 { (index, error) } else { worst };
            differing += 1;
        }
    }
    let mismatch = |index: usize| {
        let [x, y, channel] = actual.shape().position(index);
        let allowed =
            rule.interval(index).filter(|[low, high]| low != high).map(|ends| ends.map(|end| number_text(end, depth)));
        Mismatch { x, y, channel, expected: value_text(expected, index), actual: value_text(actual, index), allowed }
    };
    let mismatches = (differing > rule.allowed_outliers()).then(|| [mismatch(first), mismatch(worst.0)]);
    Comparison { differing, accuracy: (differing > 0 || !rule.is_exact()).then_some(accuracy), mismatches }
}

fn number_text(value: f64, depth: Depth) -> String {
    match depth {
        Depth::F32 => format!("{:?}", value as f32),
        Depth::F64 => format!("{value:?}"),
        _ => value.to_string(),
    }
}

/// The shortest text that tells a value from every other.
pub fn value_text(image: &Image, index: usize) -> String {
    match image.number(index) {
        nan if nan.is_nan() => format!(
            "NaN(0x{})",
            image.value_bytes(index).iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>()
        ),
        value => number_text(value, image.shape().depth),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Shape;
    use serde_json::json;

    fn passes(tolerance: serde_json::Value, expected: &[f32], actual: &[f32]) -> bool {
        let image = |values: &[f32]| Image::from_values(Shape::new(values.len(), 1, 1, Depth::F32), values);
        let rule = Rule {
            expected: image(expected).into(),
            tolerance: serde_json::from_value(tolerance).unwrap(),
            nan_payloads: false,
        };
        compare(&rule, &image(actual)).mismatches.is_none()
    }

    #[test]
    fn exact_means_the_same_bits_but_for_nan_payloads() {
        assert!(passes(json!("exact"), &[f32::NAN], &[-f32::NAN]));
        assert!(!passes(json!("exact"), &[0.0], &[-0.0]));
        assert!(!passes(json!(null), &[1.0], &[1.0f32.next_up()]));
    }

    #[test]
    fn no_tolerance_admits_nan_or_inf_for_a_number_or_the_reverse() {
        for tolerance in [json!({"abs": 1e300}), json!({"rel": 1e300}), json!({"ulp": 1e18})] {
            for (number, special) in [(f32::MAX, f32::INFINITY), (1.0, f32::NAN)] {
                assert!(!passes(tolerance.clone(), &[number], &[special]));
                assert!(!passes(tolerance.clone(), &[special], &[number]));
            }
        }
    }

    #[test]
    fn measures_end_where_they_say() {
        let tiny = f32::from_bits(1);
        assert!(passes(json!({"ulp": 2}), &[tiny], &[-tiny]));
        assert!(!passes(json!({"ulp": 1}), &[tiny], &[-tiny]));
        assert!(passes(json!({"rel": 0.5}), &[-8.0], &[-12.0]));
        assert!(!passes(json!({"rel": 0.5, "abs": 1}), &[-8.0], &[-12.5]));
        let (mut actual, outliers) = ([0.0; 40], json!({"abs": 0, "outliers": 0.05}));
        actual[..2].fill(9.0);
        assert!(passes(outliers.clone(), &[0.0; 40], &actual));
        actual[2] = 9.0;
        assert!(!passes(outliers, &[0.0; 40], &actual));
    }
}
