//! Nextest may run a failed test again. What failed the first time must not be erased by that.

use crate::execute::repeat;
use crate::record::{Record, Status};
use crate::store::Run;

/// The failures of an earlier try at the same test.
#[derive(Default)]
pub struct EarlierTry {
    failures: Vec<Record>,
    pub problems: Vec<String>,
}

impl EarlierTry {
    pub fn of(run: Run) -> Self {
        let records = run.records.into_iter().map(|entry| entry.record);
        EarlierTry {
            failures: records.filter(|record| record.status.is_failure()).collect(),
            problems: run.info.problems,
        }
    }

    /// The record to keep: a check that failed before and does not now is flaky.
    pub fn weigh(&self, record: Record) -> Record {
        let earlier = self.failures.iter().find(|earlier| earlier.id == record.id && earlier.device == record.device);
        match earlier {
            Some(earlier) if earlier.status == Status::Flaky => earlier.clone(),
            Some(earlier) if !record.status.is_failure() => {
                // Its pictures went with the earlier try's folder.
                let first = Record { pictures: Vec::new(), ..earlier.clone() };
                repeat::failed_only_at_first(first, &format!("{} when the test was run again", record.status))
            }
            _ => record,
        }
    }

    /// The probe leaves no record when it passes, so its failures are carried over whole.
    pub fn of_probe(&self) -> impl Iterator<Item = &Record> {
        self.failures.iter().filter(|record| record.id.is_of_probe())
    }
}
