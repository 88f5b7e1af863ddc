//! A child process that holds drivers: starting it, waiting for it, and telling how it ended.

use super::channel::Channel;
use super::opencl::FailedRequest;
use super::output::Output;
use super::time_limit::{SLICE, TimeLimit};
use super::{DriverFailure, HostTrouble, WorkerError, channel, host_health};
use crate::record::{DriverError, Phase};
use serde::{Serialize, de::DeserializeOwned};
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Loading is not what `--timeout` is set for, and a cold GPU takes seconds to wake.
pub const LEAST_LOAD_TIMEOUT: Duration = Duration::from_secs(10);
/// How long output may lag behind the reply, or behind the end of the process.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(5);
/// A process that is stuck in the system's kernel does not end even when killed.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);
/// qemu makes `/proc/self/exe` the program that it emulates, and leaves this one as it is.
const REAL_PROGRAM: &str = "/proc/thread-self/exe";

pub struct Process<Request, Reply> {
    child: Child,
    /// Known once the process has been waited for.
    ending: Option<ExitStatus>,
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
pub fn ourselves() -> io::Result<Command> {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut command = if !cfg!(target_os = "linux") {
        Command::new(std::env::current_exe()?)
    } else if is_emulated() {
        let mut emulator = Command::new(REAL_PROGRAM);
        emulator.arg(std::env::current_exe()?);
        emulator
    } else {
        // This path still leads to our own code when the file on disk is replaced during a run.
        Command::new("/proc/self/exe")
    };
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, "clconform-worker");
    Ok(command)
}

/// Under qemu the kernel may be unable to start a program of our architecture by itself.
fn is_emulated() -> bool {
    let program = std::fs::read_link(REAL_PROGRAM).unwrap_or_default();
    let is_qemu = program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("qemu-"));
    is_qemu && std::env::current_exe().is_ok_and(|own| own != program)
}

pub fn cannot_start(error: io::Error) -> WorkerError {
    WorkerError::Host(HostTrouble(format!("cannot start a worker: {error}")))
}

impl<Request: Serialize + Send + 'static, Reply: DeserializeOwned + Send + 'static> Process<Request, Reply> {
    pub fn spawn(command: Command) -> Result<Self, WorkerError> {
        Self::try_spawn(command).map_err(cannot_start)
    }

    fn try_spawn(mut command: Command) -> io::Result<Self> {
        let (stdout, stdout_pipe) = Output::open()?;
        let (stderr, stderr_pipe) = Output::open()?;
        command.stdout(stdout_pipe).stderr(stderr_pipe);
        let earlier_kills_for_memory = host_health::kills_for_memory();
        // If a later step fails, the child sees its channel close and leaves.
        let (child, Channel { incoming, outgoing }) = channel::spawn_connected(command)?;
        // Sending has its own thread, so that a frozen worker cannot block the parent.
        let (requests, outbox) = mpsc::channel::<Request>();
        std::thread::Builder::new()
            .spawn(move || outbox.iter().try_for_each(|request| channel::send(&outgoing, &request)))?;
        let replies = channel::receive(incoming, || ());
        Ok(Process { child, ending: None, requests, replies, stdout, stderr, earlier_kills_for_memory })
    }
}

impl<Request, Reply> Process<Request, Reply> {
    pub fn send(&self, request: Request) {
        // This fails only if the process is gone, which `receive` reports.
        self.requests.send(request).ok();
    }

    /// The next reply. `phase` is what the process is known to be doing.
    pub fn receive(&mut self, phase: Phase, limit: TimeLimit) -> Result<Reply, WorkerError> {
        let mut countdown = limit.start(self.child.id());
        while let Some(slice) = countdown.next_slice() {
            match self.replies.recv_timeout(slice) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let ending = self.kill();
                    return Err(self.death(phase, ending));
                }
            }
        }
        Err(self.hang(phase, limit.timeout))
    }

    /// Waits for the process to exit by itself, with the status 0.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> Result<(), WorkerError> {
        let mut countdown = TimeLimit::of(timeout).start(self.child.id());
        while let Some(slice) = countdown.next_slice() {
            match self.ending_within(slice) {
                Some(ending) if ending.success() => return Ok(()),
                Some(ending) => return Err(self.death(Phase::Exit, Some(ending))),
                None => {}
            }
        }
        Err(self.hang(Phase::Exit, timeout))
    }

    /// What was printed for the request that has just been answered.
    pub fn printed(&self) -> Printed {
        let has_mark = |output: &Output| slices(OUTPUT_TIMEOUT).any(|slice| output.has_mark_within(slice));
        let is_whole = has_mark(&self.stderr);
        has_mark(&self.stdout);
        Printed { stdout: self.stdout.take(), stderr: self.stderr.take(), is_whole }
    }

    /// Blames the driver, unless the host turns out to be starved.
    pub fn failure(&self, phase: Phase, FailedRequest { error, reason, log }: FailedRequest) -> WorkerError {
        let failure = DriverFailure { error, phase, reason, log: log + &self.printed().log() };
        match host_health::check().and_then(|()| host_health::check_memory(&failure)) {
            Ok(()) => WorkerError::Driver(failure),
            Err(trouble) => WorkerError::Host(trouble),
        }
    }

    fn hang(&mut self, phase: Phase, timeout: Duration) -> WorkerError {
        self.kill();
        let reason = format!("no answer for {timeout:?} in the {phase} phase");
        self.failure(phase, FailedRequest { error: DriverError::Timeout, reason, log: String::new() })
    }

    fn death(&self, phase: Phase, ending: Option<ExitStatus>) -> WorkerError {
        let error = ending.map_or(DriverError::Timeout, error_of);
        #[cfg(unix)]
        match error {
            // These are polite requests, which no fault of a driver raises.
            DriverError::Signal(libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => return WorkerError::Terminated,
            DriverError::Signal(libc::SIGKILL) if host_health::kills_for_memory() > self.earlier_kills_for_memory => {
                return WorkerError::Host(HostTrouble("the system ran out of memory and killed a worker".into()));
            }
            _ => {}
        }
        let how = ending.map_or("it cannot be killed".into(), |ending| ending.to_string());
        let reason = format!("the worker died in the {phase} phase ({how})");
        self.failure(phase, FailedRequest { error, reason, log: String::new() })
    }

    /// Takes along whatever the driver has started, such as a linker.
    fn kill(&mut self) -> Option<ExitStatus> {
        #[cfg(unix)]
        if self.ending.is_none() {
            // SAFETY: the call takes no pointer. The child leads the group and is not yet waited for, so the id is its own.
            unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
        }
        self.child.kill().ok();
        self.ending_within(KILL_TIMEOUT)
    }

    fn ending_within(&mut self, timeout: Duration) -> Option<ExitStatus> {
        for _ in 0..timeout.as_millis() {
            self.ending = self.child.try_wait().ok().flatten();
            if self.ending.is_some() {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        self.ending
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

fn error_of(ending: ExitStatus) -> DriverError {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&ending) {
        return DriverError::Signal(signal);
    }
    DriverError::Exit(ending.code().unwrap_or_default())
}
