use super::{pointers, relaxed};
use crate::features::builtins::call::Call;
use crate::features::builtins::function::Function;
use crate::features::builtins::limit::Limit;
use crate::features::builtins::random::Random;
use crate::features::builtins::wide::Wide;
use pxfm::*;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

/// Where argument reduction starts or changes its method. The last two are the f32 and the f64 that come nearest to
/// a multiple of pi/2.
const ANGLES: &[f64] = &[
    FRAC_PI_4,
    FRAC_PI_2,
    PI,
    2.0 * PI,
    125.0,
    39000.0,
    105615.0,
    8388608.0,
    1e14,
    7.729179e28,
    5.319372648326541e255,
];
const SLOPES: &[f64] = &[0.4375, 0.5, std::f64::consts::FRAC_1_SQRT_2, 0.6875, 1.0, 1.1875, 2.4375];

pub fn rows() -> Vec<Function> {
    let mut rows = vec![
        sine("sin"),
        cosine("cos"),
        sine("sincos").code("{T}{n} cosine; sincos(x, &cosine)"),
        pointers::stored_privately(sincos_cosine()),
        of_angle("tan", f_tan)
            .ulps([5., 5.], 5., [2.5, 3.])
            .refined(|call| quotient(Wide::sin_cos(call.x())))
            .relaxed(|call, truth| relaxed::tangent(call.x() / PI, truth)),
        of_turns("sinpi", sinpi)
            .ulps([4., 4.], 4., [2., 2.])
            .prescribed_if(|call| call.x().fract() == 0.0)
            .refined(|call| Wide::sin_cos_pi(call.x())[0])
            .relaxed(|call, _| relaxed::wave(call.x())),
        of_turns("cospi", cospi)
            .ulps([4., 4.], 4., [2., 2.])
            .prescribed_if(|call| call.x() == 0.0 || call.x().fract().abs() == 0.5)
            .refined(|call| Wide::sin_cos_pi(call.x())[1])
            .relaxed(|call, _| relaxed::wave(call.x())),
        of_turns("tanpi", tanpi)
            .ulps([6., 6.], 6., [2., 3.])
            .prescribed_if(|call| call.x().fract() == 0.0)
            .refined(|call| quotient(Wide::sin_cos_pi(call.x())))
            .relaxed(|call, truth| relaxed::tangent(call.x(), truth)),
    ];
    rows.extend(inverses());
    rows
}

fn inverses() -> Vec<Function> {
    let of_ratio = |name, reference| Function::unary(name, reference).focus(ratio).landmarks(SLOPES);
    let of_slope = |name, reference| Function::unary(name, reference).landmarks(SLOPES);
    vec![
        of_ratio("asin", f_asin).ulps([4., 4.], 4., [2., 3.]).refined(asin).relaxed(|_, _| Limit::ulps(4096.)),
        of_ratio("acos", f_acos)
            .ulps([4., 4.], 4., [2., 3.])
            .prescribed_if(|call| call.x() == 1.0)
            .refined(acos)
            .relaxed(|_, _| Limit::ulps(4096.)),
        of_slope("atan", f_atan).ulps([5., 5.], 5., [2., 3.]).refined(atan).relaxed(|_, _| Limit::ulps(4096.)),
        Function::binary("atan2", f_atan2).ulps([6., 6.], 6., [2., 3.]).refined(atan2).relaxed(relaxed::of_quotient),
        of_ratio("asinpi", f_asinpi)
            .ulps([5., 5.], 5., [2., 3.])
            .refined(|call| asin(call) / Wide::PI)
            .relaxed(relaxed::inverse_over_pi),
        of_ratio("acospi", f_acospi)
            .ulps([5., 5.], 5., [2., 3.])
            .prescribed_if(|call| call.x() == 1.0)
            .refined(|call| acos(call) / Wide::PI)
            .relaxed(relaxed::inverse_over_pi),
        of_slope("atanpi", f_atanpi)
            .ulps([5., 5.], 5., [2., 3.])
            .refined(|call| atan(call) / Wide::PI)
            .relaxed(relaxed::inverse_over_pi),
        Function::binary("atan2pi", f_atan2pi)
            .ulps([6., 6.], 6., [2., 3.])
            .refined(|call| atan2(call) / Wide::PI)
            .relaxed(relaxed::of_quotient),
    ]
}

fn sine(name: &str) -> Function {
    of_angle(name, f_sin)
        .ulps([4., 4.], 4., [2., 2.])
        .refined(|call| Wide::sin_cos(call.x())[0])
        .relaxed(|call, _| relaxed::wave(call.x() / PI))
}

fn cosine(name: &str) -> Function {
    of_angle(name, f_cos)
        .ulps([4., 4.], 4., [2., 2.])
        .refined(|call| Wide::sin_cos(call.x())[1])
        .relaxed(|call, _| relaxed::wave(call.x() / PI))
}

pub fn sincos_cosine() -> Function {
    cosine("sincos").form("cosine")
}

fn of_angle(name: &str, reference: fn(f64) -> f64) -> Function {
    Function::unary(name, reference).landmarks(ANGLES).focus(|random| {
        let angle = match random.below(4) {
            0 | 1 => random.between(-PI, PI),
            2 => random.signed_size(-4, 24),
            // Here the result is tiny, and shows every bit that the reduction lost.
            _ => {
                let quarters = random.signed_size(0, 14).trunc();
                random.near(quarters * FRAC_PI_2)
            }
        };
        [angle, 0.0, 0.0]
    })
}

fn of_turns(name: &str, reference: fn(f64) -> f64) -> Function {
    Function::unary(name, reference).focus(|random| {
        let quarters = random.whole(-40, 40);
        let turns = [random.between(-1.0, 1.0), random.between(-8.0, 8.0), random.near(quarters / 4.0)];
        [random.pick(&turns), 0.0, 0.0]
    })
}

/// From -1 to 1, and often near an end.
pub fn ratio(random: &mut Random) -> [f64; 3] {
    let sizes = [random.between(0.0, 1.0), random.between(0.0, 1.0), 1.0 - random.size(-random.depth.precision(), -1)];
    [random.sign() * random.pick(&sizes), 0.0, 0.0]
}

fn sinpi(x: f64) -> f64 {
    if x.fract() == 0.0 { 0f64.copysign(x) } else { f_sinpi(x) }
}

fn cospi(x: f64) -> f64 {
    if x.fract().abs() == 0.5 { 0.0 } else { f_cospi(x) }
}

fn tanpi(x: f64) -> f64 {
    let parity = if x.floor() % 2.0 == 0.0 { 1.0 } else { -1.0 };
    match x.fract().abs() {
        0.0 => 0f64.copysign(x) * parity,
        0.5 => f64::INFINITY * parity,
        _ => f_tanpi(x),
    }
}

fn quotient([sin, cos]: [Wide; 2]) -> Wide {
    sin / cos
}

/// The other side of a right triangle whose longest side is 1.
fn other_side(x: f64) -> Wide {
    (Wide::sum(1.0, -x) * Wide::sum(1.0, x)).sqrt()
}

fn asin(call: &Call) -> Wide {
    Wide::atan2(call.x().into(), other_side(call.x()))
}

fn acos(call: &Call) -> Wide {
    Wide::atan2(other_side(call.x()), call.x().into())
}

fn atan(call: &Call) -> Wide {
    Wide::atan2(call.x().into(), Wide::ONE)
}

fn atan2(call: &Call) -> Wide {
    Wide::atan2(call.x().into(), call.y().into())
}
