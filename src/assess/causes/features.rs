//! What a check's id says about it, and which of that sets failing checks apart from passing ones.

use super::listed;
use crate::features::function_tested_by;
use crate::record::CaseId;
use crate::store::Entry;
use std::collections::HashMap;
use std::fmt;

const MOST_NAMED: usize = 3;

/// Of two that fit equally, the earlier one tells the reader more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature<'a> {
    BuiltIn(&'static str),
    /// `AXIS=VALUE`, such as a border, a depth or a `host` value.
    Setting(&'a str),
    Variant(&'a str),
    Math(&'a str),
    Family(&'static str),
    Operation(&'a str),
    Case(&'a CaseId),
}

pub fn of(entry: &Entry) -> Vec<Feature<'_>> {
    let mut features =
        vec![Feature::Variant(&entry.variant), Feature::Math(&entry.math), Feature::Case(entry.case_id())];
    features.extend(entry.id.point.settings.iter().map(|setting| Feature::Setting(setting)));
    match function_tested_by(entry.case_id()) {
        Some(function) => features.extend([Feature::BuiltIn(function.name), Feature::Family(function.family)]),
        None => features.push(Feature::Operation(&entry.op)),
    }
    features
}

/// The family of built-in functions, if all of the checks test one of it.
pub fn common_family(entries: &[&Entry]) -> Option<&'static str> {
    let family_of = |entry: &Entry| function_tested_by(entry.case_id()).map(|function| function.family);
    let first = family_of(entries[0])?;
    entries.iter().all(|entry| family_of(entry) == Some(first)).then_some(first)
}

fn common<'a>(entries: &[&'a Entry]) -> Vec<Feature<'a>> {
    let mut common = of(entries[0]);
    for entry in entries {
        let own = of(entry);
        common.retain(|feature| own.contains(feature));
    }
    common.sort();
    common
}

/// Features explain nothing if fewer than a tenth of the checks that have them fail.
pub fn is_telling(failing: usize, passing: usize) -> bool {
    10 * failing >= failing + passing
}

/// The checks that one device passed, by their features.
pub struct Passes<'a> {
    count: usize,
    /// Each check is a number, and each list rises.
    by_feature: HashMap<Feature<'a>, Vec<usize>>,
}

impl<'a> Passes<'a> {
    pub fn among(records: &[&'a Entry]) -> Self {
        let mut passes = Passes { count: 0, by_feature: HashMap::new() };
        for entry in records.iter().filter(|entry| entry.status.is_sound()) {
            for feature in of(entry) {
                passes.by_feature.entry(feature).or_default().push(passes.count);
            }
            passes.count += 1;
        }
        passes
    }

    fn with(&self, feature: Feature<'a>) -> &[usize] {
        self.by_feature.get(&feature).map_or(&[], Vec::as_slice)
    }

    pub fn count_with(&self, feature: Feature<'a>) -> usize {
        self.with(feature).len()
    }

    pub fn mostly_lack(&self, feature: Feature<'a>) -> bool {
        2 * self.count_with(feature) < self.count
    }

    /// Names features that all of `failures` have. Each further one rules out at least half of the passes that are left.
    pub fn what_sets_apart(&self, failures: &[&'a Entry]) -> Option<String> {
        if failures.len() < 2 {
            return None;
        }
        let common = common(failures);
        let rarest = *common.iter().min_by_key(|feature| self.count_with(**feature))?;
        if !self.mostly_lack(rarest) {
            return None;
        }
        let mut named = vec![rarest];
        let mut alike = self.with(rarest).to_vec();
        while named.len() < MOST_NAMED && !alike.is_empty() {
            let narrowed = common.iter().map(|feature| (*feature, self.narrow(&alike, *feature)));
            let (feature, fewer) = narrowed.min_by_key(|(_, fewer)| fewer.len())?;
            if 2 * fewer.len() > alike.len() {
                break;
            }
            named.push(feature);
            alike = fewer;
        }
        if !is_telling(failures.len(), alike.len()) {
            return None;
        }
        let others = match alike.len() {
            0 => "No such check passes".into(),
            1 => "One such check passes".into(),
            count => format!("{count} such checks pass"),
        };
        Some(format!("All have {}. {others}.", listed(&named)))
    }

    fn narrow(&self, checks: &[usize], feature: Feature<'a>) -> Vec<usize> {
        let having = self.with(feature);
        checks.iter().copied().filter(|check| having.binary_search(check).is_ok()).collect()
    }
}

impl fmt::Display for Feature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Feature::BuiltIn(name) => write!(f, "the built-in `{name}`"),
            Feature::Setting(setting) => write!(f, "`{setting}`"),
            Feature::Variant(name) => write!(f, "the variant `{name}`"),
            Feature::Math(name) => write!(f, "`{name}` math"),
            Feature::Family(name) => write!(f, "a built-in of the family “{name}”"),
            Feature::Operation(name) => write!(f, "the operation `{name}`"),
            Feature::Case(id) => write!(f, "the case `{id}`"),
        }
    }
}
