//! The page of changes since a baseline.

use super::causes;
use super::lists::{Count, Lists, check_link};
use crate::assess::{Assessment, Change, ChangeKind, Comparison};
use crate::names::slug;
use indexmap::IndexMap;
use minijinja::{Value, context};
use std::collections::HashMap;

/// This many changes of one kind are shown at once. The page of checks lists the rest, or else they are folded.
const MOST_SHOWN: usize = 50;

/// The change of each record that has one, by the record's index.
pub fn by_record(assessment: &Assessment) -> HashMap<usize, &Change> {
    let changes = assessment.comparison.iter().flat_map(|comparison| &comparison.changes);
    changes.zip(records_of_changes(assessment)).filter_map(|(change, index)| Some((index?, change))).collect()
}

/// For each change, the index of its record. A capability or a vanished check has none.
fn records_of_changes(Assessment { run, comparison, .. }: &Assessment) -> Vec<Option<usize>> {
    let Some(comparison) = comparison else { return Vec::new() };
    let indexed = run.records.iter().enumerate();
    let indices: HashMap<_, _> = indexed.map(|(index, record)| ((&record.device, &record.id), index)).collect();
    let index_of = |change: &Change| indices.get(&(&change.device, &change.id.parse().ok()?)).copied();
    comparison.changes.iter().map(index_of).collect()
}

pub fn values(assessment: &Assessment, lists: &mut Lists) -> Option<Value> {
    let Comparison { baseline_date, drivers, notes, speeds, changes, .. } = assessment.comparison.as_ref()?;
    let with_records = Vec::from_iter(changes.iter().zip(records_of_changes(assessment)));
    let of_kinds = with_records.chunk_by(|(a, _), (b, _)| a.kind == b.kind);
    let kinds = Vec::from_iter(of_kinds.map(|changes| of_kind(changes, assessment, lists)));
    let is_compared = |device: &String| drivers.iter().any(|pair| pair.device == *device);
    let groups = causes::views(assessment, lists, |cause| cause.fails_the_run && is_compared(&cause.device));
    let verdicts = Vec::from_iter(assessment.verdicts.iter().filter(|verdict| is_compared(&verdict.device.info.key)));
    Some(context! { baseline_date, drivers, notes, has_speeds => !speeds.is_empty(), kinds, groups, verdicts })
}

fn of_kind(changes: &[(&Change, Option<usize>)], assessment: &Assessment, lists: &mut Lists) -> Value {
    let Change { kind, is_regression, .. } = changes[0].0;
    let anchor = slug(kind.name());
    let members: Option<Vec<usize>> = changes.iter().map(|(_, index)| *index).collect();
    let (shown, rest) = changes.split_at(changes.len().min(MOST_SHOWN));
    let folded = if members.is_some() { &[] } else { rest };
    // Any other change of a check shows in its row anyway.
    let drifts = changes.iter().filter(|(change, _)| change.kind == ChangeKind::Drift);
    let notes = Vec::from_iter(drifts.map(|(change, _)| change.detail.clone()));
    let all = match members {
        Some(members) => lists.add_with_notes(format!("Since the baseline: {kind}"), members, notes),
        None => Count { count: changes.len(), link: format!("changes.html#{anchor}") },
    };
    let row = |(change, index): &(&Change, Option<usize>)| {
        let link = index.map(|index| check_link(&assessment.run.records[index]));
        context! { link, ..Value::from_serialize(change) }
    };
    let mut directions = IndexMap::<&str, usize>::new();
    for drift in changes.iter().filter_map(|(change, _)| change.drift.as_ref()) {
        *directions.entry(drift.direction.name()).or_default() += 1;
    }
    let [shown, folded] = [shown, folded].map(|changes| Vec::from_iter(changes.iter().map(row)));
    context! { name => kind, anchor, is_regression, all, shown, folded, directions => Vec::from_iter(directions) }
}
