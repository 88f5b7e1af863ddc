//! What is wrong with one call, and how much harm that can do. docs/reference/impact.md gives the rules.

use super::answer::{Answer, Leeway};
use super::call::Call;
use super::function::{Draw, Family};
use super::limit::Limit;
use crate::pixels::{Depth, power_of_two};
use crate::record::{Deviation, Formality, Impact, Magnitude, WrongCallKind, WrongCalls};
use std::collections::BTreeMap;

/// An error of up to this many times its bound is slight. An exact function counts as having a bound of 1 ulp.
const SLIGHT_FACTOR: f64 = 4.0;
/// Ordinary floats lie between 2 to the minus this and 2 to this.
const ORDINARY_EXPONENT: i32 = 20;
const ZERO_SIGN_IS_A_FORMALITY: [&str; 6] = ["sinpi", "cospi", "tanpi", "atanpi", "fract", "sign"];
/// Inf and NaN are what these functions are there for.
const ASKS_FOR_INF_OR_NAN: [&str; 5] = ["isnan", "isinf", "isfinite", "isordered", "isunordered"];

/// A call whose result is not admitted.
pub struct WrongCall<'a> {
    pub call: Call<'a>,
    pub answer: &'a Answer,
    pub actual: u64,
}

/// One entry for each kind of wrong call, the gravest first.
pub fn sort<'a>(wrong: impl Iterator<Item = WrongCall<'a>>, has_constants: bool) -> Vec<WrongCalls> {
    let mut by_kind = BTreeMap::<WrongCallKind, WrongCalls>::new();
    for call in wrong {
        let own = call.described(has_constants);
        match by_kind.get_mut(&own.kind) {
            Some(known) => take_in(known, own),
            None => drop(by_kind.insert(own.kind, own)),
        }
    }
    let mut sorted: Vec<WrongCalls> = by_kind.into_values().collect();
    sorted.sort_by_key(|calls| calls.impact);
    sorted
}

fn take_in(known: &mut WrongCalls, more: WrongCalls) {
    known.impact = known.impact.min(more.impact);
    known.count += more.count;
    for (magnitudes, further) in known.arguments.iter_mut().zip(more.arguments) {
        magnitudes.extend(further);
    }
    known.got.extend(more.got);
    known.x_range = [known.x_range[0].min(more.x_range[0]), known.x_range[1].max(more.x_range[1])];
    known.largest_lane = known.largest_lane.min(more.largest_lane);
    known.error = known.error.max(more.error);
    if more.ulps > known.ulps {
        known.ulps = more.ulps;
        known.example = more.example;
    }
}

impl WrongCall<'_> {
    pub fn formality(&self) -> Option<Formality> {
        let function = self.call.overload.function;
        let name = function.builtin.as_str();
        let is_gamma_sign = name == "lgamma_r" && !self.answer.depth.is_float();
        if self.has_other_zero() && ZERO_SIGN_IS_A_FORMALITY.contains(&name) {
            Some(Formality::SignOfZero)
        } else if is_gamma_sign && self.answer.expected == 0 && self.result().abs() == 1.0 {
            Some(Formality::GammaSignAtPoles)
        } else if function.family == Family::Conversion && name.contains("_sat") && self.call.x().is_nan() {
            Some(Formality::NanToInteger)
        } else {
            None
        }
    }

    fn described(&self, has_constants: bool) -> WrongCalls {
        let Self { call, answer, actual } = self;
        let depth = answer.depth;
        let arguments: Vec<Magnitude> = (0..call.columns.len()).map(|index| self.argument(index)).collect();
        let kind = WrongCallKind {
            formality: self.formality(),
            extreme: arguments.iter().copied().max().unwrap_or(Magnitude::Zero),
            is_negative: call.overload.function.is_lanewise && call.x().is_sign_negative(),
            expected: magnitude(depth.decode(answer.expected), depth),
            deviation: self.deviation(),
        };
        let x = call.reals(0).map(storable_size).fold(0.0, f64::max);
        WrongCalls {
            function: call.overload.function.name.clone(),
            depth: call.depth(),
            lanes: call.overload.lanes,
            has_constants,
            kind,
            impact: self.impact(kind),
            count: 1,
            arguments: arguments.into_iter().map(|magnitude| [magnitude].into()).collect(),
            got: [magnitude(self.result(), depth)].into(),
            x_range: [x, x],
            largest_lane: self.largest_lane(),
            error: storable_size(self.error()),
            ulps: self.ulps(),
            example: format!("{} = {}, got {}", call.text(), depth.text(answer.expected), depth.text(*actual)),
        }
    }

    fn impact(&self, kind: WrongCallKind) -> Impact {
        let function = self.call.overload.function;
        let takes_any_value = function.draw != Draw::Numbers || ASKS_FOR_INF_OR_NAN.contains(&function.name.as_str());
        // An argument is the whole vector, and one lane can spoil the others.
        let has_huge_lane = magnitude(self.largest_lane(), self.call.columns[0].vector.depth) == Magnitude::Huge;
        let has_extreme_result = matches!(kind.expected, Magnitude::Tiny | Magnitude::Huge);
        let is_extreme = kind.extreme > Magnitude::Ordinary || has_huge_lane || has_extreme_result;
        if kind.formality.is_some() {
            Impact::Formality
        } else if kind.deviation != Deviation::Far || (is_extreme && !takes_any_value) {
            Impact::RareInputs
        } else {
            Impact::WrongResults
        }
    }

    fn deviation(&self) -> Deviation {
        // Integers and values that are only moved have no true real value, and no bound to be a little past.
        let is_number = self.answer.truth.high.is_finite() && self.error().is_finite();
        if self.has_other_zero() {
            Deviation::ZeroSign
        } else if is_number && self.error() <= SLIGHT_FACTOR * self.usual_bound() {
            Deviation::Slight
        } else {
            Deviation::Far
        }
    }

    /// The error that the function may have here, or could if this result were not prescribed exactly.
    fn usual_bound(&self) -> f64 {
        let truth = self.answer.truth.high;
        let ulp = self.answer.depth.ulp(truth);
        let bound = match (self.answer.leeway, (self.call.overload.function.bound)(&self.call, truth)) {
            (Leeway::Radius(radius), _) => radius,
            (_, Limit::Within { ulps, absolute, .. }) => absolute.max(ulps * ulp),
            _ => 0.0,
        };
        bound.max(ulp)
    }

    fn result(&self) -> f64 {
        self.answer.depth.decode(self.actual)
    }

    fn has_other_zero(&self) -> bool {
        self.result() == 0.0 && self.answer.depth.decode(self.answer.expected) == 0.0
    }

    /// Infinite if it is no number.
    fn error(&self) -> f64 {
        let Answer { depth, expected, truth, .. } = *self.answer;
        if !depth.is_float() {
            return depth.integer(self.actual).abs_diff(depth.integer(expected)) as f64;
        }
        // A value that is only moved has no true value but its bits.
        let wanted = if truth.high.is_nan() { depth.decode(expected) } else { truth.high };
        let error = (self.result() - wanted).abs();
        if error.is_nan() { f64::INFINITY } else { error }
    }

    fn ulps(&self) -> f64 {
        let depth = self.answer.depth;
        if !depth.is_float() {
            return self.error();
        }
        let ulps = self.error() / depth.ulp(depth.decode(self.answer.expected));
        // Whole numbers keep records short.
        ulps.ceil().min(power_of_two(depth.precision()))
    }

    fn argument(&self, index: usize) -> Magnitude {
        let depth = self.call.columns[index].vector.depth;
        self.call.reals(index).map(|value| magnitude(value, depth)).max().unwrap_or(Magnitude::Zero)
    }

    /// Of the first argument. NaN does not count.
    fn largest_lane(&self) -> f64 {
        let lanes = self.call.all_lanes().map(|lane| lane.x()).filter(|value| !value.is_nan());
        lanes.map(storable_size).fold(0.0, f64::max)
    }
}

/// The absolute value, with the largest `f64` for Inf and NaN, which JSON lacks.
fn storable_size(value: f64) -> f64 {
    value.abs().min(f64::MAX)
}

fn magnitude(value: f64, depth: Depth) -> Magnitude {
    let [least, most] = match depth {
        Depth::F16 => [depth.smallest_normal(), 1.0 / depth.smallest_normal()],
        Depth::F32 | Depth::F64 => [power_of_two(-ORDINARY_EXPONENT), power_of_two(ORDINARY_EXPONENT)],
        // Packed pixels and hashes fill 32 bits, so only the very ends of `int` are extreme.
        Depth::I32 => [0.0, f64::from(i32::MAX - 1)],
        _ => [0.0, f64::from(u32::MAX)],
    };
    match value.abs() {
        0.0 => Magnitude::Zero,
        f64::INFINITY => Magnitude::Infinite,
        size if size.is_nan() => Magnitude::Nan,
        size if size < least => Magnitude::Tiny,
        size if size > most => Magnitude::Huge,
        _ => Magnitude::Ordinary,
    }
}

#[cfg(test)]
mod tests;
