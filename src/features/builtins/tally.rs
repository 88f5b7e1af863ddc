//! Judges calls one by one, and keeps where their errors are largest.

use super::answer::{Answer, Leeway, alternatives};
use super::call::Call;
use super::harm::WrongCall;
use crate::record::{Accuracy, ErrorCurve, RangeError, WorstCall};

const RANGES: usize = 2 * ErrorCurve::EDGES.len() + 3;

/// One call's error.
#[derive(Clone, Copy)]
struct Miss {
    /// Infinite if the error is no number, or if none is allowed.
    share: f64,
    ulps: f64,
    allowed_ulps: f64,
}

pub struct Tally {
    pub calls: u64,
    /// The calls that had a bound. The others are undefined, or outside what their bound covers.
    pub judged: u64,
    /// Without the formalities.
    pub wrong: u64,
    pub formalities: u64,
    accuracy: Accuracy,
    has_own_bound: bool,
    ranges: [Option<Miss>; RANGES],
    worst: Option<(f64, WorstCall)>,
}

impl Tally {
    pub fn new(result: crate::pixels::Depth) -> Self {
        let accuracy = Accuracy::of_depth(result);
        Tally {
            calls: 0,
            judged: 0,
            wrong: 0,
            formalities: 0,
            accuracy,
            has_own_bound: false,
            ranges: [None; RANGES],
            worst: None,
        }
    }

    pub fn add(&mut self, call: &Call, answer: &Answer, actual: u64) {
        self.calls += 1;
        if answer.leeway == Leeway::Anything {
            return;
        }
        self.judged += 1;
        let is_admitted = answer.admits(actual);
        let is_flushed = !is_admitted && alternatives(call, answer).iter().any(|other| other.admits(actual));
        if is_flushed {
            return;
        }
        // A formality would stand as the worst call, and hide the function's real errors.
        if !is_admitted && (WrongCall { call: *call, answer, actual }).formality().is_some() {
            self.formalities += 1;
            return;
        }
        self.wrong += u64::from(!is_admitted);
        self.has_own_bound |= answer.is_own;

        let miss = Miss::new(answer, actual, is_admitted);
        Accuracy::count(&mut self.accuracy.errors, (miss.ulps + 0.5) as u64);
        Accuracy::count(&mut self.accuracy.allowed, miss.allowed_ulps as u64);
        self.accuracy.note_error(answer.error(actual), miss.share);
        self.note_range((ErrorCurve::range_of(call.x()) as isize + RANGES as isize / 2) as usize, miss);
        if miss.share > self.worst.as_ref().map_or(0.0, |(share, _)| *share) {
            let worst = WorstCall {
                call: call.text(),
                expected: answer.depth.text(answer.expected),
                actual: answer.depth.text(actual),
                ulps: miss.ulps.is_finite().then(|| short(miss.ulps)),
                allowed_ulps: short(miss.allowed_ulps),
            };
            self.worst = Some((miss.share, worst));
        }
    }

    fn note_range(&mut self, range: usize, miss: Miss) {
        let rank = |miss: Miss| (miss.share, miss.allowed_ulps);
        if self.ranges[range].is_none_or(|known| rank(miss) > rank(known)) {
            self.ranges[range] = Some(miss);
        }
    }

    pub fn merge(mut self, other: Tally) -> Tally {
        self.calls += other.calls;
        self.judged += other.judged;
        self.wrong += other.wrong;
        self.formalities += other.formalities;
        self.has_own_bound |= other.has_own_bound;
        self.accuracy.merge(&other.accuracy);
        for (range, miss) in other.ranges.into_iter().enumerate() {
            if let Some(miss) = miss {
                self.note_range(range, miss);
            }
        }
        // The text settles ties, so that the order of merging does not matter.
        let rank = |worst: &Option<(f64, WorstCall)>| worst.as_ref().map(|(share, worst)| (*share, worst.call.clone()));
        if rank(&other.worst) > rank(&self.worst) {
            self.worst = other.worst;
        }
        self
    }

    pub fn into_accuracy(self) -> Accuracy {
        let mut ranges = Vec::new();
        // A function that must be exact, and is, has nothing to plot.
        if self.worst.is_some() {
            for (index, miss) in self.ranges.into_iter().enumerate() {
                let Some(Miss { ulps, allowed_ulps, .. }) = miss else { continue };
                let range = index as i8 - (RANGES / 2) as i8;
                ranges.push(RangeError { range, ulps: short(ulps), allowed_ulps: short(allowed_ulps) });
            }
        }
        let worst = self.worst.map(|(_, worst)| worst);
        Accuracy { curve: Some(ErrorCurve { has_own_bound: self.has_own_bound, ranges, worst }), ..self.accuracy }
    }
}

impl Miss {
    fn new(answer: &Answer, actual: u64, is_admitted: bool) -> Self {
        let depth = answer.depth;
        let ulp = depth.ulp(answer.truth.high);
        let allowed_ulps = if let Leeway::Radius(radius) = answer.leeway { radius / ulp } else { 0.0 };
        if is_admitted && allowed_ulps == 0.0 {
            return Miss { share: 0.0, ulps: 0.0, allowed_ulps };
        }
        let ulps = if depth.is_float() {
            answer.error(actual) / ulp
        } else {
            depth.integer(actual).abs_diff(depth.integer(answer.expected)) as f64
        };
        let is_number = ulps.is_finite() && answer.truth.high.is_finite() == depth.is_float();
        let ulps = if is_number && (is_admitted || ulps > 0.0) { ulps } else { f64::INFINITY };
        let share = ulps / allowed_ulps;
        // The correctly rounded result is always admitted, even where a bound is narrower than that.
        Miss { share: if is_admitted { share.min(1.0) } else { share }, ulps, allowed_ulps }
    }
}

/// Three digits, which keeps records small.
fn short(ulps: f64) -> f32 {
    format!("{:.2e}", ulps.min(ErrorCurve::MOST_ULPS.into())).parse().unwrap_or_default()
}
