//! Seeded draws of single arguments. They use exact arithmetic only, so they are the same on any machine.

use crate::pixels::pattern::random;
use crate::pixels::{Depth, power_of_two};

pub struct Random {
    seed: u64,
    throws: u64,
    /// The type that the check names.
    pub depth: Depth,
}

impl Random {
    pub fn new(seed: u64, depth: Depth) -> Self {
        Random { seed, throws: 0, depth }
    }

    pub fn bits(&mut self) -> u64 {
        self.throws += 1;
        random(self.seed, self.throws)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn sign(&mut self) -> f64 {
        self.pick(&[1.0, -1.0])
    }

    /// A whole number from `low` to `high`, both included.
    pub fn whole(&mut self, low: i32, high: i32) -> f64 {
        f64::from(low) + self.below((high - low + 1) as usize) as f64
    }

    /// A value of the depth, spread evenly.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let unit = (self.bits() >> 11) as f64 * power_of_two(-53);
        self.fit(low + unit * (high - low))
    }

    /// A positive value of the depth, whose exponent is spread evenly from `low` to `high`.
    pub fn size(&mut self, low: i32, high: i32) -> f64 {
        let highest = self.depth.highest_exponent();
        let exponent = self.whole(low.max(lowest_exponent(self.depth)), high.min(highest));
        let value = self.with_exponent(exponent as i32);
        self.fit(value).min(self.depth.range().1)
    }

    pub fn signed_size(&mut self, low: i32, high: i32) -> f64 {
        self.sign() * self.size(low, high)
    }

    pub fn with_exponent(&mut self, exponent: i32) -> f64 {
        f64::from_bits(1f64.to_bits() | self.bits() >> 12) * power_of_two(exponent)
    }

    /// Any finite value.
    pub fn any(&mut self) -> f64 {
        self.signed_size(i32::MIN, i32::MAX)
    }

    /// A value such as pixels and their coordinates have.
    pub fn everyday(&mut self) -> f64 {
        let value = match self.below(8) {
            0 => self.between(0.0, 1.0),
            1 => self.whole(0, 255) / 255.0,
            2 => self.between(0.0, 256.0),
            3 => self.whole(-16, 16) / 2.0,
            4 => self.between(-1.0, 1.0),
            5 => self.between(-8.0, 8.0),
            6 => self.signed_size(-12, 12),
            _ => self.whole(-600, 600) / 2.0,
        };
        self.fit(value)
    }

    /// `value`, or a neighbour up to two steps away.
    pub fn near(&mut self, value: f64) -> f64 {
        let steps = self.whole(-2, 2);
        self.fit(self.fit(value) + steps * self.depth.ulp(value))
    }

    /// The nearest value of the depth.
    pub fn fit(&self, value: f64) -> f64 {
        self.depth.decode(self.depth.encode(value))
    }

    /// The bits of an integer of any size. Many are next to a power of two, or to a tie in a conversion to a float.
    pub fn integer(&mut self, depth: Depth) -> u64 {
        let shift = self.below(depth.bits() as usize);
        let nudge = self.whole(-1, 1) as i128;
        let size = match self.below(6) {
            0 | 1 => return depth.wrap(self.bits().into()),
            2 | 3 => i128::from(depth.wrap(self.bits().into()) >> shift),
            4 => (1 << shift) + nudge,
            _ => {
                let precision = self.pick(&[11, 24, 53]);
                let tie = self.bits() >> (63 - precision) | 1 << precision | 1;
                (i128::from(tie) << shift.saturating_sub(precision)) + nudge
            }
        };
        depth.wrap(if depth.is_signed() && self.below(2) == 0 { -size } else { size })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// That of the least denormal.
pub fn lowest_exponent(depth: Depth) -> i32 {
    2 - depth.highest_exponent() - depth.precision()
}
