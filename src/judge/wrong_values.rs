//! Describes a stage that has wrong values.

mod symptom;

use super::compare::{Rule, value_text};
use crate::names::counted;
use crate::pixels::{Image, Shape};
use crate::record::{Failure, FailureKind, Mismatch, Nearby, Wrongness};
use std::ops::Range;

/// How many pixels are shown on each side of the first wrong one.
const REACH: usize = 2;

/// A failure, and the sentence that tells it.
pub struct FailureReport {
    pub failure: Failure,
    pub reason: String,
}

impl FailureReport {
    pub fn of_kind(kind: FailureKind, reason: String) -> Self {
        let names_a_rule = matches!(kind, FailureKind::ApiRule | FailureKind::UndefinedBehaviour);
        let rule = reason.lines().next().filter(|_| names_a_rule).map(String::from);
        FailureReport { failure: Failure { rule, ..Failure::of_kind(kind) }, reason }
    }

    /// Values that a tolerance let through, but that hold their poison. `indices` rise, and there is at least one.
    pub fn unwritten(stage: &str, shape: Shape, indices: &[usize]) -> Self {
        let [x, y, c] = shape.position(indices[0]);
        let reason = format!("`{stage}`: {}; first at x={x} y={y} c={c}", left_unwritten(indices.len()));
        let mut report = FailureReport::of_kind(FailureKind::Unwritten, reason);
        report.failure.stage = Some(stage.into());
        report.failure.differing = indices.len();
        report.failure.symptom = Some(symptom::symptom(shape, indices, Wrongness::Unwritten));
        report
    }

    /// Takes in how many of the stage's values were surely never written.
    pub fn note_unwritten(&mut self, count: usize) {
        // A stated tolerance may have let some of them through.
        let count = count.min(self.failure.differing);
        if 2 * count > self.failure.differing {
            self.reason += &format!("; {}", left_unwritten(count));
            self.failure.symptom.get_or_insert_default().wrongness = Wrongness::Unwritten;
        }
    }
}

fn left_unwritten(count: usize) -> String {
    format!("{} {} left unwritten", counted(count, "value"), if count == 1 { "was" } else { "were" })
}

pub fn wrong_values(
    stage: &str,
    rule: &Rule,
    actual: &Image,
    differing: usize,
    [first, worst]: [Mismatch; 2],
) -> FailureReport {
    let mut reason = format!("`{stage}`: {differing} of {} values differ; first at {first}", actual.shape().len());
    if worst != first {
        reason += &format!("; worst at {worst}");
    }
    let mut report = FailureReport::of_kind(FailureKind::Values, reason);
    report.failure.stage = Some(stage.into());
    report.failure.differing = differing;
    report.failure.nearby = nearby(rule, actual, &first);
    report.failure.first = Some(first);
    report.failure.worst = Some(worst);
    let wrong: Vec<usize> = (0..actual.shape().len()).filter(|&index| !rule.admits(actual, index)).collect();
    if let Some(value_rule) = rule.value_rule() {
        report.failure.calls = value_rule.wrong_calls(actual, &wrong);
    }
    let wrongness = symptom::wrongness(&rule.expected.image, actual, &wrong);
    report.failure.symptom = Some(symptom::symptom(actual.shape(), &wrong, wrongness));
    report
}

fn nearby(rule: &Rule, actual: &Image, first: &Mismatch) -> Vec<Vec<Nearby>> {
    let shape = actual.shape();
    let cell = |x: usize, y: usize| {
        let index = (y * shape.width + x) * shape.channels + first.channel;
        let wrong_value = if rule.admits(actual, index) { None } else { Some(value_text(actual, index)) };
        Nearby { x, y, expected: value_text(&rule.expected.image, index), actual: wrong_value }
    };
    let row = |y| around(first.x, shape.width).map(|x| cell(x, y)).collect();
    around(first.y, shape.height).map(row).collect()
}

fn around(centre: usize, length: usize) -> Range<usize> {
    centre.saturating_sub(REACH)..(centre + REACH + 1).min(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::compare;
    use crate::pixels::Depth;
    use crate::record::Place;

    #[test]
    fn the_first_wrong_value_is_shown_among_its_neighbours_of_the_same_channel() {
        let shape = Shape::new(7, 3, 2, Depth::U8);
        let value = |x: usize, y: usize, c: usize| (100 * c + 10 * y + x) as u8;
        let error = |position| {
            [((3, 1, 1), 1), ((6, 2, 0), 9)].iter().find(|(at, _)| *at == position).map_or(0, |found| found.1)
        };
        let actual = Image::from_fn(shape, |x, y, c| value(x, y, c) + error((x, y, c)));
        let rule = Rule { expected: Image::from_fn(shape, value).into(), tolerance: None, nan_payloads: false };
        let FailureReport { failure, reason } =
            wrong_values("dst", &rule, &actual, 2, compare(&rule, &actual).mismatches.unwrap());

        assert!(
            reason.starts_with("`dst`: 2 of 42 values differ; first at x=3 y=1 c=1") && reason.contains("worst at x=6")
        );
        assert_eq!(failure.nearby.len(), 3);
        let middle: Vec<_> = failure.nearby[1].iter().map(|cell| (&*cell.expected, cell.actual.as_deref())).collect();
        assert_eq!(middle, [("111", None), ("112", None), ("113", Some("114")), ("114", None), ("115", None)]);
    }

    #[test]
    fn wrong_values_are_unwritten_if_more_than_half_are_poison() {
        let shape = Shape::new(4, 3, 1, Depth::U8);
        let expected = Image::from_fn(shape, |_, _, _| 9u8);
        let actual = Image::from_fn(shape, |_, y, _| if y == 2 { 10u8 } else { 9 });
        let rule = Rule { expected: expected.into(), tolerance: None, nan_payloads: false };
        for (remaining, wrongness, ending) in [
            (2, Wrongness::OffByOne, "got 10"),
            (3, Wrongness::Unwritten, "; 3 values were left unwritten"),
            (9, Wrongness::Unwritten, "; 4 values were left unwritten"),
        ] {
            let mut report = wrong_values("dst", &rule, &actual, 4, compare(&rule, &actual).mismatches.unwrap());
            report.note_unwritten(remaining);
            let symptom = report.failure.symptom.unwrap();
            assert_eq!((symptom.wrongness, symptom.place), (wrongness, Place::LastRows));
            assert!(report.reason.ends_with(ending), "{}", report.reason);
        }
    }

    #[test]
    fn an_unwritten_value_within_its_tolerance_is_named_and_placed() {
        let FailureReport { failure, reason } =
            FailureReport::unwritten("dst", Shape::new(4, 2, 1, Depth::U8), &[3, 7]);
        assert_eq!(reason, "`dst`: 2 values were left unwritten; first at x=3 y=0 c=0");
        assert_eq!(
            (failure.kind, failure.stage.as_deref(), failure.differing),
            (FailureKind::Unwritten, Some("dst"), 2)
        );
        assert_eq!(failure.symptom.unwrap().place, Place::LastColumns);
    }
}
