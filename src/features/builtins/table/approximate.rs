//! `half_` functions, which may err by 8192 ulp, and `native_` functions, which have no bound or domain at all.
//! We hold those to about the same accuracy, over the ranges that image kernels use.

use super::exponential::{exponent, positive, powr, real_power};
use super::relaxed;
use crate::features::builtins::call::Call;
use crate::features::builtins::function::Function;
use crate::features::builtins::limit::Limit;
use crate::features::builtins::random::Random;
use crate::pixels::{Depth, power_of_two};
use pxfm::*;
use std::f64::consts::{LN_2, LOG10_2, PI};

const ULPS: f64 = 8192.0;
/// The absolute error of a native sine or cosine up to pi, and of a native logarithm near 1.
const NATIVE_ERROR: f64 = 1.0 / 2048.0;

/// Before OpenCL C 2.0 relaxed math has no bounds. We then allow what we allow a `native_` function.
pub fn as_if_native(limit: Limit) -> Limit {
    match limit {
        Limit::Within { ulps, absolute, .. } if absolute > 0.0 => {
            Limit::ulps_or_absolute(ulps.max(ULPS), absolute.max(NATIVE_ERROR)).own()
        }
        Limit::Within { ulps, .. } => Limit::ulps((4.0 * ulps).max(ULPS)).own(),
        Limit::Rounded => Limit::ulps(ULPS).own(),
        other => other,
    }
}

pub fn rows() -> Vec<Function> {
    let mut rows = Vec::new();
    for row in half_rows() {
        rows.push(row.types(&[Depth::F32]));
    }
    for row in native_rows() {
        rows.push(row.types(&[Depth::F32]).prescribed_if(|_| false));
    }
    rows
}

fn half_rows() -> Vec<Function> {
    let loose = |row: Function| row.bound(|_, _| Limit::ulps(ULPS));
    let unary = |name, reference| loose(Function::unary(name, reference));
    let of_angle =
        |name, reference| unary(name, reference).defined_if(|call| !call.x().is_finite() || call.x().abs() <= 65536.0);
    let of_positive = |name, reference| unary(name, reference).focus(|random| [positive(random), 0.0, 0.0]);
    let logarithm = |name, reference| {
        of_positive(name, reference)
            .prescribed_if(|call| call.x() == 1.0)
            .relaxed(|call, truth| or_half(relaxed::of_logarithm(call, truth)))
    };
    vec![
        of_angle("half_sin", f_sin).relaxed(|call, _| or_half(relaxed::wave(call.x() / PI))),
        of_angle("half_cos", f_cos).relaxed(|call, _| or_half(relaxed::wave(call.x() / PI))),
        of_angle("half_tan", f_tan).relaxed(|call, truth| or_half(relaxed::tangent(call.x() / PI, truth))),
        unary("half_exp", f_exp).focus(|random| [exponent(random) * LN_2, 0.0, 0.0]),
        unary("half_exp2", f_exp2).focus(|random| [exponent(random), 0.0, 0.0]),
        unary("half_exp10", f_exp10)
            .prescribed_if(|call| call.x().is_infinite())
            .focus(|random| [exponent(random) * LOG10_2, 0.0, 0.0]),
        logarithm("half_log", f_log),
        logarithm("half_log2", f_log2),
        logarithm("half_log10", f_log10),
        of_positive("half_sqrt", f64::sqrt),
        of_positive("half_rsqrt", f_rsqrt),
        unary("half_recip", f64::recip),
        loose(Function::binary("half_divide", |x, y| x / y)),
        loose(Function::binary("half_powr", powr))
            .focus(real_power)
            .relaxed(|call, truth| or_half(relaxed::power(call, truth))),
    ]
}

/// The specification's table for relaxed math leaves the `half_` functions out. We do not hold one to more than the
/// full function, which a driver may use in its place.
fn or_half(of_full_function: Limit) -> Limit {
    match of_full_function {
        Limit::Within { ulps, absolute, .. } => Limit::ulps_or_absolute(ulps.max(ULPS), absolute).own(),
        other => other,
    }
}

fn native_rows() -> Vec<Function> {
    let relative = |row: Function| row.bound(|_, _| Limit::ulps(ULPS).own());
    let wave = |name, reference| {
        Function::unary(name, reference)
            .bound(|call, _| Limit::absolute(NATIVE_ERROR * (call.x().abs() / PI).max(1.0)).own())
            .defined_if(|call| call.x().abs() <= 32.0 * PI)
            .focus(|random| [random.between(-2.0 * PI, 2.0 * PI), 0.0, 0.0])
    };
    let exponential = |name, reference: fn(f64) -> f64, most: f64| {
        relative(Function::unary(name, reference))
            .defined_if(move |call| call.x().abs() <= most)
            .focus(|random| [random.signed_size(-4, 4), 0.0, 0.0])
    };
    let logarithm = |name, reference| {
        Function::unary(name, reference)
            .bound(|_, _| Limit::ulps_or_absolute(ULPS, NATIVE_ERROR).own())
            .defined_if(|call| is_moderate(call.x()))
            .focus(moderate)
    };
    vec![
        wave("native_sin", f_sin),
        wave("native_cos", f_cos),
        Function::unary("native_tan", f_tan)
            .bound(|_, truth| Limit::absolute(2.0 * NATIVE_ERROR * (1.0 + truth * truth)).own())
            .defined_if(|call| call.x().abs() <= 1.5)
            .focus(|random| [random.between(-1.5, 1.5), 0.0, 0.0]),
        exponential("native_exp", f_exp, 80.0),
        exponential("native_exp2", f_exp2, 120.0),
        exponential("native_exp10", f_exp10, 36.0),
        logarithm("native_log", f_log),
        logarithm("native_log2", f_log2),
        logarithm("native_log10", f_log10),
        relative(Function::unary("native_sqrt", f64::sqrt)).defined_if(is_black_or_moderate).focus(moderate),
        relative(Function::unary("native_rsqrt", f_rsqrt)).defined_if(|call| is_moderate(call.x())).focus(moderate),
        relative(Function::unary("native_recip", f64::recip)).defined_if(|call| is_moderate(call.x().abs())),
        relative(Function::binary("native_divide", |x, y| x / y))
            .defined_if(|call| (call.x() == 0.0 || is_moderate(call.x().abs())) && is_moderate(call.y().abs())),
        Function::binary("native_powr", powr)
            .bound(|_, _| Limit::ulps(4.0 * ULPS).own())
            .defined_if(|call| {
                let is_black = call.bits(0) == 0 && (0.125..=4.0).contains(&call.y());
                is_black || ((1e-6..=1e6).contains(&call.x()) && call.y().abs() <= 4.0)
            })
            .focus(|random| [random.size(-10, 8), random.between(-4.0, 4.0), 0.0]),
    ]
}

fn is_moderate(x: f64) -> bool {
    (power_of_two(-60)..=power_of_two(60)).contains(&x)
}

fn is_black_or_moderate(call: &Call) -> bool {
    call.x() == 0.0 || is_moderate(call.x())
}

fn moderate(random: &mut Random) -> [f64; 3] {
    [random.size(-10, 16), 0.0, 0.0]
}
