//! A plot's axis of values, with its ticks at round numbers.

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;
use std::ops::Range;

const MOST_TICKS: usize = 6;

/// On a logarithmic axis, the places are powers of ten.
pub struct Axis {
    places: RangedCoordf64,
    ticks: Vec<f64>,
}

impl Axis {
    pub fn linear(range: Range<f64>) -> Self {
        let places = RangedCoordf64::from(range);
        Axis { ticks: places.key_points(MOST_TICKS), places }
    }

    pub fn logarithmic(range: Range<f64>) -> Self {
        let multiples = |digits: &[f64]| {
            let decades = range.start.floor() as i32..=range.end.floor() as i32;
            let places = decades.flat_map(|decade| digits.iter().map(move |digit| f64::from(decade) + digit.log10()));
            Vec::from_iter(places.filter(|place| range.contains(place)))
        };
        let ticks = match range.end - range.start {
            ..1.0 => {
                let values = Axis::linear(10f64.powf(range.start)..10f64.powf(range.end)).ticks;
                values.into_iter().map(f64::log10).collect()
            }
            ..2.0 => multiples(&[1.0, 2.0, 5.0]),
            ..3.0 => multiples(&[1.0, 3.0]),
            decades => multiples(&[1.0]).into_iter().step_by((decades / MOST_TICKS as f64).ceil() as usize).collect(),
        };
        Axis { places: range.into(), ticks }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, pixels: (i32, i32)) -> i32 {
        self.places.map(place, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().copied().take(hint.max_num_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.places.range()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::plots::figure;

    #[test]
    fn a_logarithmic_axis_has_round_ticks_at_any_span() {
        let ticks = |low: f64, high: f64| {
            let axis = Axis::logarithmic(low.log10()..high.log10());
            Vec::from_iter(axis.ticks.iter().map(|place| figure(10f64.powf(*place)))).join(" ")
        };
        assert_eq!(ticks(0.85, 1.35), "0.9 1 1.1 1.2 1.3");
        assert_eq!(ticks(1900.0, 46e3), "2000 5000 10000 20000");
        assert_eq!(ticks(4e3, 2e6), "10000 30000 100000 300000 1000000");
        assert_eq!(ticks(0.5, 2e7), "1 100 10000 1000000");
    }
}
