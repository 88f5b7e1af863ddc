use super::Exit;
use crate::assess::{Assessment, CompareOptions, Evidence, Question, assess, match_devices};
use crate::driver::is_selected;
use crate::plan::DeviceInfo;
use crate::report::{Step, write_trend};
use crate::store::{DeviceEntry, Run, RunFolder, RunInfo, merge};
use crate::terminal::say;
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
        runs.push((assessed(&path)?, path));
    }
    runs.sort_by_cached_key(|(assessment, _)| RunInfo::instant(&assessment.run.info.started));
    let newest_first = Vec::from_iter(runs.iter().rev().map(|(assessment, _)| &assessment.run.info.devices[..]));
    let (wanted, its_company) = choose_device(&newest_first, options.device.as_deref())?;

    let mut steps = Vec::new();
    for (assessment, path) in &runs {
        let pairs = match_devices(&assessment.run.info.devices, its_company, &[])?;
        let key = pairs.into_iter().find(|pair| pair.new == wanted.key).map(|pair| pair.old);
        let device_verdict =
            assessment.verdicts.iter().find(|device_verdict| Some(&device_verdict.device.info.key) == key.as_ref());
        steps.push(Step { path, assessment, device_verdict });
    }
    let folder = RunFolder::claim(Some(&options.out), &Vec::from_iter(steps.iter().map(|step| step.path)))?;
    folder.ensure_no_run()?;
    write_trend(&steps, &wanted.name, &folder.path)?;
    let present = steps.iter().filter(|step| step.device_verdict.is_some()).count();
    let page = folder.path.join("index.html");
    say!("{} is in {present} of {} runs. Report: {}", wanted.key, steps.len(), page.display());
    Ok(Exit::Fine)
}

fn assessed(path: &Path) -> Result<Assessment> {
    let options = &CompareOptions::default();
    Ok(assess(Evidence { run: Run::open(path)?, waivers: &[], baseline: None, options, question: Question::Run }))
}

/// The device, and all devices of the newest run that has it.
fn choose_device<'a>(
    runs: &[&'a [DeviceEntry]],
    selector: Option<&str>,
) -> Result<(&'a DeviceInfo, &'a [DeviceEntry])> {
    let mut keys = BTreeSet::new();
    for devices in runs {
        let all = Vec::from_iter(devices.iter().map(|device| &device.info).filter(|device| !device.is_reference()));
        keys.extend(all.iter().map(|device| device.key.as_str()));
        let is_wanted = |device: &&DeviceInfo| selector.is_none_or(|selector| is_selected(selector, device, &all));
        match Vec::from_iter(all.iter().copied().filter(is_wanted))[..] {
            [] => {}
            [wanted] => return Ok((wanted, devices)),
            _ => break,
        }
    }
    if keys.is_empty() {
        bail!("none of these runs has a device");
    }
    bail!("--device must pick one of: {}", Vec::from_iter(keys).join(", "))
}
