//! Which of a user's cases can meet a bug.

use super::DistinctBug;
use crate::case::{Case, Suite};
use crate::plan::{Arg, DeviceInfo, Facts, Plan};
use crate::store::RunInfo;
use indexmap::IndexMap;

/// A case can meet a bug if it has what the catalogue says that the bug needs, or if it failed that way in this run.
pub fn mark_cases(bugs: &mut [DistinctBug], suite: &Suite, info: &RunInfo) {
    for device in info.devices.iter().map(|device| &device.info) {
        let mut own = Vec::from_iter(bugs.iter_mut().filter(|bug| bug.devices().contains(device.key.as_str())));
        if own.is_empty() {
            continue;
        }
        for case in &suite.cases {
            let plans = distinct_plans(case, device);
            for bug in &mut own {
                let has_failed = bug.failures.iter().any(|record| *record.case_id() == case.id);
                if has_failed || bug.known.is_some_and(|known| plans.iter().any(|plan| known.can_be_met_by(plan))) {
                    bug.met_by.insert(case.id.to_string());
                }
            }
        }
    }
}

/// Most points of a case differ only in sizes and pixels, which no construct of the catalogue goes by.
fn distinct_plans(case: &Case, device: &DeviceInfo) -> Vec<Plan> {
    let mut plans = IndexMap::new();
    for mut point in case.points() {
        // An application launches its kernel even if no case can judge it.
        point.skip = None;
        for plan in point.checks().filter_map(|check| check.plan(device, &Facts::for_survey()).ok()) {
            let kernels = Vec::from_iter(plan.launches().map(|launch| &launch.kernel));
            let formats = Vec::from_iter(plan.memory.iter().filter_map(|memory| Some(memory.texture?.format)));
            let args = plan.launches().flat_map(|launch| &launch.args);
            let samplers = Vec::from_iter(args.filter(|arg| matches!(arg, Arg::Sampler(_))));
            let key = (plan.programs.clone(), format!("{kernels:?} {formats:?} {samplers:?}"));
            plans.entry(key).or_insert(plan);
        }
    }
    plans.into_values().collect()
}
