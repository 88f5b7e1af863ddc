//! Samples everything that does one piece of work, in turns, and decides what must be sampled again.
//!
//! A *round* is a checked pass and a few samples. A machine changes speed over seconds, and taking rounds in turn
//! spreads that over all variants. A *series* is a few rounds of each. Further series come after all other work, in fresh
//! workers, since a process can be slow for all of its life. *Rivals* are one variant under two drivers for the same
//! hardware.

use super::Recorder;
use super::measurement::Measurement;
use super::timed_variant::{Round, TimedVariant};
use crate::assess::gap_between_rivals;
use crate::plan::{DeviceInfo, DeviceKind, TimingRequest};
use crate::record::{BenchRecord, Record};
use anyhow::Result;

const MOST_LAPS: usize = 5;
/// The host's pace wavers, so a timing that follows it needs several chances to meet the host at its best.
const LAUNCH_BOUND_LAPS: usize = 3;
/// Any smaller gap between rivals takes every series to confirm. On a crowded machine one of two equal workers can take
/// three times as long for a launch, and twice in a row.
const PLAIN_GAP: f64 = 4.0;

/// What one variant does in a series.
#[derive(Clone, Copy)]
struct Series {
    rounds: usize,
    request: TimingRequest,
}

impl Series {
    fn of(measurement: &Measurement, has_rivals: bool) -> Self {
        let is_cpu = measurement.kind == DeviceKind::Cpu;
        let series = |rounds, samples, seconds| Series {
            rounds,
            request: TimingRequest { samples, sample_seconds: 0.01, seconds, changes_core: !is_cpu },
        };
        if has_rivals {
            // They are compared round by round, so they get more and shorter rounds.
            series(7, 3, 0.05)
        } else if is_cpu {
            series(3, 5, 0.15)
        } else if measurement.label.may_be_cached {
            series(3, 8, 0.15)
        } else {
            // Each round moves and checks all of the data again, and a GPU is steady on data this large.
            series(1, 15, 0.45)
        }
    }
}

struct VariantSamples {
    measurement: Measurement,
    series: Series,
    /// The indices of its rivals.
    rivals: Vec<usize>,
    /// That of its latest round.
    record: Option<Record>,
}

#[derive(Default)]
pub struct TimingGroup {
    all_sampled: Vec<VariantSamples>,
    /// The indices of those that take part in the next series.
    due: Vec<usize>,
    series_count: usize,
}

impl TimingGroup {
    /// The first series's variants are the variants. Later series need the same ones again.
    pub fn run_series(&mut self, timed_variants: &[TimedVariant], recorder: &dyn Recorder) -> Result<()> {
        if self.series_count == 0 {
            self.all_sampled =
                timed_variants.iter().map(|timed_variant| VariantSamples::new(timed_variant, timed_variants)).collect();
            self.due = (0..timed_variants.len()).collect();
        }
        self.take_rounds(timed_variants, recorder)?;
        self.series_count += 1;
        self.due = (0..self.all_sampled.len()).filter(|&index| self.is_due(index, recorder)).collect();
        if self.is_over() { self.end(recorder) } else { Ok(()) }
    }

    pub fn is_over(&self) -> bool {
        self.due.is_empty()
    }

    /// Says what the next series needs.
    pub fn awaited(&self) -> Vec<BenchRecord> {
        self.due.iter().map(|&index| self.all_sampled[index].measurement.label.clone()).collect()
    }

    /// Hands the records to the recorder. No series may follow.
    pub fn end(&mut self, recorder: &dyn Recorder) -> Result<()> {
        self.due.clear();
        let mut records = self.all_sampled.iter().filter_map(|sampled| sampled.record.clone());
        records.try_for_each(|record| recorder.keep(record))
    }

    /// Of those whose outputs were right in every round.
    pub fn timings(&self) -> Vec<BenchRecord> {
        self.all_sampled.iter().filter_map(VariantSamples::timing).collect()
    }

    fn take_rounds(&mut self, timed_variants: &[TimedVariant], recorder: &dyn Recorder) -> Result<()> {
        // Rivals follow each other closely.
        let mut order = self.due.clone();
        order.sort_by_key(|&index| self.all_sampled[index].rivals.iter().copied().chain([index]).min());
        let rounds = self.all_sampled.iter().map(|sampled| sampled.series.rounds).max().unwrap_or(0);
        for round in (0..rounds).take_while(|_| !recorder.is_interrupted()) {
            for &index in &order {
                let sampled = &mut self.all_sampled[index];
                if round < sampled.series.rounds && sampled.is_sound() {
                    sampled.take_round(timed_variants)?;
                }
            }
            // None is always the first.
            order.reverse();
        }
        Ok(())
    }

    /// Rivals take every series together, so that their rounds stay in pairs.
    fn is_due(&self, index: usize, recorder: &dyn Recorder) -> bool {
        let sampled = &self.all_sampled[index];
        let mut group = sampled.rivals.iter().chain([&index]);
        self.series_count < MOST_LAPS
            && sampled.timing().is_some()
            && group.any(|&member| self.is_in_doubt(&self.all_sampled[member], recorder))
    }

    fn is_in_doubt(&self, sampled: &VariantSamples, recorder: &dyn Recorder) -> bool {
        let Some(own) = sampled.timing() else { return false };
        let band = recorder.noise_band();
        let is_unsettled = |rival: BenchRecord| {
            let [least, most] = gap_between_rivals(&own, &rival);
            most > band && least < PLAIN_GAP
        };
        let mut rivals = sampled.rivals.iter().filter_map(|&index| self.all_sampled[index].timing());
        (own.launch_bound && self.series_count < LAUNCH_BOUND_LAPS)
            || (own.device != DeviceInfo::REFERENCE && recorder.looks_slower(&own))
            || rivals.any(is_unsettled)
    }
}

fn are_rivals(one: &TimedVariant, other: &TimedVariant) -> bool {
    let (Some(ours), Some(theirs)) = (one.device, other.device) else { return false };
    let [label, other_label] = [&one.measurement.label, &other.measurement.label];
    // Each driver gives the processor a name of its own.
    let is_same_hardware = ours.kind == theirs.kind && (ours.kind == DeviceKind::Cpu || ours.name == theirs.name);
    ours.key != theirs.key && is_same_hardware && label.variant == other_label.variant && label.math == other_label.math
}

impl VariantSamples {
    fn new(timed_variant: &TimedVariant, all: &[TimedVariant]) -> Self {
        let rivals: Vec<usize> = (0..all.len()).filter(|&index| are_rivals(timed_variant, &all[index])).collect();
        let mut measurement = timed_variant.measurement.clone();
        let series = Series::of(&measurement, !rivals.is_empty());
        measurement.label.is_interleaved = !rivals.is_empty();
        measurement.label.is_spread_over_cores = series.request.changes_core;
        VariantSamples { measurement, series, rivals, record: None }
    }

    fn is_sound(&self) -> bool {
        self.record.as_ref().is_none_or(|record| record.status.is_sound())
    }

    fn timing(&self) -> Option<BenchRecord> {
        // A plan that spells out its calls has no steps to repeat, and gives no samples.
        let has_samples = self.measurement.rounds.iter().any(|round| !round.is_empty());
        (self.is_sound() && has_samples).then(|| self.measurement.timing())
    }

    fn take_round(&mut self, timed_variants: &[TimedVariant]) -> Result<()> {
        let measurement = &mut self.measurement;
        let timed_variant =
            timed_variants.iter().find(|timed_variant| timed_variant.measurement.times_the_same_as(measurement));
        let timed_variant = timed_variant.expect("a series has a variant for all that it awaits");
        let Round { record, samples, build_seconds, transfer_seconds } =
            (timed_variant.take_round)(self.series.request)?;
        // A later worker finds its programs in the driver's cache.
        if measurement.rounds.is_empty() {
            measurement.label.build_us = build_seconds * 1e6;
        }
        measurement.label.transfer_us = transfer_seconds * 1e6;
        measurement.rounds.push(samples);
        self.record = record;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
