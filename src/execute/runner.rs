//! All the worker slots of one device, and the rules for retries and repeats.

use super::health::Health;
use super::{Attempt, Trial, WorkerSlot, repeat};
use crate::driver::Device;
use crate::record::{FailureKind, Record, Status};
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, RwLock};
use std::thread::ThreadId;
use std::time::Duration;

/// How many earlier checks a flaky one's reason names. Its record has more.
const NAMED_PREDECESSORS: usize = 3;

pub struct Runner<'a> {
    pub device: &'a Device,
    timeout: Duration,
    /// A thread keeps its worker slot, and so the programs that it has built. A worker slot in use leaves `None` behind.
    slots: Mutex<HashMap<Option<ThreadId>, Option<WorkerSlot<'a>>>>,
    health: Mutex<Health>,
    /// Checks share this, until the device's memory turns out to be too small for several workers.
    turn: RwLock<()>,
    works_alone: AtomicBool,
}

/// A check that has ended, and the attempt that its record tells of.
pub struct Checked {
    pub record: Record,
    pub attempt: Attempt,
}

impl<'a> Runner<'a> {
    pub fn new(device: &'a Device, timeout: Duration) -> Self {
        let works_alone = AtomicBool::new(false);
        Runner {
            device,
            timeout,
            slots: Mutex::default(),
            health: Mutex::default(),
            turn: RwLock::default(),
            works_alone,
        }
    }

    /// Lends this thread's worker slot, whose worker lives on afterwards.
    pub fn with_slot<T>(&self, work: impl FnOnce(&mut WorkerSlot<'a>) -> T) -> T {
        let owner = if self.works_alone() { None } else { Some(std::thread::current().id()) };
        let kept = self.slots.lock().unwrap().entry(owner).or_default().take();
        let mut slot = kept.unwrap_or_else(|| WorkerSlot::new(self.device, self.timeout));
        let result = work(&mut slot);
        self.slots.lock().unwrap().insert(owner, Some(slot));
        result
    }

    /// What this thread's builds have taken since it last asked.
    pub fn take_time_in_builds(&self) -> Duration {
        // Another thread may be using the only worker, and must not get company.
        if self.works_alone() {
            return Duration::ZERO;
        }
        self.with_slot(|slot| std::mem::take(&mut slot.time_in_builds))
    }

    /// For a search that expects to crash the driver now and then, however long it goes on.
    pub fn forget_failures(&self) {
        *self.health.lock().unwrap() = Health::default();
    }

    pub fn stop_workers(&self) {
        let slots = std::mem::take(&mut *self.slots.lock().unwrap());
        // A GPU's driver takes a while to let each one go.
        std::thread::scope(|scope| {
            for slot in slots.into_values() {
                scope.spawn(|| drop(slot));
            }
        });
    }

    /// Whether the device ran out of memory under several workers, and has had only one since.
    pub fn works_alone(&self) -> bool {
        self.works_alone.load(Ordering::Relaxed)
    }

    /// Runs a check `repeat` times, to its record. A failure for which `is_expected` holds needs no second try.
    pub fn check(&self, trial: Trial, repeat: usize, is_expected: &dyn Fn(&Record) -> bool) -> Result<Checked> {
        if let Some(what) = self.health.lock().unwrap().given_up(&trial.check.id().point.case) {
            let reason = format!("not run: {what} was given up after repeated time-outs or crashes");
            let mut checked = self.checked(trial, Attempt::ended(Status::Error, reason));
            checked.record.abandoned = true;
            return Ok(checked);
        }
        let work = |slot: &mut WorkerSlot| self.check_in(slot, trial, repeat, is_expected);
        let checked = match self.in_company(work)? {
            Some(checked) => checked,
            None => self.alone(work)?,
        };
        self.health.lock().unwrap().note(&checked.record);
        Ok(checked)
    }

    /// `None` if the check must run with no other worker on the device.
    fn in_company(&self, work: impl Fn(&mut WorkerSlot) -> Result<Checked>) -> Result<Option<Checked>> {
        let _shared = self.turn.read().unwrap();
        if self.works_alone() {
            return Ok(None);
        }
        let checked = self.with_slot(work)?;
        Ok(if self.is_crowded_out(&checked.attempt) { None } else { Some(checked) })
    }

    fn alone(&self, work: impl Fn(&mut WorkerSlot) -> Result<Checked>) -> Result<Checked> {
        let _exclusive = self.turn.write().unwrap();
        if !self.works_alone.swap(true, Ordering::Relaxed) {
            self.stop_workers();
        }
        self.with_slot(work)
    }

    fn is_crowded_out(&self, attempt: &Attempt) -> bool {
        attempt.ran_out_of_memory() && self.slots.lock().unwrap().len() > 1
    }

    fn check_in(
        &self,
        slot: &mut WorkerSlot,
        trial: Trial,
        repeat: usize,
        is_expected: &dyn Fn(&Record) -> bool,
    ) -> Result<Checked> {
        let ran_before = Vec::from(slot.history.clone());
        let first = self.checked(trial, slot.attempt(trial)?);
        let checked = if first.record.status.is_sound() {
            self.repeat(slot, trial, first, repeat)?
        } else if self.deserves_retry(&first, is_expected) {
            self.retry_in_fresh_worker(slot, trial, first, ran_before)?
        } else {
            first
        };
        // A stray write may have harmed the worker itself.
        let has_strayed = checked.attempt.has_failure(FailureKind::StrayWrite);
        if has_strayed && self.health.lock().unwrap().can_afford_restarts() {
            slot.refresh();
        }
        Ok(checked)
    }

    fn deserves_retry(&self, Checked { record, attempt }: &Checked, is_expected: &dyn Fn(&Record) -> bool) -> bool {
        record.status.is_failure()
            && !is_expected(record)
            && !self.is_crowded_out(attempt)
            && self.health.lock().unwrap().take_retry(record.status)
    }

    /// The poison stays the same, so that a read outside the input fails again and is not called flaky.
    fn retry_in_fresh_worker(
        &self,
        slot: &mut WorkerSlot,
        trial: Trial,
        mut first: Checked,
        ran_before: Vec<String>,
    ) -> Result<Checked> {
        slot.refresh();
        let second = self.checked(trial, slot.attempt(trial)?);
        if second.record.status.is_failure() && !second.attempt.ran_out_of_memory() {
            return Ok(second);
        }
        if second.record.status.is_sound() {
            let latest = &ran_before[ran_before.len().saturating_sub(NAMED_PREDECESSORS)..];
            let before = if latest.is_empty() { "nothing".into() } else { latest.join(", ") };
            let then = format!("passed in a fresh worker; before it ran {before}");
            first.record = repeat::failed_only_at_first(Record { ran_before, ..first.record }, &then);
        }
        Ok(first)
    }

    /// Each further round has other poison, and must end in the same way and with the same bits.
    fn repeat(&self, slot: &mut WorkerSlot, trial: Trial, first: Checked, rounds: usize) -> Result<Checked> {
        let Some(difference) = repeat::with_other_poison(slot, trial, &first.attempt, rounds)? else {
            return Ok(first);
        };
        let reason = format!("passed at first, but repeat {} {difference}", difference.round + 1);
        let again = self.checked(trial, difference.attempt);
        let record = Record { status: Status::Flaky, reason, ran_before: slot.history.clone().into(), ..again.record };
        Ok(Checked { record, ..again })
    }

    fn checked(&self, trial: Trial, attempt: Attempt) -> Checked {
        Checked { record: attempt.record(trial.check, trial.point_data, &self.device.info.key), attempt }
    }
}
