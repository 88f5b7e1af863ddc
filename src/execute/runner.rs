//! All the lanes of one device, and the policy for repeats, retries and giving up.

use super::{Attempt, Lane, Trial};
use crate::driver::Device;
use crate::record::{FailureKind, Phase, Record, Status};
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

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
struct Health {
    retries: usize,
    cost_in_a_row: usize,
    total_cost: usize,
    cost_in_a_row_by_case: HashMap<String, usize>,
}

pub struct Runner<'a> {
    pub device: &'a Device,
    timeout: Duration,
    idle_lanes: Mutex<Vec<Lane<'a>>>,
    health: Mutex<Health>,
}

impl<'a> Runner<'a> {
    pub fn new(device: &'a Device, timeout: Duration) -> Self {
        Runner { device, timeout, idle_lanes: Mutex::default(), health: Mutex::default() }
    }

    /// Lends a lane, whose worker lives on afterwards.
    pub fn with_lane<T>(&self, work: impl FnOnce(&mut Lane<'a>) -> T) -> T {
        let mut lane = self.idle_lanes.lock().unwrap().pop().unwrap_or_else(|| Lane::new(self.device, self.timeout));
        let result = work(&mut lane);
        self.idle_lanes.lock().unwrap().push(lane);
        result
    }

    pub fn stop_workers(&self) {
        self.idle_lanes.lock().unwrap().clear();
    }

    /// Runs a check to its record. `is_waived` says which failures are expected, and so need no second try.
    pub fn check(
        &self,
        lane: &mut Lane,
        trial: Trial,
        repeat: usize,
        is_waived: impl Fn(Status) -> bool,
    ) -> (Record, Attempt) {
        let record_of = |attempt: &Attempt| attempt.record(trial.check, trial.subject, &self.device.info.key);
        if let Some(what) = self.given_up(&trial.case.id) {
            let attempt = Attempt::ended(
                Status::Error,
                format!("not run: {what} was given up after repeated time-outs or crashes"),
            );
            return (Record { abandoned: true, ..record_of(&attempt) }, attempt);
        }
        let ran_before: Vec<String> = lane.history.iter().cloned().collect();
        let mut attempt = lane.attempt(trial);
        let mut record = record_of(&attempt);
        if attempt.status.is_failure() && !is_waived(attempt.status) && self.may_retry(&attempt) {
            lane.refresh();
            // The same poison, so that a read outside the input fails again and is not called flaky.
            let second = lane.attempt(trial);
            if matches!(second.status, Status::Pass | Status::Measured) {
                let before = if ran_before.is_empty() {
                    "nothing".into()
                } else {
                    ran_before[ran_before.len().saturating_sub(3)..].join(", ")
                };
                record.reason = format!(
                    "{} at first ({}), then passed in a fresh worker; before it ran {before}",
                    attempt.status, attempt.reason
                );
                (record.status, record.ran_before) = (Status::Flaky, ran_before);
            } else if second.status.is_failure() {
                (record, attempt) = (record_of(&second), second);
            }
        }
        for round in
            (1..repeat).take_while(|_| matches!(record.status, Status::Pass | Status::Measured)).collect::<Vec<_>>()
        {
            let again = lane.attempt(trial.resalted(2 * round));
            let other = record_of(&again);
            if other.status != record.status || other.output_digest != record.output_digest {
                let how = if other.status.is_failure() {
                    format!("ended in {} ({})", other.status, other.reason)
                } else {
                    "gave other bits".into()
                };
                let reason = format!("passed at first, but repeat {} {how}", round + 1);
                (record, attempt) = (
                    Record {
                        status: Status::Flaky,
                        reason,
                        ran_before: lane.history.iter().cloned().collect(),
                        ..other
                    },
                    again,
                );
                break;
            }
        }
        let has_strayed = record.failure.as_ref().is_some_and(|failure| failure.kind == FailureKind::StrayWrite);
        if self.note(&trial.case.id, &record) && has_strayed {
            lane.refresh();
        }
        (record, attempt)
    }

    fn given_up(&self, case: &str) -> Option<&'static str> {
        let health = self.health.lock().unwrap();
        if health.cost_in_a_row >= DEVICE_LIMIT || health.total_cost >= TOTAL_LIMIT {
            return Some("the device");
        }
        health.cost_in_a_row_by_case.get(case).is_some_and(|cost| *cost >= CASE_LIMIT).then_some("the case")
    }

    /// Only the first time-out of a row is waited for twice.
    fn may_retry(&self, attempt: &Attempt) -> bool {
        let mut health = self.health.lock().unwrap();
        let may =
            health.retries < MOST_RETRIES && (attempt.status != Status::Timeout || health.cost_in_a_row < TIMEOUT_COST);
        health.retries += usize::from(may);
        may
    }

    /// Counts a record's cost. Returns whether restarts can still be afforded.
    fn note(&self, case: &str, record: &Record) -> bool {
        let mut health = self.health.lock().unwrap();
        let cost = match record.status {
            Status::Timeout => TIMEOUT_COST,
            Status::Crash => CRASH_COST,
            Status::Error if record.phase != Some(Phase::Build) => CRASH_COST,
            _ => 0,
        };
        if cost > 0 {
            health.total_cost += cost;
            health.cost_in_a_row += cost;
            *health.cost_in_a_row_by_case.entry(case.into()).or_default() += cost;
        } else if record.status != Status::Skip {
            health.cost_in_a_row = 0;
            health.cost_in_a_row_by_case.remove(case);
        }
        health.retries < MOST_RETRIES
    }
}
