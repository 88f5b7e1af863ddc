//! The folder that the interposer writes to. What is written there outlasts a crash of the application.

use super::json::{Json, Object};
use super::shared;
use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

#[derive(Default)]
pub struct Settings {
    folder: PathBuf,
    pub launches: u64,
    pub alike: u64,
    pub bytes: u64,
    pub binaries: String,
    pub clears_buffers: bool,
    pub filters: Vec<String>,
}

static SETTINGS: OnceLock<Settings> = OnceLock::new();

/// False if no capture is under way.
pub fn open() -> bool {
    let Some(folder) = std::env::var_os(shared::SPOOL_VARIABLE).map(PathBuf::from) else { return false };
    let Ok(text) = std::fs::read_to_string(folder.join(shared::SETTINGS)) else { return false };
    let mut settings = Settings { folder, ..Settings::default() };
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        match key {
            "launches" => settings.launches = value.parse().unwrap_or(0),
            "alike" => settings.alike = value.parse().unwrap_or(0),
            "bytes" => settings.bytes = value.parse().unwrap_or(0),
            "binaries" => settings.binaries = value.into(),
            "clears_buffers" => settings.clears_buffers = value == "true",
            "filter" => settings.filters.push(value.into()),
            _ => {}
        }
    }
    SETTINGS.set(settings).is_ok()
}

pub fn settings() -> &'static Settings {
    SETTINGS.get().expect("hooks are installed after the spool is opened")
}

pub fn path(name: &str) -> PathBuf {
    settings().folder.join(name)
}

/// Appends one line in one write, so that the lines of several processes do not mix. The file is opened each time,
/// because an application may close descriptors that it does not know.
pub fn log(event: &str, details: Object) {
    let line = Object::new().with(event, details).json() + "\n";
    if let Ok(mut file) = File::options().append(true).open(path(shared::LOG)) {
        file.write_all(line.as_bytes()).ok();
    }
}

/// A name that no other thread or process of this capture gets.
pub fn unique_name() -> String {
    use std::hash::BuildHasher;
    format!("{:016x}", std::hash::RandomState::new().hash_one(std::process::id()))
}

/// Writes a whole file or none. Another process may be writing the same contents.
pub fn write(folder: &str, name: u64, contents: &str) {
    let partial = path(&unique_name());
    std::fs::write(&partial, contents).and_then(|()| std::fs::rename(&partial, path(&format!("{folder}/{name}")))).ok();
}

unsafe extern "C" {
    fn mmap(address: usize, length: usize, protection: c_int, flags: c_int, file: c_int, offset: c_long) -> *mut u8;
    fn munmap(address: *mut u8, length: usize) -> c_int;
    fn posix_fallocate64(file: c_int, offset: i64, length: i64) -> c_int;
}

/// A file of the spool as memory, which every process that maps it shares.
pub struct Mapping {
    pub start: *mut u8,
    length: usize,
}

impl Mapping {
    /// A new file starts as zeros.
    pub fn open(name: &str, length: usize) -> io::Result<Self> {
        const READ_AND_WRITE: c_int = 3;
        const SHARED: c_int = 1;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path(name))?;
        // Without its room reserved, a full disk would kill the application at a later write.
        // SAFETY: the descriptor is open.
        let error = unsafe { posix_fallocate64(file.as_raw_fd(), 0, length as i64) };
        if error != 0 {
            return Err(io::Error::from_raw_os_error(error));
        }
        // SAFETY: the descriptor is open, and the system chooses an address that is not in use.
        let start = unsafe { mmap(0, length, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) };
        if start as isize == -1 { Err(io::Error::last_os_error()) } else { Ok(Mapping { start, length }) }
    }

    pub fn bytes(&self, start: usize, length: usize) -> &[u8] {
        assert!(start + length <= self.length);
        // SAFETY: the range is mapped. It is asked for only after the driver has written it.
        unsafe { std::slice::from_raw_parts(self.start.add(start), length) }
    }

    /// Counters that last as long as the process.
    pub fn counters(name: &str, count: usize) -> io::Result<&'static [AtomicU64]> {
        let mapping = std::mem::ManuallyDrop::new(Mapping::open(name, count * size_of::<u64>())?);
        // SAFETY: the mapping starts on a page, is that long, and is never unmapped. All sides write it atomically.
        Ok(unsafe { std::slice::from_raw_parts(mapping.start.cast(), count) })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the range that `open` mapped.
        unsafe { munmap(self.start, self.length) };
    }
}
