//! A portable OpenCL conformance suite for image kernels.
//!
//! Most people use the `clconform` command. As a library it runs your own cases under `cargo test`: give a
//! test target `harness = false`, and this as its whole source.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     clconform::Harness::new().cases("cases").test()
//! }
//! ```
//!
//! [`Operation`] adds an operation with a reference of your own.

#![warn(missing_docs)]
// Some code serves only `capture` and `recheck`, which need Linux.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]
#![allow(clippy::needless_doctest_main)]
#![warn(clippy::undocumented_unsafe_blocks)]
// Only the modules that hold references are kept from the maths in clippy.toml.
#![allow(clippy::disallowed_methods)]

#[cfg(test)]
mod api_tests;
mod assess;
mod bench;
mod bugs;
mod capture;
mod case;
mod cli;
mod digest;
mod driver;
mod execute;
mod faults;
#[warn(clippy::disallowed_methods)]
mod features;
mod folder;
mod fuzz;
#[warn(clippy::disallowed_methods)]
mod generated;
mod harness;
mod judge;
#[cfg(test)]
mod layers_test;
mod lexer;
mod limits;
mod mingw_maths;
mod names;
#[warn(clippy::disallowed_methods)]
mod ops;
mod paths;
#[warn(clippy::disallowed_methods)]
mod pixels;
mod plan;
#[cfg(test)]
mod plan_tests;
mod problem;
mod record;
mod registry;
mod report;
mod session;
mod shell;
mod shrink;
mod store;
#[cfg(test)]
mod suite_tests;
mod sweep;
#[warn(clippy::disallowed_methods)]
mod task;
mod terminal;
mod written;
mod yaml;

pub use harness::Harness;
pub use pixels::{Depth, Image, Sample, Shape};
pub use task::Operation;
