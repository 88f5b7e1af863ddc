//! What an application pays for besides its kernels: uploads, read-backs, maps, the latency of a launch, and its start.

use super::cold_build;
use crate::execute::WorkerSlot;
use crate::pixels::pattern::random;
use crate::plan::{
    Arg, Builder, Bytes, DeviceInfo, Facts, Host, Job, Math, Outcome, Plan, Timed, Timing, TimingRequest, Transfer,
    args,
};
use crate::record::BenchRecord;
use anyhow::{Result, anyhow, bail};

/// A frame of 1920x1080 pixels with four bytes each.
const FRAME: [usize; 2] = [1920, 1080];
const PIXEL_BYTES: usize = 4;
/// What `copy_words` moves in one work item.
const WORD_BYTES: usize = 16;

/// One thing to time. Only the host's clock, [`Timing::by_wall`], sees all of it.
pub struct HostWorkload {
    pub name: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Upload(Transfer),
    ReadBack(Transfer),
    /// One work item, and the wait for its end.
    Launch,
    ColdBuild,
}

pub const HOST_WORKLOADS: [HostWorkload; 6] = [
    HostWorkload { name: "upload", kind: Kind::Upload(Transfer::Blocking) },
    HostWorkload { name: "read_back", kind: Kind::ReadBack(Transfer::Blocking) },
    // These two map, copy the frame through the pointer, and unmap.
    HostWorkload { name: "map_write", kind: Kind::Upload(Transfer::Map) },
    HostWorkload { name: "map_read", kind: Kind::ReadBack(Transfer::Map) },
    HostWorkload { name: "launch_latency", kind: Kind::Launch },
    HostWorkload { name: "cold_build", kind: Kind::ColdBuild },
];

/// Whether a timing is of one of these, and not of a case.
pub fn is_of_host(timing: &BenchRecord) -> bool {
    let is_its_workload = |workload: &HostWorkload| workload.name == timing.workload && workload.size() == timing.size;
    timing.variant == "plain" && HOST_WORKLOADS.iter().any(is_its_workload)
}

impl HostWorkload {
    /// In pixels.
    pub fn size(&self) -> [usize; 2] {
        if self.moves_a_frame() { FRAME } else { [1, 1] }
    }

    /// What one pass moves.
    pub fn bytes(&self) -> usize {
        if self.moves_a_frame() { FRAME[0] * FRAME[1] * PIXEL_BYTES } else { WORD_BYTES }
    }

    /// Takes one round of samples. It is an error if the data does not arrive as it was sent.
    pub fn time(&self, slot: &mut WorkerSlot, request: TimingRequest) -> Result<Vec<Timing>> {
        let plan = match self.kind {
            Kind::Upload(transfer) => self.plan(&slot.device.info, Timed::Uploads, transfer)?,
            Kind::ReadBack(transfer) => self.plan(&slot.device.info, Timed::ReadBacks, transfer)?,
            Kind::Launch => self.plan(&slot.device.info, Timed::RoundTrips, Transfer::Blocking)?,
            Kind::ColdBuild => return cold_build::time(slot),
        };
        let contents =
            Vec::from_iter(plan.memory.iter().zip(1..).map(|(memory, seed)| noise(memory.guarded_bytes(), seed)));
        let mut expected = contents.clone();
        if let [from, to] = plan.memory.as_slice() {
            expected[1][to.guard..][..WORD_BYTES].copy_from_slice(&contents[0][from.guard..][..WORD_BYTES]);
        }
        let outcome = slot.run_job(Job { plan, contents, timing: Some(request) })?;
        match outcome {
            Outcome { host_overrun: Some(crate::plan::StrayWrite { reason, .. }), .. }
            | Outcome { broken_api_rule: Some(reason), .. } => bail!(reason),
            _ if outcome.contents != expected || !outcome.reruns.is_empty() => bail!("it gives wrong bytes"),
            _ => Ok(outcome.timings),
        }
    }

    fn moves_a_frame(&self) -> bool {
        matches!(self.kind, Kind::Upload(_) | Kind::ReadBack(_))
    }

    fn plan(&self, device: &DeviceInfo, timed: Timed, transfer: Transfer) -> Result<Plan> {
        let mut builder = Builder {
            device,
            math: Math::Default,
            inputs: &Default::default(),
            outputs: &Default::default(),
            facts: &Facts::default(),
            plan: Plan { host: Host { transfer, ..Host::default() }, timed, ..Plan::default() },
        };
        let from = builder.scratch("from", self.bytes());
        if self.kind == Kind::Launch {
            let to = builder.scratch("to", self.bytes());
            let program = builder.program("copy.cl", "");
            builder.launch(program, "copy_words", &[1], &[1], args![Arg::Memory(from), Arg::Memory(to), 1]);
        }
        builder.finish().map_err(|skip| anyhow!(skip.reason))
    }
}

/// It repeats after a prime number of bytes, so that a shifted copy is a wrong one.
fn noise(length: usize, seed: u64) -> Bytes {
    let tile = Vec::from_iter((0..509).map(|index| random(seed, index) as u8));
    let mut bytes = tile.repeat(length.div_ceil(tile.len()));
    bytes.truncate(length);
    bytes.into()
}
