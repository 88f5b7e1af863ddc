use super::Clahe;
use crate::pixels::{Border, Depth, Extended, Image, Input, Rect, Sample};
use crate::task::expected::around;
use crate::task::{Allowance, Expected, Trace};
use multiversion::multiversion;
use rayon::prelude::*;

pub(super) fn trace<T: Sample + Into<usize> + Into<f32>>(clahe: &Clahe, input: &Input, trace: &mut Trace) {
    let allowance = trace.allowance;
    let histograms = trace.stage("histogram", histograms(clahe, input));
    let unrounded = unrounded_tables(clahe, &histograms);
    let tables = Image::from_numbers(clahe.table_shape(), |index| unrounded.number(index));
    let expected = if allowance.any_order || allowance.rounds_to_zero {
        Expected::between(tables, |i| around(unrounded.number(i), table_slack(unrounded.number(i), allowance)))
    } else {
        tables.into()
    };
    let table_bounds = expected.bounds.clone().filter(|_| !trace.is_tapped("lut"));
    let (tables, src) = (trace.stage("lut", expected), input.cropped());

    let image = interpolate::<T, T>(clahe, &src, &tables);
    if !allowance.rounds_otherwise() {
        return trace.output("dst", image);
    }
    let (low, high) = table_bounds.as_ref().map_or((&tables, &tables), |bounds| (&bounds.low, &bounds.high));
    let [low, high] = [low, high].map(|tables| interpolate::<T, f32>(clahe, &src, tables));
    let radius = interpolation_slack(clahe.tiles, clahe.bins, allowance);
    trace.output("dst", Expected::between(image, |i| [low.number(i) - radius, high.number(i) + radius]));
}

/// How far a table's entry may be off before it is rounded.
pub fn table_slack(entry: f64, allowance: Allowance) -> f64 {
    let roundings = match (allowance.any_order, allowance.embedded) {
        (false, _) => 2,
        // A kernel that divides for itself may be 2.5 ulp off in the scale, or 3 in the embedded profile.
        (true, false) => 4,
        (true, true) => 5,
    };
    allowance.spread(Depth::F32, roundings, entry)
}

/// How far a pixel may be off before it is rounded.
pub fn interpolation_slack(tiles: [usize; 2], bins: usize, allowance: Allowance) -> f64 {
    // A weight's error grows with the tile's index, and moves the result by at most that share of the range.
    let weight_roundings = if allowance.any_order { 4 } else { 1 } * (tiles[0] + tiles[1]);
    allowance.spread(Depth::F32, 6 + weight_roundings, bins as f64)
}

/// One row for each tile.
fn histograms(clahe: &Clahe, input: &Input) -> Image {
    let (roi, parent, [width, height]) = (input.roi, input.parent.shape(), clahe.tile_size);
    let domain =
        if clahe.isolated { roi } else { Rect { width: parent.width - roi.x, height: parent.height - roi.y, ..roi } };
    let padded = Extended { domain, ..Extended::new(input, true, Border::Reflect101) };
    let mut image = Image::zeros(clahe.table_shape().with_depth(Depth::I32));
    image.values_mut().par_chunks_mut(clahe.bins).enumerate().for_each(|(tile, counts): (usize, &mut [i32])| {
        let (left, top) = (tile % clahe.tiles[0] * width, tile / clahe.tiles[0] * height);
        let mut pixels = vec![0i32; width];
        for y in top..top + height {
            padded.read_row(left as i64, y as i64, &mut pixels);
            pixels.iter().for_each(|&value| counts[value as usize] += 1);
        }
    });
    image
}

fn unrounded_tables(clahe: &Clahe, histograms: &Image) -> Image {
    let (bins, limit) = (clahe.bins as i64, clahe.limit as i64);
    let scale = (bins - 1) as f32 / clahe.tile_pixels() as f32;
    Image::from_rows(clahe.table_shape().with_depth(Depth::F32), |tile, table: &mut [f32]| {
        let counts = || histograms.row::<i32>(tile).iter().map(|&count| i64::from(count));
        let excess: i64 = counts().map(|count| (count - limit).max(0)).sum();
        let residual = excess % bins;
        let gets_residual =
            |bin: i64| residual > 0 && bin % (bins / residual) == 0 && bin / (bins / residual) < residual;
        let mut total = 0;
        for ((entry, count), bin) in table.iter_mut().zip(counts()).zip(0..) {
            total += count.min(limit) + excess / bins + i64::from(gets_residual(bin));
            *entry = total as f32 * scale;
        }
    })
}

/// The two tiles around a position on one axis.
#[derive(Clone, Copy)]
struct Neighbours {
    tiles: [usize; 2],
    /// That of the second tile.
    weight: f32,
}

fn neighbours(i: usize, tile_size: usize, tiles: usize) -> Neighbours {
    let position = i as f32 * (1.0 / tile_size as f32) - 0.5;
    let first = position.floor();
    Neighbours { tiles: [first, first + 1.0].map(|tile| (tile as usize).min(tiles - 1)), weight: position - first }
}

fn interpolate<T: Sample + Into<usize> + Into<f32>, Out: Sample>(clahe: &Clahe, src: &Image, tables: &Image) -> Image {
    let [nx, ny] = clahe.tiles;
    let columns = Vec::from_iter((0..clahe.src.width).map(|x| neighbours(x, clahe.tile_size[0], nx)));
    let weights = Vec::from_iter(columns.iter().map(|column| column.weight));
    // The columns of a span lie between the same two tiles, and so share four tables.
    let spans = Vec::from_iter(columns.chunk_by(|a, b| a.tiles == b.tiles));
    Image::from_rows(clahe.src.with_depth(Out::DEPTH), |y, out: &mut [Out]| {
        let row = neighbours(y, clahe.tile_size[1], ny);
        let mut entries = vec![[T::zeroed(); 4]; out.len()];
        let mut start = 0;
        for span in &spans {
            let [left, right] = span[0].tiles;
            let [upper, lower] = row.tiles;
            let tiles = [upper * nx + left, upper * nx + right, lower * nx + left, lower * nx + right];
            let pixels = &src.row::<T>(y)[start..][..span.len()];
            look_up(pixels, tiles.map(|tile| tables.row(tile)), &mut entries[start..]);
            start += span.len();
        }
        blend(&entries, &weights, row.weight, out);
    })
}

fn look_up<T: Copy + Into<usize>>(pixels: &[T], [a, b, c, d]: [&[T]; 4], entries: &mut [[T; 4]]) {
    for (entry, &pixel) in entries.iter_mut().zip(pixels) {
        let bin: usize = pixel.into();
        *entry = [a[bin], b[bin], c[bin], d[bin]];
    }
}

/// Weighs each pixel's entries in the upper left, upper right, lower left and lower right table.
#[multiversion(targets("x86_64+avx2"))]
fn blend<T: Copy + Into<f32>, Out: Sample>(entries: &[[T; 4]], weights: &[f32], wy: f32, out: &mut [Out]) {
    for ((out, &[a, b, c, d]), &wx) in out.iter_mut().zip(entries).zip(weights) {
        let upper = a.into() * (1.0 - wx) + b.into() * wx;
        let lower = c.into() * (1.0 - wx) + d.into() * wx;
        *out = Out::saturate(f64::from(upper * (1.0 - wy) + lower * wy));
    }
}
