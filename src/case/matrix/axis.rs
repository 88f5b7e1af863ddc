//! One axis of a matrix, and how its values stand in an id.

use crate::pixels::Border;
use crate::problem::Problem;
use serde_json::Value;
use std::collections::{BTreeSet, HashSet};

/// One value that a point puts into its case.
pub struct Setting {
    pub key: String,
    pub value: Value,
    /// Where the file says so.
    pub source: Vec<String>,
}

pub struct Entry {
    pub label: String,
    pub settings: Vec<Setting>,
}

pub struct Axis {
    pub name: String,
    pub entries: Vec<Entry>,
}

/// Text as it may stand in an id, where commas, spaces, brackets and slashes must not.
pub fn id_text(text: &str) -> String {
    let is_barred = |c: char| c.is_whitespace() || c.is_control() || ",()[]{}<>/\\'\"`$&|;*?".contains(c);
    text.replace(is_barred, "_")
}

/// The same for every spelling of one value.
pub fn label(key: &str, value: &Value) -> String {
    match value {
        Value::Array(items) => Vec::from_iter(items.iter().map(|item| label(key, item))).join("x"),
        Value::Object(fields) => {
            let field_label = |(key, value): (&String, &Value)| format!("{}-{}", id_text(key), label(key, value));
            Vec::from_iter(fields.iter().map(field_label)).join("+")
        }
        Value::String(text) if key.ends_with(".file") => id_text(text),
        Value::String(text) => match text.parse::<Border>() {
            Ok(border) if key == "border" => border.to_string(),
            _ => id_text(&text.to_lowercase()),
        },
        Value::Number(number) if number.is_f64() => number.to_string().trim_end_matches(".0").into(),
        other => other.to_string(),
    }
}

impl Axis {
    pub fn parse(name: &str, values: &Value) -> Result<Self, Problem> {
        let path = |below: &[&str]| Vec::from_iter(["matrix", name].iter().chain(below).map(|key| key.to_string()));
        let problem = |message: String| Err(Problem { path: path(&[]), message });
        let setting = |key: &str, value: &Value, below: &[&str]| Setting {
            key: key.into(),
            value: value.clone(),
            source: path(below),
        };
        let mut entries = Vec::new();
        match values {
            Value::Array(values) => {
                for (index, value) in values.iter().enumerate() {
                    let settings = vec![setting(name, value, &[&index.to_string()])];
                    entries.push(Entry { label: label(name, value), settings });
                }
            }
            Value::Object(groups) => {
                for (group, fields) in groups {
                    let Value::Object(fields) = fields else {
                        return problem(format!("`{group}` must be a mapping of settings"));
                    };
                    let settings = fields.iter().map(|(key, value)| setting(key, value, &[group, key])).collect();
                    entries.push(Entry { label: id_text(group), settings });
                }
            }
            _ => return problem(format!("the axis `{name}` must be a list of values, or named groups of settings")),
        }
        if entries.is_empty() {
            return problem(format!("the axis `{name}` is empty"));
        }
        let mut seen = HashSet::new();
        if let Some(twice) = entries.iter().find(|entry| !seen.insert(&entry.label)) {
            return problem(format!("the axis `{name}` has the value `{}` twice", twice.label));
        }
        Ok(Axis { name: name.into(), entries })
    }

    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.entries.iter().flat_map(|entry| &entry.settings)
    }

    pub fn keys(&self) -> BTreeSet<&str> {
        self.settings().map(|setting| setting.key.as_str()).collect()
    }

    /// The entries that give `key` this value. The key is the axis's own name, or a setting inside its groups.
    pub fn entries_with(&self, key: &str, value: &Value) -> Vec<usize> {
        let wanted = label(key, value);
        let is_match = |entry: &Entry| {
            if self.name == key {
                return entry.label.eq_ignore_ascii_case(&wanted);
            }
            entry.settings.iter().any(|setting| setting.key == key && label(key, &setting.value) == wanted)
        };
        (0..self.entries.len()).filter(|&index| is_match(&self.entries[index])).collect()
    }
}
