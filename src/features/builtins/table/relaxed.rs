//! The specification's bounds for f32 under `-cl-fast-relaxed-math`.
//!
//! For many functions it allows 8192 ulp, or a stated formula of other relaxed functions. The error of that formula
//! is worked out here, and the wider of the two holds.

use crate::features::builtins::call::Call;
use crate::features::builtins::limit::Limit;

const LOOSE: f64 = 8192.0;
const EPSILON: f64 = f32::EPSILON as f64;
/// The absolute errors of `log` near 1, and of `sin` and `cos` up to pi.
const LOG_ERROR: f64 = 4.0 * EPSILON;
const WAVE_ERROR: f64 = 1.0 / 2048.0;
/// Beyond pi the specification only says "larger". Up to this many times pi we let the error grow with the angle.
const MOST_TURNS: f64 = 32.0;

pub fn loose(_: &Call, _: f64) -> Limit {
    Limit::ulps(LOOSE)
}

fn is_within(value: f64, exponent: i32) -> bool {
    let limit = crate::pixels::power_of_two(exponent);
    (1.0 / limit..=limit).contains(&value.abs())
}

fn quotient_ulps(call: &Call) -> Limit {
    Limit::ulps(if call.arithmetic.embedded { 3.0 } else { 2.5 })
}

pub fn divide(call: &Call, _: f64) -> Limit {
    quotient_ulps(call).only_if(is_within(call.x(), 62) && is_within(call.y(), 62))
}

pub fn reciprocal(call: &Call, _: f64) -> Limit {
    quotient_ulps(call).only_if(is_within(call.x(), 126))
}

/// `sin` and `cos` of pi times `turns`.
pub fn wave(turns: f64) -> Limit {
    Limit::absolute(WAVE_ERROR * turns.abs().max(1.0)).own_if(turns.abs() > 1.0).only_if(turns.abs() <= MOST_TURNS)
}

/// `sin` times the reciprocal of `cos`.
pub fn tangent(turns: f64, truth: f64) -> Limit {
    let error = WAVE_ERROR * turns.abs().max(1.0) + 8.0 * EPSILON;
    let least_cosine = 1.0 / (1.0 + truth * truth).sqrt() - error;
    let limit = Limit::ulps_or_absolute(LOOSE, error * (1.0 + truth.abs()) / least_cosine);
    limit.own_if(turns.abs() > 1.0).only_if(turns.abs() <= MOST_TURNS && least_cosine > 0.0)
}

/// 4096 ulp and a few roundings, which count twice where the product has a lower significand.
pub fn inverse_over_pi(_: &Call, _: f64) -> Limit {
    Limit::ulps(2.0 * (4096.0 + 8.0))
}

/// `atan` of a quotient.
pub fn of_quotient(call: &Call, truth: f64) -> Limit {
    inverse_over_pi(call, truth).only_if(is_within(call.x(), 62) && is_within(call.y(), 62))
}

pub fn exp(call: &Call, _: f64) -> Limit {
    // The embedded profile's entry, "4 ulp", would be stricter than the full profile's if the second term went.
    let least = if call.arithmetic.embedded { 4.0 } else { 3.0 };
    Limit::ulps(least + (2.0 * call.x()).abs().floor())
}

/// A difference of exponentials near 1.
pub fn of_exponentials(_: &Call, _: f64) -> Limit {
    Limit::ulps_or_absolute(LOOSE, 5.0 * EPSILON)
}

/// The formula divides by the sum of two exponentials, which is relaxed up to 2^62 only.
pub fn tanh(call: &Call, truth: f64) -> Limit {
    of_exponentials(call, truth).only_if(call.x().abs() <= 42.0)
}

pub fn sinh_or_cosh(call: &Call, truth: f64) -> Limit {
    of_exponentials(call, truth).only_if(call.x().abs() <= 88.0)
}

pub fn log(call: &Call, _: f64) -> Limit {
    if (0.5..=2.0).contains(&call.x()) {
        Limit::absolute(LOG_ERROR)
    } else {
        Limit::ulps(if call.arithmetic.embedded { 4.0 } else { 3.0 })
    }
}

/// The logarithm of a value near 1 that has been rounded a few times.
pub fn of_logarithm(_: &Call, _: f64) -> Limit {
    Limit::ulps_or_absolute(LOOSE, LOG_ERROR + 4.0 * EPSILON)
}

/// `x * x - 1` cancels near 1.
pub fn acosh(call: &Call, truth: f64) -> Limit {
    let absolute = LOG_ERROR + 4.0 * EPSILON + EPSILON / truth.max(EPSILON.sqrt());
    Limit::ulps_or_absolute(LOOSE, absolute).only_if(is_within(call.x(), 63))
}

/// `x + sqrt(x * x + 1)` cancels for negative x.
pub fn asinh(call: &Call, truth: f64) -> Limit {
    let relative = 5.0 * EPSILON * (call.x() * call.x() + 1.0).sqrt() / pxfm::f_exp(truth);
    Limit::ulps_or_absolute(LOOSE, LOG_ERROR + 2.0 * relative).only_if(relative < 0.25)
}

/// `exp2(y * log2(x))`: the error of the logarithm grows by the factor y.
pub fn power(call: &Call, truth: f64) -> Limit {
    let twos = f64::from(crate::pixels::exponent_of(truth).abs().min(150) + 1);
    let ulps = 8.0 * call.y().abs() + 14.0 * twos + 8.0;
    let is_defined = (call.x() != 0.0 || call.y() != 0.0) && is_within(call.y().abs().max(1.0), 24);
    Limit::ulps(ulps.max(LOOSE)).only_if(is_defined)
}
