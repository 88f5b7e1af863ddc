//! The library's entry points.

mod trials;
mod units;
mod variables;

use crate::cli::{self, exit_code};
use crate::driver::serve_if_worker;
use crate::registry::Registry;
use crate::task::Operation;
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs cases as tests, or as the `clconform` command does.
///
/// Workers are this same program started again, so call [`test`](Self::test) or
/// [`command_line`](Self::command_line) first thing in `main`.
#[derive(Default)]
#[must_use]
pub struct Harness {
    registry: Registry,
    paths: Vec<PathBuf>,
    baseline: Option<PathBuf>,
}

impl Harness {
    /// A harness with the built-in operations. Unless it is given [`cases`](Self::cases), it runs the built-in suite.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a case file, or a folder of them, for [`test`](Self::test). Cargo runs tests in the package's folder.
    pub fn cases(mut self, path: impl Into<PathBuf>) -> Self {
        self.paths.push(path.into());
        self
    }

    /// Has [`test`](Self::test) compare with a run folder or a file from `clconform baseline`, so that only what is new
    /// or worse fails. `CLCONFORM_BASELINE` takes its place if that is set.
    pub fn baseline(mut self, path: impl Into<PathBuf>) -> Self {
        self.baseline = Some(path.into());
        self
    }

    /// Lets cases name `O` as their `op`.
    ///
    /// # Panics
    /// If there is an operation of that name already.
    pub fn operation<O: Operation>(mut self) -> Self {
        self.registry.add::<O>();
        self
    }

    /// Runs one test for each case on each device, under `cargo test` or `cargo nextest`, and writes a run folder.
    /// Options come from `CLCONFORM_*` variables, named after the flags of `clconform run`.
    pub fn test(self) -> ExitCode {
        serve_if_worker();
        exit_code(trials::run(&self.registry, self.paths, self.baseline))
    }

    /// Is the `clconform` command, with your operations added.
    pub fn command_line(self) -> ExitCode {
        serve_if_worker();
        exit_code(cli::main(&self.registry))
    }
}
