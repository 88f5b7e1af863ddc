//! Samples everything that does one piece of work, in turns, and decides what must be sampled again.
//!
//! A *round* is a checked pass and a few samples. A machine changes speed over seconds, and taking rounds in turn
//! spreads that over all entrants. A *lap* is a few rounds of each. Further laps come after all other work, in fresh
//! workers, since a process can be slow for all of its life. *Rivals* are one variant under two drivers for the same
//! hardware.

use super::Logbook;
use super::entrant::{Entrant, Round};
use super::measurement::Measurement;
use crate::assess::gap_between_rivals;
use crate::plan::{DeviceInfo, DeviceKind, TimingRequest};
use crate::record::{BenchRecord, Record};
use anyhow::Result;

const MOST_LAPS: usize = 5;
/// The host's pace wavers, so a timing that follows it needs several chances to meet the host at its best.
const LAUNCH_BOUND_LAPS: usize = 3;
/// Any smaller gap between rivals takes every lap to confirm. On a crowded machine one of two equal workers can take
/// three times as long for a launch, and twice in a row.
const PLAIN_GAP: f64 = 4.0;

/// What one entrant does in a lap.
#[derive(Clone, Copy)]
struct Lap {
    rounds: usize,
    request: TimingRequest,
}

impl Lap {
    fn of(measurement: &Measurement, has_rivals: bool) -> Self {
        let is_cpu = measurement.kind == DeviceKind::Cpu;
        let lap = |rounds, samples, seconds| Lap {
            rounds,
            request: TimingRequest { samples, sample_seconds: 0.01, seconds, changes_core: !is_cpu },
        };
        if has_rivals {
            // They are compared round by round, so they get more and shorter rounds.
            lap(7, 3, 0.05)
        } else if is_cpu {
            lap(3, 5, 0.15)
        } else if measurement.label.may_be_cached {
            lap(3, 8, 0.15)
        } else {
            // Each round moves and checks all of the data again, and a GPU is steady on data this large.
            lap(1, 15, 0.45)
        }
    }
}

struct Contestant {
    measurement: Measurement,
    lap: Lap,
    /// The indices of its rivals.
    rivals: Vec<usize>,
    /// That of its latest round.
    record: Option<Record>,
}

#[derive(Default)]
pub struct Contest {
    contestants: Vec<Contestant>,
    /// The indices of those that take part in the next lap.
    due: Vec<usize>,
    laps: usize,
}

impl Contest {
    /// The first lap's entrants are the contestants. Later laps need the same ones again.
    pub fn run_lap(&mut self, entrants: &[Entrant], logbook: &dyn Logbook) -> Result<()> {
        if self.laps == 0 {
            self.contestants = entrants.iter().map(|entrant| Contestant::new(entrant, entrants)).collect();
            self.due = (0..entrants.len()).collect();
        }
        self.take_rounds(entrants, logbook)?;
        self.laps += 1;
        self.due = (0..self.contestants.len()).filter(|&index| self.is_due(index, logbook)).collect();
        if self.is_over() { self.end(logbook) } else { Ok(()) }
    }

    pub fn is_over(&self) -> bool {
        self.due.is_empty()
    }

    /// Says what the next lap needs.
    pub fn awaited(&self) -> Vec<BenchRecord> {
        self.due.iter().map(|&index| self.contestants[index].measurement.label.clone()).collect()
    }

    /// Hands the records to the logbook. No lap may follow.
    pub fn end(&mut self, logbook: &dyn Logbook) -> Result<()> {
        self.due.clear();
        let mut records = self.contestants.iter().filter_map(|contestant| contestant.record.clone());
        records.try_for_each(|record| logbook.keep(record))
    }

    /// Of those whose outputs were right in every round.
    pub fn timings(&self) -> Vec<BenchRecord> {
        self.contestants.iter().filter_map(Contestant::timing).collect()
    }

    fn take_rounds(&mut self, entrants: &[Entrant], logbook: &dyn Logbook) -> Result<()> {
        // Rivals follow each other closely.
        let mut order = self.due.clone();
        order.sort_by_key(|&index| self.contestants[index].rivals.iter().copied().chain([index]).min());
        let rounds = self.contestants.iter().map(|contestant| contestant.lap.rounds).max().unwrap_or(0);
        for round in (0..rounds).take_while(|_| !logbook.is_interrupted()) {
            for &index in &order {
                let contestant = &mut self.contestants[index];
                if round < contestant.lap.rounds && contestant.is_sound() {
                    contestant.take_round(entrants)?;
                }
            }
            // None is always the first.
            order.reverse();
        }
        Ok(())
    }

    /// Rivals take every lap together, so that their rounds stay in pairs.
    fn is_due(&self, index: usize, logbook: &dyn Logbook) -> bool {
        let contestant = &self.contestants[index];
        let mut group = contestant.rivals.iter().chain([&index]);
        self.laps < MOST_LAPS
            && contestant.timing().is_some()
            && group.any(|&member| self.is_in_doubt(&self.contestants[member], logbook))
    }

    fn is_in_doubt(&self, contestant: &Contestant, logbook: &dyn Logbook) -> bool {
        let Some(own) = contestant.timing() else { return false };
        let band = logbook.noise_band();
        let is_unsettled = |rival: BenchRecord| {
            let [least, most] = gap_between_rivals(&own, &rival);
            most > band && least < PLAIN_GAP
        };
        let mut rivals = contestant.rivals.iter().filter_map(|&index| self.contestants[index].timing());
        (own.launch_bound && self.laps < LAUNCH_BOUND_LAPS)
            || (own.device != DeviceInfo::REFERENCE && logbook.looks_slower(&own))
            || rivals.any(is_unsettled)
    }
}

fn are_rivals(one: &Entrant, other: &Entrant) -> bool {
    let (Some(ours), Some(theirs)) = (one.device, other.device) else { return false };
    let [label, other_label] = [&one.measurement.label, &other.measurement.label];
    // Each driver gives the processor a name of its own.
    let is_same_hardware = ours.kind == theirs.kind && (ours.kind == DeviceKind::Cpu || ours.name == theirs.name);
    ours.key != theirs.key && is_same_hardware && label.variant == other_label.variant && label.math == other_label.math
}

impl Contestant {
    fn new(entrant: &Entrant, all: &[Entrant]) -> Self {
        let rivals: Vec<usize> = (0..all.len()).filter(|&index| are_rivals(entrant, &all[index])).collect();
        let mut measurement = entrant.measurement.clone();
        let lap = Lap::of(&measurement, !rivals.is_empty());
        measurement.label.is_interleaved = !rivals.is_empty();
        measurement.label.is_spread_over_cores = lap.request.changes_core;
        Contestant { measurement, lap, rivals, record: None }
    }

    fn is_sound(&self) -> bool {
        self.record.as_ref().is_none_or(|record| record.status.is_sound())
    }

    fn timing(&self) -> Option<BenchRecord> {
        // A plan that spells out its calls has no steps to repeat, and gives no samples.
        let has_samples = self.measurement.rounds.iter().any(|round| !round.is_empty());
        (self.is_sound() && has_samples).then(|| self.measurement.timing())
    }

    fn take_round(&mut self, entrants: &[Entrant]) -> Result<()> {
        let measurement = &mut self.measurement;
        let entrant = entrants.iter().find(|entrant| entrant.measurement.times_the_same_as(measurement));
        let entrant = entrant.expect("a lap has an entrant for all that it awaits");
        let Round { record, samples, build_seconds, transfer_seconds } = (entrant.take_round)(self.lap.request)?;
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
