//! The real worker: a process of its own with one driver in it.

use super::opencl::{Detail, ListedDevice};
use super::process::{self, LEAST_LOAD_TIMEOUT, Process};
use super::protocol::{Reply, Request};
use super::registry::{Registration, Vendors};
use super::time_limit::TimeLimit;
use super::{Ran, Starter, Startup, Worker, WorkerError, oclgrind};
use crate::plan::{Job, KernelSignature, Plan, Program};
use crate::record::{DriverError, Phase};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

/// More kernels than this get no more time, or an endless one would take very long to find.
const MOST_FIRST_LAUNCHES: u32 = 3;

pub struct ProcessWorker {
    process: Process<Request, Reply>,
    timeout: Duration,
    reports_findings: bool,
    /// The kernels that it has launched.
    launched: HashSet<(Program, String)>,
}

/// What a driver showed when it was loaded.
pub struct Loaded {
    /// The library's real path.
    pub path: Option<String>,
    pub offers: Vec<ListedDevice>,
}

/// Starts workers on one of a driver's devices.
#[derive(Clone, Serialize, Deserialize)]
pub struct ProcessStarter {
    pub driver: Registration,
    /// The names of all of the driver's devices, when they were first listed.
    pub names: Vec<String>,
    pub index: usize,
}

impl Starter for ProcessStarter {
    fn start(&self, startup: Startup) -> Result<Box<dyn Worker>, WorkerError> {
        let (mut worker, loaded) = ProcessWorker::load(&self.driver, startup, Detail::WithoutFormats)?;
        // Another device must never stand in for one that has gone.
        if !loaded.offers.iter().map(ListedDevice::name).eq(&self.names) {
            return Err(worker.error(Phase::Load, "the driver no longer offers the same devices"));
        }
        let device = match &loaded.offers[self.index] {
            ListedDevice::Usable(device) => device,
            ListedDevice::Unavailable { .. } => {
                return Err(worker.error(Phase::Load, "the device is no longer available"));
            }
            ListedDevice::Broken { reason, .. } => return Err(worker.error(Phase::Load, reason)),
        };
        worker.reports_findings = device.handling().reports_findings;
        worker.ask(Request::Open(self.index), Phase::Load)?;
        worker.process.printed();
        Ok(Box::new(worker))
    }
}

impl ProcessWorker {
    /// Starts a worker that sees only this driver.
    pub fn load(driver: &Registration, startup: Startup, detail: Detail) -> Result<(Self, Loaded), WorkerError> {
        let vendors = Vendors::of(&[driver]).map_err(WorkerError::Host)?;
        let mut command = process::ourselves().map_err(process::cannot_start)?;
        vendors.show_to(&mut command);
        oclgrind::configure(&mut command, startup);
        let mut worker = ProcessWorker {
            process: Process::spawn(command)?,
            timeout: startup.timeout,
            reports_findings: false,
            launched: HashSet::new(),
        };
        let request = Request::Load(driver.library.clone(), detail);
        let Reply::Loaded { path, offers } = worker.ask(request, Phase::Load)? else {
            return Err(out_of_turn(Phase::Load));
        };
        worker.process.printed();
        Ok((worker, Loaded { path, offers }))
    }

    /// After a reply, the caller must take what was printed for it.
    fn ask(&mut self, request: Request, mut phase: Phase) -> Result<Reply, WorkerError> {
        let limit = match &request {
            Request::Load(..) | Request::Open(_) => TimeLimit::of(self.timeout.max(LEAST_LOAD_TIMEOUT)),
            Request::Build(_) | Request::Save(_) => TimeLimit::of(self.timeout),
            Request::Run(job) => self.limit_for(&job.plan),
        };
        self.process.send(request);
        loop {
            match self.process.receive(phase, limit)? {
                Reply::Entered(next) => phase = next,
                Reply::Failed(failed) => return Err(self.process.failure(phase, failed)),
                reply => return Ok(reply),
            }
        }
    }

    /// Some drivers compile a kernel at its first launch, which then takes as long as a build.
    fn limit_for(&mut self, plan: &Plan) -> TimeLimit {
        let mut first_launches = 0;
        for launch in plan.launches() {
            let is_new = self.launched.insert((plan.programs[launch.program].clone(), launch.kernel.clone()));
            first_launches += u32::from(is_new);
        }
        // Moving a GiB about takes a slow machine many seconds, and so do 2^30 items.
        let timeout = self.timeout * (1 + ((plan.footprint.object_bytes + plan.footprint.items) >> 30) as u32);
        let timeout = timeout + self.timeout * crate::plan::calls::extra_timeouts(&plan.calls);
        TimeLimit { for_compiling: self.timeout * first_launches.min(MOST_FIRST_LAUNCHES), timeout }
    }

    fn error(self, phase: Phase, reason: &str) -> WorkerError {
        drop(self);
        super::host_health::check()
            .map_or_else(WorkerError::Host, |()| WorkerError::of_driver(DriverError::Other, phase, reason))
    }
}

impl Worker for ProcessWorker {
    fn build(&mut self, plan: &Plan) -> Result<Vec<KernelSignature>, WorkerError> {
        let mut programs = Vec::new();
        for (id, program) in plan.programs.iter().enumerate() {
            let launches = plan.launches().filter(|launch| launch.program == id);
            let kernels: IndexSet<String> = launches.map(|launch| launch.kernel.clone()).collect();
            programs.push((program.clone(), kernels.into_iter().collect()));
        }
        let reply = self.ask(Request::Build(programs), Phase::Build)?;
        self.process.printed();
        match reply {
            Reply::Built(signatures) => Ok(signatures),
            _ => Err(out_of_turn(Phase::Build)),
        }
    }

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, WorkerError> {
        let sizes: Vec<usize> = job.contents.iter().map(|bytes| bytes.len()).collect();
        let reply = self.ask(Request::Run(job), Phase::Upload)?;
        let printed = self.process.printed();
        let outcome = match reply {
            Reply::Ran(outcome) if outcome.contents.iter().map(|bytes| bytes.len()).eq(sizes) => outcome,
            _ => return Err(out_of_turn(Phase::Read)),
        };
        if self.reports_findings && !printed.is_whole {
            return Err(WorkerError::of_driver(
                DriverError::Other,
                Phase::Run,
                "the simulator's findings cannot be read",
            ));
        }
        let finding = if self.reports_findings { oclgrind::first_finding(&printed.stderr) } else { None };
        Ok(Ran { outcome, log: printed.log(), finding })
    }
}

fn out_of_turn(phase: Phase) -> WorkerError {
    WorkerError::of_driver(DriverError::Other, phase, "the worker's answer makes no sense")
}
