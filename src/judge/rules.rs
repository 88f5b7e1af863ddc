//! What each stage of a check is held to.

use super::{PointData, Rule};
use crate::case::Check;
use crate::plan::DeviceInfo;
use crate::task::{Allowance, Images, Stage};
use indexmap::IndexMap;
use std::cell::LazyCell;

pub struct StageRule {
    pub rule: Rule,
    /// If not, the error is only measured.
    pub is_binding: bool,
    /// Whether the rules of later stages were computed from the device's own values of this one.
    pub feeds_on: bool,
}

/// A rule for each stage in `actual` that is judged.
///
/// An exact check is held to the reference end to end. In an inexact one the reference runs again from the device's
/// own stages, so that each bound covers one stage and errors do not pile up.
pub fn rules(
    check: Check,
    point_data: &PointData,
    device: &DeviceInfo,
    actual: &Images,
) -> IndexMap<String, StageRule> {
    let point = check.point;
    let allowance = check.allowance(device);
    let is_inexact = point.judge.is_op() && allowance != Allowance::default();
    let from_own_stages = LazyCell::new(|| point.trace(&point_data.inputs, allowance, Some(actual)));
    let for_this_device = point.judge.task().and_then(|task| task.expected_on(device, check.math));
    // A stated tolerance speaks of the outputs, and leaves open how the stages before them get there.
    let judges_taps = point.tolerances.values().all(|tolerance| tolerance.is_exact() && !is_inexact);
    let has_bound = point.traits().measured_only.is_none();

    let mut rules = IndexMap::new();
    for (index, Stage { name, expected, feeds_on }) in point_data.stages.iter().enumerate() {
        let is_judged = actual.contains_key(name) && (judges_taps || point.outputs.contains_key(name));
        if !is_judged {
            continue;
        }
        let tolerance = point.tolerances.get(name).copied();
        let (expected, feeds_on) = match (tolerance, &for_this_device) {
            (None, Some(expected)) => (expected, false),
            (None, None) if is_inexact => (&from_own_stages[index].expected, *feeds_on),
            _ => (expected, false),
        };
        let rule = Rule { expected: expected.clone(), tolerance, nan_payloads: point.traits().copies_bits };
        let rule = rule.against(&actual[name]);
        let is_binding =
            !point_data.awaits_answers && point.ignore_values.is_none() && (has_bound || tolerance.is_some());
        rules.insert(name.clone(), StageRule { rule, is_binding, feeds_on });
    }
    rules
}
