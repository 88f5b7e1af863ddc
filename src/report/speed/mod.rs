//! The page of timings: variants against the floor, devices against each other, scaling, and old against new.

mod devices;
mod variants;

use super::plots::{ColumnPlot, Columns, Point, RowPlot, Series, Style};
use crate::assess::{Comparison, SpeedPair};
use crate::names::figure;
use crate::record::BenchRecord;
use crate::store::Run;
use indexmap::{IndexMap, IndexSet};
use minijinja::{Value, context};

type Size = [usize; 2];

/// The fastest variant on one device, by workload and then by size.
pub type Fastest<'a> = IndexMap<&'a str, IndexMap<Size, &'a BenchRecord>>;

pub fn size_label([width, height]: Size) -> String {
    format!("{width}x{height}")
}

pub fn duration(microseconds: f64) -> String {
    if microseconds < 1e3 {
        format!("{} µs", figure(microseconds))
    } else {
        format!("{} ms", figure(microseconds / 1e3))
    }
}

/// The latency of a launch and a cold build count as one pixel, and so have no throughput.
pub fn moves_pixels(timing: &BenchRecord) -> bool {
    timing.size != [1, 1]
}

/// The floor is about the device's own memory, and says nothing of the way between it and the host.
pub fn has_floor(timing: &BenchRecord) -> bool {
    !crate::bench::is_of_host(timing)
}

/// A throughput with its interval, in the column `at`.
pub fn throughput(at: usize, timing: &BenchRecord) -> Point {
    let interval = timing.interval_us.map(|us| timing.mpixels_per_s * timing.median_us / us);
    Point { at, value: timing.mpixels_per_s, interval, is_doubtful: timing.launch_bound }
}

pub fn fastest<'a>(run: &'a Run, device: &str) -> Fastest<'a> {
    let mut all = Fastest::new();
    for timing in run.timings.iter().filter(|timing| timing.device == device) {
        let best = all.entry(&timing.workload).or_default().entry(timing.size).or_insert(timing);
        if timing.median_us < best.median_us {
            *best = timing;
        }
    }
    all
}

/// `None` if nothing was to be timed.
pub fn values(run: &Run, comparison: Option<&Comparison>) -> Option<Value> {
    let devices = variants::by_device(run);
    if devices.is_empty() {
        return None;
    }
    let keys = run.info.devices.iter().map(|device| device.info.key.as_str());
    let mut best: IndexMap<&str, Fastest> = keys.map(|key| (key, fastest(run, key))).collect();
    best.retain(|_, own| !own.is_empty());
    let mut sizes = IndexSet::<Size>::from_iter(run.timings.iter().map(|timing| timing.size));
    sizes.sort_by_cached_key(|[width, height]| width * height);

    let workloads = IndexSet::<&str>::from_iter(run.timings.iter().map(|timing| timing.workload.as_str()));
    let scaling = Vec::from_iter(workloads.iter().filter_map(|workload| scaling(workload, &best, &sizes)));
    let mut changes = Vec::new();
    if let Some(Comparison { speeds, noise_percent, .. }) = comparison {
        let of_devices = speeds.chunk_by(|a, b| a.new.device == b.new.device);
        changes.extend(of_devices.map(|pairs| old_against_new(pairs, *noise_percent)));
    }
    Some(context! { devices, scaling, changes, rivals => devices::table(&best, &workloads, &sizes) })
}

/// `None` for a workload that has one size only.
fn scaling(workload: &str, best: &IndexMap<&str, Fastest>, sizes: &IndexSet<Size>) -> Option<Value> {
    let is_timed_at =
        |size: &&Size| best.values().any(|own| own.get(workload).is_some_and(|at| at.contains_key(*size)));
    let sizes = Vec::from_iter(sizes.iter().filter(is_timed_at));
    if sizes.len() < 2 {
        return None;
    }
    let mut series = Vec::new();
    for (nth, (device, own)) in best.iter().enumerate() {
        let point = |(column, size): (usize, &&Size)| Some(throughput(column, own.get(workload)?.get(*size)?));
        let points = sizes.iter().enumerate().filter_map(point).collect();
        series.push(Series { name: device.to_string(), style: Style::nth(nth), points });
    }
    let labels = Vec::from_iter(sizes.iter().map(|size| size_label(**size)));
    Some(context! { workload, plot => ColumnPlot::new(Columns::Rates, ["size", "Mpixel/s"], &labels, &series) })
}

fn old_against_new(pairs: &[SpeedPair], noise_percent: f64) -> Value {
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    let mut labels = Vec::new();
    let mut points = Vec::new();
    for (at, pair) in pairs.iter().enumerate() {
        let SpeedPair { old, new, times_us: [was, is], .. } = pair;
        let is_launch_bound = old.launch_bound || new.launch_bound;
        labels.push(context! {
            name => new.workload,
            aside => format!("{}, {} math, {}", new.variant, new.math, size_label(new.size)),
            remark => format!("{:.2}×: {} became {}", pair.ratio(), duration(*was), duration(*is)),
            is_launch_bound,
        });
        points.push(Point { at, value: pair.ratio(), interval: pair.ratio_interval, is_doubtful: is_launch_bound });
    }
    let series = [Series { name: "median and interval".into(), style: Style::nth(0), points }];
    let band = 1.0 + noise_percent / 100.0;
    let plot = RowPlot::new("new time over old time", labels, &series, &[1.0 / band, band]);
    context! { device => pairs[0].new.device, plot }
}
