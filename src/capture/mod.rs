//! Turns the launches of a running application into cases, and compares a later run of it with them.
//!
//! `making` joins these steps:
//! 1. `application` runs the command with the `interposer` as an OpenCL layer, which writes to the `spool`.
//! 2. Each launch of the `choice` becomes a `draft`. `code` reads its source, to find a `reading` for each `object`.
//! 3. `replay` makes `trial_runs` of each draft, clears its `leftovers`, lets `rounding` measure its `tolerance`, and
//!    writes it as a `case_file` with the user's `edits`.
//! 4. The `folder` takes the whole capture in, and `summary` says what became of every kernel.
//!
//! For `recheck`, a `rerun` does the first step again, and finds each case's `counterpart` among its launches.

#![cfg(target_os = "linux")]

mod application;
mod arguments;
mod case_file;
mod choice;
mod code;
mod convert;
mod counterpart;
mod draft;
mod edits;
mod folder;
// It is compiled on its own, from `layer.rs`. It is a module here so that it is formatted, linted and tested.
#[cfg(any(test, clippy))]
mod interposer;
mod leftovers;
mod making;
mod needs;
mod object;
mod program;
mod reading;
mod recording;
mod replay;
mod rerun;
mod rounding;
mod shared;
mod spool;
mod summary;
mod tolerance;
mod trial_runs;

pub use counterpart::{Comparer, Comparison};
pub use making::{Request, make};
pub use rerun::Rerun;
