//! A workload at another size.

use super::Size;
use crate::case::Point;
use serde_json::{Value, json};

/// The size of a point's largest input.
pub fn size_of(point: &Point) -> Size {
    let sizes = point
        .geometries
        .iter()
        .filter(|(name, _)| *name != "table")
        .map(|(_, input)| [input.roi.width, input.roi.height]);
    let outputs = point.outputs.values().map(|output| [output.shape.width, output.shape.height]);
    sizes.max_by_key(|[width, height]| width * height).or(outputs.max()).unwrap_or([1, 1])
}

/// Inputs of the point's size get the new one, and its UV planes half of that. Pictures are mirrored out to it.
pub fn resized(mut case: Value, point: &Point, size: Size) -> Value {
    let own = size_of(point);
    if own == size {
        return case;
    }
    for (name, geometry) in point.geometries.iter().filter(|(name, _)| *name != "table") {
        let Some(input) = case["inputs"][name].as_object_mut() else { continue };
        let Some(divisor) = [1, 2].into_iter().find(|n| [geometry.roi.width * n, geometry.roi.height * n] == own)
        else {
            continue;
        };
        input.retain(|key, _| !["roi", "crop", "extend"].contains(&key.as_str()));
        let is_picture = !input.contains_key("pattern") || input.contains_key("plane");
        let divisor = if input.contains_key("plane") { 1 } else { divisor };
        input.insert(if is_picture { "extend" } else { "size" }.into(), json!(size.map(|side| side / divisor)));
    }
    // The blender's overlap keeps its width, at the right edge of the left picture.
    for (param, pictures) in [("out_width", 2), ("merge0_x", 1), ("window_x", 1), ("valid1_end", 1)] {
        if let Some(value) = case["params"][param].as_i64().filter(|_| point.op == "pyramid_blend") {
            case["params"][param] = json!(value + pictures * (size[0] as i64 - own[0] as i64));
        }
    }
    case.as_object_mut().into_iter().filter(|_| point.task.is_some()).for_each(|case| drop(case.remove("expect")));
    case.as_object_mut().into_iter().for_each(|case| case.retain(|_, value| !value.is_null()));
    case
}
