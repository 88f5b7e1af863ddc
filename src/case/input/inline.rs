//! Images whose values stand in the case file.

use crate::case::number::{check_fits, push_number};
use crate::pixels::{Depth, Image, Shape};
use crate::problem::Problem;
use serde_json::Value;

pub fn inline_image(values: &Value, depth: Depth) -> Result<Image, Problem> {
    let first_lists = std::iter::successors(values.as_array(), |list| list.first()?.as_array());
    let lengths: Vec<usize> = first_lists.map(Vec::len).collect();
    let shape = match *lengths {
        [width] => Shape::new(width, 1, 1, depth),
        [height, width] => Shape::new(width, height, 1, depth),
        [height, width, channels] => Shape::new(width, height, channels, depth),
        _ => return Err(Problem::at("", "`values` must be a row, a list of rows, or a list of rows of pixels")),
    };
    let shape = shape.checked().map_err(|why| Problem::at("", why))?;
    let mut bytes = Vec::new();
    flatten(values, &lengths, depth, &mut bytes)?;
    Ok(Image::from_bytes(shape, &bytes))
}

/// `lengths` are those that `value` and the lists within it must have. With none left it is a number.
fn flatten(value: &Value, lengths: &[usize], depth: Depth, bytes: &mut Vec<u8>) -> Result<(), Problem> {
    let Some((length, inner_lengths)) = lengths.split_first() else {
        if let Some(number) = value.as_f64() {
            check_fits(number, depth)?;
        }
        return push_number(value, depth, depth.name(), bytes);
    };
    let Some(items) = value.as_array().filter(|items| items.len() == *length) else {
        return Err(Problem::at("", format!("expected a list of {length}, like the first")));
    };
    for (index, item) in items.iter().enumerate() {
        flatten(item, inner_lengths, depth, bytes).map_err(|problem| problem.under(&index.to_string()))?;
    }
    Ok(())
}
