//! Gives a failure its name.

use super::{Bug, of_family};
use crate::plan::DeviceInfo;
use crate::record::{FailureKind, Formality, Record, Status, WrongCalls};
use std::collections::BTreeSet;

/// The bugs that account for all of a failure but its formalities, the gravest first.
/// Empty if any part of it is left over, and if there is nothing but formalities.
pub fn recognise(device: &DeviceInfo, record: &Record) -> Vec<&'static Bug> {
    if !record.status.is_failure() || record.abandoned {
        return Vec::new();
    }
    recognise_among(of_family(device), record)
}

pub(super) fn recognise_among<'a>(bugs: impl Iterator<Item = &'a Bug>, record: &Record) -> Vec<&'a Bug> {
    // A bug that shows every time is not the cause of a failure that went away.
    let candidates: Vec<&Bug> = bugs.filter(|bug| bug.varies || record.status != Status::Flaky).collect();
    let has_signature = |bug: &&&Bug| bug.signatures.iter().any(|signature| signature.is_signature_of(record));
    if let Some(bug) = candidates.iter().find(has_signature) {
        return vec![bug];
    }
    let Some(calls) = only_wrong_calls(record) else { return Vec::new() };
    let mut left: Vec<&WrongCalls> = calls.iter().filter(|calls| calls.kind.formality.is_none()).collect();
    let mut found = Vec::new();
    for bug in candidates {
        if remove_calls_of(bug, &mut left) {
            found.push(bug);
        }
    }
    if left.is_empty() { found } else { Vec::new() }
}

/// Returns whether the bug accounts for any.
fn remove_calls_of(bug: &Bug, left: &mut Vec<&WrongCalls>) -> bool {
    let kinds_before = left.len();
    for signature in &bug.calls {
        let count: usize = left.iter().filter(|calls| signature.fits(calls)).map(|calls| calls.count).sum();
        if signature.most_wrong.is_none_or(|most| count <= most) {
            left.retain(|calls| !signature.fits(calls));
        }
    }
    left.len() < kinds_before
}

/// A built-in function's wrong calls, if nothing else is wrong.
fn only_wrong_calls(record: &Record) -> Option<&[WrongCalls]> {
    let [failure] = &record.failures[..] else { return None };
    let is_all = record.error.is_none() && failure.kind == FailureKind::Values && !failure.calls.is_empty();
    is_all.then_some(&failure.calls)
}

/// Whether the check fails by formalities alone.
pub fn is_formality(record: &Record) -> bool {
    let are_all_formalities = |calls: &[WrongCalls]| calls.iter().all(|calls| calls.kind.formality.is_some());
    let has_only_formalities =
        only_wrong_calls(record).is_some_and(are_all_formalities) || converts_only_nan_wrongly(record);
    record.status == Status::Fail && has_only_formalities
}

/// The formalities that a check does not meet, whatever else is wrong with it.
pub fn formalities(record: &Record) -> BTreeSet<Formality> {
    let calls = record.failures.iter().flat_map(|failure| &failure.calls);
    let of_conversion = converts_only_nan_wrongly(record).then_some(Formality::NanToInteger);
    calls.filter_map(|calls| calls.kind.formality).chain(of_conversion).collect()
}

/// One case outside the built-in functions asks for a formality: its first input is NaN, and no other is.
fn converts_only_nan_wrongly(record: &Record) -> bool {
    let [failure] = &record.failures[..] else { return false };
    let case = record.case_id();
    (case.op == "convert" && case.name == "nan_saturates_to_zero")
        && failure.kind == FailureKind::Values
        && failure.differing == 1
        && failure.first.as_ref().is_some_and(|first| first.x == 0)
}
