use crate::assess::{Baseline, CompareOptions, Evidence, Exit, Question, assess};
use crate::registry::Registry;
use crate::session::conclude;
use crate::store::{Profile, Run, RunFolder, load_waivers, merge};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// Run folders, or folders of them as nextest leaves
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The merged run's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Qualify the devices against a profile: a file, or `standard`
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// A run folder or baseline file to compare with
    #[arg(long, value_name = "RUN")]
    baseline: Option<PathBuf>,
    /// A further file of known failures and accepted losses; may repeat
    #[arg(long, value_name = "FILE")]
    waivers: Vec<PathBuf>,
    #[command(flatten)]
    compare: CompareOptions,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let parts = merge::open_all(&options.runs)?;
    let part_folders: Vec<PathBuf> = parts.iter().filter_map(|part| part.folder.clone()).collect();
    let pictures: Vec<PathBuf> = parts.iter().flat_map(merge::pictures).collect();
    let profile = options.profile.map(|file| Profile::load(&file, &Vec::from_iter(registry.names()))).transpose()?;
    let mut run = merge::merge(parts, profile)?;
    run.info.add_waiver_files(&options.waivers);
    let baseline = match &options.baseline {
        Some(path) => Some(Baseline::new(Run::open(path)?, &run.info.devices, &options.compare)?),
        None => None,
    };
    let assessment = assess(Evidence {
        run,
        waivers: &load_waivers(&options.waivers)?,
        baseline: baseline.as_ref(),
        options: &options.compare,
        question: Question::Merge,
    });

    let in_use: Vec<&Path> = part_folders.iter().chain(&options.baseline).map(PathBuf::as_path).collect();
    let folder = RunFolder::claim(Some(&options.out), &in_use)?;
    folder.set_aside()?;
    merge::copy_pictures(&pictures, &folder.path)?;
    crate::report::fuzz::merge(&part_folders, &folder.path)?;
    folder.write(&assessment.run)?;
    conclude(&assessment, &folder)
}
