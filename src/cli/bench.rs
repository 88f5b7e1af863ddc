use crate::assess::{CompareOptions, Exit, Question};
use crate::bench::{self, Size};
use crate::case::Suite;
use crate::registry::Registry;
use crate::session::{CaseOptions, DeviceOptions, RunOptions, Session, Setup, Start, conclude, without_device};
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    cases: CaseOptions,
    /// Time every workload at this size [default: 1080p, 4K and 8192x8192 where the device is quick enough]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// The run folder [default: a new one in reports/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A run folder or baseline file to compare with
    #[arg(long, value_name = "RUN")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    compare: CompareOptions,
    #[command(flatten)]
    devices: DeviceOptions,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=crate::limits::IMAGE_SIDE).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or("expected WxH, such as 1920x1080")
}

pub fn main(Options { cases, size, out, baseline, compare, devices }: Options, registry: &Registry) -> Result<Exit> {
    let suite =
        if cases.paths.is_empty() { bench::builtin_workloads(registry)? } else { Suite::load(&cases.paths, registry)? };
    let options =
        RunOptions { cases, out, baseline, compare, devices, bench: true, repeat: 1, ..RunOptions::default() };
    let setup = Setup::for_timings(options, suite)?;
    let workloads = setup.workloads(size);
    ensure!(setup.times_anything(&setup.selection, size), "the selection matches no workload");
    setup.selection.ensure_each_filter(|alone| setup.times_anything(alone, size))?;
    if setup.lacks_device() {
        return Ok(without_device(&setup.device_set));
    }
    let session = Session::start(&setup, Start::Replacing)?;
    session.stop_on_interrupt()?;
    session.time(&workloads)?;
    conclude(&session.finish(Question::Run, |record| record.is_of_bench())?, &session.folder)
}
