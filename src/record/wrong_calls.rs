//! The wrong results of a built-in function, sorted by what they have in common.
//! Bugs are recognised by these facts, and baselines store them. docs/reference/impact.md defines the words.

use super::Impact;
use crate::names::named_enum;
use crate::pixels::Depth;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

named_enum! {
    /// How large a value is. Later ones are further from what a picture holds.
    pub enum Magnitude as "magnitude" {
        Zero = "zero", Ordinary = "ordinary", Tiny = "tiny", Huge = "huge", Infinite = "infinite", Nan = "nan",
    }
}

named_enum! {
    /// How far a result is from the right one.
    pub enum Deviation as "deviation" {
        /// A zero of the other sign.
        ZeroSign = "zero_sign",
        /// A float that is a little past its bound.
        Slight = "slight",
        Far = "far",
    }
}

named_enum! {
    /// The closed list of demands that the specification makes, Khronos's own suite does not, and no picture shows.
    pub enum Formality as "formality" {
        SignOfZero = "sign_of_zero", GammaSignAtPoles = "gamma_sign_at_poles", NanToInteger = "nan_to_integer",
    }
}

impl Formality {
    /// What a driver does that does not meet it.
    pub fn sentence(self) -> &'static str {
        match self {
            Formality::SignOfZero => "a zero from a pi function, fract or sign has the other sign",
            Formality::GammaSignAtPoles => "lgamma_r stores the sign 1 or -1 at a pole, in place of 0",
            Formality::NanToInteger => "a saturating conversion of NaN does not give 0",
        }
    }
}

/// The calls of one check that are wrong in the same way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongCalls {
    /// The row of the table of built-ins, such as `frexp_exponent`.
    pub function: String,
    #[serde(rename = "type")]
    pub depth: Depth,
    pub lanes: usize,
    /// The compiler saw some arguments as constants.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_constants: bool,
    #[serde(flatten)]
    pub kind: WrongCallKind,
    pub impact: Impact,
    pub count: usize,
    /// The magnitudes that each argument takes.
    pub arguments: Vec<BTreeSet<Magnitude>>,
    /// The magnitudes of the wrong results.
    pub got: BTreeSet<Magnitude>,
    /// The least and the greatest absolute value of the first argument. Inf and NaN count as the largest `f64`.
    pub x_range: [f64; 2],
    /// In each of these calls, some lane of the first argument has at least this absolute value.
    pub largest_lane: f64,
    /// The largest absolute error, or the largest `f64` if an error is no number.
    pub error: f64,
    /// The largest error in ulp, or in steps of an integer. A float's stops growing where no digit is right.
    pub ulps: f64,
    /// The call with the largest error, such as `exp(1.5) = 4.481689, got 4.5`.
    pub example: String,
}

/// What the calls of a [`WrongCalls`] share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WrongCallKind {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub formality: Option<Formality>,
    /// The last in the order of magnitudes among a call's arguments.
    pub extreme: Magnitude,
    /// Whether the first argument has its sign set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_negative: bool,
    pub expected: Magnitude,
    pub deviation: Deviation,
}

impl WrongCalls {
    /// Whether `new` has a kind of wrong call that `old` lacks, or more, graver or larger errors of one kind.
    /// Formalities never make anything worse, and neither does a bug that moves nearer to the right result.
    pub fn are_worse(new: &[WrongCalls], old: &[WrongCalls]) -> bool {
        let judged = || new.iter().filter(|calls| calls.kind.formality.is_none());
        judged().any(|calls| {
            let now: Vec<&WrongCalls> = judged().filter(|other| other.is_at_least_as_far_as(calls)).collect();
            let before: Vec<&WrongCalls> = old.iter().filter(|other| other.is_at_least_as_far_as(calls)).collect();
            let count = |list: &[&WrongCalls]| list.iter().map(|calls| calls.count).sum::<usize>();
            // The gravest impact is the least.
            let was_as_grave = before.iter().any(|other| other.impact <= calls.impact);
            let was_as_large = before.iter().any(|other| other.ulps >= calls.ulps);
            count(&now) > count(&before) || !was_as_grave || !was_as_large
        })
    }

    /// Whether these are calls with arguments like those of `other`, and no nearer to the right result.
    fn is_at_least_as_far_as(&self, other: &WrongCalls) -> bool {
        let with_other_deviation = WrongCallKind { deviation: other.kind.deviation, ..self.kind };
        with_other_deviation == other.kind && self.kind.deviation >= other.kind.deviation
    }
}

#[cfg(test)]
impl WrongCalls {
    /// One scalar call of f32 with ordinary values, whose result is far off.
    pub fn ordinary(function: &str) -> Self {
        let ordinary = Magnitude::Ordinary;
        WrongCalls {
            function: function.into(),
            depth: Depth::F32,
            lanes: 1,
            has_constants: false,
            kind: WrongCallKind {
                formality: None,
                extreme: ordinary,
                is_negative: false,
                expected: ordinary,
                deviation: Deviation::Far,
            },
            impact: Impact::WrongResults,
            count: 1,
            arguments: vec![[ordinary].into()],
            got: [ordinary].into(),
            x_range: [1.0, 1.0],
            largest_lane: 1.0,
            error: 0.5,
            ulps: 1000.0,
            example: String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calls_are_worse_if_they_are_more_graver_further_off_or_of_another_kind() {
        let old = WrongCalls { count: 5, impact: Impact::RareInputs, ..WrongCalls::ordinary("exp") };
        let of_kind = |kind: WrongCallKind| WrongCalls { kind, ..old.clone() };
        let slight = WrongCalls { ulps: 4.0, ..of_kind(WrongCallKind { deviation: Deviation::Slight, ..old.kind }) };
        let formality = of_kind(WrongCallKind { formality: Some(Formality::SignOfZero), ..old.kind });
        let table = [
            ("the same", vec![old.clone()], false),
            ("fewer", vec![WrongCalls { count: 4, ..old.clone() }], false),
            ("nearer", vec![slight.clone()], false),
            ("with a formality", vec![old.clone(), formality], false),
            ("more", vec![WrongCalls { count: 6, ..old.clone() }], true),
            ("more that are near", vec![old.clone(), slight.clone()], true),
            ("graver", vec![WrongCalls { impact: Impact::WrongResults, ..old.clone() }], true),
            ("further off", vec![WrongCalls { ulps: 1001.0, ..old.clone() }], true),
            ("other arguments", vec![of_kind(WrongCallKind { extreme: Magnitude::Nan, ..old.kind })], true),
        ];
        for (name, new, is_worse) in table {
            assert_eq!(WrongCalls::are_worse(&new, std::slice::from_ref(&old)), is_worse, "{name}");
        }
        assert!(WrongCalls::are_worse(&[old], &[slight]));
    }

    #[test]
    fn calls_are_read_back_as_they_were_stored() {
        let calls = WrongCalls { error: f64::MAX, ..WrongCalls::ordinary("exp") };
        let text = serde_json::to_string(&calls).unwrap();
        assert_eq!(serde_json::from_str::<WrongCalls>(&text).unwrap(), calls);
    }
}
