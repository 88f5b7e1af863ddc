//! The programs of a campaign, as ordinary cases of the operation `generated`.

use crate::case::{Case, Suite};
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

/// In rising order.
pub struct Seeds(Box<dyn Iterator<Item = u64> + Send>);

pub struct Programs<'a> {
    pub registry: &'a Registry,
    /// The seeds that the campaign will try, or only the first if the clock decides how many.
    pub planned: Vec<u64>,
    /// Those that are not loaded yet.
    coming: Box<dyn Iterator<Item = u64> + Send>,
    waiting: VecDeque<Program>,
    scratch: tempfile::TempDir,
}

/// A point of a case.
pub struct Program {
    pub seed: u64,
    pub case: Arc<Case>,
    pub index: usize,
}

/// Without the modes that have no program.
fn by_math(seeds: &[u64]) -> Vec<(Math, Vec<u64>)> {
    let with_seeds = |math| (math, Vec::from_iter(seeds.iter().copied().filter(|seed| math_of(*seed) == math)));
    [Math::Default, Math::Strict, Math::Relaxed]
        .map(with_seeds)
        .into_iter()
        .filter(|(_, own)| !own.is_empty())
        .collect()
}

/// It has a case for each math mode.
pub fn case_file(seeds: &[u64]) -> String {
    let mut text = format!("format: {}\nabout: The programs of one `clconform fuzz`.\ncases:\n", crate::yaml::FORMAT);
    for (math, own) in by_math(seeds) {
        text += &format!("  - name: v{VERSION}_{math}\n    op: {NAME}\n    math: [{math}]\n");
        text += &format!("    params: {{version: {VERSION}, written_for: {math}}}\n");
        text += &format!("    matrix:\n      seed: {own:?}\n");
    }
    text
}

impl Seeds {
    /// With no `count` it goes on for longer than any campaign.
    pub fn of_campaign(seed: u32, count: Option<u32>) -> Seeds {
        let first = u64::from(seed) * PROGRAMS_PER_SEED;
        Seeds(Box::new(first..first + count.map_or(PROGRAMS_PER_SEED, u64::from)))
    }

    pub fn these(seeds: Vec<u64>) -> Seeds {
        Seeds(Box::new(BTreeSet::from_iter(seeds).into_iter()))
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
        for (case, (_, own)) in Suite::load(&[file], self.registry)?.cases.into_iter().zip(by_math(&seeds)) {
            batch.extend(own.into_iter().enumerate().map(|(index, seed)| Program { seed, case: case.clone(), index }));
        }
        batch.sort_by_key(|program| program.seed);
        Ok(batch)
    }
}
