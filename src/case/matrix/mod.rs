//! Expands a case's matrix into the settings of its points.

mod axis;
mod pairs;

pub use axis::{Axis, id_text};

use super::spec::{CaseSpec, Combine};
use crate::limits;
use crate::names::unknown;
use crate::problem::{Problem, require};
use axis::Setting;
use serde_json::{Map, Value};
use std::collections::HashSet;

const MOST_AXES: usize = 32;
const MOST_EXCLUSIONS: usize = 256;

/// An entry's index on each axis.
pub type Choice = Vec<usize>;

pub struct Matrix {
    /// Sorted by name, so that ids do not depend on their order in the file.
    pub axes: Vec<Axis>,
    /// Each removes the points that meet all of its conditions.
    exclusions: Vec<Vec<Condition>>,
    /// The names for which `NAME.field` means an input.
    inputs: Vec<String>,
    /// Whether an output has the name `host`, which is then not the case's key.
    has_output_named_host: bool,
}

struct Condition {
    axis: usize,
    entries: Vec<usize>,
}

impl Matrix {
    pub fn parse(spec: &CaseSpec, inputs: Vec<String>) -> Result<Self, Problem> {
        require!(spec.matrix.len() <= MOST_AXES, "matrix", "a matrix has at most {MOST_AXES} axes");
        let mut axes = Vec::new();
        for (name, values) in &spec.matrix {
            axes.push(Axis::parse(name, values)?);
        }
        axes.sort_by(|a, b| a.name.cmp(&b.name));
        let mut taken = HashSet::new();
        for key in axes.iter().flat_map(Axis::keys) {
            require!(taken.insert(key), "matrix", "two axes set `{key}`");
        }

        require!(spec.exclude.len() <= MOST_EXCLUSIONS, "exclude", "`exclude` has at most {MOST_EXCLUSIONS} entries");
        let mut exclusions = Vec::new();
        for (index, rule) in spec.exclude.iter().enumerate() {
            exclusions.push(conditions(&axes, rule).map_err(|problem| problem.under(&format!("exclude.{index}")))?);
        }
        let mut outputs = spec.outputs.keys().chain(spec.expect.answers().map(|(name, _)| name));
        Ok(Matrix { axes, exclusions, inputs, has_output_named_host: outputs.any(|name| name == "host") })
    }

    fn is_excluded(&self, choice: &Choice) -> bool {
        let is_met = |condition: &Condition| condition.entries.contains(&choice[condition.axis]);
        self.exclusions.iter().any(|conditions| conditions.iter().all(is_met))
    }

    pub fn choices(&self, combine: Combine) -> Result<Vec<Choice>, Problem> {
        let choices = match combine {
            Combine::Pairs if self.axes.len() > 2 => pairs::cover(self)?,
            _ => self.all_choices()?,
        };
        require!(!choices.is_empty(), "exclude", "`exclude` leaves no point");
        Ok(choices)
    }

    /// The last axis changes fastest.
    fn all_choices(&self) -> Result<Vec<Choice>, Problem> {
        let count = self.axes.iter().map(|axis| axis.entries.len()).fold(1, usize::saturating_mul);
        require!(
            count <= limits::POINTS_PER_CASE,
            "matrix",
            "the matrix has {count} points, over the limit of {}: try `combine: pairs`",
            limits::POINTS_PER_CASE
        );
        let mut choices = Vec::new();
        for mut number in 0..count {
            let mut choice = vec![0; self.axes.len()];
            for (entry, axis) in choice.iter_mut().zip(&self.axes).rev() {
                *entry = number % axis.entries.len();
                number /= axis.entries.len();
            }
            if !self.is_excluded(&choice) {
                choices.push(choice);
            }
        }
        Ok(choices)
    }

    /// What a point's id has after its case's.
    pub fn id_settings(&self, choice: &Choice) -> Vec<String> {
        let part = |(axis, &entry): (&Axis, &usize)| format!("{}={}", id_text(&axis.name), axis.entries[entry].label);
        self.axes.iter().zip(choice).map(part).collect()
    }

    /// Each with its target. Whole images come before their fields, which refine them.
    fn settings(&self, choice: &Choice) -> Vec<(Vec<String>, &Setting)> {
        let all = self.axes.iter().zip(choice).flat_map(|(axis, &entry)| &axis.entries[entry].settings);
        let mut settings: Vec<_> = all.map(|setting| (self.target(&setting.key), setting)).collect();
        settings.sort_by_key(|(target, _)| target.len());
        settings
    }

    /// The path in the case that a key of the matrix sets.
    pub fn target(&self, key: &str) -> Vec<String> {
        let (name, field) = key.split_once('.').map_or((key, None), |(name, field)| (name, Some(field)));
        let path: Vec<&str> = match field {
            _ if self.inputs.iter().any(|input| input == name) => ["inputs", name].into_iter().chain(field).collect(),
            _ if name == "expect" => key.splitn(3, '.').collect(),
            Some(field) if name == "host" && !self.has_output_named_host => vec![name, field],
            Some(field) => vec!["outputs", name, field],
            None => vec!["params", name],
        };
        path.into_iter().map(String::from).collect()
    }

    /// The case with one point's settings in place.
    pub fn apply(&self, case: &Value, choice: &Choice) -> Value {
        let mut point = case.clone();
        for (target, setting) in self.settings(choice) {
            let mut slot = &mut point;
            for key in &target {
                if !slot.is_object() {
                    *slot = Map::new().into();
                }
                slot = &mut slot[key];
            }
            *slot = setting.value.clone();
        }
        point
    }

    /// Points a problem with a value that the matrix put in at the matrix.
    pub fn blame(&self, mut problem: Problem, choice: &Choice) -> Problem {
        let is_unknown_name = problem.path.len() == 2 && problem.message.starts_with("unknown");
        let is_cause = |target: &[String]| {
            problem.path.starts_with(target) || is_unknown_name && target.starts_with(&problem.path)
        };
        if let Some((_, setting)) = self.settings(choice).iter().rev().find(|(target, _)| is_cause(target)) {
            problem.path = setting.source.clone();
        }
        if !self.axes.is_empty() {
            problem.message += &format!(" (at {})", self.id_settings(choice).join("/"));
        }
        problem
    }
}

fn conditions(axes: &[Axis], rule: &Map<String, Value>) -> Result<Vec<Condition>, Problem> {
    let mut conditions = Vec::new();
    for (key, value) in rule {
        // A key may hold a dot, so the path is not written as text.
        let problem = |message: String| Err(Problem { path: vec![key.clone()], message });
        let Some(axis) = axes.iter().position(|axis| axis.name == *key || axis.keys().contains(key.as_str())) else {
            return problem(unknown("axis", key, axes.iter().map(|axis| axis.name.as_str())));
        };
        let entries = axes[axis].entries_with(key, value);
        if entries.is_empty() {
            return problem(format!("the matrix never sets `{key}` to {value}"));
        }
        conditions.push(Condition { axis, entries });
    }
    Ok(conditions)
}
