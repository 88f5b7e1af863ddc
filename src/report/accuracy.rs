//! Error histograms for each operation, device and math mode.

use super::plots::{self, Columns};
use crate::record::Accuracy;
use crate::store::Run;
use minijinja::{Value, context};
use std::collections::BTreeMap;

fn bucket_label(bucket: usize) -> String {
    match bucket {
        0..=2 => bucket.to_string(),
        3..=10 => format!("≤{}", 1 << (bucket - 1)),
        _ if bucket + 1 == Accuracy::BUCKETS => "more".into(),
        _ => format!("≤2^{}", bucket - 1),
    }
}

/// The operations that have inexact results, each with its plots.
pub fn groups(run: &Run) -> anyhow::Result<BTreeMap<&str, Vec<Value>>> {
    let mut merged = BTreeMap::<_, (Accuracy, usize, bool)>::new();
    for (record, accuracy) in run.records.iter().filter_map(|record| Some((record, record.accuracy.as_ref()?))) {
        let (sum, checks, has_failure) =
            merged.entry((record.op.as_str(), &record.math, &accuracy.unit, &record.device)).or_default();
        sum.merge(accuracy);
        *checks += 1;
        *has_failure |= record.status.is_failure();
    }
    let mut groups = BTreeMap::<&str, Vec<Value>>::new();
    for ((op, math, unit, device), (accuracy, checks, has_failure)) in merged {
        let counts = |name: &str, histogram: &[u64]| {
            let filled = histogram.iter().enumerate().filter(|(_, count)| **count > 0);
            (name.to_string(), filled.map(|(bucket, &count)| (bucket, count as f64, [count as f64; 2])).collect())
        };
        let series = [
            counts("error", &accuracy.errors),
            counts(if math == "relaxed" { "bound under default math" } else { "allowed" }, &accuracy.allowed),
        ];
        let labels = Vec::from_iter((0..accuracy.errors.len().max(accuracy.allowed.len()).max(3)).map(bucket_label));
        let axis = format!("distance from the reference, in {}", if unit == "ulp" { "ulp" } else { "grey levels" });
        let plot =
            plots::columns(&format!("{device}, {math} math"), [&axis, "values"], &labels, &series, Columns::Histogram)?;
        let exact_share =
            *accuracy.errors.first().unwrap_or(&0) as f64 / accuracy.errors.iter().sum::<u64>().max(1) as f64;
        groups
            .entry(op)
            .or_default()
            .push(context! { plot, checks, has_failure, exact_share, share_of_bound => accuracy.share_of_bound });
    }
    Ok(groups)
}
