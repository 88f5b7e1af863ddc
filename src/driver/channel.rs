//! Messages between two processes, and the channel to a worker. That is not its stdout, which drivers print to.

use postcard::ser_flavors::Size;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc;

#[cfg(windows)]
use super::windows::process as platform;
pub use platform::to_parent;

/// Set in a worker's environment.
pub const WORKER_VARIABLE: &str = "CLCONFORM_INTERNAL_WORKER";

/// Keeps a worker with corrupted memory from making its parent allocate without bound.
const LONGEST_MESSAGE: u64 = 1 << 35;

pub struct Channel {
    pub incoming: File,
    pub outgoing: File,
}

pub fn spawn_connected(mut command: Command) -> io::Result<(Child, Channel)> {
    platform::spawn_connected(command.env(WORKER_VARIABLE, "1"))
}

/// Ends a worker whose parent is gone, even while a kernel hangs. It skips the driver's exit handlers.
pub fn leave() {
    platform::end_at_once();
    signal_hook::low_level::exit(0)
}

#[cfg(unix)]
mod platform {
    use super::*;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::CommandExt;

    pub fn spawn_connected(command: &mut Command) -> io::Result<(Child, Channel)> {
        let (ours, theirs) = UnixStream::pair()?;
        // In its own group a worker does not get the terminal's Ctrl-C, which would look like a crash.
        let child = command.stdin(OwnedFd::from(theirs)).process_group(0).spawn()?;
        Ok((child, both_ways(ours.into())?))
    }

    pub fn to_parent() -> io::Result<Channel> {
        both_ways(io::stdin().as_fd().try_clone_to_owned()?)
    }

    fn both_ways(socket: OwnedFd) -> io::Result<Channel> {
        Ok(Channel { incoming: socket.try_clone()?.into(), outgoing: socket.into() })
    }

    /// Takes along whatever the driver has started, such as a linker.
    pub fn end_at_once() {
        // SAFETY: the call takes no pointer. Only a group that this process leads has its id.
        unsafe { libc::killpg(std::process::id() as libc::pid_t, libc::SIGKILL) };
    }
}

/// A message goes as its length in eight bytes, and then its own bytes.
pub fn send(stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    // Counting first spares a copy of the pictures.
    let length: usize = postcard::serialize_with_flavor(message, Size::default()).map_err(io::Error::other)?;
    let mut writer = BufWriter::new(stream);
    writer.write_all(&(length as u64).to_le_bytes())?;
    postcard::to_io(message, &mut writer).map_err(io::Error::other)?;
    writer.flush()
}

pub fn read_message<T: DeserializeOwned>(reader: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    reader.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > LONGEST_MESSAGE.min(isize::MAX as u64) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut bytes = vec![0; length as usize];
    reader.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// Reads messages on a thread of its own, which calls `closed` when the other side is gone.
pub fn receive<T: DeserializeOwned + Send + 'static>(
    stream: impl Read + Send + 'static,
    closed: fn(),
) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut reader = BufReader::new(stream);
        while let Ok(message) = read_message(&mut reader) {
            if sender.send(message).is_err() {
                break;
            }
        }
        closed();
    });
    receiver
}

#[test]
fn a_wild_length_or_a_torn_message_is_an_error() {
    let framed = |length: u64, bytes: &[u8]| read_message::<String>(&mut &[&length.to_le_bytes(), bytes].concat()[..]);
    assert_eq!(framed(3, b"\x02ab").unwrap(), "ab");
    assert!(framed(3, b"\x02a").is_err());
    assert!(framed(u64::MAX, b"\xff").is_err());
}
