//! A line of `bench.jsonl`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BenchRecord {
    pub workload: String,
    pub device: String,
    pub variant: String,
    pub math: String,
    pub size: [usize; 2],
    pub median_us: f64,
    /// A confidence interval for the median.
    pub interval_us: [f64; 2],
    /// How far the rounds disagree: the standard deviation of the logarithms of their medians.
    pub scatter: f64,
    pub samples_us: Vec<f64>,
    /// The median of each round.
    #[serde(default)]
    pub rounds_us: Vec<f64>,
    /// Its rounds took turns with those of another driver for the same hardware.
    #[serde(default)]
    pub is_interleaved: bool,
    /// Each sample was enqueued from another core of the host, as for any device but a CPU.
    #[serde(default)]
    pub is_spread_over_cores: bool,
    /// The least bytes that the workload must move, over the device's copy bandwidth.
    pub floor_us: f64,
    pub mpixels_per_s: f64,
    pub share_of_bandwidth: f64,
    pub build_us: f64,
    pub transfer_us: f64,
    /// `events` or `wall`.
    pub clock: String,
    /// The data is small enough to be served from a cache, so the floor need not hold.
    pub may_be_cached: bool,
    /// The device waited for the host's launches or copies, so the time is the host's.
    #[serde(default)]
    pub launch_bound: bool,
}

pub fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
