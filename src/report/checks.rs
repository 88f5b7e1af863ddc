//! The data behind the page of checks, as scripts, so that it loads from a plain folder.
//! One file has a row for each record. The details are in further files, which load when a check is opened.

use super::lists::Lists;
use super::rerun::Rerun;
use super::{accuracy, changes};
use crate::assess::{Assessment, Change, ChangeKind, explanations};
use crate::record::{Failure, Phase, Picture, Status};
use crate::store::{Entry, Meaning};
use crate::written::Written;
use anyhow::Result;
use indexmap::IndexSet;
use serde::Serialize;
use serde_json::json;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

const ROWS_PER_FILE: usize = 1000;

/// Most records say the same, so each outcome is stored once.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Outcome<'a> {
    status: Status,
    meaning: Meaning,
    reason: &'a str,
    /// Its bugs, and what its waiver did.
    notes: Vec<String>,
}

/// What only an opened check shows.
#[derive(Default, PartialEq, Serialize)]
struct Detail<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<&'a Failure>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pictures: &'a [Picture],
    #[serde(skip_serializing_if = "str::is_empty")]
    log: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    ran_before: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    accuracy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agreement: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<String>,
    /// The list of its group of failures.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<usize>,
}

pub fn write_data(assessment: &Assessment, lists: &Lists, folder: &Path) -> Result<()> {
    let records = &assessment.run.records;
    // The index of each row's record.
    let mut order = Vec::from_iter(0..records.len());
    order.sort_by_key(|index| (&records[*index].id, records[*index].is_of_reference(), &records[*index].device));
    write_script(folder, "rows.js", "const RUN", &rows(assessment, lists, &order))?;
    write_details(assessment, &order, folder)
}

fn write_script(folder: &Path, file: &str, name: &str, data: &impl Serialize) -> Result<()> {
    Written::of_report(folder).write(&format!("assets/{file}"), format!("{name} = {};\n", serde_json::to_string(data)?))
}

fn rows(assessment: &Assessment, lists: &Lists, order: &[usize]) -> impl Serialize {
    #[derive(Serialize)]
    struct Rows<'a> {
        points: Vec<String>,
        aspects: Vec<String>,
        outcomes: IndexSet<Outcome<'a>>,
        /// Indices of the point, the aspect, the device and the outcome.
        rows: Vec<[usize; 4]>,
        #[serde(flatten)]
        rest: serde_json::Value,
    }
    let Assessment { run, comparison, .. } = assessment;
    let keys: IndexSet<&String> = run.info.devices.iter().map(|device| &device.info.key).collect();
    let mut points = IndexSet::new();
    let mut aspects = IndexSet::new();
    let mut outcomes = IndexSet::new();
    let mut rows = Vec::new();
    let mut row_of = vec![0; order.len()];
    for &index in order {
        let record = &run.records[index];
        row_of[index] = rows.len();
        rows.push([
            points.insert_full(&record.id.point).0,
            aspects.insert_full(&record.id.aspect).0,
            keys.get_index_of(&record.device).unwrap_or_default(),
            outcomes.insert_full(outcome(record)).0,
        ]);
    }
    let devices =
        run.info.devices.iter().map(|device| json!({"key": device.info.key, "rerun": Rerun::new(&run.info, device)}));
    let lists = lists.0.iter().map(|list| {
        let rows = Vec::from_iter(list.members.iter().map(|index| row_of[*index]));
        json!({"title": list.title, "rows": rows, "notes": list.notes})
    });
    let changes = comparison.iter().flat_map(|comparison| &comparison.changes);
    let new_devices = changes.filter(|change| change.kind == ChangeKind::NewDevice);
    let rest = json!({
        "devices": Vec::from_iter(devices),
        "lists": Vec::from_iter(lists),
        "operations": Vec::from_iter(points.iter().map(|point| &point.case.op)),
        "cases": Vec::from_iter(points.iter().map(|point| point.case.to_string())),
        "baseline_date": comparison.as_ref().map(|comparison| &comparison.baseline_date),
        "new_devices": Vec::from_iter(new_devices.map(|change| &change.device)),
        "rows_per_file": ROWS_PER_FILE,
    });
    let points = points.iter().map(ToString::to_string).collect();
    Rows { points, aspects: aspects.iter().map(ToString::to_string).collect(), outcomes, rows, rest }
}

fn outcome(entry: &Entry) -> Outcome<'_> {
    Outcome { status: entry.status, meaning: entry.meaning, reason: &entry.record.reason, notes: explanations(entry) }
}

fn write_details(assessment: &Assessment, order: &[usize], folder: &Path) -> Result<()> {
    let records = &assessment.run.records;
    let changes = changes::by_record(assessment);
    let mut groups = HashMap::new();
    for (list, cause) in assessment.causes.iter().enumerate() {
        groups.extend(cause.members.iter().map(|index| (*index, list)));
    }
    let mut agreements = HashMap::new();
    for same_check in order.chunk_by(|a, b| records[*a].id == records[*b].id) {
        let ran = same_check.iter().filter(|index| records[**index].status != Status::Skip);
        let text = agreement(&Vec::from_iter(ran.map(|index| &records[*index])));
        let failed = same_check.iter().filter(|index| records[**index].status.is_failure());
        agreements.extend(failed.map(|index| (*index, text)));
    }
    for (number, indices) in order.chunks(ROWS_PER_FILE).enumerate() {
        let mut details = BTreeMap::new();
        for (offset, index) in indices.iter().enumerate() {
            let detail = Detail {
                agreement: agreements.get(index).copied(),
                change: changes.get(index).map(|Change { kind, detail, .. }| format!("{kind}: {detail}")),
                group: groups.get(index).copied(),
                ..facts(&records[*index])
            };
            if detail != Detail::default() {
                details.insert(offset, detail);
            }
        }
        write_script(folder, &format!("details-{number}.js"), &format!("DETAILS[{number}]"), &details)?;
    }
    Ok(())
}

fn facts(Entry { record, .. }: &Entry) -> Detail<'_> {
    Detail {
        phase: record.phase,
        failure: record.first_wrong_stage().or(record.failures.first()),
        pictures: &record.pictures,
        log: &record.log,
        ran_before: &record.ran_before,
        accuracy: accuracy::of_check(record),
        ..Detail::default()
    }
}

/// What the devices that ran a check make of it together, given that it failed on one.
fn agreement(all: &[&Entry]) -> &'static str {
    let failed = all.iter().filter(|entry| entry.status.is_failure()).count();
    let is_alike = |entry: &&Entry| entry.status == all[0].status && entry.output_digest == all[0].output_digest;
    if all.len() <= 1 {
        "No other device ran this check, so there is nothing to compare with."
    } else if all.iter().all(is_alike) {
        "All devices are wrong alike, which points at the kernel or the case."
    } else if failed == 1 {
        "The other devices get it right, which points at this driver."
    } else if failed < all.len() {
        "Some other devices fail too and some pass, which points at the drivers that fail."
    } else {
        "All devices fail, but not alike, which points at undefined behaviour in the kernel."
    }
}
