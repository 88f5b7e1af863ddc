//! Tells whether the host is to blame when a worker fails. A driver on a starved host fails in ways of its own.

use super::{DriverFailure, HostTrouble};
use opencl3::error_codes::CL_OUT_OF_HOST_MEMORY;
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

/// Fails if the worker could not allocate memory. A process that aborts for that can only say so in its last words.
pub fn check_memory(failure: &DriverFailure) -> Result<(), HostTrouble> {
    let says = |words: &str| failure.log.contains(words);
    let is_our_allocation = says("memory allocation of ");
    let is_any_allocation = failure.error.code() == Some(CL_OUT_OF_HOST_MEMORY)
        || ["bad_alloc", "out of memory", "Cannot allocate memory", "failed to spawn thread"].into_iter().any(says);
    if is_our_allocation || is_any_allocation && has_memory_limit() {
        return Err(HostTrouble("a worker could not allocate memory (see `ulimit -v`)".into()));
    }
    Ok(())
}

/// Whether Linux limits this process's memory, as `ulimit -v` and `ulimit -d` do.
fn has_memory_limit() -> bool {
    let limits = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
    let value = |name: &str| limits.lines().find_map(|line| line.strip_prefix(name));
    let mut values = ["Max address space", "Max data size"].into_iter().filter_map(value);
    values.any(|value| !value.trim_start().starts_with("unlimited"))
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

#[test]
fn our_own_failed_allocation_is_the_hosts_trouble() {
    use crate::record::{DriverError, Phase};
    let is_the_hosts = |log: &str| {
        let failure = DriverFailure {
            error: DriverError::Signal(6),
            phase: Phase::Upload,
            reason: String::new(),
            log: log.into(),
        };
        check_memory(&failure).is_err()
    };
    assert!(is_the_hosts("memory allocation of 268435456 bytes failed"));
    assert!(!is_the_hosts("free(): invalid pointer"));
}
