//! What each case costs a cold run, beside what it catches. That is the evidence for choosing a tier.

use super::Finding;
use crate::bugs;
use crate::case::Suite;
use crate::execute::{Build, PointRef, Selection, Survey, Trial, WorkerSlot};
use crate::judge::PointData;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::Instant;

#[derive(Debug, PartialEq)]
pub struct RankedCase {
    pub id: String,
    /// A build that several cases need is divided between them.
    pub seconds: f64,
    /// The faults and mutants for which no other case is on record.
    pub catches: usize,
    /// The known bugs whose smallest check it holds.
    pub bugs: usize,
}

/// How long one point took, in a worker that had run those before it.
pub struct TimedPoint {
    case: String,
    builds: BTreeSet<Build>,
    seconds: f64,
}

/// Runs the selected checks in turn. The driver's cache must be off.
pub fn time_points(suite: &Suite, selection: &Selection, slot: &mut WorkerSlot) -> Result<Vec<TimedPoint>> {
    let mut places = Vec::new();
    for case in suite.cases_in(selection.tier) {
        places.extend((0..case.len()).map(|index| PointRef { case, index }));
    }
    let mut timed = Vec::new();
    for (place, builds) in Survey::new(&places, selection, &slot.device.info).points {
        let point = place.point();
        let checks = Vec::from_iter(point.checks().filter(|check| selection.has_check(&check.id())));
        if checks.is_empty() {
            continue;
        }
        let started = Instant::now();
        let point_data = PointData::new(&point)?;
        for check in checks {
            slot.attempt(Trial::new(place.case, check, &point_data))?;
        }
        timed.push(TimedPoint { case: place.case.id.to_string(), builds, seconds: started.elapsed().as_secs_f64() });
    }
    Ok(timed)
}

/// The case that finds the most in a second comes first. Of those that find nothing, the slowest comes last.
pub fn rank(points: &[TimedPoint], findings: &[Finding]) -> Vec<RankedCase> {
    let mut cases = Vec::new();
    for (id, seconds) in seconds_by_case(points) {
        let catches = findings.iter().filter(|it| it.catches.len() == 1 && it.is_caught_by(id)).count();
        let bugs = bugs::all().iter().filter(|bug| bug.check.point.case.to_string() == id).count();
        cases.push(RankedCase { id: id.into(), seconds, catches, bugs });
    }
    let rate = |case: &RankedCase| (case.catches + case.bugs) as f64 / case.seconds;
    cases.sort_by(|a, b| rate(b).total_cmp(&rate(a)).then(a.seconds.total_cmp(&b.seconds)));
    cases
}

/// The time of a point that builds something is put down to those builds, and so to all cases that need them.
fn seconds_by_case(points: &[TimedPoint]) -> BTreeMap<&str, f64> {
    let mut users: HashMap<&Build, HashSet<&str>> = HashMap::new();
    for point in points {
        for build in &point.builds {
            users.entry(build).or_default().insert(&point.case);
        }
    }
    let mut seconds: BTreeMap<&str, f64> = BTreeMap::new();
    for point in points {
        let users_of_new_builds = Vec::from_iter(point.builds.iter().filter_map(|build| users.remove(build)));
        if users_of_new_builds.is_empty() {
            *seconds.entry(&point.case).or_default() += point.seconds;
        }
        for cases in &users_of_new_builds {
            let share = point.seconds / (users_of_new_builds.len() * cases.len()) as f64;
            for case in cases {
                *seconds.entry(case).or_default() += share;
            }
        }
    }
    seconds
}

#[cfg(test)]
mod tests {
    use super::super::Fault;
    use super::super::finding::Catch;
    use super::*;
    use crate::record::Status;

    fn point(case: &str, programs: &[usize], seconds: f64) -> TimedPoint {
        let build = |&program: &usize| Build { program, kernel: String::new(), weight: 1 };
        TimedPoint { case: case.into(), builds: programs.iter().map(build).collect(), seconds }
    }

    fn caught_by(cases: &[&str]) -> Finding {
        let catch = |case: &&str| Catch {
            case: case.to_string(),
            id: String::new(),
            device: String::new(),
            status: Status::Fail,
            reason: String::new(),
        };
        Finding { catches: cases.iter().map(catch).collect(), ..Finding::of(&Fault::default()) }
    }

    #[test]
    fn a_shared_build_is_paid_by_all_its_cases() {
        let points = [point("a", &[0, 1], 8.0), point("b", &[1], 1.0), point("c", &[], 3.0)];
        assert_eq!(seconds_by_case(&points), BTreeMap::from([("a", 6.0), ("b", 3.0), ("c", 3.0)]));
    }

    #[test]
    fn only_a_catch_that_no_other_case_has_raises_a_case() {
        let points = [point("slow", &[], 9.0), point("quick", &[], 1.0), point("needed", &[], 20.0)];
        let ranked = rank(&points, &[caught_by(&["slow", "quick"]), caught_by(&["needed"])]);
        assert_eq!(Vec::from_iter(ranked.iter().map(|case| case.id.as_str())), ["needed", "quick", "slow"]);
    }
}
