//! What a stage should hold: the reference's values, and where results are not exact an interval around each.
//! docs/reference/accuracy.md derives every bound.

use crate::pixels::{Depth, Image};
use crate::record::{Accuracy, WrongCalls};
use std::sync::Arc;

#[derive(Clone)]
pub struct Expected {
    pub image: Image,
    pub bounds: Option<Bounds>,
    /// A second value that each index may hold.
    pub also: Option<Image>,
    /// If present it decides what is allowed, and `bounds` only enclose that.
    pub value_rule: Option<Arc<dyn ValueRule>>,
}

/// Judges values one by one, where one interval for each cannot say what is allowed.
pub trait ValueRule: Send + Sync {
    fn admits(&self, actual: &Image, index: usize) -> bool;
    /// The call that gives the value at `index`, such as `exp(1.5)`.
    fn call(&self, index: usize) -> String;
    /// Sorts the values at the indices `wrong`, none of which is admitted.
    fn wrong_calls(&self, actual: &Image, wrong: &[usize]) -> Vec<WrongCalls>;
    /// The errors from the true values.
    fn accuracy(&self, actual: &Image) -> Option<Accuracy>;
}

/// The least and greatest allowed values. The reference's own value is always allowed.
/// From -Inf to Inf means that anything is, NaN too.
#[derive(Clone)]
pub struct Bounds {
    pub low: Image,
    pub high: Image,
}

impl From<Image> for Expected {
    fn from(image: Image) -> Self {
        Expected { image, bounds: None, also: None, value_rule: None }
    }
}

impl Expected {
    /// Allows what the values in `interval(index)` become in the image's depth. A NaN interval allows nothing more.
    pub fn between(image: Image, interval: impl Fn(usize) -> [f64; 2] + Sync) -> Self {
        let shape = image.shape();
        let end = |side: usize, inwards: fn(f32) -> f32| {
            Image::from_numbers(shape, |index| {
                let (value, reference) = (interval(index)[side], image.number(index));
                let nearest = value as f32;
                let is_outside = if side == 0 { f64::from(nearest) < value } else { f64::from(nearest) > value };
                let value = if shape.depth == Depth::F32 && is_outside { inwards(nearest).into() } else { value };
                if side == 0 { value.min(reference) } else { value.max(reference) }
            })
        };
        Expected { bounds: Some(Bounds { low: end(0, f32::next_up), high: end(1, f32::next_down) }), ..image.into() }
    }

    /// Allows each value to be off by `radius(index)`.
    pub fn within(image: Image, radius: impl Fn(usize) -> f64 + Sync) -> Self {
        Self::between(image.clone(), |index| around(image.number(index), radius(index)))
    }

    /// This result, written into `canvas` from column `x` on.
    pub fn placed(&self, canvas: &Image, x: usize) -> Self {
        let place = |part: &Image| {
            let mut whole = canvas.clone();
            whole.paste(part, x, 0);
            whole
        };
        let bounds = self.bounds.as_ref().map(|bounds| Bounds { low: place(&bounds.low), high: place(&bounds.high) });
        Expected { bounds, also: self.also.as_ref().map(place), ..place(&self.image).into() }
    }
}

pub fn around(centre: f64, radius: f64) -> [f64; 2] {
    if radius == f64::INFINITY { [-radius, radius] } else { [centre - radius, centre + radius] }
}

/// How far apart two evaluations of a sum of products can be, if each term passes at most `roundings` roundings
/// in `depth` and the terms' absolute values add up to `magnitude`.
pub fn rounding_spread(depth: Depth, roundings: usize, magnitude: f64) -> f64 {
    let (unit, tiny) = match depth {
        Depth::F64 => (f64::EPSILON / 2.0, f64::MIN_POSITIVE),
        _ => (f64::from(f32::EPSILON) / 2.0, f32::MIN_POSITIVE.into()),
    };
    let n = roundings as f64;
    if !magnitude.is_finite() {
        // An Inf or NaN among the terms spoils the sum in any order, and must be matched.
        f64::NAN
    } else if n * unit >= 1.0 || magnitude * (1.0 + 2.0 * n * unit) > depth.range().1 {
        f64::INFINITY
    } else {
        2.0 * n * unit / (1.0 - n * unit) * magnitude + n * tiny
    }
}
