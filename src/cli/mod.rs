//! The command line, one file a command.

mod accept;
mod baseline;
mod bench;
mod bugs;
mod capture;
mod compare;
mod devices;
mod faults;
mod fuzz;
mod golden;
mod init;
mod list;
mod rank;
mod recheck;
mod report;
mod run;
mod shrink;
mod snapshot;
mod sweep;
mod trend;

use crate::assess::Exit;
use crate::case::spec::{CaseFile, CaseSpec};
use crate::registry::Registry;
use crate::session::without_device;
use crate::terminal::{complain, say};
use anyhow::Result;
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  clconform run                                 the built-in quick tier on every device
  clconform run --tier full --require type:gpu  everything, and fail if the GPU is missing
  clconform run --baseline before.json.gz       what a driver update broke, drifted or slowed
  clconform run --profile standard              qualify the devices
  clconform init my-cases                       start on your own kernels

Exit status: 0 all is well, 1 a failure that is new or worse, 2 bad input or the host's own trouble,
3 no usable OpenCL device, 130 interrupted.";

/// A portable OpenCL conformance suite for image kernels
#[derive(Parser)]
#[command(name = "clconform", version, after_help = EXAMPLES)]
enum Command {
    /// Show the drivers and their devices
    Devices(devices::Options),
    /// Validate cases and print the ids of their checks
    List(crate::session::CaseOptions),
    /// Run cases on the reference and on every device, and write a report
    #[command(
        after_help = "Examples:\n  clconform run --filter clahe/ --device type:gpu\n  clconform run my-cases --out runs/today --repeat 3"
    )]
    Run(crate::session::RunOptions),
    /// Time workloads on every device
    #[command(after_help = "Example:\n  clconform bench --size 3840x2160 --filter /fast/")]
    Bench(bench::Options),
    /// Show what changed between two runs
    #[command(after_help = "Example:\n  clconform compare before.json.gz reports/latest --out changes")]
    Compare(compare::Options),
    /// Save a run as one small file to compare with later
    #[command(after_help = "Example:\n  clconform baseline reports/latest --out before.json.gz")]
    Baseline(baseline::Options),
    /// Write waivers that excuse a run's failures for as long as they get no worse
    #[command(after_help = "Example:\n  clconform accept reports/latest --out waivers.yaml")]
    Accept(accept::Options),
    /// Merge shards and machines into one run with its report
    #[command(after_help = "Example:\n  clconform report shard-1 shard-2 shard-3 --out whole")]
    Report(report::Options),
    /// Plot one device over several runs
    #[command(after_help = "Example:\n  clconform trend reports/2026-* --out trend")]
    Trend(trend::Options),
    /// Look for miscompiles with generated programs, and cut down those that fail
    #[command(
        after_help = "Examples:\n  clconform fuzz --programs 1000 --seed 7 --out found\n  clconform fuzz --for 10m --device type:gpu"
    )]
    Fuzz(fuzz::Options),
    /// Cut a failing check down to a small case and a standalone C program
    #[command(after_help = "Example:\n  clconform shrink reports/latest dst.pitch=tight/src.channels=1 --out bug")]
    Shrink(shrink::Options),
    /// Write each distinct bug of a run for its vendor, with a small C program
    #[command(after_help = "Example:\n  clconform bugs reports/latest --out bugs --for my-cases")]
    Bugs(bugs::Options),
    /// Save the outputs that cases with `expect: snapshot` are judged against
    #[command(after_help = "Example:\n  clconform snapshot my-cases --device type:gpu")]
    Snapshot(snapshot::Options),
    /// Run an application, and save its kernel launches as cases
    #[command(after_help = "Example:\n  clconform capture --out my-app -- ffmpeg ...")]
    Capture(capture::Options),
    /// Run an application again, and say whether it does what it did when it was captured
    #[command(after_help = "Example:\n  clconform recheck my-app -- ffmpeg ...")]
    Recheck(recheck::Options),
    /// Try every input of a one-argument f32 built-in function
    #[command(after_help = "Example:\n  clconform sweep exp --device type:gpu")]
    Sweep(sweep::Options),
    /// Check the reference against its golden digests, or write them
    Golden(golden::Options),
    /// Inject known faults, and show which cases catch each
    #[command(after_help = "Examples:\n  clconform faults --filter barrier\n  clconform faults --mutants 500 --seed 1")]
    Faults(faults::Options),
    /// Rank cases by what they catch for each second of a cold run, to choose their tier
    #[command(after_help = "Example:\n  clconform rank --faults catalogue --faults mutants --driver pocl.icd")]
    Rank(rank::Options),
    /// Write a starter case and kernel
    Init(init::Options),
    /// Print the JSON Schema of case files, for editors
    Schema,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// Prints a command's error, if it ended in one.
pub fn exit_code(result: Result<Exit>) -> ExitCode {
    let exit = result.unwrap_or_else(|error| {
        complain("error:", format!("{error:#}"));
        Exit::Error
    });
    exit.into()
}

pub fn main(registry: &Registry) -> Result<Exit> {
    match Command::parse() {
        Command::Devices(options) => devices::main(options),
        Command::List(options) => list::main(options, registry),
        Command::Run(options) => run::main(options, registry),
        Command::Bench(options) => bench::main(options, registry),
        Command::Compare(options) => compare::main(options),
        Command::Baseline(options) => baseline::main(options),
        Command::Accept(options) => accept::main(options),
        Command::Report(options) => report::main(options, registry),
        Command::Trend(options) => trend::main(options),
        Command::Fuzz(options) => fuzz::main(options, registry),
        Command::Shrink(options) => shrink::main(options, registry),
        Command::Bugs(options) => bugs::main(options, registry),
        Command::Snapshot(options) => snapshot::main(options, registry),
        Command::Capture(options) => capture::main(options, registry),
        Command::Recheck(options) => recheck::main(options, registry),
        Command::Sweep(options) => sweep::main(options, registry),
        Command::Golden(options) => golden::main(options, registry),
        Command::Faults(options) => faults::main(options, registry),
        Command::Rank(options) => rank::main(options, registry),
        Command::Init(options) => init::main(options),
        Command::Schema => {
            say!("{}", serde_json::to_string_pretty(&schemars::schema_for!(CaseFile<CaseSpec>))?);
            Ok(Exit::Fine)
        }
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "clconform", &mut script);
            say!("{}", String::from_utf8(script)?);
            Ok(Exit::Fine)
        }
    }
}
