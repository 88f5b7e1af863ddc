//! Error against input for one function. A page has hundreds of these, so each is only a few lists of points, which
//! the template draws.

use crate::names::figure;
use crate::record::{ErrorCurve, RangeError};
use crate::report::plots::Style;
use serde::Serialize;
use std::collections::BTreeMap;

/// The area inside the axes, in a view of 360 by 190.
const LEFT: f32 = 52.0;
const WIDTH: f32 = 300.0;
const BOTTOM: f32 = 150.0;
const HEIGHT: f32 = 124.0;
/// Where the errors go that are off the scale, in a row of their own above it.
const ROW_ABOVE: i32 = 10;
/// An error of more than this many bounds is off the scale, and so is one that is no number.
const MOST_BOUNDS: f32 = 1000.0;
/// The scale ends here at the latest.
const MOST_ULPS: f32 = 1e7;

#[derive(Serialize)]
pub struct Plot {
    series: Vec<Series>,
    /// SVG paths, one for each bound that differs.
    bounds: Vec<String>,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
}

#[derive(Serialize)]
struct Series {
    colour: &'static str,
    /// An SVG text with one mark for each point, and the lists of their places.
    marks: String,
    xs: String,
    ys: String,
}

#[derive(Serialize)]
struct Tick {
    place: i32,
    label: String,
}

impl Plot {
    /// `curves` holds those of each device. There is no plot if all results were exact.
    pub fn new(curves: &[Vec<&ErrorCurve>]) -> Option<Self> {
        let devices: Vec<Vec<RangeError>> = curves.iter().map(|own| worst_by_range(own)).collect();
        let all = || devices.iter().flatten();
        let bounds = all().map(|error| error.allowed_ulps);
        let most = bounds.chain(all().filter(|error| is_on_scale(error)).map(|error| error.ulps)).reduce(f32::max)?;
        let scale = Scale { top: (1.2 * most).clamp(1.0, MOST_ULPS) };
        let y_of = |error: &RangeError| if is_on_scale(error) { scale.y_of(error.ulps) } else { ROW_ABOVE };
        let mut y_ticks = scale.ticks();
        if !all().all(is_on_scale) {
            y_ticks.push(Tick { place: ROW_ABOVE, label: "far off".into() });
        }

        let mut series = Vec::new();
        let mut bounds = Vec::new();
        for (device, errors) in devices.iter().enumerate().filter(|(_, errors)| !errors.is_empty()) {
            let list = |place: &dyn Fn(&RangeError) -> i32| {
                errors.iter().map(|error| place(error).to_string()).collect::<Vec<_>>().join(" ")
            };
            let Style { mark, colour } = Style::nth(device);
            let marks = mark.repeat(errors.len());
            series.push(Series { colour, marks, xs: list(&|e| x_of(e.range)), ys: list(&y_of) });
            let bound = scale.bound_path(errors);
            if !bounds.contains(&bound) {
                bounds.push(bound);
            }
        }
        Some(Plot { series, bounds, x_ticks: x_ticks(), y_ticks })
    }
}

fn is_on_scale(error: &RangeError) -> bool {
    error.ulps <= (MOST_BOUNDS * error.allowed_ulps.max(1.0)).min(MOST_ULPS)
}

/// Of several checks, the error that took most of its bound in each range. One that is off the scale hides no other.
fn worst_by_range(curves: &[&ErrorCurve]) -> Vec<RangeError> {
    let rank = |error: &RangeError| (error.ulps / error.allowed_ulps.max(f32::MIN_POSITIVE), error.allowed_ulps);
    let mut worst = BTreeMap::new();
    for error in curves.iter().flat_map(|curve| &curve.ranges) {
        let known = worst.entry((error.range, is_on_scale(error))).or_insert(*error);
        if rank(error) > rank(known) {
            *known = *error;
        }
    }
    worst.into_values().collect()
}

fn x_of(range: i8) -> i32 {
    let half = (ErrorCurve::EDGES.len() + 2) as f32;
    (LEFT + WIDTH * (f32::from(range) + half) / (2.0 * half)).round() as i32
}

fn x_ticks() -> Vec<Tick> {
    let ticks = [
        (-4294967296.0, "−2³²"),
        (-1.0, "−1"),
        (-1.0 / 256.0, "−2⁻⁸"),
        (0.0, "0"),
        (1.0 / 256.0, "2⁻⁸"),
        (1.0, "1"),
        (4294967296.0, "2³²"),
    ];
    ticks.map(|(argument, label)| Tick { place: x_of(ErrorCurve::range_of(argument)), label: label.into() }).into()
}

/// Even for a few ulp, and logarithmic for many.
struct Scale {
    top: f32,
}

impl Scale {
    fn y_of(&self, ulps: f32) -> i32 {
        (BOTTOM - HEIGHT * ulps.min(self.top).ln_1p() / self.top.ln_1p()).round() as i32
    }

    /// Round numbers that leave room for their labels.
    fn ticks(&self) -> Vec<Tick> {
        let mut ticks: Vec<Tick> = Vec::new();
        let candidates: &[f32] = if self.top < 40.0 {
            &[0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 8.0, 16.0, 32.0]
        } else {
            &[0.0, 1.0, 10.0, 1e2, 1e3, 1e4, 1e5, 1e6]
        };
        for &ulps in candidates.iter().filter(|ulps| **ulps <= self.top) {
            if ticks.last().is_none_or(|last| last.place - self.y_of(ulps) >= 13) {
                let label = if ulps < 1e5 { figure(ulps.into()) } else { format!("{ulps:e}") };
                ticks.push(Tick { place: self.y_of(ulps), label });
            }
        }
        ticks
    }

    /// A level stroke over each range. Ranges with only prescribed results have no bound to draw.
    fn bound_path(&self, errors: &[RangeError]) -> String {
        let mut path = String::new();
        let same_level = |a: &RangeError, b: &RangeError| self.y_of(a.allowed_ulps) == self.y_of(b.allowed_ulps);
        for run in errors.chunk_by(same_level).filter(|run| run[0].allowed_ulps > 0.0) {
            let [start, end] = [x_of(run[0].range) - 3, x_of(run[run.len() - 1].range) + 3];
            path += &format!("M{start} {}H{end}", self.y_of(run[0].allowed_ulps));
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(errors: &[(i8, f32, f32)]) -> ErrorCurve {
        ErrorCurve { ranges: errors.iter().map(|error| (*error).into()).collect(), ..ErrorCurve::default() }
    }

    #[test]
    fn each_range_shows_the_worst_of_a_devices_checks_against_the_bound() {
        let checks = [curve(&[(-28, 0.0, 3.0), (0, 1.0, 3.0)]), curve(&[(0, 1e30, 3.0)])];
        let plot = Plot::new(&[Vec::new(), checks.iter().collect()]).unwrap();
        let Series { marks, xs, ys, .. } = &plot.series[0];
        assert_eq!([marks, xs, ys], ["■■■", "52 202 202", "150 10 94"]);
        assert_eq!(plot.bounds, ["M49 37H205"]);
        assert_eq!(Vec::from_iter(plot.y_ticks.iter().map(|tick| &tick.label)), ["0", "0.5", "1", "2", "3", "far off"]);
        assert!(Plot::new(&[vec![&curve(&[])]]).is_none());
    }
}
