//! Scalars, vectors, arrays and structs as the bytes that OpenCL C lays them out in.

use super::expression::Scope;
use crate::case::number::push_number;
use crate::names::unknown;
use crate::pixels::Depth;
use crate::problem::{Problem, require};
use serde_json::Value;

const SCALARS: [Depth; 11] = {
    use Depth::*;
    [I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64]
};
const OTHER_FORMS: [&str; 10] =
    ["int2", "float4", "struct", "packed_struct", "bytes", "pointer", "local", "sampler", "image", "part"];

pub struct Encoded {
    pub bytes: Vec<u8>,
    /// What its offset in a struct must be a multiple of.
    alignment: usize,
    pub has_double: bool,
}

/// A scalar or vector type, such as `float8`.
#[derive(Clone, Copy)]
pub struct BuiltInType {
    scalar: Depth,
    lanes: usize,
}

impl BuiltInType {
    pub fn parse(name: &str) -> Option<Self> {
        let scalar_name = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let scalar = SCALARS.into_iter().find(|depth| depth.cl_type() == scalar_name)?;
        let lanes = match &name[scalar_name.len()..] {
            "" => 1,
            digits @ ("2" | "3" | "4" | "8" | "16") => digits.parse().ok()?,
            _ => return None,
        };
        Some(BuiltInType { scalar, lanes })
    }

    /// Also its alignment. A vector of three takes the room of four.
    pub fn bytes(self) -> usize {
        self.scalar.bytes() * self.lanes.next_power_of_two()
    }

    /// Appends one value: a number, or a list of as many as there are lanes.
    fn push(self, name: &str, value: &Value, bytes: &mut Vec<u8>) -> Result<(), Problem> {
        let lanes = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        require!(lanes.len() == self.lanes, "", "`{name}` takes {} values, not {}", self.lanes, lanes.len());
        let end = bytes.len() + self.bytes();
        let scalar_name = format!("`{}`", self.scalar.cl_type());
        for lane in lanes {
            let number = lane.as_bool().map_or_else(|| lane.clone(), |flag| u8::from(flag).into());
            push_number(&number, self.scalar, &scalar_name, bytes)?;
        }
        bytes.resize(end, 0);
        Ok(())
    }
}

/// The key and the value of a mapping that has one.
pub fn only_entry(value: &Value) -> Option<(&str, &Value)> {
    let fields = value.as_object().filter(|fields| fields.len() == 1)?;
    fields.iter().next().map(|(key, value)| (key.as_str(), value))
}

/// `typed_value` is `{TYPE: value}`, where the type may also be an array, a struct or `bytes`.
pub fn encode(typed_value: &Value, scope: &Scope) -> Result<Encoded, Problem> {
    match only_entry(typed_value) {
        Some((key @ ("struct" | "packed_struct"), fields)) => {
            encode_struct(fields, key == "packed_struct", scope).map_err(|problem| problem.under(key))
        }
        Some(("bytes", digits)) => encode_hex(digits),
        Some((type_name, value)) => encode_numbers(type_name, &scope.evaluate(value)?),
        None => Err(Problem::at("", "expected one type and its value, such as {int: 3} or {struct: [...]}")),
    }
}

/// Each field starts at a multiple of its alignment, and the size is a multiple of the largest. Padding is zero.
fn encode_struct(fields: &Value, is_packed: bool, scope: &Scope) -> Result<Encoded, Problem> {
    let Some(fields) = fields.as_array().filter(|fields| !fields.is_empty()) else {
        return Err(Problem::at("", "a struct is a list of its fields, such as [{int: 3}, {float2: [1, 2]}]"));
    };
    let mut whole = Encoded { bytes: Vec::new(), alignment: 1, has_double: false };
    for (index, field) in fields.iter().enumerate() {
        let field = encode(field, scope).map_err(|problem| problem.under(&index.to_string()))?;
        let alignment = if is_packed { 1 } else { field.alignment };
        whole.bytes.resize(whole.bytes.len().next_multiple_of(alignment), 0);
        whole.bytes.extend(field.bytes);
        whole.alignment = whole.alignment.max(alignment);
        whole.has_double |= field.has_double;
    }
    whole.bytes.resize(whole.bytes.len().next_multiple_of(whole.alignment), 0);
    Ok(whole)
}

fn encode_hex(digits: &Value) -> Result<Encoded, Problem> {
    let not_hex = || Problem::at("", "`bytes` takes pairs of hex digits in quotes, such as \"0a00ff3f\"");
    let digits = digits.as_str().ok_or_else(not_hex)?.chars().filter(|c| !c.is_whitespace());
    let digits: Vec<u32> = digits.map(|c| c.to_digit(16)).collect::<Option<_>>().ok_or_else(not_hex)?;
    if digits.is_empty() || !digits.len().is_multiple_of(2) {
        return Err(not_hex());
    }
    let bytes = digits.chunks(2).map(|pair| (16 * pair[0] + pair[1]) as u8).collect();
    Ok(Encoded { bytes, alignment: 1, has_double: false })
}

/// A built-in type, or an array of one, such as `float4[3]`.
fn encode_numbers(type_name: &str, value: &Value) -> Result<Encoded, Problem> {
    let array = type_name.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let element_name = array.map_or(type_name, |(element, _)| element);
    let Some(element) = BuiltInType::parse(element_name) else {
        let known = SCALARS.into_iter().map(Depth::cl_type).chain(OTHER_FORMS);
        return Err(Problem::at("", unknown("type of argument", element_name, known)));
    };
    let mut bytes = Vec::new();
    match array {
        None => element.push(element_name, value, &mut bytes)?,
        Some((_, length)) => {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let fits = !items.is_empty() && length.parse() == Ok(items.len());
            require!(fits, "", "`{type_name}` takes a list of {length}, not of {}", items.len());
            for item in items {
                element.push(element_name, item, &mut bytes)?;
            }
        }
    }
    Ok(Encoded { bytes, alignment: element.bytes(), has_double: element.scalar == Depth::F64 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn hex(value: Value) -> String {
        match encode(&value, &Scope::default()) {
            Ok(encoded) => encoded.bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
            Err(problem) => problem.message,
        }
    }

    #[test]
    fn values_are_laid_out_as_opencl_c_does() {
        let table = [
            (json!({"half2": [1, -2]}), "003c 00c0"),
            (json!({"ulong": u64::MAX - 1}), "feffffffffffffff"),
            (json!({"struct": [{"char": 1}, {"int": 2}, {"char": true}]}), "01000000 02000000 01000000"),
            (json!({"packed_struct": [{"char": 1}, {"int": 2}]}), "01 02000000"),
            (json!({"struct": [{"char": 1}, {"short3": [2, 3, 4]}]}), "0100000000000000 0200030004000000"),
            (json!({"struct": [{"char": 1}, {"short[2]": [2, 3]}]}), "0100 0200 0300"),
            (json!({"struct": [{"struct": [{"short": 1}, {"char": 2}]}, {"char": 3}]}), "0100 0200 0300"),
            (json!({"struct": [{"char": 1}, {"packed_struct": [{"short": 2}]}]}), "01 0200"),
            (json!({"char3[2]": [[1, 2, 3], [4, 5, "2 * 3"]]}), "01020300 04050600"),
            (json!({"bytes": "0A ff"}), "0aff"),
        ];
        for (value, bytes) in table {
            assert_eq!(hex(value.clone()), bytes.replace(' ', ""), "{value}");
        }
    }

    #[test]
    fn a_value_that_does_not_fit_its_type_is_refused() {
        assert_eq!(hex(json!({"uchar": 256})), "256 is not a value of `uchar`");
        assert_eq!(hex(json!({"int[3]": [1, 2]})), "`int[3]` takes a list of 3, not of 2");
        assert!(hex(json!({"bytes": 1000})).contains("in quotes"));
        assert!(hex(json!({"bytes": "abc"})).contains("pairs"));
        assert!(hex(json!({"struct": {"int": 1}})).contains("a list of its fields"));
    }
}
