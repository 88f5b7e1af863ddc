use super::Exit;
use crate::assess::{assess_alone, pinned_waivers};
use crate::execute::Selection;
use crate::names::counted;
use crate::store::{Run, write_pinned_waivers};
use crate::terminal::say;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A run folder or baseline file
    run: PathBuf,
    /// The waiver file to write. It must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only failures whose check's id, or whose bug's name, contains TEXT; may repeat
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
}

pub fn main(Options { run, out, filter }: Options) -> Result<Exit> {
    let assessment = assess_alone(Run::open(&run)?);
    for text in &filter {
        let alone = Selection { filters: vec![text.clone()], ..Selection::default() };
        ensure!(!pinned_waivers(&assessment, &alone).is_empty(), "--filter {text} matches no failure to accept");
    }
    let waivers = pinned_waivers(&assessment, &Selection { filters: filter, ..Selection::default() });
    ensure!(!waivers.is_empty(), "the run has no failure to accept");
    write_pinned_waivers(&waivers, &out)?;
    for waiver in &waivers {
        say!(
            "{}, {}: {}",
            waiver.device,
            counted(waiver.records.len(), "check"),
            crate::terminal::plain(&waiver.reason)
        );
    }
    say!("Wrote {} to {}. Read them, and pass the file to --waivers.", counted(waivers.len(), "waiver"), out.display());
    Ok(Exit::Fine)
}
