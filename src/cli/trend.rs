use super::Exit;
use crate::assess::{Interpreter, match_devices};
use crate::driver::is_selected;
use crate::store::{RunFolder, RunInfo, merge};
use crate::terminal::say;
use anyhow::{Context, Result, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Run folders or baseline files, in any order, or a folder of runs
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The device in the newest run, if it has several
    #[arg(long, value_name = "TEXT")]
    device: Option<String>,
    /// The folder for the page
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn main(options: Options) -> Result<Exit> {
    let mut runs = merge::open_all(&options.runs)?;
    runs.sort_by_cached_key(|run| RunInfo::instant(&run.info.started));
    for run in &mut runs {
        let interpreter = Interpreter::new(&run.info.devices, &[], None);
        run.records.iter_mut().for_each(|entry| interpreter.interpret(entry));
    }
    let newest = &runs.last().context("there is no run")?.info.devices;
    let all = Vec::from_iter(newest.iter().map(|device| &device.info).filter(|device| !device.is_reference()));
    let [wanted] = *Vec::from_iter(
        all.iter().filter(|device| options.device.iter().all(|selector| is_selected(selector, device, &all))),
    ) else {
        bail!("--device must pick one of: {}", Vec::from_iter(all.iter().map(|device| device.key.as_str())).join(", "));
    };
    let mut steps = Vec::new();
    for run in &runs {
        let pair = match_devices(&run.info.devices, newest, &[])?.into_iter().find(|pair| pair.new == wanted.key);
        steps.extend(pair.and_then(|pair| run.info.device(&pair.old)).map(|device| (run, device)));
    }
    let folder =
        RunFolder::claim(Some(&options.out), &Vec::from_iter(runs.iter().filter_map(|run| run.folder.as_deref())))?;
    folder.ensure_no_run()?;
    crate::report::write_trend(&steps, &folder.path)?;
    say!(
        "{} is in {} of {} runs. Report: {}",
        wanted.key,
        steps.len(),
        runs.len(),
        folder.path.join("index.html").display()
    );
    Ok(Exit::Fine)
}
