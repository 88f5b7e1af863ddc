//! What the math mode and the device leave open.

use super::expected::rounding_spread;
use super::{Expected, Traits};
use crate::pixels::{Depth, Image};
use crate::plan::{DeviceInfo, Math};

/// What the implementation under test may do differently from the reference. With none of it, results are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Allowance {
    /// Multiplies and adds may be fused.
    pub contraction: bool,
    /// Sums may be taken in any order, in floats, with other divisions: by a user's kernel, or under relaxed math.
    pub any_order: bool,
    pub hardware_filter: bool,
    /// Divide and sqrt need not be correctly rounded.
    pub loose_sqrt: bool,
    /// Built with `-cl-fast-relaxed-math`, so OpenCL's bounds for unsafe math apply and a zero may have either sign.
    pub relaxed: bool,
    /// The embedded profile's wider bounds apply.
    pub embedded: bool,
    /// An f32 denormal, as an operand or a result, may be taken as zero. Under relaxed math so may an f64 one.
    pub flushes_denormals: bool,
    /// f32 arithmetic rounds towards zero.
    pub rounds_to_zero: bool,
    /// A result is undefined if an operand or the result itself is Inf or NaN.
    pub finite_only: bool,
    /// Set only for a task that `uses_half`.
    pub flushes_half_denormals: bool,
    /// Set only for a task that `uses_half`.
    pub half_rounds_to_zero: bool,
}

/// Who wrote the kernel under test.
#[derive(Clone, Copy)]
pub enum Author<'a> {
    Suite { variant: &'a str },
    User { reads_images: bool },
}

impl Allowance {
    pub fn new(math: Math, device: &DeviceInfo, traits: Traits, author: Author) -> Self {
        let is_users = matches!(author, Author::User { .. });
        if traits.integer_only && !is_users {
            return Allowance::default();
        }
        let strict = math == Math::Strict;
        let relaxed = math == Math::Relaxed;
        Allowance {
            contraction: !strict,
            any_order: relaxed || (is_users && !strict),
            hardware_filter: match author {
                Author::Suite { variant } => variant == "sampler",
                Author::User { reads_images } => reads_images,
            },
            loose_sqrt: traits.takes_sqrt && !(strict && device.rounded_divide_sqrt),
            relaxed,
            embedded: device.embedded,
            flushes_denormals: relaxed || !device.denormals,
            rounds_to_zero: device.rounds_to_zero,
            finite_only: relaxed || device.lacks_inf_and_nan,
            flushes_half_denormals: traits.uses_half && (relaxed || !device.half_denormals),
            half_rounds_to_zero: traits.uses_half && device.half_rounds_to_zero,
        }
    }

    /// Whether ordinary f32 arithmetic may round in another way than the reference's.
    pub fn rounds_otherwise(self) -> bool {
        self.contraction || self.rounds_to_zero
    }

    /// Whether very small or very large f32 values may be treated in another way than by the reference.
    pub fn has_narrow_range(self) -> bool {
        self.flushes_denormals || self.finite_only
    }

    /// Whether a sum of f32 terms, of which this is one, can come to a denormal or an overflow that the device lacks.
    pub fn is_troubled_by(self, term: f64) -> bool {
        // Floats from 2^-102 up are multiples of the least normal one, and so are their sums.
        // And 2^24 terms below 2^102 cannot overflow.
        const LIMIT: f64 = (1u128 << 102) as f64;
        let is_tiny = term != 0.0 && term.abs() < 1.0 / LIMIT;
        let is_huge = term.is_nan() || term.abs() >= LIMIT;
        (self.flushes_denormals && is_tiny) || (self.finite_only && is_huge)
    }

    /// Whether the device is troubled by any of the values of `image`, raised to `power`.
    pub fn is_troubled_by_any(self, image: &Image, power: i32) -> bool {
        let is_trouble = |value: &f32| self.is_troubled_by(f64::from(*value).powi(power));
        self.has_narrow_range() && image.shape().depth == Depth::F32 && image.values().iter().any(is_trouble)
    }

    /// [`rounding_spread`] for this device and mode.
    pub fn spread(self, depth: Depth, roundings: usize, magnitude: f64) -> f64 {
        // Rounding towards zero errs by up to twice as much.
        let roundings = if self.rounds_to_zero && depth == Depth::F32 { 2 * roundings } else { roundings };
        let spread = rounding_spread(depth, roundings, magnitude);
        if self.finite_only && spread.is_nan() { f64::INFINITY } else { spread }
    }

    /// The most that flushing one value of `depth` to zero can lose.
    pub fn flush_loss(self, depth: Depth) -> f64 {
        match depth {
            Depth::F32 if self.flushes_denormals => f32::MIN_POSITIVE.into(),
            Depth::F64 if self.relaxed => f64::MIN_POSITIVE,
            _ => 0.0,
        }
    }

    /// A result of arithmetic that must have the reference's bits. The embedded profile may give +0 for -0.
    pub fn exactly(self, image: Image) -> Expected {
        if self.embedded && image.shape().depth == Depth::F32 { Expected::within(image, |_| 0.0) } else { image.into() }
    }
}
