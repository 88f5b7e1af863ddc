//! Collects what kernels print. Drivers write it to the process's standard output.

use anyhow::{Context, Result, ensure};
use std::ffi::{CString, c_int};
use std::io::{Error, Write};

const STDOUT: c_int = 1;

/// Gives what was printed during `work`, and prints it again so that the log of a failure has it.
pub fn during<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Vec<u8>)> {
    let file = tempfile::NamedTempFile::new().context("making a file for what kernels print")?;
    let path = CString::new(file.path().as_os_str().as_encoded_bytes())?;
    // SAFETY: the path ends in a NUL, and both calls only make new descriptors.
    let (target, original) = unsafe { (libc::open(path.as_ptr(), libc::O_WRONLY | libc::O_APPEND), libc::dup(STDOUT)) };
    ensure!(target >= 0 && original >= 0, "opening a file for what kernels print: {}", Error::last_os_error());
    make_stdout(target);
    let result = work();
    make_stdout(original);
    let text = std::fs::read(file.path())?;
    std::io::stdout().write_all(&text).ok();
    Ok((result?, text))
}

/// Takes over the descriptor. What the C library has buffered still goes to the old one.
fn make_stdout(descriptor: c_int) {
    // SAFETY: the descriptor is open and nothing else owns it, and a null stream stands for all streams.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::dup2(descriptor, STDOUT);
        libc::close(descriptor);
    }
}
