//! A run folder that this process alone is writing.

use super::run::{BENCH_FILE, INFO_FILE, RESULTS_FILE, to_lines};
use super::short_paths::shorten_record;
use super::{Entry, Run, RunInfo, latest, migrate};
use crate::folder::write_file;
use crate::paths::relative;
use crate::record::BenchRecord;
use crate::written::Written;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const LOCK_FILE: &str = ".clconform-lock";
/// Holds the run that is being replaced, until the new one is whole.
pub(super) const REPLACED: &str = "replaced";
/// What a run may write. That one of them is taken should not come to light only when the run ends.
const USUAL_FILES: [&str; 5] = [INFO_FILE, RESULTS_FILE, BENCH_FILE, "index.html", "junit.xml"];

pub struct RunFolder {
    pub path: PathBuf,
    /// Every file goes into the folder through this.
    pub written: Written,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl RunFolder {
    pub const DEFAULT_PARENT: &str = "reports";

    /// Takes `out`, or a new dated folder. `in_use` are runs that must survive.
    pub fn claim(out: Option<&Path>, in_use: &[&Path]) -> Result<Self> {
        let path = out.map_or_else(Self::new_dated, |out| Ok(out.to_path_buf()))?;
        let cannot_write = || format!("cannot write to {}", path.display());
        fs::create_dir_all(&path).with_context(cannot_write)?;
        ensure_none_at_risk(&path, in_use)?;
        let is_ours = path.join(LOCK_FILE).exists() || Run::open(&path).is_ok();
        ensure!(
            is_ours || path.read_dir()?.next().is_none(),
            "{} is not empty and is not a run, so it is left alone: choose another --out",
            path.display()
        );
        let lock = File::create(path.join(LOCK_FILE)).with_context(cannot_write)?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => bail!("another clconform is writing to {}", path.display()),
            other => other.with_context(|| format!("cannot lock {}", path.display()))?,
        }
        let written = Written::of_report(&path);
        if !written.has_list() {
            let is_data = |file: &str| [INFO_FILE, RESULTS_FILE, BENCH_FILE].contains(&file);
            written.adopt(&migrate::unlisted_files(&path), is_data)?;
        }
        written.ensure_unchanged()?;
        USUAL_FILES.into_iter().try_for_each(|file| written.ensure_free(file))?;
        Ok(RunFolder { path, written, _lock: lock })
    }

    fn new_dated() -> Result<PathBuf> {
        let parent = Path::new(Self::DEFAULT_PARENT);
        fs::create_dir_all(parent).context("cannot create the folder `reports` here: use --out")?;
        let date = chrono::Local::now().format(latest::DATE_FORMAT).to_string();
        let mut folder = parent.join(&date);
        let mut number = 1;
        while let Err(error) = fs::create_dir(&folder) {
            if error.kind() != std::io::ErrorKind::AlreadyExists {
                return Err(error).context("cannot write to the folder `reports`: use --out");
            }
            number += 1;
            folder = parent.join(format!("{date}-{number}"));
        }
        Ok(folder)
    }

    pub fn holds_run(&self) -> bool {
        self.path.join(INFO_FILE).exists()
    }

    /// For pages that are no run, and so must not take the place of a run's.
    pub fn ensure_no_run(&self) -> Result<()> {
        ensure!(!self.holds_run(), "{} holds a run, so it is left alone: choose another --out", self.path.display());
        Ok(())
    }

    /// Moves an earlier run aside. If one is there already, it is the last whole one and stays.
    pub fn set_aside(&self) -> Result<()> {
        let own = self.written.files()?;
        if own.contains(&format!("{REPLACED}/{INFO_FILE}")) {
            return self.written.remove(|file| !is_set_aside(file));
        }
        let mut files = Vec::from_iter(own.into_iter().filter(|file| !is_set_aside(file)));
        // This one goes last, so that it vouches for the rest.
        files.sort_by_key(|file| file == INFO_FILE);
        self.written.move_into(REPLACED, &files)
    }

    pub fn discard_replaced(&self) {
        self.written.remove(is_set_aside).unwrap_or_else(|error| crate::terminal::warn(format!("{error:#}")));
    }

    pub fn write_info(&self, info: &RunInfo) -> Result<()> {
        let real_path = self.path.canonicalize()?;
        let mut stored = info.clone();
        for folder in stored.starting_folders().flatten() {
            // On Windows a real path starts in another way than the current folder's.
            *folder = relative(&real_path, &folder.canonicalize().unwrap_or(folder.clone()));
        }
        write_file(&self.written.reserve(INFO_FILE)?, serde_json::to_vec_pretty(&stored)?)
    }

    pub fn write(&self, run: &Run) -> Result<()> {
        write_file(&self.written.reserve(RESULTS_FILE)?, to_lines(&run.records)?)?;
        if !run.timings.is_empty() || self.path.join(BENCH_FILE).exists() {
            write_file(&self.written.reserve(BENCH_FILE)?, to_lines(&run.timings)?)?;
        }
        self.write_info(&run.info)
    }

    pub fn append_record(&self, record: &Entry) -> Result<()> {
        let mut entry = record.clone();
        shorten_record(&mut entry.record);
        self.append(RESULTS_FILE, &to_lines(&[entry])?)
    }

    pub fn append_timing(&self, timing: BenchRecord) -> Result<()> {
        self.append(BENCH_FILE, &to_lines(&[timing])?)
    }

    /// One write a line, so that threads do not mix theirs and a kill tears the last at most.
    fn append(&self, name: &str, line: &[u8]) -> Result<()> {
        let file = self.path.join(name);
        if !file.exists() {
            self.written.reserve(name)?;
        }
        let appended = File::options().append(true).create(true).open(&file).and_then(|mut open| open.write_all(line));
        appended.with_context(|| format!("cannot write {}", file.display()))
    }
}

fn is_set_aside(file: &str) -> bool {
    Path::new(file).starts_with(REPLACED)
}

/// Writing a run replaces the folder's own files, so none of `in_use` may be the folder or the run set aside in it.
fn ensure_none_at_risk(folder: &Path, in_use: &[&Path]) -> Result<()> {
    let own = folder.canonicalize()?;
    for other in in_use {
        let Ok(real) = latest::followed(other).canonicalize() else { continue };
        let is_inside = real.starts_with(own.join(REPLACED));
        ensure!(
            real != own && !is_inside,
            "writing to {} would destroy {}, which is in use: choose another --out",
            folder.display(),
            other.display()
        );
    }
    Ok(())
}
