//! Tells whether the host is to blame when a worker fails. A driver on a starved host fails in ways of its own.

use super::HostTrouble;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// About what a compiler and its linker hold open at once.
const SPARE_FILES: usize = 8;
/// More than the temporary files of one build.
const SPARE_BYTES: usize = 1 << 20;

/// Fails if the host lacks something that any driver needs.
pub fn check() -> Result<(), HostTrouble> {
    let temporary = std::env::temp_dir();
    write_some(&temporary).map_err(|error| cannot_write(&temporary, &error))?;
    let spare_files: io::Result<Vec<_>> = (0..SPARE_FILES).map(|_| tempfile::tempfile()).collect();
    spare_files.map_err(|error| HostTrouble(format!("no more files can be opened: {error}")))?;
    // A driver can do without its cache folder, but few survive one that fills up.
    if let Some(cache) = cache_folder()
        && let Err(error) = write_some(&cache)
        && matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
    {
        return Err(HostTrouble(format!("the drivers' cache folder {} is full: {error}", cache.display())));
    }
    Ok(())
}

pub fn cannot_write(temporary: &Path, error: &io::Error) -> HostTrouble {
    HostTrouble(format!("cannot write to the temporary folder {}: {error}", temporary.display()))
}

fn write_some(folder: &Path) -> io::Result<()> {
    tempfile::tempfile_in(folder)?.write_all(&vec![1; SPARE_BYTES])
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("POCL_CACHE_DIR").or(std::env::var_os("XDG_CACHE_HOME"));
    chosen.map(PathBuf::from).or(std::env::home_dir().map(|home| home.join(".cache")))
}

/// How many processes Linux has killed for want of memory. Elsewhere there is no telling.
pub fn kills_for_memory() -> Option<u64> {
    let statistics = std::fs::read_to_string("/proc/vmstat").ok()?;
    statistics.lines().find_map(|line| line.strip_prefix("oom_kill "))?.parse().ok()
}
