//! Oclgrind's settings and its findings. `plan::Handling` has what it needs of a plan.

use super::Startup;
use std::process::Command;

/// The checks that are on unless the user sets their variable to something other than 1.
const CHECKS: [(&str, &str); 2] = [("OCLGRIND_DATA_RACES", "data races"), (UNINITIALISED, "uninitialised values")];
const UNINITIALISED: &str = "OCLGRIND_UNINITIALIZED";
/// These would send findings elsewhere, silence them, leave out work-groups, or wait for a keyboard.
const HARMFUL_SETTINGS: [&str; 4] = ["OCLGRIND_LOG", "OCLGRIND_MAX_ERRORS", "OCLGRIND_QUICK", "OCLGRIND_INTERACTIVE"];

pub fn configure(worker: &mut Command, startup: Startup) {
    for variable in HARMFUL_SETTINGS {
        worker.env_remove(variable);
    }
    for (variable, _) in CHECKS {
        worker.env(variable, std::env::var_os(variable).unwrap_or("1".into()));
    }
    if startup.reports_equal_writes {
        worker.env("OCLGRIND_UNIFORM_WRITES", "1");
    }
    if !startup.tracks_uninitialised {
        worker.env_remove(UNINITIALISED);
    }
}

/// A warning for each check that the user has switched off.
pub fn checks_that_are_off() -> Vec<String> {
    let mut warnings = Vec::new();
    for (variable, what) in CHECKS {
        if std::env::var_os(variable).is_some_and(|value| value != "1") {
            warnings.push(format!("Oclgrind's check for {what} is off, because {variable} is not 1"));
        }
    }
    warnings
}

/// A finding is one line on stderr, and indented lines that say where. A kernel's `printf` goes to stdout.
pub fn first_finding(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let start = lines.windows(2).position(|pair| !pair[0].is_empty() && pair[1].starts_with('\t'))?;
    let place = lines[start..].iter().find(|line| line.contains("At line")).map_or("", |line| line.trim());
    Some(format!("Oclgrind: {} {place}", lines[start]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_is_told_with_its_place() {
        let stderr =
            "\nInvalid read of size 4\n\tKernel: k\n\tAt line 3 of input.cl:\n\t  x\n\nInvalid write\n\tKernel: k\n";
        assert_eq!(first_finding(stderr).unwrap(), "Oclgrind: Invalid read of size 4 At line 3 of input.cl:");
        assert_eq!(first_finding("1 warning generated.\n"), None);
    }
}
