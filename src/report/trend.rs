//! One device over several runs.

use super::plots::{ColumnPlot, Columns, Point, Series, Style};
use super::site::Site;
use super::speed::{fastest, moves_pixels, size_label, throughput};
use crate::assess::{Counts, DeviceVerdict, Step, Trend};
use crate::paths::relative;
use anyhow::Result;
use indexmap::IndexMap;
use minijinja::{Value, context};
use std::ffi::OsStr;
use std::path::Path;

pub fn write_trend(Trend { device, steps }: &Trend, out: &Path) -> Result<()> {
    let labels = Vec::from_iter((1..=steps.len()).map(|number| number.to_string()));
    let real_out = out.canonicalize()?;
    let rows = Vec::from_iter(steps.iter().map(|step| row(step, &real_out)));
    let values =
        context! { device_name => device.name, rows, speeds => speeds(steps, &labels), ..counts(steps, &labels) };
    Site::new(out)?.write("index.html", "trend.html", values)
}

fn row(step: &Step, out: &Path) -> Value {
    let info = &step.assessment.run.info;
    let report = step.path.join("index.html");
    context! {
        name => step.path.file_name().unwrap_or_default().to_string_lossy(),
        link => report.exists().then(|| relative_link(out, &report)),
        started => info.started,
        tier => info.tier,
        problems => step.assessment.problems,
        device_verdict => step.device_verdict(),
        reasons => step.device_verdict().map(|verdict| &verdict.reasons),
    }
}

fn relative_link(folder: &Path, file: &Path) -> String {
    let encoded = |part: &OsStr| form_urlencoded::byte_serialize(part.as_encoded_bytes()).collect::<String>();
    Vec::from_iter(relative(folder, file).iter().map(encoded)).join("/").replace('+', "%20")
}

/// A run that is not whole shows only what it found, since its lack of failures says nothing.
fn counts(steps: &[Step], labels: &[String]) -> Value {
    let series_of = |name: &str, style, count_of: fn(&Counts) -> usize| {
        let mut points = Vec::new();
        for (column, step) in steps.iter().enumerate() {
            let Some(DeviceVerdict { counts, is_whole, .. }) = step.device_verdict() else { continue };
            if *is_whole || count_of(counts) > 0 {
                points.push(Point { is_doubtful: !is_whole, ..Point::exact(column, count_of(counts) as f64) });
            }
        }
        Series { name: name.into(), style, points }
    };
    let others = [
        series_of("skipped", Style { mark: "■", ..Style::BACKDROP }, |counts| counts.skipped),
        series_of("known or waived", Style::WAIVED, |counts| counts.known + counts.waived),
    ];
    let plot = |series: &[Series]| ColumnPlot::new(Columns::Counts, ["run", "checks"], labels, series);
    context! { failed => plot(&[series_of("failed", Style::FAILED, |counts| counts.failed)]), others => plot(&others) }
}

fn speeds(steps: &[Step], labels: &[String]) -> Vec<Value> {
    let mut workloads = IndexMap::<&str, IndexMap<[usize; 2], Vec<Point>>>::new();
    for (column, step) in steps.iter().enumerate() {
        let Some(device_verdict) = step.device_verdict() else { continue };
        for (workload, sizes) in fastest(&step.assessment.run, &device_verdict.device.info.key) {
            for (size, timing) in sizes.into_iter().filter(|(_, timing)| moves_pixels(timing)) {
                workloads.entry(workload).or_default().entry(size).or_default().push(throughput(column, timing));
            }
        }
    }
    let mut views = Vec::new();
    for (workload, sizes) in workloads {
        let series_of = |(nth, (size, points))| Series { name: size_label(size), style: Style::nth(nth), points };
        let series = Vec::from_iter(sizes.into_iter().enumerate().map(series_of));
        views
            .push(context! { workload, plot => ColumnPlot::new(Columns::Rates, ["run", "Mpixel/s"], labels, &series) });
    }
    views
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_linked_from_wherever_the_trend_is_written() {
        let link = relative_link(Path::new("/a/b/trend"), Path::new("/a/runs/my #1+/index.html"));
        assert_eq!(link, "../../runs/my%20%231%2B/index.html");
    }
}
