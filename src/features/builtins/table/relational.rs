//! Comparisons, and the functions that choose among lanes and bits.

use crate::features::builtins::call::Call;
use crate::features::builtins::function::{ALL_TYPES, Draw, Function, Kind, Operand};
use crate::features::builtins::random::Random;
use crate::pixels::Depth;

const SAME: Operand = Operand::SAME;

pub fn rows() -> Vec<Function> {
    vec![
        test("isequal", 2, |call| call.x() == call.y()).focus(often_equal),
        test("isnotequal", 2, |call| call.x() != call.y()).focus(often_equal),
        test("isgreater", 2, |call| call.x() > call.y()),
        test("isgreaterequal", 2, |call| call.x() >= call.y()),
        test("isless", 2, |call| call.x() < call.y()),
        test("islessequal", 2, |call| call.x() <= call.y()),
        test("islessgreater", 2, |call| is_ordered(call) && call.x() != call.y()),
        test("isordered", 2, is_ordered),
        test("isunordered", 2, |call| !is_ordered(call)),
        test("isfinite", 1, |call| call.x().is_finite()),
        test("isinf", 1, |call| call.x().is_infinite()),
        test("isnan", 1, |call| call.x().is_nan()),
        test("isnormal", 1, |call| call.x().is_finite() && call.x().abs() >= call.depth().smallest_normal()),
        test("signbit", 1, |call| call.has_top_bit(0)),
        of_top_bits("any", |call| call.all_lanes().any(|lane| lane.has_top_bit(0))),
        of_top_bits("all", |call| call.all_lanes().all(|lane| lane.has_top_bit(0))),
        select(Kind::Signed),
        select(Kind::Unsigned).form("by_unsigned"),
        moving("bitselect", 3, |call| call.bits(0) & !call.bits(2) | call.bits(1) & call.bits(2)),
    ]
}

fn often_equal(random: &mut Random) -> [f64; 3] {
    let [x, other] = [random.everyday(), random.everyday()];
    [x, random.pick(&[x, x, other]), 0.0]
}

/// A row for each width of the vectors that are taken from. A check's own width is that of the mask and the result.
pub fn shuffles() -> Vec<Function> {
    let mut rows = Vec::new();
    for lanes in [2, 4, 8, 16] {
        let source = SAME.with_lanes(lanes);
        let mask = Operand::of(Kind::Unsigned);
        let forms = [
            moving("shuffle", 2, shuffle).takes(&[source, mask]),
            moving("shuffle2", 3, shuffle).takes(&[source, source, mask]),
        ];
        rows.extend(forms.map(|row| row.form(&format!("from_{lanes}")).widths(&[2, 4, 8, 16]).across_lanes()));
    }
    rows
}

/// True is 1 for a scalar, and all bits set in a vector.
fn test(name: &str, arity: usize, holds: fn(&Call) -> bool) -> Function {
    let reference = move |call: &Call| i128::from(holds(call)) * if call.overload.lanes == 1 { 1 } else { -1 };
    Function::new(name, arity, reference).gives(Operand::of(Kind::Answer))
}

fn is_ordered(call: &Call) -> bool {
    !call.x().is_nan() && !call.y().is_nan()
}

fn of_top_bits(name: &str, holds: fn(&Call) -> bool) -> Function {
    Function::new(name, 1, move |call| i128::from(holds(call)))
        .types(&[Depth::I8, Depth::I16, Depth::I32, Depth::I64])
        .gives(Operand::INT.with_lanes(1))
        .across_lanes()
        .draw(Draw::TopBits)
}

pub fn moving(name: &str, arity: usize, bits: fn(&Call) -> u64) -> Function {
    Function::new(name, arity, move |call| i128::from(bits(call))).types(ALL_TYPES).draw(Draw::Bits)
}

/// A scalar asks whether the condition is zero. A vector asks for its top bit.
fn select(condition: Kind) -> Function {
    let chosen = |call: &Call| {
        let holds = if call.overload.lanes == 1 { call.bits(2) != 0 } else { call.has_top_bit(2) };
        call.bits(usize::from(holds))
    };
    moving("select", 3, chosen).takes(&[SAME, SAME, Operand::of(condition)])
}

/// The mask's higher bits are ignored.
fn shuffle(call: &Call) -> u64 {
    let sources = call.columns.len() - 1;
    let lanes = call.columns[0].vector.lanes;
    let chosen = call.bits(sources) as usize % (sources * lanes);
    call.in_lane(chosen % lanes).bits(chosen / lanes)
}
