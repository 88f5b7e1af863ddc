//! A case with its pixels at hand, and the ways to make it smaller.

use crate::case::Case;
use crate::ops::Inputs;
use crate::pixels::{Image, Input, Rect, Shape};
use crate::plan::Math;
use serde_json::{Map, Value, json};
use std::cmp::Reverse;

#[derive(Clone)]
pub struct Candidate {
    /// Of its inputs only the offset and pitch are kept here.
    pub case: Value,
    pub inputs: Inputs,
}

pub enum Cut {
    /// Removes a key from the object at this JSON pointer.
    Remove(String, String),
    /// Lowers the parameter at this JSON pointer.
    Set(String, i64),
    DropSurroundings(String),
    /// Takes `amount` columns or rows off the start or end of the inputs that are `length` long.
    Trim {
        /// Leaves the other inputs whole: a table may be as long as the image by chance.
        only: Option<String>,
        axis: usize,
        length: usize,
        amount: usize,
        from_start: bool,
    },
    Channels {
        from: usize,
        to: usize,
    },
    Zero {
        input: String,
        bytes: std::ops::Range<usize>,
    },
}

impl Candidate {
    /// The kinds of cut, the most rewarding first.
    pub const CUTS: [fn(&Candidate) -> Vec<Cut>; 4] =
        [Self::trims, Self::simplifications, Self::lower_params, Self::zeroings];

    pub fn new(case: &Case, index: usize, variant: &str, math: Math) -> anyhow::Result<Self> {
        let (mut value, point) = (case.point_value(index), case.point(index));
        (value["variants"], value["math"]) = (json!([variant]), json!([math]));
        let is_spent =
            |key: &str| ["tier", "constant_output"].contains(&key) || key == "expect" && point.task.is_some();
        value.as_object_mut().into_iter().for_each(|fields| fields.retain(|key, _| !is_spent(key)));
        let inputs = value.get_mut("inputs").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
        inputs
            .filter_map(Value::as_object_mut)
            .for_each(|input| input.retain(|key, _| key == "offset" || key == "pitch"));
        Ok(Candidate { case: value, inputs: point.load_inputs()? })
    }

    /// The case, with `pixels` giving the keys that say what each input holds.
    pub fn described(&self, mut pixels: impl FnMut(&str, &Image) -> Value) -> Value {
        let mut case = self.case.clone();
        for (name, Input { parent, roi }) in &self.inputs {
            let input = &mut case["inputs"][name];
            if *roi != parent.shape().whole() {
                input["roi"] = json!([roi.x, roi.y, roi.width, roi.height]);
            }
            pixels(name, parent).as_object().into_iter().flatten().for_each(|(key, value)| input[key] = value.clone());
        }
        case
    }

    /// The case with stand-in patterns of the right shapes.
    pub fn description(&self) -> Value {
        self.described(|_, image| {
            let Shape { width, height, channels, depth } = image.shape();
            json!({"pattern": "constant", "size": [width, height], "channels": channels, "depth": depth})
        })
    }

    fn trims(&self) -> Vec<Cut> {
        let mut sides = Vec::new();
        for (name, input) in &self.inputs {
            let Shape { width, height, .. } = input.parent.shape();
            let alone = (self.inputs.len() > 1).then(|| name.clone());
            sides.extend([None, alone].into_iter().flat_map(|only| [(only.clone(), width, 0), (only, height, 1)]));
        }
        sides.sort_by_key(|(only, length, axis)| (only.clone(), Reverse(*length), *axis));
        sides.dedup();
        let mut cuts = Vec::new();
        for (only, length, axis) in sides {
            // Powers of two keep the remainders that edge bugs depend on.
            for amount in (0..usize::BITS).rev().map(|bit| 1 << bit).filter(|amount| *amount < length) {
                cuts.extend([false, true].map(|from_start| Cut::Trim {
                    only: only.clone(),
                    axis,
                    length,
                    amount,
                    from_start,
                }));
            }
        }
        cuts
    }

    fn simplifications(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for (name, input) in &self.inputs {
            let from = input.parent.shape().channels;
            cuts.extend((input.roi != input.parent.shape().whole()).then(|| Cut::DropSurroundings(name.clone())));
            cuts.extend((1..from.min(5)).map(|to| Cut::Channels { from, to }));
        }
        for section in ["inputs", "outputs"] {
            for name in self.case[section].as_object().into_iter().flat_map(Map::keys) {
                cuts.extend(["offset", "pitch"].map(|key| Cut::Remove(format!("/{section}/{name}"), key.into())));
            }
        }
        cuts
    }

    fn lower_params(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for (name, value) in self.case["params"].as_object().into_iter().flatten() {
            cuts.push(Cut::Remove("/params".into(), name.clone()));
            let items = value
                .as_array()
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(i, item)| (format!("/params/{name}/{i}"), item));
            for (pointer, n) in items
                .chain([(format!("/params/{name}"), value)])
                .filter_map(|(pointer, item)| Some((pointer, item.as_i64()?)))
            {
                let steps = (0..63).rev().map(|bit| 1 << bit).filter(|step| *step <= n);
                cuts.extend(steps.map(|step| Cut::Set(pointer.clone(), n - step)));
            }
        }
        cuts
    }

    /// Halves, quarters and so on, down to single values in a small image.
    fn zeroings(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        for (name, input) in &self.inputs {
            let (values, size) = (input.parent.shape().len(), input.parent.shape().depth.bytes());
            for run in (0..7).map(|halvings| values.next_power_of_two() >> halvings).filter(|run| *run > 0) {
                let runs = (0..values).step_by(run).map(|start| start * size..(start + run).min(values) * size);
                cuts.extend(runs.map(|bytes| Cut::Zero { input: name.clone(), bytes }));
            }
        }
        cuts
    }

    /// `None` if the cut changes nothing or leaves no image.
    pub fn after(&self, cut: &Cut) -> Option<Candidate> {
        let mut next = self.clone();
        match cut {
            Cut::Remove(pointer, key) => drop(next.case.pointer_mut(pointer)?.as_object_mut()?.shift_remove(key)?),
            Cut::Set(pointer, value) => *next.case.pointer_mut(pointer)? = json!(value),
            Cut::DropSurroundings(name) => next.inputs[name] = Input::whole(&self.inputs[name].cropped()),
            &Cut::Trim { ref only, axis, length, amount, from_start } => {
                for (_, input) in
                    next.inputs.iter_mut().filter(|(name, _)| only.as_ref().is_none_or(|only| only == *name))
                {
                    let own = [input.parent.shape().width, input.parent.shape().height][axis];
                    // A UV plane or a coarser level goes along at half the rate.
                    if let Some(divisor) = [1, 2].into_iter().find(|divisor| own * divisor == length) {
                        *input = trimmed(input, axis, amount / divisor, from_start)?;
                    }
                }
            }
            &Cut::Channels { from, to } => {
                for input in next.inputs.values_mut().filter(|input| input.parent.shape().channels == from) {
                    let shape = Shape { channels: to, ..input.parent.shape() };
                    input.parent =
                        Image::from_numbers(shape, |index| input.parent.number(index / to * from + index % to));
                }
            }
            Cut::Zero { input, bytes } => {
                self.inputs[input].parent.bytes()[bytes.clone()].iter().find(|byte| **byte != 0)?;
                next.inputs[input].parent.bytes_mut()[bytes.clone()].fill(0);
            }
        }
        Some(next)
    }
}

fn trimmed(input: &Input, axis: usize, amount: usize, from_start: bool) -> Option<Input> {
    let (shape, Rect { x, y, width, height }) = (input.parent.shape(), input.roi);
    let (mut kept, mut roi) = ([0, 0, shape.width, shape.height], [x, y, width, height]);
    (kept[axis], kept[axis + 2]) = (if from_start { amount } else { 0 }, kept[axis + 2] - amount);
    let (start, end) = (roi[axis].max(kept[axis]), (roi[axis] + roi[axis + 2]).min(kept[axis] + kept[axis + 2]));
    (roi[axis], roi[axis + 2]) = (start - kept[axis], end.checked_sub(start).filter(|length| *length > 0)?);
    Some(Input { parent: input.parent.crop(kept.into()), roi: roi.into() })
}
