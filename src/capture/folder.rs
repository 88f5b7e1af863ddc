//! The folder that a capture is written to. A capture is built aside, and moved in once it is whole.
//! Only what an earlier capture wrote is ever deleted.

use super::case_file::source_file;
use super::edits::{self, Edits};
use crate::case::unused;
use crate::folder::Folder;
use crate::names::slug;
use crate::store::capture::{self as manifest, Manifest};
use crate::terminal::warn;
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

const SPOOL: &str = ".clconform-spool";
/// Holds a capture that went wrong, beside a better one.
const INCOMPLETE: &str = ".incomplete";
/// Holds the last version of each file that the user edited and a capture replaced.
const EDITED: &str = ".edited";

pub struct CaptureFolder {
    pub path: PathBuf,
    /// Holds the lock that keeps a second capture out.
    _lock: File,
    was_there: bool,
    pub earlier: Option<Manifest>,
}

impl CaptureFolder {
    /// The folder must be new, empty or a capture.
    pub fn claim(path: &Path) -> Result<Self> {
        let name = path.display();
        let was_there = path.exists();
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {name}"))?;
        let lock = File::open(path).with_context(|| format!("cannot open {name}"))?;
        // A file system that has no locks is used without one.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another capture is writing to {name}");
        }
        let mut folder = CaptureFolder { path: path.into(), _lock: lock, was_there, earlier: Manifest::read(path)? };
        // A capture that was killed has left this. With a manifest it is whole, and partly moved in.
        if let Some(next) = Manifest::read(&folder.next())? {
            folder.move_in(&next)?;
            folder.earlier = Some(next);
        }
        fs::remove_dir_all(folder.next()).ok();
        let is_empty = path.read_dir()?.flatten().all(|entry| entry.file_name() == SPOOL);
        ensure!(
            is_empty || folder.earlier.is_some(),
            "{name} is not a capture, so it is left alone: choose another --out"
        );
        Ok(folder)
    }

    pub fn spool(&self) -> PathBuf {
        self.path.join(SPOOL)
    }

    /// Where the new capture is built.
    pub fn next(&self) -> PathBuf {
        self.path.join(manifest::NEXT)
    }

    /// What the names of its cases start with, so that two captures with a kernel of one name can run together.
    pub fn name_prefix(&self) -> String {
        let folder = self.path.canonicalize().unwrap_or_default();
        let name = slug(&folder.file_name().unwrap_or_default().to_string_lossy());
        if name.is_empty() { name } else { name + "-" }
    }

    /// Whether the user has a file of this name.
    pub fn is_taken(&self, file: &str) -> bool {
        self.path.join(file).exists() && !self.earlier_files().any(|own| own.eq_ignore_ascii_case(file))
    }

    pub fn edits_to(&self, case_name: &str) -> Edits {
        let case = self.earlier.iter().flat_map(Manifest::cases).find(|case| case.name == case_name);
        case.map(|case| Edits::of(&self.path, case)).unwrap_or_default()
    }

    /// What has been written of the new capture.
    pub fn new_files(&self) -> Result<Vec<String>> {
        let files = Folder::Disk(self.next()).list(Path::new(""), &["yaml", "json", "gz", "cl", "spv"])?;
        Ok(files.iter().map(|file| file.to_string_lossy().into()).collect())
    }

    /// Puts the new capture in the place of the earlier one.
    pub fn replace_with(&self, new: &Manifest) -> Result<()> {
        self.keep_edited_files()?;
        new.write(&self.next())?;
        self.move_in(new)
    }

    /// Leaves the earlier capture as it is, and returns where the new one is.
    pub fn set_aside(&self, new: &Manifest) -> Result<PathBuf> {
        let aside = self.path.join(INCOMPLETE);
        fs::remove_dir_all(&aside).ok();
        fs::rename(self.next(), &aside).with_context(|| format!("cannot write {}", aside.display()))?;
        new.write(&aside)?;
        Ok(aside)
    }

    /// It needs no room on the disk, and may be done again from wherever it was cut short.
    fn move_in(&self, new: &Manifest) -> Result<()> {
        for file in new.files.iter().filter(|file| is_inside(file)) {
            self.move_file(file)?;
        }
        let gone = self.earlier_files().filter(|file| !new.files.contains(file)).cloned();
        let (cases, data): (Vec<_>, Vec<_>) = gone.partition(|file| file.ends_with(".yaml") || file.ends_with(".json"));
        for file in cases.iter().map(|file| self.path.join(file)).filter(|file| file.is_file()) {
            fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))?;
        }
        unused::delete(&self.path, data);
        self.move_file(manifest::FILE)?;
        fs::remove_dir_all(self.next()).ok();
        fs::remove_dir_all(self.path.join(INCOMPLETE)).ok();
        Ok(())
    }

    /// A file that would not change is not touched.
    fn move_file(&self, file: &str) -> Result<()> {
        let (from, to) = (self.next().join(file), self.path.join(file));
        if !from.exists() || to.exists() && fs::read(&from).ok() == fs::read(&to).ok() {
            return Ok(());
        }
        let moved = fs::create_dir_all(to.parent().unwrap_or(&self.path)).and_then(|()| fs::rename(&from, &to));
        moved.with_context(|| format!("cannot write {}", to.display()))
    }

    /// Only some edits are carried over, so each case or source that may have others is copied.
    fn keep_edited_files(&self) -> Result<()> {
        let Some(earlier) = &self.earlier else { return Ok(()) };
        let mut kept = Vec::new();
        for file in self.earlier_files().filter(|file| file.ends_with(".yaml") || file.ends_with(".cl")) {
            let Ok(text) = Folder::CURRENT.read_text(&self.path.join(file)) else { continue };
            let written = earlier.case_in(Path::new(file)).and_then(|case| case.written.as_ref());
            if *file != source_file(&text) && written.is_none_or(|written| written.digest != edits::digest(&text)) {
                crate::folder::write_file(&self.path.join(EDITED).join(file), text)?;
                kept.push(file);
            }
        }
        if let Some(first) = kept.first() {
            warn(format!(
                "tolerances and skips that you edited are carried over to cases of the same name. For any other edits, \
                 {} has the earlier {first}{}",
                self.path.join(EDITED).display(),
                if kept.len() > 1 { format!(" and {} more", kept.len() - 1) } else { String::new() }
            ));
        }
        Ok(())
    }

    fn earlier_files(&self) -> impl Iterator<Item = &String> {
        self.earlier.iter().flat_map(|earlier| &earlier.files).filter(|file| is_inside(file))
    }
}

fn is_inside(file: &str) -> bool {
    Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
}

impl Drop for CaptureFolder {
    fn drop(&mut self) {
        if !self.next().join(manifest::FILE).exists() {
            fs::remove_dir_all(self.next()).ok();
        }
        if !self.was_there {
            // This fails unless nothing was captured.
            fs::remove_dir(&self.path).ok();
        }
    }
}
