//! The stream between a parent and its worker. It is not stdout, which drivers print to.

use postcard::ser_flavors::Size;
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc;

/// Set in a worker's environment.
pub const WORKER_VARIABLE: &str = "CLCONFORM_INTERNAL_WORKER";

/// Keeps a worker with corrupted memory from making its parent allocate without bound.
const LONGEST_MESSAGE: u64 = 1 << 35;

pub use platform::{Stream, spawn_connected, to_parent};

#[cfg(unix)]
mod platform {
    use super::*;
    use std::os::fd::{AsFd, OwnedFd};
    pub use std::os::unix::net::UnixStream as Stream;
    use std::os::unix::process::CommandExt;

    pub fn spawn_connected(mut command: Command) -> io::Result<(Child, Stream)> {
        let (ours, theirs) = Stream::pair()?;
        // In its own group a worker does not get the terminal's Ctrl-C, which would look like a crash.
        command.env(WORKER_VARIABLE, "stdin").stdin(OwnedFd::from(theirs)).process_group(0);
        Ok((command.spawn()?, ours))
    }

    pub fn to_parent() -> io::Result<Stream> {
        Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
    }
}

#[cfg(not(unix))]
mod platform {
    use super::*;
    use std::net::TcpListener;
    pub use std::net::TcpStream as Stream;

    pub fn spawn_connected(mut command: Command) -> io::Result<(Child, Stream)> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let mut child = command.env(WORKER_VARIABLE, listener.local_addr()?.to_string()).spawn()?;
        while child.try_wait()?.is_none() {
            if let Ok((stream, _)) = listener.accept() {
                stream.set_nonblocking(false)?;
                stream.set_nodelay(true)?;
                return Ok((child, stream));
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Err(io::Error::other("the worker ended before it connected"))
    }

    pub fn to_parent() -> io::Result<Stream> {
        let stream = Stream::connect(std::env::var(WORKER_VARIABLE).map_err(io::Error::other)?)?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }
}

/// A message goes as its length in eight bytes, and then its own bytes.
pub fn send(stream: &Stream, message: &impl Serialize) -> io::Result<()> {
    // Counting first spares a copy of the pictures.
    let length: usize = postcard::serialize_with_flavor(message, Size::default()).map_err(io::Error::other)?;
    let mut writer = BufWriter::new(stream);
    writer.write_all(&(length as u64).to_le_bytes())?;
    postcard::to_io(message, &mut writer).map_err(io::Error::other)?;
    writer.flush()
}

fn read_message<T: DeserializeOwned>(reader: &mut impl Read) -> io::Result<T> {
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
