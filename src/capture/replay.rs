//! Runs a new case on the device that it came from, to find what any driver can be held to, and writes it.

use super::application::Interrupts;
use super::case_file::{CaseText, Inputs, store};
use super::edits::Edits;
use super::trial_runs::{Flaw, TrialRuns};
use super::{leftovers, rounding};
use crate::case::{Case, Suite, snapshot};
use crate::execute::WorkerSlot;
use crate::folder::write_file;
use crate::judge::PointData;
use crate::plan::DeviceInfo;
use crate::registry::Registry;
use crate::store::capture::Written;
use crate::task::Images;
use crate::terminal::warn;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

const INTERRUPTED: &str = "the capture was interrupted before this case was replayed";
const ATOMIC: &str = "it need not repeat: it uses what an atomic returns, which depends on the order of work-items";

pub struct Replay<'a> {
    pub folder: &'a Path,
    pub registry: &'a Registry,
    pub interrupts: &'a Interrupts,
    /// The device that the application used.
    pub device: &'a DeviceInfo,
    /// `None` if that device was not found again.
    pub slot: Option<WorkerSlot<'a>>,
}

/// A case that is in the folder with its snapshot.
pub struct Settled {
    pub written: Written,
    /// Why a pass says nothing of its values.
    pub not_judged: Option<String>,
}

impl Replay<'_> {
    pub fn settle(&mut self, text: &mut CaseText, edits: &Edits) -> Result<Settled> {
        let settled = self.find_flaw(text).and_then(|flaw| {
            text.flaw = flaw;
            self.write(text, edits)
        });
        if settled.is_err() {
            std::fs::remove_file(self.folder.join(text.file_name())).ok();
        }
        settled
    }

    fn load(&self, text: &CaseText, yaml: &str) -> Result<Arc<Case>> {
        let file = self.folder.join(text.file_name());
        write_file(&file, yaml)?;
        Ok(Suite::load(&[file], self.registry)?.cases.remove(0))
    }

    /// On the way it clears the draft's leftovers, and measures its tolerances.
    fn find_flaw(&mut self, text: &mut CaseText) -> Result<Option<Flaw>> {
        let case = self.load(text, &text.yaml(self.folder, Inputs::Placeholders, &Edits::default())?)?;
        let Some(slot) = self.slot.as_mut().filter(|_| !self.interrupts.stops_replay()) else {
            let lost = format!("it was not replayed, because clconform does not find {} again", self.device.name);
            return Ok(Some(Flaw::InRunning(if self.slot.is_none() { lost } else { INTERRUPTED.into() })));
        };
        let mut runs = TrialRuns { slot, case: &case, point: case.point(0) };
        let draft = &mut text.draft;
        let words = draft.words();
        let mut flaw = runs.flaw(&draft.objects, &words)?;
        if draft.program.code.sees_order_of_atomics(draft.kernel) && !matches!(flaw, Some(Flaw::InRunning(_))) {
            flaw = Some(Flaw::InValues(ATOMIC.into()));
        }
        if flaw.is_none() {
            let recorded = draft.objects.clone();
            leftovers::clear(&mut draft.objects, &mut runs);
            // A launch that changes nothing seems to depend on nothing, and yet a wrong kernel shows on its real data.
            let changes_nothing = draft.objects.iter().all(|it| !it.starts_as_poison && it.before == it.after);
            // A race may hide behind what an output held: two items may write it, of which one writes that very value.
            if changes_nothing || runs.flaw(&draft.objects, &words)?.is_some() {
                draft.objects = recorded;
            }
            flaw = rounding::allow_for(draft, &mut runs, self.device).map(Flaw::InValues);
        }
        // The signal may have reached the worker too.
        Ok(if self.interrupts.stops_replay() { Some(Flaw::InRunning(INTERRUPTED.into())) } else { flaw })
    }

    fn write(&self, text: &CaseText, edits: &Edits) -> Result<Settled> {
        let unedited = text.yaml(self.folder, Inputs::Stored, &Edits::default())?;
        let mut case = self.load(text, &unedited)?;
        let mut outputs = Images::new();
        for output in text.draft.outputs() {
            store(self.folder, output.after.bytes())?;
            outputs.insert(output.name.clone(), output.after.clone());
        }
        snapshot::save(&case.point(0), self.device, &outputs)?;

        let mut yaml = unedited.clone();
        if !edits.is_empty() {
            let edited = text.yaml(self.folder, Inputs::Stored, edits)?;
            match self.load(text, &edited).and_then(|case| snapshot::verify(&case.point(0)).map(|()| case)) {
                Ok(edited_case) => (case, yaml) = (edited_case, edited),
                Err(error) => {
                    warn(format!("your edits to {} do not fit the new launch: {error:#}", text.file_name()));
                    self.load(text, &unedited)?;
                }
            }
        }
        let point = case.point(0);
        let not_judged = if point.skip.is_some() { point.skip.clone() } else { PointData::new(&point)?.not_judged };
        Ok(Settled { written: super::edits::written(&unedited, &yaml)?, not_judged })
    }
}
