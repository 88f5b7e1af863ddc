//! How far the values of a check were from the expected ones.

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
}

impl Accuracy {
    pub const BUCKETS: usize = 26;

    pub fn count(histogram: &mut Vec<u64>, distance: u64) {
        let bucket =
            if distance == 0 { 0 } else { 65 - (distance - 1).leading_zeros() as usize }.min(Self::BUCKETS - 1);
        histogram.resize(histogram.len().max(bucket + 1), 0);
        histogram[bucket] += 1;
    }

    pub fn merge(&mut self, other: &Accuracy) {
        for (own, other) in [(&mut self.errors, &other.errors), (&mut self.allowed, &other.allowed)] {
            own.resize(own.len().max(other.len()), 0);
            own.iter_mut().zip(other).for_each(|(own, other)| *own += other);
        }
        self.unit.clone_from(&other.unit);
        self.worst = self.worst.max(other.worst);
        self.share_of_bound = self.share_of_bound.max(other.share_of_bound);
    }
}
