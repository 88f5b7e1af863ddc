//! Reading files by relative path, from disk or from the folders embedded in the binary.

use crate::limits;
use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use std::borrow::Cow;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
static KERNELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/kernels");
static GOLDEN: Dir = include_dir!("$CARGO_MANIFEST_DIR/golden");
static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(Clone, Debug)]
pub enum Folder {
    Embedded(&'static Dir<'static>),
    Disk(PathBuf),
}

impl Folder {
    pub const CASES: Folder = Folder::Embedded(&CASES);
    pub const KERNELS: Folder = Folder::Embedded(&KERNELS);
    pub const GOLDEN: Folder = Folder::Embedded(&GOLDEN);
    pub const DATA: Folder = Folder::Embedded(&DATA);
    pub const CURRENT: Folder = Folder::Disk(PathBuf::new());

    pub fn has(&self, file: &Path) -> bool {
        match self {
            Folder::Embedded(dir) => dir.get_file(normalised(file)).is_some(),
            Folder::Disk(root) => root.join(file).is_file(),
        }
    }

    pub fn read(&self, file: &Path, limit: u64) -> Result<Cow<'static, [u8]>> {
        let cannot_read = || format!("cannot read {}", file.display());
        match self {
            Folder::Embedded(dir) => Ok(dir.get_file(normalised(file)).with_context(cannot_read)?.contents().into()),
            Folder::Disk(root) => {
                let opened = std::fs::File::open(root.join(file)).with_context(cannot_read)?;
                let too_big = || format!("{} is over the limit of {} MiB", file.display(), limit >> 20);
                ensure!(opened.metadata()?.len() <= limit, too_big());
                let mut bytes = Vec::new();
                // A pipe has no length to check beforehand.
                ensure!(
                    opened.take(limit + 1).read_to_end(&mut bytes).with_context(cannot_read)? as u64 <= limit,
                    too_big()
                );
                Ok(bytes.into())
            }
        }
    }

    /// UTF-8, or what a byte-order mark says.
    pub fn read_text(&self, file: &Path) -> Result<String> {
        let bytes = self.read(file, limits::TEXT_FILE_BYTES)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    /// The files in `folder` and below it that have one of the extensions, sorted. Hidden ones are left out.
    pub fn list(&self, folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
        if folder.components().count() > 64 {
            bail!("{} is nested too deeply: is there a loop of links?", folder.display());
        }
        let mut entries: Vec<(PathBuf, bool)> = Vec::new();
        match self {
            Folder::Embedded(root) => {
                let dir = root.get_dir(folder).unwrap_or(root);
                entries.extend(dir.entries().iter().map(|entry| (entry.path().into(), entry.as_dir().is_some())));
            }
            Folder::Disk(root) => {
                for entry in
                    root.join(folder).read_dir().with_context(|| format!("cannot read {}", folder.display()))?
                {
                    let entry = entry?;
                    entries.push((folder.join(entry.file_name()), entry.path().is_dir()));
                }
            }
        }
        entries.retain(|(path, _)| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
        entries.sort();
        let mut files = Vec::new();
        for (path, is_folder) in entries {
            if is_folder {
                files.extend(self.list(&path, extensions)?);
            } else if extensions.iter().any(|extension| has_extension(&path, extension)) {
                files.push(path);
            }
        }
        Ok(files)
    }
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The path with `.` and `name/..` taken out.
pub fn normalised(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => drop(result.pop()),
            other => result.push(other),
        }
    }
    result
}

/// Writes a whole file or leaves the old one, also when the disk is full.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let written = std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| std::fs::write(&partial, contents))
        .and_then(|()| std::fs::rename(&partial, path));
    if written.is_err() {
        std::fs::remove_file(&partial).ok();
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}
