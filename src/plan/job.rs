//! A plan with its data, and what comes back from running it.

use super::Plan;
use serde::{Deserialize, Serialize};

pub type Bytes = serde_bytes::ByteBuf;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub plan: Plan,
    /// What each memory object holds at the start, guard bands included.
    pub contents: Vec<Bytes>,
    pub timing: Option<TimingRequest>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimingRequest {
    pub samples: usize,
    /// A sample repeats the steps until it lasts about this long.
    pub sample_seconds: f64,
    /// Fewer samples are taken, down to a fifth, if all would last longer than this.
    pub seconds: f64,
    /// Whether each sample is enqueued from another core of the host.
    pub changes_core: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// What each memory object held after the steps had run once.
    pub contents: Vec<Bytes>,
    /// What other runs of the same steps left in memory, if that is not `contents`. It must be right too.
    pub reruns: Vec<Rerun>,
    /// The start and end of each step in nanoseconds, if the plan asks for them.
    pub event_times: Vec<[u64; 2]>,
    /// Present if the driver wrote outside the host memory that it was given.
    pub host_overrun: Option<StrayWrite>,
    /// Says which rule of the API the driver broke, if the worker saw one broken.
    pub broken_api_rule: Option<String>,
    /// Says why the plan was not run, if the host has too little memory for it.
    pub host_shortage: Option<String>,
    pub transfer_seconds: f64,
    pub timings: Vec<Timing>,
}

/// Changes to memory that had to stay as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StrayWrite {
    /// Describes the first.
    pub reason: String,
    /// How many bytes have changed in all memory.
    pub bytes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Rerun {
    /// Such as "in the timed passes" or "on the second thread".
    pub label: String,
    pub contents: Vec<Bytes>,
}

/// Seconds for one pass through the steps, by two clocks.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Timing {
    pub by_events: f64,
    pub by_wall: f64,
    /// The part of `by_wall` that the host spent on enqueueing.
    pub enqueueing: f64,
}
