//! Drives the real binary. Tests that break kernels on purpose run on PoCL only, and are ignored without it.

mod blame;
mod browser;
mod builtins;
mod capture;
mod capture_stored;
mod capture_verdicts;
mod causes;
mod chromium;
mod fuzz;
mod history;
mod host;
mod images;
mod input;
mod isolation;
mod known_bugs;
mod language;
mod limits;
mod long_use;
mod manual;
mod operations;
mod own_kernels;
mod pages;
mod recheck;
mod releases;
mod remote;
mod simulator;
mod snapshots;
mod support;
mod timings;
mod updates;
mod users_files;
mod verdicts;

use libtest_mimic::{Arguments, Trial};

fn main() -> std::process::ExitCode {
    if std::env::var_os(support::AS_HARNESS).is_some() {
        let mut harness = clconform::Harness::new();
        if std::path::Path::new(support::HARNESS_BASELINE).exists() {
            harness = harness.baseline(support::HARNESS_BASELINE);
        }
        return harness.test();
    }
    // Asking clconform would turn these tests into ignored ones as soon as `devices` broke.
    let vendors = std::env::var("OPENCL_VENDOR_PATH").unwrap_or("/etc/OpenCL/vendors".into());
    let has_pocl = std::path::Path::new(&vendors).join("pocl.icd").exists();
    let has_chromium = std::process::Command::new("chromium").arg("--version").output().is_ok();
    let groups = [
        (input::TESTS, true),
        (manual::TESTS, true),
        (isolation::TESTS, has_pocl),
        (own_kernels::TESTS, has_pocl),
        (history::TESTS, has_pocl),
        (releases::TESTS, has_pocl),
        (remote::TESTS, has_pocl),
        (builtins::TESTS, has_pocl),
        (known_bugs::TESTS, has_pocl),
        (language::TESTS, has_pocl),
        (capture::TESTS, has_pocl),
        (capture_stored::TESTS, has_pocl),
        (capture_verdicts::TESTS, has_pocl),
        (recheck::TESTS, has_pocl),
        (causes::TESTS, has_pocl),
        (host::TESTS, has_pocl),
        (long_use::TESTS, has_pocl),
        (limits::TESTS, has_pocl && has_chromium),
        (images::TESTS, has_pocl),
        (operations::TESTS, has_pocl),
        (snapshots::TESTS, has_pocl),
        (timings::TESTS, has_pocl),
        (users_files::TESTS, has_pocl),
        (updates::TESTS, has_pocl),
        (verdicts::TESTS, has_pocl),
        (blame::TESTS, has_pocl),
        (simulator::TESTS, has_pocl && std::path::Path::new(support::OCLGRIND).exists()),
        (fuzz::TESTS, has_pocl && std::path::Path::new(support::OCLGRIND).exists()),
        (pages::TESTS, has_pocl && has_chromium),
        (browser::TESTS, has_pocl && has_chromium),
    ];
    let trials = groups.into_iter().flat_map(|(tests, can_run)| {
        tests.iter().map(move |&(name, test)| {
            let run = move || {
                test();
                Ok(())
            };
            Trial::test(name, run).with_ignored_flag(!can_run)
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
