use super::Exit;
use crate::case::{Case, Suite};
use crate::execute::golden::{Golden, ReferenceCheck, blindness};
use crate::folder::{Folder, write_file};
use crate::judge::PointData;
use crate::record::CaseId;
use crate::registry::Registry;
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

pub fn main(options: Options, registry: &Registry) -> Result<Exit> {
    let suite = Suite::load(&[], registry)?;
    let is_chosen =
        |case: &CaseId| options.filter.is_empty() || options.filter.iter().any(|text| case.to_string().contains(text));
    let cases: Vec<&Case> = suite.cases.iter().map(|case| &**case).filter(|case| is_chosen(&case.id)).collect();
    ensure!(!cases.is_empty() || options.action == Action::Update, "the selection matches no case");
    let dir = match (options.dir, options.action) {
        (None, Action::Update) => Some("golden".into()),
        (dir, _) => dir,
    };
    if let Some(dir) = &dir {
        ensure!(dir.is_dir(), "there is no folder {}: run this in a checkout, or use --dir", dir.display());
    }
    let stored = Golden::read(&dir.clone().map_or(Folder::GOLDEN, Folder::Disk))?;
    let Computed { mut fresh, mut failures } = compute(&cases, &stored, options.action)?;
    let points = fresh.0.len();
    for (id, entry) in &stored.0 {
        if !is_chosen(&id.case) {
            fresh.0.insert(id.clone(), entry.clone());
        } else if options.action == Action::Check && !fresh.0.contains_key(id) {
            failures.push(format!("{id}: there is a digest, but no such point"));
        }
    }
    failures.iter().for_each(|failure| say!("FAIL {failure}"));
    say!("{points} points, {} failures", failures.len());
    if let (Action::Update, Some(dir), []) = (options.action, &dir, &failures[..]) {
        write(&fresh, &stored, dir)?;
    }
    Ok(Exit::failed_if(!failures.is_empty()))
}

#[derive(Default)]
struct Computed {
    fresh: Golden,
    failures: Vec<String>,
}

fn compute(cases: &[&Case], stored: &Golden, action: Action) -> Result<Computed> {
    let mut computed = Computed::default();
    let bar = progress_bar("reference", cases.iter().map(|case| case.len()).sum());
    for point in bar.wrap_iter(cases.iter().flat_map(|case| case.points())) {
        let point_data = PointData::new(&point)?;
        computed.fresh.0.insert(point.id.clone(), Golden::entry(&point, &point_data));
        for check in ReferenceCheck::of(&point, true) {
            // An update must not make a blind point, or a reference that misses a known answer, the truth.
            let counts =
                action == Action::Check || check == ReferenceCheck::Expect || blindness(&point, &point_data).is_some();
            let record = check.run(&point, &point_data, stored)?;
            if counts && record.status.is_failure() {
                computed.failures.push(format!("{}: {}", record.id, record.reason));
            }
        }
    }
    Ok(computed)
}

fn write(fresh: &Golden, stored: &Golden, dir: &Path) -> Result<()> {
    let files = fresh.files();
    for emptied in stored.files().keys().filter(|file| !files.contains_key(*file)) {
        std::fs::remove_file(dir.join(emptied))?;
    }
    for (file, text) in files {
        write_file(&dir.join(file), text)?;
    }
    let added = fresh.0.keys().filter(|id| !stored.0.contains_key(*id)).count();
    let removed = stored.0.keys().filter(|id| !fresh.0.contains_key(*id)).count();
    let changed = fresh.0.iter().filter(|(id, entry)| stored.0.get(*id).is_some_and(|old| old != *entry)).count();
    say!("{added} added, {changed} changed, {removed} removed; build again to embed them");
    Ok(())
}
