//! What one value of an output may be.

use crate::pixels::{Depth, Image, Shape};
use crate::task::{Allowance, Expected};

/// The reference's value, and the least and greatest that a device may give in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowed {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Allowed {
    pub fn exactly(value: f64) -> Self {
        Allowed { value, low: value, high: value }
    }

    /// OpenCL leaves the result open.
    pub fn anything(value: f64) -> Self {
        Allowed { value, low: f64::NEG_INFINITY, high: f64::INFINITY }
    }

    /// Within `ulps` of a true value, counted in the steps of `depth`, which is f32 or f16.
    pub fn within_ulps(precise: f64, ulps: f64, depth: Depth) -> Self {
        if !precise.is_finite() {
            return Self::exactly(precise);
        }
        let radius = ulps * depth.ulp(precise);
        Allowed { value: precise, low: precise - radius, high: precise + radius }
    }

    /// Also allows `other`, and all on the way to it.
    pub fn reaching(self, other: f64) -> Self {
        Allowed { low: self.low.min(other), high: self.high.max(other), ..self }
    }

    /// Also allows 0 if a denormal of `depth` is allowed.
    pub fn or_flushed(self, depth: Depth) -> Self {
        let is_tiny = self.low.abs().min(self.high.abs()) < depth.smallest_normal();
        if is_tiny { self.reaching(0.0) } else { self }
    }

    fn leaves_a_choice(self) -> bool {
        self.low < self.high
    }
}

/// An output from what each of its values may be. If none has a choice it is exact, so that -0 differs from +0.
pub fn expected(shape: Shape, allowance: Allowance, allowed: impl Fn(usize) -> Allowed) -> Expected {
    let mut values: Vec<Allowed> = (0..shape.len()).map(allowed).collect();
    if allowance.finite_only {
        for allowed in values.iter_mut().filter(|allowed| !allowed.value.is_finite()) {
            *allowed = Allowed::anything(allowed.value);
        }
    }
    let image = Image::from_numbers(shape, |index| values[index].value);
    // Both let a zero lose its sign.
    let has_any_zero = (allowance.relaxed || allowance.embedded) && shape.depth.is_float();
    if has_any_zero || values.iter().any(|allowed| allowed.leaves_a_choice()) {
        Expected::between(image, |index| [values[index].low, values[index].high])
    } else {
        image.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ulp_is_the_step_at_the_true_value() {
        let table = [
            (1.5, 2.5, Depth::F32, 2.5 / 8388608.0),
            (-0.75, 3.0, Depth::F32, 3.0 / 16777216.0),
            (0.0, 1.0, Depth::F32, f32::from_bits(1).into()),
            (1.5, 1.5, Depth::F16, 1.5 / 1024.0),
        ];
        for (value, ulps, depth, radius) in table {
            let wanted = Allowed { value, low: value - radius, high: value + radius };
            assert_eq!(Allowed::within_ulps(value, ulps, depth), wanted);
        }
    }

    #[test]
    fn only_a_denormal_may_be_flushed() {
        let normal = Allowed::exactly(f32::MIN_POSITIVE.into());
        assert_eq!(normal.or_flushed(Depth::F32), normal);
        assert_eq!(Allowed::exactly(-1e-40).or_flushed(Depth::F32), Allowed { value: -1e-40, low: -1e-40, high: 0.0 });
    }

    #[test]
    fn an_output_without_a_choice_is_exact() {
        let shape = Shape::new(2, 1, 1, Depth::F32);
        let zero_and_nan = |index: usize| Allowed::exactly([-0.0, f64::NAN][index]);
        assert!(expected(shape, Allowance::default(), zero_and_nan).bounds.is_none());
    }
}
