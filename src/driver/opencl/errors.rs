//! The errors of OpenCL, in types that keep their facts until the worker reports them.

use crate::record::{DriverError, first_error};
use anyhow::Result;
use opencl3::error_codes::ClError;
use regex::Regex;
use std::sync::LazyLock;

#[derive(Debug, thiserror::Error)]
#[error("{function}")]
pub struct CallFailure {
    pub function: &'static str,
    #[source]
    pub code: ClError,
}

#[derive(Debug, thiserror::Error)]
#[error("{command} ended with status {code} ({})", ClError(*code))]
pub struct CommandFailure {
    pub command: String,
    pub code: i32,
}

#[derive(Debug, thiserror::Error)]
#[error("{file} does not build ({}): {}", ClError(*code), summary(log))]
pub struct BuildFailure {
    pub file: String,
    pub code: i32,
    pub log: String,
}

/// PoCL copies each source to a file with a random name, which would make the records of two runs differ.
fn summary(log: &str) -> String {
    static COPY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[^: ][^:]*tempfile[_-][\w-]+\.cl").unwrap());
    COPY.replace(first_error(log).unwrap_or("see the log"), "<source>").into()
}

#[derive(Debug, thiserror::Error)]
#[error("the library cannot be loaded")]
pub struct NotLoadable;

/// What a worker tells its parent of a request that failed.
#[derive(Debug, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error("{reason}")]
pub struct FailedRequest {
    pub error: DriverError,
    pub reason: String,
    /// The build log.
    pub log: String,
}

impl FailedRequest {
    pub fn of(error: &anyhow::Error) -> Self {
        let reason = format!("{error:#}");
        if let Some(BuildFailure { code, log, .. }) = error.downcast_ref() {
            return FailedRequest { error: DriverError::of_build(*code, log), reason, log: log.clone() };
        }
        if let Some(FailedRequest { error, log, .. }) = error.downcast_ref() {
            return FailedRequest { error: error.clone(), reason, log: log.clone() };
        }
        let error = if let Some(CallFailure { function, code }) = error.downcast_ref() {
            DriverError::Call { function: function.to_string(), code: code.0 }
        } else if let Some(CommandFailure { code, .. }) = error.downcast_ref() {
            DriverError::Command { code: *code }
        } else if error.is::<NotLoadable>() {
            DriverError::NotLoadable
        } else {
            DriverError::Other
        };
        FailedRequest { error, reason, log: String::new() }
    }
}

/// The code that a function returned, if that is what went wrong.
pub fn code_of(error: &anyhow::Error) -> Option<i32> {
    error.downcast_ref::<CallFailure>().map(|failure| failure.code.0)
}

/// For the results of `opencl3`'s wrappers, which do not say what they called.
pub trait OfFunction<T> {
    fn of_function(self, function: &'static str) -> Result<T>;
}

impl<T> OfFunction<T> for Result<T, ClError> {
    fn of_function(self, function: &'static str) -> Result<T> {
        self.map_err(|code| CallFailure { function, code }.into())
    }
}

#[test]
fn the_function_and_its_code_are_found_under_any_context() {
    use anyhow::Context;
    let error = Err::<(), _>(ClError(-5)).of_function("clFinish").context("on the second thread").unwrap_err();
    let failed = FailedRequest::of(&error);
    assert_eq!(failed.error, DriverError::Call { function: "clFinish".into(), code: -5 });
    assert_eq!(failed.reason, "on the second thread: clFinish: CL_OUT_OF_RESOURCES");
}

#[test]
fn a_refused_build_does_not_name_the_drivers_copy_of_the_source() {
    for (log, wanted) in [
        ("error: /my cache/pocl/tempfile_B4V3A4.cl:2:2: no such name", "error: <source>:2:2: no such name"),
        ("error: my kernel.cl:2:2: no such name", "error: my kernel.cl:2:2: no such name"),
    ] {
        assert_eq!(summary(log), wanted);
    }
}
