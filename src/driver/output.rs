//! What a worker prints. It goes through pipes, so that a full disk cannot lose a simulator's findings.

use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

/// Only the start of what one request printed is kept.
const KEPT_BYTES: usize = 8192;
/// Ends what was printed for one request. Having seen it, the parent knows that it has missed nothing.
const MARK: &[u8] = b"\x00clconform: end of output\x00\n";

/// In a worker: says on stdout and stderr that a request's output is complete.
pub fn mark_end() {
    // A parent that misses a mark treats the output as unreadable.
    io::stdout().write_all(MARK).ok();
    io::stderr().write_all(MARK).ok();
}

#[derive(Default)]
struct Collected {
    bytes: Vec<u8>,
    has_mark: bool,
    is_closed: bool,
}

/// The parent's end of a worker's stdout or stderr.
pub struct Output(Arc<(Mutex<Collected>, Condvar)>);

impl Output {
    /// Returns the end for the worker too.
    pub fn open() -> io::Result<(Output, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let output = Output(Arc::default());
        let collector = Output(output.0.clone());
        std::thread::Builder::new().spawn(move || collector.collect(reader))?;
        Ok((output, writer))
    }

    fn collect(&self, pipe: impl Read) {
        let (collected, changed) = &*self.0;
        let mut pipe = BufReader::new(pipe);
        let mut line = Vec::new();
        while pipe.read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
            let before_mark = line.strip_suffix(MARK);
            let text = before_mark.unwrap_or(&line);
            let mut collected = collected.lock().unwrap();
            let room = KEPT_BYTES - collected.bytes.len();
            collected.bytes.extend(text.iter().take(room));
            if before_mark.is_some() {
                collected.has_mark = true;
                changed.notify_all();
            }
            line.clear();
        }
        collected.lock().unwrap().is_closed = true;
        changed.notify_all();
    }

    /// Waits for the mark, and says whether it is there. A closed pipe is not waited for.
    pub fn has_mark_within(&self, patience: Duration) -> bool {
        let (collected, changed) = &*self.0;
        let is_pending = |collected: &mut Collected| !collected.has_mark && !collected.is_closed;
        changed.wait_timeout_while(collected.lock().unwrap(), patience, is_pending).unwrap().0.has_mark
    }

    /// What was printed since the last call.
    pub fn take(&self) -> String {
        let mut collected = self.0.0.lock().unwrap();
        collected.has_mark = false;
        String::from_utf8_lossy(&std::mem::take(&mut collected.bytes)).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn a_long_output_is_cut_and_does_not_spill_into_the_next() {
        let (output, mut pipe) = Output::open().unwrap();
        for (printed, kept) in [("x".repeat(200_000), "x".repeat(KEPT_BYTES)), ("next\n".into(), "next\n".into())] {
            pipe.write_all(&[printed.as_bytes(), MARK].concat()).unwrap();
            assert!(output.has_mark_within(LONG));
            assert_eq!(output.take(), kept);
        }
    }

    #[test]
    fn a_pipe_that_closes_early_has_no_mark() {
        let (output, mut pipe) = Output::open().unwrap();
        pipe.write_all(b"last words").unwrap();
        drop(pipe);
        assert!(!output.has_mark_within(LONG));
        assert_eq!(output.take(), "last words");
    }
}
