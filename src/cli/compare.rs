use crate::assess::{Baseline, CompareOptions, Evidence, Exit, Question, assess};
use crate::report;
use crate::store::{Run, RunFolder, load_waivers, merge};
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
    /// A further file of known failures and accepted losses; may repeat
    #[arg(long, value_name = "FILE")]
    waivers: Vec<PathBuf>,
    #[command(flatten)]
    compare: CompareOptions,
}

pub fn main(options: Options) -> Result<Exit> {
    let mut old = Run::open(&options.old)?;
    let mut new = Run::open(&options.new)?;
    new.info.add_waiver_files(&options.waivers);
    let stated = &options.compare.matches;
    // Two drivers that ran side by side are compared with each other, and nothing else is.
    if old.folder.is_some() && old.folder == new.folder && !stated.is_empty() {
        old.keep_devices(|key| stated.iter().any(|pair| pair.old == key));
        new.keep_devices(|key| stated.iter().any(|pair| pair.new == key));
    }
    let baseline = Baseline::new(old, &new.info.devices, &options.compare)?;
    let assessment = assess(Evidence {
        run: new,
        waivers: &load_waivers(&options.waivers)?,
        baseline: Some(&baseline),
        options: &options.compare,
        question: Question::Changes,
    });
    report::summary::print_verdicts(&assessment);
    if let Some(out) = &options.out {
        let folder = RunFolder::claim(Some(out), &[&options.old, &options.new])?;
        folder.set_aside()?;
        merge::copy_pictures(&merge::pictures(&assessment.run), &folder.path)?;
        folder.write(&assessment.run)?;
        report::write_run(&assessment, &folder.path)?;
        folder.discard_replaced();
        say!("Report: {}", out.join("changes.html").display());
    }
    Ok(assessment.exit)
}
