//! Each reference computes in 128 bits. Its result then wraps to the result's type.

use super::common::with_scalars;
use crate::features::builtins::call::Call;
use crate::features::builtins::function::{Function, INTEGERS, Kind, Operand};
use crate::features::builtins::random::Random;
use crate::pixels::Depth::{self, *};

const SAME: Operand = Operand::SAME;
const SCALAR: Operand = Operand::SCALAR;
const UNSIGNED: Operand = Operand::of(Kind::Unsigned);

pub fn rows() -> Vec<Function> {
    let max = || row("max", 2, |_, [x, y, _]| x.max(y)).form("of_integers");
    let min = || row("min", 2, |_, [x, y, _]| x.min(y)).form("of_integers");
    let clamp = || {
        let row = row("clamp", 3, |_, [x, low, high]| x.max(low).min(high)).form("of_integers");
        row.defined_if(|call| call.integer(1) <= call.integer(2))
    };
    vec![
        row("abs", 1, |_, [x, ..]| x.abs()).gives(UNSIGNED),
        row("abs_diff", 2, |_, [x, y, _]| (x - y).abs()).gives(UNSIGNED),
        row("add_sat", 2, |depth, [x, y, _]| saturate(x + y, depth)),
        row("sub_sat", 2, |depth, [x, y, _]| saturate(x - y, depth)),
        row("hadd", 2, |_, [x, y, _]| (x + y) >> 1),
        row("rhadd", 2, |_, [x, y, _]| (x + y + 1) >> 1),
        max(),
        with_scalars(max(), &[SAME, SCALAR]),
        min(),
        with_scalars(min(), &[SAME, SCALAR]),
        clamp(),
        with_scalars(clamp(), &[SAME, SCALAR, SCALAR]),
        row("clz", 1, |depth, [x, ..]| (depth.wrap(x).leading_zeros() + depth.bits() - 64).into()),
        row("popcount", 1, |depth, [x, ..]| depth.wrap(x).count_ones().into()),
        row("rotate", 2, rotate),
        // The product of two `ulong` may wrap, but only into the sign, which the result has no bit for.
        row("mul_hi", 2, |depth, [x, y, _]| x.wrapping_mul(y) >> depth.bits()),
        row("mad_hi", 3, |depth, [x, y, z]| (x.wrapping_mul(y) >> depth.bits()) + z),
        row("mad_sat", 3, |depth, [x, y, z]| saturate(x.saturating_mul(y).saturating_add(z), depth)),
        row("upsample", 2, |depth, [high, low, _]| high << depth.bits() | low)
            .types(&[U8, I8, U16, I16, U32, I32])
            .takes(&[SAME, UNSIGNED])
            .gives(Operand::of(Kind::Wider)),
        of_24_bits(row("mul24", 2, |_, [x, y, _]| x * y)),
        of_24_bits(row("mad24", 3, |_, [x, y, z]| x * y + z)),
    ]
}

fn row(name: &str, arity: usize, reference: fn(Depth, [i128; 3]) -> i128) -> Function {
    let on_call = move |call: &Call| reference(call.depth(), [0, 1, 2].map(|index| call.integer(index.min(arity - 1))));
    Function::new(name, arity, on_call).types(INTEGERS)
}

fn saturate(value: i128, depth: Depth) -> i128 {
    let [lowest, highest] = depth.integer_range();
    value.clamp(lowest, highest)
}

fn rotate(depth: Depth, [x, count, _]: [i128; 3]) -> i128 {
    let shifted = i128::from(depth.wrap(x)) << count.rem_euclid(depth.bits().into());
    shifted | shifted >> depth.bits()
}

/// The factors must fit in 24 bits. We also keep signed results in range, as an overflow is undefined in C.
fn of_24_bits(row: Function) -> Function {
    let is_defined = |call: &Call| {
        let [x, y] = [call.integer(0), call.integer(1)];
        let sum = x * y + if call.columns.len() == 3 { call.integer(2) } else { 0 };
        if call.depth() == U32 {
            x < 1 << 24 && y < 1 << 24
        } else {
            [x, y].iter().all(|factor| (-1 << 23..1 << 23).contains(factor))
                && [x * y, sum].iter().all(|result| i32::try_from(*result).is_ok())
        }
    };
    row.types(&[U32, I32]).defined_if(is_defined).focus(factors)
}

fn factors(random: &mut Random) -> [f64; 3] {
    let is_signed = random.depth == I32;
    let first_bits = random.whole(6, 24) as u32;
    let second_bits = if is_signed { 30 - first_bits } else { 24 };
    let mut draw = |bits: u32| {
        let value = random.bits();
        if is_signed { (value as i64 >> (64 - bits)) as f64 } else { (value >> (64 - bits)) as f64 }
    };
    [draw(first_bits), draw(second_bits), draw(30)]
}
