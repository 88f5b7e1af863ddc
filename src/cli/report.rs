use super::{Exit, conclude};
use crate::assess::{Assessment, CompareOptions, Profile, compare_stored};
use crate::ops::Registry;
use crate::store::{Run, RunFolder, merge};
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
    #[command(flatten)]
    compare: CompareOptions,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let parts = merge::open_all(&options.runs)?;
    let mut run = merge::merge(&parts)?;
    run.info.profile = options.profile.map(|file| Profile::load(&file, registry)).transpose()?.or(run.info.profile);
    let compare = |old: Run| compare_stored(&old, &mut run, &options.compare);
    let comparison = options.baseline.as_deref().map(|path| Run::open(path).and_then(compare)).transpose()?;

    let in_use: Vec<&Path> =
        parts.iter().filter_map(|part| part.folder.as_deref()).chain(options.baseline.as_deref()).collect();
    let folder = RunFolder::claim(Some(&options.out), &in_use)?;
    folder.set_aside()?;
    parts.iter().try_for_each(|part| merge::copy_pictures(part, &folder.path))?;
    folder.write(&run)?;
    let mut assessment = Assessment::new(run, comparison);
    // A shard that was lost must not leave a green merge.
    if assessment.is_incomplete() {
        assessment.problems.push("the merged run is incomplete: a shard or part is missing or was not finished".into());
    }
    Ok(if conclude(&assessment, &folder)? == Exit::Fine { Exit::Fine } else { Exit::Failed })
}
