//! The checks that might catch a fault, the cheapest first. Building programs is most of the cost.

use super::Fault;
use crate::case::{Case, Check, Point};
use crate::digest::{Digest, stable_hash};
use crate::execute::plan_for;
use crate::plan::{DeviceInfo, Facts, Math, Plan};
use indexmap::IndexMap;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

/// A check, and its sound plan.
pub struct Candidate<'a> {
    pub case: &'a Case,
    pub case_id: String,
    pub check: Check<'a>,
    plan: Plan,
}

impl Candidate<'_> {
    pub fn is_touched_by(&self, fault: &Fault) -> bool {
        if !fault.may_change(&self.plan) {
            return false;
        }
        let mut changed = self.plan.clone();
        fault.inject(&mut changed, true);
        changed != self.plan
    }
}

/// Every check that the device can run. Those that share their programs follow each other.
pub fn candidates<'a>(points: &'a [(&'a Case, Point)], device: &DeviceInfo) -> Vec<Candidate<'a>> {
    let mut groups: IndexMap<String, Vec<Candidate>> = IndexMap::new();
    let mut sources = HashSet::new();
    for (case, point) in points {
        for check in point.checks() {
            let Ok(mut plan) = plan_for(check, device, &Facts::default()) else { continue };
            share_sources(&mut plan, &mut sources);
            let group = groups.entry(group_key(check, &plan)).or_default();
            group.push(Candidate { case, case_id: case.id.to_string(), check, plan });
        }
    }
    // Relaxed math has the widest bounds, and so is the least likely to notice.
    groups.sort_by_cached_key(|key, group| {
        (group[0].check.math == Math::Relaxed, Reverse(checks_per_build(group)), stable_hash(key))
    });
    groups.into_values().flatten().collect()
}

/// Keeps one copy of each source, where thousands of plans would each have their own.
fn share_sources(plan: &mut Plan, sources: &mut HashSet<Arc<str>>) {
    for program in &mut plan.programs {
        match sources.get(&program.source) {
            Some(known) => program.source = known.clone(),
            None => {
                sources.insert(program.source.clone());
            }
        }
    }
}

fn group_key(check: Check, plan: &Plan) -> String {
    let mut digest = Digest::default();
    digest.add(check.variant);
    for program in &plan.programs {
        digest.add(&program.file).add(&program.options).add(program.route.name());
    }
    digest.hex()
}

/// A rough score, as a power of two. A plan of many programs counts twice against it: it is slow to run as well.
fn checks_per_build(group: &[Candidate]) -> Option<u32> {
    let programs = group[0].plan.programs.len().max(1);
    (group.len() / programs.pow(2)).checked_ilog2()
}
