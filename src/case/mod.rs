//! From YAML files to points.

mod check;
pub mod command;
pub mod data;
mod input;
mod judge;
pub mod kernel;
mod loader;
mod matrix;
mod number;
mod outputs;
mod point;
mod resolve;
pub mod snapshot;
pub mod spec;
mod suite;
#[cfg(test)]
mod tests;
mod tolerance;
pub mod unused;
mod usage;

pub use check::Check;
pub use judge::Judge;
pub use point::Point;
pub use resolve::CUSTOM;
pub use resolve::Context;
pub use spec::Tier;
pub use suite::{Case, Suite};
pub use tolerance::{Tolerance, rank};
