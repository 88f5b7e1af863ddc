//! Makes the three files, and tries the small case in every way that tells a vendor whose fault it is.

use super::export::{Export, REPORT_FILE};
use super::sameness::Sameness;
use super::simulator::Simulation;
use super::{Shrinker, Tried, Variation, case_file, fails_to_build, repro};
use crate::driver::HostTrouble;
use crate::driver::c_program::{self, C_FILE};
use crate::execute::Attempt;
use crate::paths::Shortener;
use crate::record::Status;
use anyhow::Result;

impl Shrinker<'_> {
    pub fn export(&mut self, id: &str, tried: &Tried) -> Result<Export> {
        let device = &self.slot.device.info;
        let c_source = repro::source(tried, device, self.salt, self.slot.timeout)?;

        self.slot.refresh();
        let programs = tried.plan().into_iter().flat_map(|plan| &plan.programs);
        let programs = Vec::from_iter(programs.map(|program| match program.options.trim() {
            "" => program.file.clone(),
            options => format!("{} with {options}", program.file),
        }));
        let inputs = if tried.fails_to_build() { "left out, as it does not build".into() } else { tried.sizes() };
        let shows_fault = c_program::shows_fault(&c_source, self.slot.device);
        if let Some(trouble) = shows_fault.as_ref().err().and_then(|error| error.downcast_ref::<HostTrouble>()) {
            return Err(trouble.clone().into());
        }
        let simulation = self.simulate(tried)?;
        let passes_on_oclgrind = matches!(simulation, Simulation::Done { fails: false, .. });
        let version = env!("CARGO_PKG_VERSION");
        let fields = [
            ("Check", id.to_string()),
            ("Outcome", outcome(&tried.attempt)),
            ("Device", format!("{} ({}), {}", device.name, device.vendor, device.opencl_version)),
            ("Driver", format!("{}; {}", device.driver(), device.platform_version)),
            ("Inputs", inputs),
            ("Parameters", tried.point.params.to_string()),
            ("Programs", programs.join("; ")),
            ("Source", tried.source_note.clone().unwrap_or_default()),
            ("With -cl-opt-disable", self.unoptimised(tried)?),
            ("With other poison", self.with_other_poison(tried)?),
            ("On Oclgrind", on_oclgrind(simulation)),
            ("Other drivers", self.on_other_drivers(tried, passes_on_oclgrind)?),
            ("The C program", compiled_and_run(tried, &shows_fault)),
            ("To reproduce", format!("{} [part of a device name]", c_program::command_line(self.slot.device))),
            ("Exit status", "1 where the fault shows, 0 where it does not, 2 if it cannot run".into()),
            ("Found by", format!("clconform {version}; `clconform run case.yaml` runs the same case")),
        ];
        let stated = fields.iter().filter(|(_, value)| !value.is_empty());
        let mut text: String = stated.map(|(name, value)| format!("{name}: {value}\n")).collect();
        if !tried.attempt.log.trim().is_empty() {
            text += &format!("\nThe driver's log:\n{}\n", tried.attempt.log.trim());
        }
        if let Some(folder) = self.case.file.parent().filter(|folder| folder.is_absolute()) {
            Shortener::seen_from(folder).shorten(&mut text);
        }
        Shortener::here().shorten(&mut text);
        let mut files = case_file::files(tried)?;
        files.insert(C_FILE.into(), c_source.into());
        files.insert(REPORT_FILE.into(), text.clone().into());
        let outcome = Shortener::here().shortened(outcome(&tried.attempt));
        Ok(Export { files, report: text, outcome, shows_fault: shows_fault.ok() })
    }

    fn unoptimised(&mut self, tried: &Tried) -> Result<String> {
        if !tried.attempt.status.is_failure() {
            return Ok("not relevant, as the check does not fail".into());
        }
        let attempt = self.run_again(tried, Variation { extra_options: " -cl-opt-disable", ..Variation::default() })?;
        Ok(without_optimiser(&tried.attempt, &attempt))
    }

    fn with_other_poison(&mut self, tried: &Tried) -> Result<String> {
        if tried.attempt.outputs().is_none() {
            return Ok("not relevant, as there are no outputs".into());
        }
        Ok(match self.dependence(tried)? {
            None => "the same outputs".into(),
            Some(dependence) => format!("other outputs: {dependence}"),
        })
    }

    fn on_other_drivers(&mut self, tried: &Tried, passes_on_oclgrind: bool) -> Result<String> {
        let mut results = Vec::new();
        let mut statuses = Vec::new();
        if let Some(oracle) = self.oracle.as_ref().filter(|_| !tried.candidate.is_simulated) {
            results.push(format!(
                "{} ({}) gives the expected values",
                oracle.device.info.key,
                oracle.device.info.driver()
            ));
            statuses.push(Status::Pass);
        }
        for target in self.real_others(tried) {
            let attempt = self.run_again(tried, Variation::on(target))?;
            let result = match attempt.status {
                Status::Pass | Status::Measured => "passes".into(),
                Status::Skip => format!("skips it ({})", attempt.reason),
                _ if Sameness::of(&attempt) == Sameness::of(&tried.attempt) => "fails too".into(),
                status => format!("fails too ({status})"),
            };
            let device = &self.slot_of(target).device.info;
            results.push(format!("{} ({}) {result}", device.key, device.driver()));
            statuses.push(attempt.status);
        }
        if results.is_empty() {
            return Ok("none was found".into());
        }
        statuses.retain(|status| *status != Status::Skip);
        if !statuses.is_empty() && statuses.iter().all(|status| status.is_failure()) {
            results.push(if passes_on_oclgrind {
                "only Oclgrind passes it, so make sure that the kernel is valid".into()
            } else {
                "a failure on every driver points at the kernel or the case".into()
            });
        }
        Ok(results.join("; "))
    }
}

fn on_oclgrind(simulation: Simulation) -> String {
    match simulation {
        Simulation::Inconclusive { reason } => format!("inconclusive, as {reason}"),
        Simulation::Done { findings, .. } if !findings.is_empty() => {
            let findings = Vec::from_iter(findings).join("; ");
            format!("undefined behaviour, so mend the kernel or the case first: {findings}")
        }
        Simulation::Done { fails: true, .. } => "no undefined behaviour, and it fails there too".into(),
        Simulation::Done { fails: false, .. } => "no undefined behaviour, and it passes".into(),
    }
}

fn compiled_and_run(tried: &Tried, shows_fault: &Result<bool>) -> String {
    match (shows_fault, tried.attempt.status.is_failure()) {
        (Ok(true), true) => "compiled and run here, and it shows the fault".into(),
        (Ok(false), false) => "compiled and run here, and it passes".into(),
        (Ok(false), true) => "compiled and run here, but it does NOT show the fault".into(),
        (Ok(true), false) => "compiled and run here, and it fails although the check passes".into(),
        (Err(error), _) => format!("not confirmed, as {error:#}"),
    }
}

fn outcome(attempt: &Attempt) -> String {
    format!("{} {}", attempt.status, attempt.reason).trim_end().into()
}

/// What the attempt with `-cl-opt-disable` says about a failure.
fn without_optimiser(failure: &Attempt, unoptimised: &Attempt) -> String {
    if Sameness::of(unoptimised) == Sameness::of(failure) {
        format!("the failure stays ({})", unoptimised.status)
    } else if fails_to_build(unoptimised) {
        format!("inconclusive, as it does not build that way: {}", unoptimised.reason)
    } else if unoptimised.status.is_failure() || unoptimised.status == Status::Skip {
        format!("inconclusive, as it then ends in another way: {}", outcome(unoptimised))
    } else {
        "the failure goes away, which points at the optimiser or at undefined behaviour in the kernel".into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{DriverError, Phase};

    #[test]
    fn only_the_same_failure_stays_without_the_optimiser() {
        let ended = |status, phase, reason: &str| {
            let error = match status {
                Status::Error => crate::record::DriverError::of_build(-11, &format!("error: {reason}")),
                _ => crate::record::DriverError::Signal(11),
            };
            Attempt { status, phase, error: Some(error), reason: reason.into(), ..Attempt::default() }
        };
        let crash = || ended(Status::Crash, Some(Phase::Run), "signal 11");
        let refusal = |reason: &str| Attempt {
            error: Some(DriverError::of_build(-11, &format!("error: {reason}"))),
            ..ended(Status::Error, Some(Phase::Build), reason)
        };
        let table = [
            (crash(), crash(), "the failure stays"),
            (crash(), ended(Status::Pass, None, ""), "the failure goes away"),
            (crash(), refusal("no such option"), "inconclusive, as it does not build"),
            (crash(), ended(Status::Crash, Some(Phase::Build), "signal 11"), "inconclusive, as it does not build"),
            (crash(), ended(Status::Timeout, Some(Phase::Run), ""), "inconclusive"),
            (refusal("a.cl:3: bad cast"), refusal("a.cl:3: bad cast"), "the failure stays"),
            (refusal("a.cl:3: bad cast"), refusal("no such option"), "inconclusive"),
        ];
        for (failure, unoptimised, said) in table {
            assert!(without_optimiser(&failure, &unoptimised).starts_with(said), "{}", unoptimised.reason);
        }
    }
}
