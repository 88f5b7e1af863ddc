//! OpenCL C's built-in functions. `table/` has a row for each, and kernels, arguments and cases follow from the rows.
//!
//! A check draws its arguments (`values`), writes its kernel (`source`), works out for each `call` which results
//! conform (`answer`), keeps where the errors were largest (`tally`), and sorts the wrong calls (`harm`).

mod answer;
mod answers;
mod call;
pub mod coverage;
mod function;
mod harm;
mod limit;
mod overload;
mod random;
mod source;
mod specials;
#[cfg(test)]
mod suite;
mod sweep;
mod table;
mod tally;
mod task;
#[cfg(test)]
mod tests;
mod values;
mod wide;
mod written;

pub use sweep::Sweep;
pub use tally::Tally;

use crate::task::Definition;

pub const DEFINITIONS: [Definition; 1] = [Definition::new("builtin", &[], task::prepare)];
