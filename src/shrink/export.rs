//! The files that a vendor is sent, until they are written.

use crate::driver::c_program::C_FILE;
use crate::written::Written;
use anyhow::Result;
use indexmap::IndexMap;
use std::path::Path;

pub const CASE_FILE: &str = "case.yaml";
pub const REPORT_FILE: &str = "report.txt";

pub struct Export {
    /// The three above, and the images that the case refers to.
    pub files: IndexMap<String, Vec<u8>>,
    /// The text of the report.
    pub report: String,
    /// How the check ends.
    pub outcome: String,
    /// Whether the C program failed on the device. `None` if it could not be run.
    pub shows_fault: Option<bool>,
}

impl Export {
    /// The list of a folder that is to hold one export. Fails if a file of the user's is in the way.
    pub fn claim(folder: &Path) -> Result<Written> {
        let written = Written::new(folder, "shrink");
        [CASE_FILE, C_FILE, REPORT_FILE].into_iter().try_for_each(|file| written.ensure_free(file))?;
        Ok(written)
    }

    /// Puts these lines at the top of the report.
    pub fn with_preface(mut self, lines: &str) -> Self {
        self.report.insert_str(0, lines);
        self.files.insert(REPORT_FILE.into(), self.report.clone().into());
        self
    }

    /// Takes the place of an earlier export in `subfolder`, which may be empty.
    pub fn write(&self, written: &Written, subfolder: &str) -> Result<()> {
        let prefix = if subfolder.is_empty() { String::new() } else { format!("{subfolder}/") };
        self.files.keys().try_for_each(|name| written.ensure_free(&format!("{prefix}{name}")))?;
        for (name, contents) in &self.files {
            written.write(&format!("{prefix}{name}"), contents)?;
        }
        written.remove(|file| file.strip_prefix(&prefix).is_some_and(|name| !self.files.contains_key(name)))
    }
}
