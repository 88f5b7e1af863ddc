//! How far the derivatives may be from the reference's. docs/reference/accuracy.md derives it.

use super::Params;
use super::reference::{absolute_gradient, gradient, total_weight};
use crate::pixels::{Depth, Extended, Image};
use crate::task::{Allowance, Expected};

/// Magnitudes are scaled down by this on the way, so that large sums stay finite and can be told from infinite pixels.
const HEADROOM: f64 = 4096.0;

/// dx and dy.
pub fn expected(src: &Extended, Params { aperture, scale, .. }: Params, allowance: Allowance) -> [Expected; 2] {
    let results = gradient(src, aperture, scale as f32);
    if is_exact(src, &results, scale, allowance) {
        return results.map(|image| allowance.exactly(image));
    }
    let side = 2 * aperture.radius() + 1;
    let roundings = if allowance.any_order { side * side + 4 } else { 2 * side + 4 };
    let scale = scale.abs();
    let flush_loss = allowance.flush_loss(Depth::F32);
    // What is flushed early is then multiplied by the taps and the scale.
    let flushed = flush_loss * (roundings + 1) as f64 * total_weight(aperture) * scale.max(1.0);
    let radius = |magnitude: f64| {
        if allowance.spread(Depth::F32, roundings, magnitude) == f64::INFINITY {
            return f64::INFINITY;
        }
        let lost_with_the_scale = if scale < flush_loss { magnitude * scale } else { 0.0 };
        allowance.spread(Depth::F32, roundings, magnitude * scale) + flushed + lost_with_the_scale
    };
    let magnitudes = absolute_gradient(&src.mapped(|value| value.abs() / HEADROOM), aperture);
    [0, 1].map(|axis| Expected::within(results[axis].clone(), |i| radius(magnitudes[axis].number(i) * HEADROOM)))
}

fn is_exact(src: &Extended, [dx, dy]: &[Image; 2], scale: f64, allowance: Allowance) -> bool {
    let may_fuse = allowance.contraction && src.shape().depth.is_float();
    let is_troubled = allowance.is_troubled_by(scale)
        || [&src.parent, dx, dy].iter().any(|image| allowance.is_troubled_by_any(image, 1));
    !(allowance.any_order || allowance.rounds_to_zero || may_fuse || is_troubled)
}
