//! A worker that a server holds for this run.

use super::Link;
use super::messages::{Answer, Order, WorkerId};
use crate::driver::process_worker::ProcessStarter;
use crate::driver::{Ran, Starter, Startup, Worker, WorkerError};
use crate::plan::{Job, KernelSignature, Plan};
use std::sync::Arc;

pub struct RemoteStarter {
    pub link: Arc<Link>,
    /// What starts the worker over there.
    pub starter: ProcessStarter,
}

struct RemoteWorker {
    link: Arc<Link>,
    id: WorkerId,
}

impl Starter for RemoteStarter {
    fn start(&self, startup: Startup) -> Result<Box<dyn Worker>, WorkerError> {
        match self.link.ask(Order::Start { starter: self.starter.clone(), startup })? {
            Answer::Started(id) => Ok(Box::new(RemoteWorker { link: self.link.clone(), id })),
            _ => Err(self.link.out_of_turn()),
        }
    }
}

impl Worker for RemoteWorker {
    fn build(&mut self, plan: &Plan) -> Result<Vec<KernelSignature>, WorkerError> {
        match self.link.ask(Order::Build { worker: self.id, plan: Box::new(plan.clone()) })? {
            Answer::Built(signatures) => Ok(signatures),
            _ => Err(self.link.out_of_turn()),
        }
    }

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, WorkerError> {
        match self.link.ask(Order::Run { worker: self.id, job })? {
            Answer::Ran(ran) => Ok(*ran),
            _ => Err(self.link.out_of_turn()),
        }
    }
}

impl Drop for RemoteWorker {
    /// This waits, so that the next worker finds the device free. If the link is lost, the next order says so.
    fn drop(&mut self) {
        self.link.ask(Order::Stop(self.id)).ok();
    }
}
