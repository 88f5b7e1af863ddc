//! The application, run again under the layer, and how its own calls differ from those of its capture.

use super::application::{Application, Interrupts, find_device};
use super::draft::{has_finished, was_accepted};
use super::making::{build_digest, ending};
use super::recording::{Recording, call_text, status_text};
use super::shared::Counter;
use super::spool::Spool;
use crate::driver::Device;
use crate::record::{CaseId, DriverError, PointId, Record, Status};
use crate::store::capture::{Ending, FailedCall, Manifest};
use anyhow::Result;
use opencl3::error_codes::CL_DEVICE_NOT_FOUND;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// What the ids of the records about the application itself start with.
const OP: &str = "application";

pub struct Rerun<'a> {
    pub(super) captured: &'a Manifest,
    pub(super) spool: Spool,
    pub(super) recording: Recording,
    status: ExitStatus,
    ending: Ending,
    _scratch: tempfile::TempDir,
}

/// One way in which the application does not do what it did.
struct Fault {
    reason: String,
    error: DriverError,
    log: String,
}

impl<'a> Rerun<'a> {
    /// `drivers` are the only libraries that the application is to see, if any. `None` if the user interrupts it, and
    /// did not interrupt its capture.
    pub fn of(captured: &'a Manifest, command: &[OsString], drivers: Vec<String>) -> Result<Option<Self>> {
        let scratch = tempfile::Builder::new().prefix("clconform-recheck-").tempdir()?;
        let spool = Spool::create(&scratch.path().join("spool"), &captured.settings, false)?;
        let interrupts = Interrupts::catch()?;
        let status = Application { command, drivers, settings: &captured.settings }.run(&spool, &interrupts)?;
        let ending = ending(status, &interrupts);
        if ending == Ending::Interrupted && captured.ending != ending {
            return Ok(None);
        }
        let recording = spool.read()?;
        let temporary = std::env::temp_dir();
        anyhow::ensure!(
            recording.lost == 0,
            "the launches could not be recorded in {}: is it full?",
            temporary.display()
        );
        Ok(Some(Rerun { captured, spool, recording, status, ending, _scratch: scratch }))
    }

    /// The device of the first launch. `None` if no kernel ran, or if the device is not found again.
    pub fn device(&self, known: &[Device], timeout: Duration) -> Option<Device> {
        find_device(&self.recording.launches.first()?.device, known, timeout)
    }

    /// One each for the exit status, the calls, the builds and the kernels that ran.
    pub fn records(&self, device: &str) -> Vec<Record> {
        let checks = [
            ("exit_status", self.other_ending()),
            ("calls", self.failed_calls()),
            ("builds", self.failed_builds()),
            ("kernels", self.missing_kernels()),
        ];
        let record = |(name, fault): (&str, Option<Fault>)| {
            let point = PointId { case: CaseId { op: OP.into(), name: name.into() }, ..PointId::default() };
            let passed = Record::new(point.on_device("custom", "default"), device, Status::Pass);
            let Some(Fault { reason, error, log }) = fault else { return passed };
            let status = if matches!(error, DriverError::Signal(_)) { Status::Crash } else { Status::Error };
            Record { status, reason, error: Some(error), log, ..passed }
        };
        checks.into_iter().map(record).collect()
    }

    /// What differs, and fails nothing.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let new = Vec::from_iter(self.launched().into_iter().filter(|name| !self.captured.kernels.contains_key(*name)));
        if !new.is_empty() {
            warnings.push(format!("the application now runs kernels that the capture lacks: {}", new.join(", ")));
        }
        if self.captured.failed.is_none() {
            let failed = self.recording.failed_calls.iter().map(call_text);
            let failed = failed.chain(self.recording.failed_builds.iter().map(|_| "a program did not build".into()));
            warnings.extend(failed.map(|text| format!("{text}; the capture is too old to say whether that is new")));
        }
        warnings
    }

    fn other_ending(&self) -> Option<Fault> {
        let Ending::Failed(how) = &self.ending else { return None };
        if self.captured.ending == self.ending {
            return None;
        }
        let mut reason = format!("the command now ends with {how}");
        let is_unfinished =
            |launch: &&_| self.spool.open(launch).is_ok_and(|it| was_accepted(&it) && !has_finished(&it));
        if let Some(launch) = self.recording.launches.iter().find(is_unfinished) {
            reason += &format!(", before a launch of `{}` has finished", self.recording.kernels[&launch.kernel].name);
        } else if let Some(call) = self.recording.failed_calls.last() {
            reason += &format!(", after {}", call_text(call));
        }
        let error =
            self.status.signal().map_or(DriverError::Exit(self.status.code().unwrap_or(1)), DriverError::Signal);
        Some(Fault { reason, error, log: String::new() })
    }

    fn failed_calls(&self) -> Option<Fault> {
        let known = &self.captured.failed.as_ref()?.calls;
        // That is how an application learns which kinds of device a platform has.
        let is_new = |call: &&FailedCall| !known.contains(call) && call.status != CL_DEVICE_NOT_FOUND;
        let new = Vec::from_iter(self.recording.failed_calls.iter().filter(is_new));
        let error = DriverError::Call { function: new.first()?.call.clone(), code: new[0].status };
        let texts = Vec::from_iter(new.into_iter().map(call_text));
        Some(Fault { reason: format!("calls that now fail: {}", texts.join("; ")), error, log: String::new() })
    }

    fn failed_builds(&self) -> Option<Fault> {
        let known = &self.captured.failed.as_ref()?.builds;
        let mut new =
            self.recording.failed_builds.iter().filter(|build| !known.contains(&build_digest(build, &self.spool)));
        let first = new.next()?;
        let (call, status, options) = (&first.call, status_text(first.status), &first.options);
        let mut reason = format!("a program now does not build: {call} returned {status} with the options `{options}`");
        match new.count() {
            0 => {}
            more => reason += &format!("; nor do {more} more"),
        }
        Some(Fault { reason, error: DriverError::of_build(first.status, &first.log), log: first.log.clone() })
    }

    fn missing_kernels(&self) -> Option<Fault> {
        let launched = self.launched();
        let captured = self.captured.kernels.iter().filter(|(_, kernel)| kernel.launches > 0);
        let missing = Vec::from_iter(captured.map(|(name, _)| name.as_str()).filter(|name| !launched.contains(name)));
        let cause = match self.recording.processes {
            0 => "the application did not start OpenCL, or found no driver",
            _ if self.ending == Ending::Succeeded => "the application may have fallen back to the CPU",
            _ => "the application ended without them",
        };
        let reason = format!("kernels that no longer run: {}; {cause}", missing.join(", "));
        (!missing.is_empty()).then_some(Fault { reason, error: DriverError::Other, log: String::new() })
    }

    /// The names of the kernels that ran.
    fn launched(&self) -> BTreeSet<&str> {
        let kernels = self.recording.kernels.values();
        kernels.filter(|it| self.spool.counts(it.id).of(Counter::Launched) > 0).map(|it| it.name.as_str()).collect()
    }
}
