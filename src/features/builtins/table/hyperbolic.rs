use super::exponential::{exponent, positive};
use super::trigonometric::ratio;
use super::{pointers, relaxed};
use crate::features::builtins::call::Call;
use crate::features::builtins::function::{Function, Operand};
use crate::features::builtins::limit::Limit;
use crate::features::builtins::random::Random;
use crate::features::builtins::wide::Wide;
use crate::pixels::Depth;
use pxfm::*;
use std::f64::consts::LN_2;

/// Where `exp` overflows in f16, f32 and f64, and where half of it does.
const OVERFLOWS: &[f64] = &[16.0 * LN_2, 17.0 * LN_2, 128.0 * LN_2, 129.0 * LN_2, 1024.0 * LN_2, 1025.0 * LN_2];

pub fn rows() -> Vec<Function> {
    let growing = |name, reference| {
        Function::unary(name, reference)
            .ulps([4., 4.], 4., [2., 3.])
            .relaxed(relaxed::sinh_or_cosh)
            .focus(|random| [exponent(random) * LN_2, 0.0, 0.0])
            .landmarks(OVERFLOWS)
    };
    let mut rows = vec![
        growing("sinh", f_sinh).refined(|call| (exp_m1(call.x()) - exp_m1(-call.x())) / 2.0),
        growing("cosh", f_cosh).refined(|call| (exp_m1(call.x()) + exp_m1(-call.x())) / 2.0 + 1.0),
        Function::unary("tanh", f_tanh)
            .ulps([5., 5.], 5., [2., 3.])
            .refined(|call| exp_m1(2.0 * call.x()) / (exp_m1(2.0 * call.x()) + 2.0))
            .relaxed(relaxed::tanh)
            .focus(|random| [random.signed_size(-5, 4), 0.0, 0.0]),
        Function::unary("asinh", f_asinh).ulps([4., 4.], 4., [2., 3.]).refined(asinh).relaxed(relaxed::asinh),
        Function::unary("acosh", f_acosh)
            .ulps([4., 4.], 4., [2., 3.])
            .prescribed_if(|call| call.x() == 1.0)
            .refined(acosh)
            .relaxed(relaxed::acosh)
            .focus(|random| [1.0 + (positive(random) - 1.0).abs(), 0.0, 0.0]),
        Function::unary("atanh", f_atanh)
            .ulps([5., 5.], 5., [2., 3.])
            .refined(|call| (Wide::from(call.x()).ln_1p() - Wide::from(-call.x()).ln_1p()) / 2.0)
            .relaxed(relaxed::of_logarithm)
            .focus(ratio),
    ];
    rows.extend(error_and_gamma());
    rows
}

fn error_and_gamma() -> Vec<Function> {
    let row = |name, reference| Function::unary(name, reference).ulps([16., 16.], 16., [4., 4.]);
    vec![
        row("erf", f_erf).focus(|random| [random.signed_size(-4, 2), 0.0, 0.0]),
        row("erfc", f_erfc)
            .prescribed_if(|call| call.x().is_infinite())
            .focus(|random| [random.signed_size(-3, 4), 0.0, 0.0]),
        row("tgamma", tgamma).focus(near_poles).landmarks(&[9.22, 35.0401, 171.6243769563027]),
        log_gamma("lgamma"),
        log_gamma("lgamma_r").code("int{n} sign; lgamma_r(x, &sign)"),
        pointers::stored_privately(lgamma_r_sign()),
    ]
}

fn log_gamma(name: &str) -> Function {
    Function::unary(name, lgamma)
        .bound(|call, truth| {
            // Near its zeros the function is a difference of larger terms.
            let ulps = if call.depth() == Depth::F16 { 16.0 } else { 1024.0 };
            let is_near_overflow = (0.5..2.0).contains(&(truth / call.depth().range().1));
            Limit::ulps_or_absolute(ulps, ulps * call.epsilon()).own().only_if(!is_near_overflow)
        })
        .prescribed_if(|call| call.x() == 1.0 || call.x() == 2.0)
        .focus(near_poles)
}

pub fn lgamma_r_sign() -> Function {
    let sign = |call: &Call| -> i128 {
        match call.x() {
            x if is_pole(x) => 0,
            x if x < 0.0 && x.floor() % 2.0 != 0.0 => -1,
            _ => 1,
        }
    };
    let row = Function::new("lgamma_r", 1, sign).form("sign").gives(Operand::INT);
    row.defined_if(|call| call.x().is_finite()).focus(near_poles)
}

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x.fract() == 0.0
}

fn lgamma(x: f64) -> f64 {
    match x {
        _ if is_pole(x) || x.is_infinite() => f64::INFINITY,
        // `pxfm` gives NaN from about 1e300 on. Stirling's first terms are all that an `f64` can hold long before.
        1e100.. => (f_log(x) - 1.0) * x,
        _ => f_lgamma(x),
    }
}

fn tgamma(x: f64) -> f64 {
    match x {
        0.0 => 1.0 / x,
        _ if is_pole(x) || x == f64::NEG_INFINITY => f64::NAN,
        _ => f_tgamma(x),
    }
}

fn near_poles(random: &mut Random) -> [f64; 3] {
    let whole = random.whole(-12, 12);
    let values = [random.between(0.0, 4.0), random.signed_size(-2, 7), random.between(-12.0, 12.0), random.near(whole)];
    [random.pick(&values), 0.0, 0.0]
}

fn exp_m1(x: f64) -> Wide {
    Wide::from(x).exp_m1()
}

fn asinh(call: &Call) -> Wide {
    let size = call.x().abs();
    let square = Wide::product(size, size);
    (square / ((square + 1.0).sqrt() + 1.0) + size).ln_1p() * call.x().signum()
}

fn acosh(call: &Call) -> Wide {
    let excess = Wide::sum(call.x(), -1.0);
    (excess + (excess * Wide::sum(call.x(), 1.0)).sqrt()).ln_1p()
}
