use super::Exit;
use crate::assess::{Assessment, CompareOptions, compare_stored};
use crate::report;
use crate::store::{Run, RunFolder, merge};
use crate::terminal::say;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A run folder or baseline file
    old: PathBuf,
    /// A run folder or baseline file
    new: PathBuf,
    /// Write the new run there, with the changes in its report
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    compare: CompareOptions,
}

pub fn main(options: Options) -> Result<Exit> {
    let (mut old, mut new, stated) = (Run::open(&options.old)?, Run::open(&options.new)?, &options.compare.matches);
    // Two drivers that ran side by side are compared with each other, and nothing else is.
    if old.folder.is_some() && old.folder == new.folder && !stated.is_empty() {
        old.keep_devices(|key| stated.iter().any(|(before, _)| before == key));
        new.keep_devices(|key| stated.iter().any(|(_, after)| after == key));
    }
    let comparison = compare_stored(&old, &mut new, &options.compare)?;
    let has_regressed = comparison.changes.iter().any(|change| change.is_regression);
    report::summary::print_comparison(&comparison);
    if let Some(out) = &options.out {
        let folder = RunFolder::claim(Some(out), &[&options.old, &options.new])?;
        folder.set_aside()?;
        merge::copy_pictures(&new, &folder.path)?;
        folder.write(&new)?;
        report::write_run(&Assessment::new(new, Some(comparison)), &folder.path)?;
        folder.discard_replaced();
        say!("Report: {}", out.join("changes.html").display());
    }
    Ok(if has_regressed { Exit::Failed } else { Exit::Fine })
}
