//! Numbers in a case file, as values of a depth.

use super::spec::Number;
use crate::pixels::Depth;
use crate::problem::{Problem, require, typed};
use half::f16;
use serde_json::Value;

/// Appends the bytes of `value`. A whole number never passes through `f64`, which would round one of 64 bits.
/// `type_name` is what the case calls the depth.
pub fn push_number(value: &Value, depth: Depth, type_name: &str, bytes: &mut Vec<u8>) -> Result<(), Problem> {
    let Number(number) = typed(value)?;
    match depth {
        Depth::F16 => bytes.extend(f16::from_f64(number).to_le_bytes()),
        Depth::F32 => bytes.extend((number as f32).to_le_bytes()),
        Depth::F64 => bytes.extend(number.to_le_bytes()),
        _ => {
            let whole = value.as_number().and_then(|exact| exact.as_i128()).unwrap_or(number as i128);
            let fits = number.fract() == 0.0 && whole_range(depth).contains(&whole);
            require!(fits, "", "{value} is not a value of {type_name}");
            bytes.extend(&whole.to_le_bytes()[..depth.bytes()]);
        }
    }
    Ok(())
}

fn whole_range(depth: Depth) -> std::ops::Range<i128> {
    let count = 1i128 << (8 * depth.bytes());
    if depth.range().0 < 0.0 { -count / 2..count / 2 } else { 0..count }
}

/// Refuses a fraction for an integer depth, and a finite number that is too big for the depth.
pub fn check_fits(value: f64, depth: Depth) -> Result<(), Problem> {
    let fits = match depth {
        Depth::F64 => true,
        Depth::F32 => (value as f32).is_finite() == value.is_finite(),
        Depth::F16 => f16::from_f64(value).is_finite() == value.is_finite(),
        _ => value.fract() == 0.0 && (depth.range().0..=depth.range().1).contains(&value),
    };
    require!(fits, "", "{value} is not a value of {depth}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn bytes(value: Value, depth: Depth) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        push_number(&value, depth, depth.name(), &mut bytes).ok().map(|()| bytes)
    }

    #[test]
    fn whole_numbers_keep_all_64_bits() {
        assert_eq!(bytes(json!(u64::MAX - 1), Depth::U64).unwrap(), (u64::MAX - 1).to_le_bytes());
        assert_eq!(bytes(json!(i64::MIN + 1), Depth::I64).unwrap(), (i64::MIN + 1).to_le_bytes());
    }

    #[test]
    fn a_number_outside_its_depth_is_refused() {
        for (value, depth) in [(json!(1u64 << 63), Depth::I64), (json!(-1), Depth::U32), (json!(1.5), Depth::I8)] {
            assert_eq!(bytes(value, depth), None);
        }
        assert_eq!(bytes(json!(-128), Depth::I8).unwrap(), [0x80]);
        assert_eq!(bytes(json!("inf"), Depth::I32), None);
        assert!(check_fits(65504.0, Depth::F16).is_ok() && check_fits(65520.0, Depth::F16).is_err());
    }
}
