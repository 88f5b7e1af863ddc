use super::Corner;
use crate::ops::box_filter::reference::add;
use crate::pixels::{Depth, Image};
use multiversion::multiversion;

/// Which of dx and dy are multiplied for the sums a, b and c.
pub const FACTORS: [[usize; 2]; 3] = [[0, 0], [0, 1], [1, 1]];

pub fn responses(corner: &Corner, gradient: &[Image; 2]) -> Image {
    Image::from_rows(corner.src.with_depth(Depth::F32), |y, out: &mut [f32]| {
        let [a, b, c] = FACTORS.map(|[p, q]| block_sums(corner, &gradient[p], &gradient[q], y));
        for (out, ((&a, &b), &c)) in out.iter_mut().zip(a.iter().zip(&b).zip(&c)) {
            *out = response(corner.harris_k, a, b, c);
        }
    })
}

/// The images of a, b and c.
pub fn sums(corner: &Corner, gradient: &[Image; 2]) -> [Image; 3] {
    FACTORS.map(|[p, q]| {
        Image::from_rows(corner.src.with_depth(Depth::F32), |y, out: &mut [f32]| {
            out.copy_from_slice(&block_sums(corner, &gradient[p], &gradient[q], y));
        })
    })
}

/// Row `y` of the block sums of `p * q`: down each column of the block, and then across the columns.
/// Sums start from -0, since adding to that changes nothing. A constant border adds +0.
#[multiversion(targets("x86_64+avx2"))]
fn block_sums(corner: &Corner, p: &Image, q: &Image, y: usize) -> Vec<f32> {
    let Corner { src, block, .. } = *corner;
    let border = corner.gradient.border;
    let before = block / 2;
    let inside = before..before + src.width;
    let mut columns = vec![-0.0f32; src.width + block - 1];
    for j in 0..block {
        let columns = &mut columns[inside.clone()];
        match border.map((y + j) as i64 - before as i64, src.height) {
            Some(row) => {
                for (column, (p, q)) in columns.iter_mut().zip(p.row::<f32>(row).iter().zip(q.row::<f32>(row))) {
                    *column += p * q;
                }
            }
            None => columns.iter_mut().for_each(|column| *column += 0.0),
        }
    }
    for i in (0..inside.start).chain(inside.end..columns.len()) {
        columns[i] = border.map(i as i64 - before as i64, src.width).map_or(0.0, |x| columns[before + x]);
    }
    let mut sums = columns[..src.width].to_vec();
    for i in 1..block {
        add(&mut sums, &columns[i..]);
    }
    sums
}

#[inline]
fn response(harris_k: Option<f32>, a: f32, b: f32, c: f32) -> f32 {
    match harris_k {
        Some(k) => (a * c - b * b) - (k * (a + c)) * (a + c),
        None => {
            let (u, v) = (a * 0.5, c * 0.5);
            (u + v) - ((u - v) * (u - v) + b * b).sqrt()
        }
    }
}
