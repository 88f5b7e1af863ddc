//! A fault: a change to a plan that stands for a broken driver or a broken kernel.

use super::calls::CallFault;
use super::long_use::UseFault;
use super::mutants::ChangedLine;
use super::steps::StepFault;
use super::thresholds::Threshold;
use crate::folder::Folder;
use crate::names::unknown;
use crate::plan::calls::Call;
use crate::plan::{Launch, Plan, Program, ProgramId, Step};
use crate::yaml::Document;
use anyhow::{Result, anyhow};
use regex::Regex;
use serde::{Deserialize, Deserializer};
use std::collections::HashMap;
use std::path::Path;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fault {
    pub name: String,
    /// `driver`, `kernel`, or a mutant's kind.
    pub kind: String,
    pub about: String,
    /// The id of a case that is likely to catch it, and so is tried first. This only saves time.
    pub try_first: Option<String>,
    /// Only launches of kernels whose name holds this are hit, and the programs that they come from.
    kernel: String,
    /// Of those, only launches that are given the stage of this name.
    stage: Option<String>,
    /// Changes to the source, made in order. The fault applies if the first matches.
    replace: Vec<Replacement>,
    /// Put before the source once the replacements are made.
    prefix: String,
    /// Added to the build options.
    options: String,
    steps: Option<StepFault>,
    calls: Option<CallFault>,
    threshold: Option<Threshold>,
    #[serde(rename = "use")]
    of_use: Option<UseFault>,
    /// It strikes only in a worker that has run other checks, as leftover state does.
    in_used_worker: bool,
    /// What a mutant changes.
    #[serde(skip)]
    line: Option<ChangedLine>,
}

/// Written as a list of two: a regular expression, and what replaces each match.
#[derive(Clone)]
struct Replacement {
    pattern: Regex,
    text: String,
}

impl<'de> Deserialize<'de> for Replacement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [pattern, text] = <[String; 2]>::deserialize(deserializer)?;
        Ok(Replacement { pattern: Regex::new(&pattern).map_err(serde::de::Error::custom)?, text })
    }
}

impl Fault {
    pub fn catalogue() -> Result<Vec<Fault>> {
        let mut faults = Vec::new();
        for file in Folder::DATA.list(Path::new("faults"), &["yaml"])? {
            faults.extend(Document::read(&Folder::DATA, &file)?.typed::<Vec<Fault>>()?);
        }
        Ok(faults)
    }

    pub fn named(name: &str) -> Result<Fault> {
        let all = Self::catalogue()?;
        let found = all.iter().find(|fault| fault.name == name).cloned();
        found.ok_or_else(|| anyhow!(unknown("fault", name, all.iter().map(|fault| fault.name.as_str()))))
    }

    pub(super) fn mutant(name: String, kind: &str, line: ChangedLine) -> Fault {
        Fault { name, kind: kind.into(), about: line.text.trim().into(), line: Some(line), ..Fault::default() }
    }

    /// A quick test: if it fails, [`Self::inject`] would leave the plan as it is.
    pub fn may_change(&self, plan: &Plan) -> bool {
        if let Some(threshold) = self.threshold {
            return threshold.changes(plan);
        }
        let changes_calls = self.calls.is_some() || (self.of_use.is_some() && !plan.calls.is_empty());
        changes_calls || !self.hit_steps(plan).is_empty() || plan.launches().any(|launch| self.names(launch))
    }

    pub fn inject(&self, plan: &mut Plan, worker_is_used: bool) {
        if self.in_used_worker && !worker_is_used {
            return;
        }
        let hit = self.hit_steps(plan);
        // Hit launches get a changed copy of their program, so that the others keep the sound one.
        let mut copies: HashMap<ProgramId, ProgramId> = HashMap::new();
        for &index in &hit {
            let Step::Launch(launch) = &mut plan.steps[index] else { continue };
            let sound = launch.program;
            launch.program = *copies.entry(sound).or_insert_with(|| self.add_changed_copy(&mut plan.programs, sound));
        }
        for call in &mut plan.calls {
            if let Call::Prepare { launch, .. } = call
                && self.names(launch)
            {
                let sound = launch.program;
                launch.program =
                    *copies.entry(sound).or_insert_with(|| self.add_changed_copy(&mut plan.programs, sound));
            }
        }
        if let Some(threshold) = self.threshold {
            threshold.apply(plan);
        }
        if let (Some(fault), Some(&last)) = (self.steps, hit.last()) {
            fault.apply(&mut plan.steps, last);
        }
        if let Some(fault) = self.calls {
            fault.apply(plan);
        }
        if let Some(fault) = self.of_use {
            fault.apply(&mut plan.calls);
        }
    }

    fn hit_steps(&self, plan: &Plan) -> Vec<usize> {
        let is_hit = |index: &usize| matches!(&plan.steps[*index], Step::Launch(launch) if self.hits(launch, plan));
        (0..plan.steps.len()).filter(is_hit).collect()
    }

    /// Among a plan's calls, only launches of the very kernel that a fault names are hit.
    fn names(&self, launch: &Launch) -> bool {
        launch.kernel == self.kernel
    }

    fn hits(&self, launch: &Launch, plan: &Plan) -> bool {
        let has_stage = |name: &String| launch.memory().iter().any(|&id| plan.memory[id].name == *name);
        launch.kernel.contains(&self.kernel) && self.stage.as_ref().is_none_or(has_stage)
    }

    /// Returns the copy, or the sound program if the fault does not change it.
    fn add_changed_copy(&self, programs: &mut Vec<Program>, sound: ProgramId) -> ProgramId {
        let Some(source) = self.changed_source(&programs[sound].source) else { return sound };
        let options = format!("{} {}", programs[sound].options, self.options);
        programs.push(Program { source: source.into(), options, ..programs[sound].clone() });
        programs.len() - 1
    }

    fn changed_source(&self, source: &str) -> Option<String> {
        if let Some(line) = &self.line {
            return line.apply(source);
        }
        let applies = match self.replace.first() {
            Some(first) => first.pattern.is_match(source),
            None => !self.prefix.is_empty() || !self.options.is_empty(),
        };
        if !applies {
            return None;
        }
        let mut changed = source.to_string();
        for Replacement { pattern, text } in &self.replace {
            changed = pattern.replace_all(&changed, text).into_owned();
        }
        Some(format!("{}\n{changed}", self.prefix))
    }
}
