//! SVG plots. A series has a shape as well as a colour, and the colours suit colour-blind readers.

use super::axis::Axis;
use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use serde::Serialize;

/// The two lengths share no factor, so 91 series differ in mark or colour.
const MARKS: [&str; 13] = ["●", "■", "▲", "◆", "▼", "✚", "★", "✖", "○", "△", "◇", "▽", "□"];
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x2b, 0x8c, 0xd6),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x99, 0x88, 0x22),
];
const FONT: (&str, u32) = ("sans-serif", 15);

#[derive(Serialize)]
pub struct Plot {
    pub title: String,
    svg: String,
    /// Each series' name, mark and colour.
    legend: Vec<[String; 3]>,
}

/// Values by the index of their label, each with an interval. An empty series is left out, but keeps its mark.
pub type Series = (String, Vec<(usize, f64, [f64; 2])>);

/// Three significant digits, for axes and tables.
pub fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size if !(1e-3..1e7).contains(&size) => format!("{value:.2e}"),
        size => {
            let text = format!("{value:.*}", (2.0 - size.log10().floor()).max(0.0) as usize);
            if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
        }
    }
}

fn styled(series: &[Series]) -> impl Iterator<Item = (&Series, (&'static RGBColor, &'static str))> {
    series.iter().zip(COLOURS.iter().cycle().zip(MARKS.into_iter().cycle()))
}

fn draw(
    title: &str,
    size: (u32, u32),
    series: &[Series],
    body: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Result<()>,
) -> Result<Plot> {
    let mut svg = String::new();
    body(&SVGBackend::with_string(&mut svg, size).into_drawing_area())?;
    let entry = |((name, _), (RGBColor(r, g, b), mark)): (&Series, (&RGBColor, &str))| {
        [name.clone(), mark.to_string(), format!("#{r:02x}{g:02x}{b:02x}")]
    };
    // Black stands for the page's text colour, so that plots follow the dark theme.
    Ok(Plot {
        title: title.into(),
        svg: svg.replace("\"#000000\"", "\"currentColor\""),
        legend: styled(series).filter(|((_, points), _)| !points.is_empty()).map(entry).collect(),
    })
}

fn mark_style(colour: &RGBColor) -> TextStyle<'_> {
    TextStyle::from(("sans-serif", 19)).color(colour).pos(Pos::new(HPos::Center, VPos::Center))
}

fn label_at(labels: &[String], at: f64) -> String {
    labels.get(at.round() as usize).filter(|_| (at - at.round()).abs() < 1e-6 && at > -0.5).cloned().unwrap_or_default()
}

fn span(values: impl Iterator<Item = f64>, least_margin: f64) -> std::ops::Range<f64> {
    let (low, high) = values
        .filter(|value| value.is_finite())
        .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let margin = ((high - low) * 0.06).max(least_margin);
    if low <= high { low - margin..high + margin } else { 0.0..1.0 }
}

/// One row for each label, on a logarithmic axis. `rules` are values to draw a line at.
pub fn rows(title: &str, axis: &str, labels: &[String], series: &[Series], rules: &[f64]) -> Result<Plot> {
    let values = series.iter().flat_map(|(_, points)| points).flat_map(|(.., interval)| interval).chain(rules);
    let (across, last) = (span(values.map(|value| value.log10()), 0.02), labels.len() as f64 - 1.0);
    let label_width = 20 + 7 * labels.iter().map(|label| label.chars().count().min(50)).max().unwrap_or(0) as u32;
    draw(title, (760, 60 + 24 * labels.len() as u32), series, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(6)
            .margin_right(24)
            .x_label_area_size(44)
            .y_label_area_size(label_width)
            .build_cartesian_2d(Axis::logarithmic(across), -0.6..last + 0.6)?;
        let (name_row, name_value) = (|y: &f64| label_at(labels, last - y), |x: &f64| figure(10f64.powf(*x)));
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(FONT)
            .x_desc(axis)
            .y_labels(labels.len() + 1);
        mesh.y_label_formatter(&name_row).x_label_formatter(&name_value).draw()?;
        chart.draw_series(
            rules
                .iter()
                .map(|rule| PathElement::new([(rule.log10(), -0.6), (rule.log10(), last + 0.6)], BLACK.mix(0.6))),
        )?;
        for ((_, points), (colour, mark)) in styled(series) {
            chart.draw_series(points.iter().map(|(row, _, ends)| {
                PathElement::new(ends.map(|end| (end.log10(), last - *row as f64)), colour.stroke_width(2))
            }))?;
            chart.draw_series(
                points
                    .iter()
                    .map(|(row, value, _)| Text::new(mark, (value.log10(), last - *row as f64), mark_style(colour))),
            )?;
        }
        Ok(())
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    Lines,
    LogLines,
    /// Bars of counts, on a logarithmic axis.
    Histogram,
}

/// One column for each label.
pub fn columns(
    title: &str,
    [x_axis, y_axis]: [&str; 2],
    labels: &[String],
    series: &[Series],
    kind: Columns,
) -> Result<Plot> {
    let place = |value: f64| if kind == Columns::Lines { value } else { value.log10() };
    let values = series.iter().flat_map(|(_, points)| points).flat_map(|(.., interval)| interval.map(place));
    let always_shown: &[f64] = if kind == Columns::LogLines { &[] } else { &[0.0, 1.0] };
    let range = span(values.chain(always_shown.iter().copied()), 0.1);
    let (floor, width) = (range.start, 0.8 / series.len().max(1) as f64);
    let upwards = if kind == Columns::Lines { Axis::linear(range) } else { Axis::logarithmic(range) };
    draw(title, (480, 270), series, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(8)
            .x_label_area_size(44)
            .y_label_area_size(76)
            .build_cartesian_2d(-0.6..labels.len() as f64 - 0.4, upwards)?;
        let (name_column, name_value) = (
            |x: &f64| label_at(labels, *x),
            |y: &f64| figure(if kind == Columns::Lines { *y } else { 10f64.powf(*y) }),
        );
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(FONT)
            .x_desc(x_axis)
            .y_desc(y_axis);
        mesh.x_labels(labels.len().min(8) + 1).x_label_formatter(&name_column).y_label_formatter(&name_value).draw()?;
        for (n, ((_, points), (colour, mark))) in styled(series).enumerate() {
            let spots = || points.iter().map(|(column, value, _)| (*column as f64, place(*value)));
            let shift = if kind == Columns::Histogram { (n as f64 + 0.5) * width - 0.4 } else { 0.0 };
            if kind == Columns::Histogram {
                let style = colour.mix(if n == 0 { 1.0 } else { 0.45 }).filled();
                chart.draw_series(spots().map(|(x, y)| {
                    Rectangle::new([(x + shift - width / 2.0, floor), (x + shift + width / 2.0, y)], style)
                }))?;
            } else {
                chart.draw_series(LineSeries::new(spots(), colour.stroke_width(2)))?;
                chart.draw_series(
                    points.iter().map(|(column, _, ends)| {
                        PathElement::new(ends.map(|end| (*column as f64, place(end))), colour)
                    }),
                )?;
            }
            chart.draw_series(spots().map(|(x, y)| Text::new(mark, (x + shift, y), mark_style(colour))))?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn every_series_with_points_has_a_mark_of_its_own_which_stays_when_another_has_none() {
        let mut series = Vec::from_iter((0..12).map(|n| (n.to_string(), vec![(0, 1.0, [1.0; 2])])));
        let legend = |series: &[Series]| rows("", "", &["row".into()], series, &[]).unwrap().legend;
        let whole = legend(&series);
        assert_eq!(HashSet::<&String>::from_iter(whole.iter().map(|[_, mark, _]| mark)).len(), 12);
        series[0].1.clear();
        assert_eq!(legend(&series), whole[1..]);
    }
}
