//! A child process that holds drivers: starting it, waiting for it, and telling how it ended.

use super::output::Output;
use super::{DriverTrouble, HostTrouble, Trouble, channel, host_health};
use crate::record::{Phase, Status};
use serde::{Serialize, de::DeserializeOwned};
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Loading is not what `--timeout` is set for, and a cold GPU takes seconds to wake.
pub const LEAST_LOAD_TIMEOUT: Duration = Duration::from_secs(10);
/// Time-outs are counted in such slices, so that a run which is suspended for an hour loses only one.
const SLICE: Duration = Duration::from_millis(50);
/// How long output may lag behind the reply, or behind the end of the process.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(5);
/// A process that is stuck in the system's kernel does not end even when killed.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Process<Request, Reply> {
    child: Child,
    requests: mpsc::Sender<Request>,
    replies: mpsc::Receiver<Reply>,
    stdout: Output,
    stderr: Output,
    earlier_kills_for_memory: Option<u64>,
}

/// What a process printed for one request.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
    /// If not, some of stderr may have gone elsewhere.
    pub is_whole: bool,
}

impl Printed {
    pub fn log(&self) -> String {
        format!("{}{}", self.stderr, self.stdout)
    }
}

/// The command that starts this same program again.
pub fn ourselves() -> Result<Command, Trouble> {
    // This path still leads to our own code when the file on disk is replaced during a run.
    let program = if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() };
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut command = Command::new(program.map_err(cannot_start)?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, "clconform-worker");
    Ok(command)
}

fn cannot_start(error: io::Error) -> Trouble {
    Trouble::Host(HostTrouble(format!("cannot start a worker: {error}")))
}

impl<Request: Serialize + Send + 'static, Reply: DeserializeOwned + Send + 'static> Process<Request, Reply> {
    pub fn spawn(command: Command) -> Result<Self, Trouble> {
        Self::try_spawn(command).map_err(cannot_start)
    }

    fn try_spawn(mut command: Command) -> io::Result<Self> {
        let (stdout, stdout_pipe) = Output::open()?;
        let (stderr, stderr_pipe) = Output::open()?;
        command.stdout(stdout_pipe).stderr(stderr_pipe);
        let earlier_kills_for_memory = host_health::kills_for_memory();
        // If a later step fails, the child sees its channel close and leaves.
        let (child, stream) = channel::spawn_connected(command)?;
        let receiving_end = stream.try_clone()?;
        // Sending has its own thread, so that a frozen worker cannot block the parent.
        let (requests, outbox) = mpsc::channel::<Request>();
        std::thread::Builder::new()
            .spawn(move || outbox.iter().try_for_each(|request| channel::send(&stream, &request)))?;
        let replies = channel::receive(receiving_end, || ());
        Ok(Process { child, requests, replies, stdout, stderr, earlier_kills_for_memory })
    }
}

impl<Request, Reply> Process<Request, Reply> {
    pub fn send(&self, request: Request) {
        // This fails only if the process is gone, which `receive` reports.
        self.requests.send(request).ok();
    }

    /// The next reply. `phase` is what the process is known to be doing.
    pub fn receive(&mut self, phase: Phase, timeout: Duration) -> Result<Reply, Trouble> {
        for slice in slices(timeout) {
            match self.replies.recv_timeout(slice) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let ending = self.kill();
                    return Err(self.death(phase, ending));
                }
            }
        }
        Err(self.hang(phase, timeout))
    }

    /// Waits for the process to exit by itself, with the status 0.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> Result<(), Trouble> {
        match self.ending_within(timeout) {
            Some(ending) if ending.success() => Ok(()),
            Some(ending) => Err(self.death(Phase::Exit, Some(ending))),
            None => Err(self.hang(Phase::Exit, timeout)),
        }
    }

    /// What was printed for the request that has just been answered.
    pub fn printed(&self) -> Printed {
        let has_mark = |output: &Output| slices(OUTPUT_TIMEOUT).any(|slice| output.has_mark_within(slice));
        let is_whole = has_mark(&self.stderr);
        has_mark(&self.stdout);
        Printed { stdout: self.stdout.take(), stderr: self.stderr.take(), is_whole }
    }

    /// Blames the driver, unless the host turns out to be starved.
    pub fn trouble(&self, status: Status, phase: Phase, reason: String, log: String) -> Trouble {
        let log = log + &self.printed().log();
        match host_health::check() {
            Ok(()) => Trouble::Driver(DriverTrouble { status, phase, reason, log }),
            Err(trouble) => Trouble::Host(trouble),
        }
    }

    fn hang(&mut self, phase: Phase, timeout: Duration) -> Trouble {
        self.kill();
        self.trouble(Status::Timeout, phase, format!("no answer for {timeout:?} in the {phase} phase"), String::new())
    }

    fn death(&self, phase: Phase, ending: Option<ExitStatus>) -> Trouble {
        match ending.map(Sender::of) {
            Some(Sender::Outside) => return Trouble::Terminated,
            Some(Sender::Killer) if host_health::kills_for_memory() > self.earlier_kills_for_memory => {
                return Trouble::Host(HostTrouble("the system ran out of memory and killed a worker".into()));
            }
            _ => {}
        }
        let how = ending.map_or("it cannot be killed".into(), |ending| ending.to_string());
        self.trouble(Status::Crash, phase, format!("the worker died in the {phase} phase ({how})"), String::new())
    }

    fn kill(&mut self) -> Option<ExitStatus> {
        self.child.kill().ok();
        self.ending_within(KILL_TIMEOUT)
    }

    fn ending_within(&mut self, timeout: Duration) -> Option<ExitStatus> {
        for _ in 0..timeout.as_millis() {
            if let Ok(Some(ending)) = self.child.try_wait() {
                return Some(ending);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        None
    }
}

impl<Request, Reply> Drop for Process<Request, Reply> {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Waits that add up to `timeout`.
fn slices(timeout: Duration) -> impl Iterator<Item = Duration> {
    let count = timeout.as_nanos().div_ceil(SLICE.as_nanos()) as u32;
    (0..count).map(move |_| timeout / count)
}

/// Who ended a process, going by the signal.
enum Sender {
    /// A polite request, which no fault of a driver raises.
    Outside,
    /// SIGKILL, which Linux sends when memory runs out.
    Killer,
    Itself,
}

impl Sender {
    #[cfg(unix)]
    fn of(ending: ExitStatus) -> Self {
        match std::os::unix::process::ExitStatusExt::signal(&ending) {
            Some(libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => Sender::Outside,
            Some(libc::SIGKILL) => Sender::Killer,
            _ => Sender::Itself,
        }
    }

    #[cfg(not(unix))]
    fn of(_: ExitStatus) -> Self {
        Sender::Itself
    }
}
