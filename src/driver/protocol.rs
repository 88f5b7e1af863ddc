//! What a parent and its worker say to each other.

use super::opencl::{Detail, FailedRequest, ListedDevice};
use crate::plan::{Bytes, Job, KernelSignature, Outcome, Program};
use crate::record::Phase;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Loads a driver's library, or with `None` whatever the system's loader finds, and lists its devices.
    Load(Option<String>, Detail),
    /// Makes a context on the device of this index.
    Open(usize),
    /// Builds programs, and describes the named kernels of each.
    Build(Vec<(Program, Vec<String>)>),
    /// Builds a program, and returns its binary.
    Save(Program),
    Run(std::sync::Arc<Job>),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// Progress: the time-out starts again.
    Entered(Phase),
    Loaded {
        path: Option<String>,
        offers: Vec<ListedDevice>,
    },
    Opened,
    Built(Vec<KernelSignature>),
    Saved(Bytes),
    Ran(Outcome),
    Failed(FailedRequest),
}
