//! A device's skips, with like reasons folded into one line.

use crate::record::Status;
use crate::store::Entry;
use regex::Regex;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

#[derive(Debug, PartialEq, Serialize)]
pub struct SkipGroup {
    pub reason: String,
    pub count: usize,
    /// The reasons that were folded.
    #[serde(skip)]
    pub reasons: BTreeSet<String>,
}

/// What may differ between like reasons: names, sizes, and the channel type of an image format.
static DETAIL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`[^`]*`|\[[\d, ]*\]|\b\d+(x\d+)*\b|/CL_\w+").unwrap());

/// The commonest first.
pub fn groups(records: &[&Entry]) -> Vec<SkipGroup> {
    let mut by_outline = BTreeMap::<Vec<&str>, Vec<&str>>::new();
    for record in records.iter().filter(|record| record.status == Status::Skip) {
        by_outline.entry(DETAIL.split(&record.reason).collect()).or_default().push(&record.reason);
    }
    let mut groups = Vec::new();
    for (outline, reasons) in by_outline {
        let count = reasons.len();
        let reasons: BTreeSet<String> = reasons.into_iter().map(String::from).collect();
        groups.push(SkipGroup { reason: fold(&outline, &reasons), count, reasons });
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.count));
    groups
}

/// The outline with the details that all reasons share, and an ellipsis for each of the others.
fn fold(outline: &[&str], reasons: &BTreeSet<String>) -> String {
    let details: Vec<Vec<&str>> =
        reasons.iter().map(|reason| DETAIL.find_iter(reason).map(|found| found.as_str()).collect()).collect();
    let mut text = outline[0].to_string();
    for (index, detail) in details[0].iter().enumerate() {
        let is_shared = details.iter().all(|other| other[index] == *detail);
        let ellipsis = if detail.starts_with('/') { "/…" } else { "…" };
        text += if is_shared { detail } else { ellipsis };
        text += outline[index + 1];
    }
    if reasons.len() > 1 {
        text += &format!(" ({} kinds)", reasons.len());
    }
    text
}
