//! The stream between a parent and its worker. It is not stdout, which drivers print to.

use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc;

/// Set in a worker's environment.
pub const WORKER_VARIABLE: &str = "CLCONFORM_INTERNAL_WORKER";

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

/// Keeps a worker with corrupted memory from making its parent allocate without bound.
const fn message_limit(address_bits: u32) -> u64 {
    if address_bits > 32 { 1 << 35 } else { i32::MAX as u64 }
}

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<{ message_limit(usize::BITS) as usize }>()
}

pub fn send(stream: &Stream, message: &impl Serialize) -> io::Result<()> {
    let mut writer = BufWriter::new(stream);
    bincode::serde::encode_into_std_write(message, &mut writer, encoding()).map_err(io::Error::other)?;
    writer.flush()
}

/// Reads messages on a thread of its own, which calls `closed` when the other side is gone.
pub fn receive<T: DeserializeOwned + Send + 'static>(
    stream: impl Read + Send + 'static,
    closed: fn(),
) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut reader = BufReader::new(stream);
        while let Ok(message) = bincode::serde::decode_from_std_read(&mut reader, encoding()) {
            if sender.send(message).is_err() {
                break;
            }
        }
        closed();
    });
    receiver
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_largest_image_fits_a_message_on_a_32_bit_host_too() {
        let limit = super::message_limit(32);
        assert!(limit > crate::limits::IMAGE_BYTES as u64 && limit <= u32::MAX.into());
    }
}
