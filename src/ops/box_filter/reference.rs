use super::{BoxFilter, Window};
use crate::ops::expected::{around, rounding_spread};
use crate::ops::{Allowance, Expected};
use crate::pixels::{Depth, Extended, Image, ReadsAs, Sample, with_depth};
use num_traits::{AsPrimitive, NumAssign};
use rayon::prelude::*;

/// A type that sums are kept in.
pub trait Sum: NumAssign + Copy + Send + AsPrimitive<f32> + AsPrimitive<f64> {
    /// Only exact sums may slide from one row to the next.
    const IS_EXACT: bool;
}

macro_rules! sums {
    ($($type:ty: $exact:literal),+) => {$(impl Sum for $type { const IS_EXACT: bool = $exact; })+};
}
sums!(i32: true, i64: true, f32: false, f64: false);

/// Sums the window at every pixel, columns first, and lets `finish` turn each row of sums into a row of output.
pub fn window_sums<S: Sum>(
    src: &Extended,
    window: Window,
    depth: Depth,
    finish: &(dyn Fn(&[S], &mut [u8]) + Sync),
) -> Image
where
    Extended: ReadsAs<S>,
{
    let (shape, [width, height]) = (src.shape().with_depth(depth), window.size);
    let band_rows = Image::rows_per_task(shape).max(4 * height).max(16);
    let mut image = Image::zeros(shape);
    image.bytes_mut().par_chunks_mut(band_rows * shape.row_bytes()).enumerate().for_each(|(band, rows)| {
        let mut terms = vec![S::zero(); (shape.width + width - 1) * shape.channels];
        let (mut columns, mut sums) = (terms.clone(), vec![S::zero(); shape.row_len()]);
        let read = |y: i64, terms: &mut [S]| {
            src.read_row(-(window.anchor[0] as i64), y, terms);
            terms.iter_mut().filter(|_| window.squared).for_each(|term| *term *= *term);
        };
        for (r, out) in rows.chunks_mut(shape.row_bytes()).enumerate() {
            let top = (band * band_rows + r) as i64 - window.anchor[1] as i64;
            let rows_to_add = if S::IS_EXACT && r > 0 {
                read(top - 1, &mut terms);
                columns.iter_mut().zip(&terms).for_each(|(column, leaving)| *column -= *leaving);
                height - 1..height
            } else {
                read(top, &mut columns);
                1..height
            };
            for j in rows_to_add {
                read(top + j as i64, &mut terms);
                add(&mut columns, &terms);
            }
            sums.copy_from_slice(&columns[..shape.row_len()]);
            (1..width).for_each(|i| add(&mut sums, &columns[i * shape.channels..]));
            finish(&sums, out);
        }
    });
    image
}

fn add<S: Sum>(sums: &mut [S], terms: &[S]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += *term);
}

/// The sums as they are, in their own float type.
pub fn float_sums<S: Sum + Sample>(src: &Extended, window: Window) -> Image
where
    Extended: ReadsAs<S>,
{
    window_sums::<S>(src, window, S::DEPTH, &|sums, out| out.copy_from_slice(bytemuck::cast_slice(sums)))
}

fn filter_as<S: Sum>(filter: &BoxFilter, src: &Extended) -> Image
where
    Extended: ReadsAs<S>,
{
    let factor = 1.0 / filter.window.area() as f64;
    let (narrow, wide) = (AsPrimitive::<f32>::as_, AsPrimitive::<f64>::as_);
    window_sums::<S>(src, filter.window, filter.out_depth, &|sums, out| {
        let values: Vec<f64> = match (filter.normalize, filter.working_depth()) {
            (true, Depth::F32) => sums.iter().map(|&sum| f64::from(narrow(sum) * factor as f32)).collect(),
            (true, _) => sums.iter().map(|&sum| wide(sum) * factor).collect(),
            // Straight to f32, because a 64-bit sum must be rounded once only.
            (false, _) if filter.out_depth == Depth::F32 => sums.iter().map(|&sum| f64::from(narrow(sum))).collect(),
            (false, _) => sums.iter().map(|&sum| wide(sum)).collect(),
        };
        store(&values, filter.out_depth, out);
    })
}

fn store(values: &[f64], depth: Depth, out: &mut [u8]) {
    with_depth!(depth, T => {
        bytemuck::cast_slice_mut::<u8, T>(out).iter_mut().zip(values).for_each(|(out, value)| *out = T::saturate(*value));
    })
}

fn exact(filter: &BoxFilter, src: &Extended) -> Image {
    if filter.rounds_half_up() {
        let area = filter.window.area();
        let means: Vec<u8> = (0..=255 * area).map(|sum| ((sum + area / 2) / area) as u8).collect();
        let look_up =
            |sums: &[i32], out: &mut [u8]| out.iter_mut().zip(sums).for_each(|(out, &sum)| *out = means[sum as usize]);
        return window_sums(src, filter.window, Depth::U8, &look_up);
    }
    match (filter.src.depth.is_float(), filter.working_depth()) {
        (true, Depth::F32) => filter_as::<f32>(filter, src),
        (true, _) => filter_as::<f64>(filter, src),
        (false, _) if filter.sums_fit_i32() => filter_as::<i32>(filter, src),
        (false, _) => filter_as::<i64>(filter, src),
    }
}

pub(super) fn expected(filter: &BoxFilter, src: &Extended, allowance: Allowance) -> Expected {
    let (image, is_float) = (exact(filter, src), filter.src.depth.is_float());
    if !(allowance.any_order || allowance.contraction && is_float) {
        return image.into();
    }
    let (window, depth) = (filter.window, filter.working_depth());
    let (sums, magnitudes) = (float_sums::<f64>(src, window), float_sums::<f64>(&src.mapped(f64::abs), window));
    let factor = if filter.normalize { 1.0 / window.area() as f64 } else { 1.0 };
    let additions = if allowance.any_order { window.area() } else { window.size[0] + window.size[1] };
    Expected::between(image, |index| {
        let magnitude = magnitudes.number(index);
        // Floats add small integers exactly.
        let roundings = if !is_float && magnitude <= 16_777_216.0 { 0 } else { additions };
        let roundings = roundings + if filter.normalize { 3 } else { 0 };
        let ends = around(sums.number(index) * factor, rounding_spread(depth, roundings, magnitude) * factor);
        // The last step rounds to the nearest f32, which may lie outside the interval.
        if filter.out_depth == Depth::F32 { ends.map(|end| f64::from(end as f32)) } else { ends }
    })
}
