use super::Exit;
use crate::case::Suite;
use crate::names::counted;
use crate::registry::Registry;
use crate::report::write_bugs;
use crate::session::{DeviceOptions, seconds};
use crate::shrink::Overrides;
use crate::shrink::bugs::{DistinctBug, Reproducer, Reproduction, distinct_bugs, mark_cases};
use crate::store::{Run, RunFolder};
use crate::terminal::{complain, progress_bar, say};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Options {
    /// The run folder
    run: PathBuf,
    /// The folder for the page, and for a folder for each bug
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Mark the bugs that these cases, or this capture, can meet
    #[arg(long = "for", value_name = "PATHS", num_args = 1..)]
    cases: Vec<PathBuf>,
    /// Stop cutting one bug's check after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    time_limit: Duration,
    #[command(flatten)]
    devices: DeviceOptions,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let run = Run::open(&options.run)?;
    let mut bugs = distinct_bugs(&run, &options.devices.device)?;
    if !options.cases.is_empty() {
        mark_cases(&mut bugs, &Suite::load(&options.cases, registry)?, &run.info);
    }
    let folder = RunFolder::claim(Some(&options.out), &[&options.run])?;
    folder.ensure_no_run()?;

    let overrides = Overrides { choice: options.devices.choice(), timeout: options.devices.timeout };
    let reproduction = Reproduction::new(&bugs, &run, overrides, registry)?;
    let bar = progress_bar("bugs", bugs.len());
    let reproducers =
        reproduction.write(&folder.written, options.time_limit, options.devices.jobs(), |bug, result| {
            bar.suspend(|| print(bug, result));
            bar.inc(1);
        })?;
    bar.finish_and_clear();

    write_bugs(&bugs, &reproducers, &run.info, &options.cases, &folder.path)?;
    say!("{}. Report: {}", counted(bugs.len(), "distinct bug"), folder.path.join("index.html").display());
    if reproduction.lacks_every_device() {
        complain("error:", "this machine has none of the devices, so there are no programs: --driver names a driver");
        return Ok(Exit::NoDevice);
    }
    Ok(Exit::Fine)
}

fn print(bug: &DistinctBug, reproducer: &Reproducer) {
    let program = match reproducer {
        Reproducer::Written { shows_fault: Some(true), .. } => "its C program shows the fault".into(),
        Reproducer::Written { shows_fault: Some(false), .. } => "its C program does NOT show the fault".into(),
        Reproducer::Written { shows_fault: None, .. } => "its C program could not be tried".into(),
        Reproducer::NoDevice => "no C program, as this machine does not have the device".into(),
        Reproducer::NotWritten { reason } => format!("no C program, as {reason}"),
    };
    let cases = if bug.met_by.is_empty() {
        String::new()
    } else {
        format!("; {} can meet it", counted(bug.met_by.len(), "case"))
    };
    say!("{:<14} {}: {program}{cases}", bug.impact.words(), bug.name);
}
