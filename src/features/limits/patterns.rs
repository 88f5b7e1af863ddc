//! The host's memory: long runs of short patterns, which the worker makes by copying, and room for what comes back.

use super::{OUTPUT, output_shape};
use crate::pixels::Layout;
use crate::pixels::pattern::random;
use crate::plan::calls::*;
use crate::plan::{Memory, Plan, Role};
use std::collections::HashMap;

/// What memory holds where nothing was written. The noise has neither this byte nor its inverse.
pub const BLANK: u8 = RECLAIMED;
/// Prime, so that an address which is wrong by a power of two leads to other bytes.
const NOISE_PERIOD: usize = 4093;
/// How much further into the noise each piece of data starts than the one before.
const NOISE_STRIDE: usize = 101;

/// The output, which counts wrong bytes.
pub const TALLY: Place = Place { block: 0, offset: 0 };
/// The input that holds each pattern once.
const SEEDS: HostAreaId = 1;
const FIRST_WORK_AREA: HostAreaId = 2;

/// Endless bytes: a pattern, repeated, from some point on.
#[derive(Clone, Copy)]
pub struct Data {
    area: usize,
    period: usize,
    phase: usize,
}

impl Data {
    pub fn skip(self, bytes: usize) -> Data {
        Data { phase: (self.phase + bytes) % self.period, ..self }
    }
}

struct WorkArea {
    /// It grows to what the calls need.
    bytes: usize,
    /// Empty for an area that the calls write to.
    pattern: Vec<u8>,
}

pub struct Host {
    areas: Vec<WorkArea>,
    noise: Data,
    /// By the areas of the patterns that have been inverted so far.
    inverses: HashMap<usize, Data>,
}

impl Host {
    const FOR_PARTS: usize = 0;
    const FOR_WHOLES: usize = 1;

    pub fn new() -> Self {
        let byte = |index: usize| match random(1, index as u64) as u8 {
            byte if byte == BLANK || byte == !BLANK => byte + 1,
            byte => byte,
        };
        let patterns = [Vec::new(), Vec::new(), (0..NOISE_PERIOD).map(byte).collect()];
        let areas = Vec::from(patterns.map(|pattern| WorkArea { bytes: 0, pattern }));
        let noise = Data { area: areas.len() - 1, period: NOISE_PERIOD, phase: 0 };
        Host { areas, noise, inverses: HashMap::new() }
    }

    pub fn repeated(&mut self, pattern: &[u8]) -> Data {
        let area = self.areas.iter().position(|area| area.pattern == pattern).unwrap_or_else(|| {
            self.areas.push(WorkArea { bytes: 0, pattern: pattern.into() });
            self.areas.len() - 1
        });
        Data { area, period: pattern.len(), phase: 0 }
    }

    pub fn blank(&mut self) -> Data {
        self.repeated(&[BLANK])
    }

    /// Noise that is unlike the pieces before it.
    pub fn noise(&mut self) -> Data {
        self.noise = self.noise.skip(NOISE_STRIDE);
        self.noise
    }

    /// The same with every bit flipped.
    pub fn inverted(&mut self, data: Data) -> Data {
        if !self.inverses.contains_key(&data.area) {
            let pattern = Vec::from_iter(self.areas[data.area].pattern.iter().map(|byte| !byte));
            let inverse = self.repeated(&pattern);
            self.inverses.insert(data.area, inverse);
        }
        self.inverses[&data.area].skip(data.phase)
    }

    /// For values that go into a call or a source.
    pub fn bytes_of(&self, data: Data, count: usize) -> Vec<u8> {
        self.areas[data.area].pattern.iter().cycle().skip(data.phase).take(count).copied().collect()
    }

    /// Where the first bytes of the data lie. They never change.
    pub fn place_of(&mut self, data: Data, bytes: usize) -> Place {
        self.room(data.area, data.phase + bytes).plus(data.phase)
    }

    /// Room for one part of an object that is read back in parts.
    pub fn room_for_part(&mut self, bytes: usize) -> Place {
        self.room(Self::FOR_PARTS, bytes)
    }

    /// Other room, for all that the command under test moves.
    pub fn room_for_whole(&mut self, bytes: usize) -> Place {
        self.room(Self::FOR_WHOLES, bytes)
    }

    fn room(&mut self, area: usize, bytes: usize) -> Place {
        self.areas[area].bytes = self.areas[area].bytes.max(bytes);
        Place::start_of(FIRST_WORK_AREA + area)
    }

    /// Gives the plan its memory, and the calls that set the tally to 0 and spread the patterns.
    pub fn add_to(self, plan: &mut Plan) {
        let mut seeds = vec![0; size_of::<u64>()];
        plan.calls.push(Call::Copy(HostCopy { from: Place::start_of(SEEDS), to: TALLY, bytes: seeds.len() }));
        for (index, WorkArea { bytes, pattern }) in self.areas.into_iter().enumerate() {
            plan.footprint.work_areas.push(bytes);
            if pattern.is_empty() {
                continue;
            }
            let start = Place::start_of(FIRST_WORK_AREA + index);
            let mut filled = pattern.len().min(bytes);
            let seed = Place::start_of(SEEDS).plus(seeds.len());
            plan.calls.push(Call::Copy(HostCopy { from: seed, to: start, bytes: filled }));
            seeds.extend(pattern);
            while filled < bytes {
                let more = filled.min(bytes - filled);
                plan.calls.push(Call::Copy(HostCopy { from: start, to: start.plus(filled), bytes: more }));
                filled += more;
            }
        }
        let memory = |name: &str, bytes, role| Memory { name: name.into(), role, bytes, guard: 0, texture: None };
        let tally = Role::Stage { layout: Layout::tight(output_shape()), written: None };
        plan.memory.push(memory(OUTPUT, size_of::<u64>(), tally));
        plan.memory.push(memory("patterns", seeds.len(), Role::Constant(seeds)));
    }
}
