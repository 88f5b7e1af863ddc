//! The parent's side of a worker: whatever the driver does, the answer is a reply or a `Trouble`.

use super::protocol::{Reply, Request};
use super::registry::Registration;
use super::{Device, channel};
use crate::plan::{DeviceInfo, Job, KernelSignature, Outcome, Plan};
use crate::record::{Phase, Status};
use std::io::{Read, Seek, SeekFrom};
use std::process::{Child, Command};
use std::sync::{Arc, mpsc};
use std::time::Duration;

const LOG_BYTES: u64 = 8192;
/// Loading is not what `--timeout` is set for, and a cold GPU takes seconds to wake.
const LEAST_LOAD_TIMEOUT: Duration = Duration::from_secs(10);

/// Why a request got no answer.
#[derive(Debug)]
pub struct Trouble {
    /// `Crash`, `Timeout` or `Error`.
    pub status: Status,
    pub phase: Phase,
    pub reason: String,
    pub log: String,
}

impl Trouble {
    pub fn error(phase: Phase, reason: impl ToString) -> Self {
        Trouble { status: Status::Error, phase, reason: reason.to_string(), log: String::new() }
    }
}

pub struct Worker {
    child: Child,
    requests: mpsc::Sender<Request>,
    replies: mpsc::Receiver<Reply>,
    /// The worker's stdout and stderr.
    output: std::fs::File,
    output_read: u64,
    timeout: Duration,
}

impl Worker {
    /// Starts a worker on one driver. Returns the library's real path and the devices too.
    pub(super) fn load(
        driver: &Registration,
        timeout: Duration,
    ) -> Result<(Self, Option<String>, Vec<DeviceInfo>), Trouble> {
        let cannot_start =
            |error: std::io::Error| Trouble::error(Phase::Load, format!("cannot start a worker: {error}"));
        let vendors = tempfile::tempdir().map_err(cannot_start)?;
        let mut worker = Self::spawn(driver, vendors.path(), timeout).map_err(cannot_start)?;
        match worker.ask(Request::Load(driver.library.clone()), Phase::Load)? {
            Reply::Loaded { path, devices } => Ok((worker, path, devices)),
            _ => Err(Self::out_of_turn(Phase::Load)),
        }
    }

    /// Starts a worker that is ready to run plans on `device`.
    pub fn open(device: &Device, timeout: Duration) -> Result<Self, Trouble> {
        let (mut worker, _, devices) = Self::load(&device.driver, timeout)?;
        // Another device must never stand in for one that has gone.
        if devices.len() != device.siblings || devices[device.index].name != device.info.name {
            return Err(Trouble::error(Phase::Load, "the driver no longer offers the same devices"));
        }
        worker.ask(Request::Open(device.index), Phase::Load)?;
        Ok(worker)
    }

    fn spawn(driver: &Registration, vendors: &std::path::Path, timeout: Duration) -> std::io::Result<Self> {
        let output = tempfile::Builder::new().append(true).tempfile()?.into_file();
        // This path still leads to our own code when the file on disk is replaced during a run.
        let ourselves = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(ourselves);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "clconform-worker");
        command.stdout(output.try_clone()?).stderr(output.try_clone()?);
        driver.isolate(&mut command, vendors)?;
        let (child, stream) = channel::spawn_connected(command)?;
        let replies = channel::receive(stream.try_clone()?, || ());
        // Sending has its own thread, so that a frozen worker cannot block the parent.
        let (requests, outbox) = mpsc::channel::<Request>();
        std::thread::spawn(move || outbox.iter().try_for_each(|request| channel::send(&stream, &request)));
        Ok(Worker { child, requests, replies, output, output_read: 0, timeout })
    }

    /// Builds the plan's programs, and describes each kernel that it launches.
    pub fn build(&mut self, plan: &Plan) -> Result<Vec<KernelSignature>, Trouble> {
        let programs = plan.programs.iter().enumerate().map(|(id, program)| {
            let kernels = plan.launches().filter(|launch| launch.program == id).map(|launch| launch.kernel.clone());
            (program.clone(), kernels.collect::<indexmap::IndexSet<_>>().into_iter().collect())
        });
        match self.ask(Request::Build(programs.collect()), Phase::Build)? {
            Reply::Built(signatures) => Ok(signatures),
            _ => Err(Self::out_of_turn(Phase::Build)),
        }
    }

    /// Runs a job. Returns what the driver printed meanwhile too.
    pub fn run(&mut self, job: Arc<Job>) -> Result<(Outcome, String), Trouble> {
        self.take_output();
        let sizes: Vec<usize> = job.contents.iter().map(|bytes| bytes.len()).collect();
        match self.ask(Request::Run(job), Phase::Upload)? {
            Reply::Ran(outcome) if outcome.contents.iter().map(|bytes| bytes.len()).eq(sizes) => {
                Ok((outcome, self.take_output()))
            }
            _ => Err(Self::out_of_turn(Phase::Read)),
        }
    }

    fn ask(&mut self, request: Request, mut phase: Phase) -> Result<Reply, Trouble> {
        let timeout = if phase == Phase::Load { self.timeout.max(LEAST_LOAD_TIMEOUT) } else { self.timeout };
        // A send fails only if the worker is gone, which the receive below reports.
        self.requests.send(request).ok();
        let (status, reason, log) = loop {
            match self.replies.recv_timeout(timeout) {
                Ok(Reply::Entered(next)) => phase = next,
                Ok(Reply::Failed { reason, log }) => break (Status::Error, reason, log),
                Ok(reply) => return Ok(reply),
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    break (Status::Timeout, format!("no answer for {timeout:?} in the {phase} phase"), String::new());
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    break (
                        Status::Crash,
                        format!("the worker died in the {phase} phase ({})", self.stop()),
                        String::new(),
                    );
                }
            }
        };
        Err(Trouble { status, phase, reason, log: log + &self.take_output() })
    }

    fn out_of_turn(phase: Phase) -> Trouble {
        Trouble { status: Status::Crash, ..Trouble::error(phase, "the worker's answer makes no sense") }
    }

    /// The start of what the worker has printed since the last call.
    fn take_output(&mut self) -> String {
        let mut bytes = Vec::new();
        if self.output.seek(SeekFrom::Start(self.output_read)).is_ok() {
            (&self.output).take(LOG_BYTES).read_to_end(&mut bytes).ok();
        }
        self.output_read = self.output.metadata().map_or(0, |file| file.len());
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Kills the worker and says how it ended. One that is stuck in the kernel is not waited for.
    fn stop(&mut self) -> String {
        self.child.kill().ok();
        for _ in 0..5000 {
            if let Ok(Some(status)) = self.child.try_wait() {
                return status.to_string();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        "it cannot be killed".into()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}
