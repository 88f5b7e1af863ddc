//! Reads OpenCL C well enough to tell a kernel's parameters, what it computes with, and how it uses its pointers.
//!
//! It is no compiler: it trusts the source to be valid, since a driver has built it, and passes over what it does not
//! understand. What it finds only names arguments and chooses tolerances, and the replay checks the result.

mod condition;
mod macros;
mod moved;
mod outline;
mod pointers;
mod preprocess;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;

pub use moved::{Direction, Moves, TexelError};
pub use outline::{Code, Element, Parameter, ParameterKind, builtin_type};
pub use preprocess::definitions;
