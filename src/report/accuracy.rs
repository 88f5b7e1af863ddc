//! Error histograms for each operation, device and math mode.

use super::builtins;
use super::lists::{Lists, check_link};
use super::plots::{ColumnPlot, Columns, Point, Series, Style};
use crate::names::figure;
use crate::record::{Accuracy, FailureKind, Record, Status};
use crate::store::Run;
use minijinja::{Value, context};
use std::collections::BTreeMap;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// What the checks of one plot have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind<'a> {
    op: &'a str,
    math: &'a str,
    unit: &'a str,
    has_bound: bool,
    device: &'a str,
}

struct Check<'a> {
    index: usize,
    record: &'a Record,
    accuracy: &'a Accuracy,
    is_waived: bool,
}

/// The operations that may have inexact results, each with its plots. Built-in functions have a page of their own.
pub fn values(run: &Run, lists: &mut Lists) -> Value {
    let mut by_kind = BTreeMap::<Kind, Vec<Check>>::new();
    for (index, entry) in run.records.iter().enumerate().filter(|(_, entry)| !builtins::is_on_page(entry)) {
        let record = &entry.record;
        let Some(accuracy) = record.accuracy.as_deref() else { continue };
        let has_bound = record.status != Status::Measured;
        let kind = Kind { op: &record.op, math: &record.math, unit: &accuracy.unit, has_bound, device: &record.device };
        by_kind.entry(kind).or_default().push(Check {
            index,
            record,
            accuracy,
            is_waived: entry.status.is_failure() && !entry.meaning.fails_the_run(),
        });
    }
    let mut groups = BTreeMap::<&str, Vec<Value>>::new();
    for (kind, checks) in by_kind {
        groups.entry(kind.op).or_default().push(view(&kind, &checks, lists));
    }
    context! { groups }
}

fn view(kind: &Kind, checks: &[Check], lists: &mut Lists) -> Value {
    let Kind { op, math, unit, has_bound, device } = *kind;
    let mut sum = Accuracy::default();
    checks.iter().for_each(|check| sum.merge(check.accuracy));
    let outputs = if unit == "ulp" { "float outputs" } else { "integer outputs" };
    let title = format!("{outputs} of `{op}` on {device} under {math} math");
    let beyond = Vec::from_iter(checks.iter().filter(|check| has_wrong_values(check.record)).map(|check| check.index));
    let link_to_greatest = |size: fn(&Accuracy) -> f64| {
        let greatest = checks.iter().max_by(|a, b| size(a.accuracy).total_cmp(&size(b.accuracy)));
        greatest.map(|check| check_link(check.record))
    };
    let allows_errors = has_bound && sum.allowed.iter().skip(1).any(|count| *count > 0);
    context! {
        device, math, unit, outputs, has_bound, allows_errors,
        is_exact => beyond.is_empty() && sum.worst == 0.0 && sum.errors.iter().skip(1).all(|count| *count == 0),
        is_waived => checks.iter().all(|check| check.is_waived || !has_wrong_values(check.record)),
        plot => histogram(&sum, allows_errors),
        beyond => lists.add(format!("Beyond their bound: {title}"), beyond),
        checks => lists.add(format!("Measured for accuracy: {title}"), checks.iter().map(|check| check.index).collect()),
        exact_percent => exact_percent(&sum),
        worst => sum.worst,
        worst_link => link_to_greatest(|accuracy| accuracy.worst),
        share_of_bound => sum.share_of_bound,
        share_link => link_to_greatest(|accuracy| accuracy.share_of_bound),
    }
}

/// A check can fail for another reason, such as a stray write, with all of its values in bounds.
fn has_wrong_values(record: &Record) -> bool {
    record.failures.iter().any(|failure| failure.stage.is_some() || failure.kind == FailureKind::Values)
}

/// Rounded down, so that it is 100 only if all are exact.
fn exact_percent(accuracy: &Accuracy) -> f64 {
    let exact = accuracy.errors.first().copied().unwrap_or(0);
    (1000 * u128::from(exact) / u128::from(accuracy.errors.iter().sum::<u64>().max(1))) as f64 / 10.0
}

fn histogram(accuracy: &Accuracy, shows_allowed: bool) -> ColumnPlot {
    let series_of = |name: &str, style, counts: &[u64]| {
        let filled = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let points = filled.map(|(bucket, count)| Point::exact(bucket, *count as f64)).collect();
        Series { name: name.into(), style, points }
    };
    let mut series = vec![series_of("error", Style { mark: "▮", ..Style::nth(0) }, &accuracy.errors)];
    if shows_allowed {
        series.push(series_of("allowed", Style::BACKDROP, &accuracy.allowed));
    }
    let last_bucket = series.iter().flat_map(|series| &series.points).map(|point| point.at).fold(2, usize::max);
    let labels = Vec::from_iter((0..=last_bucket).map(bucket_label));
    let across = if accuracy.unit == "ulp" { "distance in ulp" } else { "distance in integer steps" };
    ColumnPlot::new(Columns::Histogram, [across, "values"], &labels, &series)
}

fn bucket_label(bucket: usize) -> String {
    match bucket {
        0..=2 => bucket.to_string(),
        3..=10 => format!("≤{}", 1 << (bucket - 1)),
        _ if bucket + 1 == Accuracy::BUCKETS => "more".into(),
        _ => format!("≤2{}{}", SUPERSCRIPTS[(bucket - 1) / 10], SUPERSCRIPTS[(bucket - 1) % 10]),
    }
}

/// A sentence on the errors of one check that has not failed for them.
pub fn of_check(record: &Record) -> Option<String> {
    let accuracy = record.accuracy.as_deref().filter(|accuracy| accuracy.worst > 0.0)?;
    if has_wrong_values(record) {
        return None;
    }
    if let Some(call) = accuracy.curve.as_ref().and_then(|curve| curve.worst.as_ref()) {
        return Some(format!("The call that came nearest to its bound: `{call}`."));
    }
    let worst = format!("The worst error is {}", figure(accuracy.worst));
    Some(if record.status == Status::Measured {
        format!("{worst}. There is no bound.")
    } else {
        format!("{worst}, and no value takes more than {}% of its bound.", figure(100.0 * accuracy.share_of_bound))
    })
}
