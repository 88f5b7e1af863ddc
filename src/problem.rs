//! A mistake in a user's file, with the keys that lead to it.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

#[derive(Clone, Debug)]
pub struct Problem {
    pub path: Vec<String>,
    pub message: String,
}

impl Problem {
    /// `path` holds keys and list indices, joined by dots.
    pub fn at(path: &str, message: impl ToString) -> Self {
        Problem { path: Vec::new(), message: message.to_string() }.under(path)
    }

    pub fn under(mut self, parent: &str) -> Self {
        self.path.splice(0..0, parent.split('.').filter(|key| !key.is_empty()).map(String::from));
        self
    }
}

/// Returns a `Problem` at `path` unless the condition holds.
macro_rules! require {
    ($condition:expr, $path:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::problem::Problem::at(&$path, format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// Reads a typed value, and says where and why it does not fit.
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
            Segment::Unknown => None,
        });
        Problem { path: path.collect(), message: reworded(&error.inner().to_string()) }
    })
}

/// Serde's message in a case writer's words, with the nearest valid name for an unknown one.
fn reworded(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let is_unknown = message.starts_with("unknown field") || message.starts_with("unknown variant");
    let wants_text = message.starts_with("invalid type") && message.contains("`, expected a string");
    match quoted.next() {
        Some(given) if is_unknown => crate::names::unknown("key", given, quoted),
        Some(given) if wants_text => {
            format!("expected a string: quote {given}, as \"{given}\", or YAML takes it for another type")
        }
        _ => message
            .replace("missing field", "missing key")
            .replace("expected usize", "expected a whole number, 0 or more")
            .replace("expected u64", "expected a whole number, 0 or more")
            .replace("expected i32", "expected a whole number of 32 bits")
            .replace("expected f64", "expected a finite number"),
    }
}
