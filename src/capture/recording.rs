//! What the interposer logged.

use crate::store::capture::{CapturedDevice, FailedCall};
use indexmap::{IndexMap, IndexSet};
use opencl3::error_codes::error_text;
use serde::Deserialize;

#[derive(Default)]
pub struct Recording {
    /// The processes whose loader took the layer.
    pub processes: usize,
    pub kernels: IndexMap<u64, Kernel>,
    pub launches: Vec<Launch>,
    pub unrecorded: Vec<Unrecorded>,
    pub failed_calls: IndexSet<FailedCall>,
    pub failed_builds: Vec<FailedBuild>,
    pub refused_binaries: usize,
    /// Launches that could not even be counted, and lines that were cut short, as on a full disk.
    pub lost: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Started {},
    Kernel(Kernel),
    Launch(Launch),
    Unrecorded(Unrecorded),
    FailedCall(FailedCall),
    FailedBuild(FailedBuild),
    /// A kernel ran after a build had failed.
    WentOn {},
    RefusedBinary {},
    Lost {},
}

/// A function of a built program.
#[derive(Deserialize)]
pub struct Kernel {
    pub id: u64,
    pub name: String,
    /// The sources that the program was compiled from.
    pub units: Vec<u64>,
}

#[derive(Deserialize)]
pub struct Launch {
    pub kernel: u64,
    /// In the spool. It holds the memory.
    pub file: String,
    /// The same for launches that are alike.
    pub key: u64,
    /// It is past the limits, and stands in for a launch whose data is flat.
    pub is_spare: bool,
    pub device: UsedDevice,
    /// Empty if the application gave none, as is `local`.
    pub offset: Vec<usize>,
    pub global: Vec<usize>,
    pub local: Vec<usize>,
    pub arguments: Vec<Given>,
    /// For each argument, how far into shared virtual memory it points. 0 for any other argument.
    pub pointer_offsets: Vec<usize>,
    /// The application has declared shared virtual memory that the kernel reaches through no argument.
    pub is_indirect: bool,
    pub memory: Vec<Memory>,
}

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct UsedDevice {
    #[serde(flatten)]
    pub identity: CapturedDevice,
    pub library: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Given {
    /// An index into [`Launch::memory`].
    Memory(usize),
    /// OpenCL's codes for whether coordinates are normalised, the addressing mode and the filter.
    Sampler([u32; 3]),
    Bytes(Vec<u8>),
    /// A size with no value.
    Size(usize),
    /// A pointer to memory that `clSVMAlloc` did not make.
    Pointer {},
}

#[derive(Deserialize)]
pub struct Memory {
    /// The same for objects that are parts of one buffer.
    pub root: u64,
    pub offset: usize,
    pub bytes: usize,
    pub image: Option<ImageObject>,
    /// It is a whole allocation of shared virtual memory, and `root` is its address.
    pub is_shared: bool,
    /// Where its contents are in the launch's file.
    pub before: u64,
    pub after: u64,
}

/// In OpenCL's codes.
#[derive(Deserialize)]
pub struct ImageObject {
    pub kind: u32,
    pub format: [u32; 2],
    pub region: [usize; 3],
}

#[derive(Deserialize)]
pub struct Unrecorded {
    pub kernel: u64,
    pub reason: String,
}

#[derive(Deserialize)]
pub struct FailedBuild {
    pub call: String,
    pub status: i32,
    pub options: String,
    pub units: Vec<u64>,
    pub log: String,
    /// The application went on to use OpenCL.
    #[serde(default)]
    pub is_recovered: bool,
}

impl Recording {
    pub fn parse(log: &str) -> Recording {
        let mut recording = Recording::default();
        for line in log.lines() {
            match serde_json::from_str(line) {
                Ok(Event::Started {}) => recording.processes += 1,
                Ok(Event::Kernel(kernel)) => drop(recording.kernels.insert(kernel.id, kernel)),
                Ok(Event::Launch(launch)) => recording.launches.push(launch),
                Ok(Event::Unrecorded(launch)) => recording.unrecorded.push(launch),
                Ok(Event::FailedCall(call)) => drop(recording.failed_calls.insert(call)),
                Ok(Event::FailedBuild(build)) => recording.add_failed_build(build),
                Ok(Event::WentOn {}) => recording.failed_builds.iter_mut().for_each(|build| build.is_recovered = true),
                Ok(Event::RefusedBinary {}) => recording.refused_binaries += 1,
                Ok(Event::Lost {}) | Err(_) => recording.lost += 1,
            }
        }
        recording
    }

    /// A build's callback and its call may both report it, and an application may try it again.
    fn add_failed_build(&mut self, build: FailedBuild) {
        if !self.failed_builds.iter().any(|known| known.units == build.units && known.options == build.options) {
            self.failed_builds.push(build);
        }
    }
}

impl Launch {
    pub fn shares_memory(&self) -> bool {
        self.memory.iter().any(|memory| memory.is_shared)
    }

    /// Whether some aligned word of the bytes is an address in the launch's shared virtual memory.
    pub fn has_address_in(&self, bytes: &[u8]) -> bool {
        let shared = Vec::from_iter(self.memory.iter().filter(|memory| memory.is_shared));
        let is_address = |word: u64| shared.iter().any(|it| (it.root..=it.root + it.bytes as u64).contains(&word));
        let (words, _) = bytes.as_chunks();
        !shared.is_empty() && words.iter().any(|word| is_address(usize::from_ne_bytes(*word) as u64))
    }

    pub fn has_whole_groups(&self) -> bool {
        self.global.iter().zip(&self.local).all(|(items, group)| items.is_multiple_of(*group))
    }
}

impl Memory {
    pub fn end(&self) -> usize {
        self.offset + self.bytes
    }

    pub fn overlaps(&self, other: &Memory) -> bool {
        self.root == other.root && self.offset < other.end() && other.offset < self.end()
    }
}

pub fn status_text(status: i32) -> String {
    format!("{} ({status})", error_text(status))
}

pub fn call_text(FailedCall { call, subject, status }: &FailedCall) -> String {
    let subject = if subject.is_empty() { String::new() } else { format!(" for `{subject}`") };
    format!("{call}{subject} returned {}", status_text(*status))
}
