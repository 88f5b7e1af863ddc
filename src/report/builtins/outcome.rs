//! What one device made of one function, for one type and math mode.

use super::curve_of;
use crate::names::figure;
use crate::record::{ErrorCurve, RangeError, Record, Status, WorstCall};
use crate::store::{Entry, Meaning};
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Outcome<'a> {
    device: &'a str,
    /// `bad`, `warn`, `good` or empty, as the style sheet knows them.
    pub tone: &'static str,
    text: String,
    /// The share of the bound that the worst call used, from 0 to 100.
    percent: u32,
    worst: Option<String>,
    /// The size of the other errors, where the worst has none.
    apart_from_worst: Option<String>,
    /// The check that holds the worst call or the failure.
    pub check: Option<String>,
}

impl<'a> Outcome<'a> {
    pub fn new(device: &'a str, records: &[&Entry]) -> Self {
        let share = |record: &Entry| worst_of(record).map_or(0.0, WorstCall::share_of_bound);
        let gravity = |record: &Entry| (record.meaning.fails_the_run(), record.status.is_failure());
        let ran = records.iter().filter(|record| record.status != Status::Skip);
        let gravest = ran.max_by(|a, b| gravity(a).cmp(&gravity(b)).then(share(a).total_cmp(&share(b))));
        let Some(record) = gravest else {
            let text = if records.is_empty() { "not run" } else { "skipped" };
            return Outcome { device, text: text.into(), ..Outcome::default() };
        };

        let percent = 100.0 * f64::from(share(record));
        let (tone, text) = match record.status {
            status if record.meaning.fails_the_run() => ("bad", format!("✗ {status}")),
            _ if record.meaning == Meaning::Waived => ("warn", "! waived".into()),
            status if status.is_failure() => ("warn", "! known".into()),
            _ if worst_of(record).is_none() => ("good", "exact".into()),
            _ if percent < 1.0 => ("good", "<1%".into()),
            _ => ("good", format!("{}%", figure(percent.round()))),
        };
        let mut worst = worst_of(record).map(WorstCall::to_string);
        if record.status.is_failure() && percent <= 100.0 {
            worst = Some(record.reason.clone());
        }
        let largest =
            largest_number(records).filter(|error| Some(error.ulps) != worst_of(record).and_then(|call| call.ulps));
        let apart_from_worst = largest.filter(|_| record.status.is_failure()).map(|error| {
            let [ulps, allowed] = [error.ulps, error.allowed_ulps].map(|ulps| figure(ulps.into()));
            format!("Other calls are off by as much as {ulps} of {allowed} ulp.")
        });
        let check = worst.as_ref().map(|_| record.id.to_string());
        Outcome { device, tone, text, percent: percent.min(100.0) as u32, worst, apart_from_worst, check }
    }
}

fn worst_of(record: &Record) -> Option<&WorstCall> {
    curve_of(record)?.worst.as_ref()
}

/// Of the errors that have a size and a bound, the one that takes most of its bound.
fn largest_number(records: &[&Entry]) -> Option<RangeError> {
    let errors = records.iter().filter_map(|record| curve_of(record)).flat_map(|curve| &curve.ranges);
    let sized =
        errors.filter(|error| error.ulps > 0.0 && error.ulps < ErrorCurve::MOST_ULPS && error.allowed_ulps > 0.0);
    sized.max_by(|a, b| (a.ulps / a.allowed_ulps).total_cmp(&(b.ulps / b.allowed_ulps))).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Accuracy;

    /// A failure whose worst call is off by `ulps`, where 3 are allowed.
    fn failure(ulps: Option<f32>) -> Entry {
        let worst =
            WorstCall { call: "exp(x)".into(), expected: "1".into(), actual: "2".into(), ulps, allowed_ulps: 3.0 };
        let ranges = vec![(1, ulps.unwrap_or(ErrorCurve::MOST_ULPS), 3.0).into()];
        let curve = Some(ErrorCurve { ranges, worst: Some(worst), ..ErrorCurve::default() });
        let mut record = Record::new("builtin/exp/plain/default".parse().unwrap(), "d", Status::Fail);
        record.accuracy = Some(Box::new(Accuracy { curve, ..Accuracy::default() }));
        record.into()
    }

    #[test]
    fn an_error_with_no_size_neither_hides_the_others_nor_is_given_one() {
        let sized = failure(Some(62.0));
        for (worst, text) in [(None, "got 2"), (Some(ErrorCurve::MOST_ULPS), "off by far more than 3.0 ulp")] {
            let outcome = Outcome::new("d", &[&failure(worst), &sized]);
            assert!(outcome.worst.unwrap().ends_with(text));
            assert_eq!(outcome.apart_from_worst.unwrap(), "Other calls are off by as much as 62 of 3 ulp.");
        }
        assert_eq!(Outcome::new("d", &[&sized]).apart_from_worst, None);
    }
}
