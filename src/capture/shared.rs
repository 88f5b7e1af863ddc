//! What the interposer and the `capture` command agree on. Both are compiled from this file.
//!
//! They talk through the *spool*, a folder that lasts for one capture. Nothing in it is kept, so it has no version.

/// The variable that names the spool.
pub const SPOOL_VARIABLE: &str = "CLCONFORM_SPOOL";

/// Lines of `KEY=VALUE`, written before the application starts.
pub const SETTINGS: &str = "settings";
/// One JSON object a line, appended by every process.
pub const LOG: &str = "log";
/// The bytes of memory recorded so far, as one counter.
pub const USED: &str = "used";
/// Each source that was compiled, with its options and includes, as JSON.
pub const UNITS: &str = "units";
/// For each program binary that the application asked for, the units that it was built from.
pub const BINARIES: &str = "binaries";
/// For each kernel, its counters.
pub const TALLIES: &str = "tallies";
/// For each recorded launch, its state and its memory.
pub const LAUNCHES: &str = "launches";

/// The 64-bit counters at the start of a kernel's tally. The places of its recorded launches follow them.
#[derive(Clone, Copy)]
pub enum Counter {
    Launched,
    Recorded,
    Alike,
    OverLaunchLimit,
    OverSizeLimit,
    FilteredOut,
}

pub const COUNTERS: usize = 6;

/// The first byte of a launch's file. It is 0 until the launch has one of these ends.
#[derive(Clone, Copy)]
pub enum Ending {
    /// The kernel has run, and all memory is in the file.
    Finished = 1,
    /// The driver did not accept the launch.
    Rejected = 2,
    /// The driver did not let the memory be read.
    Unreadable = 3,
}

/// Whether a launch's data is too even to show most faults, as that of a black frame is. `objects` are its memory
/// before the launch and after it.
pub fn is_flat(objects: &[[&[u8]; 2]]) -> bool {
    let (inputs, outputs): (Vec<[&[u8]; 2]>, Vec<_>) = objects.iter().partition(|[before, after]| before == after);
    let largest_input = inputs.iter().map(|[bytes, _]| *bytes).max_by_key(|bytes| bytes.len());
    largest_input.is_some_and(|bytes| repeats(bytes, &|_| true))
        || outputs.iter().all(|[before, after]| repeats(after, &|index| before[index] != after[index]))
}

/// Whether nearly all of the bytes that count equal the same byte of an earlier pixel.
fn repeats(bytes: &[u8], counts: &dyn Fn(usize) -> bool) -> bool {
    // The size of every common pixel divides this.
    const PERIOD: usize = 48;
    const SAMPLES: usize = 1 << 16;
    let (mut counted, mut varied) = (0, 0);
    for index in (PERIOD..bytes.len()).step_by((bytes.len() / SAMPLES) | 1).filter(|index| counts(*index)) {
        counted += 1;
        varied += usize::from(bytes[index] != bytes[index - PERIOD]);
    }
    counted >= 16 && varied * 50 < counted
}
