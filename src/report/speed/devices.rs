//! The devices against each other, each with its fastest variant.

use super::{Fastest, Size, duration, size_label};
use crate::record::BenchRecord;
use indexmap::{IndexMap, IndexSet};
use minijinja::{Value, context};

/// Only what two devices or more were timed on. The largest size comes first.
pub fn table(best: &IndexMap<&str, Fastest>, workloads: &IndexSet<&str>, sizes: &IndexSet<Size>) -> Value {
    let mut sections = Vec::new();
    for size in sizes.iter().rev() {
        let rows = Vec::from_iter(workloads.iter().filter_map(|workload| row(best, workload, size)));
        if !rows.is_empty() {
            sections.push(context! { size => size_label(*size), row_count => rows.len(), rows });
        }
    }
    context! { sections, devices => Vec::from_iter(best.keys()) }
}

fn row(best: &IndexMap<&str, Fastest>, workload: &str, size: &Size) -> Option<Value> {
    let timings: Vec<Option<&BenchRecord>> = best.values().map(|own| own.get(workload)?.get(size).copied()).collect();
    let least = timings.iter().flatten().map(|timing| timing.median_us).reduce(f64::min)?;
    let cell = |timing: &BenchRecord| {
        let BenchRecord { variant, math, launch_bound, median_us, .. } = timing;
        context! { variant, math, launch_bound, time => duration(*median_us), ratio => median_us / least }
    };
    let cells = Vec::from_iter(timings.iter().map(|timing| timing.map(cell)));
    (timings.iter().flatten().count() > 1).then(|| context! { workload, cells })
}
