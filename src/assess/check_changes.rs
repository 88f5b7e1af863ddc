//! How each check of a device changed between two runs.

use super::compare::Side;
use super::drift::Drift;
use super::{Change, ChangeKind};
use crate::names::counted;
use crate::record::{CheckId, Extent, Status};
use crate::store::{Entry, Meaning};
use std::collections::HashMap;

/// `accepted_losses` names the capabilities that the device has lost with a waiver.
pub fn between(old: Side, new: Side, accepted_losses: &[String]) -> Vec<Change> {
    let mut unmatched: HashMap<&CheckId, &Entry> = old.records().map(|entry| (&entry.id, entry)).collect();
    let mut changes = Vec::new();
    for after in new.records() {
        changes.extend(match unmatched.remove(&after.id) {
            Some(before) => of_both(before, after, accepted_losses),
            None => of_new_check(after),
        });
    }
    let gone: Vec<&Entry> = unmatched.into_values().filter(|before| !has_moved(before, old, new)).collect();
    if new.run.info.finished.is_some() {
        changes.extend(gone.into_iter().filter_map(of_gone_check));
    } else if !gone.is_empty() {
        let detail = format!("the new run was not finished, and has not come to {}", counted(gone.len(), "check"));
        changes.push(Change::new(ChangeKind::Unfinished, &new.device.info.key, detail));
    }
    changes
}

/// Whether the runs are of one tier, and the check's case has since been given a higher one.
fn has_moved(before: &Entry, old: Side, new: Side) -> bool {
    new.run.info.cases_above_tier.contains(&before.case_id().to_string()) && old.tier() == new.tier()
}

fn of_new_check(after: &Entry) -> Option<Change> {
    let kind = failure_kind(after).or(after.is_planned().then_some(ChangeKind::NewCheck))?;
    Some(Change::new(kind, &after.id, outcome(after)))
}

/// What the rule of `meaning` has found, for a failure that the baseline does not have as it is.
fn failure_kind(after: &Entry) -> Option<ChangeKind> {
    match after.meaning {
        Meaning::NewFailure => Some(ChangeKind::NewFailure),
        Meaning::WorseFailure => Some(ChangeKind::WorseFailure),
        _ => None,
    }
}

/// The probe leaves a record only when it fails. Which sizes a benchmark reaches depends on its speed.
fn of_gone_check(before: &Entry) -> Option<Change> {
    let kind = if before.id.is_of_probe() { ChangeKind::Fixed } else { ChangeKind::Vanished };
    (!before.is_of_bench()).then(|| Change::new(kind, &before.id, format!("was {}", before.status)))
}

fn of_both(before: &Entry, after: &Entry, accepted_losses: &[String]) -> Option<Change> {
    let has_same_input = before.input_digest == after.input_digest;
    let kind = if let Some(kind) = failure_kind(after) {
        kind
    } else if before.status.is_failure() {
        of_earlier_failure(before, after)?
    } else if after.status.is_failure() {
        match after.meaning {
            Meaning::Waived => ChangeKind::NewlyWaived,
            Meaning::Formality => ChangeKind::NewFormality,
            _ if has_same_input => ChangeKind::OtherFailure,
            _ => ChangeKind::InputChanged,
        }
    } else if before.status == Status::Pass && after.status != Status::Pass {
        if follows_from(after, accepted_losses) { ChangeKind::AcceptedLoss } else { ChangeKind::NoLongerJudged }
    } else if !has_same_input {
        ChangeKind::InputChanged
    } else {
        match (before.status, after.status) {
            (Status::Skip, Status::Skip) => return None,
            (Status::Skip, _) => ChangeKind::NowRuns,
            (_, Status::Skip) => ChangeKind::CapabilityChanged,
            _ => return (before.output_digest != after.output_digest).then(|| drift(before, after)),
        }
    };
    let mut detail = format!("was {}, now {}", status_and_kind(before), outcome(after));
    if !has_same_input {
        detail = format!("its input changed; {detail}");
    } else if let (ChangeKind::WorseFailure, Some(why)) = (kind, Extent::of(after).worse_than(&Extent::of(before))) {
        detail = format!("{why}; {detail}");
    }
    Some(Change::new(kind, &after.id, detail))
}

fn of_earlier_failure(before: &Entry, after: &Entry) -> Option<ChangeKind> {
    if after.status.is_sound() {
        Some(ChangeKind::Fixed)
    } else if after.status == Status::Skip {
        Some(ChangeKind::FailureNowSkipped)
    } else if before.input_digest != after.input_digest {
        Some(ChangeKind::InputChanged)
    } else {
        (!fails_alike(before, after)).then_some(ChangeKind::OtherFailure)
    }
}

fn fails_alike(before: &Entry, after: &Entry) -> bool {
    before.status == after.status
        && before.output_digest == after.output_digest
        && Extent::of(after).worse_than(&Extent::of(before)).is_none()
}

/// Whether a check is skipped for want of one of these capabilities.
fn follows_from(after: &Entry, capabilities: &[String]) -> bool {
    after.lacks.as_ref().is_some_and(|lacked| capabilities.contains(lacked))
}

fn drift(before: &Entry, after: &Entry) -> Change {
    let drift = Drift::between(before, after);
    let size = drift.as_ref().map_or("the output's bits changed".into(), Drift::to_string);
    Change { drift, ..Change::new(ChangeKind::Drift, &after.id, format!("still {}, but {size}", after.status)) }
}

fn status_and_kind(entry: &Entry) -> String {
    match entry.failure_kind() {
        Some(kind) => format!("{} ({kind})", entry.status),
        None => entry.status.to_string(),
    }
}

fn outcome(entry: &Entry) -> String {
    if entry.reason.is_empty() {
        status_and_kind(entry)
    } else {
        format!("{}: {}", status_and_kind(entry), entry.reason)
    }
}
