//! Cuts a failing check down, and writes it in forms that a driver's vendor can run.

pub mod bugs;
mod candidate;
mod case_file;
mod cuts;
mod cvise;
mod export;
mod others;
mod replay;
mod report;
mod repro;
mod sameness;
mod search;
mod simulated;
mod simulator;
mod source;

pub use export::Export;
pub use others::other_devices;
pub use replay::{Overrides, Replay, find_record};

use crate::case::{Case, Check, Point};
use crate::execute::{Attempt, Trial, WorkerSlot};
use crate::faults::Fault;
use crate::judge::PointData;
use crate::plan::{Math, Plan};
use crate::record::{Failure, FailureKind, Phase, PointId};
use anyhow::{Context, Result, anyhow, bail};
use candidate::{Candidate, blank};

/// Runs versions of one check.
pub struct Shrinker<'a> {
    pub case: &'a Case,
    pub variant: &'a str,
    pub math: Math,
    /// On the device that failed.
    pub slot: WorkerSlot<'a>,
    /// On the device that the case must agree with.
    pub oracle: Option<WorkerSlot<'a>>,
    /// On the devices that give a second opinion. Oclgrind may be one.
    pub others: Vec<WorkerSlot<'a>>,
    pub fault: Option<Fault>,
    /// That of the original check, so that every try has the same poison.
    pub salt: u64,
}

/// A candidate that has been run on the device that failed.
pub struct Tried {
    candidate: Candidate,
    point: Point,
    point_data: PointData,
    pub attempt: Attempt,
    /// Whether the source of a user's kernel was cut, or else why not.
    source_note: Option<String>,
}

/// Which of a shrinker's worker slots to run in.
#[derive(Clone, Copy, Default, PartialEq)]
enum Target {
    #[default]
    Failing,
    Oracle,
    Other(usize),
}

/// How a run of a candidate differs from its first.
#[derive(Clone, Copy, Default)]
struct Variation {
    target: Target,
    /// Added to the salt.
    next_poison: u64,
    extra_options: &'static str,
    /// Goes before each source.
    prefix: &'static str,
}

impl Variation {
    fn on(target: Target) -> Self {
        Variation { target, ..Variation::default() }
    }
}

impl Tried {
    fn check(&self) -> Check<'_> {
        self.point.checks().next().expect("a tried point has its one check")
    }

    fn failure(&self) -> Option<&Failure> {
        self.attempt.first_wrong_stage()
    }

    /// `None` unless it is a sequence of calls.
    fn shorter(&self) -> Option<Vec<serde_json::Value>> {
        self.point.judge.task()?.shorter()
    }

    fn fails_to_build(&self) -> bool {
        fails_to_build(&self.attempt)
    }

    fn plan(&self) -> Option<&Plan> {
        self.attempt.job.as_ref().map(|job| &job.plan)
    }

    fn work_items(&self) -> usize {
        let launches = self.plan().into_iter().flat_map(Plan::launches);
        let items = launches.map(|launch| launch.global.iter().copied().fold(1, usize::saturating_mul));
        items.fold(0, usize::saturating_add)
    }

    /// The calls that its plan spells out, as statements of C, without those that only prepare host memory.
    pub fn calls_in_c(&self) -> Vec<String> {
        let mut statements = repro::statements(self.plan().map_or(&[], |plan| &plan.calls));
        statements.retain(|statement| !statement.starts_with("memcpy(") && !statement.starts_with("memset("));
        statements
    }

    pub fn sizes(&self) -> String {
        let inputs = self.point.geometries.iter().map(|(name, input)| format!("{name} {}", input.shape()));
        let sizes = Vec::from_iter(inputs).join(", ");
        if sizes.is_empty() { "no inputs".into() } else { sizes }
    }
}

fn fails_to_build(attempt: &Attempt) -> bool {
    attempt.status.is_failure() && attempt.phase == Some(Phase::Build)
}

impl<'a> Shrinker<'a> {
    /// Runs point `index` of the case as it is.
    pub fn start(&mut self, index: usize) -> Result<Tried> {
        let candidate = Candidate::new(self.case, index, self.variant, self.math)?;
        self.run(candidate).context("the check cannot be set up again")
    }

    /// Fails if the candidate is no valid case, or nothing gives its right answers.
    fn run(&mut self, candidate: Candidate) -> Result<Tried> {
        let id = PointId { case: self.case.id.clone(), ..PointId::default() };
        let point = self.case.resolve(id, &candidate.described(blank)).map_err(|problem| anyhow!(problem.message))?;
        point.checks().next().context("the variant does not apply")?;
        let mut point_data = candidate.point_data(&point)?;
        if let Some(oracle) = self.oracle.as_mut().filter(|_| !candidate.is_simulated)
            && let Some(unanswered) = oracle.answer(self.case, &point, &mut point_data)?
        {
            bail!("there is nothing to agree with: {}", unanswered.reason);
        }
        let mut tried = Tried { candidate, point, point_data, attempt: Attempt::default(), source_note: None };
        if tried.candidate.is_simulated {
            let answers = self.simulated_answers(&tried)?;
            tried.point_data.set_answers(answers);
        }
        tried.attempt = self.run_again(&tried, Variation::default())?;
        Ok(tried)
    }

    fn run_again(&mut self, tried: &Tried, variation: Variation) -> Result<Attempt> {
        self.with_trial(tried, variation, |slot, trial| {
            let attempt = slot.attempt(trial)?;
            // The write may have reached the worker's own memory too.
            if attempt.has_failure(FailureKind::StrayWrite) {
                slot.refresh();
            }
            Ok(attempt)
        })
    }

    fn with_trial<T>(
        &mut self,
        tried: &Tried,
        variation: Variation,
        work: impl FnOnce(&mut WorkerSlot, Trial) -> Result<T>,
    ) -> Result<T> {
        let fault = self.fault.clone().filter(|_| variation.target == Target::Failing);
        let edit_plan = |plan: &mut Plan, is_used: bool| {
            if let Some(fault) = &fault {
                fault.inject(plan, is_used);
            }
            edit_programs(plan, &tried.candidate, variation);
        };
        let mut trial =
            Trial { edit_plan: Some(&edit_plan), ..Trial::new(self.case, tried.check(), &tried.point_data) };
        // The oracle gave its answers with a new trial's poison.
        if variation.target != Target::Oracle {
            trial.salt = self.salt;
        }
        trial.salt = trial.salt.wrapping_add(variation.next_poison);
        work(self.slot_of(variation.target), trial)
    }

    fn slot_of(&mut self, target: Target) -> &mut WorkerSlot<'a> {
        match target {
            Target::Failing => &mut self.slot,
            Target::Oracle => self.oracle.as_mut().expect("only a case with an oracle has this target"),
            Target::Other(index) => &mut self.others[index],
        }
    }
}

/// Drops what the candidate does without from the programs that the plan launches, and adds to their options.
fn edit_programs(plan: &mut Plan, candidate: &Candidate, variation: Variation) {
    let launches: Vec<_> = plan.launches().cloned().collect();
    for (id, program) in plan.programs.iter_mut().enumerate() {
        let own = launches.iter().filter(|launch| launch.program == id);
        let launched: Vec<&str> = own.map(|launch| launch.kernel.as_str()).collect();
        if !launched.is_empty() {
            program.source = (variation.prefix.to_string() + &candidate.source(&program.source, &launched)).into();
        }
        program.options += variation.extra_options;
    }
}
