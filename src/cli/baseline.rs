use super::Exit;
use crate::store::Run;
use crate::terminal::say;
use anyhow::{Result, ensure};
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
    ensure!(run.info.finished.is_some(), "this run was not finished: `clconform run --resume` finishes it");
    ensure!(
        !out.exists() || out.is_file() && Run::open(&out).is_ok(),
        "{} exists and is no baseline file, so it is left alone",
        out.display()
    );
    let records = run.records.len();
    run.write_baseline(&out)?;
    say!("{}: {records} records in {} KiB", out.display(), out.metadata()?.len().div_ceil(1024));
    Ok(Exit::Fine)
}
