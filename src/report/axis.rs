//! A plot's axis of values, with its ticks at round numbers. A place on it is a percentage of its length.

use crate::names::figure;
use serde::Serialize;
use std::ops::Range;

const MOST_TICKS: f64 = 6.0;

pub struct Axis {
    /// On a logarithmic axis, these are powers of ten.
    span: Range<f64>,
    is_logarithmic: bool,
}

#[derive(Serialize)]
pub struct Tick {
    pub place: f64,
    pub label: String,
}

impl Axis {
    /// From 0, with ticks at whole numbers only.
    pub fn of_counts(values: impl Iterator<Item = f64>) -> Self {
        Axis { span: 0.0..1.06 * values.fold(1.0, f64::max), is_logarithmic: false }
    }

    /// Wide enough for those of the values that are above 0.
    pub fn logarithmic(values: impl Iterator<Item = f64>) -> Self {
        let powers: Vec<f64> = values.map(f64::log10).filter(|power| power.is_finite()).collect();
        let low = powers.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = powers.iter().copied().reduce(f64::max).unwrap_or(1.0);
        let margin = (0.06 * (high - low)).max(0.04);
        Axis { span: low - margin..high + margin, is_logarithmic: true }
    }

    pub fn place(&self, value: f64) -> f64 {
        let scaled = if self.is_logarithmic { value.max(0.0).log10() } else { value };
        percent(((scaled - self.span.start) / (self.span.end - self.span.start)).clamp(0.0, 1.0))
    }

    pub fn ticks(&self) -> Vec<Tick> {
        self.round_values().into_iter().map(|value| Tick { place: self.place(value), label: short(value) }).collect()
    }

    fn round_values(&self) -> Vec<f64> {
        let Range { start, end } = self.span;
        if !self.is_logarithmic {
            return evenly(start..end, 1.0);
        }
        let multiples = |digits: &[f64]| {
            let decades = start.floor() as i32..=end.floor() as i32;
            let values = decades.flat_map(|decade| digits.iter().map(move |digit| digit * 10f64.powi(decade)));
            Vec::from_iter(values.filter(|value| self.span.contains(&value.log10())))
        };
        match end - start {
            ..1.0 => evenly(10f64.powf(start)..10f64.powf(end), 0.0),
            ..2.0 => multiples(&[1.0, 2.0, 5.0]),
            ..3.0 => multiples(&[1.0, 3.0]),
            decades => multiples(&[1.0]).into_iter().step_by((decades / MOST_TICKS).ceil() as usize).collect(),
        }
    }
}

/// To two decimals, which keeps pages small.
pub fn percent(share: f64) -> f64 {
    (1e4 * share).round() / 100.0
}

/// The multiples of a round step.
fn evenly(range: Range<f64>, least_step: f64) -> Vec<f64> {
    let rough = ((range.end - range.start) / MOST_TICKS).max(least_step);
    let decade = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|digit| digit * decade).into_iter().find(|step| *step >= rough);
    let step = step.unwrap_or(10.0 * decade);
    ((range.start / step).ceil() as i64..=(range.end / step).floor() as i64).map(|n| n as f64 * step).collect()
}

fn short(value: f64) -> String {
    match value {
        1e9.. => format!("{}G", figure(value / 1e9)),
        1e6.. => format!("{}M", figure(value / 1e6)),
        1e4.. => format!("{}k", figure(value / 1e3)),
        _ => figure(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        Vec::from_iter(axis.ticks().into_iter().map(|tick| tick.label)).join(" ")
    }

    #[test]
    fn a_logarithmic_axis_has_round_ticks_at_any_span() {
        let ticks = |low: f64, high: f64| labels(Axis::logarithmic([low, high].into_iter()));
        assert_eq!(ticks(0.95, 1.25), "0.9 1 1.1 1.2 1.3");
        assert_eq!(ticks(1900.0, 40e3), "2000 5000 10k 20k");
        assert_eq!(ticks(5e3, 2e6), "10k 30k 100k 300k 1M");
        assert_eq!(ticks(0.5, 2e7), "1 100 10k 1M");
    }

    #[test]
    fn counts_have_whole_ticks_only() {
        for (most, ticks) in [(0.0, "0 1"), (2.0, "0 1 2"), (1374.0, "0 500 1000")] {
            assert_eq!(labels(Axis::of_counts([most].into_iter())), ticks);
        }
    }
}
