//! What a device's failures have cost so far, and so when to stop retrying and when to give up.

use crate::record::{CaseId, Phase, Record, Status};
use std::collections::HashMap;

/// After this many, failures are recorded without a second try.
const MOST_RETRIES: usize = 50;
/// A lost worker costs a restart, and a time-out costs far more.
const CRASH_COST: usize = 1;
const TIMEOUT_COST: usize = 5;
/// Three time-outs in a row end a case. Eight end the device, so one endless kernel does not.
const CASE_LIMIT: usize = 3 * TIMEOUT_COST;
const DEVICE_LIMIT: usize = 8 * TIMEOUT_COST;
/// For a device that hangs or crashes often but not always.
const TOTAL_LIMIT: usize = 30 * TIMEOUT_COST;

#[derive(Default)]
pub struct Health {
    retries: usize,
    cost_in_a_row: usize,
    total_cost: usize,
    cost_in_a_row_by_case: HashMap<CaseId, usize>,
}

impl Health {
    /// What has been given up, if a check of this case is not to be tried.
    pub fn given_up(&self, case: &CaseId) -> Option<&'static str> {
        if self.cost_in_a_row >= DEVICE_LIMIT || self.total_cost >= TOTAL_LIMIT {
            Some("the device")
        } else if self.cost_in_a_row_by_case.get(case).is_some_and(|cost| *cost >= CASE_LIMIT) {
            Some("the case")
        } else {
            None
        }
    }

    pub fn can_afford_restarts(&self) -> bool {
        self.retries < MOST_RETRIES
    }

    /// Counts a retry, if one is allowed. Only the first time-out of a row is waited for twice.
    pub fn take_retry(&mut self, status: Status) -> bool {
        let follows_a_timeout = status == Status::Timeout && self.cost_in_a_row >= TIMEOUT_COST;
        if follows_a_timeout || !self.can_afford_restarts() {
            return false;
        }
        self.retries += 1;
        true
    }

    pub fn note(&mut self, record: &Record) {
        let cost = match record.status {
            Status::Skip => return,
            Status::Timeout => TIMEOUT_COST,
            Status::Crash => CRASH_COST,
            Status::Error if record.phase != Some(Phase::Build) => CRASH_COST,
            _ => {
                self.cost_in_a_row = 0;
                self.cost_in_a_row_by_case.remove(record.case_id());
                return;
            }
        };
        self.total_cost += cost;
        self.cost_in_a_row += cost;
        *self.cost_in_a_row_by_case.entry(record.case_id().clone()).or_default() += cost;
    }
}
