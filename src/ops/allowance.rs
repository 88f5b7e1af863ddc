//! What the math mode and the device leave open.

use super::Traits;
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
}
