//! The reference of the stages that read planes without a filter.

use super::texel_pixels;
use crate::pixels::{Depth, Image, Shape};
use crate::task::expected::around;
use crate::task::{Allowance, Expected};

/// `A[x, y]` of the definition: the row is clamped, and so is the texel, but not the pixel.
#[inline]
pub fn read(plane: &Image, x: i64, y: i64, c: usize) -> f32 {
    let (shape, p) = (plane.shape(), texel_pixels(plane.shape()) as i64);
    let width = shape.width as i64;
    let x = if (0..width).contains(&x) { x } else { p * x.div_euclid(p).clamp(0, width / p - 1) + x.rem_euclid(p) };
    plane.at::<u8>(x as usize, y.clamp(0, shape.height as i64 - 1) as usize, c).into()
}

/// Truncates each value to a byte. If `is_inexact`, each may first be off by the slack that comes with it.
pub fn truncated(
    shape: Shape,
    is_inexact: bool,
    allowance: Allowance,
    value: impl Fn(usize, usize, usize) -> (f32, f64) + Sync,
) -> Expected {
    let image = Image::from_fn(shape, |x, y, c| value(x, y, c).0 as u8);
    if !is_inexact && !allowance.finite_only {
        return image.into();
    }
    Expected::between(image, |index| {
        let [x, y, c] = shape.position(index);
        let (value, slack) = value(x, y, c);
        let slack = if allowance.finite_only && !value.is_finite() {
            f64::INFINITY
        } else if is_inexact {
            slack
        } else {
            0.0
        };
        around(value.into(), slack).map(f64::floor)
    })
}

/// The most that `roundings` roundings move a sum of up to 256.
pub fn byte_slack(roundings: usize, allowance: Allowance) -> f64 {
    allowance.spread(Depth::F32, roundings, 256.0)
}

pub fn down_slack(allowance: Allowance) -> f64 {
    byte_slack(if allowance.any_order { 28 } else { 11 }, allowance)
}

pub fn mix_slack([a, b]: [f32; 2], weight: f32, allowance: Allowance) -> f64 {
    let magnitude = f64::from(a.max(b) * weight.abs() + b + 0.5);
    allowance.spread(Depth::F32, if allowance.any_order { 10 } else { 3 }, magnitude)
}

pub fn gauss_slack(is_local_form: bool, allowance: Allowance) -> f64 {
    // A column sum that moves at all can cross a step of the fixed-point form, and the far taps add up to under 0.5.
    byte_slack(if allowance.any_order { 84 } else { 19 }, allowance) + if is_local_form { 0.5 / 128.0 } else { 0.0 }
}

/// `V` of the definitions, for `shape.width` columns from `first_x` on, at every `step`-th row.
fn column_sums(src: &Image, taps: &[f32], first_x: i64, step: i64, shape: Shape) -> Image {
    let radius = taps.len() as i64 - 1;
    Image::from_fn(shape.with_depth(Depth::F32), |x, y, c| {
        let term = |d: i64| read(src, first_x + x as i64, step * y as i64 + d, c) * taps[d.unsigned_abs() as usize];
        (-radius..=radius).fold(0.0, |sum, d| sum + term(d))
    })
}

pub fn down(src: &Image, src_x: i64, out: Shape, allowance: Allowance) -> Expected {
    const C: [f32; 3] = [0.252, 0.222, 0.152];
    let columns = column_sums(src, &C, src_x - 2, 2, out.with_size(2 * out.width + 3, out.height));
    let slack = down_slack(allowance);
    truncated(out, allowance.rounds_otherwise(), allowance, |x, y, c| {
        let v = |d: isize| columns.at::<f32>((2 * x + 2).wrapping_add_signed(d), y, c);
        (v(0) * C[0] + v(-1) * C[1] + v(-2) * C[2] + v(1) * C[1] + v(2) * C[2] + 0.5, slack)
    })
}

pub fn copy(src: &Image, src_x: i64, out: Shape) -> Image {
    Image::from_fn(out, |x, y, c| read(src, src_x + x as i64, y as i64, c) as u8)
}

pub fn diff([a, b]: [&Image; 2], [a_x, b_x]: [i64; 2], out: Shape) -> Image {
    Image::from_fn(out, |x, y, _| {
        (read(a, a_x + x as i64, y as i64, 0) - read(b, b_x + x as i64, y as i64, 0)).abs() as u8
    })
}

fn mix([a, b]: [&Image; 2], allowance: Allowance, weight: impl Fn(usize, usize) -> f32 + Sync) -> Expected {
    truncated(a.shape(), allowance.rounds_otherwise(), allowance, |x, y, c| {
        let (a, b, weight) = (f32::from(a.at::<u8>(x, y, c)), f32::from(b.at::<u8>(x, y, c)), weight(x, y));
        ((a - b) * weight + b + 0.5, mix_slack([a, b], weight, allowance))
    })
}

pub fn blend(planes: [&Image; 2], weights: &[f32], allowance: Allowance) -> Expected {
    mix(planes, allowance, |x, _| weights[x])
}

pub fn seam_blend(planes: [&Image; 2], mask: &Image, allowance: Allowance) -> Expected {
    let share = |x: usize, y: usize| f32::from(mask.at::<u8>(x, y, 0)) / 255.0;
    match planes[0].shape().channels {
        1 => mix(planes, allowance, share),
        _ => mix(planes, allowance, |x, y| (share(2 * x, y) + share(2 * x + 1, y)) * 0.5),
    }
}

pub fn half_mask_shape(mask: Shape) -> Shape {
    mask.with_size((mask.width / 2).next_multiple_of(8), (mask.height / 2).next_multiple_of(2))
}

/// `G(step * x, step * y)` of `mask_gauss`, over `out`.
pub fn gauss(src: &Image, is_local_form: bool, step: usize, out: Shape, allowance: Allowance) -> Expected {
    const K: [f32; 5] = [0.134, 0.130, 0.119, 0.102, 0.082];
    let columns = column_sums(src, &K, -4, step as i64, out.with_size(step * out.width + 8, out.height));
    let slack = gauss_slack(is_local_form, allowance);
    truncated(out, allowance.rounds_otherwise(), allowance, |x, y, _| {
        let x = (step * x) as i64;
        let v = |x: i64| columns.at::<f32>((x + 4) as usize, y, 0);
        let n = |d: i64| match is_local_form && (x + d).div_euclid(8) != x / 8 {
            true => (v(if x + d < 0 { x + d + 4 } else { x + d }) * 128.0).floor() / 128.0,
            false => v(x + d),
        };
        ((1..=4).fold(n(0) * K[0], |sum, d| sum + n(-d) * K[d as usize] + n(d) * K[d as usize]) + 0.5, slack)
    })
}
