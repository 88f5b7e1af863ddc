//! The page of claims: what each device says that it has, against what the run's records show was tested.

mod table;
#[cfg(test)]
mod tests;

use super::lists::{Count, Lists};
use crate::plan::{DeviceInfo, Limit};
use crate::record::Status;
use crate::store::{Entry, Run};
use minijinja::{Value, context};
use serde::Serialize;
use std::collections::BTreeSet;
use table::{Claim, TABLE};

/// How much of a claim was tested.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Coverage {
    NotClaimed,
    Untested,
    Partial,
    Whole,
}

#[derive(Serialize)]
struct Cell {
    coverage: Coverage,
    /// For a limit, what the device states, and the most that a passing check used if that is less.
    stated: Option<String>,
    part: Option<String>,
    /// The judged checks that rely on the claim, and those of them that failed.
    checks: Option<Count>,
    failures: Option<Count>,
    fails_the_run: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    note: Option<&'static str>,
    cells: Vec<Cell>,
}

/// One device, and its checks that were judged.
struct Column<'a> {
    device: &'a DeviceInfo,
    records: Vec<Judged<'a>>,
}

struct Judged<'a> {
    /// Among the run's records.
    index: usize,
    id: String,
    entry: &'a Entry,
}

pub fn values(run: &Run, lists: &mut Lists) -> Option<Value> {
    let devices = run.info.devices.iter().map(|device| &device.info).filter(|device| !device.is_reference());
    let columns = Vec::from_iter(devices.map(|device| Column::new(device, &run.records)));
    if columns.is_empty() {
        return None;
    }
    let sections = [
        ("Limits", limits(&columns, lists)),
        ("Extensions", capabilities(&columns, |device| device.extensions.clone(), lists)),
        ("Features", capabilities(&columns, features, lists)),
        ("Image formats", formats(&columns, lists)),
    ];
    let sections = sections.map(|(title, rows)| context! { title, tallies => tallies(&rows, columns.len()), rows });
    Some(context! {
        keys => Vec::from_iter(columns.iter().map(|column| &column.device.key)),
        sections,
        names_formats => run.records.iter().any(|entry| !entry.image_formats.is_empty()),
    })
}

/// For each device, how many of its claims have each coverage.
fn tallies(rows: &[Row], devices: usize) -> Vec<Value> {
    let count = |column: usize, coverage| rows.iter().filter(|row| row.cells[column].coverage == coverage).count();
    let tally = |column| {
        let [whole, partial, untested] =
            [Coverage::Whole, Coverage::Partial, Coverage::Untested].map(|it| count(column, it));
        context! { whole, partial, untested }
    };
    (0..devices).map(tally).collect()
}

fn limits(columns: &[Column], lists: &mut Lists) -> Vec<Row> {
    let mut rows = Vec::new();
    for &limit in Limit::ALL.iter().filter(|limit| columns.iter().any(|column| column.device.limit(**limit) > 0)) {
        let claim = TABLE.claim(limit.name());
        let cells = columns.iter().map(|column| column.limit_cell(limit, claim, lists)).collect();
        rows.push(Row { name: limit.to_string(), note: claim.and_then(Claim::note), cells });
    }
    rows
}

fn capabilities(columns: &[Column], claimed: fn(&DeviceInfo) -> Vec<String>, lists: &mut Lists) -> Vec<Row> {
    let relies_on = |name: &str, record: &Judged| TABLE.claim(name).is_some_and(|claim| claim.is_tested_by(&record.id));
    named_rows(columns, claimed, relies_on, lists)
}

fn formats(columns: &[Column], lists: &mut Lists) -> Vec<Row> {
    let claimed = |device: &DeviceInfo| {
        let further = device.images.exceptions.iter().flat_map(|exception| &exception.added);
        device.image_formats.iter().chain(further).cloned().collect()
    };
    let uses = |name: &str, record: &Judged| {
        record.entry.image_formats.iter().any(|format| format == name) && TABLE.judges_texels(&record.id)
    };
    named_rows(columns, claimed, uses, lists)
}

/// A row for each name that some device claims.
fn named_rows(
    columns: &[Column],
    claimed: fn(&DeviceInfo) -> Vec<String>,
    is_tested_by: impl Fn(&str, &Judged) -> bool,
    lists: &mut Lists,
) -> Vec<Row> {
    let claims = Vec::from_iter(columns.iter().map(|column| claimed(column.device)));
    let mut rows = Vec::new();
    for name in BTreeSet::from_iter(claims.iter().flatten()) {
        let mut cells = Vec::new();
        for (column, own) in columns.iter().zip(&claims) {
            let is_claimed = own.contains(name);
            let records =
                Vec::from_iter(column.records.iter().filter(|record| is_claimed && is_tested_by(name, record)));
            cells.push(column.cell(name, is_claimed, &records, lists));
        }
        rows.push(Row { name: name.clone(), note: TABLE.claim(name).and_then(Claim::note), cells });
    }
    rows
}

/// What a device claims other than by a limit, an extension or a format.
fn features(device: &DeviceInfo) -> Vec<String> {
    let switches = [
        ("Denormals in f32", device.denormals),
        ("Correctly rounded divide and sqrt", device.rounded_divide_sqrt),
        ("Out-of-order queues", device.out_of_order_queues),
        ("Non-uniform work-groups", device.non_uniform_groups),
        ("A linker", !device.lacks_linker),
        ("SPIR-V", !device.language.spirv_versions.is_empty()),
    ];
    let mut names = Vec::from_iter(switches.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name.to_string()));
    names.extend(device.c_versions.iter().map(|[major, minor]| format!("OpenCL C {major}.{minor}")));
    names.extend(device.language.sharing.iter().map(ToString::to_string));
    names.extend(device.language.c_features.iter().cloned());
    names
}

impl<'a> Column<'a> {
    fn new(device: &'a DeviceInfo, all: &'a [Entry]) -> Self {
        let own = all.iter().enumerate().filter(|(_, entry)| entry.device == device.key && entry.is_judged());
        Column {
            device,
            records: own.map(|(index, entry)| Judged { index, id: entry.id.to_string(), entry }).collect(),
        }
    }

    fn cell(&self, name: &str, is_claimed: bool, records: &[&Judged], lists: &mut Lists) -> Cell {
        let failing = Vec::from_iter(records.iter().copied().filter(|record| record.entry.status.is_failure()));
        let mut list = |what: &str, members: &[&Judged]| {
            let title = format!("On {}: {what} of {name}", self.device.key);
            (!members.is_empty()).then(|| lists.add(title, members.iter().map(|record| record.index).collect()))
        };
        Cell {
            coverage: match records {
                _ if !is_claimed => Coverage::NotClaimed,
                [] => Coverage::Untested,
                _ => Coverage::Whole,
            },
            stated: None,
            part: None,
            checks: list("the checks", records),
            failures: list("the failing checks", &failing),
            fails_the_run: failing.iter().any(|record| record.entry.meaning.fails_the_run()),
        }
    }

    /// A check that failed may not have got as far as it meant to, so only those that passed count for the amount.
    fn limit_cell(&self, limit: Limit, claim: Option<&Claim>, lists: &mut Lists) -> Cell {
        let stated = self.device.limit(limit);
        let amount_of = |record: &Judged| match record.entry.reached.get(limit.name()) {
            Some(amount) => Some(*amount),
            None => claim.is_some_and(|claim| claim.is_tested_by(&record.id)).then_some(stated),
        };
        let records = Vec::from_iter(self.records.iter().filter(|record| stated > 0 && amount_of(record).is_some()));
        let passing = records.iter().filter(|record| record.entry.status == Status::Pass);
        let reached = passing.filter_map(|record| amount_of(record)).max();
        let mut cell = self.cell(limit.name(), stated > 0, &records, lists);
        if cell.coverage == Coverage::Whole && reached < Some(stated) {
            cell.coverage = Coverage::Partial;
        }
        let text = |amount: u64| if counts_bytes(limit) { super::devices::bytes(amount) } else { amount.to_string() };
        cell.stated = Some(text(stated));
        // Rounding must not make a part look like the whole.
        let describe = |part: u64| match text(part) {
            rounded if rounded == text(stated) => format!("all but {}", text(stated - part)),
            rounded => rounded,
        };
        cell.part = reached.filter(|part| *part < stated).map(describe);
        cell
    }
}

fn counts_bytes(limit: Limit) -> bool {
    use Limit::*;
    [
        Allocation,
        GlobalMemory,
        LocalMemory,
        ConstantBuffer,
        GlobalVariable,
        ArgumentBytes,
        PrintfBuffer,
        PipePacket,
        DeviceQueueBytes,
    ]
    .contains(&limit)
}
