//! The operators, and the math functions whose results are exact or correctly rounded.

use super::exponential::unless_rounded;
use super::{pointers, relaxed};
use crate::features::builtins::call::Call;
use crate::features::builtins::function::{Function, Kind, Operand, VECTORS};
use crate::features::builtins::limit::Limit;
use crate::features::builtins::random::Random;
use crate::features::builtins::wide::Wide;
use crate::pixels::{Depth, exponent_of, power_of_two};

pub fn rows() -> Vec<Function> {
    let mut rows = arithmetic();
    rows.extend(roundings());
    rows.extend(choices());
    rows.extend(parts());
    rows
}

fn arithmetic() -> Vec<Function> {
    let operator = |row: Function, code: &str| row.code(code).bound(operator_limit).prescribed_if(|_| true);
    vec![
        operator(Function::new("add", 2, |call| Wide::sum(call.x(), call.y())), "x + y"),
        operator(Function::new("subtract", 2, |call| Wide::sum(call.x(), -call.y())), "x - y"),
        operator(Function::binary("multiply", |x, y| x * y), "x * y"),
        Function::binary("divide", |x, y| x / y)
            .code("x / y")
            .bound(|call, _| unless_rounded(call, [2.5, 3.], [1., 1.]))
            .relaxed(relaxed::divide),
        Function::unary("reciprocal", |x| 1.0 / x)
            .code("({T})1 / x")
            .bound(|call, _| unless_rounded(call, [2.5, 3.], [1., 1.]))
            .relaxed(relaxed::reciprocal),
        Function::new("fma", 3, fused).focus(cancelling),
        Function::new("mad", 3, fused).bound(mad_limit).prescribed_if(|_| false).focus(cancelling),
        Function::new("fdim", 2, |call| if call.x() <= call.y() { 0.0.into() } else { Wide::sum(call.x(), -call.y()) }),
        Function::binary("fmod", |x, y| x % y).focus(near_multiples),
        Function::binary("remainder", |x, y| divide_to_nearest(x, y).rest).focus(near_multiples),
        Function::binary("remquo", |x, y| divide_to_nearest(x, y).rest)
            .code("int{n} quotient; remquo(x, y, &quotient)")
            .focus(near_multiples),
        pointers::stored_privately(remquo_quotient()),
    ]
}

fn roundings() -> Vec<Function> {
    let row = |name, reference| Function::unary(name, reference).focus(near_halves);
    vec![
        row("ceil", f64::ceil),
        row("floor", f64::floor),
        row("trunc", f64::trunc),
        row("round", libm::round),
        row("rint", f64::round_ties_even),
        Function::new("fract", 1, fract).code("{T}{n} whole; fract(x, &whole)").focus(near_halves),
        pointers::stored_privately(fract_floor()),
        row("modf", |x| if x.is_infinite() { 0.0 } else { x.fract() }.copysign(x))
            .code("{T}{n} whole; modf(x, &whole)"),
        pointers::stored_privately(modf_whole()),
    ]
}

fn choices() -> Vec<Function> {
    // C99 leaves open which of two zeros is the greater.
    let choice = |name, reference| Function::binary(name, reference).prescribed_if(|call| call.x() != call.y());
    let with_scalar = |row: Function| row.form("with_scalar").takes(&[Operand::SAME, Operand::SCALAR]).widths(VECTORS);
    vec![
        Function::unary("fabs", f64::abs),
        Function::new("copysign", 2, |call| call.x().copysign(if call.has_top_bit(1) { -1.0 } else { 1.0 })),
        choice("fmax", fmax),
        choice("fmin", fmin),
        with_scalar(choice("fmax", fmax)),
        with_scalar(choice("fmin", fmin)),
        choice("maxmag", |x, y| by_size(x, y).map_or(fmax(x, y), |[_, larger]| larger)),
        choice("minmag", |x, y| by_size(x, y).map_or(fmin(x, y), |[smaller, _]| smaller)),
        Function::new("nextafter", 2, nextafter).bound(nextafter_limit).prescribed_if(|_| true),
        Function::new("nan", 1, |_| f64::NAN).takes(&[Operand::of(Kind::Unsigned)]),
    ]
}

fn parts() -> Vec<Function> {
    let ldexp = || {
        Function::binary("ldexp", ldexp).takes(&[Operand::SAME, Operand::INT]).focus(|random| {
            let reach = 2 * random.depth.highest_exponent() + random.depth.precision();
            let value = random.any();
            let to_denormal = random.whole(-random.depth.precision(), 2)
                - f64::from(random.depth.highest_exponent() + exponent_of(value));
            let shifts = [random.whole(-8, 8), random.whole(-reach, reach), to_denormal];
            [value, random.pick(&shifts), 0.0]
        })
    };
    vec![
        ldexp(),
        ldexp().form("with_scalar").takes(&[Operand::SAME, Operand::INT.with_lanes(1)]).widths(VECTORS),
        Function::unary("frexp", |x| if has_exponent(x) { x / power_of_two(exponent_of(x)) / 2.0 } else { x })
            .code("int{n} exponent; frexp(x, &exponent)"),
        pointers::stored_privately(frexp_exponent()),
        Function::unary("logb", |x| if has_exponent(x) { exponent_of(x).into() } else { pxfm::f_log2(x.abs()) })
            .prescribed_if(|_| false),
        Function::new("ilogb", 1, ilogb).gives(Operand::INT).bound(|call, _| match call.x() {
            // The specification lets FP_ILOGB0 and FP_ILOGBNAN each have one of two values.
            0.0 => Limit::Or(Depth::I32.wrap((-i32::MAX).into())),
            x if x.is_nan() => Limit::Or(Depth::I32.wrap(i32::MIN.into())),
            _ => Limit::Rounded,
        }),
    ]
}

pub fn fract_floor() -> Function {
    Function::unary("fract", f64::floor).form("floor").focus(near_halves)
}

pub fn modf_whole() -> Function {
    Function::unary("modf", f64::trunc).form("whole").focus(near_halves)
}

pub fn frexp_exponent() -> Function {
    let exponent = |call: &Call| if has_exponent(call.x()) { i128::from(exponent_of(call.x()) + 1) } else { 0 };
    Function::new("frexp", 1, exponent).form("exponent").gives(Operand::INT)
}

pub fn remquo_quotient() -> Function {
    let quotient = |call: &Call| divide_to_nearest(call.x(), call.y()).quotient;
    Function::new("remquo", 2, quotient).form("quotient").gives(Operand::INT).focus(near_multiples)
}

/// In the embedded profile any zero from `+`, `-` and `*` of f32 may be +0.
fn operator_limit(call: &Call, truth: f64) -> Limit {
    let may_lose_sign = call.arithmetic.embedded && !call.arithmetic.relaxed && call.depth() == Depth::F32;
    if may_lose_sign && Depth::F32.round(truth, 0.0, call.rounding()) == 0.0 { Limit::Or(0) } else { Limit::Rounded }
}

/// A product of floats shorter than doubles is exact.
fn fused(call: &Call) -> Wide {
    match call.depth() {
        Depth::F64 => libm::fma(call.x(), call.y(), call.z()).into(),
        _ => Wide::sum(call.x() * call.y(), call.z()),
    }
}

fn mad_limit(call: &Call, truth: f64) -> Limit {
    let depth = call.depth();
    let product = depth.round(call.x() * call.y(), 0.0, call.rounding());
    let sum = Wide::sum(product, call.z());
    let unfused = depth.round(sum.high, sum.low, call.rounding());
    if call.flushes() && product != 0.0 && product.abs() < depth.smallest_normal() {
        Limit::ulps_or_absolute(1.0, 2.0 * depth.smallest_normal())
    } else if depth == Depth::F32 && !call.arithmetic.embedded && !(call.arithmetic.relaxed && truth == 0.0) {
        Limit::Or(depth.encode(unfused))
    } else if unfused.is_nan() && !truth.is_nan() {
        // A rounded product overflows, and meets the opposite infinity.
        Limit::Or(depth.encode(unfused))
    } else {
        let largest = product.abs().max(call.z().abs());
        Limit::absolute(4.0 * depth.ulp(largest)).own().only_if(unfused.is_finite() || !truth.is_finite())
    }
}

/// Often the sum cancels, and leaves only what a rounded product would have lost.
fn cancelling(random: &mut Random) -> [f64; 3] {
    let reach = random.pick(&[4, random.depth.highest_exponent() / 2 + 4]);
    let [x, y] = [random.signed_size(-reach, reach), random.signed_size(-reach, reach)];
    if random.below(8) == 0 {
        // The product is a tie, which a tiny addend breaks unless the sum is rounded twice.
        let bits = random.depth.precision();
        let odd = |random: &mut Random, bits: i32| (random.bits() >> (64 - bits) | 1 << (bits - 1) | 1) as f64;
        let [x, y] = [odd(random, bits / 2 + 1), odd(random, bits - bits / 2)];
        return [x, y, random.signed_size(-40, -10)];
    }
    let addends = [random.near(-x * y), random.everyday(), x * y * random.between(-2.0, 2.0)];
    [x, y, random.pick(&addends)]
}

fn near_multiples(random: &mut Random) -> [f64; 3] {
    let divisors = [random.whole(1, 360), random.signed_size(-6, 8), random.any()];
    let divisor = random.pick(&divisors);
    let multiple = divisor * random.whole(-600, 600) / 2.0;
    let dividends = [random.near(multiple), divisor * random.signed_size(-2, 30)];
    [random.pick(&dividends), divisor, 0.0]
}

pub fn near_halves(random: &mut Random) -> [f64; 3] {
    let halves = random.signed_size(0, random.depth.precision()).trunc() / 2.0;
    let values = [halves, random.near(halves), random.everyday()];
    [random.pick(&values), 0.0, 0.0]
}

struct Division {
    rest: f64,
    /// Its sign and its lowest 7 bits.
    quotient: i128,
}

/// Long division, in which every subtraction is exact.
fn divide_to_nearest(x: f64, y: f64) -> Division {
    let mut rest = x.abs() % (128.0 * y.abs());
    if rest.is_nan() {
        return Division { rest, quotient: 0 };
    }
    let mut quotient = 0;
    for multiple in [64, 32, 16, 8, 4, 2, 1] {
        if rest >= y.abs() * multiple as f64 {
            rest -= y.abs() * multiple as f64;
            quotient += multiple;
        }
    }
    let shortfall = y.abs() - rest;
    if shortfall < rest || (shortfall == rest && quotient % 2 == 1) {
        rest = -shortfall;
        quotient += 1;
    }
    Division { rest: rest * x.signum(), quotient: quotient % 128 * (x.signum() * y.signum()) as i128 }
}

fn fract(call: &Call) -> f64 {
    match call.x() {
        x if x == 0.0 || x.is_infinite() => 0f64.copysign(x),
        x if x.is_nan() => x,
        x => (x - x.floor()).min(1.0 - call.epsilon() / 2.0),
    }
}

/// `f64::max` may give either zero, depending on the processor.
pub fn fmax(x: f64, y: f64) -> f64 {
    if x < y || x.is_nan() { y } else { x }
}

pub fn fmin(x: f64, y: f64) -> f64 {
    if y < x || x.is_nan() { y } else { x }
}

/// The smaller and the larger in size, if they differ in that.
fn by_size(x: f64, y: f64) -> Option<[f64; 2]> {
    if x.abs() < y.abs() { Some([x, y]) } else { (y.abs() < x.abs()).then_some([y, x]) }
}

fn nextafter(call: &Call) -> f64 {
    let [x, y] = [call.x(), call.y()];
    let depth = call.depth();
    if x.is_nan() || y.is_nan() {
        f64::NAN
    } else if x == y {
        y
    } else if x == 0.0 {
        depth.ulp(0.0).copysign(y)
    } else if (x < y) == (x > 0.0) {
        depth.decode(depth.encode(x) + 1)
    } else {
        depth.decode(depth.encode(x) - 1)
    }
}

/// A device that flushes denormals may step over them.
fn nextafter_limit(call: &Call, truth: f64) -> Limit {
    if call.flushes() && call.x() == 0.0 && truth.abs() > 0.0 {
        Limit::Or(call.depth().encode(call.depth().smallest_normal().copysign(truth)))
    } else {
        Limit::Rounded
    }
}

fn has_exponent(x: f64) -> bool {
    x != 0.0 && x.is_finite()
}

fn ilogb(call: &Call) -> i128 {
    match call.x() {
        0.0 => i32::MIN.into(),
        x if x.is_finite() => exponent_of(x).into(),
        _ => i32::MAX.into(),
    }
}

/// Only the last product can round.
fn ldexp(x: f64, shift: f64) -> f64 {
    if !has_exponent(x) {
        return x;
    }
    let significand = x / power_of_two(exponent_of(x));
    let exponent = (f64::from(exponent_of(x)) + shift).clamp(-1100.0, 1100.0) as i32;
    significand * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
}
