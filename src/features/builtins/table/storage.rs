//! `vloadn`, `vstoren` and their kin for halves, in each address space.
//!
//! A row for global or constant memory works on the check's own buffers. The others go through the work item's slot,
//! whose other side is read or written lane by lane, so that a load and a store cannot hide each other's mistakes.

use super::conversions::{ROUNDINGS, near_ties};
use super::relational::moving;
use crate::features::builtins::function::{Draw, Function, Kind, Operand, VECTORS};
use crate::pixels::Depth;

const HALF: Operand = Operand::of(Kind::Fixed(Depth::F16));

/// Where in a slot the vector at offset 1 lies.
#[derive(Clone, Copy)]
enum Alignment {
    /// The pointer is aligned to one value only.
    Scalar,
    /// It is aligned to the vector, and 3 lanes take the room of 4.
    Vector,
}

pub fn rows() -> Vec<Function> {
    let copy = |name| moving(name, 1, |call| call.bits(0)).widths(VECTORS);
    let mut rows = vec![
        copy("vloadn").code("vload{n}(i, (global const {T} *)xs)"),
        copy("vloadn").form("constant").code("vload{n}(i, (constant {T} *)table)"),
        copy("vstoren").code("vstore{n}(x, i, (global {T} *)dst);"),
        load_half("vload_half").code("vload_half{n}(i, (global const half *)xs)"),
        load_half("vload_half").form("constant").draw(Draw::Bits).code("vload_half{n}(i, (constant half *)table)"),
    ];
    for (suffix, rounding) in ROUNDINGS {
        let code = format!("vstore_half{{n}}{suffix}(x, i, (global half *)dst);");
        rows.push(store_half(&format!("vstore_half{suffix}")).rounding(rounding).code(code));
        let code = staged_store(&format!("vstorea_half{{n}}{suffix}"), "global", "half", Alignment::Vector);
        rows.push(store_half(&format!("vstorea_half{suffix}")).widths(VECTORS).rounding(rounding).code(code));
    }
    let code = staged_load("vloada_half{n}", "global", "half", Alignment::Vector);
    rows.push(load_half("vloada_half").widths(VECTORS).code(code));
    for space in ["local", "private"] {
        let forms = [
            copy("vloadn").code(staged_load("vload{n}", space, "{T}", Alignment::Scalar)),
            copy("vstoren").code(staged_store("vstore{n}", space, "{T}", Alignment::Scalar)),
            load_half("vload_half").code(staged_load("vload_half{n}", space, "half", Alignment::Scalar)),
            store_half("vstore_half").code(staged_store("vstore_half{n}", space, "half", Alignment::Scalar)),
            load_half("vloada_half").widths(VECTORS).code(staged_load(
                "vloada_half{n}",
                space,
                "half",
                Alignment::Vector,
            )),
            store_half("vstorea_half").widths(VECTORS).code(staged_store(
                "vstorea_half{n}",
                space,
                "half",
                Alignment::Vector,
            )),
        ];
        rows.extend(forms.map(|row| row.form(space)));
    }
    rows
}

fn load_half(name: &str) -> Function {
    let focus = |random: &mut crate::features::builtins::random::Random| [Depth::F16.decode(random.bits()), 0.0, 0.0];
    Function::unary(name, |x| x).types(&[Depth::F32]).takes(&[HALF]).focus(focus)
}

fn store_half(name: &str) -> Function {
    Function::unary(name, |x| x)
        .types(&[Depth::F32, Depth::F64])
        .gives(HALF)
        .focus(|random| near_ties(random, Depth::F16))
        .landmarks(&[65504.0, 65520.0, 65536.0, 6.103515625e-5, 5.960464477539063e-8, 2.9802322387695312e-8])
}

/// The parts of code that goes through a slot.
struct Slot {
    /// The type in which single lanes are moved. A device without fp16 has no variables of `half`.
    lane: &'static str,
    declaration: String,
    /// What a function is given, with an offset of 1.
    pointer: String,
    /// The start of a loop over the lanes `k`, and the place of that lane in the slot.
    each_lane: &'static str,
    place: &'static str,
}

impl Slot {
    fn new(space: &str, element: &'static str, alignment: Alignment) -> Self {
        let lane = if element == "half" { "ushort" } else { element };
        let (start, place) = match alignment {
            Alignment::Scalar => ("(slot + 1)", "slot[1 + {lanes} + k]"),
            Alignment::Vector => ("slot", "slot[vec_step(x) + k]"),
        };
        Slot {
            lane,
            declaration: format!("{space} {lane} *slot = ({space} {lane} *){space}_slot"),
            pointer: format!("({space} {element} *){start}"),
            each_lane: "for (int k = 0; k < {lanes}; k++)",
            place,
        }
    }
}

fn staged_load(function: &str, space: &str, element: &'static str, alignment: Alignment) -> String {
    let Slot { lane, declaration, pointer, each_lane, place } = Slot::new(space, element, alignment);
    format!(
        "{declaration}; {each_lane} {place} = ((global const {lane} *)xs)[i * {{lanes}} + k]; {function}(1, {pointer})"
    )
}

fn staged_store(function: &str, space: &str, element: &'static str, alignment: Alignment) -> String {
    let Slot { lane, declaration, pointer, each_lane, place } = Slot::new(space, element, alignment);
    format!(
        "{declaration}; {function}(x, 1, {pointer}); {each_lane} ((global {lane} *)dst)[i * {{lanes}} + k] = {place};"
    )
}
