//! How far a box filter's result may be from the reference's. docs/reference/accuracy.md derives it.

use super::BoxFilter;
use super::reference::{exact, float_sums};
use crate::pixels::{Depth, Extended, Image};
use crate::task::expected::around;
use crate::task::{Allowance, Expected};

/// f32 holds every integer up to this.
const EXACT_INTEGERS: f64 = 16_777_216.0;

pub fn expected(filter: &BoxFilter, src: &Extended, allowance: Allowance) -> Expected {
    let image = exact(filter, src);
    if is_exact(filter, src, &image, allowance) {
        return allowance.exactly(image);
    }
    let window = filter.window;
    let sums = float_sums::<f64>(src, window);
    let magnitudes = float_sums::<f64>(&src.mapped(f64::abs), window);
    let factor = if filter.normalize { 1.0 / window.area() as f64 } else { 1.0 };
    // Each term may be flushed, and so may each partial sum. The result may be once more.
    let flushed = allowance.flush_loss(filter.src.depth) * (2 * window.area()) as f64 * factor
        + allowance.flush_loss(filter.out_depth);
    Expected::between(image, |index| {
        let magnitude = magnitudes.number(index);
        let spread = allowance.spread(filter.working_depth(), roundings(filter, magnitude, allowance), magnitude);
        let ends = around(sums.number(index) * factor, spread * factor + flushed);
        if filter.out_depth == Depth::F32 { rounded_to_f32(ends, allowance) } else { ends }
    })
}

fn is_exact(filter: &BoxFilter, src: &Extended, result: &Image, allowance: Allowance) -> bool {
    let power = if filter.window.squared { 2 } else { 1 };
    let may_fuse = allowance.contraction && filter.src.depth.is_float();
    let is_troubled = allowance.is_troubled_by_any(&src.parent, power) || allowance.is_troubled_by_any(result, 1);
    !(allowance.any_order || allowance.rounds_to_zero || may_fuse || is_troubled)
}

/// The most roundings that a term meets, in a sum whose absolute terms add up to `magnitude`.
fn roundings(filter: &BoxFilter, magnitude: f64, allowance: Allowance) -> usize {
    let [width, height] = filter.window.size;
    let in_the_sum = if !filter.src.depth.is_float() && magnitude <= EXACT_INTEGERS {
        0
    } else if allowance.any_order {
        width * height
    } else {
        width + height
    };
    in_the_sum + if filter.normalize { 3 } else { 0 }
}

/// The last step rounds to an f32, which may lie outside the interval.
fn rounded_to_f32(ends: [f64; 2], allowance: Allowance) -> [f64; 2] {
    let [mut low, mut high] = ends.map(|end| end as f32);
    if allowance.rounds_to_zero {
        if low > 0.0 && f64::from(low) > ends[0] {
            low = low.next_down();
        }
        if high < 0.0 && f64::from(high) < ends[1] {
            high = high.next_up();
        }
    }
    [low.into(), high.into()]
}
