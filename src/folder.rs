//! Reading files by relative path, from disk or from the folders embedded in the binary.

use crate::limits;
use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};
use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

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

    /// Those of [`Self::files`] that have one of the extensions.
    pub fn list(&self, folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
        let mut files = self.files(folder)?;
        files.retain(|file| extensions.iter().any(|extension| has_extension(file, extension)));
        Ok(files)
    }

    /// The files in `folder` and below it, sorted. Hidden ones are left out.
    pub fn files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = match self {
            Folder::Embedded(root) => embedded_files(root.get_dir(folder).unwrap_or(root)),
            Folder::Disk(root) => {
                files_on_disk(root, folder).with_context(|| format!("cannot read {}", folder.display()))?
            }
        };
        files.sort();
        Ok(files)
    }
}

fn embedded_files(dir: &Dir) -> Vec<PathBuf> {
    let own = dir.files().map(|file| file.path().into());
    own.chain(dir.dirs().flat_map(embedded_files)).filter(|file| !is_hidden(file)).collect()
}

/// Named from `root`.
fn files_on_disk(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let start = root.join(folder);
    let mut files = Vec::new();
    for entry in
        WalkDir::new(&start).min_depth(1).follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry.path()))
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            // A link to nothing is listed, so that reading it names it.
            Err(error) => {
                error.path().filter(|path| path.is_symlink() && !path.exists()).map(PathBuf::from).ok_or(error)?
            }
        };
        if !is_hidden(&path) {
            files.push(folder.join(path.strip_prefix(&start)?));
        }
    }
    Ok(files)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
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
    let write = || -> std::io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        // Made as any other file is, so that others may read it.
        let mut partial = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        partial.write_all(contents.as_ref())?;
        partial.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
