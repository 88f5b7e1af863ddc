//! Scalar and vector arguments.

use super::expression::Scope;
use crate::case::spec::Number;
use crate::names::unknown;
use crate::plan::Arg;
use crate::problem::{Problem, require, typed};
use serde_json::Value;

const SCALARS: [&str; 10] = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"];

/// The scalar type and the lanes of a built-in type such as `float8`.
pub fn split_type(cl_type: &str) -> Option<(&str, usize)> {
    let scalar = cl_type.trim_end_matches(|c: char| c.is_ascii_digit());
    let lanes = [("", 1), ("2", 2), ("3", 3), ("4", 4), ("8", 8), ("16", 16)]
        .into_iter()
        .find(|(text, _)| *text == &cl_type[scalar.len()..]);
    Some((scalar, lanes?.1)).filter(|_| SCALARS.contains(&scalar))
}

pub fn encode(cl_type: &str, value: &Value, scope: &Scope) -> Result<Arg, Problem> {
    let kinds = SCALARS.into_iter().chain(["int2", "float4", "local", "sampler", "image"]);
    let (scalar, lanes) =
        split_type(cl_type).ok_or_else(|| Problem::at("", unknown("type of argument", cl_type, kinds)))?;
    let mut values = match scope.evaluate(value)? {
        Value::Array(values) => values,
        single => vec![single],
    };
    require!(values.len() == lanes, "", "`{cl_type}` takes {lanes} values, not {}", values.len());
    // A vector of three takes the room of four.
    values.resize(lanes.next_power_of_two(), 0.into());
    let bytes: Vec<Vec<u8>> = values.iter().map(|value| encode_lane(scalar, value)).collect::<Result<_, _>>()?;
    Ok(Arg::value(cl_type, &bytes.concat()))
}

fn encode_lane(scalar: &str, value: &Value) -> Result<Vec<u8>, Problem> {
    let number =
        value.as_bool().map_or_else(|| typed::<Number>(value).map(|number| number.0), |flag| Ok(flag.into()))?;
    let bytes = match scalar.trim_start_matches('u') {
        "float" => return Ok((number as f32).to_le_bytes().into()),
        "double" => return Ok(number.to_le_bytes().into()),
        "char" => 1,
        "short" => 2,
        "int" => 4,
        _ => 8,
    };
    let whole = value.as_number().and_then(|exact| exact.as_i128()).unwrap_or(number as i128);
    let range =
        if scalar.starts_with('u') { 0..1 << (8 * bytes) } else { -(1 << (8 * bytes - 1))..1 << (8 * bytes - 1) };
    require!(number.fract() == 0.0 && range.contains(&whole), "", "{value} is not a value of `{scalar}`");
    Ok(whole.to_le_bytes()[..bytes].into())
}
