//! Every exit status of clconform.

use std::process::ExitCode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    /// Nothing failed.
    Fine = 0,
    /// A check failed without a waiver, or the assessment has other grounds for failing the run.
    Failed = 1,
    /// Bad input or usage, or the host's own trouble. There is no verdict.
    Error = 2,
    /// There is no OpenCL device, and nothing says that there should be one.
    NoDevice = 3,
    /// Ctrl-C or SIGTERM ended the run early.
    Interrupted = 130,
}

impl Exit {
    pub fn failed_if(has_failed: bool) -> Exit {
        if has_failed { Exit::Failed } else { Exit::Fine }
    }

    /// For a command that has no device to work on. `problems` are broken drivers and missing required devices.
    pub fn without_device(problems: &[String]) -> Exit {
        if problems.is_empty() { Exit::NoDevice } else { Exit::Failed }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit as u8)
    }
}
