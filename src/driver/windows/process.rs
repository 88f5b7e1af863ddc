//! A worker's process on Windows: its channel, its start and its end.

use crate::driver::channel::Channel;
use std::ffi::c_void;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{DUPLICATE_SAME_ACCESS, DuplicateHandle};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GetModuleFileNameW, GetModuleHandleExW,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, GetCurrentProcess, TerminateProcess};

/// A main thread has 1 MiB here, and a driver's compiler runs on the stack of the thread that builds.
const STACK_BYTES: usize = 64 << 20;
const LONGEST_PATH: usize = 1 << 15;

/// The channel is two pipes, which the child learns of on its stdin. They are not inherited, so no other child holds
/// them open. Nor is stdin itself the channel: while a thread waits on that, loading a library can block.
pub fn spawn_connected(command: &mut Command) -> io::Result<(Child, Channel)> {
    let (incoming, their_outgoing) = io::pipe()?;
    let (their_incoming, outgoing) = io::pipe()?;
    // In its own group a worker does not get the terminal's Ctrl-C, which would look like a crash.
    let mut child = command.stdin(Stdio::piped()).creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
    let handles = [hand_over(&their_incoming, &child)?, hand_over(&their_outgoing, &child)?];
    child.stdin.take().expect("stdin is a pipe").write_all(bytemuck::bytes_of(&handles))?;
    Ok((child, Channel { incoming: OwnedHandle::from(incoming).into(), outgoing: OwnedHandle::from(outgoing).into() }))
}

/// Returns the number by which the child knows its copy of the pipe.
fn hand_over(pipe: &impl AsRawHandle, child: &Child) -> io::Result<usize> {
    let (pipe, child) = (pipe.as_raw_handle(), child.as_raw_handle());
    let mut copy = null_mut();
    // SAFETY: both handles are open, and the copy is used in the child alone.
    let is_done = unsafe { DuplicateHandle(GetCurrentProcess(), pipe, child, &mut copy, 0, 0, DUPLICATE_SAME_ACCESS) };
    if is_done == 0 { Err(io::Error::last_os_error()) } else { Ok(copy as usize) }
}

pub fn to_parent() -> io::Result<Channel> {
    let mut handles = [0usize; 2];
    io::stdin().read_exact(bytemuck::bytes_of_mut(&mut handles))?;
    // SAFETY: the parent has made these two handles for this process, and nothing else owns them.
    let [incoming, outgoing] = handles.map(|handle| unsafe { File::from_raw_handle(handle as *mut c_void) });
    Ok(Channel { incoming, outgoing })
}

/// Runs a worker's whole life, with a large stack, and with no dialog that would turn a crash into a hang.
pub fn host_driver(work: fn()) {
    // SAFETY: the call takes no pointer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("failed to spawn thread");
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

/// Unlike any exit, this calls no library's code.
pub fn end_at_once() {
    // SAFETY: the call takes no pointer.
    unsafe { TerminateProcess(GetCurrentProcess(), 0) };
}

pub fn file_that_holds(address: *const c_void) -> Option<String> {
    let mut module = null_mut();
    let mut path = vec![0; LONGEST_PATH];
    // SAFETY: the address is not read, and the path has room for as many characters as the call is told.
    let length = unsafe {
        if GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, address.cast(), &mut module) == 0 {
            return None;
        }
        GetModuleFileNameW(module, path.as_mut_ptr(), LONGEST_PATH as u32)
    };
    (length > 0).then(|| String::from_utf16_lossy(&path[..length as usize]))
}
