//! Runs the application with the interposer in its OpenCL loader.

use super::recording::UsedDevice;
use super::shared::{Counter, SPOOL_VARIABLE};
use super::spool::Spool;
use super::summary::note;
use crate::driver::{Device, discover};
use crate::store::capture::Settings;
use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const LAYER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libclconform_capture.so"));
/// These two complain aloud about a refused binary, and have a switch that keeps them from loading one.
const CACHE_SWITCHES: [(&str, &str); 2] = [("OPENCV_OPENCL_CACHE_ENABLE", "false"), ("PYOPENCL_NO_CACHE", "1")];
const POLL: Duration = Duration::from_millis(20);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

/// The signals that ask a capture to stop. The first ones are for the application. One during the replay ends that.
pub struct Interrupts {
    signals: Mutex<SignalsInfo<WithRawSiginfo>>,
    stopped_application: AtomicBool,
    stopped_replay: AtomicBool,
}

impl Interrupts {
    pub fn catch() -> Result<Self> {
        // What is ignored, as under `nohup`, must stay ignored: the application inherits that, but no handler.
        let caught = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|signal| !is_ignored(*signal));
        let signals = Mutex::new(SignalsInfo::<WithRawSiginfo>::new(caught)?);
        Ok(Interrupts { signals, stopped_application: false.into(), stopped_replay: false.into() })
    }

    fn pending(&self) -> Vec<libc::siginfo_t> {
        self.signals.lock().unwrap().pending().collect()
    }

    fn pass_on(&self, child: Option<&Child>) {
        for signal in self.pending() {
            self.stopped_application.store(true, Ordering::Relaxed);
            // A terminal signals the application itself, and a second signal would make some give up their work.
            if let Some(child) = child.filter(|_| signal.si_code != libc::SI_KERNEL) {
                // SAFETY: the child has not been waited for, so the id is still its own.
                unsafe { libc::kill(child.id() as libc::pid_t, signal.si_signo) };
            }
        }
    }

    pub fn stops_replay(&self) -> bool {
        self.stopped_replay.fetch_or(!self.pending().is_empty(), Ordering::Relaxed);
        self.stopped_replay.load(Ordering::Relaxed)
    }

    pub fn came(&self) -> bool {
        self.stops_replay() || self.stopped_application()
    }

    pub fn stopped_application(&self) -> bool {
        self.stopped_application.load(Ordering::Relaxed)
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is plain data, and with no new action the call only reads the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

pub struct Application<'a> {
    /// The program and its arguments.
    pub command: &'a [OsString],
    /// The only driver libraries that it is to see, if any.
    pub drivers: Vec<String>,
    pub settings: &'a Settings,
}

impl Application<'_> {
    /// Its input and output are this process's own.
    pub fn run(&self, spool: &Spool, interrupts: &Interrupts) -> Result<ExitStatus> {
        ensure!(!LAYER.is_empty(), "this clconform cannot capture: that needs a build for Linux with glibc");
        // Not in the spool, whose path may hold the `:` that separates layers.
        let scratch = tempfile::Builder::new().prefix("clconform-capture-").tempdir()?;
        let mut command = self.prepare(spool, scratch.path())?;
        let mut child = command.spawn().with_context(|| format!("cannot start {}", self.command[0].display()))?;
        let mut last_progress = Instant::now();
        let mut shown = 0;
        loop {
            if let Some(status) = child.try_wait()? {
                interrupts.pass_on(None);
                return Ok(status);
            }
            interrupts.pass_on(Some(&child));
            if last_progress.elapsed() > PROGRESS_INTERVAL {
                last_progress = Instant::now();
                let total = spool.total();
                let launched = total.of(Counter::Launched);
                if std::mem::replace(&mut shown, launched) != launched {
                    note(format!("clconform: {launched} launches so far, {} recorded", total.of(Counter::Recorded)));
                }
            }
            std::thread::sleep(POLL);
        }
    }

    fn prepare(&self, spool: &Spool, scratch: &Path) -> Result<Command> {
        let layer = std::path::absolute(scratch.join("libclconform_capture.so"))?;
        std::fs::write(&layer, LAYER).with_context(|| format!("cannot write {}", layer.display()))?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).env(SPOOL_VARIABLE, &spool.folder);
        // The last layer is the nearest to the application.
        command.env("OPENCL_LAYERS", appended("OPENCL_LAYERS", layer.as_os_str()));
        if self.settings.system_loader {
            command.env("LD_PRELOAD", appended("LD_PRELOAD", "libOpenCL.so.1".as_ref()));
        }
        if self.settings.binaries != "accept" {
            command.envs(CACHE_SWITCHES);
        }
        if !self.drivers.is_empty() {
            for (index, library) in self.drivers.iter().enumerate() {
                std::fs::write(scratch.join(format!("{index}.icd")), format!("{library}\n"))?;
            }
            command.env("OCL_ICD_VENDORS", scratch.join("")).env_remove("OCL_ICD_FILENAMES");
        }
        Ok(command)
    }
}

/// The device that the application used. It may have been shown a driver that is neither `known` nor installed.
pub fn find_device(used: &UsedDevice, known: &[Device], timeout: Duration) -> Option<Device> {
    let wanted = &used.identity;
    let is_it = |Device { info, .. }: &Device| {
        info.name == wanted.name && info.platform == wanted.platform && info.driver_version == wanted.driver_version
    };
    let among = |drivers: &[String]| discover(drivers, timeout).ok()?.devices.into_iter().find(is_it);
    let known = known.iter().find(|device| is_it(device)).cloned();
    known.or_else(|| among(std::slice::from_ref(&used.library))).or_else(|| among(&[]))
}

/// A variable's list with one more entry.
fn appended(variable: &str, entry: &OsStr) -> OsString {
    let mut list = std::env::var_os(variable).unwrap_or_default();
    if !list.is_empty() {
        list.push(":");
    }
    list.push(entry);
    list
}
