//! What the checks of a run will have a device build, found by planning them all beforehand.

use super::{PointRef, Selection};
use crate::case::Check;
use crate::plan::{DeviceInfo, Facts, Math, Plan, Program, ProgramRoute};
use indexmap::IndexMap;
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

/// How the first check that needs a program uses it.
#[derive(Clone, Copy)]
pub struct Use {
    pub math: Math,
    /// The program only stands for its kernels: the way in which it is built is not what is tested.
    pub may_be_joined: bool,
}

#[derive(Default)]
pub struct Survey<'a> {
    pub programs: IndexMap<Program, Use>,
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
                    builds.extend(survey.take_in(check, &plan));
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

    fn take_in(&mut self, check: Check, plan: &Plan) -> Vec<Build> {
        let mut builds = Vec::new();
        for launch in plan.launches() {
            let program = &plan.programs[launch.program];
            let first_use = Use { math: check.math, may_be_joined: may_be_joined(check, plan, program) };
            let index = match self.programs.get_index_of(program) {
                Some(index) => index,
                None => self.programs.insert_full(program.clone(), first_use).0,
            };
            let weight = 1 + program.source.len() / SOURCE_BYTES_PER_BUILD;
            builds.push(Build { program: index, kernel: launch.kernel.clone(), weight });
        }
        builds
    }
}

fn may_be_joined(check: Check, plan: &Plan, program: &Program) -> bool {
    let is_a_block = program.file.starts_with("blocks/") || !plan.calls.is_empty();
    check.point.kernel.is_none() && program.route == ProgramRoute::Source && !is_a_block
}
