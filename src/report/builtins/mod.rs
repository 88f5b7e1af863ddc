//! The page of built-in functions: an overview of functions by devices, and each function's errors.

mod plot;

use super::plots::Style;
use crate::features::builtins::coverage;
use crate::names::figure;
use crate::record::{ErrorCurve, Record, Status, WorstCall};
use crate::store::{Entry, Run};
use indexmap::IndexMap;
use minijinja::{Value, context};
use plot::Plot;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// The checks of one function, by the kind of argument (see [`kind_of`]) and then by device.
type Kinds<'a> = BTreeMap<&'static str, Vec<Vec<&'a Entry>>>;

/// What one device made of one function for one kind of argument.
#[derive(Serialize)]
struct Outcome<'a> {
    device: &'a str,
    /// `bad`, `warn`, `good` or empty, as the style sheet knows them.
    tone: &'static str,
    text: String,
    /// The share of the bound that the worst call used, from 0 to 100.
    percent: u32,
    worst: Option<String>,
    /// The check that holds the worst call or the failure.
    check: Option<String>,
}

#[derive(Serialize)]
struct Kind<'a> {
    name: &'static str,
    /// One for each device.
    outcomes: Vec<Outcome<'a>>,
    plot: Option<Plot>,
    has_own_bound: bool,
    is_skipped_everywhere: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'static str,
    kinds: Vec<Kind<'a>>,
    /// Whether there is more to show than "exact" or "skipped".
    has_details: bool,
}

pub fn has_checks(run: &Run) -> bool {
    run.records.iter().any(|record| is_on_page(record))
}

pub fn is_on_page(record: &Record) -> bool {
    function_of(record).is_some()
}

pub fn values(run: &Run) -> Value {
    let mut devices: Vec<&str> = run.info.devices.iter().map(|device| device.info.key.as_str()).collect();
    let records = run.records_by_device();
    devices.retain(|device| records[device].iter().any(|record| is_on_page(record)));
    let mut functions: HashMap<&str, Kinds> = HashMap::new();
    for (column, device) in devices.iter().enumerate() {
        for &record in &records[device] {
            let Some(function) = function_of(record) else { continue };
            let kinds = functions.entry(function).or_default();
            kinds.entry(kind_of(record)).or_insert_with(|| vec![Vec::new(); devices.len()])[column].push(record);
        }
    }

    let mut families: IndexMap<&str, Vec<Row>> = IndexMap::new();
    for (family, name) in coverage::rows() {
        let Some(kinds) = functions.remove(name) else { continue };
        let kinds: Vec<Kind> = kinds.into_iter().map(|(kind, records)| Kind::new(kind, &devices, &records)).collect();
        let has_details = kinds.iter().flat_map(|kind| &kind.outcomes).any(|outcome| outcome.check.is_some());
        families.entry(family).or_default().push(Row { name, kinds, has_details });
    }
    let rows = || families.values().flatten();
    let failing = |column: usize| {
        let fails = |row: &&Row| row.kinds.iter().any(|kind| kind.outcomes[column].tone == "bad");
        Vec::from_iter(rows().filter(fails).map(|row| row.name))
    };
    let failing = Vec::from_iter((0..devices.len()).map(failing));
    let families: Vec<Value> = families.into_iter().map(|(name, rows)| context! { name, rows }).collect();
    let legend: Vec<_> = (0..devices.len()).map(Style::nth).collect();
    context! { devices, failing, legend, families, covered => coverage::covered(), not_covered => coverage::NOT_COVERED }
}

fn function_of(record: &Record) -> Option<&'static str> {
    if record.op != "builtin" || record.is_of_reference() {
        return None;
    }
    coverage::row_of_case(&record.id.point.case.name)
}

/// Checks of one kind share a bound, and so a plot.
fn kind_of(record: &Record) -> &'static str {
    if record.math == "relaxed" {
        return "relaxed";
    }
    let has_type = |name: &&str| record.id.point.settings.iter().any(|axis| axis.strip_prefix("type=") == Some(name));
    ["f32", "f64", "f16"].into_iter().find(has_type).unwrap_or("integers")
}

fn curve_of(record: &Record) -> Option<&ErrorCurve> {
    record.accuracy.as_ref()?.curve.as_ref()
}

fn worst_of(record: &Record) -> Option<&WorstCall> {
    curve_of(record)?.worst.as_ref()
}

impl<'a> Kind<'a> {
    fn new(name: &'static str, devices: &[&'a str], records: &[Vec<&Entry>]) -> Self {
        let curves: Vec<Vec<&ErrorCurve>> =
            records.iter().map(|own| own.iter().filter_map(|record| curve_of(record)).collect()).collect();
        Kind {
            name,
            outcomes: devices.iter().zip(records).map(|(device, own)| Outcome::new(device, own)).collect(),
            is_skipped_everywhere: records.iter().flatten().all(|record| record.status == Status::Skip),
            plot: Plot::new(&curves),
            has_own_bound: curves.iter().flatten().any(|curve| curve.has_own_bound),
        }
    }
}

impl<'a> Outcome<'a> {
    fn new(device: &'a str, records: &[&Entry]) -> Self {
        let share = |record: &Entry| worst_of(record).map_or(0.0, WorstCall::share_of_bound);
        let gravity = |record: &Entry| (record.meaning.fails_the_run(), record.status.is_failure());
        let ran = records.iter().filter(|record| record.status != Status::Skip);
        let gravest = ran.max_by(|a, b| gravity(a).cmp(&gravity(b)).then(share(a).total_cmp(&share(b))));
        let Some(record) = gravest else {
            let text = if records.is_empty() { "not run" } else { "skipped" };
            return Outcome { device, tone: "", text: text.into(), percent: 0, worst: None, check: None };
        };

        let percent = 100.0 * f64::from(share(record));
        let (tone, text) = match record.status {
            status if record.meaning.fails_the_run() => ("bad", format!("✗ {status}")),
            status if status.is_failure() => ("warn", "! waived".into()),
            _ if worst_of(record).is_none() => ("good", "exact".into()),
            _ if percent < 1.0 => ("good", "<1%".into()),
            _ => ("good", format!("{}%", figure(percent.round()))),
        };
        let mut worst = worst_of(record).map(WorstCall::to_string);
        if record.status.is_failure() && percent <= 100.0 {
            worst = Some(record.reason.clone());
        }
        let check = worst.as_ref().map(|_| record.id.to_string());
        Outcome { device, tone, text, percent: percent.min(100.0) as u32, worst, check }
    }
}
