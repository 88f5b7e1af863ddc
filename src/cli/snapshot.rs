//! Saves the outputs that cases with `expect: snapshot` are judged against.

use super::{Exit, without_device};
use crate::case::snapshot::{self, Snapshot};
use crate::case::{Case, Point, Suite, Tier};
use crate::execute::repeat::{self, Dependence};
use crate::execute::{Attempt, Trial, WorkerSlot};
use crate::judge::{PointData, Rule, compare};
use crate::record::{Status, Wrongness};
use crate::registry::Registry;
use crate::session::DeviceOptions;
use crate::task::Images;
use crate::terminal::{complain, say, warn};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Case files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// full for every case, or quick to leave out those of the full tier
    #[arg(long, default_value = "full")]
    tier: Tier,
    /// Only points with a check whose id contains TEXT; may repeat
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    #[command(flatten)]
    devices: DeviceOptions,
}

impl Options {
    fn selects(&self, point: &Point) -> bool {
        let is_named = |id: String| self.filter.is_empty() || self.filter.iter().any(|text| id.contains(text));
        point.judge.is_snapshot()
            && point.skip.is_none()
            && point.checks().any(|check| is_named(check.id().to_string()))
    }
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let suite = Suite::load(&options.paths, registry)?;
    suite.warnings.iter().for_each(warn);
    let points = || {
        let all = suite.cases_in(options.tier).flat_map(|case| case.points().map(move |point| (case, point)));
        all.filter(|(_, point)| options.selects(point))
    };
    ensure!(
        points().next().is_some(),
        "none of the selected cases has `expect: snapshot`, so there is nothing to save"
    );

    let device_set = options.devices.device_set()?;
    let device = match *device_set.selected {
        [index] if device_set.problems.is_empty() => &device_set.found[index],
        [] => return Ok(without_device(&device_set)),
        [_] => {
            device_set.problems.iter().for_each(|problem| complain("FAILED:", problem));
            return Ok(Exit::Failed);
        }
        ref several => {
            let keys = Vec::from_iter(several.iter().map(|&index| device_set.found[index].info.key.as_str()));
            bail!("a snapshot comes from exactly one device: choose one of {} with --device", keys.join(", "));
        }
    };

    say!("Saving snapshots from {} ({})", device.info.key, device.info.driver());
    let mut saver = Saver { slot: WorkerSlot::new(device, options.devices.timeout), tally: Tally::default() };
    let mut replaced_data = BTreeMap::<PathBuf, Vec<String>>::new();
    for (case, point) in points() {
        replaced_data.entry(snapshot::disk_folder(&point)?).or_default().extend(snapshot::data_digests(&point));
        saver.save(case, &point)?;
    }
    for (folder, digests) in replaced_data {
        snapshot::discard_unused(&folder, digests)?;
    }
    let Tally { new, changed, unchanged, refused } = saver.tally;
    say!("{new} new, {changed} changed, {unchanged} unchanged, {refused} refused");
    Ok(if refused == 0 { Exit::Fine } else { Exit::Failed })
}

/// What became of the points.
#[derive(Default)]
struct Tally {
    new: usize,
    changed: usize,
    unchanged: usize,
    refused: usize,
}

struct Saver<'a> {
    slot: WorkerSlot<'a>,
    tally: Tally,
}

/// What running a point several times gave.
enum Outputs {
    Repeated(Images),
    Refused { reason: String },
}

impl Saver<'_> {
    fn save(&mut self, case: &Case, point: &Point) -> Result<()> {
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
        for (name, image) in &outputs {
            if image.shape().len() > 1 && image.is_constant() && !point.constant_output {
                warn(format!("{}: `{name}` holds one value throughout, so it can show little", point.id));
            }
        }
        self.try_other_math_modes(case, point, &point_data)
    }

    /// Leaves the outputs in `point_data` as its answers.
    fn run_repeatedly(&mut self, case: &Case, point: &Point, point_data: &mut PointData) -> Result<Outputs> {
        let check = point.checks().next().expect("a user's kernel has a check");
        let first = self.slot.attempt(Trial::new(case, check, point_data))?;
        let (Some(outputs), Some(job), true) = (first.outputs(), &first.job, first.status.is_sound()) else {
            return Ok(Outputs::Refused { reason: ending(&first) });
        };
        point_data.set_answers(outputs.clone());
        // With its own outputs as the answers, it is a pass and no longer just measured.
        let passed = Attempt { status: Status::Pass, job: Some(job.clone()), ..first };
        let sources = passed.job.iter().flat_map(|job| &job.plan.programs).map(|program| &program.source);
        let words = sources.flat_map(|source| source.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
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
