//! The first bytes on a link. They show that both ends are one build, and that the link changes no byte.
//!
//! Every build must understand the first line, so its form never changes.

use crate::driver::channel;
use crate::record::Machine;
use std::io::{self, BufRead, Read, Write};

const MARK: &str = "clconform serves, build ";
/// The messages are private to a build, and its checks rely on its own worker. `build.rs` makes the digest.
const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("SOURCE_DIGEST"));
/// A login may print something first, but not without end.
const MOST_SKIPPED_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it ended, and no clconform that can serve has answered")]
    NoServer(#[from] io::Error),
    #[error(
        "the clconform over there is the build {0}, and this one is {BUILD}. Both must be built from the same sources"
    )]
    OtherBuild(String),
    #[error("the link changes bytes, as a terminal does: give ssh or `adb shell` the option -T")]
    ChangedBytes,
    #[error("no clconform answered in time")]
    Silence,
}

/// Every byte, and the line endings that a link in text mode would change.
fn sample() -> Vec<u8> {
    (0..=u8::MAX).chain(*b"\r\n").collect()
}

/// The server's part.
pub fn offer(input: &mut impl Read, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{MARK}{BUILD}")?;
    output.flush()?;
    let mut echo = sample();
    input.read_exact(&mut echo)?;
    output.write_all(&echo)?;
    channel::send(output, &Machine::here())
}

/// The run's part.
pub fn accept(input: &mut impl BufRead, output: &mut impl Write) -> Result<Machine, Refusal> {
    let build = named_build(input)?;
    if build.trim() != BUILD {
        return Err(Refusal::OtherBuild(build.trim().into()));
    }
    if build.contains('\r') {
        return Err(Refusal::ChangedBytes);
    }
    output.write_all(&sample())?;
    output.flush()?;
    let mut echo = sample();
    input.read_exact(&mut echo)?;
    if echo != sample() {
        return Err(Refusal::ChangedBytes);
    }
    Ok(channel::read_message(input)?)
}

fn named_build(input: &mut impl BufRead) -> io::Result<String> {
    for line in input.take(MOST_SKIPPED_BYTES).split(b'\n') {
        if let Some((_, build)) = String::from_utf8_lossy(&line?).split_once(MARK) {
            return Ok(build.into());
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

#[test]
fn a_banner_is_skipped_and_another_build_or_a_changed_byte_is_refused() {
    let mut offered = Vec::new();
    offer(&mut &sample()[..], &mut offered).unwrap();
    let accepted = |bytes: &[u8]| accept(&mut &bytes[..], &mut io::sink());
    let with_byte = |index: usize, byte: u8| [&offered[..index], &[byte], &offered[index..]].concat();
    let end_of_line = MARK.len() + BUILD.len();

    assert_eq!(accepted(&[b"Welcome \xff\n$ ", &offered[..]].concat()).unwrap(), Machine::here());
    assert!(matches!(accepted(&with_byte(end_of_line, b'0')), Err(Refusal::OtherBuild(_))));
    assert!(matches!(accepted(&with_byte(end_of_line, b'\r')), Err(Refusal::ChangedBytes)));
    assert!(matches!(accepted(&with_byte(end_of_line + 11, b'\r')), Err(Refusal::ChangedBytes)));
    assert!(matches!(accepted(b"sh: clconform: not found\n"), Err(Refusal::NoServer(_))));
}
