//! How large a drift is: a check that still passes, but with other bits.

use crate::names::figure;
use crate::record::{Accuracy, Record};
use serde::Serialize;
use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Drift {
    /// Absent if the earlier record has no size of its errors.
    pub old: Option<ErrorSize>,
    pub new: ErrorSize,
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
}

impl Drift {
    /// `None` for an exact check, whose errors have no size.
    pub fn between(before: &Record, after: &Record) -> Option<Drift> {
        Some(Drift {
            old: before.accuracy.as_deref().map(ErrorSize::of),
            new: ErrorSize::of(after.accuracy.as_deref()?),
        })
    }

    pub fn larger_first(a: Option<&Drift>, b: Option<&Drift>) -> Ordering {
        let [a, b] = [a, b].map(|drift| drift.map(Drift::size));
        b.partial_cmp(&a).unwrap_or(Ordering::Equal)
    }

    /// How far the share of the bound moved; and then, for checks with no bound, how far the worst error did.
    fn size(&self) -> [f64; 2] {
        let [old_share, old_worst] = self.old.map_or([0.0; 2], |old| [old.share_of_bound, old.worst]);
        [(self.new.share_of_bound - old_share).abs(), (self.new.worst - old_worst).abs()]
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let new = self.new;
        let Some(old) = self.old else {
            write!(f, "the worst error is now {} ({} of the bound), ", error_text(new), share_text(new))?;
            return write!(
                f,
                "and {} of {} values are off; the baseline does not keep its errors",
                new.differing, new.values
            );
        };
        write!(f, "the worst error went from {} to {}", error_text(old), error_text(new))?;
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
        let new = ErrorSize { worst, share_of_bound, differing: 1, values: 2 };
        Drift { old: Some(ErrorSize { worst: old_worst, share_of_bound: old_share, ..new }), new }
    }

    #[test]
    fn a_size_is_how_far_the_errors_moved_either_way() {
        assert_eq!(drift([8.0, 0.75], [5.0, 0.5]).size(), [0.25, 3.0]);
    }

    #[test]
    fn the_share_of_the_bound_is_told_if_either_run_has_one() {
        let table = [
            ([3.0, 0.5], [0.0, 0.0], "from 3 to 0 (50.0% to 0% of the bound)"),
            ([0.0, 0.0], [3.0, 0.5], "from 0 to 3 (0% to 50.0% of the bound)"),
            ([12345.0, 0.0], [4e9, 0.0], "from 12345 to 4.00e9, and"),
        ];
        for (old, new, wanted) in table {
            let text = drift(old, new).to_string();
            assert!(text.contains(wanted), "{text}");
        }
    }
}
