//! Generated programs, which look for miscompiles. docs/fuzz.md says what they hold and what they demand.
//!
//! [`Outline`] settles a program's shape from a seed, and `generate` writes its [`tree`]. That one tree is printed as
//! OpenCL C and run by `evaluate`, which also refuses whatever has no certain result. `reduce` cuts a tree down.

mod as_case;
mod constructs;
mod evaluate;
mod generate;
mod print;
#[cfg(test)]
mod quick_tier;
mod reduce;
mod task;
#[cfg(test)]
mod tests;
pub mod tree;
mod well_formed;

pub use constructs::Constructs;
pub use evaluate::Solved;
pub use generate::Outline;
pub use reduce::Verdict;
pub use task::{NAME, VERSION};

use crate::plan::Math;
use crate::task::Definition;

pub fn definitions() -> Vec<Definition> {
    vec![Definition::new(NAME, &[], task::prepare)]
}

/// What the built-in cases and `fuzz` write a seed's program for. Most applications build with no math option.
pub fn math_of(seed: u64) -> Math {
    match seed % 10 {
        7 | 8 => Math::Strict,
        9 => Math::Relaxed,
        _ => Math::Default,
    }
}
