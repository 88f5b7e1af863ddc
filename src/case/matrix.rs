//! Expands a case's matrix into the settings of its points.

use super::spec::{CaseSpec, Combine};
use crate::limits;
use crate::names::unknown;
use crate::pixels::Border;
use crate::problem::{Problem, require};
use serde_json::{Map, Value};
use std::collections::{BTreeSet, HashSet};

/// One value that a point puts into its case.
struct Setting {
    key: String,
    value: Value,
    /// Where the file says so.
    source: Vec<String>,
}

struct Entry {
    label: String,
    settings: Vec<Setting>,
}

struct Axis {
    name: String,
    entries: Vec<Entry>,
}

/// Axes are sorted by name, so that ids do not depend on their order in the file.
pub struct Matrix {
    axes: Vec<Axis>,
    /// Each lists axes and, for each, the entries that it matches.
    exclusions: Vec<Vec<(usize, Vec<usize>)>>,
    inputs: Vec<String>,
}

/// An entry's index on each axis.
pub type Choice = Vec<usize>;

/// Text as it may stand in an id, where commas, spaces, brackets and slashes must not.
pub fn id_text(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_whitespace() || c.is_control() || ",()[]{}<>/\\'\"`$&|;*?".contains(c) { '_' } else { c })
        .collect()
}

/// The same for every spelling of one value.
fn label(key: &str, value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(|item| label(key, item)).collect::<Vec<_>>().join("x"),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| format!("{}-{}", id_text(key), label(key, value)))
            .collect::<Vec<_>>()
            .join("+"),
        Value::String(text) if key.ends_with(".file") => id_text(text),
        Value::String(text) => text
            .parse::<Border>()
            .ok()
            .filter(|_| key == "border")
            .map_or(id_text(&text.to_lowercase()), |border| border.to_string()),
        Value::Number(number) if number.is_f64() => number.to_string().trim_end_matches(".0").into(),
        other => other.to_string(),
    }
}

impl Axis {
    fn parse(name: &str, values: &Value) -> Result<Self, Problem> {
        let setting = |key: &str, value: &Value, below: &[&str]| Setting {
            key: key.into(),
            value: value.clone(),
            source: ["matrix", name].iter().chain(below).map(|key| key.to_string()).collect(),
        };
        let problem = |message: String| Problem { path: vec!["matrix".into(), name.into()], message };
        let entries: Vec<Entry> = match values {
            Value::Array(values) => {
                let entry = |(i, value): (usize, &Value)| Entry {
                    label: label(name, value),
                    settings: vec![setting(name, value, &[&i.to_string()])],
                };
                values.iter().enumerate().map(entry).collect()
            }
            Value::Object(groups) => {
                let entry = |(group, settings): (&String, &Value)| {
                    let settings = settings
                        .as_object()
                        .ok_or_else(|| problem(format!("`{group}` must be a mapping of settings")))?;
                    Ok(Entry {
                        label: id_text(group),
                        settings: settings.iter().map(|(key, value)| setting(key, value, &[group, key])).collect(),
                    })
                };
                groups.iter().map(entry).collect::<Result<_, Problem>>()?
            }
            _ => {
                return Err(problem(format!(
                    "the axis `{name}` must be a list of values, or named groups of settings"
                )));
            }
        };
        let mut seen = HashSet::new();
        match entries.iter().find(|entry| !seen.insert(&entry.label)) {
            Some(twice) => Err(problem(format!("the axis `{name}` has the value `{}` twice", twice.label))),
            None if entries.is_empty() => Err(problem(format!("the axis `{name}` is empty"))),
            None => Ok(Axis { name: name.into(), entries }),
        }
    }

    fn keys(&self) -> BTreeSet<&str> {
        self.entries.iter().flat_map(|entry| &entry.settings).map(|setting| setting.key.as_str()).collect()
    }
}

impl Matrix {
    /// `inputs` are the names for which `NAME.field` means an input. Any other such name means an output.
    pub fn parse(spec: &CaseSpec, inputs: Vec<String>) -> Result<Self, Problem> {
        require!(spec.matrix.len() <= 32, "matrix", "a matrix has at most 32 axes");
        let mut axes: Vec<Axis> =
            spec.matrix.iter().map(|(name, values)| Axis::parse(name, values)).collect::<Result<_, _>>()?;
        axes.sort_by(|a, b| a.name.cmp(&b.name));
        let mut taken = HashSet::new();
        if let Some(key) = axes.iter().flat_map(Axis::keys).find(|key| !taken.insert(*key)) {
            return Err(Problem::at("matrix", format!("two axes set `{key}`")));
        }
        require!(spec.exclude.len() <= 256, "exclude", "`exclude` has at most 256 entries");
        let exclusion =
            |(i, rule)| Self::exclusion(&axes, rule).map_err(|problem| problem.under(&format!("exclude.{i}")));
        let exclusions = spec.exclude.iter().enumerate().map(exclusion).collect::<Result<_, _>>()?;
        Ok(Matrix { axes, exclusions, inputs })
    }

    fn exclusion(axes: &[Axis], rule: &Map<String, Value>) -> Result<Vec<(usize, Vec<usize>)>, Problem> {
        let condition = |(key, value): (&String, &Value)| {
            let problem = |message: String| Problem { path: vec![key.clone()], message };
            let axis = axes.iter().position(|axis| axis.name == *key || axis.keys().contains(key.as_str()));
            let axis = axis.ok_or_else(|| problem(unknown("axis", key, axes.iter().map(|axis| axis.name.as_str()))))?;
            let (wanted, entries) = (label(key, value), &axes[axis].entries);
            let is_match = |entry: &Entry| match axes[axis].name == *key {
                true => entry.label.eq_ignore_ascii_case(&wanted),
                false => {
                    entry.settings.iter().any(|setting| setting.key == *key && label(key, &setting.value) == wanted)
                }
            };
            match Vec::from_iter((0..entries.len()).filter(|&i| is_match(&entries[i]))) {
                none if none.is_empty() => Err(problem(format!("the matrix never sets `{key}` to {value}"))),
                matches => Ok((axis, matches)),
            }
        };
        rule.iter().map(condition).collect()
    }

    fn is_excluded(&self, choice: &Choice) -> bool {
        self.exclusions.iter().any(|rule| rule.iter().all(|(axis, entries)| entries.contains(&choice[*axis])))
    }

    pub fn choices(&self, combine: Combine) -> Result<Vec<Choice>, Problem> {
        let count = self.axes.iter().fold(1usize, |count, axis| count.saturating_mul(axis.entries.len()));
        let choices = match combine {
            Combine::Pairs if self.axes.len() > 2 => self.pairs()?,
            _ => {
                require!(
                    count <= limits::POINTS_PER_CASE,
                    "matrix",
                    "the matrix has {count} points, over the limit of {}: try `combine: pairs`",
                    limits::POINTS_PER_CASE
                );
                let choice = |mut number: usize| {
                    let digits = self
                        .axes
                        .iter()
                        .rev()
                        .map(|axis| (number % axis.entries.len(), number /= axis.entries.len()).0);
                    digits.collect::<Vec<_>>().into_iter().rev().collect()
                };
                (0..count).map(choice).filter(|choice| !self.is_excluded(choice)).collect()
            }
        };
        require!(!choices.is_empty(), "exclude", "`exclude` leaves no point");
        Ok(choices)
    }

    /// A greedy cover of all pairs of values. Stored runs rely on its result, so it must not change.
    fn pairs(&self) -> Result<Vec<Choice>, Problem> {
        const MOST_PAIRS: usize = 20_000;
        const UNSET: usize = usize::MAX;
        let sizes: Vec<usize> = self.axes.iter().map(|axis| axis.entries.len()).collect();
        let axis_pairs = || (0..sizes.len()).flat_map(|a| (a + 1..sizes.len()).map(move |b| (a, b)));
        let count: usize = axis_pairs().map(|(a, b)| sizes[a] * sizes[b]).sum();
        require!(
            count <= MOST_PAIRS,
            "matrix",
            "the matrix has {count} pairs of values, over the limit of {MOST_PAIRS}"
        );
        // By label, so that the order of an axis's values does not matter.
        let order = |axis: usize| {
            let mut entries: Vec<usize> = (0..sizes[axis]).collect();
            entries.sort_by_key(|&entry| &self.axes[axis].entries[entry].label);
            entries
        };
        let orders: Vec<Vec<usize>> = (0..sizes.len()).map(order).collect();
        let (mut covered, mut choices, mut budget) = (HashSet::new(), Vec::new(), 1_000_000);
        for (a, b) in axis_pairs() {
            for (&i, &j) in orders[a].iter().flat_map(|i| orders[b].iter().map(move |j| (i, j))) {
                let mut choice = vec![UNSET; sizes.len()];
                (choice[a], choice[b]) = (i, j);
                if !covered.contains(&[a, i, b, j])
                    && self.complete(&mut choice, &orders, &covered, choices.len(), &mut budget)
                {
                    covered.extend(axis_pairs().map(|(a, b)| [a, choice[a], b, choice[b]]));
                    choices.push(choice);
                }
                require!(budget > 0, "exclude", "these exclusions are too tangled for `combine: pairs`");
            }
        }
        Ok(choices)
    }

    /// Fills the unset axes with the values that cover most new pairs, and backs out of exclusions.
    fn complete(
        &self,
        choice: &mut Choice,
        orders: &[Vec<usize>],
        covered: &HashSet<[usize; 4]>,
        turn: usize,
        budget: &mut usize,
    ) -> bool {
        *budget = budget.saturating_sub(1 + self.exclusions.len() / 8);
        if *budget == 0 || self.is_excluded(choice) {
            return false;
        }
        let Some(axis) = choice.iter().position(|&entry| entry == usize::MAX) else { return true };
        let mut entries = orders[axis].clone();
        entries.rotate_left(turn % orders[axis].len());
        entries.sort_by_cached_key(|&entry| {
            let pair = |(other, &value): (usize, &usize)| {
                if other < axis { [other, value, axis, entry] } else { [axis, entry, other, value] }
            };
            choice.iter().enumerate().filter(|set| covered.contains(&pair(*set))).count()
        });
        let found = entries.into_iter().any(|entry| {
            choice[axis] = entry;
            self.complete(choice, orders, covered, turn, budget)
        });
        if !found {
            choice[axis] = usize::MAX;
        }
        found
    }

    /// What a point's id has after its case's.
    pub fn id_suffix(&self, choice: &Choice) -> String {
        self.axes
            .iter()
            .zip(choice)
            .map(|(axis, &entry)| format!("/{}={}", id_text(&axis.name), axis.entries[entry].label))
            .collect()
    }

    /// Whole images come before their fields, which refine them.
    fn settings(&self, choice: &Choice) -> Vec<(Vec<String>, &Setting)> {
        let all = self.axes.iter().zip(choice).flat_map(|(axis, &entry)| &axis.entries[entry].settings);
        let mut settings: Vec<_> = all.map(|setting| (self.target(&setting.key), setting)).collect();
        settings.sort_by_key(|(target, _)| target.len());
        settings
    }

    fn target(&self, key: &str) -> Vec<String> {
        let (name, field) = key.split_once('.').map_or((key, None), |(name, field)| (name, Some(field)));
        let section = match field {
            _ if self.inputs.iter().any(|input| input == name) => "inputs",
            Some(field) if name == "host" => return vec![name.into(), field.into()],
            Some(_) => "outputs",
            None => "params",
        };
        [section, name].into_iter().chain(field).map(String::from).collect()
    }

    /// The case with one point's settings in place.
    pub fn apply(&self, case: &Value, choice: &Choice) -> Value {
        let mut point = case.clone();
        for (target, setting) in self.settings(choice) {
            let slot = target.iter().fold(&mut point, |parent, key| {
                if !parent.is_object() {
                    *parent = Map::new().into();
                }
                &mut parent[key]
            });
            *slot = setting.value.clone();
        }
        point
    }

    /// Points a problem with a value that the matrix put in at the matrix.
    pub fn blame(&self, mut problem: Problem, choice: &Choice) -> Problem {
        let is_cause = |target: &Vec<String>| {
            let names_nothing =
                problem.path.len() == 2 && problem.message.starts_with("unknown") && target.starts_with(&problem.path);
            problem.path.starts_with(target) || names_nothing
        };
        if let Some((_, setting)) = self.settings(choice).iter().rev().find(|(target, _)| is_cause(target)) {
            problem.path = setting.source.clone();
        }
        if !self.axes.is_empty() {
            problem.message += &format!(" (at {})", &self.id_suffix(choice)[1..]);
        }
        problem
    }
}
