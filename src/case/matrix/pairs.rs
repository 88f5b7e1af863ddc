//! `combine: pairs`: a greedy cover of all pairs of values. Stored runs rely on its result, so it must not change.

use super::{Choice, Matrix};
use crate::problem::{Problem, require};
use std::collections::HashSet;

const MOST_PAIRS: usize = 20_000;
const MOST_STEPS: usize = 1_000_000;
/// In a choice, an axis that has no entry yet.
const UNSET: usize = usize::MAX;

/// An axis and its entry, then a later axis and its entry.
type Pair = [usize; 4];

struct Cover<'a> {
    matrix: &'a Matrix,
    /// Each axis's entries by label, so that their order in the file does not matter.
    orders: Vec<Vec<usize>>,
    covered: HashSet<Pair>,
    choices: Vec<Choice>,
    steps_left: usize,
}

pub fn cover(matrix: &Matrix) -> Result<Vec<Choice>, Problem> {
    let axes = &matrix.axes;
    let axis_pairs = Vec::from_iter((0..axes.len()).flat_map(|a| (a + 1..axes.len()).map(move |b| (a, b))));
    let count: usize = axis_pairs.iter().map(|&(a, b)| axes[a].entries.len() * axes[b].entries.len()).sum();
    require!(count <= MOST_PAIRS, "matrix", "the matrix has {count} pairs of values, over the limit of {MOST_PAIRS}");

    let mut orders = Vec::new();
    for axis in axes {
        let mut order = Vec::from_iter(0..axis.entries.len());
        order.sort_by_key(|&entry| &axis.entries[entry].label);
        orders.push(order);
    }
    let mut wanted: Vec<Pair> = Vec::new();
    for &(a, b) in &axis_pairs {
        for &i in &orders[a] {
            wanted.extend(orders[b].iter().map(|&j| [a, i, b, j]));
        }
    }

    let mut cover = Cover { matrix, orders, covered: HashSet::new(), choices: Vec::new(), steps_left: MOST_STEPS };
    for pair @ [a, i, b, j] in wanted {
        let mut choice = vec![UNSET; axes.len()];
        choice[a] = i;
        choice[b] = j;
        if !cover.covered.contains(&pair) && cover.complete(&mut choice) {
            cover.covered.extend(axis_pairs.iter().map(|&(a, b)| [a, choice[a], b, choice[b]]));
            cover.choices.push(choice);
        }
        require!(cover.steps_left > 0, "exclude", "these exclusions are too tangled for `combine: pairs`");
    }
    Ok(cover.choices)
}

impl Cover<'_> {
    /// Fills the unset axes with the entries that cover most new pairs, and backs out of exclusions.
    fn complete(&mut self, choice: &mut Choice) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1 + self.matrix.exclusions.len() / 8);
        if self.steps_left == 0 || self.matrix.is_excluded(choice) {
            return false;
        }
        let Some(axis) = choice.iter().position(|&entry| entry == UNSET) else { return true };
        // Entries that cover equally much take turns.
        let mut entries = self.orders[axis].clone();
        entries.rotate_left(self.choices.len() % self.orders[axis].len());
        entries.sort_by_cached_key(|&entry| self.covered_already(choice, axis, entry));
        for entry in entries {
            choice[axis] = entry;
            if self.complete(choice) {
                return true;
            }
        }
        choice[axis] = UNSET;
        false
    }

    /// How many of the pairs that `entry` would add to `choice` are not new.
    fn covered_already(&self, choice: &Choice, axis: usize, entry: usize) -> usize {
        let pair = |(other, &value): (usize, &usize)| {
            if other < axis { [other, value, axis, entry] } else { [axis, entry, other, value] }
        };
        choice.iter().enumerate().map(pair).filter(|pair| self.covered.contains(pair)).count()
    }
}
