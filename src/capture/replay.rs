//! Runs a new case on the device that it came from, to find whether any driver can be held to it.

use super::application::Interrupts;
use super::case_file::{CaseText, store};
use super::draft::Draft;
use super::probes;
use super::tolerance::FEW_OUTLIERS;
use crate::case::{Case, Point, Suite, snapshot};
use crate::execute::repeat;
use crate::execute::{Attempt, PlanEdit, Trial, WorkerSlot};
use crate::folder::write_file;
use crate::judge::PointData;
use crate::pixels::Image;
use crate::plan::DeviceInfo;
use crate::record::{FailureKind, Status};
use crate::registry::Registry;
use crate::task::Images;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Another device may round in more ways than one probe does.
const MARGIN: f64 = 4.0;
/// What a case may state.
const MOST_OUTLIERS: f64 = 0.05;
const INTERRUPTED: &str = "the capture was interrupted before this case was replayed";

pub struct Replay<'a> {
    pub folder: &'a Path,
    pub registry: &'a Registry,
    pub interrupts: &'a Interrupts,
    /// The device that the application used.
    pub device: &'a DeviceInfo,
    /// `None` if that device was not found again.
    pub slot: Option<WorkerSlot<'a>>,
}

/// A case that is on disk with its snapshot.
struct Written {
    case: Arc<Case>,
    point: Point,
    point_data: PointData,
}

impl Written {
    fn trial(&self) -> Trial<'_> {
        Trial::new(&self.case, self.point.checks().next().expect("a kernel has a check"), &self.point_data)
    }
}

impl Replay<'_> {
    /// Leaves the case in the folder, marked if it cannot be judged.
    pub fn settle(&mut self, text: &mut CaseText) -> Result<()> {
        let settled = self.try_out(text).and_then(|()| {
            let file = self.folder.join(format!("{}.yaml", text.name));
            std::fs::rename(self.trial_file(text), &file).with_context(|| format!("cannot write {}", file.display()))
        });
        if settled.is_err() {
            std::fs::remove_file(self.trial_file(text)).ok();
        }
        settled
    }

    /// It is hidden, so that a capture that is killed leaves only cases that were replayed.
    fn trial_file(&self, text: &CaseText) -> PathBuf {
        self.folder.join(format!(".{}.yaml", text.name))
    }

    fn try_out(&mut self, text: &mut CaseText) -> Result<()> {
        let reason = if self.interrupts.stops_replay() {
            Some(INTERRUPTED.into())
        } else if self.slot.is_none() {
            Some(format!("it was not replayed, because clconform does not find {} again", self.device.name))
        } else if text.draft.program.code.sees_order_of_atomics(text.draft.kernel) {
            Some("it need not repeat: it uses what an atomic returns, which depends on the order of work-items".into())
        } else {
            let Some(flaw) = self.find_flaw(text)? else { return Ok(()) };
            // The signal may have reached the worker too.
            Some(if self.interrupts.stops_replay() { INTERRUPTED.into() } else { flaw })
        };
        text.not_judged = reason;
        start_as_recorded(&mut text.draft, |_| true);
        self.write(text).map(drop)
    }

    fn write(&self, text: &CaseText) -> Result<Written> {
        let file = self.trial_file(text);
        write_file(&file, text.write(self.folder)?)?;
        let case = Suite::load(&[file], self.registry)?.cases.remove(0);
        let point = case.point(0);
        let mut outputs = Images::new();
        for output in text.draft.outputs() {
            store(self.folder, &output.after)?;
            outputs.insert(output.name.clone(), Image::from_bytes(output.shape, &output.after));
        }
        snapshot::save(&point, self.device, &outputs)?;
        Ok(Written { point_data: PointData::new(&point)?, case, point })
    }

    /// It has the poison that `clconform run` will use.
    fn attempt(&mut self, written: &Written, edit_plan: Option<PlanEdit>) -> Result<Attempt> {
        self.slot.as_mut().context("the device was found")?.attempt(Trial { edit_plan, ..written.trial() })
    }

    /// Why no driver can be held to the case, if that is so.
    fn find_flaw(&mut self, text: &mut CaseText) -> Result<Option<String>> {
        loop {
            let written = self.write(text)?;
            let first = self.attempt(&written, None)?;
            // An output that comes out otherwise from poison is one that the kernel reads, or writes only in part.
            let differs = |name: &str| output(&first, name) != Some(written.point_data.expected(name).bytes());
            if start_as_recorded(&mut text.draft, differs) {
                continue;
            }
            match self.flaw_of(&written, &first, &text.draft)? {
                Some(_) if start_as_recorded(&mut text.draft, |_| true) => {}
                Some(flaw) => return Ok(Some(flaw)),
                None => return self.probe(&written, text),
            }
        }
    }

    fn flaw_of(&mut self, written: &Written, first: &Attempt, draft: &Draft) -> Result<Option<String>> {
        if let Some(flaw) = misbehaviour(first) {
            return Ok(Some(flaw));
        }
        let slot = self.slot.as_mut().context("the device was found")?;
        if let Some(difference) = repeat::before_saving(slot, written.trial(), first, &draft.words())? {
            let flaw = difference.dependence.map(|dependence| format!("it does not repeat: {dependence}"));
            return Ok(misbehaviour(&difference.attempt).or(flaw).or(Some(format!("a repeat {difference}"))));
        }
        if first.status != Status::Pass {
            let causes = "as with a race, or a read out of bounds or of memory that nothing wrote";
            return Ok(Some(format!("it does not repeat what the application got, {causes}: {}", first.reason)));
        }
        Ok(None)
    }

    /// How far other rounding puts an output outside its tolerance. A plan that does not run shows nothing.
    fn change_by_rounding(&mut self, written: &Written) -> Result<Option<Change>> {
        let attempt = self.attempt(written, Some(&|plan, _| probes::round_otherwise(plan)))?;
        let Some(failure) = attempt.first_wrong_stage() else { return Ok(None) };
        let values = failure.stage.as_ref().map(|name| written.point_data.expected(name).shape().len());
        let accuracy = attempt.judgement.as_ref().and_then(|judgement| judgement.accuracy.as_ref());
        Ok(Some(Change {
            share: values.map_or(1.0, |values| failure.differing as f64 / values as f64),
            worst: accuracy.map_or(f64::INFINITY, |accuracy| accuracy.worst),
        }))
    }

    /// Tries a case that repeats here under what another device may do.
    fn probe(&mut self, written: &Written, text: &mut CaseText) -> Result<Option<String>> {
        match self.change_by_rounding(written)? {
            Some(change) => self.allow_for(change, text),
            None => Ok(None),
        }
    }

    /// A wider tolerance is tried first, and then outliers.
    fn allow_for(&mut self, change: Change, text: &mut CaseText) -> Result<Option<String>> {
        let finding = format!("{:.2}% of its values leave the tolerance under other rounding", 100.0 * change.share);
        text.draft.rounding_error = MARGIN * change.worst;
        if change.worst.is_finite() {
            let written = self.write(text)?;
            if self.change_by_rounding(&written)?.is_none() {
                text.draft.remarks.push(format!("Its tolerance is wider than usual, because {finding}."));
                return self.write(text).map(|_| None);
            }
        }
        text.draft.rounding_error = 0.0;
        let outliers = (MARGIN * change.share).max(FEW_OUTLIERS);
        if outliers > MOST_OUTLIERS {
            return Ok(Some(format!("it depends too much on rounding: {finding}")));
        }
        text.draft.outliers = outliers;
        text.draft.remarks.push(format!("It may have outliers, because {finding}."));
        self.write(text).map(|_| None)
    }
}

struct Change {
    /// Of the output's values.
    share: f64,
    /// The largest absolute error.
    worst: f64,
}

fn output<'a>(attempt: &'a Attempt, name: &str) -> Option<&'a [u8]> {
    Some(attempt.judgement.as_ref()?.actual.get(name)?.bytes())
}

/// Lets the chosen outputs start as the application had them. False if that changes nothing.
fn start_as_recorded(draft: &mut Draft, is_chosen: impl Fn(&str) -> bool) -> bool {
    let mut has_changed = false;
    for object in &mut draft.objects {
        if object.is_output && object.starts_as_poison && is_chosen(&object.name) {
            object.starts_as_poison = false;
            has_changed = true;
        }
    }
    has_changed
}

/// What went wrong in an attempt, other than its values.
fn misbehaviour(attempt: &Attempt) -> Option<String> {
    let kind = attempt.failures().next().map(|failure| failure.kind);
    let reason = &attempt.reason;
    match (attempt.status, kind) {
        (Status::Pass, _) | (Status::Fail, Some(FailureKind::Values | FailureKind::Unwritten)) => None,
        (_, Some(FailureKind::StrayWrite)) => Some(format!("the application's kernel writes out of bounds: {reason}")),
        (_, Some(FailureKind::UndefinedBehaviour)) => Some(format!("the application's kernel is at fault: {reason}")),
        (status, _) => Some(format!("on the device that it came from, its replay ends in {status}: {reason}")),
    }
}
