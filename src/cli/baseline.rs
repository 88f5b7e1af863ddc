use super::Exit;
use crate::store::Run;
use crate::terminal::{say, warn};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// A run folder
    run: PathBuf,
    /// The file to write: gzipped JSON
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn main(Options { run, out }: Options) -> Result<Exit> {
    let run = Run::open(&run)?;
    let records = run.records.len();
    let narrowness = run.info.narrowness();
    run.write_baseline(&out)?;
    if let Some(why) = narrowness {
        warn(format!("this run {why}, so it cannot vouch for a whole update"));
    }
    say!("{}: {records} records in {} KiB", out.display(), out.metadata()?.len().div_ceil(1024));
    Ok(Exit::Fine)
}
