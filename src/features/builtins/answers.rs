//! What one check's output is held to on one device.

use super::answer::{Answer, Leeway, alternatives};
use super::call::{Arithmetic, Call, Column, Truth};
use super::harm::{self, WrongCall};
use super::overload::Overload;
use super::tally::Tally;
use crate::pixels::{Image, Shape};
use crate::record::{Accuracy, WrongCalls};
use crate::task::{Bounds, Expected, ValueRule};
use std::sync::Arc;

pub struct Answers {
    overload: Overload,
    arithmetic: Arithmetic,
    columns: Arc<[Column]>,
    answers: Vec<Answer>,
    /// The compiler sees some arguments as constants.
    pub has_constants: bool,
}

impl Answers {
    pub fn new(overload: Overload, arithmetic: Arithmetic, columns: Arc<[Column]>, truths: &[Truth]) -> Self {
        let answer =
            |(index, truth): (usize, &Truth)| Answer::new(&Call::at(overload, &arithmetic, &columns, index), *truth);
        let answers = truths.iter().enumerate().map(answer).collect();
        Answers { overload, arithmetic, columns, answers, has_constants: false }
    }

    pub fn image(&self, shape: Shape) -> Image {
        Image::from_bits(shape, |index| self.answers[index].expected)
    }

    pub fn into_expected(self, shape: Shape) -> Expected {
        let ends: Vec<[f64; 2]> = (0..shape.len()).map(|index| self.enclosure(index)).collect();
        let end = |side: usize| {
            Image::from_bits(shape, |index| match ends[index][side] {
                end if end.is_nan() && !shape.depth.is_float() => self.answers[index].expected,
                end => shape.depth.encode(end),
            })
        };
        let bounds = Some(Bounds { low: end(0), high: end(1) });
        let image = self.image(shape);
        Expected { bounds, value_rule: Some(Arc::new(self)), ..image.into() }
    }

    /// One interval around all that is admitted, for messages and the C reproducer. NaN means the expected bits only.
    fn enclosure(&self, index: usize) -> [f64; 2] {
        let answer = &self.answers[index];
        let mut others = alternatives(&self.call_at(index), answer);
        others.retain(|other| other.leeway != Leeway::Nothing || other.expected != answer.expected);
        if answer.leeway == Leeway::Nothing && others.is_empty() {
            return [f64::NAN; 2];
        }
        let [mut low, mut high] = answer.ends();
        for other in others {
            let [other_low, other_high] = other.ends();
            if other_low.is_nan() && !low.is_nan() {
                return [f64::NEG_INFINITY, f64::INFINITY];
            }
            low = low.min(other_low);
            high = high.max(other_high);
        }
        [low, high]
    }

    fn call_at(&self, index: usize) -> Call<'_> {
        Call::at(self.overload, &self.arithmetic, &self.columns, index)
    }
}

impl ValueRule for Answers {
    fn admits(&self, actual: &Image, index: usize) -> bool {
        let answer = &self.answers[index];
        let bits = actual.bits(index);
        answer.admits(bits) || alternatives(&self.call_at(index), answer).iter().any(|other| other.admits(bits))
    }

    fn call(&self, index: usize) -> String {
        let text = self.call_at(index).text();
        if self.answers[index].is_own { format!("(by a bound of the suite's own) {text}") } else { text }
    }

    fn wrong_calls(&self, actual: &Image, wrong: &[usize]) -> Vec<WrongCalls> {
        let call = |&index: &usize| WrongCall {
            call: self.call_at(index),
            answer: &self.answers[index],
            actual: actual.bits(index),
        };
        harm::sort(wrong.iter().map(call), self.has_constants)
    }

    fn accuracy(&self, actual: &Image) -> Option<Accuracy> {
        let mut tally = Tally::new(self.overload.result().depth);
        for (index, answer) in self.answers.iter().enumerate() {
            tally.add(&self.call_at(index), answer, actual.bits(index));
        }
        Some(tally.into_accuracy())
    }
}
