use super::Exit;
use crate::registry::Registry;
use crate::session::{CaseOptions, DeviceOptions, RunOptions};
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A capture of the same command
    capture: PathBuf,
    /// The run folder [default: a new one in reports/, which reports/latest then points to]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A file of known failures; may repeat
    #[arg(long, value_name = "FILE")]
    waivers: Vec<PathBuf>,
    /// The application and its arguments
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    devices: DeviceOptions,
}

#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn main(Options { capture, out, waivers, command, devices }: Options, registry: &Registry) -> Result<Exit> {
    anyhow::ensure!(
        devices.remote.is_empty(),
        "the application runs here, so `recheck` takes no --remote. `clconform run` replays a capture over there"
    );
    let cases = CaseOptions { paths: vec![capture], ..CaseOptions::default() };
    // A known bug breaks the application all the same.
    let options =
        RunOptions { cases, out, waivers, devices, repeat: 1, no_builtin_waivers: true, ..RunOptions::default() };
    #[cfg(target_os = "linux")]
    return crate::session::recheck::recheck(options, &command, registry);
    #[cfg(not(target_os = "linux"))]
    anyhow::bail!("`recheck` works on Linux only. `clconform run` replays a capture here")
}
