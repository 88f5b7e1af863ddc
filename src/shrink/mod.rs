//! Cuts a failing check down, and writes it in forms that a driver's vendor can run.

mod candidate;
mod case_file;
mod repro;

use crate::case::{Case, Check, Point};
use crate::execute::{Attempt, Lane, Trial};
use crate::faults::Fault;
use crate::folder::write_file;
use crate::judge::Subject;
use crate::plan::{Math, Plan};
use crate::record::{FailureKind, Phase, PointId, Status};
use anyhow::{Context, Result, anyhow};
use candidate::Candidate;
use std::path::Path;
use std::time::Instant;

pub struct Shrinker<'a> {
    pub case: &'a Case,
    pub variant: &'a str,
    pub math: Math,
    pub lane: Lane<'a>,
    /// On the device that the case must agree with.
    pub oracle: Option<Lane<'a>>,
    pub fault: Option<Fault>,
    /// That of the original check, so that every try has the same poison.
    pub salt: u64,
}

/// A candidate that has been run.
pub struct Tried {
    candidate: Candidate,
    point: Point,
    subject: Subject,
    pub attempt: Attempt,
}

impl Tried {
    /// What must stay the same for a smaller case to count as the same failure.
    fn manner(&self) -> (Status, Option<FailureKind>, bool) {
        let failure = self.attempt.judgement.as_ref().and_then(|judgement| judgement.failure.as_ref());
        (self.attempt.status, failure.map(|failure| failure.kind), self.attempt.phase == Some(Phase::Build))
    }

    fn check(&self) -> Check<'_> {
        self.point.checks().next().expect("a tried point has its one check")
    }

    pub fn sizes(&self) -> String {
        Vec::from_iter(self.point.geometries.iter().map(|(name, input)| format!("{name} {}", input.shape()))).join(", ")
    }
}

impl Shrinker<'_> {
    /// Runs point `index` of the case as it is.
    pub fn start(&mut self, index: usize) -> Result<Tried> {
        let candidate = Candidate::new(self.case, index, self.variant, self.math)?;
        self.run(candidate, "").context("the check cannot be set up again")
    }

    /// Fails if the candidate is not a valid case.
    fn run(&mut self, candidate: Candidate, extra_options: &str) -> Result<Tried> {
        let point = self
            .case
            .resolve(PointId { case: self.case.id.clone(), ..PointId::default() }, &candidate.description())
            .map_err(|problem| anyhow!(problem.message))?;
        let check = point.checks().next().context("the variant does not apply")?;
        let mut subject = Subject::with_inputs(&point, candidate.inputs.clone())?;
        if let Some(oracle) = &mut self.oracle
            && let Some(unanswered) = oracle.answer(self.case, &point, &mut subject)?
        {
            anyhow::bail!(unanswered.reason);
        }
        let tamper = |plan: &mut Plan, is_used: bool| {
            self.fault.iter().for_each(|fault| fault.inject(plan, is_used));
            plan.programs.iter_mut().for_each(|program| program.options += extra_options);
        };
        let attempt = self.lane.attempt(Trial {
            salt: self.salt,
            tamper: Some(&tamper),
            ..Trial::new(self.case, check, &subject)
        })?;
        let tried = Tried { candidate, point, subject, attempt };
        if tried.manner().1 == Some(FailureKind::StrayWrite) {
            self.lane.refresh();
        }
        Ok(tried)
    }

    /// Takes every cut that keeps the failure, until none does or the time is up.
    pub fn shrink(&mut self, mut best: Tried, deadline: Instant) -> Tried {
        // Known answers fit only the inputs that they were made from.
        let mut has_shrunk = best.point.task.is_some() || best.point.agree_with.is_some();
        while std::mem::take(&mut has_shrunk) {
            for cuts in Candidate::CUTS {
                let mut next = 0;
                while let Some(cut) = cuts(&best.candidate).get(next).filter(|_| Instant::now() < deadline) {
                    let smaller = best.candidate.after(cut).and_then(|candidate| self.run(candidate, "").ok());
                    match smaller.filter(|tried| tried.manner() == best.manner()) {
                        Some(tried) => (best, has_shrunk) = (tried, true),
                        None => next += 1,
                    }
                }
            }
        }
        best
    }

    /// Writes `case.yaml`, `repro.c` and `report.txt`, and returns the last.
    pub fn write(&mut self, id: &str, tried: &Tried, out: &Path) -> Result<String> {
        let device = self.lane.device.info.clone();
        case_file::write(tried, out)?;
        write_file(&out.join("repro.c"), repro::source(tried, &device, self.salt, self.lane.timeout)?)?;
        self.lane.refresh();
        let unoptimised = match self.run(tried.candidate.clone(), " -cl-opt-disable")?.attempt.status {
            _ if !tried.attempt.status.is_failure() => "not relevant, as the check does not fail".into(),
            status if status.is_failure() => format!("the failure stays ({status})"),
            Status::Skip => "the device cannot run it".into(),
            _ => "the failure goes away, which points at the optimiser or at undefined behaviour in the kernel".into(),
        };
        let plan = tried.attempt.job.iter().map(|job| &job.plan);
        let programs =
            plan.flat_map(|plan| &plan.programs).map(|program| format!("{} with {}", program.file, program.options));
        let fields = [
            ("Check", id.to_string()),
            ("Outcome", format!("{} {}", tried.attempt.status, tried.attempt.reason)),
            ("Device", format!("{} ({}), {}", device.name, device.vendor, device.opencl_version)),
            ("Driver", format!("{}; {}", device.driver(), device.platform_version)),
            ("Inputs", tried.sizes()),
            ("Parameters", tried.point.params.to_string()),
            ("Programs", programs.collect::<Vec<_>>().join("; ")),
            ("With -cl-opt-disable", unoptimised),
            ("To reproduce", "cc repro.c -lOpenCL -o repro && ./repro [part of a device name]".into()),
            ("Exit status", "1 where the fault shows, 0 where it does not, 2 if it cannot run".into()),
            (
                "Found by",
                format!("clconform {}; `clconform run case.yaml` runs the same case", env!("CARGO_PKG_VERSION")),
            ),
        ];
        let mut text: String = fields.iter().map(|(name, value)| format!("{name}: {value}\n")).collect();
        if !tried.attempt.log.trim().is_empty() {
            text += &format!("\nThe driver's log:\n{}\n", tried.attempt.log.trim());
        }
        write_file(&out.join("report.txt"), &text).map(|()| text)
    }
}
