//! A run folder that this process alone is writing.

use super::run::{BENCH_FILE, INFO_FILE, RESULTS_FILE, to_lines};
use super::{Entry, Run, RunInfo};
use crate::folder::write_file;
use crate::record::BenchRecord;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const LOCK_FILE: &str = ".clconform-lock";
/// Holds the run that is being replaced, until the new one is whole.
const REPLACED: &str = "replaced";
const DATA_FILES: [&str; 5] = [INFO_FILE, RESULTS_FILE, BENCH_FILE, "images", "junit.xml"];
/// What a report puts into the folder.
const REPORT_FILES: [&str; 10] = [
    "index.html",
    "checks.html",
    "changes.html",
    "accuracy.html",
    "builtins.html",
    "speed.html",
    "devices.html",
    "assets",
    "changes.json",
    "faults.json",
];

pub struct RunFolder {
    pub path: PathBuf,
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
        Ok(RunFolder { path, _lock: lock })
    }

    fn new_dated() -> Result<PathBuf> {
        let parent = Path::new(Self::DEFAULT_PARENT);
        fs::create_dir_all(parent).context("cannot create the folder `reports` here: use --out")?;
        let date = chrono::Local::now().format("%Y-%m-%d_%H%M%S").to_string();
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

    pub fn latest() -> PathBuf {
        Path::new(Self::DEFAULT_PARENT).join("latest")
    }

    /// Points `reports/latest` at this dated folder. Anything of that name that is not a link stays.
    pub fn mark_latest(&self) {
        let latest = Self::latest();
        let name = self.path.file_name().unwrap_or_default();
        if latest.is_symlink() {
            fs::remove_file(&latest).or_else(|_| fs::remove_dir(&latest)).ok();
        }
        #[cfg(unix)]
        let linked = std::os::unix::fs::symlink(name, &latest);
        #[cfg(windows)]
        let linked = std::os::windows::fs::symlink_dir(name, &latest);
        linked.unwrap_or_else(|error| {
            crate::terminal::warn(format!("cannot point {} at this run: {error}", latest.display()))
        });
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
        let aside = self.path.join(REPLACED);
        let is_kept = !aside.join(INFO_FILE).exists();
        for name in DATA_FILES.into_iter().chain(REPORT_FILES).filter(|name| self.path.join(name).exists()) {
            let from = self.path.join(name);
            let moved = match (is_kept, from.is_dir()) {
                (true, _) => fs::create_dir_all(&aside).and_then(|()| fs::rename(&from, aside.join(name))),
                (false, true) => fs::remove_dir_all(&from),
                (false, false) => fs::remove_file(&from),
            };
            moved.with_context(|| format!("cannot replace {}", from.display()))?;
        }
        Ok(())
    }

    pub fn discard_replaced(&self) {
        fs::remove_dir_all(self.path.join(REPLACED)).ok();
    }

    pub fn write_info(&self, info: &RunInfo) -> Result<()> {
        write_file(&self.path.join(INFO_FILE), serde_json::to_vec_pretty(info)?)
    }

    pub fn write(&self, run: &Run) -> Result<()> {
        write_file(&self.path.join(RESULTS_FILE), to_lines(&run.records)?)?;
        if !run.timings.is_empty() || self.path.join(BENCH_FILE).exists() {
            write_file(&self.path.join(BENCH_FILE), to_lines(&run.timings)?)?;
        }
        self.write_info(&run.info)
    }

    pub fn append_record(&self, record: &Entry) -> Result<()> {
        self.append(RESULTS_FILE, &to_lines(&[record])?)
    }

    pub fn append_timing(&self, timing: BenchRecord) -> Result<()> {
        self.append(BENCH_FILE, &to_lines(&[timing])?)
    }

    /// One write a line, so that threads do not mix theirs and a kill tears the last at most.
    fn append(&self, name: &str, line: &[u8]) -> Result<()> {
        let file = self.path.join(name);
        let appended = File::options().append(true).create(true).open(&file).and_then(|mut open| open.write_all(line));
        appended.with_context(|| format!("cannot write {}", file.display()))
    }
}

/// Writing a run replaces the folder's own files, so none of `in_use` may be the folder or lie among those.
fn ensure_none_at_risk(folder: &Path, in_use: &[&Path]) -> Result<()> {
    let own = folder.canonicalize()?;
    for other in in_use {
        let Ok(real) = other.canonicalize() else { continue };
        let is_inside = DATA_FILES.iter().chain(&[REPLACED]).any(|name| real.starts_with(own.join(name)));
        ensure!(
            real != own && !is_inside,
            "writing to {} would destroy {}, which is in use: choose another --out",
            folder.display(),
            other.display()
        );
    }
    Ok(())
}
