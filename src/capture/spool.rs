//! The folder through which the interposer is set up and reports.

use super::recording::{Launch, Recording};
use super::shared::{self, COUNTERS, Counter};
use crate::store::capture::Settings;
use anyhow::{Context, Result};
use std::io::Read;
use std::path::{Path, PathBuf};

/// What became of a kernel's launches.
#[derive(Clone, Copy, Default)]
pub struct Counts([u64; COUNTERS]);

impl Counts {
    pub fn of(self, counter: Counter) -> u64 {
        self.0[counter as usize]
    }

    fn add(&mut self, other: Counts) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own += other;
        }
    }
}

/// The folder is deleted when this is dropped.
pub struct Spool {
    pub(super) folder: PathBuf,
}

impl Spool {
    /// With `clears_buffers`, a buffer that the application creates with no contents starts as zeros.
    pub fn create(folder: &Path, settings: &Settings, clears_buffers: bool) -> Result<Spool> {
        // The application may change its own folder.
        let spool = Spool { folder: std::path::absolute(folder)? };
        // One that is there is left from a capture that was killed.
        std::fs::remove_dir_all(folder).ok();
        spool.fill(settings, clears_buffers).with_context(|| format!("cannot write to {}", folder.display()))?;
        Ok(spool)
    }

    fn fill(&self, settings: &Settings, clears_buffers: bool) -> std::io::Result<()> {
        for name in [shared::UNITS, shared::BINARIES, shared::TALLIES, shared::LAUNCHES] {
            std::fs::create_dir_all(self.folder.join(name))?;
        }
        let Settings { launches, alike, bytes, filters, binaries, .. } = settings;
        let mut settings = format!("launches={launches}\nalike={alike}\nbytes={bytes}\nbinaries={binaries}\n");
        settings += &format!("clears_buffers={clears_buffers}\n");
        settings.extend(filters.iter().map(|text| format!("filter={text}\n")));
        std::fs::write(self.folder.join(shared::SETTINGS), settings)?;
        std::fs::write(self.folder.join(shared::USED), 0u64.to_ne_bytes())?;
        std::fs::write(self.folder.join(shared::LOG), "")
    }

    /// The file with a launch's memory.
    pub fn open(&self, launch: &Launch) -> std::io::Result<std::fs::File> {
        std::fs::File::open(self.folder.join(&launch.file))
    }

    pub fn counts(&self, kernel: u64) -> Counts {
        read_counts(&self.folder.join(shared::TALLIES).join(kernel.to_string()))
    }

    /// Over all kernels, so far.
    pub fn total(&self) -> Counts {
        let mut total = Counts::default();
        for entry in self.folder.join(shared::TALLIES).read_dir().into_iter().flatten().flatten() {
            total.add(read_counts(&entry.path()));
        }
        total
    }

    pub fn read(&self) -> Result<Recording> {
        let log = std::fs::read(self.folder.join(shared::LOG)).context("the capture's own log is gone")?;
        Ok(Recording::parse(&String::from_utf8_lossy(&log)))
    }
}

/// A file that is just being made counts nothing yet.
fn read_counts(file: &Path) -> Counts {
    let mut counts = Counts::default();
    let read = std::fs::File::open(file).and_then(|mut file| file.read_exact(bytemuck::cast_slice_mut(&mut counts.0)));
    read.map(|()| counts).unwrap_or_default()
}

impl Drop for Spool {
    fn drop(&mut self) {
        std::fs::remove_dir_all(&self.folder).ok();
    }
}
