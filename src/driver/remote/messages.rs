//! What a run and its server say to each other. Many threads share the link, so each order has a number.

use crate::driver::listing::{Listing, Search};
use crate::driver::probe::ProbedDevice;
use crate::driver::process_worker::ProcessStarter;
use crate::driver::registry::Registration;
use crate::driver::{ProbeEnding, Ran, Startup, WorkerError};
use crate::plan::{Job, KernelSignature, Plan};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

pub type WorkerId = u64;

#[derive(Serialize, Deserialize)]
pub enum Order {
    List(Search),
    Start { starter: ProcessStarter, startup: Startup },
    Build { worker: WorkerId, plan: Box<Plan> },
    Run { worker: WorkerId, job: Arc<Job> },
    Stop(WorkerId),
    Probe { devices: Vec<ProbedDevice>, timeout: Duration },
    TryProgram { source: String, driver: Option<Registration> },
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Listed(Result<Listing, String>),
    Started(WorkerId),
    Built(Vec<KernelSignature>),
    Ran(Box<Ran>),
    Stopped,
    Probed(ProbeEnding),
    TriedProgram(Result<bool, String>),
}

#[derive(Serialize, Deserialize)]
pub struct ToServer {
    pub number: u64,
    pub order: Order,
}

#[derive(Serialize, Deserialize)]
pub enum FromServer {
    /// Sent every second, to tell a slow driver from a dead link.
    Alive,
    Answer {
        number: u64,
        answer: Result<Answer, WorkerError>,
    },
}
