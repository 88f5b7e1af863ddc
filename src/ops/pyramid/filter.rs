//! The reference of the stages that resample, and the bound for a device's own linear filter.

use super::planes::{byte_slack, read, truncated};
use super::texel_pixels;
use crate::pixels::{Depth, Image, Shape};
use crate::task::expected::rounding_spread;
use crate::task::{Allowance, Expected};

/// A grid of `texels` by `rows` over the unit square, shifted by `offset`.
#[derive(Clone, Copy)]
pub struct Grid {
    pub texels: usize,
    pub rows: usize,
    pub offset: [f32; 2],
}

impl Grid {
    pub fn doubling(coarse: Shape, offset: [f32; 2]) -> Self {
        Grid { texels: 2 * coarse.width / texel_pixels(coarse), rows: 2 * coarse.height, offset }
    }

    pub fn covering(out: Shape) -> Self {
        Grid { texels: out.width / texel_pixels(out), rows: out.height, offset: [0.0; 2] }
    }
}

/// A filter's weights may have as few as 8 bits.
const WEIGHT_STEP: f64 = 1.0 / 256.0;

/// How far a linear filter's result may be from the exact one at `position`, in grey levels.
/// `pixel` reads at any index, and `drift` is how far rounding may move the position.
pub fn filter_slack(pixel: impl Fn(f64, f64) -> f64, position: [f64; 2], drift: [f64; 2], is_hardware: bool) -> f64 {
    let reach = drift.map(|drift| drift + if is_hardware { WEIGHT_STEP } else { 0.0 });
    if !(reach[0] < 0.5 && reach[1] < 0.5) {
        return 255.0;
    }
    // The steepest slopes in the cells that the position can reach.
    let [left, top] = [0, 1].map(|axis| (position[axis] - reach[axis]).floor());
    let [right, bottom] = [0, 1].map(|axis| (position[axis] + reach[axis]).floor() + 1.0);
    let mut slope_x = 0.0f64;
    let mut slope_y = 0.0f64;
    // A reach below half a pixel spans three columns at most.
    let mut above = [0.0; 3];
    for j in 0..=(bottom - top) as usize {
        let mut row = [0.0; 3];
        for i in 0..=(right - left) as usize {
            row[i] = pixel(left + i as f64, top + j as f64);
            if i > 0 {
                slope_x = slope_x.max((row[i] - row[i - 1]).abs());
            }
            if j > 0 {
                slope_y = slope_y.max((row[i] - above[i]).abs());
            }
        }
        above = row;
    }
    // Hardware may round each of its two passes to a whole level, and keep the result in 16 bits.
    let quantising = if is_hardware { (slope_x + slope_y).min(1.0) + WEIGHT_STEP } else { 0.0 };
    reach[0] * slope_x + reach[1] * slope_y + quantising + rounding_spread(Depth::F32, 10, 256.0)
}

/// `Z` of the definition, and its slack on the same scale of 0 to 1.
fn resample(plane: &Image, grid: Grid, [x, y, c]: [usize; 3], allowance: Allowance) -> (f32, f64) {
    let (shape, p) = (plane.shape(), texel_pixels(plane.shape()));
    let step = (1.0 / p as f32) / grid.texels as f32;
    let s = (0..x % p).fold((x / p) as f32 / grid.texels as f32 + grid.offset[0], |s, _| s + step);
    let t = y as f32 / grid.rows as f32 + grid.offset[1];
    let position = [s * shape.width as f32 - 0.5, t * shape.height as f32 - 0.5];
    let [i, j] = position.map(f32::floor);
    let (a, b) = (position[0] - i, position[1] - j);
    let pixel =
        |i: f64, j: f64| plane.at::<u8>((i as usize).min(shape.width - 1), (j as usize).min(shape.height - 1), c);
    let unit = |i: f32, j: f32| f32::from(pixel(i.into(), j.into())) * (1.0 / 255.0);
    let value = ((1.0 - a) * (1.0 - b)) * unit(i, j)
        + (a * (1.0 - b)) * unit(i + 1.0, j)
        + ((1.0 - a) * b) * unit(i, j + 1.0)
        + (a * b) * unit(i + 1.0, j + 1.0);
    if !is_inexact(allowance) {
        return (value, 0.0);
    }
    let drift = [drift(s, shape.width, allowance), drift(t, shape.height, allowance)];
    let mut slack = filter_slack(|i, j| pixel(i, j).into(), position.map(f64::from), drift, allowance.hardware_filter);
    if allowance.rounds_to_zero {
        // The filter's own roundings count twice.
        slack += rounding_spread(Depth::F32, 10, 256.0);
    }
    (value, slack / 255.0)
}

/// How many pixels rounding may move a normalised coordinate on an axis of `length` pixels.
pub fn drift(coordinate: f32, length: usize, allowance: Allowance) -> f64 {
    // In any order a kernel makes its own quotients and adds its own steps.
    // Rounded towards zero, the seven steps within a texel lose more too.
    let roundings = match (allowance.any_order, allowance.rounds_to_zero) {
        (false, false) => 4.0,
        (true, false) | (false, true) => 32.0,
        (true, true) => 64.0,
    };
    roundings * f64::from(f32::EPSILON) / 2.0 * f64::from(coordinate.abs().max(1.0)) * length as f64
}

fn is_inexact(allowance: Allowance) -> bool {
    allowance.hardware_filter || allowance.rounds_otherwise()
}

/// Truncates `finish(Z, position)`, where `gain` is how much of an error in `Z` that passes on.
fn resampled(
    plane: &Image,
    grid: Grid,
    out: Shape,
    allowance: Allowance,
    gain: f64,
    finish: impl Fn(f32, [usize; 3]) -> f32 + Sync,
) -> Expected {
    truncated(out, is_inexact(allowance), allowance, |x, y, c| {
        let (value, slack) = resample(plane, grid, [x, y, c], allowance);
        (finish(value, [x, y, c]), slack * gain + byte_slack(4, allowance))
    })
}

pub fn laplacian(
    fine: &Image,
    src_x: i64,
    coarse: &Image,
    offset: [f32; 2],
    out: Shape,
    allowance: Allowance,
) -> Expected {
    resampled(coarse, Grid::doubling(coarse.shape(), offset), out, allowance, 128.0, |z, [x, y, c]| {
        (read(fine, src_x + x as i64, y as i64, c) - z * 256.0) * 0.5 + 128.0 + 0.5
    })
}

pub fn reconstruct(coarse: &Image, lap: &Image, offset: [f32; 2], allowance: Allowance) -> Expected {
    resampled(coarse, Grid::doubling(coarse.shape(), offset), lap.shape(), allowance, 256.0, |z, [x, y, c]| {
        z * 256.0 + ((f32::from(lap.at::<u8>(x, y, c)) - 128.0) * 2.0 + 0.5)
    })
}

pub fn upsampled(coarse: &Image, offset: [f32; 2], out: Shape, allowance: Allowance) -> Expected {
    resampled(coarse, Grid::doubling(coarse.shape(), offset), out, allowance, 256.0, |z, _| z * 256.0)
}

pub fn scale(src: &Image, out: Shape, allowance: Allowance) -> Expected {
    resampled(src, Grid::covering(out), out, allowance, 255.0, |z, _| z * 255.0 + 0.5)
}
