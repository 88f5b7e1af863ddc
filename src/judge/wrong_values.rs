//! Describes a stage that has wrong values.

use super::compare::{Rule, value_text};
use crate::pixels::Image;
use crate::record::{Failure, FailureKind, Mismatch, Nearby};
use std::ops::Range;

/// How many pixels are shown on each side of the first wrong one.
const REACH: usize = 2;

/// A failure, and the sentence that tells it.
pub struct Fault {
    pub failure: Failure,
    pub reason: String,
}

impl Fault {
    pub fn of_kind(kind: FailureKind, reason: String) -> Self {
        Fault { failure: Failure::of_kind(kind), reason }
    }
}

pub fn wrong_values(
    stage: &str,
    rule: &Rule,
    actual: &Image,
    differing: usize,
    [first, worst]: [Mismatch; 2],
) -> Fault {
    let mut reason = format!("`{stage}`: {differing} of {} values differ; first at {first}", actual.shape().len());
    if worst != first {
        reason += &format!("; worst at {worst}");
    }
    let mut fault = Fault::of_kind(FailureKind::Values, reason);
    fault.failure.stage = Some(stage.into());
    fault.failure.differing = differing;
    fault.failure.nearby = nearby(rule, actual, &first);
    fault.failure.first = Some(first);
    fault.failure.worst = Some(worst);
    fault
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
    use crate::pixels::{Depth, Shape};

    #[test]
    fn the_first_wrong_value_is_shown_among_its_neighbours_of_the_same_channel() {
        let shape = Shape::new(7, 3, 2, Depth::U8);
        let value = |x: usize, y: usize, c: usize| (100 * c + 10 * y + x) as u8;
        let error = |position| {
            [((3, 1, 1), 1), ((6, 2, 0), 9)].iter().find(|(at, _)| *at == position).map_or(0, |found| found.1)
        };
        let actual = Image::from_fn(shape, |x, y, c| value(x, y, c) + error((x, y, c)));
        let rule = Rule { expected: Image::from_fn(shape, value).into(), tolerance: None, nan_payloads: false };
        let Fault { failure, reason } =
            wrong_values("dst", &rule, &actual, 2, compare(&rule, &actual).mismatches.unwrap());

        assert!(
            reason.starts_with("`dst`: 2 of 42 values differ; first at x=3 y=1 c=1") && reason.contains("worst at x=6")
        );
        assert_eq!(failure.nearby.len(), 3);
        let middle: Vec<_> = failure.nearby[1].iter().map(|cell| (&*cell.expected, cell.actual.as_deref())).collect();
        assert_eq!(middle, [("111", None), ("112", None), ("113", Some("114")), ("114", None), ("115", None)]);
    }
}
