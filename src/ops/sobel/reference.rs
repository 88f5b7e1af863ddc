use super::Aperture;
use crate::pixels::{Depth, Extended, Image};
use multiversion::multiversion;
use rayon::prelude::*;

/// Half of a filter, from the centre outwards. The other half is this one times `mirror`.
#[derive(Clone, Copy)]
struct Taps {
    half: &'static [f32],
    mirror: f32,
}

/// The smoothing and the derivative.
fn taps(aperture: Aperture) -> [Taps; 2] {
    let (smoothing, derivative): (&[f32], &[f32]) = match aperture {
        Aperture::Three => (&[2.0, 1.0], &[0.0, 1.0]),
        Aperture::Five => (&[6.0, 4.0, 1.0], &[0.0, 2.0, 1.0]),
        Aperture::Seven => (&[20.0, 15.0, 6.0, 1.0], &[0.0, 5.0, 4.0, 1.0]),
        Aperture::Scharr => (&[10.0, 3.0], &[0.0, 1.0]),
    };
    [Taps { half: smoothing, mirror: 1.0 }, Taps { half: derivative, mirror: -1.0 }]
}

impl Taps {
    /// Works outwards from the centre. `at(k)` is the run of values at offset `k`.
    #[inline(always)]
    fn apply<'a>(self, out: &mut [f32], at: impl Fn(isize) -> &'a [f32]) {
        // Adding to -0 changes nothing, so the sum starts from its first term.
        match self.half[0] {
            0.0 => out.fill(-0.0),
            centre => out.iter_mut().zip(at(0)).for_each(|(out, value)| *out = centre * value),
        }
        for (k, tap) in (1..).zip(&self.half[1..]) {
            let pairs = at(k).iter().zip(at(-k));
            out.iter_mut().zip(pairs).for_each(|(out, (after, before))| *out += tap * (after + self.mirror * before));
        }
    }

    /// Works from left to right, as the row pass of aperture 7 does.
    #[inline(always)]
    fn apply_in_line<'a>(self, out: &mut [f32], at: impl Fn(isize) -> &'a [f32]) {
        out.fill(-0.0);
        for k in (-3..=3).filter(|&k| k != 0 || self.half[0] != 0.0) {
            let tap = self.half[isize::unsigned_abs(k)] * if k < 0 { self.mirror } else { 1.0 };
            out.iter_mut().zip(at(k)).for_each(|(out, value)| *out += tap * value);
        }
    }
}

/// dx and dy, in bands of rows that threads share.
fn filter(src: &Extended, taps: [Taps; 2], scale: f32) -> [Image; 2] {
    let shape = src.shape().with_depth(Depth::F32);
    let band_rows = Image::rows_per_task(shape).max(64);
    let band_len = band_rows * shape.width;
    let mut dx = Image::zeros(shape);
    let mut dy = Image::zeros(shape);
    let bands = dx.values_mut().par_chunks_mut(band_len).zip(dy.values_mut().par_chunks_mut(band_len));
    bands.enumerate().for_each(|(band, (dx, dy))| filter_band(src, taps, scale, band * band_rows, dx, dy));
    [dx, dy]
}

/// Makes the rows from `first` on: along each row, and then down the latest rows, which are kept in a ring.
/// Bytes take the same path as floats, because f32 holds all their sums exactly.
#[multiversion(targets("x86_64+avx2"))]
fn filter_band(src: &Extended, taps: [Taps; 2], scale: f32, first: usize, dx: &mut [f32], dy: &mut [f32]) {
    let [smoothing, derivative] = taps;
    let width = src.shape().width;
    let radius = smoothing.half.len() - 1;
    let ring = 2 * radius + 1;
    let in_line = radius == 3 && src.shape().depth.is_float();
    let mut pixels = vec![0.0f32; width + 2 * radius];
    let mut derived = vec![vec![0.0; width]; ring];
    let mut smoothed = derived.clone();
    let mut sums = vec![0.0; width];
    for r in 0..dx.len() / width + 2 * radius {
        src.read_row(-(radius as i64), (first + r) as i64 - radius as i64, &mut pixels);
        let along = |k: isize| &pixels[radius.wrapping_add_signed(k)..];
        for (taps, out) in [(derivative, &mut derived[r % ring]), (smoothing, &mut smoothed[r % ring])] {
            if in_line { taps.apply_in_line(out, along) } else { taps.apply(out, along) }
        }
        let Some(y) = r.checked_sub(2 * radius) else { continue };
        for (taps, rows, out) in [(smoothing, &derived, &mut *dx), (derivative, &smoothed, &mut *dy)] {
            taps.apply(&mut sums, |k| &rows[(y + radius).wrapping_add_signed(k) % ring]);
            for (out, sum) in out[y * width..].iter_mut().zip(&sums) {
                *out = sum * scale;
            }
        }
    }
}

pub fn gradient(src: &Extended, aperture: Aperture, scale: f32) -> [Image; 2] {
    filter(src, taps(aperture), scale)
}

/// The same filters with every tap made positive.
pub fn absolute_gradient(src: &Extended, aperture: Aperture) -> [Image; 2] {
    filter(src, taps(aperture).map(|taps| Taps { mirror: 1.0, ..taps }), 1.0)
}

/// The sum of the absolute coefficients of dx, or of dy.
pub fn total_weight(aperture: Aperture) -> f64 {
    let weight = |taps: Taps| 2.0 * taps.half.iter().sum::<f32>() - taps.half[0];
    taps(aperture).map(weight).iter().product::<f32>().into()
}
