//! How many checks ended in each way.

use crate::record::Status;
use crate::store::{Entry, Meaning};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
    /// Failures that do not fail the run: known bugs, formalities, and what the baseline has too.
    pub known: usize,
    pub waived: usize,
    pub measured: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn add(&mut self, entry: &Entry) {
        match entry.status {
            Status::Pass => self.passed += 1,
            Status::Measured => self.measured += 1,
            Status::Skip => self.skipped += 1,
            _ if entry.meaning == Meaning::Waived => self.waived += 1,
            _ if entry.meaning.fails_the_run() => self.failed += 1,
            _ => self.known += 1,
        }
    }

    pub fn judged(self) -> usize {
        self.passed + self.failed + self.known + self.waived
    }

    pub fn total(self) -> usize {
        self.judged() + self.measured + self.skipped
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        for (count, what) in
            [(self.known, "known"), (self.waived, "waived"), (self.measured, "measured"), (self.skipped, "skipped")]
        {
            if count > 0 {
                write!(f, ", {count} {what}")?;
            }
        }
        Ok(())
    }
}
