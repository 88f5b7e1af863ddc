//! The ways to make a candidate smaller.

use super::Tried;
use super::candidate::Candidate;
use crate::pixels::{Image, Input, Rect, Shape};
use serde_json::{Map, Value, json};
use std::cmp::Reverse;
use std::ops::Range;

/// An image is zeroed in halves, then quarters, and so on down to this many pieces.
const MOST_ZEROED_PIECES: usize = 64;
const MOST_CHANNELS_KEPT: usize = 4;

/// Each lists the cuts of one kind. The most rewarding comes first.
pub const KINDS: [fn(&Tried) -> Vec<Cut>; 6] =
    [fewer_steps, fewer_items, trims, simplifications, lower_params, zeroings];

pub enum Cut {
    /// Removes a key from the object at a JSON pointer.
    Remove {
        pointer: String,
        key: String,
    },
    /// Replaces the value at a JSON pointer.
    Set {
        pointer: String,
        value: Value,
    },
    DropSurroundings {
        input: String,
    },
    Trim {
        side: Side,
        amount: usize,
        from_start: bool,
    },
    Channels {
        from: usize,
        to: usize,
    },
    Zero {
        input: String,
        bytes: Range<usize>,
    },
}

/// The width or the height of all inputs that are `length` long there.
#[derive(Clone, PartialEq)]
pub struct Side {
    /// Leaves the other inputs whole: a table may be as long as the image by chance.
    only: Option<String>,
    /// 0 for the width, 1 for the height.
    axis: usize,
    length: usize,
}

fn size(input: &Input) -> [usize; 2] {
    [input.parent.shape().width, input.parent.shape().height]
}

/// The powers of two up to `limit`, the largest first.
fn powers_of_two(limit: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS).rev().map(|bit| 1 << bit).filter(move |power| *power <= limit)
}

/// For an operation that makes its own inputs: smaller tasks that still hold the first wrong value.
pub fn narrowings(tried: &Tried) -> Vec<Cut> {
    let Some(task) = tried.point.judge.task() else { return Vec::new() };
    let mut index = 0;
    if let Some(first) = tried.failure().and_then(|failure| failure.first.as_ref()) {
        let shape = tried.point.outputs[0].shape;
        index = (first.y * shape.width + first.x) * shape.channels + first.channel;
    }
    task.narrowed(index).into_iter().map(|value| Cut::Set { pointer: "/params".into(), value }).collect()
}

fn fewer_steps(tried: &Tried) -> Vec<Cut> {
    tried.shorter().into_iter().flatten().map(|value| Cut::Set { pointer: "/params".into(), value }).collect()
}

/// Only Oclgrind knows the answers of a smaller launch.
fn fewer_items(tried: &Tried) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let launches = tried.candidate.case["kernel"]["launches"].as_array().filter(|_| tried.candidate.is_simulated);
    for (index, launch) in launches.into_iter().flatten().enumerate() {
        for (axis, items) in launch["global"].as_array().into_iter().flatten().enumerate() {
            let group = launch["local"][axis].as_u64().unwrap_or(1) as usize;
            let pointer = format!("/kernel/launches/{index}/global/{axis}");
            let groups = (items.as_u64().unwrap_or(0) as usize).div_ceil(group);
            // Finer steps would end at the very size where a stack overflows, and there it does so only at times.
            if groups > 1 {
                cuts.push(Cut::Set { pointer, value: json!(groups.div_ceil(2) * group) });
            }
        }
    }
    cuts
}

fn trims(tried: &Tried) -> Vec<Cut> {
    let inputs = &tried.candidate.inputs;
    let mut sides = Vec::new();
    for (name, input) in inputs {
        for (axis, length) in size(input).into_iter().enumerate() {
            sides.push(Side { only: None, axis, length });
            if inputs.len() > 1 {
                sides.push(Side { only: Some(name.clone()), axis, length });
            }
        }
    }
    sides.sort_by_key(|side| (side.only.clone(), Reverse(side.length), side.axis));
    sides.dedup();
    let mut cuts = Vec::new();
    for side in sides {
        // Powers of two keep the remainders that edge bugs depend on.
        for amount in powers_of_two(side.length - 1) {
            cuts.extend([false, true].map(|from_start| Cut::Trim { side: side.clone(), amount, from_start }));
        }
    }
    cuts
}

fn simplifications(tried: &Tried) -> Vec<Cut> {
    let Candidate { case, inputs, .. } = &tried.candidate;
    let mut cuts = Vec::new();
    for (name, input) in inputs {
        if input.roi != input.parent.shape().whole() {
            cuts.push(Cut::DropSurroundings { input: name.clone() });
        }
        let from = input.parent.shape().channels;
        cuts.extend((1..from).take(MOST_CHANNELS_KEPT).map(|to| Cut::Channels { from, to }));
    }
    for section in ["inputs", "outputs"] {
        for name in case[section].as_object().into_iter().flat_map(Map::keys) {
            for key in ["offset", "pitch"] {
                cuts.push(Cut::Remove { pointer: format!("/{section}/{name}"), key: key.into() });
            }
        }
    }
    cuts
}

fn lower_params(tried: &Tried) -> Vec<Cut> {
    if tried.candidate.keeps_params {
        return Vec::new();
    }
    // An operation refuses what it cannot take. Without one, nothing says that a parameter is no divisor.
    let least = if tried.point.judge.is_op() { 0 } else { 1 };
    let mut cuts = Vec::new();
    for (name, value) in tried.candidate.case["params"].as_object().into_iter().flatten() {
        // A kernel that is not told of the change would be held to another result than it was written for.
        if tried.point.kernel.as_ref().is_some_and(|kernel| !kernel.uses(name)) {
            continue;
        }
        cuts.push(Cut::Remove { pointer: "/params".into(), key: name.clone() });
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            cuts.extend(lowerings(format!("/params/{name}/{index}"), item, least));
        }
        cuts.extend(lowerings(format!("/params/{name}"), value, least));
    }
    cuts
}

/// None unless `value` is a whole number above `least`.
fn lowerings(pointer: String, value: &Value, least: usize) -> Vec<Cut> {
    let number = value.as_u64().unwrap_or(0) as usize;
    let steps = powers_of_two(number.saturating_sub(least));
    steps.map(|step| Cut::Set { pointer: pointer.clone(), value: json!(number - step) }).collect()
}

fn zeroings(tried: &Tried) -> Vec<Cut> {
    let mut cuts = Vec::new();
    for (name, input) in &tried.candidate.inputs {
        // A user's table or struct may hold a divisor, and not even Oclgrind reports a division by zero.
        let shape = input.parent.shape();
        let is_harmless =
            tried.candidate.trimmed.contains(name) || tried.candidate.is_simulated && shape.depth.is_float();
        if tried.point.kernel.is_some() && !is_harmless {
            continue;
        }
        let whole = shape.len().next_power_of_two();
        for values in powers_of_two(whole).take_while(|values| whole / values <= MOST_ZEROED_PIECES) {
            let piece = values * shape.depth.bytes();
            for start in (0..shape.bytes()).step_by(piece) {
                cuts.push(Cut::Zero { input: name.clone(), bytes: start..shape.bytes().min(start + piece) });
            }
        }
    }
    cuts
}

impl Cut {
    /// `None` if the cut changes nothing or leaves no image.
    pub fn applied_to(&self, candidate: &Candidate) -> Option<Candidate> {
        let mut next = candidate.clone();
        match self {
            Cut::Remove { pointer, key } => _ = next.case.pointer_mut(pointer)?.as_object_mut()?.shift_remove(key)?,
            Cut::Set { pointer, value } => *next.case.pointer_mut(pointer)? = value.clone(),
            Cut::DropSurroundings { input } => next.inputs[input] = Input::whole(&candidate.inputs[input].cropped()),
            Cut::Trim { side, amount, from_start } => {
                for (name, input) in &mut next.inputs {
                    if let Some(rate) = side.rate_for(name, input)
                        && amount / rate > 0
                    {
                        *input = trimmed(input, side.axis, amount / rate, *from_start)?;
                        next.trimmed.insert(name.clone());
                    }
                }
            }
            Cut::Channels { from, to } => {
                for input in next.inputs.values_mut().filter(|input| input.parent.shape().channels == *from) {
                    let shape = Shape { channels: *to, ..input.parent.shape() };
                    input.parent = Image::from_bits(shape, |index| input.parent.bits(index / to * from + index % to));
                }
            }
            Cut::Zero { input, bytes } => {
                if candidate.inputs[input].parent.bytes()[bytes.clone()].iter().all(|byte| *byte == 0) {
                    return None;
                }
                next.inputs[input].parent.bytes_mut()[bytes.clone()].fill(0);
            }
        }
        Some(next)
    }
}

impl Side {
    /// 1 for an input that has this side, and 2 for a UV plane or a coarser level, which goes along at half the rate.
    fn rate_for(&self, name: &str, input: &Input) -> Option<usize> {
        if self.only.as_ref().is_some_and(|only| only != name) {
            return None;
        }
        [1, 2].into_iter().find(|rate| size(input)[self.axis] * rate == self.length)
    }
}

/// `None` if nothing of the input's region is left.
fn trimmed(input: &Input, axis: usize, amount: usize, from_start: bool) -> Option<Input> {
    let length = size(input)[axis];
    let kept = if from_start { amount..length } else { 0..length - amount };
    let region = span(input.roi, axis);
    let region = region.start.saturating_sub(kept.start)..region.end.min(kept.end).saturating_sub(kept.start);
    if region.is_empty() {
        return None;
    }
    let parent = input.parent.crop(with_span(input.parent.shape().whole(), axis, kept));
    Some(Input { parent, roi: with_span(input.roi, axis, region) })
}

fn span(rect: Rect, axis: usize) -> Range<usize> {
    if axis == 0 { rect.x..rect.x + rect.width } else { rect.y..rect.y + rect.height }
}

fn with_span(rect: Rect, axis: usize, span: Range<usize>) -> Rect {
    if axis == 0 {
        Rect { x: span.start, width: span.len(), ..rect }
    } else {
        Rect { y: span.start, height: span.len(), ..rect }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Depth;

    #[test]
    fn a_trim_keeps_what_is_left_of_the_region() {
        let parent = Image::from_numbers(Shape::new(6, 1, 1, Depth::U8), |index| index as f64);
        let input = Input { parent, roi: [2, 0, 3, 1].into() };
        let region =
            |amount, from_start| trimmed(&input, 0, amount, from_start).map(|it| it.cropped().bytes().to_vec());
        assert_eq!(region(1, true), Some(vec![2, 3, 4]));
        assert_eq!(region(3, true), Some(vec![3, 4]));
        assert_eq!(region(2, false), Some(vec![2, 3]));
        assert_eq!(region(4, false), None);
        assert_eq!(region(5, true), None);
    }
}
