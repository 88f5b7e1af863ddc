//! All the worker slots of one device, and the rules for retries and repeats.

use super::health::Health;
use super::{Attempt, Joints, Trial, WorkerSlot};
use crate::driver::Device;
use crate::record::{FailureKind, Record, Status};
use anyhow::Result;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, RwLock};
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
    joints: OnceLock<Joints>,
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
            joints: OnceLock::new(),
        }
    }

    /// From now on, first tries use these. A second try builds each program alone, as a reproducer does.
    pub fn use_joints(&self, joints: Joints) {
        self.joints.get_or_init(|| joints);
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

    pub fn stop_workers(&self) {
        self.slots.lock().unwrap().clear();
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
        let first = self.checked(trial, slot.attempt(Trial { joints: self.joints.get(), ..trial })?);
        let checked = if first.record.status.is_sound() {
            self.repeat(slot, trial, first, repeat)?
        } else if self.deserves_retry(&first, is_expected) {
            self.retry_in_fresh_worker(slot, trial, first, ran_before)?
        } else {
            first
        };
        // A stray write may have harmed the worker itself.
        let has_strayed = checked.record.failure_kind() == Some(FailureKind::StrayWrite);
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
            let Record { status, reason, .. } = &first.record;
            let reason = format!("{status} at first ({reason}), then passed in a fresh worker; before it ran {before}");
            first.record = Record { status: Status::Flaky, reason, ran_before, ..first.record };
        }
        Ok(first)
    }

    /// Each further round has other poison, and must end in the same way and with the same bits.
    fn repeat(&self, slot: &mut WorkerSlot, trial: Trial, first: Checked, rounds: usize) -> Result<Checked> {
        for round in 1..rounds {
            // An attempt may use the next poison too.
            let again = self.checked(trial, slot.attempt(trial.resalted(2 * round))?);
            let Record { status, reason, output_digest, .. } = &again.record;
            let how = if *status != first.record.status {
                format!("ended in {status} ({reason})")
            } else if *output_digest != first.record.output_digest {
                "gave other bits".into()
            } else {
                continue;
            };
            let reason = format!("passed at first, but repeat {} {how}", round + 1);
            let record =
                Record { status: Status::Flaky, reason, ran_before: slot.history.clone().into(), ..again.record };
            return Ok(Checked { record, ..again });
        }
        Ok(first)
    }

    fn checked(&self, trial: Trial, attempt: Attempt) -> Checked {
        Checked { record: attempt.record(trial.check, trial.point_data, &self.device.info.key), attempt }
    }
}
