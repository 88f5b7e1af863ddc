//! Looks for the cases that catch a fault.

use super::Fault;
use crate::case::{Case, Point};
use crate::digest::stable_hash;
use crate::execute::{Attempt, Lane, Runner, Trial, plan_for};
use crate::judge::Subject;
use crate::names::named_enum;
use crate::plan::{Facts, Math, Plan};
use crate::record::{Phase, Status};
use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::HashSet;

named_enum! {
    pub enum Fate as "fate" { Caught = "caught", Survived = "survived", DoesNotBuild = "does not build", DoesNotApply = "does not apply" }
}

#[derive(Serialize)]
pub struct Finding {
    pub name: String,
    pub kind: String,
    pub about: String,
    pub fate: Fate,
    pub catches: Vec<Catch>,
    pub checks_tried: usize,
}

#[derive(Serialize)]
pub struct Catch {
    pub case: String,
    pub id: String,
    pub device: String,
    pub status: Status,
    pub reason: String,
}

/// A check, by its place among its point's, and its sound plan.
struct Candidate<'a> {
    case: &'a Case,
    point: &'a Point,
    index: usize,
    plan: Plan,
}

/// The checks of one device, in groups that share their programs, because building is most of the cost.
pub struct Hunt<'a> {
    runner: Runner<'a>,
    groups: IndexMap<String, Vec<Candidate<'a>>>,
}

impl<'a> Hunt<'a> {
    pub fn new(runner: Runner<'a>, points: &'a [(&'a Case, Point)]) -> Self {
        let (mut groups, mut sources) = (IndexMap::<String, Vec<Candidate>>::new(), HashSet::new());
        for (case, point) in points {
            for (index, check) in point.checks().enumerate().filter(|(_, check)| check.math != Math::Relaxed) {
                let Ok(mut plan) = plan_for(check, &runner.device.info, &Facts::default()) else { continue };
                for program in &mut plan.programs {
                    sources.insert(program.source.clone());
                    program.source = sources.get(&program.source).cloned().unwrap_or_default();
                }
                let programs =
                    Vec::from_iter(plan.programs.iter().map(|program| format!("{}{}", program.file, program.options)));
                groups.entry(format!("{} {programs:?}", check.variant)).or_default().push(Candidate {
                    case,
                    point,
                    index,
                    plan,
                });
            }
        }
        // The groups with most checks for each program to build come first.
        groups.sort_by_cached_key(|key, group| {
            (
                std::cmp::Reverse((group.len() / group[0].plan.programs.len().max(1).pow(2)).checked_ilog2()),
                stable_hash(key),
            )
        });
        Hunt { runner, groups }
    }

    /// Adds to `finding` until `enough` cases have caught the fault, or every check that it touches has been tried.
    pub fn pursue(&self, fault: &Fault, enough: usize, finding: &mut Finding) -> Result<()> {
        let inject = |plan: &mut Plan, is_used: bool| fault.inject(plan, is_used);
        let is_touched = |candidate: &&Candidate| {
            let mut plan = candidate.plan.clone();
            fault.inject(&mut plan, true);
            plan != candidate.plan
        };
        self.runner.with_lane(|lane| {
            let mut candidates = Vec::from_iter(self.groups.values().flatten());
            candidates.sort_by_key(|candidate| fault.try_first.as_ref() != Some(&candidate.case.id.to_string()));
            for candidate in candidates.into_iter().filter(is_touched) {
                if finding.catches.len() >= enough || finding.fate == Fate::DoesNotBuild {
                    break;
                } else if finding.catches.iter().any(|catch| catch.case == candidate.case.id.to_string()) {
                    continue;
                }
                let (check, subject) = (
                    candidate.point.checks().nth(candidate.index).expect("it was counted"),
                    Subject::new(candidate.point)?,
                );
                let sound = Trial::new(candidate.case, check, &subject);
                let attempt = lane.attempt(Trial { tamper: Some(&inject), ..sound })?;
                finding.checks_tried += usize::from(attempt.status != Status::Skip);
                match attempt {
                    Attempt { status: Status::Skip, .. } => {}
                    Attempt { status: Status::Error, phase: Some(Phase::Build), .. } if finding.catches.is_empty() => {
                        finding.fate = Fate::DoesNotBuild
                    }
                    Attempt { phase: Some(Phase::Build | Phase::Load), .. } => {}
                    Attempt { status, reason, .. }
                        if status.is_failure() && is_real_catch(lane, sound, &inject, status)? =>
                    {
                        let (case, device) = (candidate.case.id.to_string(), self.runner.device.info.key.clone());
                        finding.catches.push(Catch { case, id: check.id().to_string(), device, status, reason });
                        finding.fate = Fate::Caught;
                    }
                    _ => finding.fate = finding.fate.min(Fate::Survived),
                }
            }
            // What this fault did to the worker's memory must not be credited to the next one.
            lane.refresh();
            Ok(())
        })
    }
}

/// A failure counts only if the check passes without the fault and then fails with it again, in a fresh worker.
fn is_real_catch(lane: &mut Lane, sound: Trial, inject: crate::execute::Tamper, status: Status) -> Result<bool> {
    lane.refresh();
    Ok(!lane.attempt(sound)?.status.is_failure()
        && (status == Status::Timeout || lane.attempt(Trial { tamper: Some(inject), ..sound })?.status.is_failure()))
}

impl Finding {
    pub fn of(fault: &Fault) -> Self {
        let Fault { name, kind, about, .. } = fault.clone();
        Finding { name, kind, about, fate: Fate::DoesNotApply, catches: Vec::new(), checks_tried: 0 }
    }
}
