//! A point with its pixels and its right answers, made once for all of its checks.

#[cfg(test)]
mod tests;

use crate::case::snapshot::Snapshot;
use crate::case::{Judge, Point};
use crate::pixels::Image;
use crate::task::{Allowance, Images, Inputs, Stage};
use anyhow::Result;

pub struct PointData {
    pub inputs: Inputs,
    pub input_digest: String,
    pub stages: Vec<Stage>,
    /// The outputs are placeholders, until a device has given its own.
    pub awaits_answers: bool,
    /// The outputs that start with an input's values, and not with poison.
    pub starts: Images,
    /// What a wrong value's reader should know about the answers, such as the driver that a snapshot is from.
    pub note: Option<String>,
    /// Why outputs that are found right prove nothing.
    pub not_judged: Option<String>,
}

impl PointData {
    /// An error is the fault of the case, its files or its reference command, and never a driver's.
    pub fn new(point: &Point) -> Result<Self> {
        Self::with_inputs(point, point.load_inputs()?)
    }

    pub fn with_inputs(point: &Point, inputs: Inputs) -> Result<Self> {
        let mut point_data = Self::unanswered(point, inputs);
        let answers = match &point.judge {
            Judge::Op { .. } => {
                point_data.stages = point.trace(&point_data.inputs, Allowance::default(), None);
                point_data.awaits_answers = false;
                return Ok(point_data);
            }
            _ if point.skip.is_some() => return Ok(point_data),
            Judge::Device(_) => return Ok(point_data),
            Judge::Command(command) => command.answer(point, &point_data.inputs)?,
            Judge::Snapshot => {
                let snapshot = Snapshot::current(point)?;
                point_data.note = Some(snapshot.note(point));
                snapshot.outputs(point)?
            }
            Judge::Answers(known) => {
                let loaded = known.iter().map(|(name, (source, _))| Ok((name.clone(), source.load()?.cropped())));
                loaded.collect::<Result<Images>>()?
            }
        };
        point_data.set_answers(answers);
        if point.judge.is_snapshot() {
            point_data.not_judged = point.ignore_values.clone().or_else(|| point_data.why_it_cannot_fail(point));
        }
        Ok(point_data)
    }

    /// For running a user's kernel to see what it gives. A point with an operation gets no stages.
    pub fn unanswered(point: &Point, inputs: Inputs) -> Self {
        let mut starts = point.judge.task().map(|task| task.starts()).unwrap_or_default();
        for (output, input) in &point.starts_as {
            let values = inputs[input].cropped();
            starts.insert(output.clone(), Image::from_bytes(point.outputs[output].shape, values.bytes()));
        }
        let mut placeholders = Images::new();
        if !point.judge.is_op() {
            placeholders.extend(point.outputs.iter().map(|(name, layout)| (name.clone(), Image::zeros(layout.shape))));
        }
        let input_digest = point.input_digest(&inputs);
        PointData {
            inputs,
            input_digest,
            stages: stages_of(placeholders),
            awaits_answers: true,
            starts,
            note: None,
            not_judged: None,
        }
    }

    pub fn why_it_cannot_fail(&self, point: &Point) -> Option<String> {
        super::proof::wrong_result_that_passes(point, self).map(|finding| format!("it cannot show a fault: {finding}"))
    }

    pub fn set_answers(&mut self, answers: Images) {
        self.stages = stages_of(answers);
        self.awaits_answers = false;
    }

    pub fn expected(&self, name: &str) -> &Image {
        let stage = self.stages.iter().find(|stage| stage.name == name);
        &stage.expect("a plan taps only the reference's stages").expected.image
    }

    pub fn images(&self) -> Images {
        self.stages.iter().map(|stage| (stage.name.clone(), stage.expected.image.clone())).collect()
    }

    /// Whether a device that flushes denormals to zero could not give the right answers.
    pub fn needs_denormals(&self, point: &Point) -> bool {
        let traits = point.traits();
        if traits.copies_bits || traits.allows_flushing {
            return false;
        }
        let inputs = self.inputs.values().map(|input| &input.parent);
        let stages = self.stages.iter().map(|stage| &stage.expected.image);
        inputs.chain(stages).any(Image::has_denormal)
    }
}

fn stages_of(outputs: Images) -> Vec<Stage> {
    outputs.into_iter().map(|(name, image)| Stage { name, expected: image.into(), feeds_on: false }).collect()
}
