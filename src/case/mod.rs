//! From YAML files to points.

mod input;
pub mod kernel;
mod matrix;
mod point;
pub mod spec;
mod suite;
#[cfg(test)]
mod tests;
mod tolerance;

pub use point::{Check, Context, Point};
pub use spec::Tier;
pub use suite::{Case, Suite};
pub use tolerance::{Tolerance, rank};
