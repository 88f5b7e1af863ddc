//! From YAML files to points. Only `yaml` knows serde_yaml.

mod input;
pub mod kernel;
mod matrix;
mod point;
pub mod spec;
mod suite;
#[cfg(test)]
mod tests;
pub mod yaml;

pub use point::{Check, Context, Point};
pub use spec::Tier;
pub use suite::{Case, Suite};
