//! How far a corner response may be from the reference's. docs/reference/accuracy.md derives it.

use super::Corner;
use super::reference::{self, FACTORS};
use crate::ops::box_filter::{Window, reference::float_sums};
use crate::pixels::{Depth, Extended, Image, Input};
use crate::task::{Allowance, Expected};

/// The block sums of dx*dx, dx*dy and dy*dy at one pixel, or how far each may be off.
#[derive(Clone, Copy)]
struct Sums {
    a: f64,
    b: f64,
    c: f64,
}

impl Sums {
    fn at([a, b, c]: &[Image; 3], index: usize) -> Self {
        Sums { a: a.number(index), b: b.number(index), c: c.number(index) }
    }
}

/// `untapped` holds what is allowed of the gradient, if the device's own is not known.
pub fn expected(
    corner: &Corner,
    gradient: &[Image; 2],
    untapped: Option<[Expected; 2]>,
    allowance: Allowance,
) -> Expected {
    let image = reference::responses(corner, gradient);
    if allowance == Allowance::default() {
        return image.into();
    }
    let sums = reference::sums(corner, gradient);
    let gradient_errors = [0, 1].map(|axis| gradient_errors(corner, untapped.as_ref().map(|both| &both[axis])));
    let is_gradient_exact = gradient_errors.iter().all(|errors| errors.values::<f64>().iter().all(|e| *e == 0.0));
    if allowance.rounds_otherwise() || !is_gradient_exact || is_troubled(corner, gradient, &sums, allowance) {
        let errors = sum_errors(corner, gradient, &gradient_errors, allowance);
        Expected::within(image, |i| {
            response_error(corner.harris_k, Sums::at(&sums, i), Sums::at(&errors, i), allowance)
        })
    } else if allowance.loose_sqrt {
        Expected::within(image, |i| root_error(Sums::at(&sums, i), allowance))
    } else {
        allowance.exactly(image)
    }
}

/// Whether a product anywhere in the image may underflow or overflow, on a device where that matters.
fn is_troubled(corner: &Corner, gradient: &[Image; 2], sums: &[Image; 3], allowance: Allowance) -> bool {
    let is_troubled_at = |index: usize| {
        let Sums { a, b, c } = Sums::at(sums, index);
        let t = a + c;
        let products: &[f64] = match corner.harris_k.map(f64::from) {
            Some(k) => &[a * c, b * b, k, k * t, k * t * t],
            None => &[(a - c).powi(2) / 4.0, b * b],
        };
        products.iter().any(|product| allowance.is_troubled_by(*product))
    };
    gradient.iter().any(|image| allowance.is_troubled_by_any(image, 2))
        || (allowance.has_narrow_range() && (0..corner.src.len()).any(is_troubled_at))
}

/// How far each value of dx, or of dy, may be off.
fn gradient_errors(corner: &Corner, untapped: Option<&Expected>) -> Image {
    let shape = corner.src.with_depth(Depth::F64);
    let Some(Expected { image, bounds: Some(bounds), .. }) = untapped else { return Image::zeros(shape) };
    Image::from_numbers(shape, |index| {
        let value = image.number(index);
        let [low, high] = [bounds.low.number(index), bounds.high.number(index)];
        if high - low == f64::INFINITY {
            f64::INFINITY
        } else if value.is_finite() {
            (high - value).max(value - low)
        } else {
            // The sums are Inf or NaN too, and must be matched.
            0.0
        }
    })
}

/// How far a, b and c may be off.
fn sum_errors(corner: &Corner, gradient: &[Image; 2], errors: &[Image; 2], allowance: Allowance) -> [Image; 3] {
    let block = corner.block;
    let roundings = 1 + if allowance.any_order { block * block } else { 2 * block };
    let window = Window { size: [block; 2], anchor: [block / 2; 2], squared: false };
    let size = |axis: usize, index: usize| gradient[axis].number(index).abs();
    let largest =
        |axis: usize, index: usize| size(axis, index) + errors[axis].number(index) + allowance.flush_loss(Depth::F32);
    FACTORS.map(|[p, q]| {
        let of_products = Image::from_numbers(corner.src.with_depth(Depth::F64), |i| {
            if errors[p].number(i) + errors[q].number(i) == f64::INFINITY {
                return f64::INFINITY;
            }
            let product = largest(p, i) * largest(q, i);
            product - size(p, i) * size(q, i) + allowance.spread(Depth::F32, roundings, product)
        });
        // A product image's domain is itself, whatever the source's.
        float_sums::<f64>(&Extended::new(&Input::whole(&of_products), true, corner.gradient.border), window)
    })
}

/// The error of the minimum eigenvalue when only its square root is inexact.
fn root_error(Sums { a, c, .. }: Sums, allowance: Allowance) -> f64 {
    let ulps = if allowance.embedded { 5.0 } else { 4.0 };
    let radius = ulps * f64::from(f32::EPSILON) * (a + c) / 2.0;
    if radius.is_finite() { radius } else { f64::NAN }
}

/// Grows with the terms and not with their difference, so cancellation neither fails a sound driver nor hides a
/// wrong one.
fn response_error(harris_k: Option<f32>, sums: Sums, errors: Sums, allowance: Allowance) -> f64 {
    let sizes = Sums { b: sums.b.abs(), ..sums };
    let largest = Sums { a: sizes.a + errors.a, b: sizes.b + errors.b, c: sizes.c + errors.c };
    let trace = largest.a + largest.c;
    let may_overflow = allowance.spread(Depth::F32, 5, largest.b.powi(2) + trace.powi(2)) == f64::INFINITY;
    if may_overflow || errors.a + errors.c == f64::INFINITY {
        return f64::INFINITY;
    }
    match harris_k {
        Some(k) => {
            let terms = |Sums { a, b, c }| a * c + b * b + f64::from(k.abs()) * (a + c) * (a + c);
            // k, or k * t, may be flushed before it is multiplied by t.
            let flushed = allowance.flush_loss(Depth::F32) * trace * (trace + 1.0);
            terms(largest) - terms(sizes) + allowance.spread(Depth::F32, 5, terms(largest)) + flushed
        }
        None => {
            let root_of_underflow = 2.0 * f64::from(f32::MIN_POSITIVE).sqrt();
            errors.a.max(errors.c) + errors.b + allowance.spread(Depth::F32, 8, trace / 2.0) + root_of_underflow
        }
    }
}
