//! Where a run falls short of a profile on one device, failures and completeness aside.

use super::device_verdict::Reason;
use crate::plan::SkipCause;
use crate::record::{BenchRecord, Status};
use crate::store::{Entry, Floor, Profile, RunInfo};

pub fn shortfalls(profile: &Profile, info: &RunInfo, records: &[&Entry], timings: &[&BenchRecord]) -> Vec<Reason> {
    let checks: Vec<&Entry> = records.iter().copied().filter(|record| record.is_planned()).collect();
    let mut reasons = of_options(profile, info);
    reasons.extend(profile.required.iter().filter_map(|op| of_required_operation(op, &checks)));
    reasons.extend(of_other_skips(profile, &checks));
    reasons.extend(profile.floors.iter().filter_map(|floor| of_floor(floor, timings)));
    reasons
}

fn of_options(profile: &Profile, info: &RunInfo) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let has_right_suite =
        profile.suite.as_ref().map_or(info.is_of_builtin_suite(), |digest| *digest == info.suite_digest);
    if !has_right_suite {
        let wanted = profile.suite.as_deref().unwrap_or("the built-in one");
        reasons.push(format!("the run's suite is {}, and the profile's `suite` is {wanted}", info.suite_digest));
    }
    if info.tier < profile.tier {
        reasons.push(format!("the profile needs the {} tier", profile.tier));
    }
    if info.repeat < profile.repeats.into() {
        reasons.push(format!("the profile needs {} repeats, and the run has {}", profile.repeats, info.repeat));
    }
    reasons.into_iter().map(Reason::doubt).collect()
}

fn of_required_operation(op: &str, checks: &[&Entry]) -> Option<Reason> {
    let own: Vec<&&Entry> = checks.iter().filter(|check| check.op == op).collect();
    let skips: Vec<_> = own.iter().filter(|check| check.status == Status::Skip).collect();
    if let Some(first) = skips.first() {
        let count = crate::names::counted(skips.len(), "skipped check");
        return Some(Reason::doubt(format!("{op} may not be skipped, but it has {count}: {}", first.reason)));
    }
    own.is_empty().then(|| Reason::gap(format!("{op} is required, but did not run")))
}

/// A skip must follow from an optional feature that the device does not claim, unless the profile says otherwise.
fn of_other_skips(profile: &Profile, checks: &[&Entry]) -> Option<Reason> {
    let is_named = |op: &String| profile.required.contains(op) || profile.may_skip.contains(op);
    let skips: Vec<&&Entry> =
        checks.iter().filter(|check| check.skip_cause == Some(SkipCause::Shortfall) && !is_named(&check.op)).collect();
    let first = skips.first()?;
    Some(Reason::doubt(format!(
        "checks were skipped for more than an optional feature ({}), such as {}: {}",
        skips.len(),
        first.id,
        first.reason
    )))
}

fn of_floor(Floor { workload, size, mpixels_per_s: least }: &Floor, timings: &[&BenchRecord]) -> Option<Reason> {
    let own: Vec<&&BenchRecord> = timings.iter().filter(|timing| timing.workload == *workload).collect();
    let largest = own.iter().map(|timing| timing.size).max_by_key(|[width, height]| width * height);
    let at_size = own.iter().filter(|timing| Some(timing.size) == size.or(largest));
    let Some(best) = at_size.map(|timing| timing.mpixels_per_s).reduce(f64::max) else {
        return Some(Reason::gap(format!(
            "{workload} has a throughput floor, but was not timed at the size that it needs"
        )));
    };
    (best < *least).then(|| Reason::doubt(format!("{workload} reaches {best:.0} Mpixel/s, below the floor of {least}")))
}
