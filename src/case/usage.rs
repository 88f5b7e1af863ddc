//! Finds what a case sets and nothing uses.

use super::Point;
use super::matrix::{Axis, Matrix};
use crate::names::unknown;
use crate::problem::Problem;
use std::collections::BTreeSet;

/// The names that any point of one case uses.
#[derive(Default)]
pub struct Usage {
    names: BTreeSet<String>,
    /// A reference command is given every parameter and input, and may use any of them.
    has_command: bool,
}

impl Usage {
    pub fn add(&mut self, point: &Point) {
        if !point.used_names.is_subset(&self.names) {
            self.names.extend(point.used_names.iter().cloned());
        }
        self.has_command |= matches!(point.judge, super::Judge::Command(_));
    }

    /// A key that nothing uses would make one check pass under many ids.
    pub fn check_matrix(&self, matrix: &Matrix) -> Result<(), Problem> {
        for axis in &matrix.axes {
            // Within an axis that changes what the kernel does, other keys may be meant for the command alone.
            if self.has_command && axis.settings().any(|setting| self.unused_name(matrix, &setting.key).is_none()) {
                continue;
            }
            self.check_axis(matrix, axis)?;
        }
        Ok(())
    }

    fn check_axis(&self, matrix: &Matrix, axis: &Axis) -> Result<(), Problem> {
        for setting in axis.settings() {
            if let Some(name) = self.unused_name(matrix, &setting.key) {
                let message = format!(
                    "nothing in the kernel's options, sizes or arguments uses `{name}`, so the matrix would repeat one \
                     check: {}",
                    unknown("name", &name, self.names.iter().map(String::as_str))
                );
                return Err(Problem { path: setting.source.clone(), message });
            }
        }
        Ok(())
    }

    /// The parameter or input that a key of the matrix sets, if nothing uses it.
    fn unused_name(&self, matrix: &Matrix, key: &str) -> Option<String> {
        match &*matrix.target(key) {
            [section, name, ..] if (section == "params" || section == "inputs") && !self.names.contains(name) => {
                Some(name.clone())
            }
            _ => None,
        }
    }

    /// A warning for each of `params` that nothing uses.
    pub fn warnings<'a>(&self, params: impl Iterator<Item = &'a String>) -> Vec<Problem> {
        if self.has_command {
            return Vec::new();
        }
        let warning = |name: &String| Problem {
            path: vec!["params".into(), name.clone()],
            message: format!("nothing uses the parameter `{name}`"),
        };
        params.filter(|name| !self.names.contains(*name)).map(warning).collect()
    }
}
