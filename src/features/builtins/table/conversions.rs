//! Every `convert_` function. A check's type is that of the argument.

use super::exact::near_halves;
use crate::features::builtins::call::{Call, Truth};
use crate::features::builtins::function::{ALL_TYPES, FLOATS, Function, INTEGERS, Kind, Operand};
use crate::features::builtins::random::Random;
use crate::features::builtins::wide::Wide;
use crate::pixels::{Depth, Rounding};

pub const ROUNDINGS: [(&str, Option<Rounding>); 5] = [
    ("", None),
    ("_rte", Some(Rounding::Nearest)),
    ("_rtz", Some(Rounding::TowardZero)),
    ("_rtp", Some(Rounding::Up)),
    ("_rtn", Some(Rounding::Down)),
];

/// The ends of the integer types, and of f16 and f32.
const ENDS: &[f64] = &[
    127.5,
    128.5,
    255.5,
    32767.5,
    32768.5,
    65504.0,
    65520.0,
    65535.5,
    2147483647.5,
    4294967295.5,
    9223372036854775808.0,
    18446744073709551616.0,
    f32::MAX as f64,
];

pub fn rows() -> Vec<Function> {
    let mut rows = Vec::new();
    for (suffix, rounding) in ROUNDINGS {
        for &to in INTEGERS {
            let rounding = rounding.unwrap_or(Rounding::TowardZero);
            let [lowest, highest] = to.integer_range();
            // A rounding mode makes no difference between integers.
            let from = if suffix.is_empty() { ALL_TYPES } else { FLOATS };
            let is_in_range =
                move |call: &Call| (lowest..=highest).contains(&whole(call, rounding)) && !call.x().is_nan();
            let plain = conversion(to, suffix, move |call| whole(call, rounding));
            rows.push(plain.types(from).defined_if(move |call| !call.depth().is_float() || is_in_range(call)));
            let saturating = move |call: &Call| whole(call, rounding).clamp(lowest, highest);
            rows.push(conversion(to, &format!("_sat{suffix}"), saturating).types(from));
        }
        for &to in FLOATS {
            rows.push(conversion(to, suffix, real).types(ALL_TYPES).rounding(rounding));
        }
    }
    rows.sort_by(|a, b| a.name.cmp(&b.name));
    rows
}

fn conversion<T: Into<Truth>>(
    to: Depth,
    suffix: &str,
    reference: impl Fn(&Call) -> T + Send + Sync + 'static,
) -> Function {
    let stem = format!("convert_{}", to.cl_type());
    let row = Function::new(&format!("{stem}{suffix}"), 1, reference)
        .code(format!("{stem}{{n}}{suffix}(x)"))
        .gives(Operand::of(Kind::Fixed(to)))
        .landmarks(ENDS);
    match to {
        Depth::F16 => row.focus(|random| near_ties(random, Depth::F16)),
        Depth::F32 => row.focus(|random| near_ties(random, Depth::F32)),
        Depth::F64 => row,
        _ => row.focus(
            |random| if random.depth.is_float() { near_halves(random) } else { [random.whole(-300, 300), 0.0, 0.0] },
        ),
    }
}

/// A value of `to`, or a tie between two, or a neighbour of either in the argument's own type.
pub fn near_ties(random: &mut Random, to: Depth) -> [f64; 3] {
    if !random.depth.is_float() {
        return [random.depth.decode(random.integer(random.depth)), 0.0, 0.0];
    }
    let value = Random::new(random.bits(), to).any();
    let centre = value + random.pick(&[0.0, 0.5, 0.5]) * to.ulp(value);
    let choices = [centre, random.near(centre)];
    [random.pick(&choices), 0.0, 0.0]
}

/// NaN gives 0, and a value beyond 128 bits the nearest that fits.
fn whole(call: &Call, rounding: Rounding) -> i128 {
    if !call.depth().is_float() {
        return call.integer(0);
    }
    let rounded = match rounding {
        Rounding::Nearest => call.x().round_ties_even(),
        Rounding::TowardZero => call.x().trunc(),
        Rounding::Up => call.x().ceil(),
        Rounding::Down => call.x().floor(),
    };
    rounded as i128
}

fn real(call: &Call) -> Wide {
    let high = call.x();
    let low = if call.depth().is_float() { 0 } else { call.integer(0) - high as i128 };
    Wide { high, low: low as f64 }
}
