//! How far the values of a check were from the expected ones.

use crate::pixels::Depth;
use serde::{Deserialize, Serialize};

/// Histograms whose bucket `b` counts distances above 2^(b-2) and up to 2^(b-1). Bucket 0 counts zeros.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// `ulp` or `levels`.
    pub unit: String,
    pub errors: Vec<u64>,
    /// How far each value was allowed to be off.
    pub allowed: Vec<u64>,
    /// The largest finite absolute error.
    pub worst: f64,
    /// The largest share of its own bound that any value's error takes.
    pub share_of_bound: f64,
    /// Present for a check of one built-in function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub curve: Option<ErrorCurve>,
}

/// How the error of a built-in function depends on its first argument.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ErrorCurve {
    /// The specification sets no bound, so the check used one of clconform's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_own_bound: bool,
    /// For each range of the first argument that was tried, the call that came nearest to its bound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<RangeError>,
    /// Of all calls, the one that came nearest to its bound or went farthest beyond it. Absent if all were exact.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worst: Option<WorstCall>,
}

/// Stored as a list of three numbers, because a run holds tens of thousands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(i8, f32, f32)", into = "(i8, f32, f32)")]
pub struct RangeError {
    /// See [`ErrorCurve::range_of`].
    pub range: i8,
    pub ulps: f32,
    pub allowed_ulps: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorstCall {
    /// Such as `exp(1.5)`.
    pub call: String,
    pub expected: String,
    pub actual: String,
    /// Absent if the error is no number, as for a NaN or a zero of the wrong sign.
    pub ulps: Option<f32>,
    pub allowed_ulps: f32,
}

impl WorstCall {
    /// Infinite if the error is no number, or if none is allowed.
    pub fn share_of_bound(&self) -> f32 {
        self.ulps.map_or(f32::INFINITY, |ulps| ulps / self.allowed_ulps)
    }
}

impl std::fmt::Display for WorstCall {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} = {}, got {}", self.call, self.expected, self.actual)?;
        match self.ulps {
            _ if self.allowed_ulps == 0.0 => Ok(()),
            Some(ErrorCurve::MOST_ULPS..) => write!(f, ": off by far more than {:?} ulp", self.allowed_ulps),
            Some(ulps) => write!(f, ": off by {ulps:?} of {:?} ulp", self.allowed_ulps),
            None => Ok(()),
        }
    }
}

impl From<(i8, f32, f32)> for RangeError {
    fn from((range, ulps, allowed_ulps): (i8, f32, f32)) -> Self {
        RangeError { range, ulps, allowed_ulps }
    }
}

impl From<RangeError> for (i8, f32, f32) {
    fn from(error: RangeError) -> Self {
        (error.range, error.ulps, error.allowed_ulps)
    }
}

impl ErrorCurve {
    /// Stands for any larger number of ulp, and for an error that is no number, since JSON has no infinity.
    pub const MOST_ULPS: f32 = 1e30;
    /// The powers of two that part the ranges. They lie closest where pixels do. Stored runs depend on them.
    pub const EDGES: [i32; 26] =
        [-512, -126, -64, -32, -24, -16, -12, -8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 16, 32, 64, 128, 512];

    /// 0 for zero and NaN. Otherwise 1 more than the number of edges that |`argument`| has reached, with its sign.
    pub fn range_of(argument: f64) -> i8 {
        if argument == 0.0 || argument.is_nan() {
            return 0;
        }
        let exponent = crate::pixels::exponent_of(argument);
        let range = 1 + Self::EDGES.partition_point(|edge| *edge <= exponent) as i8;
        if argument < 0.0 { -range } else { range }
    }
}

impl Accuracy {
    pub const BUCKETS: usize = 26;

    /// With nothing counted yet.
    pub fn of_depth(depth: Depth) -> Self {
        let unit = if depth.is_float() { "ulp" } else { "levels" };
        Accuracy { unit: unit.into(), ..Accuracy::default() }
    }

    pub fn count(histogram: &mut Vec<u64>, distance: u64) {
        let bucket = if distance == 0 { 0 } else { 65 - (distance - 1).leading_zeros() as usize };
        let bucket = bucket.min(Self::BUCKETS - 1);
        if histogram.len() <= bucket {
            histogram.resize(bucket + 1, 0);
        }
        histogram[bucket] += 1;
    }

    /// Takes in one value's absolute error and its share of the bound, each unless it is Inf or NaN.
    pub fn note_error(&mut self, error: f64, share_of_bound: f64) {
        if error.is_finite() {
            self.worst = self.worst.max(error);
        }
        if share_of_bound.is_finite() {
            self.share_of_bound = self.share_of_bound.max(share_of_bound);
        }
    }

    /// Adds up the histograms. A curve belongs to one check, and is not merged.
    pub fn merge(&mut self, other: &Accuracy) {
        add_counts(&mut self.errors, &other.errors);
        add_counts(&mut self.allowed, &other.allowed);
        self.unit.clone_from(&other.unit);
        self.note_error(other.worst, other.share_of_bound);
    }
}

fn add_counts(sums: &mut Vec<u64>, counts: &[u64]) {
    sums.resize(sums.len().max(counts.len()), 0);
    for (sum, count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_starts_at_its_edge() {
        let arguments = [0.0, f64::NAN, 5e-324, 0.99, 1.0, -1.0, 256.0, 65535.0, f64::NEG_INFINITY];
        assert_eq!(arguments.map(ErrorCurve::range_of), [0, 0, 1, 14, 15, -15, 22, 22, -27]);
    }
}
