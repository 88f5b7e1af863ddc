use super::relaxed;
use crate::features::builtins::call::Call;
use crate::features::builtins::function::{Function, Operand};
use crate::features::builtins::limit::Limit;
use crate::features::builtins::random::{Random, lowest_exponent};
use crate::features::builtins::wide::Wide;
use crate::pixels::Depth;
use pxfm::*;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG10_2, SQRT_2};

/// The exponents at which f16, f32 and f64 overflow, turn denormal and reach zero.
const TWOS: [f64; 9] = [16.0, 14.0, 25.0, 128.0, 126.0, 150.0, 1024.0, 1022.0, 1075.0];
pub const NATURAL_LIMITS: &[f64] = &scaled(TWOS, LN_2);
const DECIMAL_LIMITS: &[f64] = &scaled(TWOS, LOG10_2);
const AROUND_ONE: &[f64] = &[0.0625, 1.0 - FRAC_1_SQRT_2, SQRT_2 - 1.0, FRAC_1_SQRT_2, 0.75, 1.0, SQRT_2, 1000.0];

const fn scaled(mut values: [f64; 9], factor: f64) -> [f64; 9] {
    let mut index = 0;
    while index < values.len() {
        values[index] *= factor;
        index += 1;
    }
    values
}

pub fn rows() -> Vec<Function> {
    let mut rows = exponentials();
    rows.extend(logarithms());
    rows.extend(powers());
    rows.extend(roots());
    rows
}

fn exponentials() -> Vec<Function> {
    let row = |name, reference| Function::unary(name, reference).ulps([3., 4.], 3., [2., 3.]);
    vec![
        row("exp", f_exp)
            .refined(|call| Wide::from(call.x()).exp())
            .relaxed(relaxed::exp)
            .focus(|random| [exponent(random) * LN_2, 0.0, 0.0])
            .landmarks(NATURAL_LIMITS),
        row("exp2", f_exp2)
            .refined(|call| (Wide::LN_2 * call.x()).exp())
            .relaxed(relaxed::exp)
            .focus(|random| [exponent(random), 0.0, 0.0])
            .landmarks(&TWOS),
        row("exp10", f_exp10)
            .prescribed_if(|call| call.x().is_infinite())
            .refined(|call| (Wide::LN_10 * call.x()).exp())
            .relaxed(relaxed::loose)
            .focus(|random| [exponent(random) * LOG10_2, 0.0, 0.0])
            .landmarks(DECIMAL_LIMITS),
        row("expm1", f_expm1)
            .refined(|call| Wide::from(call.x()).exp_m1())
            .relaxed(relaxed::of_exponentials)
            .focus(|random| [exponent(random) * LN_2, 0.0, 0.0])
            .landmarks(NATURAL_LIMITS),
    ]
}

fn logarithms() -> Vec<Function> {
    let row = |name, reference| {
        Function::unary(name, reference)
            .ulps([3., 4.], 3., [2., 3.])
            .prescribed_if(|call| call.x() == 1.0)
            .relaxed(relaxed::log)
            .focus(|random| [positive(random), 0.0, 0.0])
            .landmarks(AROUND_ONE)
    };
    vec![
        row("log", f_log).refined(ln),
        row("log2", f_log2).refined(|call| ln(call) / Wide::LN_2),
        row("log10", f_log10).refined(|call| ln(call) / Wide::LN_10),
        Function::unary("log1p", f_log1p)
            .ulps([2., 4.], 2., [2., 3.])
            .refined(|call| Wide::from(call.x()).ln_1p())
            .relaxed(relaxed::of_logarithm)
            .focus(|random| [positive(random) - 1.0, 0.0, 0.0])
            .landmarks(AROUND_ONE),
    ]
}

fn powers() -> Vec<Function> {
    let row = |name, reference| {
        Function::binary(name, reference)
            .ulps([16., 16.], 16., [4., 5.])
            .refined(|call| (ln(call) * call.y()).exp() * f_pow(call.x().signum(), call.y()))
            .relaxed(relaxed::power)
    };
    let has_base_one = |call: &Call| call.has_special_argument() || call.x() == 1.0;
    vec![
        row("pow", f_pow)
            .prescribed_if(has_base_one)
            .focus(|random| if random.below(4) == 0 { whole_power(random) } else { real_power(random) }),
        row("powr", powr).prescribed_if(has_base_one).focus(real_power),
        row("pown", f_pow).takes(&[Operand::SAME, Operand::INT]).focus(whole_power),
        row("rootn", rootn)
            .takes(&[Operand::SAME, Operand::INT])
            .refined(|call| (ln(call) / call.y()).exp() * call.x().signum())
            .relaxed(relaxed::loose)
            .focus(|random| [random.sign() * positive(random), random.whole(-9, 9), 0.0]),
    ]
}

fn roots() -> Vec<Function> {
    let of_positive = |name, reference| Function::unary(name, reference).focus(|random| [positive(random), 0.0, 0.0]);
    vec![
        of_positive("sqrt", f64::sqrt).bound(|call, _| unless_rounded(call, [3., 4.], [1.5, 1.5])),
        of_positive("rsqrt", f_rsqrt)
            .ulps([2., 4.], 2., [1., 1.])
            .refined(|call| Wide::ONE / Wide::from(call.x()).sqrt()),
        Function::unary("cbrt", f_cbrt)
            .ulps([2., 4.], 2., [2., 2.])
            .refined(|call| (ln(call) / 3.0).exp() * call.x().signum())
            .relaxed(relaxed::loose),
        Function::binary("hypot", f_hypot)
            .ulps([4., 4.], 4., [2., 3.])
            .refined(|call| super::geometric::length_of(&[call.x().into(), call.y().into()]))
            .focus(|random| {
                // Sides of like size, whose squares may overflow or underflow.
                let sides = [random.everyday(), random.any()];
                let side = random.pick(&sides);
                [side, side * random.between(-1.0, 1.0), 0.0]
            }),
    ]
}

/// For division and square roots, which a program can ask to have correctly rounded.
pub fn unless_rounded(call: &Call, single: [f64; 2], half: [f64; 2]) -> Limit {
    Limit::from_table(call, if call.arithmetic.rounds_divide_and_sqrt { [0.5; 2] } else { single }, 0.5, half)
}

/// The base-2 logarithm of a result: small, or anywhere from underflow to overflow.
pub fn exponent(random: &mut Random) -> f64 {
    let [lowest, highest] = [lowest_exponent(random.depth) - 2, random.depth.highest_exponent() + 2].map(f64::from);
    let exponents = [random.between(-2.0, 2.0), random.between(-16.0, 16.0), random.between(lowest, highest)];
    random.pick(&exponents)
}

/// Like a pixel, near 1, or of any size.
pub fn positive(random: &mut Random) -> f64 {
    let near_one = 1.0 + random.signed_size(-random.depth.precision(), -2);
    let values = [random.everyday().abs(), random.between(0.0, 2.0), near_one, random.any().abs()];
    let value = random.pick(&values);
    random.fit(value)
}

/// A gamma curve, or any base with an exponent that keeps the result in range.
pub fn real_power(random: &mut Random) -> [f64; 3] {
    if random.below(3) == 0 {
        return [random.between(0.0, 1.0), random.pick(&[2.2, 2.4, 1.0 / 2.2, 1.0 / 2.4, 0.45, 78.84375]), 0.0];
    }
    let base = positive(random);
    [base, exponent(random) / f_log2(base), 0.0]
}

fn whole_power(random: &mut Random) -> [f64; 3] {
    let [base, power, _] = real_power(random);
    let powers = [libm::round(power), random.whole(-8, 8)];
    let most = if random.depth == Depth::F16 { 2048.0 } else { 2e9 };
    [random.sign() * base, random.pick(&powers).clamp(-most, most), 0.0]
}

fn ln(call: &Call) -> Wide {
    Wide::from(call.x().abs()).ln()
}

pub fn powr(x: f64, y: f64) -> f64 {
    let is_indeterminate = (y == 0.0 && (x == 0.0 || x.is_infinite())) || (x == 1.0 && y.is_infinite());
    if x < 0.0 || x.is_nan() || y.is_nan() || is_indeterminate { f64::NAN } else { f_pow(x.abs(), y) }
}

fn rootn(x: f64, n: f64) -> f64 {
    let is_odd = n % 2.0 != 0.0;
    if n == 0.0 || (x < 0.0 && !is_odd) {
        return f64::NAN;
    }
    let power = Wide::ONE / n;
    let mut root = f_pow(x.abs(), power.high);
    if root.is_normal() {
        // 1/n was rounded.
        root += root * (power.low * f_log(x.abs()));
    }
    if is_odd { root.copysign(x) } else { root }
}
