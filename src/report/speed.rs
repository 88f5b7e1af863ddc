//! Throughput against the memory roof, scaling with size, and old against new.

use super::plots::{self, Columns, Plot, Series};
use crate::assess::{Comparison, SpeedPair};
use crate::record::BenchRecord;
use crate::store::Run;
use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use minijinja::{Value, context};

const ROOF: &str = "memory roof";

pub fn size_label([width, height]: [usize; 2]) -> String {
    format!("{width}x{height}")
}

/// A throughput with its interval, at `index` of a plot's labels.
pub fn throughput(index: usize, timing: &BenchRecord) -> (usize, f64, [f64; 2]) {
    (index, timing.mpixels_per_s, timing.interval_us.map(|us| timing.mpixels_per_s * timing.median_us / us))
}

pub fn fastest<'a>(timings: impl Iterator<Item = &'a BenchRecord>) -> Option<&'a BenchRecord> {
    timings.min_by(|a, b| a.median_us.total_cmp(&b.median_us))
}

pub fn values(run: &Run, comparison: Option<&Comparison>) -> Result<Value> {
    let mut sizes = IndexSet::<[usize; 2]>::from_iter(run.timings.iter().map(|timing| timing.size));
    sizes.sort_by_cached_key(|[width, height]| width * height);
    // A variant has one mark in all of the plots.
    let mut variants = IndexSet::from(["fast", ROOF, "plain"]);
    variants.extend(run.timings.iter().map(|timing| timing.variant.as_str()));
    let mut devices = Vec::new();
    for device in
        run.info.devices.iter().filter(|device| run.timings.iter().any(|timing| timing.device == device.info.key))
    {
        let timings = Vec::from_iter(run.timings.iter().filter(|timing| timing.device == device.info.key));
        let at_size = sizes
            .iter()
            .rev()
            .map(|size| Vec::from_iter(timings.iter().copied().filter(|timing| timing.size == *size)));
        let plots: Vec<Plot> = at_size
            .filter(|timings| !timings.is_empty())
            .map(|timings| against_roof(&timings, &variants))
            .collect::<Result<_>>()?;
        devices.push(context! { device, plots, timings });
    }
    let workloads = IndexSet::<&String>::from_iter(run.timings.iter().map(|timing| &timing.workload));
    let scaling: Vec<Plot> = workloads
        .iter()
        .filter(|_| sizes.len() > 1)
        .map(|workload| scaling(run, workload, &sizes))
        .collect::<Result<_>>()?;
    let changes = comparison.iter().flat_map(|comparison| {
        let groups = comparison.speeds.chunk_by(|a, b| a.new.device == b.new.device);
        groups.map(|pairs| old_against_new(pairs, comparison.noise_percent))
    });
    Ok(context! { devices, scaling, changes => changes.collect::<Result<Vec<_>>>()? })
}

fn against_roof(timings: &[&BenchRecord], variants: &IndexSet<&str>) -> Result<Plot> {
    let mut series = IndexMap::<&str, Vec<_>>::from_iter(variants.iter().map(|variant| (*variant, Vec::new())));
    let mut labels = IndexSet::new();
    for timing in timings {
        let (row, is_new) = labels.insert_full(timing.workload.clone());
        let roof = timing.mpixels_per_s / timing.share_of_bandwidth;
        series[ROOF].extend(is_new.then_some((row, roof, [roof; 2])));
        series[timing.variant.as_str()].push(throughput(row, timing));
    }
    let label = |variant: &str| if variant == "cpu" { "cpu build" } else { variant }.to_string();
    let series: Vec<Series> = series.into_iter().map(|(variant, points)| (label(variant), points)).collect();
    plots::rows(&size_label(timings[0].size), "Mpixel/s", &Vec::from_iter(labels), &series, &[])
}

fn scaling(run: &Run, workload: &str, sizes: &IndexSet<[usize; 2]>) -> Result<Plot> {
    let of_device = |key: &String| {
        let at = |size| {
            fastest(
                run.timings
                    .iter()
                    .filter(|timing| (&timing.device, timing.workload.as_str(), timing.size) == (key, workload, size)),
            )
        };
        (
            key.clone(),
            sizes.iter().enumerate().filter_map(|(column, size)| Some(throughput(column, at(*size)?))).collect(),
        )
    };
    let series: Vec<Series> = run.info.devices.iter().map(|device| of_device(&device.info.key)).collect();
    plots::columns(
        workload,
        ["size", "Mpixel/s"],
        &Vec::from_iter(sizes.iter().map(|size| size_label(*size))),
        &series,
        Columns::LogLines,
    )
}

fn old_against_new(pairs: &[SpeedPair], noise_percent: f64) -> Result<Plot> {
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    let labels = Vec::from_iter(
        pairs.iter().map(|pair| format!("{} {} {}", pair.new.workload, pair.new.variant, size_label(pair.new.size))),
    );
    let points = pairs.iter().enumerate().map(|(row, pair)| (row, pair.ratio(), pair.ratio_interval)).collect();
    let band = 1.0 + noise_percent / 100.0;
    plots::rows(
        &pairs[0].new.device,
        "new time over old time",
        &labels,
        &[("median and interval".into(), points)],
        &[1.0 / band, band],
    )
}
