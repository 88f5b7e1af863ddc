//! Asks Oclgrind whether a candidate has undefined behaviour.

use super::{Shrinker, Target, Tried, Variation};
use crate::execute::WorkerSlot;
use anyhow::Result;
use regex::Regex;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Where Oclgrind's packages put its driver. They register it with no loader.
pub const LIBRARIES: [&str; 5] = [
    "/usr/lib/oclgrind/liboclgrind-rt-icd.so",
    "/usr/lib64/oclgrind/liboclgrind-rt-icd.so",
    "/usr/lib/liboclgrind-rt-icd.so",
    "/usr/lib64/liboclgrind-rt-icd.so",
    "/usr/local/lib/liboclgrind-rt-icd.so",
];
/// Oclgrind takes about a quarter of a second for this many simple ones.
pub const QUICK_WORK_ITEMS: usize = 20_000;
/// More are not worth the wait even once.
const MOST_WORK_ITEMS: usize = 500_000;

/// Each is a kind of undefined behaviour and its line, without the address, which changes with every cut.
pub type Findings = BTreeSet<String>;

pub enum Simulation {
    Done { findings: Findings, fails: bool },
    Inconclusive { reason: String },
}

impl Simulation {
    pub fn findings(self) -> Option<Findings> {
        match self {
            Simulation::Done { findings, .. } => Some(findings),
            Simulation::Inconclusive { .. } => None,
        }
    }
}

impl Shrinker<'_> {
    pub(super) fn simulator(&self) -> Option<Target> {
        let simulates = |slot: &WorkerSlot| slot.device.info.handling().reports_findings;
        if simulates(&self.slot) {
            return Some(Target::Failing);
        }
        let as_oracle = self.oracle.as_ref().is_some_and(simulates).then_some(Target::Oracle);
        self.others.iter().position(simulates).map(Target::Other).or(as_oracle)
    }

    pub(super) fn simulate(&mut self, tried: &Tried) -> Result<Simulation> {
        let inconclusive = |reason: String| Ok(Simulation::Inconclusive { reason });
        let Some(place) = self.simulator() else { return inconclusive("it is not installed".into()) };
        if tried.work_items() > MOST_WORK_ITEMS {
            return inconclusive(format!("{} work items are too many to simulate", tried.work_items()));
        }
        let attempt = self.run_again(tried, Variation::on(place))?;
        if attempt.judgement.is_none() {
            return inconclusive(format!("it ends in {}: {}", attempt.status, attempt.reason));
        }
        Ok(Simulation::Done { findings: parse(&attempt.log), fails: attempt.status.is_failure() })
    }
}

/// A finding is one line, and indented lines that say where. The log may begin or end within one.
fn parse(log: &str) -> Findings {
    static FINDING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(\S.*)\n(?:\t.*\n)*?\tAt (line [0-9]+)[^\n]*?( of .*?)?:?\n").unwrap());
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| Regex::new(" address 0x[0-9a-f]+").unwrap());
    let finding = |found: regex::Captures| {
        let file = found.get(3).map_or("", |file| file.as_str());
        format!("{} at {}{file}", ADDRESS.replace(&found[1], ""), &found[2])
    };
    let mut findings: Findings = FINDING.captures_iter(log).map(finding).collect();
    if findings.is_empty() && log.contains("\n\t") {
        findings.insert("something that has no line".into());
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn findings_differ_by_kind_and_line_but_not_by_address() {
        let read = |address: &str, line: usize| {
            let place = format!("\tAt line {line} (column 5) of a.cl:\n\t  x = p[1];\n\t\n");
            format!("\nInvalid read of size 4 at global memory address {address}\n\tKernel: k\n{place}")
        };
        let log = [read("0x1000000000004", 3), read("0x2000000000008", 3), read("0x1000000000004", 7)].concat();
        let wanted = [3, 7].map(|line| format!("Invalid read of size 4 at global memory at line {line} of a.cl"));
        assert_eq!(parse(&log), Findings::from(wanted));
        assert_eq!(parse("a banner\n"), Findings::new());
    }
}
