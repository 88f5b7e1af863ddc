//! What became of a fault.

use super::Fault;
use crate::names::named_enum;
use crate::record::Status;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

named_enum! {
    /// A fate outranks those that come after it here.
    pub enum Detection as "fate" {
        Caught = "caught",
        Survived = "survived",
        DoesNotBuild = "does not build",
        DoesNotApply = "does not apply",
    }
}

#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub name: String,
    pub kind: String,
    pub about: String,
    pub fate: Detection,
    pub catches: Vec<Catch>,
    pub checks_tried: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Catch {
    pub case: String,
    pub id: String,
    pub device: String,
    pub status: Status,
    pub reason: String,
}

impl Finding {
    /// Where a report of `faults` has its findings.
    pub const FILE: &str = "faults.json";

    pub fn read_all(folder: &Path) -> Result<Vec<Finding>> {
        let file = folder.join(Self::FILE);
        let bytes = std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        serde_json::from_slice(&bytes).with_context(|| format!("{} is not a result of `faults`", file.display()))
    }

    pub fn of(fault: &Fault) -> Self {
        Finding {
            name: fault.name.clone(),
            kind: fault.kind.clone(),
            about: fault.about.clone(),
            fate: Detection::DoesNotApply,
            catches: Vec::new(),
            checks_tried: 0,
        }
    }

    pub fn is_caught_by(&self, case: &str) -> bool {
        self.catches.iter().any(|catch| catch.case == case)
    }
}
