//! The real worker: a process of its own with one driver in it.

use super::opencl::ListedDevice;
use super::process::{self, LEAST_LOAD_TIMEOUT, Process};
use super::protocol::{Reply, Request};
use super::registry::{Registration, Vendors};
use super::{Ran, Starter, Startup, Trouble, Worker, oclgrind};
use crate::plan::{Job, Joint, KernelSignature, Plan};
use crate::record::{Phase, Status};
use indexmap::IndexSet;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

pub struct ProcessWorker {
    process: Process<Request, Reply>,
    timeout: Duration,
    reports_findings: bool,
    /// The numbers of the joints that it has been given.
    joined: HashSet<usize>,
}

/// What a driver showed when it was loaded.
pub struct Loaded {
    /// The library's real path.
    pub path: Option<String>,
    pub offers: Vec<ListedDevice>,
}

/// Starts workers on one of a driver's devices.
pub struct ProcessStarter {
    pub driver: Registration,
    /// The names of all of the driver's devices, when they were first listed.
    pub names: Vec<String>,
    pub index: usize,
}

impl Starter for ProcessStarter {
    fn start(&self, startup: Startup) -> Result<Box<dyn Worker>, Trouble> {
        let (mut worker, loaded) = ProcessWorker::load(&self.driver, startup)?;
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
    pub fn load(driver: &Registration, startup: Startup) -> Result<(Self, Loaded), Trouble> {
        let vendors = Vendors::of(&[driver]).map_err(Trouble::Host)?;
        let mut command = process::ourselves()?;
        vendors.show_to(&mut command);
        oclgrind::configure(&mut command, startup.tracks_uninitialised);
        let mut worker = ProcessWorker {
            process: Process::spawn(command)?,
            timeout: startup.timeout,
            reports_findings: false,
            joined: HashSet::new(),
        };
        let Reply::Loaded { path, offers } = worker.ask(Request::Load(driver.library.clone()), Phase::Load)? else {
            return Err(out_of_turn(Phase::Load));
        };
        worker.process.printed();
        Ok((worker, Loaded { path, offers }))
    }

    /// After a reply, the caller must take what was printed for it.
    fn ask(&mut self, request: Request, mut phase: Phase) -> Result<Reply, Trouble> {
        let timeout = match &request {
            Request::Load(_) | Request::Open(_) => self.timeout.max(LEAST_LOAD_TIMEOUT),
            Request::Join(joint) => self.timeout.saturating_mul(joint.members.len() as u32),
            Request::Build(_) | Request::Save(_) | Request::Run(_) => self.timeout,
        };
        self.process.send(request);
        loop {
            match self.process.receive(phase, timeout)? {
                Reply::Entered(next) => phase = next,
                Reply::Failed { reason, log } => return Err(self.process.trouble(Status::Error, phase, reason, log)),
                reply => return Ok(reply),
            }
        }
    }

    fn error(self, phase: Phase, reason: &str) -> Trouble {
        drop(self);
        super::host_health::check().map_or_else(Trouble::Host, |()| Trouble::of_driver(Status::Error, phase, reason))
    }
}

impl Worker for ProcessWorker {
    fn join(&mut self, joint: &Joint) -> Result<(), Trouble> {
        if self.joined.insert(joint.number) {
            self.ask(Request::Join(joint.clone()), Phase::Build)?;
            self.process.printed();
        }
        Ok(())
    }

    fn build(&mut self, plan: &Plan) -> Result<Vec<KernelSignature>, Trouble> {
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

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, Trouble> {
        let sizes: Vec<usize> = job.contents.iter().map(|bytes| bytes.len()).collect();
        let reply = self.ask(Request::Run(job), Phase::Upload)?;
        let printed = self.process.printed();
        let outcome = match reply {
            Reply::Ran(outcome) if outcome.contents.iter().map(|bytes| bytes.len()).eq(sizes) => outcome,
            _ => return Err(out_of_turn(Phase::Read)),
        };
        if self.reports_findings && !printed.is_whole {
            return Err(Trouble::of_driver(Status::Error, Phase::Run, "the simulator's findings cannot be read"));
        }
        let finding = if self.reports_findings { oclgrind::first_finding(&printed.stderr) } else { None };
        Ok(Ran { outcome, log: printed.log(), finding })
    }
}

fn out_of_turn(phase: Phase) -> Trouble {
    Trouble::of_driver(Status::Crash, phase, "the worker's answer makes no sense")
}
