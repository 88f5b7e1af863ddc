//! Arguments that a case writes out: a list of calls, each a list of arguments, each a number or a list of lanes.

use super::call::Column;
use super::overload::{Overload, Vector};
use super::specials::bits_of;
use crate::pixels::Depth;
use crate::problem::{Problem, require};
use serde_json::Value;
use std::ops::Range;

pub fn read(overload: Overload, calls: &[Value]) -> Result<Vec<Column>, Problem> {
    require!(!calls.is_empty(), "", "give at least one call, such as [[1.5]]");
    let mut columns: Vec<Column> = overload.arguments().map(|vector| Column { vector, bits: Vec::new() }).collect();
    for (index, call) in calls.iter().enumerate() {
        let arguments = as_list(call);
        let name = &overload.function.name;
        require!(arguments.len() == columns.len(), index.to_string(), "`{name}` takes {} arguments", columns.len());
        for (column, argument) in columns.iter_mut().zip(arguments) {
            let Vector { depth, lanes } = column.vector;
            require!(as_list(argument).len() == lanes, index.to_string(), "{argument} must have {lanes} lanes");
            for number in as_list(argument) {
                let problem = || Problem::at(&index.to_string(), format!("{number} is no value of the type {depth}"));
                column.bits.push(read_number(number, depth).ok_or_else(problem)?);
            }
        }
    }
    Ok(columns)
}

fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A text that starts with `0x` gives the bits.
fn read_number(number: &Value, depth: Depth) -> Option<u64> {
    if let Some(digits) = number.as_str().and_then(|text| text.strip_prefix("0x")) {
        return u64::from_str_radix(digits, 16).ok().filter(|bits| depth.wrap((*bits).into()) == *bits);
    }
    if depth.is_float() {
        let special = || number.as_str()?.parse::<f64>().ok();
        return number.as_f64().or_else(special).map(|value| bits_of(value, depth));
    }
    let [lowest, highest] = depth.integer_range();
    let value = number.as_number()?.as_i128()?;
    (lowest..=highest).contains(&value).then(|| depth.wrap(value))
}

/// The calls of some work items. With `lane`, they are scalar calls of that lane alone.
pub fn write(columns: &[Column], items: Range<usize>, lane: Option<usize>) -> Value {
    let argument = |column: &Column, item: usize| {
        let number = |bits: &u64| write_number(*bits, column.vector.depth);
        if lane.is_some() || column.vector.lanes == 1 {
            number(&column.bits[column.index(item, lane.unwrap_or(0))])
        } else {
            column.item(item).iter().map(number).collect()
        }
    };
    items.map(|item| columns.iter().map(|column| argument(column, item)).collect::<Value>()).collect()
}

fn write_number(bits: u64, depth: Depth) -> Value {
    let value = depth.decode(bits);
    if value.is_nan() {
        format!("{bits:#x}").into()
    } else if value.is_infinite() {
        value.to_string().into()
    } else {
        // The shortest text reads best, and gives the same bits again.
        serde_json::from_str(&depth.text(bits)).unwrap_or_default()
    }
}
