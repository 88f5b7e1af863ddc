use super::Exit;
use crate::case::Suite;
use crate::execute::golden::Golden;
use crate::execute::{GoldenAudit, Renewal};
use crate::folder::Folder;
use crate::registry::Registry;
use crate::terminal::say;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// Compare the reference with the digests and known answers of every built-in point
    Check,
    /// Write the digests, in a checkout of clconform
    Update,
}

#[derive(clap::Args)]
pub struct Options {
    action: Action,
    /// The folder of digests [default: the built-in ones to check, and ./golden to update]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Only cases whose id contains TEXT; may repeat
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
}

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let is_update = options.action == Action::Update;
    let dir = options.dir.or(is_update.then(|| "golden".into()));
    if let Some(dir) = &dir {
        ensure!(dir.is_dir(), "there is no folder {}: run this in a checkout, or use --dir", dir.display());
    }
    let stored = Golden::read(&dir.clone().map_or(Folder::GOLDEN, Folder::Disk))?;
    let audit = GoldenAudit::new(&Suite::validated_builtin(registry)?, stored, &options.filter, is_update)?;
    audit.failures.iter().for_each(|failure| say!("FAIL {failure}"));
    say!("{} points, {} failures", audit.points, audit.failures.len());
    if let Some(dir) = dir.filter(|_| is_update)
        && let Some(Renewal { added, changed, removed }) = audit.renew(&dir)?
    {
        say!("{added} added, {changed} changed, {removed} removed; build again to embed them");
    }
    Ok(Exit::failed_if(!audit.failures.is_empty()))
}
