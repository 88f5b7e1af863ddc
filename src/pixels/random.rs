//! Choices that depend only on a seed, and so are the same on every machine.

use super::pattern::random;

#[derive(Clone)]
pub struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        Random { seed: random(seed, 0), drawn: 0 }
    }

    pub fn bits(&mut self) -> u64 {
        self.drawn += 1;
        random(self.seed, self.drawn)
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// An index, or `None` if all weights are 0.
    pub fn weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let total: usize = weights.iter().sum();
        let mut rest = self.below(total.max(1));
        weights.iter().position(|weight| {
            let is_hit = rest < *weight;
            rest = rest.saturating_sub(*weight);
            is_hit
        })
    }

    /// How much this seed likes a form of code or of call: the same each time that it is asked. Those that leave out some
    /// forms and repeat others reach patterns that an even mix hardly ever does.
    pub fn liking(&self, table: usize, form: usize) -> usize {
        [0, 1, 1, 1, 2, 2, 3, 8][random(!self.seed, (100 * table + form) as u64) as usize % 8]
    }
}
