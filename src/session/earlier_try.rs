//! Nextest may run a failed test again. What failed the first time must not be erased by that.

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
                let reason = format!(
                    "{} at first ({}), then {} when the test was run again",
                    earlier.status, earlier.reason, record.status
                );
                // Its pictures went with the earlier try's folder.
                Record { status: Status::Flaky, reason, pictures: Vec::new(), ..earlier.clone() }
            }
            _ => record,
        }
    }

    /// The probe leaves no record when it passes, so its failures are carried over whole.
    pub fn of_probe(&self) -> impl Iterator<Item = &Record> {
        self.failures.iter().filter(|record| record.id.is_of_probe())
    }
}
