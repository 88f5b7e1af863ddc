//! How large a drift is: a check that still passes, but with other bits.

use crate::names::{figure, named_enum};
use crate::record::{Accuracy, Record};
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Drift {
    /// Absent if the earlier record has no size of its errors.
    pub old: Option<ErrorSize>,
    pub new: ErrorSize,
    pub direction: Direction,
    /// Errors of integers are whole steps, and those of floats are absolute differences.
    pub is_of_floats: bool,
}

named_enum! {
    pub enum Direction as "direction of a drift" {
        Worse = "worse",
        Unknown = "not known",
        Same = "no better or worse",
        Better = "better",
    }
}

/// How far one run's outputs were from the expected values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ErrorSize {
    /// The largest absolute error.
    pub worst: f64,
    /// The largest share of its own bound that any value's error takes.
    pub share_of_bound: f64,
    /// The values that are not the expected ones.
    pub differing: u64,
    pub values: u64,
}

impl ErrorSize {
    fn of(accuracy: &Accuracy) -> Self {
        let Accuracy { worst, share_of_bound, .. } = *accuracy;
        ErrorSize {
            worst,
            share_of_bound,
            differing: accuracy.errors.iter().skip(1).sum(),
            values: accuracy.errors.iter().sum(),
        }
    }

    /// The first that differs between two runs says which is worse. They are rounded as they are shown.
    fn measures(self) -> [f64; 3] {
        [
            (1000.0 * self.share_of_bound).round(),
            figure(self.worst).parse().unwrap_or(self.worst),
            self.differing as f64,
        ]
    }
}

impl Drift {
    /// `None` for an exact check, whose errors have no size.
    pub fn between(before: &Record, after: &Record) -> Option<Drift> {
        let accuracy = after.accuracy.as_deref()?;
        Some(Drift::new(before.accuracy.as_deref().map(ErrorSize::of), ErrorSize::of(accuracy), accuracy.unit == "ulp"))
    }

    fn new(old: Option<ErrorSize>, new: ErrorSize, is_of_floats: bool) -> Self {
        let direction = match old {
            None => Direction::Unknown,
            Some(old) if new.measures() > old.measures() => Direction::Worse,
            Some(old) if new.measures() < old.measures() => Direction::Better,
            Some(_) => Direction::Same,
        };
        Drift { old, new, direction, is_of_floats }
    }

    /// What got worse sorts first, and within a direction what moved farthest.
    pub fn rank(&self) -> (Direction, [f64; 3]) {
        let old = self.old.map_or([0.0; 3], ErrorSize::measures);
        let new = self.new.measures();
        (self.direction, std::array::from_fn(|index| -(new[index] - old[index]).abs()))
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Drift { new, direction, .. } = *self;
        let unit = if self.is_of_floats { "in absolute terms" } else { "in integer steps" };
        let Some(old) = self.old else {
            write!(f, "the worst error {unit} is now {} ({} of the bound), ", error_text(new), share_text(new))?;
            return write!(
                f,
                "and {} of {} values are off; the baseline does not keep its errors",
                new.differing, new.values
            );
        };
        if old.measures() == [0.0; 3] && new.measures() == [0.0; 3] {
            return write!(f, "with other bits that are just as right, such as another NaN or the other zero");
        }
        write!(f, "{direction}: the worst error {unit} went from {} to {}", error_text(old), error_text(new))?;
        if old.share_of_bound > 0.0 || new.share_of_bound > 0.0 {
            write!(f, " ({} to {} of the bound)", share_text(old), share_text(new))?;
        }
        write!(f, ", and the values that are off from {} to {} of {}", old.differing, new.differing, new.values)
    }
}

fn error_text(ErrorSize { worst, .. }: ErrorSize) -> String {
    if worst.fract() == 0.0 && worst < 1e6 { worst.to_string() } else { figure(worst) }
}

fn share_text(size: ErrorSize) -> String {
    match 100.0 * size.share_of_bound {
        0.0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        percent => format!("{percent:.1}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drift([old_worst, old_share]: [f64; 2], [worst, share_of_bound]: [f64; 2]) -> Drift {
        let size = |worst: f64, share_of_bound| ErrorSize {
            worst,
            share_of_bound,
            differing: (worst > 0.0).into(),
            values: 2,
        };
        Drift::new(Some(size(old_worst, old_share)), size(worst, share_of_bound), true)
    }

    #[test]
    fn the_least_that_got_worse_comes_before_the_most_that_got_better() {
        let in_order = [
            (drift([1.0, 0.1], [1.0, 0.9]), Direction::Worse),
            (drift([8.0, 0.5], [5.0, 0.51]), Direction::Worse),
            (drift([1.0, 0.0], [2.0, 0.0]), Direction::Worse),
            (drift([1.0, 0.5], [1.0001, 0.5001]), Direction::Same),
            (drift([9.0, 1.0], [0.0, 0.0]), Direction::Better),
            (drift([9.0, 1.0], [8.0, 0.9]), Direction::Better),
        ];
        assert!(in_order.iter().all(|(drift, direction)| drift.direction == *direction));
        assert!(in_order.is_sorted_by_key(|(drift, _)| drift.rank()));
    }

    #[test]
    fn the_share_of_the_bound_is_told_if_either_run_has_one() {
        let table = [
            ([3.0, 0.5], [0.0, 0.0], "from 3 to 0 (50.0% to 0% of the bound)"),
            ([0.0, 0.0], [3.0, 0.5], "from 0 to 3 (0% to 50.0% of the bound)"),
            ([0.0, 0.0], [0.0, 0.0], "with other bits that are just as right"),
            ([12345.0, 0.0], [4e9, 0.0], "from 12345 to 4.00e9, and"),
        ];
        for (old, new, wanted) in table {
            let text = drift(old, new).to_string();
            assert!(text.contains(wanted), "{text}");
        }
    }
}
