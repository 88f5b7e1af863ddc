//! Deletes stored data and sources that no case needs any more.

use crate::folder::{Folder, has_extension};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// In a tree with more entries than this it is not known what is needed, and nothing is deleted.
const MOST_ENTRIES: usize = 500_000;
const PENDING: &str = "snapshots/.pending";

/// Deletes these files of `folder`, whose names are digests, but for those that a case, snapshot or kernel names.
///
/// A case may name a file anywhere. It is looked for in the repository that holds `folder`, or else in the folder above.
pub fn delete(folder: &Path, mut files: Vec<String>) {
    files.retain(|file| folder.join(file).is_file());
    let Some(folder) = folder.join(".").canonicalize().ok().filter(|_| !files.is_empty()) else { return };
    let repository = folder.ancestors().find(|above| above.join(".git").exists());
    let root = repository.or(folder.parent()).unwrap_or(&folder);
    let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(|entry| may_hold_cases(entry, &folder));
    for (count, entry) in entries.flatten().enumerate() {
        if count > MOST_ENTRIES {
            return;
        }
        let path = entry.path();
        let is_snapshot = has_extension(path, "json") && path.parent() == Some(&folder.join("snapshots"));
        if !is_snapshot && !["yaml", "yml", "cl", "h"].iter().any(|extension| has_extension(path, extension)) {
            continue;
        }
        let text = Folder::CURRENT.read_text(path).unwrap_or_default();
        files.retain(|file| !names(path, &text, &folder, file));
        if files.is_empty() {
            return;
        }
    }
    for file in files {
        // One that is gone already is no loss.
        fs::remove_file(folder.join(file)).ok();
    }
}

/// Hidden folders and those that builds make do not.
fn may_hold_cases(entry: &DirEntry, folder: &Path) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_cache = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    folder.starts_with(entry.path()) || !is_hidden && !is_cache
}

/// Whether the text of the file at `path` names `file` of `folder`.
fn names(path: &Path, text: &str, folder: &Path, file: &str) -> bool {
    let digest = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let mut lines = text.lines().filter(|line| line.contains(&*digest));
    // Another folder may have its own copy, which it names without leaving itself.
    let has_copy = || path.with_file_name(file).canonicalize().is_ok_and(|copy| copy != folder.join(file));
    lines.any(|line| line.contains("..") || line.contains(&*folder.to_string_lossy()) || !has_copy())
}

/// A list of the data that `snapshot` is about to store or to replace in one folder. If the command is killed, the next
/// one finds the list, and deletes what came to nothing.
pub struct Pending {
    folder: PathBuf,
    /// It is locked, so that no other command takes it for one that was left.
    list: File,
}

impl Pending {
    /// `folder` is that of a case file.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(PENDING);
        let opened = fs::create_dir_all(folder.join("snapshots"))
            .and_then(|()| File::options().append(true).create(true).open(&path));
        let list = opened.with_context(|| format!("cannot write {}", path.display()))?;
        if let Err(fs::TryLockError::WouldBlock) = list.try_lock() {
            bail!("another clconform is saving snapshots in {}", folder.display());
        }
        if list.metadata()?.len() > 0 {
            ["snapshots", "snapshots/data"].iter().for_each(|name| delete_partial_files(&folder.join(name)));
        }
        Ok(Pending { folder: folder.into(), list })
    }

    pub fn add(&mut self, digests: &[String]) -> Result<()> {
        let lines = String::from_iter(digests.iter().map(|digest| format!("{digest}\n")));
        self.list.write_all(lines.as_bytes()).with_context(|| format!("cannot write to {}", self.folder.display()))
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        let text = fs::read_to_string(self.folder.join(PENDING)).unwrap_or_default();
        let mut files = Vec::from_iter(text.lines().map(super::data::file));
        files.retain(|file| super::data::promised_digest(file.as_ref()).is_some());
        delete(&self.folder, files);
        fs::remove_file(self.folder.join(PENDING)).ok();
        // This fails unless nothing was ever saved.
        fs::remove_dir(self.folder.join("snapshots")).ok();
    }
}

/// Those that `write_file` was still writing.
fn delete_partial_files(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(".tmp") && name.len() == 10) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::data;
    use crate::folder::write_file;

    #[test]
    fn only_listed_data_that_no_case_names_is_deleted() {
        let root = tempfile::tempdir().unwrap();
        let [own, sibling] = ["my cases", "other"].map(|name| root.path().join(name));
        let [unused, borrowed, copied, unlisted] = [0, 1, 2, 3].map(|byte| data::store(&own, &[byte]).unwrap());
        data::store(&sibling, &[2]).unwrap();
        write_file(&sibling.join("a.yaml"), format!("file: ../my cases/{borrowed}\nfile: {copied}")).unwrap();
        // All of this is what a killed command leaves.
        let partial = "snapshots/data/.tmpAbc123".to_string();
        write_file(&own.join(&partial), "").unwrap();
        write_file(&own.join(PENDING), [0, 1, 2].map(|byte| data::digest(&[byte])).join("\n")).unwrap();

        drop(Pending::open(&own).unwrap());
        let are_there =
            [unused, borrowed, copied, unlisted, partial, PENDING.into()].map(|file| own.join(file).exists());
        assert_eq!(are_there, [false, true, false, true, false, false]);
    }
}
