//! The far end of a link: carries out each order on a thread of its own, until stdin closes.

use super::greeting;
use super::messages::{Answer, FromServer, Order, ToServer, WorkerId};
use crate::driver::{HostTrouble, ProbeEnding, Starter, Worker, WorkerError, c_program, channel, listing, probe};
use crate::paths::Shortener;
use crate::record::DriverError;
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// What the command of `--remote` gets as its last word.
pub const SERVER_ARGUMENT: &str = "--serve-remote";
const HEARTBEAT: Duration = Duration::from_secs(1);

/// In a process that was started as a server, serves the run and never returns.
pub fn serve_if_server() {
    if !std::env::args_os().skip(1).eq([SERVER_ARGUMENT]) {
        return;
    }
    // After a thread's panic the heartbeat would keep the run waiting for ever.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        std::process::exit(101)
    }));
    serve().ok();
    // Each worker ends when it finds its own channel closed.
    std::process::exit(0)
}

fn serve() -> io::Result<()> {
    let mut input = io::stdin().lock();
    greeting::offer(&mut input, &mut io::stdout())?;
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(HEARTBEAT);
            send(&FromServer::Alive);
        }
    });
    let workers = Arc::new(Workers::default());
    loop {
        let ToServer { number, order } = channel::read_message(&mut input)?;
        let workers = workers.clone();
        std::thread::spawn(move || {
            let mut answer = workers.carry_out(number, order);
            leave_out_home(&mut answer);
            send(&FromServer::Answer { number, answer });
        });
    }
}

fn send(message: &FromServer) {
    if channel::send(io::stdout().lock(), message).is_err() {
        std::process::exit(0);
    }
}

/// Those that are between two orders. A worker goes by the number of the order that started it.
#[derive(Default)]
struct Workers(Mutex<HashMap<WorkerId, Box<dyn Worker>>>);

impl Workers {
    fn carry_out(&self, number: u64, order: Order) -> Result<Answer, WorkerError> {
        let as_text = |error: anyhow::Error| Shortener::of_home().shortened(format!("{error:#}"));
        Ok(match order {
            Order::List(search) => Answer::Listed(listing::list(&search).map_err(as_text)),
            Order::Start { starter, startup } => {
                self.keep(number, starter.start(startup)?);
                Answer::Started(number)
            }
            Order::Build { worker, plan } => Answer::Built(self.using(worker, |worker| worker.build(&plan))?),
            Order::Run { worker, job } => Answer::Ran(Box::new(self.using(worker, |worker| worker.run(job))?)),
            Order::Stop(worker) => {
                drop(self.take(worker)?);
                Answer::Stopped
            }
            Order::Probe { devices, timeout } => {
                Answer::Probed(probe::probe_here(&devices, timeout).map_err(WorkerError::Host)?)
            }
            Order::TryProgram { source, driver } => {
                Answer::TriedProgram(c_program::shows_fault_here(&source, driver.as_ref()).map_err(as_text))
            }
        })
    }

    fn using<T>(
        &self,
        id: WorkerId,
        work: impl FnOnce(&mut dyn Worker) -> Result<T, WorkerError>,
    ) -> Result<T, WorkerError> {
        let mut worker = self.take(id)?;
        let result = work(worker.as_mut());
        self.keep(id, worker);
        result
    }

    fn take(&self, id: WorkerId) -> Result<Box<dyn Worker>, WorkerError> {
        let worker = self.0.lock().unwrap().remove(&id);
        worker.ok_or(WorkerError::Host(HostTrouble("an order names no worker".into())))
    }

    fn keep(&self, id: WorkerId, worker: Box<dyn Worker>) {
        self.0.lock().unwrap().insert(id, worker);
    }
}

/// A run keeps its user's folders out of its files, but it does not know those of this machine.
fn leave_out_home(answer: &mut Result<Answer, WorkerError>) {
    let mut texts = Vec::new();
    match answer {
        Ok(Answer::Listed(Ok(listing))) => texts = listing.texts_with_paths(),
        Ok(Answer::Ran(ran)) => texts.push(&mut ran.log),
        Ok(Answer::Probed(ProbeEnding::Failed(failure))) | Err(WorkerError::Driver(failure)) => {
            texts.extend([&mut failure.reason, &mut failure.log]);
            if let DriverError::Build { message, .. } = &mut failure.error {
                texts.push(message);
            }
        }
        _ => {}
    }
    texts.into_iter().for_each(|text| Shortener::of_home().shorten(text));
}
