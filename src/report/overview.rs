//! The first page: each device's verdict, what went wrong on it, and the counts for each operation.

use super::causes;
use super::lists::{Count, Lists, check_link};
use crate::assess::{Assessment, Counts, DeviceVerdict};
use crate::plan::DeviceInfo;
use crate::record::{Record, Status};
use crate::store::{Entry, Meaning, Run};
use indexmap::IndexSet;
use minijinja::{Value, context};
use std::collections::{BTreeMap, HashMap};

/// The indices of one device's records.
struct Own<'a> {
    run: &'a Run,
    indices: Vec<usize>,
}

impl Own<'_> {
    fn having(&self, is_wanted: impl Fn(&Entry) -> bool) -> Vec<usize> {
        self.indices.iter().copied().filter(|index| is_wanted(&self.run.records[*index])).collect()
    }
}

pub fn values(assessment: &Assessment, lists: &mut Lists) -> Value {
    let Assessment { run, verdicts, problems, .. } = assessment;
    let mut indices = HashMap::<&str, Vec<usize>>::new();
    for (index, record) in run.records.iter().enumerate() {
        indices.entry(&record.device).or_default().push(index);
    }
    let mut devices = Vec::new();
    for verdict in verdicts {
        let key = verdict.device.info.key.as_str();
        let own = Own { run, indices: indices.remove(key).unwrap_or_default() };
        let groups = causes::views(assessment, lists, |cause| cause.device == key);
        devices.push(context! { groups, unpictured => unpictured(key, &own, lists), ..card(verdict, &own, lists) });
    }
    context! { devices, problems, gallery => gallery(run), ..matrix(run, verdicts) }
}

fn card(verdict: &DeviceVerdict, own: &Own, lists: &mut Lists) -> Value {
    let key = &verdict.device.info.key;
    let mut waivers = Vec::new();
    for used in &verdict.waivers {
        let members = own.having(|entry| {
            let is_this_waiver = |note: &_| used.is_of(note);
            entry.meaning == Meaning::Waived && entry.waiver.as_deref().is_some_and(is_this_waiver)
        });
        let checks = lists.add(format!("Waived on {key}: {}", used.reason), members);
        waivers.push(context! { checks, reason => used.reason, link => used.link, kinds => used.kinds });
    }
    let mut skips = Vec::new();
    for group in &verdict.skips {
        let members = own.having(|entry| entry.status == Status::Skip && group.reasons.contains(&entry.reason));
        let checks = lists.add(format!("Skipped on {key}: {}", group.reason), members);
        skips.push(context! { checks, reason => group.reason });
    }
    let DeviceVerdict { device, counts, verdict, sentence, scope, unneeded_waivers, .. } = verdict;
    context! { device, counts, verdict, sentence, scope, waivers, unneeded_waivers, skips }
}

/// The failures that would have pictures, had there been room.
fn unpictured(key: &str, own: &Own, lists: &mut Lists) -> Count {
    let has_wrong_values = |entry: &Entry| {
        entry.meaning.fails_the_run() && entry.first_wrong_stage().is_some_and(|failure| failure.first.is_some())
    };
    let is_pictured = |entry: &Entry| entry.pictures.iter().any(|picture| picture.role != "result");
    let members = own.having(|entry| has_wrong_values(entry) && !is_pictured(entry));
    lists.add(format!("Failures on {key} whose pictures were left out"), members)
}

/// Operations by devices, with the building blocks apart. A user's suite has a row for each case.
fn matrix(run: &Run, verdicts: &[DeviceVerdict]) -> Value {
    let with_records = verdicts.iter().filter(|verdict| verdict.counts.total() > 0);
    let mut columns: IndexSet<&String> = with_records.map(|verdict| &verdict.device.info.key).collect();
    columns.sort_by_cached_key(|key| *key == DeviceInfo::REFERENCE);
    let mut rows = BTreeMap::<String, Vec<Counts>>::new();
    for record in &run.records {
        let name = if run.info.is_of_builtin_suite() { record.op.clone() } else { record.case_id().to_string() };
        let cells = rows.entry(name).or_insert_with(|| vec![Counts::default(); columns.len()]);
        cells[columns.get_index_of(&record.device).unwrap_or_default()].add(record);
    }
    let (blocks, operations): (BTreeMap<_, _>, BTreeMap<_, _>) =
        rows.into_iter().partition(|(name, _)| crate::features::is_building_block(name));
    context! { columns, operations, blocks }
}

/// Results of failed checks come first, and then the blends, which are the most telling.
fn gallery(run: &Run) -> Vec<Value> {
    let result_of = |record: &Record| record.pictures.iter().find(|picture| picture.role == "result").cloned();
    let mut pictured = Vec::from_iter(run.records.iter().filter_map(|record| Some((record, result_of(record)?))));
    pictured.sort_by_key(|(record, _)| {
        (!record.status.is_failure(), record.op != "pyramid_blend", &record.id, &record.device)
    });
    let view = |(record, picture): (&Entry, _)| {
        context! {
            picture,
            case => record.case_id().to_string(),
            device => record.device,
            link => check_link(record),
            has_failed => record.status.is_failure(),
        }
    };
    pictured.into_iter().map(view).collect()
}
