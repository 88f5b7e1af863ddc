//! The tests of a suite: one for each case on each device, and on the reference.

use crate::case::{Case, Check, Point};
use crate::execute::{PointRef, lacks_denormals_for, plan_for};
use crate::judge::PointData;
use crate::plan::{DeviceInfo, Facts};
use crate::record::CaseId;
use crate::session::Setup;

pub struct Unit {
    pub name: String,
    pub case: &'static Case,
    /// An index among the devices that were found, or `None` for the reference.
    pub device: Option<usize>,
    pub is_all_skips: bool,
}

impl Unit {
    pub fn points(&self) -> impl Iterator<Item = PointRef<'static>> {
        (0..self.case.len()).map(|index| PointRef { case: self.case, index })
    }
}

pub fn name_of(device: &str, case: &CaseId) -> String {
    format!("{device}::{case}")
}

/// Skips are decided here, because nextest shows a test that is skipped while it runs as passed.
/// That takes time, so it is done only for the names for which `matters` holds.
pub fn units(setup: &'static Setup, matters: impl Fn(&str) -> bool) -> Vec<Unit> {
    let mut units = Vec::new();
    for case in setup.suite.cases_in(setup.selection.tier) {
        let points: Vec<Point> = case.points().filter(|point| setup.selection.is_in_shard(&point.id)).collect();
        if points.iter().any(|point| !setup.reference_checks(point).is_empty()) {
            units.push(Unit {
                name: name_of(DeviceInfo::REFERENCE, &case.id),
                case,
                device: None,
                is_all_skips: false,
            });
        }
        let checks: Vec<Check> = points.iter().flat_map(|point| setup.device_checks(point)).collect();
        if checks.is_empty() {
            continue;
        }
        for &index in &setup.device_set.selected {
            let name = name_of(&setup.device_set.found[index].info.key, &case.id);
            let is_all_skips = matters(&name) && checks.iter().all(|check| is_skipped(setup, *check, index));
            units.push(Unit { name, case, device: Some(index), is_all_skips });
        }
    }
    // Device after device, so that few workers are alive at once.
    units.sort_by_key(|unit| unit.device);
    units
}

fn is_skipped(setup: &Setup, check: Check, device_index: usize) -> bool {
    let device = &setup.device_set.found[device_index].info;
    let oracle = check.point.judge.device().and_then(|selector| setup.device_set.oracle(selector).ok());
    let lacks_denormals =
        || PointData::new(check.point).is_ok_and(|point_data| lacks_denormals_for(device, check.point, &point_data));
    oracle == Some(device_index)
        || plan_for(check, device, &Facts::default()).is_err()
        || !device.denormals && lacks_denormals()
}
