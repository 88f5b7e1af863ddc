//! Many faults on the devices that may be given them, and what the findings add up to.

use super::search::FaultSearch;
use super::{Detection, Fault, Finding, mutants};
use crate::assess::Exit;
use crate::case::{Suite, Tier};
use crate::driver::{Device, DeviceSet};
use crate::execute::{Runner, in_parallel};
use crate::plan::DeviceKind;
use anyhow::{Result, ensure};
use std::sync::Mutex;
use std::time::Duration;

pub struct Campaign {
    pub faults: Vec<Fault>,
    /// A fault is pursued until this many cases have caught it.
    pub enough_catches: usize,
}

impl Campaign {
    /// The catalogue, or else so many mutants. With `filters`, only those whose name contains one.
    pub fn new(mutant_count: Option<usize>, seed: u64, filters: &[String], catches: Option<u16>) -> Result<Self> {
        let mut faults = if mutant_count.is_some() { mutants(seed)? } else { Fault::catalogue()? };
        for text in filters {
            ensure!(faults.iter().any(|fault| fault.name.contains(text)), "--filter {text} matches no fault");
        }
        faults.retain(|fault| filters.is_empty() || filters.iter().any(|text| fault.name.contains(text)));
        faults.truncate(mutant_count.unwrap_or(usize::MAX));
        ensure!(!faults.is_empty(), "the selection matches no fault");
        Ok(Campaign { faults, enough_catches: catches.map_or(if mutant_count.is_some() { 1 } else { 2 }, usize::from) })
    }

    /// Faults hang and write out of bounds, which can take a GPU's machine down.
    pub fn safe_devices(device_set: &DeviceSet) -> Result<Vec<&Device>> {
        let mut devices = device_set.selected_devices();
        devices.retain(|device| device.info.kind == DeviceKind::Cpu);
        ensure!(!devices.is_empty(), "faults are injected on CPU devices only: install or select one, such as PoCL");
        Ok(devices)
    }

    /// Shows `watch` each finding as it is made, and returns all by name.
    pub fn run(
        self,
        suite: &Suite,
        tier: Tier,
        devices: &[&Device],
        timeout: Duration,
        jobs: usize,
        watch: impl Fn(&Finding) + Sync,
    ) -> Result<Vec<Finding>> {
        let mut points = Vec::new();
        for case in suite.cases_in(tier) {
            points.extend(case.points().map(|point| (&**case, point)));
        }
        let searches =
            Vec::from_iter(devices.iter().map(|device| FaultSearch::new(Runner::new(device, timeout), &points)));
        let findings = Mutex::new(Vec::new());
        in_parallel(self.faults, jobs, |fault| {
            let mut finding = Finding::of(&fault);
            // A further device gets only what those before it did not catch.
            for search in &searches {
                if finding.fate != Detection::Caught {
                    search.pursue(&fault, self.enough_catches, &mut finding)?;
                }
            }
            watch(&finding);
            findings.lock().unwrap().push(finding);
            Ok(())
        })?;
        let mut findings = findings.into_inner()?;
        findings.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(findings)
    }
}

pub struct Score {
    pub caught: usize,
    pub survived: usize,
    /// They do not build or apply.
    pub others: usize,
}

impl Score {
    pub fn of(findings: &[Finding]) -> Self {
        let count = |fate| findings.iter().filter(|finding| finding.fate == fate).count();
        let caught = count(Detection::Caught);
        let survived = count(Detection::Survived);
        Score { caught, survived, others: findings.len() - caught - survived }
    }

    /// `problems` are broken drivers and missing required devices.
    pub fn exit(&self, problems: &[String]) -> Exit {
        Exit::failed_if(self.survived > 0 || self.caught == 0 || !problems.is_empty())
    }
}
