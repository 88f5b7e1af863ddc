//! The page of built-in functions: an overview of functions by devices, and each function's errors.

mod outcome;
mod plot;

use super::plots::Style;
use crate::features::builtins::coverage;
use crate::record::{ErrorCurve, Record, Status};
use crate::store::{Entry, Run};
use indexmap::IndexMap;
use minijinja::{Value, context};
use outcome::Outcome;
use plot::Plot;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// The checks of one function, by their kind and then by device.
type Kinds<'a> = BTreeMap<KindOfCall<'a>, Vec<Vec<&'a Entry>>>;

/// Checks of one kind share a bound and a way of being built, and so a plot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct KindOfCall<'a> {
    arguments: &'static str,
    math: &'a str,
}

#[derive(Serialize)]
struct Kind<'a> {
    name: String,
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
            kinds.entry(KindOfCall::of(record)).or_insert_with(|| vec![Vec::new(); devices.len()])[column].push(record);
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

impl<'a> KindOfCall<'a> {
    fn of(record: &'a Record) -> Self {
        let settings = &record.id.point.settings;
        let has_type = |name: &&str| settings.iter().any(|axis| axis.strip_prefix("type=") == Some(name));
        let arguments = ["f32", "f64", "f16"].into_iter().find(has_type).unwrap_or("integers");
        KindOfCall { arguments, math: &record.math }
    }

    fn name(self) -> String {
        if self.math == "default" { self.arguments.into() } else { format!("{} {}", self.arguments, self.math) }
    }
}

fn curve_of(record: &Record) -> Option<&ErrorCurve> {
    record.accuracy.as_ref()?.curve.as_ref()
}

impl<'a> Kind<'a> {
    fn new(kind: KindOfCall, devices: &[&'a str], records: &[Vec<&Entry>]) -> Self {
        let curves: Vec<Vec<&ErrorCurve>> =
            records.iter().map(|own| own.iter().filter_map(|record| curve_of(record)).collect()).collect();
        Kind {
            name: kind.name(),
            outcomes: devices.iter().zip(records).map(|(device, own)| Outcome::new(device, own)).collect(),
            is_skipped_everywhere: records.iter().flatten().all(|record| record.status == Status::Skip),
            plot: Plot::new(&curves),
            has_own_bound: curves.iter().flatten().any(|curve| curve.has_own_bound),
        }
    }
}
