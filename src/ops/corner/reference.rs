use super::Corner;
use crate::ops::box_filter::{Window, reference::float_sums};
use crate::ops::expected::rounding_spread;
use crate::ops::{Expected, Trace, sobel};
use crate::pixels::{Depth, Extended, Image, Input};

/// Which of dx and dy each product multiplies.
const FACTORS: [[usize; 2]; 3] = [[0, 0], [0, 1], [1, 1]];

pub fn trace(corner: &Corner, input: &Input, trace: &mut Trace) {
    let (shape, allowance) = (corner.src.with_depth(Depth::F32), trace.allowance);
    let src = Extended::new(input, corner.gradient.isolated, corner.gradient.border);
    let expected = sobel::reference::expected(&src, corner.gradient, allowance);
    let gradient = [trace.stage("dx", expected[0].clone()), trace.stage("dy", expected[1].clone())];

    let [a, b, c] = FACTORS.map(|[p, q]| {
        let product = Image::from_rows(shape, |y, out: &mut [f32]| {
            let pairs = gradient[p].row::<f32>(y).iter().zip(gradient[q].row::<f32>(y));
            out.iter_mut().zip(pairs).for_each(|(out, (p, q))| *out = p * q);
        });
        let name = format!("{}*{}", ["dx", "dy"][p], ["dx", "dy"][q]);
        let product = trace.stage(&name, product);
        trace.stage(&format!("sum of {name}"), float_sums::<f32>(&corner.extended(&product), corner.window()))
    });

    let image = Image::from_rows(shape, |y, out: &mut [f32]| {
        let sums = a.row::<f32>(y).iter().zip(b.row::<f32>(y)).zip(c.row::<f32>(y));
        out.iter_mut().zip(sums).for_each(|(out, ((&a, &b), &c))| *out = response(corner.harris_k, a, b, c));
    });

    let sums_at = |index| [&a, &b, &c].map(|sum| sum.number(index));
    if allowance.contraction {
        let errors = sum_errors(corner, &gradient, (!trace.is_tapped("dx")).then_some(&expected), allowance.any_order);
        let radius =
            |index| response_error(corner.harris_k, sums_at(index), errors.each_ref().map(|error| error.number(index)));
        trace.output("dst", Expected::within(image, radius));
    } else if allowance.loose_sqrt && corner.harris_k.is_none() {
        let radius = |[a, _, c]: [f64; 3]| {
            Some((a + c) / 2.0 / f64::from(1 << 21)).filter(|r| r.is_finite()).unwrap_or(f64::NAN)
        };
        trace.output("dst", Expected::within(image, |index| radius(sums_at(index))));
    } else {
        trace.output("dst", image);
    }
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

impl Corner {
    fn window(&self) -> Window {
        Window { size: [self.block; 2], anchor: [self.block / 2; 2], squared: false }
    }

    /// A product image's domain is itself, whatever the source's.
    fn extended(&self, product: &Image) -> Extended {
        Extended::new(&Input::whole(product), true, self.gradient.border)
    }
}

/// How far a, b and c may be off. `untapped` holds the gradient's bounds if the device's own is not known.
fn sum_errors(corner: &Corner, gradient: &[Image; 2], untapped: Option<&[Expected; 2]>, any_order: bool) -> [Image; 3] {
    let roundings = 1 + if any_order { corner.block * corner.block } else { 2 * corner.block };
    let error = |axis: usize, index: usize| {
        let bounds = untapped.and_then(|expected| expected[axis].bounds.as_ref());
        let value = gradient[axis].number(index);
        bounds.map_or(0.0, |bounds| (bounds.high.number(index) - value).max(value - bounds.low.number(index)))
    };
    FACTORS.map(|[p, q]| {
        let errors = Image::from_numbers(corner.src.with_depth(Depth::F64), |index| {
            let (size_p, size_q) = (gradient[p].number(index).abs(), gradient[q].number(index).abs());
            let largest = (size_p + error(p, index)) * (size_q + error(q, index));
            largest - size_p * size_q + rounding_spread(Depth::F32, roundings, largest)
        });
        float_sums::<f64>(&corner.extended(&errors), corner.window())
    })
}

/// Grows with the terms and not with their difference, so cancellation neither fails a sound driver nor hides a wrong one.
fn response_error(harris_k: Option<f32>, [a, b, c]: [f64; 3], [ea, eb, ec]: [f64; 3]) -> f64 {
    let (b, t, et) = (b.abs(), a + c, ea + ec);
    let squares = |b: f64, t: f64| b * b + t * t;
    if rounding_spread(Depth::F32, 5, squares(b + eb, t + et)) == f64::INFINITY || et == f64::INFINITY {
        return f64::INFINITY;
    }
    match harris_k {
        Some(k) => {
            let terms = |a: f64, b: f64, c: f64| a * c + b * b + f64::from(k.abs()) * (a + c) * (a + c);
            let largest = terms(a + ea, b + eb, c + ec);
            largest - terms(a, b, c) + rounding_spread(Depth::F32, 5, largest)
        }
        // The last term is the root of a square that underflows.
        None => {
            ea.max(ec) + eb + rounding_spread(Depth::F32, 8, (t + et) / 2.0) + f64::from(f32::MIN_POSITIVE).sqrt() * 2.0
        }
    }
}
