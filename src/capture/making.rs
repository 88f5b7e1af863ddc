//! The `capture` command, from start to end.

use super::application::{Application, Interrupts};
use super::convert::Converter;
use super::folder::CaptureFolder;
use super::program::{Program, source_digest};
use super::reading::ReadAs;
use super::recording::FailedBuild;
use super::spool::Spool;
use super::summary;
use crate::assess::Exit;
use crate::driver::discover;
use crate::registry::Registry;
use crate::store::capture::{Ending, Failed, Manifest, Settings};
use crate::terminal::{complain, warn};
use anyhow::{Result, anyhow};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

pub struct Request {
    pub out: PathBuf,
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// The values of `--driver`.
    pub drivers: Vec<String>,
    pub settings: Settings,
    pub read_as: Vec<String>,
    pub timeout: Duration,
    pub jobs: usize,
}

pub fn make(request: Request, registry: &Registry) -> Result<Exit> {
    let Request { out, command, drivers, settings, timeout, jobs, .. } = &request;
    let parse = |text: &String| text.parse().map_err(|why| anyhow!("--read-as {text}: {why}"));
    let read_as: Vec<ReadAs> = request.read_as.iter().map(parse).collect::<Result<_>>()?;
    let folder = CaptureFolder::claim(out)?;
    let named = if drivers.is_empty() { Default::default() } else { discover(drivers, *timeout)? };
    if !drivers.is_empty() && named.devices.is_empty() {
        for driver in &named.drivers {
            complain("FAILED:", format!("no kernel can run on {}: {}", driver.origin, driver.reason));
        }
        return Ok(Exit::Failed);
    }

    let interrupts = &Interrupts::catch()?;
    let spool = &Spool::create(&folder.spool(), settings, true)?;
    let drivers = named.drivers.iter().map(|driver| driver.library.clone()).collect();
    let ended = Application { command, drivers, settings }.run(spool, interrupts)?;
    let recording = spool.read()?;

    let mut manifest = Manifest::new();
    manifest.program = Path::new(&command[0]).file_name().unwrap_or_default().to_string_lossy().into();
    manifest.ending = ending(ended, interrupts);
    manifest.settings = settings.clone();
    manifest.failed = Some(Failed {
        calls: recording.failed_calls.iter().cloned().collect(),
        builds: recording.failed_builds.iter().map(|build| build_digest(build, spool)).collect(),
    });
    let converter = Converter {
        spool,
        folder: &folder,
        registry,
        interrupts,
        read_as: &read_as,
        named_devices: named.devices,
        timeout: *timeout,
        jobs: *jobs,
    };
    let mut manifest = converter.convert(&recording, manifest)?;
    if recording.lost > 0 {
        manifest.ending = Ending::Unfinished;
    }
    summary::print(&manifest, &recording);
    let failures = summary::failures(&manifest, &recording);
    keep(&manifest, &folder, failures.is_empty() && !interrupts.stops_replay())?;
    failures.iter().for_each(|failure| complain("FAILED:", failure));
    Ok(match () {
        _ if interrupts.came() => Exit::Interrupted,
        _ if failures.is_empty() => Exit::Fine,
        _ => Exit::Failed,
    })
}

pub fn ending(status: ExitStatus, interrupts: &Interrupts) -> Ending {
    match status.success() {
        _ if interrupts.stopped_application() => Ending::Interrupted,
        true => Ending::Succeeded,
        // Whether a core is dumped is up to the machine.
        false => Ending::Failed(status.to_string().replace(" (core dumped)", "")),
    }
}

/// Tells a build that failed at capture already from a new one, even if its options have changed.
pub fn build_digest(build: &FailedBuild, spool: &Spool) -> String {
    Program::load(spool, &build.units, &[]).map(|program| source_digest(&program.source)).unwrap_or_default()
}

/// A capture that went wrong never takes the place of another, which may be of a driver that is gone.
fn keep(manifest: &Manifest, folder: &CaptureFolder, went_well: bool) -> Result<()> {
    if manifest.cases().next().is_none() {
        return Ok(());
    }
    let may_replace = |earlier: &Manifest| match earlier.ending {
        Ending::Succeeded => went_well && manifest.ending == Ending::Succeeded,
        Ending::Failed(_) | Ending::Interrupted => went_well,
        Ending::Unfinished => true,
    };
    if folder.earlier.as_ref().is_none_or(may_replace) {
        folder.replace_with(manifest)?;
        summary::print_outcome(manifest, &folder.path);
    } else {
        summary::print_outcome(manifest, &folder.set_aside(manifest)?);
        warn(format!("this capture is not whole, so the earlier one in {} stays as it was", folder.path.display()));
    }
    Ok(())
}
