//! Takes every cut that keeps the same bug and adds no undefined behaviour.
//!
//! A built-in kernel is sound for any input that its operation accepts. A user's is not: it may read three values of a
//! table whatever the table's size. So a smaller case that still fails is not yet the same failure.

use super::candidate::Candidate;
use super::cuts::{self, Cut};
use super::sameness::Sameness;
use super::simulator::{Findings, QUICK_WORK_ITEMS};
use super::source::share_of;
use super::{Shrinker, Target, Tried, Variation};
use crate::driver::HostTrouble;
use crate::execute::repeat::Dependence;
use crate::lexer::functions::Unused;
use crate::record::{FailureKind, Status};
use anyhow::Result;
use std::collections::BTreeSet;
use std::time::Instant;

pub struct Search<'s, 'a> {
    shrinker: &'s mut Shrinker<'a>,
    original: Tried,
    /// The smallest so far, if any is smaller than the original.
    smaller: Option<Tried>,
    sameness: Sameness,
    dependence: Option<Dependence>,
    /// A device that passes the original. If it fails a smaller case, that one has another fault.
    witness: Option<Target>,
    /// Whether each cut is tried on Oclgrind afterwards. Where Oclgrind gives the answers, it has been before.
    simulates: bool,
    /// Whether it has run any version of the case to its end.
    has_simulated: bool,
    /// What the simulator finds in the original, once that has been needed.
    old_findings: Option<Findings>,
}

impl Shrinker<'_> {
    /// Cuts until no cut is left or the time is up.
    pub fn shrink(&mut self, original: Tried, deadline: Instant) -> Result<Tried> {
        if original.point.kernel.is_none() {
            let best = self.with_fewer_pixels(original, deadline)?;
            return Ok(self.without_unused_functions(best));
        }
        let first_deadline = share_of(1.0 / 3.0, deadline);
        let best = self.with_fewer_pixels(original, first_deadline)?;
        let was_hurried = Instant::now() >= first_deadline;
        let best = self.without_unused_functions(best);
        let mut best = self.cut_source(best, deadline)?;
        if was_hurried && !best.candidate.is_simulated {
            let source_note = best.source_note.take();
            best = Tried { source_note, ..self.with_fewer_pixels(best, deadline)? };
        }
        Ok(best)
    }

    fn with_fewer_pixels(&mut self, tried: Tried, deadline: Instant) -> Result<Tried> {
        // Fixed answers fit only their own inputs, and a build needs no pixels at all.
        if tried.candidate.fixed_answers.is_some() || tried.fails_to_build() {
            return Ok(tried);
        }
        let mut search = Search::new(self, tried)?;
        search.cut_pixels(deadline)?;
        search.finish()
    }

    /// This is tried even when the time is up: it gains much, and costs a build or two.
    fn without_unused_functions(&mut self, tried: Tried) -> Tried {
        for which in [Unused::KernelsAndHelpers, Unused::Kernels] {
            if let Ok(pruned) = self.run(Candidate { pruning: Some(which), ..tried.candidate.clone() })
                && Sameness::of(&pruned.attempt) == Sameness::of(&tried.attempt)
            {
                return pruned;
            }
        }
        tried
    }
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(shrinker: &'s mut Shrinker<'a>, original: Tried) -> Result<Self> {
        let mut witness = None;
        let mut simulates = false;
        if original.candidate.is_simulated {
            witness = shrinker.first_to_pass(&original)?;
        } else if original.point.kernel.is_some() && original.attempt.status != Status::Timeout {
            // A hang would be waited for on each of these again.
            witness = shrinker.first_to_pass(&original)?;
            simulates = shrinker.simulator().is_some();
        }
        Ok(Search {
            sameness: Sameness::of(&original.attempt),
            dependence: shrinker.dependence(&original)?,
            smaller: None,
            has_simulated: false,
            old_findings: None,
            shrinker,
            original,
            witness,
            simulates,
        })
    }

    pub fn best(&self) -> &Tried {
        self.smaller.as_ref().unwrap_or(&self.original)
    }

    pub fn cut_pixels(&mut self, deadline: Instant) -> Result<()> {
        for cut in cuts::narrowings(self.best()) {
            if self.try_cut(&cut)? {
                break;
            }
        }
        while self.try_every_kind(deadline)? {}
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tried> {
        let Some(smaller) = self.smaller.take() else { return Ok(self.original) };
        // Cuts of a large case were taken on trust.
        let is_unconfirmed = self.simulates && smaller.work_items() > QUICK_WORK_ITEMS;
        if is_unconfirmed && self.has_new_findings(&smaller)? == Some(true) {
            return Ok(self.original);
        }
        Ok(smaller)
    }

    /// Returns whether any cut was taken.
    fn try_every_kind(&mut self, deadline: Instant) -> Result<bool> {
        let mut has_shrunk = false;
        // Another seed is another sequence, and its data take no room in a C program.
        let kinds = if self.best().shorter().is_some() { &cuts::KINDS[..1] } else { &cuts::KINDS[..] };
        for kind in kinds {
            let mut next = 0;
            let mut list = kind(self.best());
            while next < list.len() && Instant::now() < deadline {
                if self.try_cut(&list[next])? {
                    has_shrunk = true;
                    list = kind(self.best());
                } else {
                    next += 1;
                }
            }
        }
        Ok(has_shrunk)
    }

    fn try_cut(&mut self, cut: &Cut) -> Result<bool> {
        let Some(candidate) = cut.applied_to(&self.best().candidate) else { return Ok(false) };
        self.try_candidate(candidate)
    }

    /// Returns whether it is taken as the best.
    pub fn try_candidate(&mut self, candidate: Candidate) -> Result<bool> {
        let tried = match self.shrinker.run(candidate) {
            Ok(tried) => tried,
            Err(error) if error.is::<HostTrouble>() => return Err(error),
            Err(_) => return Ok(false),
        };
        let is_taken = self.looks_the_same(&tried)
            && self.fails_by_itself(&tried)?
            && (!tried.candidate.is_simulated || self.shrinker.has_steady_answers(&tried)?)
            && self.shrinker.dependence(&tried)? <= self.dependence
            && self.passes_on_witness(&tried)?
            && self.satisfies_simulator(&tried)?;
        if is_taken {
            self.smaller = Some(tried);
        }
        Ok(is_taken)
    }

    fn looks_the_same(&self, tried: &Tried) -> bool {
        if Sameness::of(&tried.attempt) != self.sameness {
            return false;
        }
        // An output that goes wrong only after a cut shows another bug.
        if !tried.candidate.is_simulated && !wrong_outputs(tried).is_subset(&wrong_outputs(&self.original)) {
            return false;
        }
        match (tried.failure(), self.best().failure()) {
            // Values that go wrong only after a cut are the cut's doing, unless Oclgrind made the same cut.
            (Some(new), Some(old)) if tried.point.kernel.is_some() && !tried.candidate.is_simulated => {
                new.stage == old.stage && new.differing <= old.differing
            }
            _ => true,
        }
    }

    /// A fault of long use may show in a short sequence only because of the tries before it.
    fn fails_by_itself(&mut self, tried: &Tried) -> Result<bool> {
        if tried.shorter().is_none() {
            return Ok(true);
        }
        self.shrinker.slot.refresh();
        Ok(Sameness::of(&self.shrinker.run_again(tried, Variation::default())?) == self.sameness)
    }

    fn passes_on_witness(&mut self, tried: &Tried) -> Result<bool> {
        let Some(witness) = self.witness else { return Ok(true) };
        Ok(!self.shrinker.run_again(tried, Variation::on(witness))?.status.is_failure())
    }

    fn satisfies_simulator(&mut self, tried: &Tried) -> Result<bool> {
        if !self.simulates {
            return Ok(true);
        }
        if tried.work_items() > QUICK_WORK_ITEMS {
            // Until the case is small enough to simulate, only cuts that bring it nearer are risked.
            return Ok(tried.work_items() < self.best().work_items());
        }
        if let Some(has_new) = self.has_new_findings(tried)? {
            return Ok(!has_new);
        }
        // A cut that stops the simulator is suspect. If the kernel itself stops it, the search goes on without.
        self.simulates = self.has_simulated || self.simulate_original()?.is_some();
        Ok(!self.simulates)
    }

    /// `None` if the simulator cannot run the candidate.
    fn has_new_findings(&mut self, tried: &Tried) -> Result<Option<bool>> {
        let Some(findings) = self.shrinker.simulate(tried)?.findings() else { return Ok(None) };
        self.has_simulated = true;
        if findings.is_empty() {
            return Ok(Some(false));
        }
        let old = match self.simulate_original()? {
            Some(old) => old,
            // The original is too big for it, but is known to be undefined, so these are taken to be its own.
            None if self.is_plainly_undefined() => findings.clone(),
            None => Findings::new(),
        };
        let has_new = !findings.is_subset(&old);
        self.old_findings = Some(old);
        Ok(Some(has_new))
    }

    fn simulate_original(&mut self) -> Result<Option<Findings>> {
        if self.old_findings.is_none() {
            self.old_findings = self.shrinker.simulate(&self.original)?.findings();
        }
        Ok(self.old_findings.clone())
    }

    fn is_plainly_undefined(&self) -> bool {
        let has_strayed = self.original.attempt.has_failure(FailureKind::StrayWrite);
        has_strayed || self.dependence >= Some(Dependence::OtherPoison)
    }
}

fn wrong_outputs(tried: &Tried) -> BTreeSet<&String> {
    let of_outputs = tried.attempt.failures().filter(|failure| !failure.is_intermediate);
    of_outputs.filter_map(|failure| failure.stage.as_ref()).collect()
}
