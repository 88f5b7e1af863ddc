//! Holds the whole built-in suite against its golden digests, and renews them.

use super::golden::{Golden, ReferenceCheck, blindness};
use crate::case::Suite;
use crate::folder::write_file;
use crate::judge::PointData;
use crate::record::CaseId;
use crate::terminal::progress_bar;
use anyhow::{Result, ensure};
use std::path::Path;

pub struct GoldenAudit {
    stored: Golden,
    /// The digests of today, and the stored ones of the cases that were not chosen.
    fresh: Golden,
    pub points: usize,
    pub failures: Vec<String>,
}

/// Counts of points.
pub struct Renewal {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
}

impl GoldenAudit {
    /// Takes the cases whose id contains one of `filters`. For an update, a digest that differs is no failure.
    pub fn new(suite: &Suite, stored: Golden, filters: &[String], is_update: bool) -> Result<Self> {
        let is_chosen =
            |case: &CaseId| filters.is_empty() || filters.iter().any(|text| case.to_string().contains(text));
        let cases = Vec::from_iter(suite.cases.iter().filter(|case| is_chosen(&case.id)));
        for text in filters {
            // An update also drops the digests of cases that are gone.
            let mut known = cases.iter().map(|case| &case.id).chain(stored.0.keys().map(|id| &id.case));
            ensure!(known.any(|case| case.to_string().contains(text)), "--filter {text} matches no case");
        }
        let points = cases.iter().map(|case| case.len()).sum();
        let mut fresh = Golden::default();
        let mut failures = Vec::new();
        for point in progress_bar("reference", points).wrap_iter(cases.iter().flat_map(|case| case.points())) {
            let point_data = PointData::new(&point)?;
            fresh.0.insert(point.id.clone(), Golden::entry(&point, &point_data));
            for check in ReferenceCheck::of(&point, true) {
                // An update must not make a blind point, or a reference that misses a known answer, the truth.
                let counts = !is_update || check == ReferenceCheck::Expect || blindness(&point, &point_data).is_some();
                let record = check.run(&point, &point_data, &stored)?;
                if counts && record.status.is_failure() {
                    failures.push(format!("{}: {}", record.id, record.reason));
                }
            }
        }
        for (id, entry) in &stored.0 {
            if !is_chosen(&id.case) {
                fresh.0.insert(id.clone(), entry.clone());
            } else if !is_update && !fresh.0.contains_key(id) {
                failures.push(format!("{id}: there is a digest, but no such point"));
            }
        }
        Ok(GoldenAudit { stored, fresh, points, failures })
    }

    /// Writes today's digests, unless anything failed.
    pub fn renew(&self, dir: &Path) -> Result<Option<Renewal>> {
        let GoldenAudit { stored, fresh, failures, .. } = self;
        if !failures.is_empty() {
            return Ok(None);
        }
        let files = fresh.files();
        for emptied in stored.files().keys().filter(|file| !files.contains_key(*file)) {
            std::fs::remove_file(dir.join(emptied))?;
        }
        for (file, text) in files {
            write_file(&dir.join(file), text)?;
        }
        Ok(Some(Renewal {
            added: fresh.0.keys().filter(|id| !stored.0.contains_key(*id)).count(),
            changed: fresh.0.iter().filter(|(id, entry)| stored.0.get(*id).is_some_and(|old| old != *entry)).count(),
            removed: stored.0.keys().filter(|id| !fresh.0.contains_key(*id)).count(),
        }))
    }
}
