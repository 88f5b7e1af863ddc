use super::{Aperture, Params};
use crate::ops::expected::rounding_spread;
use crate::ops::{Allowance, Expected};
use crate::pixels::{Depth, Extended, Image};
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
    fn apply_in_line<'a>(self, out: &mut [f32], at: impl Fn(isize) -> &'a [f32]) {
        out.fill(-0.0);
        for k in (-3..=3).filter(|&k| k != 0 || self.half[0] != 0.0) {
            let tap = self.half[isize::unsigned_abs(k)] * if k < 0 { self.mirror } else { 1.0 };
            out.iter_mut().zip(at(k)).for_each(|(out, value)| *out += tap * value);
        }
    }
}

/// dx and dy. Bytes take the same path as floats, because f32 holds all their sums exactly.
fn filter(src: &Extended, [smoothing, derivative]: [Taps; 2], scale: f32) -> [Image; 2] {
    let shape = src.shape().with_depth(Depth::F32);
    let (width, radius) = (shape.width, smoothing.half.len() - 1);
    let (band_rows, ring) = (Image::rows_per_task(shape).max(64), 2 * radius + 1);
    let in_line = radius == 3 && src.shape().depth.is_float();
    let [mut dx, mut dy] = [(); 2].map(|()| Image::zeros(shape));
    let bands =
        dx.values_mut().par_chunks_mut(band_rows * width).zip(dy.values_mut().par_chunks_mut(band_rows * width));
    bands.enumerate().for_each(|(band, (dx, dy)): (usize, (&mut [f32], &mut [f32]))| {
        let mut pixels = vec![0.0f32; width + 2 * radius];
        let [mut derived, mut smoothed] = [(); 2].map(|()| vec![vec![0.0; width]; ring]);
        for r in 0..dx.len() / width + 2 * radius {
            src.read_row(-(radius as i64), (band * band_rows + r) as i64 - radius as i64, &mut pixels);
            let along = |k: isize| &pixels[radius.wrapping_add_signed(k)..];
            for (taps, out) in [(derivative, &mut derived[r % ring]), (smoothing, &mut smoothed[r % ring])] {
                if in_line { taps.apply_in_line(out, along) } else { taps.apply(out, along) }
            }
            let Some(y) = r.checked_sub(2 * radius) else { continue };
            for (taps, rows, out) in [(smoothing, &derived, &mut *dx), (derivative, &smoothed, &mut *dy)] {
                let out = &mut out[y * width..][..width];
                taps.apply(out, |k| &rows[(y + radius).wrapping_add_signed(k) % ring]);
                out.iter_mut().for_each(|value| *value *= scale);
            }
        }
    });
    [dx, dy]
}

pub fn expected(src: &Extended, Params { aperture, scale, .. }: Params, allowance: Allowance) -> [Expected; 2] {
    let [dx, dy] = filter(src, taps(aperture), scale as f32);
    if !(allowance.any_order || allowance.contraction && src.shape().depth.is_float()) {
        return [dx.into(), dy.into()];
    }
    // Scaled down on the way, so that large sums stay finite and can be told from infinite pixels.
    const HEADROOM: f64 = 4096.0;
    let absolute_taps = taps(aperture).map(|taps| Taps { mirror: 1.0, ..taps });
    let [size_x, size_y] = filter(&src.mapped(|value| value.abs() / HEADROOM), absolute_taps, 1.0);
    let side = 2 * aperture.radius() + 1;
    let roundings = if allowance.any_order { side * side + 4 } else { 2 * side + 4 };
    [(dx, size_x), (dy, size_y)].map(|(image, magnitudes)| {
        Expected::within(image, |index| {
            let spread =
                |scale: f64| rounding_spread(Depth::F32, roundings, magnitudes.number(index) * HEADROOM * scale);
            if spread(1.0) == f64::INFINITY { f64::INFINITY } else { spread(scale.abs()) }
        })
    })
}
