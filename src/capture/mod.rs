//! Turns the launches of a running application into cases.
//!
//! 1. `application` runs the command with the `interposer` as an OpenCL layer, which writes to the `spool`.
//! 2. Each recorded launch becomes a `draft`. `code` reads its source, to choose a `reading` and a `tolerance`.
//! 3. `replay` writes each draft as a `case_file`, and tries whether a driver can be held to it.
//! 4. `manifest` and `summary` say what became of every kernel.

#![cfg(target_os = "linux")]

mod application;
mod arguments;
mod case_file;
mod code;
mod convert;
mod draft;
mod folder;
// It is compiled on its own, from `layer.rs`. It is a module here so that it is formatted, linted and tested.
#[cfg(any(test, clippy))]
mod interposer;
mod manifest;
mod needs;
mod probes;
mod program;
mod reading;
mod recording;
mod replay;
mod shared;
mod spool;
pub mod summary;
mod tolerance;

pub use application::{Application, Interrupts};
pub use convert::Converter;
pub use folder::CaptureFolder;
pub use reading::ReadAs;
pub use spool::{Limits, Spool};
