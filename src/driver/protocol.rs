//! What a parent and its worker say to each other.

use crate::names::named_enum;
use crate::plan::{DeviceInfo, KernelFacts, Plan, Program};
use serde::{Deserialize, Serialize};

pub type Bytes = serde_bytes::ByteBuf;

named_enum! {
    pub enum Phase as "phase" { Load = "load", Build = "build", Upload = "upload", Run = "run", Read = "read" }
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Loads a driver's library, or with `None` whatever the system's loader finds, and lists its devices.
    Load(Option<String>),
    /// Makes a context on the device of this index.
    Open(usize),
    /// Builds programs, and describes the named kernels of each.
    Build(Vec<(Program, Vec<String>)>),
    Run(std::sync::Arc<Job>),
}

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
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Progress: the time-out starts again.
    Entered(Phase),
    Loaded {
        path: Option<String>,
        devices: Vec<DeviceInfo>,
    },
    Opened,
    Built(Vec<KernelSignature>),
    Ran(Outcome),
    Failed {
        reason: String,
        log: String,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct KernelSignature {
    pub name: String,
    pub facts: KernelFacts,
    /// One for each parameter. A driver need not describe them.
    pub parameters: Vec<Option<Parameter>>,
    /// How long its program took to build, when it was first built.
    pub build_seconds: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub cl_type: String,
    pub space: Space,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Space {
    Private,
    Local,
    Global,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// What each memory object held after the steps had run once.
    pub contents: Vec<Bytes>,
    /// The start and end of each step in nanoseconds, if the plan asks for them.
    pub event_times: Vec<[u64; 2]>,
    pub transfer_seconds: f64,
    pub timings: Vec<Timing>,
}

/// Seconds for one pass through the steps, by two clocks.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Timing {
    pub by_events: f64,
    pub by_wall: f64,
    /// The part of `by_wall` that the host spent on enqueueing.
    pub enqueueing: f64,
}
