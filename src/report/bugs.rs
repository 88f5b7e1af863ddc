//! The page of `clconform bugs`.

use super::site::Site;
use crate::shrink::bugs::{DistinctBug, Reproducer};
use crate::store::RunInfo;
use anyhow::Result;
use minijinja::{Value, context};
use std::path::{Path, PathBuf};

/// `cases` are the paths that `--for` was given.
pub fn write_bugs(
    bugs: &[DistinctBug],
    reproducers: &[Reproducer],
    run: &RunInfo,
    cases: &[PathBuf],
    out: &Path,
) -> Result<()> {
    let rows = Vec::from_iter(bugs.iter().zip(reproducers).map(|(bug, reproducer)| row(bug, reproducer, run)));
    // The page is for a vendor, so it names no folder above them.
    let cases = Vec::from_iter(cases.iter().map(|path| path.file_name().unwrap_or(path.as_ref()).to_string_lossy()));
    Site::new(out)?.write("index.html", "bugs.html", context! { bugs => rows, run, cases })
}

fn row(bug: &DistinctBug, reproducer: &Reproducer, run: &RunInfo) -> Value {
    let devices = bug.devices().into_iter().filter_map(|key| run.device(key));
    context! {
        name => bug.name,
        sentence => bug.sentence,
        impact => bug.impact,
        impact_words => bug.impact.words(),
        is_known => bug.known.is_some(),
        clause => bug.known.map(|known| &known.clause),
        link => bug.known.and_then(|known| known.link.as_ref()),
        drivers => Vec::from_iter(devices.map(|device| format!("{} ({})", device.info.key, device.info.driver()))),
        checks => bug.failures.len(),
        example => bug.failures[0].id.to_string(),
        met_by => bug.met_by,
        reproducer,
    }
}
