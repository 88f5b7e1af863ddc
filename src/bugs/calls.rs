//! Which calls of built-in functions a bug makes wrong, and how.

use super::pattern::lists;
use crate::pixels::Depth;
use crate::record::{Deviation, Magnitude, WrongCalls};
use serde::Deserialize;
use std::collections::BTreeSet;

/// Every key that is given must hold for all wrong calls of a kind.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallSignature {
    /// Patterns for rows of the table of built-ins.
    functions: Vec<String>,
    types: Option<Vec<Depth>>,
    lanes: Option<Vec<usize>>,
    /// Whether the compiler saw some arguments as constants.
    constants: Option<bool>,

    /// The magnitudes of the most extreme argument, and of the first, second and third.
    extreme: Magnitudes,
    x: Magnitudes,
    y: Magnitudes,
    z: Magnitudes,
    /// Of the first argument: its sign, and the range of its absolute value.
    negative: Option<bool>,
    x_between: Option<[f64; 2]>,
    /// Some lane of the first argument is at least this large.
    largest_lane: Option<f64>,

    expected: Magnitudes,
    got: Magnitudes,
    deviations: Option<Vec<Deviation>>,
    most_error: Option<f64>,
    most_ulps: Option<f64>,
    /// How many calls of one check it may account for.
    pub most_wrong: Option<usize>,
}

type Magnitudes = Option<BTreeSet<Magnitude>>;

impl CallSignature {
    pub fn fits(&self, calls: &WrongCalls) -> bool {
        self.fits_overload(calls) && self.fits_arguments(calls) && self.fits_results(calls)
    }

    fn fits_overload(&self, calls: &WrongCalls) -> bool {
        lists(&self.functions, &calls.function)
            && self.types.as_ref().is_none_or(|types| types.contains(&calls.depth))
            && self.lanes.as_ref().is_none_or(|lanes| lanes.contains(&calls.lanes))
            && self.constants.is_none_or(|constants| constants == calls.has_constants)
    }

    fn fits_arguments(&self, calls: &WrongCalls) -> bool {
        let [least, greatest] = calls.x_range;
        let mut arguments = [&self.x, &self.y, &self.z].into_iter().zip(&calls.arguments);
        allows(&self.extreme, &[calls.kind.extreme].into())
            && arguments.all(|(allowed, seen)| allows(allowed, seen))
            && self.negative.is_none_or(|negative| negative == calls.kind.is_negative)
            && self.x_between.is_none_or(|[low, high]| low <= least && greatest <= high)
            && self.largest_lane.is_none_or(|size| calls.largest_lane >= size)
    }

    fn fits_results(&self, calls: &WrongCalls) -> bool {
        allows(&self.expected, &[calls.kind.expected].into())
            && allows(&self.got, &calls.got)
            && self.deviations.as_ref().is_none_or(|deviations| deviations.contains(&calls.kind.deviation))
            && self.most_error.is_none_or(|most| calls.error <= most)
            && self.most_ulps.is_none_or(|most| calls.ulps <= most)
    }
}

fn allows(allowed: &Magnitudes, seen: &BTreeSet<Magnitude>) -> bool {
    allowed.as_ref().is_none_or(|allowed| seen.is_subset(allowed))
}
