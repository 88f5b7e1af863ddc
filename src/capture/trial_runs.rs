//! Runs a draft on the device that it came from, with whatever its memory holds just now. No data goes to disk.

use super::object::Object;
use crate::case::{Case, Point};
use crate::execute::repeat;
use crate::execute::{Attempt, Trial, WorkerSlot, plan_for};
use crate::judge::{PointData, contents};
use crate::pixels::Input;
use crate::plan::{Facts, Job, Plan};
use crate::record::{FailureKind, Status};
use crate::task::Images;
use anyhow::Result;
use std::collections::BTreeSet;

pub struct TrialRuns<'a, 'device> {
    pub slot: &'a mut WorkerSlot<'device>,
    /// The draft as a case whose inputs are placeholders, and whose outputs all have `starts_as`.
    pub case: &'a Case,
    pub point: Point,
}

/// Why no driver can be held to a case's values.
#[derive(Clone)]
pub enum Flaw {
    /// It can still show that the kernel builds, ends and stays in bounds.
    InValues(String),
    /// It goes wrong even on its own device, so no device is to run it.
    InRunning(String),
}

impl TrialRuns<'_, '_> {
    /// The outputs under an edited plan, or `None` if that does not run.
    pub fn outputs(&mut self, objects: &[Object], edit: &dyn Fn(&mut Plan)) -> Option<Images> {
        let mut plan = plan_for(self.point.checks().next()?, &self.slot.device.info, &Facts::default()).ok()?;
        edit(&mut plan);
        let contents = contents::before(&plan, &self.point_data(objects), 0);
        let outcome = self.slot.run_job(Job { plan: plan.clone(), contents, timing: None }).ok()?;
        Some(contents::stages(&plan, &outcome.contents))
    }

    /// Whether the outputs end as the objects say.
    pub fn ends_as_stated(&mut self, objects: &[Object]) -> bool {
        let is_as_stated = |outputs: Images| {
            objects.iter().filter(|object| object.is_output).all(|output| outputs[&output.name] == output.after)
        };
        self.outputs(objects, &|_| {}).is_some_and(is_as_stated)
    }

    /// Runs it several times, and as another device may. `words` are the kernel's.
    pub fn flaw(&mut self, objects: &[Object], words: &BTreeSet<&str>) -> Result<Option<Flaw>> {
        let point_data = self.point_data(objects);
        let trial = Trial::new(self.case, self.point.checks().next().expect("a kernel has a check"), &point_data);
        let first = self.slot.attempt(trial)?;
        if let Some(flaw) = misbehaviour(&first) {
            return Ok(Some(flaw));
        }
        if let Some(difference) = repeat::before_saving(self.slot, trial, &first, words)? {
            let reason = match difference.dependence {
                Some(dependence) => format!("it does not repeat: {dependence}"),
                None => format!("a repeat {difference}"),
            };
            return Ok(misbehaviour(&difference.attempt).or(Some(Flaw::InValues(reason))));
        }
        let causes = "as with a race, or a read out of bounds or of memory that nothing wrote";
        let reason = format!("it does not repeat what the application got, {causes}");
        Ok((first.status != Status::Pass).then_some(Flaw::InValues(reason)))
    }

    fn point_data(&self, objects: &[Object]) -> PointData {
        let name = |object: &Object| self.point.starts_as.get(&object.name).unwrap_or(&object.name).clone();
        let inputs = objects.iter().map(|object| (name(object), Input::whole(&object.before)));
        let mut point_data = PointData::unanswered(&self.point, inputs.collect());
        point_data.starts.retain(|name, _| objects.iter().any(|it| it.name == *name && !it.starts_as_poison));
        let outputs = objects.iter().filter(|object| object.is_output);
        point_data.set_answers(outputs.map(|output| (output.name.clone(), output.after.clone())).collect());
        point_data
    }
}

/// What went wrong in an attempt, other than its values.
fn misbehaviour(attempt: &Attempt) -> Option<Flaw> {
    let Attempt { status, reason, .. } = attempt;
    let text = match attempt.failures().next().map(|failure| failure.kind) {
        None if *status == Status::Pass => return None,
        Some(FailureKind::Values | FailureKind::Unwritten) => return None,
        Some(FailureKind::StrayWrite) => format!("the application's kernel writes out of bounds: {reason}"),
        Some(FailureKind::UndefinedBehaviour) => format!("the application's kernel is at fault: {reason}"),
        _ => format!("on the device that it came from, its replay ends in {status}: {reason}"),
    };
    Some(Flaw::InRunning(text))
}
