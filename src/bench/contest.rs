//! Takes rounds of samples from several entrants in turn. A machine changes speed over seconds, and taking turns
//! spreads that over all of them. *Rivals* are the same variant under two drivers for the same hardware.

use super::entrant::{Entrant, Round};
use super::{Logbook, statistics};
use crate::plan::{DeviceKind, TimingRequest};
use crate::record::{BenchRecord, Record};
use anyhow::Result;

const ROUNDS: usize = 3;
const ROUND: TimingRequest = TimingRequest { samples: 5, sample_seconds: 0.01, seconds: 0.15 };
/// Rivals are compared round by round, so they get more and shorter rounds.
const ROUNDS_OF_RIVALS: usize = 7;
const ROUND_OF_RIVALS: TimingRequest = TimingRequest { samples: 3, sample_seconds: 0.01, seconds: 0.05 };
/// A timing that looks slower than its baseline or its rival gets up to this many times the rounds.
const SUSPECTS_FACTOR: usize = 4;
/// Rivals that differ by more than this are suspects, until the difference is beyond doubt.
const SUSPICIOUS_RATIO: f64 = 1.08;
const PLAIN_RATIO: f64 = 2.0;

struct Contestant<'a> {
    entrant: Entrant<'a>,
    /// The indices of its rivals.
    rivals: Vec<usize>,
    /// That of its latest round.
    record: Option<Record>,
}

/// Keeps each entrant's record, and returns the timings of those whose outputs were right in every round.
pub fn hold(entrants: Vec<Entrant>, logbook: &dyn Logbook) -> Result<Vec<BenchRecord>> {
    let rivals: Vec<Vec<usize>> = entrants.iter().map(|entrant| rivals_of(entrant, &entrants)).collect();
    let mut all: Vec<Contestant> = entrants
        .into_iter()
        .zip(rivals)
        .map(|(entrant, rivals)| Contestant { entrant, rivals, record: None })
        .collect();
    for round in 0.. {
        let mut due: Vec<usize> = (0..all.len()).filter(|&index| all[index].is_due(round, &all, logbook)).collect();
        if due.is_empty() || logbook.is_interrupted() {
            break;
        }
        // Rivals follow each other closely, and neither is always the first.
        due.sort_by_key(|&index| all[index].rivals.iter().copied().chain([index]).min());
        if round % 2 == 1 {
            due.reverse();
        }
        for index in due {
            all[index].take_round()?;
        }
    }
    let mut timings = Vec::new();
    for contestant in all {
        if contestant.has_timing() {
            timings.push(BenchRecord {
                is_interleaved: !contestant.rivals.is_empty(),
                ..contestant.entrant.measurement.timing()
            });
        }
        contestant.record.into_iter().try_for_each(|record| logbook.keep(record))?;
    }
    Ok(timings)
}

fn rivals_of(entrant: &Entrant, all: &[Entrant]) -> Vec<usize> {
    let is_rival = |other: &Entrant| {
        let (Some(ours), Some(theirs)) = (entrant.device, other.device) else { return false };
        let [label, other_label] = [&entrant.measurement.label, &other.measurement.label];
        // Each driver gives the processor a name of its own.
        let is_same_hardware = ours.kind == theirs.kind && (ours.kind == DeviceKind::Cpu || ours.name == theirs.name);
        ours.key != theirs.key
            && is_same_hardware
            && label.variant == other_label.variant
            && label.math == other_label.math
    };
    (0..all.len()).filter(|&index| is_rival(&all[index])).collect()
}

impl Contestant<'_> {
    fn is_sound(&self) -> bool {
        self.record.as_ref().is_none_or(|record| record.status.is_sound())
    }

    fn has_timing(&self) -> bool {
        self.is_sound() && !self.entrant.measurement.rounds.is_empty()
    }

    fn is_due(&self, round: usize, all: &[Contestant], logbook: &dyn Logbook) -> bool {
        if !self.is_sound() || self.entrant.measurement.rounds.len() < round {
            return false;
        }
        let least = self.least_rounds();
        round < least || round < least * SUSPECTS_FACTOR && self.is_suspect(all, logbook)
    }

    fn least_rounds(&self) -> usize {
        let measurement = &self.entrant.measurement;
        if !self.rivals.is_empty() {
            ROUNDS_OF_RIVALS
        } else if measurement.kind == DeviceKind::Cpu || measurement.label.may_be_cached {
            ROUNDS
        } else {
            // Each round moves and checks all of the data again, and a GPU is steady on data this large.
            1
        }
    }

    fn is_suspect(&self, all: &[Contestant], logbook: &dyn Logbook) -> bool {
        let own = self.entrant.measurement.timing();
        let differs_from = |rival: &Contestant| {
            let ratios: Vec<f64> = own
                .rounds_us
                .iter()
                .zip(rival.entrant.measurement.timing().rounds_us)
                .map(|(a, b)| (a / b).ln())
                .collect();
            (SUSPICIOUS_RATIO..PLAIN_RATIO).contains(&statistics::median(&ratios).abs().exp())
        };
        logbook.looks_slower(&own)
            || self.rivals.iter().any(|&index| all[index].has_timing() && differs_from(&all[index]))
    }

    fn take_round(&mut self) -> Result<()> {
        let request = match self.least_rounds() {
            1 => TimingRequest { samples: ROUND.samples * ROUNDS, seconds: ROUND.seconds * ROUNDS as f64, ..ROUND },
            ROUNDS_OF_RIVALS => ROUND_OF_RIVALS,
            _ => ROUND,
        };
        let Round { record, samples, build_seconds, transfer_seconds } = (self.entrant.take_round)(request)?;
        let measurement = &mut self.entrant.measurement;
        measurement.rounds.push(samples);
        measurement.label.build_us = build_seconds * 1e6;
        measurement.label.transfer_us = transfer_seconds * 1e6;
        self.record = record;
        Ok(())
    }
}
