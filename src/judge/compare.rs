//! Compares one image with what it should be.

use crate::case::{Tolerance, rank};
use crate::pixels::{Depth, Image};
use crate::record::{Accuracy, Mismatch};
use crate::task::{Expected, ValueRule};
use rayon::prelude::*;
use std::ops::Range;

const VALUES_IN_A_PART: usize = 1 << 16;
const ANYTHING: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// What one stage is held to.
#[derive(Clone)]
pub struct Rule {
    pub expected: Expected,
    /// If stated, it takes the place of the expected value's own bounds.
    pub tolerance: Option<Tolerance>,
    pub nan_payloads: bool,
}

pub struct Comparison {
    pub differing: usize,
    /// The first and the worst, if there are more than the rule allows.
    pub mismatches: Option<[Mismatch; 2]>,
    pub accuracy: Option<Accuracy>,
}

impl Rule {
    pub fn is_exact(&self) -> bool {
        match self.tolerance {
            Some(tolerance) => tolerance.is_exact(),
            None => self.expected.bounds.is_none() && self.expected.also.is_none(),
        }
    }

    pub fn allowed_outliers(&self) -> usize {
        self.tolerance.map_or(0, |tolerance| tolerance.allowed_outliers(self.expected.image.shape().len()))
    }

    /// What is allowed at `index` besides the expected bits. The ends may be rounded for 64-bit integers.
    pub fn interval(&self, index: usize) -> Option<[f64; 2]> {
        if !self.depth().is_float() {
            return self.integer_interval(index).map(|ends| ends.map(|end| end as f64));
        }
        match &self.tolerance {
            Some(tolerance) => tolerance.interval(self.expected.image.number(index), self.depth(), index),
            None => self.expected.bounds.as_ref().map(|bounds| [bounds.low.number(index), bounds.high.number(index)]),
        }
    }

    /// The same for a stage of integers, and exact.
    pub fn integer_interval(&self, index: usize) -> Option<[i128; 2]> {
        match &self.tolerance {
            Some(tolerance) => tolerance.integer_interval(self.expected.image.integer(index), self.depth(), index),
            None => self.expected.bounds.as_ref().map(|bounds| [bounds.low.integer(index), bounds.high.integer(index)]),
        }
    }

    pub fn admits(&self, actual: &Image, index: usize) -> bool {
        match self.value_rule() {
            Some(value_rule) => value_rule.admits(actual, index),
            None => self.admits_bits(actual.bits(index), index),
        }
    }

    pub fn is_expected(&self, bits: u64, index: usize) -> bool {
        self.is_same(self.expected.image.bits(index), bits)
    }

    /// With more inexact values than its tolerance allows, none is allowed.
    pub fn against(mut self, actual: &Image) -> Rule {
        if let Some(most) = self.tolerance.and_then(|tolerance| tolerance.most_inexact()) {
            let inexact = (0..actual.shape().len()).filter(|&index| !self.is_expected(actual.bits(index), index));
            if inexact.count() > most {
                self.tolerance = Some(Tolerance::default());
            }
        }
        self
    }

    /// For a rule that needs no other value to judge one.
    pub fn admits_bits(&self, bits: u64, index: usize) -> bool {
        if self.is_expected(bits, index) || self.second_choice().is_some_and(|it| self.is_same(it.bits(index), bits)) {
            return true;
        }
        if !self.depth().is_float() {
            let value = self.depth().integer(bits);
            return self.integer_interval(index).is_some_and(|[low, high]| (low..=high).contains(&value));
        }
        let value = self.depth().decode(bits);
        self.interval(index).is_some_and(|[low, high]| (low..=high).contains(&value) || [low, high] == ANYTHING)
    }

    /// Any NaN is the same as any other, but in an exact copy.
    fn is_same(&self, a: u64, b: u64) -> bool {
        let is_nan = |bits: u64| self.depth().decode(bits).is_nan();
        a == b || is_nan(a) && is_nan(b) && !(self.nan_payloads && self.is_exact())
    }

    /// Another value that is allowed, with nothing between it and the expected one.
    pub fn second_choice(&self) -> Option<&Image> {
        if self.tolerance.is_some() { None } else { self.expected.also.as_ref() }
    }

    fn depth(&self) -> Depth {
        self.expected.image.shape().depth
    }

    pub fn value_rule(&self) -> Option<&dyn ValueRule> {
        if self.tolerance.is_some() { None } else { self.expected.value_rule.as_deref() }
    }

    /// The bits of the least and greatest allowed value.
    fn ends(&self, index: usize) -> [u64; 2] {
        let depth = self.depth();
        let ends = if depth.is_float() {
            let interval = self.interval(index).filter(|[low, high]| low <= high);
            interval.map(|ends| ends.map(|end| depth.encode(end)))
        } else {
            self.integer_interval(index).map(|ends| ends.map(|end| depth.wrap(end)))
        };
        ends.unwrap_or_else(|| {
            let expected = &self.expected.image;
            let mut choices = [expected, self.second_choice().unwrap_or(expected)].map(|image| image.bits(index));
            choices.sort_by_key(|bits| rank(*bits, depth));
            choices
        })
    }

    fn mismatch(&self, actual: &Image, index: usize) -> Mismatch {
        let [x, y, channel] = actual.shape().position(index);
        let mut expected = value_text(&self.expected.image, index);
        if let Some(value_rule) = &self.expected.value_rule {
            expected = format!("{} = {expected}", value_rule.call(index));
        }
        let ends = self.ends(index);
        let is_wide = steps_between(ends[0], ends[1], self.depth()) > 0;
        let allowed = is_wide.then(|| ends.map(|end| self.depth().text(end)));
        Mismatch { x, y, channel, expected, actual: value_text(actual, index), allowed }
    }
}

pub fn compare(rule: &Rule, actual: &Image) -> Comparison {
    let rule = &rule.clone().against(actual);
    let expected = &rule.expected.image;
    if rule.is_exact() && expected == actual {
        let accuracy = rule.value_rule().and_then(|value_rule| value_rule.accuracy(actual));
        return Comparison { differing: 0, mismatches: None, accuracy };
    }
    let wrong = in_parts(actual, |part| Vec::from_iter(part.filter(|&index| !rule.admits(actual, index)))).concat();
    let mut mismatches = None;
    if wrong.len() > rule.allowed_outliers() {
        mismatches = Some([wrong[0], farthest(&wrong, expected, actual)].map(|index| rule.mismatch(actual, index)));
    }
    let accuracy = match rule.value_rule() {
        Some(value_rule) => value_rule.accuracy(actual),
        None if wrong.is_empty() && rule.is_exact() => None,
        None => Some(measure(rule, actual)),
    };
    Comparison { differing: wrong.len(), mismatches, accuracy }
}

/// Of `indices`, the first whose value is farthest from the expected one.
fn farthest(indices: &[usize], expected: &Image, actual: &Image) -> usize {
    let error = |index: usize| distance(expected.bits(index), actual.bits(index), actual.shape().depth);
    let mut farthest = indices[0];
    for &index in indices {
        if error(index) > error(farthest) {
            farthest = index;
        }
    }
    farthest
}

/// Does `work` on ranges of the image's indices in parallel, and gives the results in order.
fn in_parts<T: Send>(image: &Image, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    let length = image.shape().len();
    let starts = (0..length).into_par_iter().step_by(VALUES_IN_A_PART);
    starts.map(|start| work(start..length.min(start + VALUES_IN_A_PART))).collect()
}

fn measure(rule: &Rule, actual: &Image) -> Accuracy {
    let mut accuracy = Accuracy::of_depth(rule.depth());
    for of_part in in_parts(actual, |part| measure_part(rule, actual, part)) {
        accuracy.merge(&of_part);
    }
    accuracy
}

fn measure_part(rule: &Rule, actual: &Image, part: Range<usize>) -> Accuracy {
    let depth = rule.depth();
    let mut accuracy = Accuracy::of_depth(depth);
    for index in part {
        let wanted = rule.expected.image.bits(index);
        let value = actual.bits(index);
        let [low, high] = rule.ends(index);
        Accuracy::count(&mut accuracy.errors, steps_between(wanted, value, depth));
        let allowed_steps = steps_between(wanted, low, depth).max(steps_between(wanted, high, depth));
        Accuracy::count(&mut accuracy.allowed, allowed_steps);

        let error = distance(wanted, value, depth);
        let allowed_error = distance(wanted, low, depth).max(distance(wanted, high, depth));
        accuracy.note_error(error, error / allowed_error);
    }
    accuracy
}

/// How many steps lead from one value to the other. NaN is as far as can be from all but NaN.
fn steps_between(a: u64, b: u64, depth: Depth) -> u64 {
    match (depth.decode(a).is_nan(), depth.decode(b).is_nan()) {
        (true, true) => 0,
        (false, false) => rank(a, depth).abs_diff(rank(b, depth)) as u64,
        _ => u64::MAX,
    }
}

/// The absolute difference of two values. That of NaN and a number is infinite.
fn distance(a: u64, b: u64, depth: Depth) -> f64 {
    let steps = steps_between(a, b, depth);
    if steps == 0 || !depth.is_float() {
        return steps as f64;
    }
    let difference = (depth.decode(a) - depth.decode(b)).abs();
    if difference.is_nan() { f64::INFINITY } else { difference }
}

/// The shortest text that tells a value from every other.
pub fn value_text(image: &Image, index: usize) -> String {
    image.shape().depth.text(image.bits(index))
}

#[cfg(test)]
mod tests;
