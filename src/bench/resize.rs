//! A workload at another size.

use super::Size;
use crate::case::Point;
use serde_json::{Map, Value, json};

/// The inputs whose size a benchmark changes.
fn pictures(point: &Point) -> Vec<(&str, Size)> {
    let has_several_rows = point.geometries.values().any(|input| input.roi.height > 1);
    let mut pictures = Vec::new();
    for (name, input) in &point.geometries {
        let is_picture = match point.judge.task() {
            Some(task) => task.is_picture(name),
            // With no operation to ask, a single row beside taller inputs is taken for a table.
            None => input.roi.height > 1 || !has_several_rows,
        };
        if is_picture {
            pictures.push((name.as_str(), [input.roi.width, input.roi.height]));
        }
    }
    pictures
}

/// The size of a point's largest picture, or with none that of an output.
pub fn size_of(point: &Point) -> Size {
    let inputs = pictures(point).into_iter().map(|(_, size)| size);
    let outputs = point.outputs.values().map(|output| [output.shape.width, output.shape.height]);
    inputs.max_by_key(|[width, height]| width * height).or(outputs.max()).unwrap_or([1, 1])
}

/// Pictures of the point's size get the new one, and those of half its size, such as UV planes, half of that.
pub fn resized(mut case: Value, point: &Point, size: Size) -> Value {
    let own = size_of(point);
    if own == size {
        return case;
    }
    for (name, picture) in pictures(point) {
        let Some(input) = case["inputs"][name].as_object_mut() else { continue };
        if picture == own {
            resize_input(input, size, 1);
        } else if picture.map(|side| 2 * side) == own {
            resize_input(input, size, 2);
        }
    }
    let Some(keys) = case.as_object_mut() else { return case };
    if let Some(task) = point.judge.task() {
        if let Some(params) = keys.get_mut("params") {
            task.widen(params, size[0] as i64 - own[0] as i64);
        }
        // Known answers hold for the old size only.
        keys.remove("expect");
    }
    keys.retain(|_, value| !value.is_null());
    case
}

/// A pattern is drawn at the new size, and anything else is mirrored out to it.
fn resize_input(input: &mut Map<String, Value>, size: Size, divisor: usize) {
    input.retain(|key, _| !["roi", "crop", "extend"].contains(&key.as_str()));
    if input.contains_key("plane") {
        // A plane is taken from a whole frame.
        input.insert("extend".into(), json!(size));
    } else {
        let key = if input.contains_key("pattern") { "size" } else { "extend" };
        input.insert(key.into(), json!(size.map(|side| side / divisor)));
    }
}
