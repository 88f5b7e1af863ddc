use crate::case::Point;
use crate::ops::{Allowance, Images, Inputs, Stage};
use crate::pixels::Image;
use anyhow::Result;

/// A point with its pixels and its right answers, made once for all of its checks.
pub struct Subject {
    pub inputs: Inputs,
    pub input_digest: String,
    pub stages: Vec<Stage>,
    /// The outputs are placeholders, until the device that `agree_with` names has given its own.
    pub awaits_answers: bool,
    /// The outputs that start with an input's values, and not with poison.
    pub starts: Images,
    /// What a wrong value's reader should know about the answers, such as the driver that a snapshot is from.
    pub note: Option<String>,
}

impl Subject {
    pub fn new(point: &Point) -> Result<Self> {
        Self::with_inputs(point, point.load_inputs()?)
    }

    pub fn with_inputs(point: &Point, inputs: Inputs) -> Result<Self> {
        let (input_digest, stages) = (point.input_digest(&inputs), point.trace(&inputs, Allowance::default(), None));
        let mut subject =
            Subject { inputs, input_digest, stages, awaits_answers: false, starts: Images::new(), note: None };
        if point.task.is_none() {
            let answer = |(name, layout): (&String, &crate::pixels::Layout)| {
                let known = point.expect.get(name).map(|(source, _)| source.load()).transpose()?;
                Ok((name.clone(), known.map_or_else(|| Image::zeros(layout.shape), |input| input.cropped())))
            };
            subject.set_answers(point.outputs.iter().map(answer).collect::<Result<_>>()?);
            subject.awaits_answers = point.agree_with.is_some();
        }
        Ok(subject)
    }

    pub fn set_answers(&mut self, answers: Images) {
        self.stages =
            answers.into_iter().map(|(name, image)| Stage { name, expected: image.into(), feeds_on: false }).collect();
        self.awaits_answers = false;
    }

    pub fn expected(&self, name: &str) -> &Image {
        &self
            .stages
            .iter()
            .find(|stage| stage.name == name)
            .expect("a plan taps only the reference's stages")
            .expected
            .image
    }

    pub fn images(&self) -> Images {
        self.stages.iter().map(|stage| (stage.name.clone(), stage.expected.image.clone())).collect()
    }

    pub fn needs_denormals(&self, point: &Point) -> bool {
        !point.traits().copies_bits
            && self
                .inputs
                .values()
                .map(|input| &input.parent)
                .chain(self.stages.iter().map(|stage| &stage.expected.image))
                .any(Image::has_denormal)
    }
}
