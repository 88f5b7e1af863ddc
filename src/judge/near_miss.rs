//! Reads of normalised channels that break OpenCL's bound, and that Khronos's conformance suite lets pass.

use super::Rule;
use crate::pixels::{Depth, Image};

pub const NOTE: &str = "all are within 2 FLT_EPSILON, which Khronos's suite allows and the specification does not";

/// Whether every wrong value is that close, relative to its size. 0, 1 and -1 must be exact, and get no such credit.
pub fn is_within_two_epsilon(rule: &Rule, actual: &Image) -> bool {
    let is_close = |index: usize| {
        let expected = rule.expected.image.number(index);
        let error = (actual.number(index) - expected).abs();
        expected != 0.0 && expected.abs() < 1.0 && error <= 2.0 * f64::from(f32::EPSILON) * expected.abs()
    };
    let shape = actual.shape();
    shape.depth == Depth::F32 && (0..shape.len()).all(|index| rule.admits(actual, index) || is_close(index))
}
