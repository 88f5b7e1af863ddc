//! The reference of the seam search.

use crate::pixels::{Depth, Image, Shape};
use crate::task::Trace;

/// The columns that a seam may use.
#[derive(Clone, Copy)]
pub struct Corridor {
    pub low: usize,
    pub width: usize,
}

impl Corridor {
    /// The shapes of `pos`, `sum` and `seam`.
    pub fn shapes(self, height: usize) -> [Shape; 3] {
        [(self.width, height, Depth::I16), (self.width, 2, Depth::F32), (height, 1, Depth::I16)]
            .map(|(width, height, depth)| Shape::new(width, height, 1, depth))
    }
}

/// Records the stages `pos`, `sum`, `seam` and `mask`, each named with `prefix`, and returns the mask.
pub fn trace(diff: &Image, corridor: Corridor, prefix: &str, trace: &mut Trace) -> Image {
    let (pos, sum) = search(diff, corridor);
    let (pos, sum) = (trace.stage(&format!("{prefix}pos"), pos), trace.stage(&format!("{prefix}sum"), sum));
    let seam = trace.stage(&format!("{prefix}seam"), track(&pos, &sum, corridor));
    let mask =
        Image::from_fn(diff.shape(), |x, y, _| if x as i64 <= seam.at::<i16>(y, 0, 0).into() { 255u8 } else { 0 });
    trace.stage(&format!("{prefix}mask"), mask)
}

fn search(diff: &Image, corridor @ Corridor { low, width }: Corridor) -> (Image, Image) {
    let height = diff.shape().height;
    let halves: [Vec<usize>; 2] = [(0..height / 2).collect(), (height / 2..height).rev().collect()];
    let cost = |i: usize, y: usize| f32::from(diff.at::<u8>(low + i, y, 0));
    let mut pos = vec![0i16; width * height];
    let sums = halves.map(|rows| {
        let mut sums: Vec<f32> = (0..width).map(|i| cost(i, rows[0])).collect();
        for y in rows {
            let mut advance = |i: usize| {
                let (left, right) = (i.saturating_sub(1), (i + 1).min(width - 1));
                let (l, m, r) = (sums[left], sums[i], sums[right]);
                let from = if r <= l.min(m) {
                    right
                } else if l < m {
                    left
                } else {
                    i
                };
                pos[y * width + i] = (low + from) as i16;
                sums[from] + cost(i, y)
            };
            sums = (0..width).map(&mut advance).collect();
        }
        sums
    });
    let [pos_shape, sum_shape, _] = corridor.shapes(height);
    (Image::from_values(pos_shape, &pos), Image::from_values(sum_shape, &sums.concat()))
}

fn track(pos: &Image, sum: &Image, corridor @ Corridor { low, width }: Corridor) -> Image {
    let height = pos.shape().height;
    let total = |i: &usize| sum.at::<f32>(*i, 0, 0) + sum.at::<f32>(*i, 1, 0);
    let middle = (0..width).min_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or(0);
    // A device's own `pos` may hold anything.
    let follow = |x: i16, y: usize| pos.at::<i16>((x as usize).saturating_sub(low).min(width - 1), y, 0);
    let mut seam = vec![(low + middle) as i16; height];
    (1..height / 2).rev().for_each(|y| seam[y - 1] = follow(seam[y], y));
    (height / 2..height - 1).for_each(|y| seam[y + 1] = follow(seam[y], y));
    Image::from_values(corridor.shapes(height)[2], &seam)
}
