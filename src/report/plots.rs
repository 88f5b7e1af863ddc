//! Where the marks of a plot go. The templates draw them, in percentages, so that a plot fits any width.
//! A series has a shape as well as a colour, and the colours suit colour-blind readers.

use super::axis::{Axis, Tick, percent};
use serde::Serialize;

/// The two lengths share no factor, so 78 series differ in mark or colour. Vermilion is kept for failures.
const MARKS: [&str; 13] = ["●", "■", "▲", "◆", "▼", "✚", "★", "◗", "○", "△", "◇", "▽", "□"];
const COLOURS: [&str; 6] = ["#2b8cd6", "#e69f00", "#009e73", "#cc79a7", "#8a6fd1", "#998822"];
/// More labels than this would touch on a phone.
const MOST_COLUMN_LABELS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Style {
    pub mark: &'static str,
    pub colour: &'static str,
}

impl Style {
    pub const FAILED: Style = Style { mark: "✖", colour: "var(--bad)" };
    pub const WAIVED: Style = Style { mark: "▲", colour: "#e69f00" };
    /// For what only gives the scale, such as a floor or a bound.
    pub const BACKDROP: Style = Style { mark: "▮", colour: "#8b949e" };

    pub fn nth(index: usize) -> Self {
        Style { mark: MARKS[index % MARKS.len()], colour: COLOURS[index % COLOURS.len()] }
    }
}

pub struct Series {
    pub name: String,
    pub style: Style,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    /// The index of its row or column.
    pub at: usize,
    pub value: f64,
    pub interval: [f64; 2],
    /// It is drawn hollow and joined to no other, because it does not show what the others do.
    pub is_doubtful: bool,
}

impl Point {
    pub fn exact(at: usize, value: f64) -> Self {
        Point { at, value, interval: [value; 2], is_doubtful: false }
    }
}

#[derive(Serialize)]
struct Key {
    name: String,
    style: Style,
}

/// A point with its places on the axis of values.
#[derive(Serialize)]
struct Mark {
    series: String,
    style: Style,
    value: f64,
    place: f64,
    ends: [f64; 2],
    is_doubtful: bool,
}

fn mark(series: &Series, point: &Point, axis: &Axis) -> Mark {
    Mark {
        series: series.name.clone(),
        style: series.style,
        value: point.value,
        place: axis.place(point.value),
        ends: point.interval.map(|end| axis.place(end)),
        is_doubtful: point.is_doubtful,
    }
}

fn legend(series: &[Series]) -> Vec<Key> {
    let shown = series.iter().filter(|series| !series.points.is_empty());
    shown.map(|series| Key { name: series.name.clone(), style: series.style }).collect()
}

fn values(series: &[Series]) -> impl Iterator<Item = f64> {
    series
        .iter()
        .flat_map(|series| &series.points)
        .flat_map(|point| [point.value, point.interval[0], point.interval[1]])
}

/// Labelled rows, whose values run to the right on a logarithmic axis.
#[derive(Serialize)]
pub struct RowPlot<Label> {
    axis: &'static str,
    legend: Vec<Key>,
    ticks: Vec<Tick>,
    rules: Vec<f64>,
    rows: Vec<Row<Label>>,
}

#[derive(Serialize)]
struct Row<Label> {
    label: Label,
    marks: Vec<Mark>,
}

impl<Label> RowPlot<Label> {
    /// `rules` are values to draw a line at.
    pub fn new(axis_name: &'static str, labels: Vec<Label>, series: &[Series], rules: &[f64]) -> Self {
        let axis = Axis::logarithmic(values(series).chain(rules.iter().copied()));
        let mut rows = Vec::from_iter(labels.into_iter().map(|label| Row { label, marks: Vec::new() }));
        for series in series {
            for point in &series.points {
                rows[point.at].marks.push(mark(series, point, &axis));
            }
        }
        let rules = rules.iter().map(|rule| axis.place(*rule)).collect();
        RowPlot { axis: axis_name, legend: legend(series), ticks: axis.ticks(), rules, rows }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Columns {
    /// Lines through counts.
    Counts,
    /// Lines on a logarithmic axis.
    Rates,
    /// Bars of counts on a logarithmic axis.
    Histogram,
}

/// Labelled columns, whose values run upwards.
#[derive(Serialize)]
pub struct ColumnPlot {
    kind: Columns,
    axes: [&'static str; 2],
    legend: Vec<Key>,
    ticks: Vec<Tick>,
    labels: Vec<Tick>,
    bar_width: f64,
    spots: Vec<Spot>,
}

#[derive(Serialize)]
struct Spot {
    column: String,
    x: f64,
    mark: Mark,
    /// The places of the spot that a line joins it to.
    previous: Option<[f64; 2]>,
}

impl ColumnPlot {
    /// `axes` names the one across, and then the one upwards.
    pub fn new(kind: Columns, axes: [&'static str; 2], labels: &[String], series: &[Series]) -> Self {
        let axis = match kind {
            Columns::Counts => Axis::of_counts(values(series)),
            Columns::Rates => Axis::logarithmic(values(series)),
            // A count of 1 must have a bar too.
            Columns::Histogram => Axis::logarithmic(values(series).chain([0.7, 10.0])),
        };
        let column_width = 1.0 / labels.len() as f64;
        let middle = |column: usize| (column as f64 + 0.5) * column_width;
        let bar_width = 0.8 * column_width / series.len() as f64;
        let mut spots: Vec<Spot> = Vec::new();
        for (nth, own) in series.iter().enumerate() {
            let shift = (nth as f64 - series.len() as f64 / 2.0) * bar_width;
            let mut before: Option<&Point> = None;
            for point in &own.points {
                let joined =
                    before.filter(|other| other.at + 1 == point.at && !other.is_doubtful && !point.is_doubtful);
                spots.push(Spot {
                    column: labels[point.at].clone(),
                    x: percent(middle(point.at) + if kind == Columns::Histogram { shift } else { 0.0 }),
                    mark: mark(own, point, &axis),
                    previous: joined.map(|other| [percent(middle(other.at)), axis.place(other.value)]),
                });
                before = Some(point);
            }
        }
        let shown = labels.iter().enumerate().step_by(labels.len().div_ceil(MOST_COLUMN_LABELS).max(1));
        let labels =
            shown.map(|(column, label)| Tick { place: percent(middle(column)), label: label.clone() }).collect();
        ColumnPlot {
            kind,
            axes,
            legend: legend(series),
            ticks: axis.ticks(),
            labels,
            bar_width: percent(bar_width),
            spots,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn many_series_each_have_a_style_of_their_own() {
        assert_eq!(HashSet::<Style>::from_iter((0..78).map(Style::nth)).len(), 78);
    }

    #[test]
    fn a_line_joins_only_neighbours_that_are_sure() {
        let mut points = Vec::from([0, 1, 2, 3, 5].map(|at| Point::exact(at, 1.0)));
        points[2].is_doubtful = true;
        let series = [Series { name: "failed".into(), style: Style::FAILED, points }];
        let plot = ColumnPlot::new(Columns::Counts, ["", ""], &vec![String::new(); 6], &series);
        let is_joined = Vec::from_iter(plot.spots.iter().map(|spot| spot.previous.is_some()));
        assert_eq!(is_joined, [false, true, false, false, false]);
    }
}
