use super::{BoxFilter, Window};
use crate::pixels::{Depth, Extended, Image, ReadsAs, Sample, with_depth};
use multiversion::multiversion;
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
sums!(u16: true, i32: true, i64: true, f32: false, f64: false);

/// Turns a row of sums into the bytes of a row of output.
type Finish<'a, S> = &'a (dyn Fn(&[S], &mut [u8]) + Sync);

/// Sums the window at every pixel, in bands of rows that threads share.
fn window_sums<S: Sum>(src: &Extended, window: Window, depth: Depth, finish: Finish<S>) -> Image
where
    Extended: ReadsAs<S>,
{
    let shape = src.shape().with_depth(depth);
    let band_rows = Image::rows_per_task(shape).max(8 * window.size[1]).max(32);
    let mut image = Image::zeros(shape);
    let bands = image.bytes_mut().par_chunks_mut(band_rows * shape.row_bytes());
    bands.enumerate().for_each(|(band, bytes)| {
        sum_band(src, window, band * band_rows, bytes.chunks_mut(shape.row_bytes()), finish);
    });
    image
}

/// Makes `rows`, from row `first` on: down each column of the window, and then across the columns.
#[multiversion(targets("x86_64+avx2"))]
fn sum_band<S: Sum>(src: &Extended, window: Window, first: usize, rows: std::slice::ChunksMut<u8>, finish: Finish<S>)
where
    Extended: ReadsAs<S>,
{
    let shape = src.shape();
    let [width, height] = window.size;
    let mut terms = vec![S::zero(); (shape.width + width - 1) * shape.channels];
    let mut columns = terms.clone();
    let mut sums = vec![S::zero(); shape.row_len()];
    for (r, out) in rows.enumerate() {
        let top = (first + r) as i64 - window.anchor[1] as i64;
        let rows_to_add = if S::IS_EXACT && r > 0 {
            read_terms(src, window, top - 1, &mut terms);
            for (column, leaving) in columns.iter_mut().zip(&terms) {
                *column -= *leaving;
            }
            height - 1..height
        } else {
            read_terms(src, window, top, &mut columns);
            1..height
        };
        for j in rows_to_add {
            read_terms(src, window, top + j as i64, &mut terms);
            add(&mut columns, &terms);
        }
        sums.copy_from_slice(&columns[..shape.row_len()]);
        for i in 1..width {
            add(&mut sums, &columns[i * shape.channels..]);
        }
        finish(&sums, out);
    }
}

#[inline(always)]
fn read_terms<S: Sum>(src: &Extended, window: Window, y: i64, terms: &mut [S])
where
    Extended: ReadsAs<S>,
{
    src.read_row(-(window.anchor[0] as i64), y, terms);
    if window.squared {
        for term in terms {
            *term *= *term;
        }
    }
}

#[inline(always)]
pub fn add<S: Sum>(sums: &mut [S], terms: &[S]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += *term;
    }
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

/// `(sum + area / 2) / area`. For sums of up to 256 bytes, multiplying by 2^24 / area, rounded up, gives the same.
#[multiversion(targets("x86_64+avx2"))]
fn byte_means(sums: &[u16], area: u32, means: &mut [u8]) {
    let factor = (1u32 << 24).div_ceil(area);
    for (mean, &sum) in means.iter_mut().zip(sums) {
        *mean = (((u32::from(sum) + area / 2) * factor) >> 24) as u8;
    }
}

pub(super) fn exact(filter: &BoxFilter, src: &Extended) -> Image {
    if filter.rounds_half_up() {
        let area = filter.window.area() as u32;
        return window_sums(src, filter.window, Depth::U8, &|sums, means| byte_means(sums, area, means));
    }
    match (filter.src.depth.is_float(), filter.working_depth()) {
        (true, Depth::F32) => filter_as::<f32>(filter, src),
        (true, _) => filter_as::<f64>(filter, src),
        (false, _) if filter.sums_fit_i32() => filter_as::<i32>(filter, src),
        (false, _) => filter_as::<i64>(filter, src),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn byte_means_are_quotients_on_both_sides_of_every_step() {
        for area in 1..=256u32 {
            let steps = (1..=255).map(|mean| mean * area - area / 2);
            let sums: Vec<u16> = steps.flat_map(|sum| [sum - 1, sum]).chain([255 * area]).map(|n| n as u16).collect();
            let mut means = vec![0; sums.len()];
            super::byte_means(&sums, area, &mut means);
            let quotients: Vec<u8> = sums.iter().map(|&sum| ((u32::from(sum) + area / 2) / area) as u8).collect();
            assert_eq!(means, quotients, "area {area}");
        }
    }
}
