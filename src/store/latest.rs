//! `reports/latest`, which leads to the newest of the dated run folders beside it.

use super::{Run, RunFolder, RunInfo};
use std::path::{Path, PathBuf};
use std::{fs, io};

const NAME: &str = "latest";
/// How the name of a dated folder starts.
pub(super) const DATE_FORMAT: &str = "%Y-%m-%d_%H%M%S";

impl RunFolder {
    pub fn latest() -> PathBuf {
        followed(&Path::new(Self::DEFAULT_PARENT).join(NAME))
    }

    /// Points `reports/latest` at this dated folder. Anything of that name that is not a link stays.
    pub fn mark_latest(&self) {
        let latest = self.path.with_file_name(NAME);
        if latest.is_symlink() {
            fs::remove_file(&latest).or_else(|_| fs::remove_dir(&latest)).ok();
        }
        // Where no link can be made, `followed` finds the folder.
        if latest.exists() {
            crate::terminal::warn(format!("{} is no link, so it does not lead to this run", latest.display()));
        } else if link(&self.path, &latest).is_err() {
            // A junction starts as an empty folder.
            fs::remove_dir(&latest).ok();
        }
    }
}

#[cfg(unix)]
fn link(folder: &Path, latest: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(folder.file_name().unwrap_or_default(), latest)
}

/// Anyone may make a junction, but not a symbolic link.
#[cfg(windows)]
fn link(folder: &Path, latest: &Path) -> io::Result<()> {
    junction::create(folder, latest)
}

/// The path itself, unless it is a `latest` that the file system could not hold, as on a memory stick.
pub(super) fn followed(path: &Path) -> PathBuf {
    if !path.ends_with(NAME) || path.symlink_metadata().is_ok() {
        return path.into();
    }
    let mut dated = Vec::new();
    for entry in fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if chrono::NaiveDateTime::parse_and_remainder(&name.to_string_lossy(), DATE_FORMAT).is_ok()
            && let Ok(info) = Run::open_info(&entry.path())
        {
            dated.push((RunInfo::instant(&info.started), path.with_file_name(name)));
        }
    }
    dated.into_iter().max().map_or(path.into(), |(_, folder)| folder)
}

#[test]
fn without_a_link_the_newest_dated_run_is_the_latest() {
    let reports = tempfile::tempdir().unwrap();
    let latest = reports.path().join(NAME);
    assert_eq!(followed(&latest), latest);
    for (name, day) in [("2026-01-01_120000-10", 2), ("2026-01-01_120000-9", 1), ("example", 3)] {
        let mut run = super::samples::run_of(&[]);
        run.info.format = super::FORMAT;
        run.info.started = format!("2026-01-0{day}T12:00:00Z");
        RunFolder::claim(Some(&reports.path().join(name)), &[]).unwrap().write(&run).unwrap();
    }
    assert_eq!(followed(&latest), reports.path().join("2026-01-01_120000-10"));
    assert_eq!(Run::open(&latest).unwrap().info.started, "2026-01-02T12:00:00Z");
}
