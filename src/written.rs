//! The list of what clconform wrote into a folder. Only a listed file that is unchanged is ever overwritten or deleted.
//!
//! A file is listed before it is written, so a kill or a full disk leaves no file of ours that the list lacks.

use crate::folder::write_file;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

const FORMAT: u64 = 1;

/// Files are named from the folder, with `/` between the parts.
#[derive(Clone)]
pub struct Written {
    folder: PathBuf,
    list: PathBuf,
}

/// A line of the list. A file that was written several times has several.
#[derive(Serialize, Deserialize)]
struct Line {
    format: u64,
    #[serde(default)]
    file: String,
    /// `None` for a file that grows, and so is ours whatever it holds.
    digest: Option<String>,
}

impl Written {
    /// Each `purpose` has a list of its own, so that one command never clears away another's files.
    pub fn new(folder: &Path, purpose: &str) -> Self {
        Written { folder: folder.into(), list: folder.join(format!(".clconform-{purpose}-files")) }
    }

    /// For a run and for pages.
    pub fn of_report(folder: &Path) -> Self {
        Self::new(folder, "report")
    }

    pub fn has_list(&self) -> bool {
        self.list.exists()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.ensure_free(file)?;
        self.add(file, Some(digest(contents.as_ref())))?;
        write_file(&self.folder.join(file), contents)
    }

    /// Lists a file that the caller will write by itself, and may go on changing.
    pub fn reserve(&self, file: &str) -> Result<PathBuf> {
        self.ensure_free(file)?;
        self.add(file, None)?;
        Ok(self.folder.join(file))
    }

    /// Starts the list with files that are known to be ours by other means. `growing` are as if reserved.
    pub fn adopt(&self, files: &[String], growing: impl Fn(&str) -> bool) -> Result<()> {
        let mut lines = Vec::new();
        for file in files {
            let Some(digest) = self.digest_of(file) else { continue };
            lines.push(Line { format: FORMAT, file: file.clone(), digest: (!growing(file)).then_some(digest) });
        }
        self.replace_list(&lines)
    }

    /// Fails if something that is not ours has this name.
    pub fn ensure_free(&self, file: &str) -> Result<()> {
        let path = self.folder.join(file);
        if path.symlink_metadata().is_err() {
            return Ok(());
        }
        let mut lines = self.lines()?;
        lines.retain(|line| line.file == file);
        let why =
            if lines.is_empty() { "was not written by clconform" } else { "was changed after clconform wrote it" };
        ensure!(
            lines.iter().any(|line| self.holds(line)),
            "{} {why}, so it is left alone: move it away, or choose another --out",
            path.display()
        );
        Ok(())
    }

    /// Fails if a file has been edited, which could otherwise come to light only after long work.
    pub fn ensure_unchanged(&self) -> Result<()> {
        let own = self.files()?;
        self.lines()?.iter().filter(|line| !own.contains(&line.file)).try_for_each(|line| self.ensure_free(&line.file))
    }

    /// The files that are there and ours.
    pub fn files(&self) -> Result<BTreeSet<String>> {
        Ok(self.lines()?.into_iter().filter(|line| self.holds(line)).map(|line| line.file).collect())
    }

    /// Moves files of ours into a subfolder, in this order. If a place there is taken, none is moved.
    pub fn move_into(&self, subfolder: &str, files: &[String]) -> Result<()> {
        let moved = |file: &str| format!("{subfolder}/{file}");
        files.iter().try_for_each(|file| self.ensure_free(&moved(file)))?;
        for line in self.lines()?.into_iter().filter(|line| files.contains(&line.file)) {
            self.add(&moved(&line.file), line.digest)?;
        }
        for file in files {
            let from = self.folder.join(file);
            let to = self.folder.join(moved(file));
            let renamed = fs::create_dir_all(to.parent().unwrap_or(&to)).and_then(|()| fs::rename(&from, &to));
            renamed.with_context(|| format!("cannot move {} aside", from.display()))?;
        }
        self.tidy(files)
    }

    /// Deletes those of our files that are `chosen`.
    pub fn remove(&self, chosen: impl Fn(&str) -> bool) -> Result<()> {
        let files = Vec::from_iter(self.files()?.into_iter().filter(|file| chosen(file)));
        for path in files.iter().map(|file| self.folder.join(file)) {
            fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
        self.tidy(&files)
    }

    /// Drops the subfolders that these files have left empty, and the lines that no longer hold.
    fn tidy(&self, gone: &[String]) -> Result<()> {
        let subfolders = BTreeSet::from_iter(gone.iter().flat_map(|file| Path::new(file).ancestors().skip(1)));
        for subfolder in subfolders.into_iter().rev().filter(|path| !path.as_os_str().is_empty()) {
            // This fails where anything is left.
            fs::remove_dir(self.folder.join(subfolder)).ok();
        }
        let mut lines = self.lines()?;
        lines.retain(|line| self.holds(line));
        self.replace_list(&lines)
    }

    fn holds(&self, line: &Line) -> bool {
        match &line.digest {
            Some(listed) => self.digest_of(&line.file).as_ref() == Some(listed),
            None => self.folder.join(&line.file).is_file(),
        }
    }

    fn digest_of(&self, file: &str) -> Option<String> {
        fs::read(self.folder.join(file)).ok().map(|bytes| digest(&bytes))
    }

    /// A torn line is left out, and so is one that leads out of the folder.
    fn lines(&self) -> Result<Vec<Line>> {
        let text = match fs::read(&self.list) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.with_context(|| format!("cannot read {}", self.list.display()))?,
        };
        let parsed = text.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let mut lines: Vec<Line> = parsed.collect();
        ensure!(
            lines.iter().all(|line| line.format == FORMAT),
            "a newer clconform has written to {}, so it is left alone: choose another --out",
            self.folder.display()
        );
        lines.retain(|line| Path::new(&line.file).components().all(|part| matches!(part, Component::Normal(_))));
        Ok(lines)
    }

    /// One write, so that threads do not mix their lines.
    fn add(&self, file: &str, digest: Option<String>) -> Result<()> {
        let text = Line { format: FORMAT, file: file.into(), digest }.text();
        let append = || {
            fs::create_dir_all(&self.folder)?;
            File::options().append(true).create(true).open(&self.list)?.write_all(text.as_bytes())
        };
        append().with_context(|| format!("cannot write to {}", self.folder.display()))
    }

    fn replace_list(&self, lines: &[Line]) -> Result<()> {
        write_file(&self.list, lines.iter().map(Line::text).collect::<String>())
    }
}

impl Line {
    /// The line break comes first, so that a line which follows a torn one is whole.
    fn text(&self) -> String {
        format!("\n{}", serde_json::json!(self))
    }
}

fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_listed_and_unchanged_files_are_overwritten_or_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let path = |file: &str| folder.path().join(file);
        let written = Written::new(folder.path(), "test");
        for file in ["own", "own", "edited", "a/b/own", "c/own"] {
            written.write(file, file).unwrap();
        }
        fs::write(written.reserve("log").unwrap(), "grown").unwrap();
        Written::new(folder.path(), "other").write("others", "").unwrap();
        for file in ["edited", "c/users"] {
            fs::write(path(file), "the user's").unwrap();
        }

        for (file, why) in [("edited", "was changed"), ("c/users", "was not written"), ("others", "was not written")] {
            assert!(written.write(file, "new").unwrap_err().to_string().contains(why), "{file}");
        }
        assert!(written.ensure_unchanged().is_err());
        written.remove(|_| true).unwrap();
        let left = ["own", "log", "a", "c/own", "edited", "c/users", "others"].map(|file| path(file).exists());
        assert_eq!(left, [false, false, false, false, true, true, true]);
    }

    #[test]
    fn a_list_is_trusted_only_as_far_as_it_is_whole_and_known() {
        let parent = tempfile::tempdir().unwrap();
        let written = Written::new(&parent.path().join("out"), "test");
        fs::write(parent.path().join("outside"), "").unwrap();
        write_file(&written.list, "{\"format\":1,\"file\":\"../outside\"}\n{\"format\":1,\"fi").unwrap();
        written.write("after", "").unwrap();
        assert_eq!(Vec::from_iter(written.files().unwrap()), ["after"]);

        write_file(&written.list, "{\"format\":2}").unwrap();
        assert!(written.remove(|_| true).unwrap_err().to_string().contains("a newer clconform"));
    }
}
