//! Second results, which a function stores through a pointer.

use super::{exact, hyperbolic, trigonometric};
use crate::features::builtins::function::{Function, Kind};

/// The forms that store into global and local memory. Those for private memory stand beside their functions.
pub fn rows() -> Vec<Function> {
    let second_results = [
        exact::fract_floor,
        exact::modf_whole,
        exact::frexp_exponent,
        exact::remquo_quotient,
        trigonometric::sincos_cosine,
        hyperbolic::lgamma_r_sign,
    ];
    let mut rows = Vec::new();
    for second_result in second_results {
        for space in ["global", "local"] {
            let row = second_result();
            let pointer = format!("{space} {} *", stored_type(&row));
            let code = format!("{pointer}stored = ({pointer}){space}_slot; {}", call(&row, "stored", "*stored"));
            rows.push(row.form(space).code(code));
        }
    }
    rows
}

pub fn stored_privately(row: Function) -> Function {
    let code = format!("{} stored; {}", stored_type(&row), call(&row, "&stored", "stored"));
    row.code(code)
}

fn stored_type(row: &Function) -> &'static str {
    if row.result.kind == Kind::Same { "{T}{n}" } else { "int{n}" }
}

fn call(row: &Function, pointer: &str, value: &str) -> String {
    match row.builtin.as_str() {
        // Only the quotient's lowest 7 bits and its sign are defined.
        "remquo" => format!("remquo(x, y, {pointer}); {value} % 128"),
        name => format!("{name}(x, {pointer}); {value}"),
    }
}
