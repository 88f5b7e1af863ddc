//! Why a check did not run to its end.

use serde::{Deserialize, Serialize};

/// Decisions go by this, and never by a record's `reason`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DriverError {
    /// An OpenCL function returned an error code.
    Call {
        function: String,
        code: i32,
    },
    /// A command was accepted, and its event then gave an error code.
    Command {
        code: i32,
    },
    /// The compiler refused a program. The message is its first error, without the place in the source.
    Build {
        code: i32,
        message: String,
    },
    /// The driver's library cannot be loaded.
    NotLoadable,
    /// A signal ended the process.
    Signal(i32),
    /// The process exited with this status, in the middle of its work or unsuccessfully.
    Exit(i32),
    Timeout,
    /// Only the `reason` tells more.
    Other,
}

impl DriverError {
    /// A refused build, from the compiler's log.
    pub fn of_build(code: i32, log: &str) -> Self {
        static PLACE_AND_LABEL: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(r"(fatal )?error: ([^:]*:\d+\S* ?)?|\S+:\d+\S* ?").unwrap());
        let line = first_error(log).unwrap_or_default();
        DriverError::Build { code, message: PLACE_AND_LABEL.replace_all(line, "").trim().into() }
    }

    /// The error code that a call or a command gave.
    pub fn code(&self) -> Option<i32> {
        match self {
            DriverError::Call { code, .. } | DriverError::Command { code } => Some(*code),
            _ => None,
        }
    }
}

/// The line of a build log that says what is wrong.
pub fn first_error(log: &str) -> Option<&str> {
    log.lines().find(|line| line.contains("error"))
}

#[test]
fn a_refused_build_keeps_the_compilers_words_and_not_the_place() {
    for (log, message) in [
        ("warning: a\nerror: /tmp/x.cl:3:9: unknown type 'half'\nerror: b", "unknown type 'half'"),
        ("<kernel>:12:1: fatal error: 'a.h' file not found", "'a.h' file not found"),
        ("error: my file.cl:1:7: no such name", "no such name"),
        ("", ""),
    ] {
        assert_eq!(DriverError::of_build(-11, log), DriverError::Build { code: -11, message: message.into() });
    }
}
