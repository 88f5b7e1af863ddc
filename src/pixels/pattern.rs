//! Seeded patterns. They are part of the case format: docs/reference/case-files.md defines each, and none may change.

use super::{Depth, Image, Shape};
use crate::names::named_enum;

named_enum! {
    pub enum Pattern as "pattern" {
        Noise = "noise",
        Constant = "constant",
        Ramp = "ramp",
        Checker = "checker",
        Impulse = "impulse",
        Narrow = "narrow" | "narrow_histogram",
        Extremes = "extremes",
        Ties = "ties",
        Magnitudes = "magnitudes",
        Denormals = "denormals",
        SpecialFloats = "special_floats",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub pattern: Pattern,
    pub shape: Shape,
    pub seed: u64,
    pub range: Option<[f64; 2]>,
    pub value: Option<f64>,
    pub cell: usize,
}

/// Output number `index` of SplitMix64.
pub fn random(seed: u64, index: u64) -> u64 {
    let z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

impl Pattern {
    pub fn needs_floats(self) -> bool {
        matches!(self, Pattern::Ties | Pattern::Magnitudes | Pattern::Denormals | Pattern::SpecialFloats)
    }
}

impl Recipe {
    pub fn draw(&self) -> Image {
        let Recipe { pattern, shape, seed, value, cell, .. } = *self;
        let is_float = shape.depth.is_float();
        if pattern == Pattern::Noise && self.range.is_none() && matches!(shape.depth, Depth::I64 | Depth::U64) {
            // An `f64` has too few bits to spread over this range: the low ones would all be 0.
            return Image::from_bits(shape, |index| random(seed, index as u64));
        }
        let (lowest, highest) = shape.depth.range();
        let [low, high] = self.range.unwrap_or(match pattern {
            Pattern::Ties => [-300.0, 300.0],
            Pattern::Magnitudes if shape.depth == Depth::F16 => [-14.0, 15.0],
            Pattern::Magnitudes => [-20.0, 20.0],
            _ if is_float && pattern != Pattern::Extremes => [-1.0, 1.0],
            _ => [lowest, highest],
        });
        let spread = |unit: f64| match is_float {
            true => low + unit * (high - low),
            false => low + (unit * (high - low + 1.0)).floor(),
        };
        let tiny = shape.depth.smallest_normal();
        let specials = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.0, -0.0, highest, lowest, 1e8];
        let image = Image::from_numbers(shape, |index| {
            let bits = random(seed, index as u64);
            let unit = (bits >> 11) as f64 / (1u64 << 53) as f64;
            let sign = if bits & 1 == 0 { 1.0 } else { -1.0 };
            match pattern {
                Pattern::Noise => spread(unit),
                Pattern::Constant => value.unwrap_or(high),
                Pattern::Ramp => {
                    let [x, y, c] = shape.position(index);
                    spread(((x + 3 * y + 85 * c) % 256) as f64 / 256.0)
                }
                Pattern::Checker => {
                    let [x, y, _] = shape.position(index);
                    [low, high][(x / cell + y / cell) % 2]
                }
                Pattern::Impulse => match shape.position(index) {
                    [x, y, _] if (x, y) == (shape.width / 2, shape.height / 2) => value.unwrap_or(high),
                    _ if self.range.is_some() => spread(unit),
                    _ => 0.0,
                },
                Pattern::Narrow => spread(0.375 + unit * unit / 8.0),
                Pattern::Extremes => [low, high][(bits & 1) as usize],
                Pattern::Ties => (2.0 * spread(unit)).floor() / 2.0,
                Pattern::Magnitudes => {
                    let exponent = (low + ((bits >> 1) % 1024) as f64 / 1024.0 * (high - low)).floor();
                    sign * (1.0 + unit) * f64::from_bits(((exponent.clamp(-1022.0, 1023.0) + 1023.0) as u64) << 52)
                }
                Pattern::Denormals => sign * unit * tiny,
                Pattern::SpecialFloats => specials.get((bits % 256) as usize).copied().unwrap_or(spread(unit)),
            }
        });
        if matches!(pattern, Pattern::SpecialFloats) {
            return with_nan_payloads(&image);
        }
        image
    }
}

/// Gives each NaN its index as its payload, which only an exact copy keeps.
fn with_nan_payloads(image: &Image) -> Image {
    let (quiet_nan, payload_mask) = match image.shape().depth {
        Depth::F16 => (0x7e00, 0x1ff),
        Depth::F32 => (0x7fc0_0000, 0xffff),
        _ => (0x7ff8 << 48, 0xffff),
    };
    Image::from_bits(image.shape(), |index| {
        if image.number(index).is_nan() { quiet_nan | (index as u64 & payload_mask) } else { image.bits(index) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(pattern: Pattern, depth: Depth) -> Image {
        Recipe { pattern, shape: Shape::new(2000, 1, 1, depth), seed: 1, range: None, value: None, cell: 1 }.draw()
    }

    #[test]
    fn wide_integers_reach_their_lowest_bit_and_their_ends() {
        for depth in [Depth::I64, Depth::U64] {
            assert!(draw(Pattern::Noise, depth).bytes().chunks(8).any(|value| value[0] % 2 == 1));
            let extremes = draw(Pattern::Extremes, depth);
            assert!((0..2000).all(|index| depth.integer_range().contains(&extremes.integer(index))));
        }
    }

    #[test]
    fn patterns_of_halves_stay_within_their_depth() {
        let halves = |pattern| draw(pattern, Depth::F16).values::<half::f16>().to_vec();
        assert!(halves(Pattern::Magnitudes).iter().all(|value| value.is_normal()));
        assert!(halves(Pattern::Denormals).iter().filter(|value| value.to_f64() != 0.0).count() > 1990);
        let mut nans = halves(Pattern::SpecialFloats);
        nans.retain(|value| value.is_nan());
        assert_ne!(nans[0].to_bits(), nans[1].to_bits());
    }
}
