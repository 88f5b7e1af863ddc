use super::Exit;
use crate::case::Suite;
use crate::execute::golden::{Golden, ReferenceCheck, blindness};
use crate::folder::{Folder, write_file};
use crate::judge::Subject;
use crate::ops::Registry;
use crate::terminal::{progress_bar, say};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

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

pub fn main(Options { action, dir, filter }: Options, registry: &Registry) -> Result<Exit> {
    let dir = dir.or((action == Action::Update).then(|| "golden".into()));
    ensure!(
        dir.iter().all(|dir| dir.is_dir()),
        "there is no folder {}: run this in a checkout, or use --dir",
        dir.unwrap_or_default().display()
    );
    let (suite, stored) =
        (Suite::load(&[], registry)?, Golden::read(&dir.clone().map_or(Folder::GOLDEN, Folder::Disk))?);
    let (mut fresh, mut failures) = (Golden::default(), Vec::new());
    let is_chosen = |id: &str| {
        filter.is_empty()
            || filter.iter().any(|text| id.split('/').take(2).collect::<Vec<_>>().join("/").contains(text))
    };
    fresh.0.extend(stored.0.iter().filter(|(id, _)| !is_chosen(id)).map(|(id, entry)| (id.clone(), entry.clone())));
    let cases = Vec::from_iter(suite.cases.iter().filter(|case| is_chosen(&case.id)));
    let bar = progress_bar("reference", cases.iter().map(|case| case.len()).sum());
    for point in bar.wrap_iter(cases.iter().flat_map(|case| case.points())) {
        let subject = Subject::new(&point)?;
        fresh.0.insert(point.id.clone(), Golden::entry(&point, &subject));
        // An update must not make a blind point, or a reference that misses a known answer, the truth.
        for check in ReferenceCheck::of(&point, true).filter(|check| {
            action == Action::Check || *check == ReferenceCheck::Expect || blindness(&point, &subject).is_some()
        }) {
            let record = check.run(&point, &subject, &stored)?;
            failures.extend(record.status.is_failure().then(|| format!("{}: {}", record.id, record.reason)));
        }
    }
    let stale = Vec::from_iter(stored.0.keys().filter(|id| !fresh.0.contains_key(*id)));
    failures.extend(
        stale
            .iter()
            .filter(|_| action == Action::Check)
            .map(|id| format!("{id}: there is a digest, but no such point")),
    );
    failures.iter().for_each(|failure| say!("FAIL {failure}"));
    say!("{} points, {} failures", fresh.0.len(), failures.len());
    if let Some(dir) = dir.filter(|_| action == Action::Update && failures.is_empty()) {
        let files = fresh.files();
        for emptied in stored.files().keys().filter(|file| !files.contains_key(*file)) {
            std::fs::remove_file(dir.join(emptied))?;
        }
        files.iter().try_for_each(|(file, text)| write_file(&Path::new(&dir).join(file), text))?;
        let added = fresh.0.keys().filter(|id| !stored.0.contains_key(*id)).count();
        let changed = fresh.0.iter().filter(|(id, entry)| stored.0.get(*id).is_some_and(|old| old != *entry)).count();
        say!("{added} added, {changed} changed, {} removed; build again to embed them", stale.len());
    }
    Ok(if failures.is_empty() { Exit::Fine } else { Exit::Failed })
}
