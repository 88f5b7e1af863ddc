//! The samples of one variant on one device, and the line of `bench.jsonl` that they give.

use super::statistics;
use crate::plan::{DeviceKind, Timing};
use crate::record::BenchRecord;

#[derive(Clone)]
pub struct Measurement {
    /// Says what is timed. The figures are filled in by `timing`.
    pub label: BenchRecord,
    pub kind: DeviceKind,
    /// Whether the device's own clock misses part of the work, as it does for a transfer.
    pub needs_wall_clock: bool,
    pub rounds: Vec<Vec<Timing>>,
}

impl Measurement {
    /// Of two measurements of one point.
    pub fn times_the_same_as(&self, other: &Measurement) -> bool {
        let [ours, theirs] = [&self.label, &other.label];
        ours.device == theirs.device && ours.variant == theirs.variant && ours.math == theirs.math
    }

    /// There must be a round.
    pub fn timing(&self) -> BenchRecord {
        let by_events = !self.needs_wall_clock && statistics::events_are_sane(&self.rounds.concat());
        let microseconds =
            |timing: &Timing| (1e9 * if by_events { timing.by_events } else { timing.by_wall }).round() / 1e3;
        let rounds: Vec<Vec<f64>> = self.rounds.iter().map(|round| round.iter().map(microseconds).collect()).collect();
        let median_us = statistics::median(&rounds.concat());
        let [width, height] = self.label.size;
        // A CPU device's own threads hold up the one that enqueues.
        let can_wait_for_host = self.kind != DeviceKind::Cpu;
        BenchRecord {
            median_us,
            interval_us: statistics::interval(&rounds),
            scatter: statistics::scatter(&rounds),
            samples_us: rounds.concat(),
            rounds_us: rounds.iter().map(|round| statistics::median(round)).collect(),
            mpixels_per_s: (width * height) as f64 / median_us,
            share_of_bandwidth: self.label.floor_us / median_us,
            clock: if by_events { "events" } else { "wall" }.into(),
            launch_bound: can_wait_for_host && (self.needs_wall_clock || statistics::is_launch_bound(&self.rounds)),
            ..self.label.clone()
        }
    }
}
