//! Saves the outputs that cases with `expect: snapshot` are judged against.

use crate::case::snapshot::{self, Snapshot};
use crate::case::unused::Pending;
use crate::case::{Case, Point, data};
use crate::driver::Device;
use crate::execute::repeat::{self, Dependence};
use crate::execute::{Attempt, Trial, WorkerSlot};
use crate::judge::{PointData, Rule, compare};
use crate::lexer;
use crate::lexer::functions::{Unused, without_unused};
use crate::record::{Status, Wrongness};
use crate::task::Images;
use crate::terminal::{complain, say, warn};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// What became of the points.
#[derive(Default)]
pub struct Tally {
    pub new: usize,
    pub changed: usize,
    pub unchanged: usize,
    pub refused: usize,
}

/// When it is dropped, the data that the new snapshots replace is deleted.
pub struct Saver<'a> {
    slot: WorkerSlot<'a>,
    /// For each folder of case files, by its real path.
    pending: Vec<(PathBuf, Pending)>,
    pub tally: Tally,
}

/// What running a point several times gave.
enum Outputs {
    Repeated(Images),
    Refused { reason: String },
}

impl<'a> Saver<'a> {
    pub fn new(device: &'a Device, timeout: Duration) -> Self {
        Saver { slot: WorkerSlot::new(device, timeout), pending: Vec::new(), tally: Tally::default() }
    }

    pub fn save(&mut self, case: &Case, point: &Point) -> Result<()> {
        let mut point_data = PointData::unanswered(point, point.load_inputs()?);
        let outputs = match self.run_repeatedly(case, point, &mut point_data)? {
            Outputs::Repeated(outputs) => outputs,
            Outputs::Refused { reason } => {
                self.tally.refused += 1;
                self.slot.refresh();
                complain("refused:", format!("{}: {reason}", point.id));
                return Ok(());
            }
        };
        let old = Snapshot::read(point).transpose();
        let change = old.map(|old| change_from(old, point, &outputs));
        let digests = outputs.values().map(|image| data::digest(image.bytes()));
        self.pending_for(point)?.add(&Vec::from_iter(digests.chain(snapshot::data_digests(point))))?;
        snapshot::save(point, &self.slot.device.info, &outputs)?;
        match change {
            None => {
                self.tally.new += 1;
                say!("new: {}", point.id);
            }
            Some(None) => self.tally.unchanged += 1,
            Some(Some(change)) => {
                self.tally.changed += 1;
                say!("changed: {}: {change}", point.id);
            }
        }
        if let Some(reason) = point_data.why_it_cannot_fail(point) {
            warn(format!("{} will count as measured and not as passed, because {reason}", point.id));
        }
        self.try_other_math_modes(case, point, &point_data)
    }

    fn pending_for(&mut self, point: &Point) -> Result<&mut Pending> {
        let folder = snapshot::disk_folder(point)?.join(".").canonicalize()?;
        let known = self.pending.iter().position(|(own, _)| *own == folder);
        if known.is_none() {
            self.pending.push((folder.clone(), Pending::open(&folder)?));
        }
        let index = known.unwrap_or(self.pending.len() - 1);
        Ok(&mut self.pending[index].1)
    }

    /// Leaves the outputs in `point_data` as its answers.
    fn run_repeatedly(&mut self, case: &Case, point: &Point, point_data: &mut PointData) -> Result<Outputs> {
        let check = point.checks().next().expect("a user's kernel has a check");
        let first = self.slot.attempt(Trial::new(case, check, point_data))?;
        let (Some(outputs), Some(job), true) = (first.outputs(), &first.job, first.status.is_sound()) else {
            return Ok(Outputs::Refused { reason: ending(&first) });
        };
        point_data.set_answers(outputs.clone());
        if point.ignore_values.is_some() {
            return Ok(Outputs::Repeated(point_data.images()));
        }
        // With its own outputs as the answers, it is a pass and no longer just measured.
        let passed = Attempt { status: Status::Pass, job: Some(job.clone()), ..first };
        let kernel = point.kernel.as_ref().expect("a snapshot is of a user's kernel");
        let source =
            without_unused(&kernel.source, &Vec::from_iter(kernel.function_names()), Unused::KernelsAndHelpers);
        let words = lexer::tokens(&source).chain(lexer::tokens(&kernel.options)).map(|token| token.text).collect();
        let trial = Trial::new(case, check, point_data);
        let Some(other) = repeat::before_saving(&mut self.slot, trial, &passed, &words)? else {
            return Ok(Outputs::Repeated(point_data.images()));
        };
        let change = other.attempt.outputs().and_then(|again| difference(&point_data.images(), again));
        let mut reason = match (other.dependence, change) {
            (Some(dependence), Some(change)) => format!("it does not repeat: {dependence} ({change})"),
            _ => format!("in a repeat {}", ending(&other.attempt)),
        };
        if other.dependence == Some(Dependence::OutputPoison) {
            reason += ". An output that the kernel reads needs `starts_as`";
        }
        Ok(Outputs::Refused { reason })
    }

    /// A point has one snapshot, from its first math mode. It would be a surprise if the others failed it later.
    fn try_other_math_modes(&mut self, case: &Case, point: &Point, point_data: &PointData) -> Result<()> {
        for check in point.checks().skip(1) {
            let attempt = self.slot.attempt(Trial::new(case, check, point_data))?;
            if attempt.status.is_failure() {
                let saved = point.maths[0];
                warn(format!(
                    "{} does not pass the snapshot, which is of {saved} math: {}",
                    check.id(),
                    attempt.reason
                ));
            }
        }
        Ok(())
    }
}

fn ending(attempt: &Attempt) -> String {
    let mut text = format!("it ends in {}: {}", attempt.status, attempt.reason);
    let mut symptoms = attempt.failures().filter_map(|failure| failure.symptom.as_ref());
    if symptoms.any(|symptom| symptom.wrongness == Wrongness::Unwritten) {
        text += ". An output that the kernel writes only in part needs `starts_as`";
    }
    if attempt.status == Status::Error && !attempt.log.trim().is_empty() {
        text += &format!("\n{}", attempt.log.trim_end());
    }
    text
}

/// How the new outputs differ from the snapshot that they replace, if they do.
fn change_from(old: Result<Snapshot>, point: &Point, outputs: &Images) -> Option<String> {
    let compared = old.and_then(|old| {
        if let Some(staleness) = old.staleness(point)? {
            return Ok(Some(staleness));
        }
        let difference = difference(&old.outputs(point)?, outputs);
        Ok(difference.map(|difference| format!("{difference}; the old snapshot was from {}", old.origin())))
    });
    compared.unwrap_or_else(|error| Some(format!("the old snapshot could not be read: {error:#}")))
}

/// Describes the outputs whose bits differ. Any NaN is the same as any other.
fn difference(before: &Images, after: &Images) -> Option<String> {
    let mut parts = Vec::new();
    for (name, image) in after {
        let rule = Rule { expected: before[name].clone().into(), tolerance: None, nan_payloads: false };
        let comparison = compare(&rule, image);
        if let Some([_, worst]) = comparison.mismatches {
            parts.push(format!(
                "`{name}`: {} of {} values differ, most at x={} y={} c={}: {} became {}",
                comparison.differing,
                image.shape().len(),
                worst.x,
                worst.y,
                worst.channel,
                worst.expected,
                worst.actual
            ));
        }
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}
