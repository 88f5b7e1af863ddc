//! In the embedded profile these have no bounds. There we hold them to twice those of the full profile.

use crate::features::builtins::call::{Call, Truth};
use crate::features::builtins::function::{Function, Operand};
use crate::features::builtins::limit::Limit;
use crate::features::builtins::random::Random;
use crate::features::builtins::wide::Wide;
use crate::pixels::{Depth, exponent_of, power_of_two};

pub fn rows() -> Vec<Function> {
    let row = |row: Function| row.across_lanes().widths(&[1, 2, 3, 4]).focus(coordinates);
    let scalar = |function: Function| row(function).gives(Operand::SCALAR);
    let fast = |function: Function| function.types(&[Depth::F32]).defined_if(has_moderate_squares);
    let rows = [
        scalar(Function::new("dot", 2, dot))
            .bound(|call, _| of_products(call, 2.0 * lanes(call) - 1.0))
            .defined_if(has_finite_products),
        row(Function::new("cross", 2, cross))
            .widths(&[3, 4])
            .bound(|call, _| if call.lane == 3 { Limit::Rounded } else { of_products(call, 3.0) })
            .defined_if(has_finite_products),
        scalar(Function::new("length", 1, length))
            .bound(|call, _| in_ulps(call, |n| [2.75 + 0.5 * n, 5.5 + n, 0.25 + 0.5 * n])),
        scalar(Function::new("distance", 2, length))
            .bound(|call, _| in_ulps(call, |n| [2.5 + 2.0 * n, 5.5 + 2.0 * n, 2.0 * n])),
        row(Function::new("normalize", 1, normalize)).bound(|call, _| in_ulps(call, |n| [2.0 + n, 4.5 + n, 1.0 + n])),
        fast(scalar(Function::new("fast_length", 1, length))).bound(|call, _| in_ulps(call, |n| [8191.5 + n; 3])),
        fast(scalar(Function::new("fast_distance", 2, length)))
            .bound(|call, _| in_ulps(call, |n| [8191.5 + 2.0 * n; 3])),
        fast(row(Function::new("fast_normalize", 1, normalize))).bound(|call, _| in_ulps(call, |n| [8192.0 + n; 3])),
    ];
    rows.into_iter()
        .map(|row| row.prescribed_if(|call| call.all_reals().all(|value| value == 0.0) && is_normalize(call)))
        .collect()
}

/// Of these functions, only `normalize` has a prescribed sign: it returns a vector of zeros as it is.
fn is_normalize(call: &Call) -> bool {
    call.overload.function.builtin == "normalize"
}

fn lanes(call: &Call) -> f64 {
    call.overload.lanes as f64
}

fn profile_factor(call: &Call) -> f64 {
    if call.arithmetic.embedded { 2.0 } else { 1.0 }
}

/// `ulps` gives the bounds for f32, f64 and f16 from the number of lanes.
fn in_ulps(call: &Call, ulps: fn(f64) -> [f64; 3]) -> Limit {
    let [single, double, half] = ulps(lanes(call));
    let ulps = match call.depth() {
        Depth::F64 => double,
        Depth::F16 => half,
        _ => single,
    };
    // A difference may be flushed although its operands are normal.
    let flushed = if call.flushes() && call.columns.len() == 2 { 2.0 * call.depth().smallest_normal() } else { 0.0 };
    Limit::ulps_or_absolute(ulps * profile_factor(call), flushed).own_if(call.arithmetic.embedded)
}

/// For doubles the specification's table says FLT_EPSILON, which would let them be computed as floats.
fn of_products(call: &Call, operations: f64) -> Limit {
    let largest = call.all_reals().fold(0.0, |largest, value| value.abs().max(largest));
    let underflow = if call.flushes() { call.depth().smallest_normal() } else { call.depth().ulp(0.0) };
    let absolute = operations * (largest * largest * call.epsilon() + underflow) * profile_factor(call);
    Limit::absolute(absolute).own_if(call.arithmetic.embedded || call.depth() == Depth::F64)
}

fn has_finite_products(call: &Call) -> bool {
    let largest = power_of_two(call.depth().highest_exponent() / 2 - 1);
    call.all_reals().all(|value| value.abs() < largest)
}

/// The fast functions square their arguments as they are.
fn has_moderate_squares(call: &Call) -> bool {
    let is_moderate = |value: f64| value == 0.0 || (power_of_two(-30)..=power_of_two(60)).contains(&value.abs());
    call.all_reals().all(is_moderate)
}

fn coordinates(random: &mut Random) -> [f64; 3] {
    [random.signed_size(-2, 2), random.signed_size(-2, 2), 0.0]
}

fn dot(call: &Call) -> Wide {
    call.all_lanes().fold(0.0.into(), |sum: Wide, lane| sum + Wide::product(lane.x(), lane.y()))
}

fn cross(call: &Call) -> Wide {
    if call.lane == 3 {
        return 0.0.into();
    }
    let next = call.in_lane((call.lane + 1) % 3);
    let last = call.in_lane((call.lane + 2) % 3);
    Wide::product(next.x(), last.y()) - Wide::product(last.x(), next.y())
}

/// Of the only argument, or of the difference of the two.
fn length(call: &Call) -> Truth {
    let side = |lane: Call| if call.columns.len() == 2 { Wide::sum(lane.x(), -lane.y()) } else { lane.x().into() };
    let sides: Vec<Wide> = call.all_lanes().map(side).collect();
    match (sides.iter().any(|side| side.high.is_nan()), sides.iter().any(|side| side.high.is_infinite())) {
        // A sum of squares would be NaN, but `hypot` would be Inf.
        (true, true) => Truth::Undefined,
        (true, false) => f64::NAN.into(),
        (false, true) => f64::INFINITY.into(),
        (false, false) => length_of(&sides).into(),
    }
}

/// A power of two by which the sides can be divided, so that their squares neither overflow nor underflow.
fn scale_of(sides: &[Wide]) -> f64 {
    power_of_two(sides.iter().map(|side| exponent_of(side.high)).max().unwrap_or(0).clamp(-1000, 1023))
}

pub fn length_of(sides: &[Wide]) -> Wide {
    let scale = scale_of(sides);
    let square = |side: &Wide| (*side / scale) * (*side / scale);
    let root = sides.iter().fold(Wide::from(0.0), |sum, side| sum + square(side)).sqrt();
    Wide { high: root.high * scale, low: root.low * scale }
}

fn normalize(call: &Call) -> Wide {
    if call.reals(0).any(f64::is_nan) {
        return f64::NAN.into();
    }
    if call.reals(0).all(|value| value == 0.0) {
        return call.x().into();
    }
    let has_infinity = call.reals(0).any(f64::is_infinite);
    let side = |value: f64| match has_infinity {
        true if value.is_infinite() => value.signum().into(),
        true => 0.0.into(),
        false => Wide::from(value),
    };
    let sides: Vec<Wide> = call.reals(0).map(side).collect();
    let scaled: Vec<Wide> = sides.iter().map(|side| *side / scale_of(&sides)).collect();
    scaled[call.lane] / length_of(&scaled)
}
