//! The run's end of a link: the command's process, and the orders that wait for their answers.

use super::greeting::{self, Refusal};
use super::messages::{Answer, FromServer, Order, ToServer};
use super::server::SERVER_ARGUMENT;
use crate::driver::output::Output;
use crate::driver::process::LEAST_LOAD_TIMEOUT;
use crate::driver::{HostTrouble, WorkerError, channel};
use crate::record::Machine;
use std::collections::HashMap;
use std::io::{self, BufReader, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

/// Enough to type a password.
const LEAST_LOGIN_TIMEOUT: Duration = Duration::from_secs(60);
const SECOND: Duration = Duration::from_secs(1);
const SHOWN_LINES: usize = 5;

/// By the number of their order, the threads that wait for an answer. `None` once the link has ended.
type Waiting = Mutex<Option<HashMap<u64, mpsc::Sender<Result<Answer, WorkerError>>>>>;

pub struct Link {
    pub machine: Machine,
    process: LinkProcess,
    orders: mpsc::Sender<ToServer>,
    next_number: AtomicU64,
    waiting: Arc<Waiting>,
    received_bytes: Arc<AtomicU64>,
    longest_silence: Duration,
    /// What every order ends in, once one has found the link lost.
    loss: OnceLock<HostTrouble>,
}

struct LinkProcess {
    command: String,
    child: Mutex<Child>,
    stderr: Output,
}

/// A large picture may take longer than the time-out to arrive, so any byte is a sign of life.
struct CountingReader {
    pipe: ChildStdout,
    bytes: Arc<AtomicU64>,
}

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        self.bytes.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Link {
    pub fn open(command: &str, words: &[String], timeout: Duration) -> Result<Link, HostTrouble> {
        let (process, mut input, output) = LinkProcess::start(command, words)
            .map_err(|error| HostTrouble(format!("--remote `{command}`: `{}` cannot be started: {error}", words[0])))?;
        let received_bytes = Arc::<AtomicU64>::default();
        let mut output = BufReader::new(CountingReader { pipe: output, bytes: received_bytes.clone() });
        let waiting = Arc::new(Mutex::new(Some(HashMap::new())));
        let (orders, outbox) = mpsc::channel::<ToServer>();
        let (greeted, greeting) = mpsc::channel();
        let recipients = waiting.clone();
        // Only these two threads touch the pipes, so that a dead link cannot block the run.
        std::thread::spawn(move || {
            let accepted = greeting::accept(&mut output, &mut input);
            if greeted.send(accepted).is_ok() {
                std::thread::spawn(move || outbox.iter().try_for_each(|order| channel::send(&mut input, &order)));
                deliver_answers(output, &recipients);
            }
        });
        let accepted = greeting.recv_timeout(timeout.max(LEAST_LOGIN_TIMEOUT)).unwrap_or(Err(Refusal::Silence));
        let machine =
            accepted.map_err(|refusal| HostTrouble(format!("--remote `{command}`: {refusal}{}", process.end())))?;
        Ok(Link {
            machine,
            process,
            orders,
            next_number: AtomicU64::new(0),
            waiting,
            received_bytes,
            longest_silence: timeout.max(LEAST_LOAD_TIMEOUT),
            loss: OnceLock::new(),
        })
    }

    /// The value of `--remote`, as a run keeps it.
    pub fn stored_command(&self) -> String {
        crate::shell::without_home(&self.process.command)
    }

    /// The server keeps the time-outs of its workers, so this waits for as long as the server is heard.
    pub fn ask(&self, order: Order) -> Result<Answer, WorkerError> {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        let (sender, answer) = mpsc::channel();
        match self.waiting.lock().unwrap().as_mut() {
            Some(waiting) => drop(waiting.insert(number, sender)),
            None => drop(sender),
        }
        // If this fails the link has ended, which the wait finds.
        self.orders.send(ToServer { number, order }).ok();
        let mut silence = Duration::ZERO;
        while silence < self.longest_silence {
            let bytes_before = self.received_bytes.load(Ordering::Relaxed);
            match answer.recv_timeout(SECOND) {
                Ok(answer) => return answer.map_err(|error| self.with_place(error)),
                Err(RecvTimeoutError::Disconnected) => return Err(self.lose("it has ended")),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let was_heard = self.received_bytes.load(Ordering::Relaxed) > bytes_before;
            silence = if was_heard { Duration::ZERO } else { silence + SECOND };
        }
        Err(self.lose(&format!("nothing came for {silence:?}")))
    }

    /// For an answer that does not fit its order.
    pub fn out_of_turn(&self) -> WorkerError {
        self.lose("an answer makes no sense")
    }

    fn with_place(&self, error: WorkerError) -> WorkerError {
        match error {
            WorkerError::Host(HostTrouble(what)) => {
                WorkerError::Host(HostTrouble(format!("on {}, {what}", self.machine.host)))
            }
            other => other,
        }
    }

    fn lose(&self, how: &str) -> WorkerError {
        let loss = self.loss.get_or_init(|| {
            *self.waiting.lock().unwrap() = None;
            let LinkProcess { command, .. } = &self.process;
            let (host, last_words) = (&self.machine.host, self.process.end());
            HostTrouble(format!(
                "the link to {host} (`{command}`) is lost: {how}{last_words}. `clconform run` goes on with --resume"
            ))
        });
        WorkerError::Host(loss.clone())
    }
}

fn deliver_answers(mut output: impl Read, waiting: &Waiting) {
    while let Ok(message) = channel::read_message(&mut output) {
        if let FromServer::Answer { number, answer } = message
            && let Some(recipient) = waiting.lock().unwrap().as_mut().and_then(|waiting| waiting.remove(&number))
        {
            recipient.send(answer).ok();
        }
    }
    *waiting.lock().unwrap() = None;
}

impl LinkProcess {
    /// The process stays in the terminal's group, where it can ask for a password.
    /// It needs no killing in the end: the server leaves when its stdin closes.
    fn start(command: &str, words: &[String]) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let (stderr, stderr_pipe) = Output::open()?;
        let mut child = Command::new(&words[0])
            .args(&words[1..])
            .arg(SERVER_ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr_pipe)
            .spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are pipes");
        Ok((LinkProcess { command: command.into(), child: Mutex::new(child), stderr }, input, output))
    }

    /// Ends the process, and returns the last that it said, to be added to a message.
    fn end(&self) -> String {
        // This waits for stderr to close, since no mark comes.
        self.stderr.has_mark_within(SECOND);
        let mut child = self.child.lock().unwrap();
        child.kill().ok();
        child.wait().ok();
        let said = self.stderr.take();
        let lines = Vec::from_iter(said.lines().map(str::trim).filter(|line| !line.is_empty()));
        let last_lines = &lines[lines.len().saturating_sub(SHOWN_LINES)..];
        if last_lines.is_empty() { String::new() } else { format!(" (it said: {})", last_lines.join(" / ")) }
    }
}
