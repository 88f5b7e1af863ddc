//! The page of what `clconform fuzz` found.

use crate::written::Written;
use anyhow::{Context, Result, ensure};
use minijinja::{Value, context};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// In a run's folder. It holds a folder for each finding, and the list of them.
pub const FOLDER: &str = "findings";
const LIST_FILE: &str = "findings.json";
const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct List {
    format: u64,
    findings: Vec<Finding>,
}

/// The failing programs of one device that seem to have one cause.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub device: String,
    /// The checks. The first is the one that is shown.
    pub programs: Vec<String>,
    /// Its own, within [`FOLDER`].
    pub folder: String,
    /// How the small program fails.
    pub outcome: String,
    pub source: String,
    /// What is left in it that not every program has.
    pub constructs: Vec<String>,
    /// Whether it was cut down as far as it would go.
    pub is_smallest: bool,
    /// It is a sequence of calls. `source` then has those, and `constructs` their functions.
    #[serde(default)]
    pub is_sequence: bool,
    pub passes_unoptimised: bool,
    /// The catalogued bug that it looks like.
    pub bug: Option<String>,
}

pub fn write_list(findings: Vec<Finding>, out: &Path) -> Result<()> {
    let text = serde_json::to_vec_pretty(&List { format: FORMAT, findings })?;
    Written::of_report(out).write(&format!("{FOLDER}/{LIST_FILE}"), text)
}

/// `None` for a run that is not one of `fuzz`.
pub fn read_list(run: &Path) -> Result<Option<Vec<Finding>>> {
    let file = run.join(FOLDER).join(LIST_FILE);
    if !file.exists() {
        return Ok(None);
    }
    let read = || anyhow::Ok(serde_json::from_slice::<List>(&std::fs::read(&file)?)?);
    let List { format, findings } = read().with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(format == FORMAT, "{} has format {format}, and this clconform reads format {FORMAT}", file.display());
    Ok(Some(findings))
}

/// Gives a merged run the findings of its parts. Those that name the same bug or constructs become one.
pub fn merge(parts: &[PathBuf], out: &Path) -> Result<()> {
    let mut merged: Option<Vec<Finding>> = None;
    for part in parts {
        let Some(findings) = read_list(part)? else { continue };
        let merged = merged.get_or_insert_default();
        for finding in findings {
            match merged.iter_mut().find(|known| known.is_same_as(&finding)) {
                Some(known) => known.programs.extend(finding.programs),
                None => {
                    copy_files(&finding, part, out)?;
                    merged.push(finding);
                }
            }
        }
    }
    merged.map_or(Ok(()), |findings| write_list(findings, out))
}

impl Finding {
    pub fn is_same_as(&self, other: &Finding) -> bool {
        let status = |finding: &Finding| finding.outcome.split(',').next().map(String::from);
        let looks_alike = self.is_sequence == other.is_sequence
            && self.constructs == other.constructs
            && status(self) == status(other);
        self.device == other.device && self.bug == other.bug && (self.bug.is_some() || looks_alike)
    }
}

fn copy_files(finding: &Finding, part: &Path, out: &Path) -> Result<()> {
    let prefix = format!("{FOLDER}/{}/", finding.folder);
    for file in Written::of_report(part).files()?.iter().filter(|file| file.starts_with(&prefix)) {
        let contents = std::fs::read(part.join(file)).with_context(|| format!("cannot read {file}"))?;
        Written::of_report(out).write(file, contents)?;
    }
    Ok(())
}

pub(super) fn values(out: &Path) -> Result<Option<Value>> {
    Ok(read_list(out)?.map(|findings| context! { findings, folder => FOLDER }))
}
