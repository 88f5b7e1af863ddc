//! What the checks of a run will have a device build, found by planning them all beforehand.

use super::{PointRef, Selection};
use crate::plan::{DeviceInfo, Facts, Plan, Program};
use indexmap::IndexSet;
use std::collections::BTreeSet;

/// A source of this length takes about twice as long to build as a tiny one.
const SOURCE_BYTES_PER_BUILD: usize = 16384;

/// One kernel of one program. Some drivers compile each kernel apart.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Build {
    /// An index into [`Survey::programs`].
    pub program: usize,
    pub kernel: String,
    /// 1 for a small program.
    pub weight: usize,
}

pub type Builds = BTreeSet<Build>;

#[derive(Default)]
pub struct Survey<'a> {
    pub programs: IndexSet<Program>,
    pub points: Vec<(PointRef<'a>, Builds)>,
}

impl<'a> Survey<'a> {
    pub fn new(points: &[PointRef<'a>], selection: &Selection, device: &DeviceInfo) -> Self {
        let facts = Facts::for_survey();
        let mut survey = Survey::default();
        for &place in points {
            let point = place.point();
            let mut builds = Builds::new();
            for check in point.checks().filter(|check| selection.has_check(&check.id())) {
                if let Ok(plan) = check.plan(device, &facts) {
                    builds.extend(survey.take_in(&plan));
                }
            }
            survey.points.push((place, builds));
        }
        survey
    }

    /// For points that build nothing, or whose order must stay.
    pub fn without_builds(points: &[PointRef<'a>]) -> Self {
        Survey { points: points.iter().map(|&place| (place, Builds::new())).collect(), ..Survey::default() }
    }

    fn take_in(&mut self, plan: &Plan) -> Vec<Build> {
        let mut builds = Vec::new();
        for launch in plan.launches() {
            let program = &plan.programs[launch.program];
            let (index, _) = self.programs.insert_full(program.clone());
            let weight = 1 + program.source.len() / SOURCE_BYTES_PER_BUILD;
            builds.push(Build { program: index, kernel: launch.kernel.clone(), weight });
        }
        builds
    }
}
