//! What a capture tells the user. All of it goes to stderr, since stdout is the application's.

use super::recording::{FailedBuild, Recording, call_text, status_text};
use crate::store::capture::{Ending, KernelEntry, Manifest};
use std::io::Write;
use std::path::Path;

const SHOWN_BUILDS: usize = 3;
const SHOWN_LOG_LINES: usize = 30;

pub(super) fn note(text: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{text}").ok();
}

/// The table of kernels, and each thing that is not captured or not judged.
pub fn print(manifest: &Manifest, recording: &Recording) {
    print_table(manifest);
    for (name, kernel) in &manifest.kernels {
        for (reason, count) in &kernel.not_captured {
            note(format!("Not captured: {name} ({count} of its launches): {reason}"));
        }
        for case in &kernel.cases {
            if let Some(reason) = &case.not_judged {
                note(format!("Not judged: {}: {reason}", case.name));
            }
        }
    }
    for call in &recording.failed_calls {
        note(format!("Failed call: {}", call_text(call)));
    }
    for text in failed_builds(recording.failed_builds.iter().filter(|build| build.is_recovered)) {
        note(format!("The application went on using OpenCL after {text}"));
    }
}

/// `folder` is where the capture is now.
pub fn print_outcome(manifest: &Manifest, folder: &Path) {
    let cases = manifest.cases().count();
    let judged = manifest.cases().filter(|case| case.not_judged.is_none()).count();
    let kernels = manifest.kernels.values().filter(|kernel| !kernel.cases.is_empty()).count();
    let sizes = manifest.files.iter().filter_map(|file| folder.join(file).metadata().ok());
    let megabytes = sizes.map(|file| file.len()).sum::<u64>() as f64 / 1e6;
    let path = folder.display().to_string();
    note(format!("Captured {cases} cases of {kernels} kernels in {path} ({megabytes:.1} MB); {judged} are judged."));
    let path = shlex::try_quote(&path).unwrap_or_default();
    note(format!("To run the application against them: clconform recheck {path} -- COMMAND"));
    note(format!("To replay them without it: clconform run {path}"));
}

fn print_table(manifest: &Manifest) {
    let Some(longest) = manifest.kernels.keys().map(String::len).max() else { return };
    let width = longest.max("Kernel".len());
    note(format!("\n{:width$}  Launches  Cases  Judged  Left out", "Kernel"));
    for (name, kernel) in &manifest.kernels {
        let judged = kernel.cases.iter().filter(|case| case.not_judged.is_none()).count();
        let row =
            format!("{name:width$}  {:8}  {:5}  {judged:6}  {}", kernel.launches, kernel.cases.len(), left_out(kernel));
        note(row.trim_end());
    }
    note("");
}

fn left_out(kernel: &KernelEntry) -> String {
    let causes = [
        (kernel.alike, "alike"),
        (kernel.over_launch_limit, "over --launches"),
        (kernel.over_size_limit, "over --max-size"),
        (kernel.filtered_out, "by --filter"),
        (kernel.not_captured.values().sum(), "not captured"),
    ];
    let counted = causes.into_iter().filter(|(count, _)| *count > 0);
    Vec::from_iter(counted.map(|(count, cause)| format!("{count} {cause}"))).join(", ")
}

/// Each reason for which the capture fails.
pub fn failures(manifest: &Manifest, recording: &Recording) -> Vec<String> {
    let mut failures = failed_builds(recording.failed_builds.iter().filter(|build| !build.is_recovered));
    if recording.processes == 0 {
        failures.push(
            "no kernel ran, as far as can be seen: no OpenCL loader took the capture's layer.\n\
             Either the command never started OpenCL or found no driver, or its loader ignores OPENCL_LAYERS.\n\
             The loader in pyopencl's wheel does: for such a one, add --system-loader."
                .into(),
        );
    } else if manifest.kernels.values().all(|kernel| kernel.launches == 0) {
        let has_cause = !recording.failed_builds.is_empty() || !recording.failed_calls.is_empty();
        let hint = if has_cause { "" } else { ", though no call failed. It may not accept this kind of device" };
        failures.push(format!("no kernel ran: the application started OpenCL and then did without it{hint}"));
    } else if manifest.cases().next().is_none() {
        failures.push("kernels ran, but no launch was captured: the table says why".into());
    } else if manifest.cases().all(|case| case.not_judged.is_some()) {
        failures.push("no case is judged, so a wrong result would go unseen".into());
    }
    if recording.lost > 0 {
        failures.push(format!(
            "{} records could not be written, so launches are missing: is the disk full?",
            recording.lost
        ));
    }
    if let Ending::Failed(ended) = &manifest.ending {
        failures.push(format!("the command ended with {ended}"));
    }
    if recording.refused_binaries > 0 && !failures.is_empty() {
        failures.push(format!(
            "the capture refused {} program binaries, to get their source. If the application has none, add \
             --binaries accept",
            recording.refused_binaries
        ));
    }
    failures
}

fn failed_builds<'a>(builds: impl Iterator<Item = &'a FailedBuild>) -> Vec<String> {
    let builds = Vec::from_iter(builds);
    let mut failures = Vec::new();
    for build in builds.iter().take(SHOWN_BUILDS) {
        let status = status_text(build.status);
        let mut lines = vec![format!("a program did not build: {} returned {status}", build.call)];
        lines.push(format!("  options: {}", build.options));
        // Warnings may fill the log before its first error.
        let log = Vec::from_iter(build.log.trim().lines());
        let first_error = log.iter().position(|line| line.contains("error")).unwrap_or(0);
        let start = first_error.min(log.len().saturating_sub(SHOWN_LOG_LINES));
        lines.extend(log[start..].iter().take(SHOWN_LOG_LINES).map(|line| format!("  {line}")));
        failures.push(lines.join("\n"));
    }
    if builds.len() > SHOWN_BUILDS {
        failures.push(format!("{} more programs did not build", builds.len() - SHOWN_BUILDS));
    }
    failures
}
