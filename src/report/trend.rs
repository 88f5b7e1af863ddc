//! One device over several runs.

use super::pages::Site;
use super::plots::{self, Columns, Series};
use super::speed::{fastest, size_label, throughput};
use crate::assess::Counts;
use crate::store::{DeviceEntry, Run};
use anyhow::Result;
use indexmap::IndexMap;
use minijinja::context;
use std::path::Path;

/// `steps` holds each run, the oldest first, and the device in it.
pub fn write_trend(steps: &[(&Run, &DeviceEntry)], out: &Path) -> Result<()> {
    let labels = Vec::from_iter((1..=steps.len()).map(|number| number.to_string()));
    let count = |(run, device): &(&Run, &DeviceEntry)| {
        let mut counts = Counts::default();
        run.records_of(&device.info.key).for_each(|record| counts.add(record));
        counts
    };
    let counts: Vec<Counts> = steps.iter().map(count).collect();
    let line = |name: &str, of: fn(&Counts) -> usize| -> Series {
        (
            name.into(),
            counts.iter().map(|counts| of(counts) as f64).enumerate().map(|(column, n)| (column, n, [n; 2])).collect(),
        )
    };
    let series = [
        line("failed", |counts| counts.failed),
        line("waived", |counts| counts.waived),
        line("skipped", |counts| counts.skipped),
    ];
    let mut plots =
        vec![plots::columns("Checks that did not pass", ["run", "checks"], &labels, &series, Columns::Lines)?];

    let mut workloads = IndexMap::<&String, IndexMap<[usize; 2], Vec<_>>>::new();
    for (column, (run, device)) in steps.iter().enumerate() {
        let timings = || run.timings.iter().filter(|timing| timing.device == device.info.key);
        for timing in timings() {
            if fastest(timings().filter(|other| (&other.workload, other.size) == (&timing.workload, timing.size)))
                == Some(timing)
            {
                workloads
                    .entry(&timing.workload)
                    .or_default()
                    .entry(timing.size)
                    .or_default()
                    .push(throughput(column, timing));
            }
        }
    }
    for (workload, sizes) in workloads {
        let series: Vec<Series> = sizes.into_iter().map(|(size, points)| (size_label(size), points)).collect();
        plots.push(plots::columns(workload, ["run", "Mpixel/s"], &labels, &series, Columns::Lines)?);
    }
    let rows = steps
        .iter()
        .zip(counts)
        .map(|((run, device), counts)| context! { started => run.info.started, tier => run.info.tier, device, counts });
    Site::new(out)?.write("index.html", "trend.html", context! { plots, rows => Vec::from_iter(rows) })
}
