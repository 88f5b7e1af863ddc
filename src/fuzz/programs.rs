//! What a campaign tries, as ordinary cases: programs of `generated`, and sequences of `call_sequence`.

use crate::case::{Case, Suite};
use crate::features::commands::sequence;
use crate::folder::write_file;
use crate::generated::{NAME, VERSION, math_of};
use crate::plan::Math;
use crate::registry::Registry;
use anyhow::Result;
use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

/// The programs of a campaign are numbered from its seed times this.
const PROGRAMS_PER_SEED: u64 = 1_000_000_000;
/// A campaign may have no end, so it loads this many at a time.
const BATCH: usize = 500;

/// A campaign of programs also tries the sequence of each seed with this last digit.
const DIGIT_OF_SEQUENCES: u64 = 9;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seed {
    pub number: u64,
    pub is_sequence: bool,
}

/// In rising order.
pub struct Seeds(Box<dyn Iterator<Item = Seed> + Send>);

pub struct Programs<'a> {
    pub registry: &'a Registry,
    /// The seeds that the campaign will try, or only the first if the clock decides how many.
    pub planned: Vec<Seed>,
    /// Those that are not loaded yet.
    coming: Box<dyn Iterator<Item = Seed> + Send>,
    waiting: VecDeque<Program>,
    scratch: tempfile::TempDir,
}

/// A point of a case.
pub struct Program {
    pub seed: Seed,
    pub case: Arc<Case>,
    pub index: usize,
}

/// The seeds of each case: those of programs by their math modes, and those of sequences, which have none.
fn by_case(seeds: &[Seed]) -> Vec<(Option<Math>, Vec<Seed>)> {
    let math = |seed: &Seed| (!seed.is_sequence).then(|| math_of(seed.number));
    let with_seeds = |wanted| (wanted, Vec::from_iter(seeds.iter().copied().filter(|seed| math(seed) == wanted)));
    [Some(Math::Default), Some(Math::Strict), Some(Math::Relaxed), None]
        .map(with_seeds)
        .into_iter()
        .filter(|(_, own)| !own.is_empty())
        .collect()
}

pub fn case_file(seeds: &[Seed]) -> String {
    let mut text = format!("format: {}\nabout: The programs of one `clconform fuzz`.\ncases:\n", crate::yaml::FORMAT);
    for (math, own) in by_case(seeds) {
        if let Some(math) = math {
            text += &format!("  - name: v{VERSION}_{math}\n    op: {NAME}\n    math: [{math}]\n");
            text += &format!("    params: {{version: {VERSION}, written_for: {math}}}\n");
        } else {
            text += &format!("  - name: v{}\n    op: {}\n    math: [default]\n", sequence::VERSION, sequence::NAME);
            text += &format!("    params: {{version: {}}}\n", sequence::VERSION);
            text += "    inputs: {src: {pattern: noise, size: [4093, 1], seed: 1}}\n";
        }
        text += &format!("    matrix:\n      seed: {:?}\n", Vec::from_iter(own.iter().map(|seed| seed.number)));
    }
    text
}

impl Seeds {
    /// With no `count` it goes on for longer than any campaign.
    pub fn of_campaign(seed: u32, count: Option<u32>, only_sequences: bool) -> Seeds {
        let first = u64::from(seed) * PROGRAMS_PER_SEED;
        let numbers = first..first + count.map_or(PROGRAMS_PER_SEED, u64::from);
        Seeds(Box::new(numbers.flat_map(move |number| {
            let program = (!only_sequences).then_some(Seed { number, is_sequence: false });
            let has_sequence = only_sequences || number % 10 == DIGIT_OF_SEQUENCES;
            program.into_iter().chain(has_sequence.then_some(Seed { number, is_sequence: true }))
        })))
    }

    pub fn these(numbers: Vec<u64>, is_sequence: bool) -> Seeds {
        Seeds(Box::new(BTreeSet::from_iter(numbers).into_iter().map(move |number| Seed { number, is_sequence })))
    }
}

impl<'a> Programs<'a> {
    pub fn new(Seeds(mut seeds): Seeds, is_timed: bool, registry: &'a Registry) -> Result<Self> {
        let planned = Vec::from_iter(seeds.by_ref().take(if is_timed { 1 } else { usize::MAX }));
        let coming = Box::new(planned.clone().into_iter().chain(seeds));
        Ok(Programs { registry, planned, coming, waiting: VecDeque::new(), scratch: tempfile::tempdir()? })
    }

    pub fn planned_file(&self) -> Result<PathBuf> {
        let file = self.scratch.path().join("planned.yaml");
        write_file(&file, case_file(&self.planned))?;
        Ok(file)
    }

    /// In the order of their seeds.
    pub fn take(&mut self) -> Result<Option<Program>> {
        if self.waiting.is_empty() {
            self.waiting = self.load_batch()?.into();
        }
        Ok(self.waiting.pop_front())
    }

    fn load_batch(&mut self) -> Result<Vec<Program>> {
        let (seeds, mut batch) = (Vec::from_iter(self.coming.by_ref().take(BATCH)), Vec::new());
        if seeds.is_empty() {
            return Ok(batch);
        }
        let file = self.scratch.path().join("batch.yaml");
        write_file(&file, case_file(&seeds))?;
        for (case, (_, own)) in Suite::load(&[file], self.registry)?.cases.into_iter().zip(by_case(&seeds)) {
            batch.extend(own.into_iter().enumerate().map(|(index, seed)| Program { seed, case: case.clone(), index }));
        }
        batch.sort_by_key(|program| program.seed);
        Ok(batch)
    }
}

#[test]
fn a_sequence_follows_every_tenth_program() {
    let seeds = Vec::from_iter(Seeds::of_campaign(0, Some(20), false).0);
    let sequences = Vec::from_iter(seeds.iter().filter(|seed| seed.is_sequence).map(|seed| seed.number));
    assert_eq!((seeds.len(), sequences), (22, vec![9, 19]));
    assert!(seeds.is_sorted() && case_file(&seeds).contains("op: call_sequence"));
}
