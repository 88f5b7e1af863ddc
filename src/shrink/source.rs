//! Cuts the source of a user's kernel, where the device differs from Oclgrind.

use super::search::Search;
use super::{Shrinker, Target, Tried, Variation, cvise, simulated};
use crate::driver::HostTrouble;
use crate::lexer;
use crate::record::Status;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A cut often makes a loop endless, so Oclgrind gets only this many times what all tries at the uncut kernel took.
const PATIENCE: u32 = 2;
const LEAST_PATIENCE: Duration = Duration::from_secs(2);
const TIME_FOR_LAYOUT: Duration = Duration::from_secs(30);

/// The moment when this share of the time that is left has gone.
pub fn share_of(share: f64, deadline: Instant) -> Instant {
    let now = Instant::now();
    now + deadline.saturating_duration_since(now).mul_f64(share)
}

impl Shrinker<'_> {
    /// `tried` has a user's kernel. The result's `source_note` says what became of the source.
    pub(super) fn cut_source(&mut self, tried: Tried, deadline: Instant) -> Result<Tried> {
        let uncut = |tried, why: &str| Ok(Tried { source_note: Some(format!("not cut, as {why}")), ..tried });
        let Some(simulator) = self.simulator() else {
            return uncut(tried, "Oclgrind is not installed, which must screen each candidate");
        };
        if simulator == Target::Failing {
            return uncut(tried, "the device that fails is the one that would screen each candidate");
        }
        if !cvise::is_installed() && tried.candidate.fixed_answers.is_none() {
            return uncut(tried, NO_CVISE);
        }
        let usual_timeout = self.slot_of(simulator).timeout;
        let result = self.simulate_and_cut(&tried, simulator, deadline);
        self.restart(simulator, usual_timeout, false);
        match result {
            Err(why) if !why.is::<HostTrouble>() => uncut(tried, &format!("{why:#}")),
            other => other,
        }
    }

    fn simulate_and_cut(&mut self, tried: &Tried, simulator: Target, deadline: Instant) -> Result<Tried> {
        let is_module = tried.point.kernel.as_ref().is_some_and(|kernel| kernel.module.is_some());
        anyhow::ensure!(!is_module, "the kernel is a SPIR-V module");
        let candidate = simulated::candidate_of(tried).context("the kernel is built in")?;
        let timeout = self.slot_of(simulator).timeout;
        let started = Instant::now();
        // Work-items that write one value to one place are a race too. A cut must add none, unless the kernel has some.
        self.restart(simulator, timeout, true);
        let simulated = self.run(candidate.clone()).or_else(|_| {
            self.restart(simulator, timeout, false);
            self.run(candidate)
        })?;
        self.ensure_device_is_at_fault(tried, &simulated)?;
        let is_strict = self.slot_of(simulator).reports_equal_writes;
        self.restart(simulator, timeout.min(LEAST_PATIENCE.max(started.elapsed() * PATIENCE)), is_strict);
        Search::new(self, simulated)?.cut_pixels_and_source(deadline)
    }

    fn restart(&mut self, target: Target, timeout: Duration, reports_equal_writes: bool) {
        let slot = self.slot_of(target);
        slot.timeout = timeout;
        slot.reports_equal_writes = reports_equal_writes;
        slot.refresh();
    }

    fn ensure_device_is_at_fault(&mut self, tried: &Tried, simulated: &Tried) -> Result<()> {
        let is_whole = simulated.work_items() == tried.work_items();
        ensure!(
            simulated.attempt.status == tried.attempt.status,
            "the device agrees with Oclgrind, but for rounding, {}",
            if is_whole {
                "which points at the kernel or the case"
            } else {
                "in the first rows, and more are too slow"
            }
        );
        ensure!(self.has_steady_answers(simulated)?, "its result depends on fusing, or on memory that nothing wrote");
        let mut statuses = Vec::new();
        for target in self.real_others(simulated) {
            statuses.push(self.run_again(simulated, Variation::on(target))?.status);
        }
        ensure!(
            statuses.contains(&Status::Pass) || !statuses.contains(&Status::Fail) || self.has_only_relatives(simulated),
            "every other driver differs from Oclgrind too"
        );
        Ok(())
    }

    /// Whether the other drivers are all versions of the one that fails, and so may well share its bug.
    fn has_only_relatives(&mut self, tried: &Tried) -> bool {
        let platform = &self.slot.device.info.platform;
        self.real_others(tried).into_iter().all(|target| self.slot_of(target).device.info.platform == *platform)
    }
}

const NO_CVISE: &str = "C-Vise (`cvise`) is not installed";

impl Search<'_, '_> {
    /// Less data makes each try at the source quicker, and less source needs less data.
    fn cut_pixels_and_source(mut self, deadline: Instant) -> Result<Tried> {
        let mut note = format!("not cut, as {NO_CVISE}");
        if cvise::is_installed() {
            let tokens = |tried: &Tried| lexer::tokens(source_of(tried)).count();
            let tokens_before = tokens(self.best());
            self.cut_pixels(share_of(0.15, deadline))?;
            let ending = match self.reduce(share_of(0.85, deadline)) {
                Ok(true) => String::new(),
                Ok(false) => "; the time was up, and a longer --time-limit cuts more".into(),
                Err(error) if error.is::<HostTrouble>() => return Err(error),
                Err(error) => format!("; {error:#}"),
            };
            note = format!("cut by C-Vise from {tokens_before} tokens to {}{ending}", tokens(self.best()));
        }
        self.cut_pixels(deadline)?;
        Ok(Tried { source_note: Some(note + ". The expected values are Oclgrind's"), ..self.finish()? })
    }

    /// Returns whether C-Vise came to its end.
    fn reduce(&mut self, deadline: Instant) -> Result<bool> {
        let mut latest = source_of(self.best()).to_string();
        let mut verdicts = HashMap::from([(without_layout(&latest), true)]);
        let mut reduce = |options: &[&str], deadline| {
            cvise::reduce(&latest.clone(), options, deadline, |source| {
                let key = without_layout(source);
                let is_good = match verdicts.get(&key) {
                    Some(known) => *known,
                    None => self.try_source(source)?,
                };
                verdicts.insert(key, is_good);
                if is_good {
                    latest = source.into();
                }
                Ok(is_good)
            })
        };
        let is_finished = reduce(&[], deadline)?;
        if !is_finished {
            reduce(&cvise::ONLY_LAYOUT, Instant::now() + TIME_FOR_LAYOUT)?;
        }
        self.try_source(&latest)?;
        Ok(is_finished)
    }

    fn try_source(&mut self, source: &str) -> Result<bool> {
        let mut candidate = self.best().candidate.clone();
        candidate.case["kernel"]["source"] = source.into();
        self.try_candidate(candidate)
    }
}

fn source_of(tried: &Tried) -> &str {
    tried.candidate.case["kernel"]["source"].as_str().unwrap_or_default()
}

/// The same for texts that differ only in comments and white space, as many of C-Vise's candidates do.
fn without_layout(source: &str) -> String {
    let mut text = String::new();
    for line in lexer::lines(source) {
        match line.directive() {
            Some(_) => text += &format!("\n{}\n", source[line.span].trim()),
            None => text.extend(line.tokens.iter().flat_map(|token| [token.text, " "])),
        }
    }
    text
}

#[test]
fn only_layout_is_overlooked() {
    assert_eq!(without_layout("a = b; // c\n\nd;"), without_layout("a=b;d;"));
    assert_ne!(without_layout("a - - b"), without_layout("a -- b"));
    assert_ne!(without_layout("#define A (x)\ny"), without_layout("#define A(x)\ny"));
    assert_ne!(without_layout("#define A\ny"), without_layout("#define A y"));
}
