//! Which results of one call conform.

use super::call::{Call, Truth, is_denormal};
use super::limit::Limit;
use super::table;
use super::wide::Wide;
use crate::pixels::{Depth, Rounding};

/// What is allowed besides the expected bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leeway {
    /// Nothing, but that any NaN stands for any other.
    Nothing,
    Or(u64),
    /// Any value at most this far from the true one. With 0 that is a zero of either sign.
    Radius(f64),
    Anything,
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub depth: Depth,
    /// The true value, correctly rounded.
    pub expected: u64,
    /// NaN if the result is no real number.
    pub truth: Wide,
    pub leeway: Leeway,
    /// The bound is our own.
    pub is_own: bool,
}

impl Answer {
    /// For a device that keeps denormals. [`alternatives`] adds what one that flushes them may give.
    pub fn new(call: &Call, truth: Truth) -> Self {
        let depth = call.result;
        let mut answer = Answer { depth, expected: 0, truth: Wide::UNKNOWN, leeway: Leeway::Anything, is_own: false };
        match truth {
            Truth::Undefined => return answer,
            Truth::Bits(bits) => answer.expected = depth.wrap(bits),
            Truth::Near(value) => answer.set_truth(value.into(), call.rounding()),
            Truth::Precise(value) => answer.set_truth(value, call.rounding()),
        }
        let is_finite = || depth.decode(answer.expected).is_finite() && call.all_reals().all(f64::is_finite);
        if call.arithmetic.finite_only && !is_finite() {
            return answer;
        }

        let function = call.overload.function;
        let is_relaxed = call.arithmetic.relaxed && depth == Depth::F32;
        let mut limit = match function.relaxed_bound {
            Some(bound) if is_relaxed => bound(call, answer.truth.high),
            _ => (function.bound)(call, answer.truth.high),
        };
        if is_relaxed && call.arithmetic.is_before_c_2 {
            limit = table::as_if_native(limit);
        }
        answer.is_own = matches!(limit, Limit::Within { is_own: true, .. });
        answer.leeway = answer.leeway_for(call, limit, matches!(truth, Truth::Precise(_)));
        answer
    }

    fn set_truth(&mut self, truth: Wide, rounding: Rounding) {
        self.truth = truth;
        // The sign of a computed NaN depends on the processor, and expected values must not.
        let rounded = if truth.high.is_nan() { f64::NAN } else { self.depth.round(truth.high, truth.low, rounding) };
        self.expected = self.depth.encode(rounded);
    }

    fn leeway_for(&self, call: &Call, limit: Limit, is_precise: bool) -> Leeway {
        let value = self.truth.high;
        let is_prescribed = || !call.arithmetic.relaxed && (call.overload.function.is_prescribed)(call);
        match limit {
            Limit::Anything => Leeway::Anything,
            Limit::Or(bits) => Leeway::Or(bits),
            _ if value.is_infinite() && call.rounding() == Rounding::TowardZero && !call.has_special_argument() => {
                // It may be an overflow of the reference's own, which such a device rounds down.
                Leeway::Or(self.depth.encode(self.depth.range().1.copysign(value)))
            }
            _ if !value.is_finite() => Leeway::Nothing,
            Limit::Rounded if self.depth.decode(self.expected) == 0.0 && !is_prescribed() => {
                Leeway::Or(self.expected ^ 1 << (self.depth.bits() - 1))
            }
            Limit::Rounded => Leeway::Nothing,
            Limit::Within { .. } if self.is_exact() && is_prescribed() => Leeway::Nothing,
            Limit::Within { ulps, absolute, .. } => {
                let ulp = self.depth.ulp(value);
                // Without more bits, the true value of a double is only known to half an ulp.
                let doubt = if self.depth == Depth::F64 && !is_precise { ulp / 2.0 } else { 0.0 };
                Leeway::Radius((ulps * ulp).max(absolute) + doubt)
            }
        }
    }

    /// Whether the result's type holds the true value.
    fn is_exact(&self) -> bool {
        self.depth.decode(self.expected) == self.truth.high && !is_multiple_of_pi(self.truth.high)
    }

    #[inline]
    pub fn admits(&self, bits: u64) -> bool {
        let is_nan = |bits: u64| self.depth.decode(bits).is_nan();
        if bits == self.expected || (is_nan(bits) && is_nan(self.expected)) {
            return true;
        }
        match self.leeway {
            Leeway::Nothing => false,
            Leeway::Or(other) => bits == other || (is_nan(bits) && is_nan(other)),
            Leeway::Radius(radius) => self.error(bits) <= radius,
            Leeway::Anything => true,
        }
    }

    /// The distance of a float from the true value. Infinity counts as the float that would follow the highest.
    #[inline]
    pub fn error(&self, bits: u64) -> f64 {
        let value = self.depth.decode(bits);
        if value.is_infinite() {
            let highest = self.depth.range().1;
            return (highest - self.truth.high * value.signum() + self.depth.ulp(highest)).max(0.0);
        }
        ((value - self.truth.high) - self.truth.low).abs()
    }

    /// The least and greatest float that is admitted.
    pub fn ends(&self) -> [f64; 2] {
        let depth = self.depth;
        let expected = depth.decode(self.expected);
        let end = |radius: f64, inwards: Rounding| {
            let infinity = f64::INFINITY.copysign(radius);
            let Wide { high, low } = self.truth + radius;
            if self.admits(depth.encode(infinity)) { infinity } else { depth.round(high, low, inwards) }
        };
        let [low, high] = match self.leeway {
            Leeway::Nothing => [expected; 2],
            Leeway::Or(other) => [depth.decode(other); 2],
            Leeway::Radius(radius) => [end(-radius, Rounding::Up), end(radius, Rounding::Down)],
            Leeway::Anything => [f64::NEG_INFINITY, f64::INFINITY],
        };
        [low.min(expected), high.max(expected)]
    }

    /// Whether some conforming result is a denormal before it is rounded.
    fn may_be_denormal(&self) -> bool {
        let radius = if let Leeway::Radius(radius) = self.leeway { radius } else { 0.0 };
        let is_zero = self.truth.high == 0.0 && radius == 0.0;
        !is_zero && self.truth.high.abs() - radius < self.depth.smallest_normal()
    }

    fn zero(depth: Depth) -> Self {
        Answer { depth, expected: 0, truth: 0.0.into(), leeway: Leeway::Radius(0.0), is_own: false }
    }
}

/// C99 "prescribes" such results as atan(Inf) = pi/2, which no float can be.
fn is_multiple_of_pi(value: f64) -> bool {
    [0.25, 0.5, 0.75, 1.0].iter().any(|factor| value.abs() == factor * std::f64::consts::PI)
}

/// What else a device that flushes denormals may answer: the result for flushed arguments, and zero in place of
/// any result that is a denormal. A flushed value may take either sign.
pub fn alternatives(call: &Call, answer: &Answer) -> Vec<Answer> {
    let mut calls = Vec::new();
    for (argument, column) in call.columns.iter().enumerate() {
        let depth = column.vector.depth;
        if call.arithmetic.float_handling(depth).flushes && call.reals(argument).any(|value| is_denormal(value, depth))
        {
            for mut flushed in [calls.clone(), vec![*call]].concat() {
                for zero in [0.0, -0.0] {
                    flushed.flushed_to[argument] = Some(zero);
                    calls.push(flushed);
                }
            }
        }
    }
    let mut answers: Vec<Answer> = calls.iter().map(|call| Answer::new(call, call.truth())).collect();
    if call.flushes() && (answer.may_be_denormal() || answers.iter().any(Answer::may_be_denormal)) {
        answers.push(Answer::zero(answer.depth));
    }
    answers
}
