use super::Exit;
use crate::assess::Trend;
use crate::report::write_trend;
use crate::store::{Run, RunFolder, merge};
use crate::terminal::say;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Run folders or baseline files, in any order, or a folder of runs
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The device, if the newest run has several or lacks it
    #[arg(long, value_name = "TEXT")]
    device: Option<String>,
    /// The folder for the page
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn main(options: Options) -> Result<Exit> {
    let mut runs = Vec::new();
    for path in merge::find_all(&options.runs) {
        runs.push((path.clone(), Run::open(&path)?));
    }
    let trend = Trend::new(runs, options.device.as_deref())?;
    let folder = RunFolder::claim(Some(&options.out), &Vec::from_iter(trend.steps.iter().map(|step| &*step.path)))?;
    folder.ensure_no_run()?;
    write_trend(&trend, &folder.path)?;
    let present = trend.steps.iter().filter(|step| step.device_verdict().is_some()).count();
    let page = folder.path.join("index.html");
    say!("{} is in {present} of {} runs. Report: {}", trend.device.key, trend.steps.len(), page.display());
    Ok(Exit::Fine)
}
