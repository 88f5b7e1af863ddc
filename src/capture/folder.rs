//! The folder that a capture is written to. Only what an earlier capture wrote there is ever deleted.

use super::manifest::{self, Manifest};
use crate::folder::write_file;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Component, Path, PathBuf};

const SPOOL: &str = ".clconform-spool";

/// What is needed of an earlier capture's manifest.
#[derive(Deserialize)]
struct Earlier {
    kind: String,
    format: u64,
    #[serde(default)]
    files: Vec<PathBuf>,
}

pub struct CaptureFolder {
    pub path: PathBuf,
    /// Holds the lock that keeps a second capture out.
    _lock: File,
    was_there: bool,
    earlier_files: Vec<PathBuf>,
    /// The user's own, once the earlier capture is gone.
    foreign_files: BTreeSet<String>,
}

impl CaptureFolder {
    /// The folder must be new, empty or a capture. Nothing in it is changed yet.
    pub fn claim(path: &Path) -> Result<Self> {
        let name = path.display();
        let was_there = path.exists();
        std::fs::create_dir_all(path).with_context(|| format!("cannot make the folder {name}"))?;
        let lock = File::open(path).with_context(|| format!("cannot open {name}"))?;
        // A file system that has no locks is used without one.
        if let Err(std::fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another capture is writing to {name}");
        }
        let manifest = std::fs::read(path.join(manifest::FILE)).unwrap_or_default();
        let earlier =
            serde_json::from_slice::<Earlier>(&manifest).ok().filter(|earlier| earlier.kind == manifest::KIND);
        let is_empty = path.read_dir()?.flatten().all(|entry| entry.file_name() == SPOOL);
        ensure!(is_empty || earlier.is_some(), "{name} is not a capture, so it is left alone: choose another --out");
        let is_newer = earlier.as_ref().is_some_and(|earlier| earlier.format > manifest::FORMAT);
        ensure!(!is_newer, "{name} is the capture of a newer clconform, so it is left alone: choose another --out");
        Ok(CaptureFolder {
            path: path.into(),
            _lock: lock,
            was_there,
            earlier_files: earlier.map(|earlier| earlier.files).unwrap_or_default(),
            foreign_files: BTreeSet::new(),
        })
    }

    pub fn spool(&self) -> PathBuf {
        self.path.join(SPOOL)
    }

    /// Deletes the earlier capture.
    pub fn clear(&mut self) -> Result<()> {
        let is_inside = |file: &&PathBuf| file.components().all(|part| matches!(part, Component::Normal(_)));
        for file in self.earlier_files.iter().filter(is_inside).map(|file| self.path.join(file)) {
            if file.is_file() {
                std::fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))?;
            }
        }
        self.foreign_files = self.files();
        Ok(())
    }

    pub fn is_taken(&self, file: &str) -> bool {
        self.foreign_files.contains(file)
    }

    pub fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        write_file(&self.path.join(manifest::FILE), serde_json::to_string_pretty(manifest)? + "\n")
    }

    /// What has been written since the folder was cleared.
    pub fn own_files(&self) -> Vec<String> {
        self.files().difference(&self.foreign_files).cloned().collect()
    }

    pub fn bytes(&self) -> u64 {
        self.own_files().iter().filter_map(|file| self.path.join(file).metadata().ok()).map(|file| file.len()).sum()
    }

    fn files(&self) -> BTreeSet<String> {
        let entries = walkdir::WalkDir::new(&self.path).into_iter().filter_entry(|entry| entry.file_name() != SPOOL);
        let files = entries.flatten().filter(|entry| entry.depth() > 0 && !entry.file_type().is_dir());
        let names = files.filter_map(|file| Some(file.path().strip_prefix(&self.path).ok()?.to_str()?.to_string()));
        names.filter(|name| name != manifest::FILE).collect()
    }
}

impl Drop for CaptureFolder {
    fn drop(&mut self) {
        if !self.was_there {
            // This fails unless nothing was captured.
            std::fs::remove_dir(&self.path).ok();
        }
    }
}
