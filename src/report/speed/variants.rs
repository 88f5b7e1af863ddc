//! Each device's variants against each other and against the floor.

use super::{Size, duration, has_floor, moves_pixels, size_label};
use crate::names::figure;
use crate::record::{BenchRecord, Status};
use crate::report::lists::check_link;
use crate::report::plots::{Point, RowPlot, Series, Style};
use crate::store::{Entry, Run};
use indexmap::{IndexMap, IndexSet};
use minijinja::{Value, context};
use std::cmp::Reverse;

/// The variants of one workload, at one size and in one math mode.
#[derive(Default)]
struct VariantTimes<'a> {
    /// The fastest first.
    timings: Vec<&'a BenchRecord>,
    /// The checks of the variants that have no timing, because they failed.
    failures: Vec<&'a Entry>,
}

#[derive(PartialEq, Eq, Hash)]
struct Work<'a> {
    workload: String,
    math: &'a str,
}

type TimesByWork<'a> = IndexMap<Work<'a>, VariantTimes<'a>>;

pub fn by_device(run: &Run) -> Vec<Value> {
    // A variant has one mark in all of the plots.
    let mut variants = IndexSet::from(["fast", "plain"]);
    variants.extend(run.timings.iter().map(|timing| timing.variant.as_str()));
    let records = run.records_by_device();
    let mut views = Vec::new();
    for device in &run.info.devices {
        let key = device.info.key.as_str();
        let sizes = times_by_work(run.timings.iter().filter(|timing| timing.device == key), &records[key]);
        let plots = sizes.iter().map(|(size, times_by_work)| {
            let has_failures = times_by_work.values().any(|times| !times.failures.is_empty());
            context! { size => size_label(*size), has_failures, row_count => times_by_work.len(), plot => plot(times_by_work, &variants) }
        });
        let figures = Vec::from_iter(sizes.values().flat_map(IndexMap::values).flat_map(VariantTimes::figures));
        if !sizes.is_empty() {
            views.push(context! { device, plots => Vec::from_iter(plots), figures });
        }
    }
    views
}

/// By size, the largest first.
fn times_by_work<'a>(
    timings: impl Iterator<Item = &'a BenchRecord>,
    records: &[&'a Entry],
) -> IndexMap<Size, TimesByWork<'a>> {
    let mut sizes = IndexMap::<Size, TimesByWork>::new();
    for timing in timings {
        let work = Work { workload: timing.workload.clone(), math: &timing.math };
        let timings = &mut sizes.entry(timing.size).or_default().entry(work).or_default().timings;
        timings.push(timing);
        timings.sort_by(|a, b| a.median_us.total_cmp(&b.median_us));
    }
    for entry in records.iter().filter(|entry| entry.is_of_bench() && entry.status.is_failure()) {
        let Some(size) = entry.id.point.timed_size() else { continue };
        let work = Work { workload: entry.id.point.workload(), math: &entry.record.math };
        sizes.entry(size).or_default().entry(work).or_default().failures.push(entry);
    }
    sizes.sort_by_cached_key(|[width, height], _| Reverse(width * height));
    sizes
}

fn plot(times_by_work: &TimesByWork, variants: &IndexSet<&str>) -> RowPlot<Value> {
    let mut floor = Series { name: "memory floor".into(), style: Style::BACKDROP, points: Vec::new() };
    let empty = |(nth, name): (usize, &&str)| Series { name: label(name), style: Style::nth(nth), points: Vec::new() };
    let mut series = Vec::from_iter(variants.iter().enumerate().map(empty));
    let mut labels = Vec::new();
    for (at, (work, times)) in times_by_work.iter().enumerate() {
        labels.push(times.label(work));
        if let Some(first) = times.timings.first().filter(|timing| has_floor(timing)) {
            floor.points.push(Point::exact(at, first.floor_us / 1e3));
        }
        for timing in &times.timings {
            let interval = timing.interval_us.map(|us| us / 1e3);
            let point = Point { at, value: timing.median_us / 1e3, interval, is_doubtful: timing.launch_bound };
            series[variants.get_index_of(timing.variant.as_str()).unwrap_or_default()].points.push(point);
        }
    }
    series.insert(0, floor);
    RowPlot::new("median time in ms; further left is faster", labels, &series, &[])
}

/// The variant `cpu` is a build for processors, and no device.
fn label(variant: &str) -> String {
    if variant == "cpu" { "cpu build" } else { variant }.into()
}

impl VariantTimes<'_> {
    fn label(&self, work: &Work) -> Value {
        let failure = |entry: &&Entry| {
            let what = if entry.status == Status::Fail { "wrong output" } else { entry.status.name() };
            context! { text => format!("{}: {what}, not timed", label(&entry.variant)), link => check_link(entry) }
        };
        context! {
            name => work.workload,
            aside => format!("{} math", work.math),
            remark => self.ranking(),
            is_launch_bound => self.timings.iter().any(|timing| timing.launch_bound),
            failures => Vec::from_iter(self.failures.iter().map(failure)),
        }
    }

    /// Such as "fast 12 µs, tiled 1.9×, plain 4.1×".
    fn ranking(&self) -> String {
        let Some((best, others)) = self.timings.split_first() else { return String::new() };
        let mut parts = vec![format!("{} {}", label(&best.variant), duration(best.median_us))];
        for other in others {
            parts.push(format!("{}\u{a0}{}×", label(&other.variant), figure(other.median_us / best.median_us)));
        }
        parts.join(", ")
    }

    /// The rows of the table of all figures.
    fn figures(&self) -> impl Iterator<Item = Value> {
        self.timings.iter().map(|timing| {
            context! {
                           timing,
                           times_fastest => timing.median_us / self.timings[0].median_us,
                           moves_pixels => moves_pixels(timing),
            times_floor => has_floor(timing).then(|| timing.median_us / timing.floor_us),
                       }
        })
    }
}
