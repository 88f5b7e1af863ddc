//! A second process on the same device, which builds programs and hands over their binaries.
//!
//! An application loads what an earlier start of it saved. A binary that only works in the process that made it
//! would pass if the worker made it itself.

use super::Detail;
use crate::driver::channel::{self, Channel};
use crate::driver::process::ourselves;
use crate::driver::protocol::{Reply, Request};
use crate::plan::Program;
use anyhow::{Context as _, Result, bail};
use std::fs::File;
use std::process::{Child, Stdio};
use std::sync::mpsc::Receiver;

pub struct Saver {
    library: Option<String>,
    device: usize,
    /// Started at the first need. Like any worker, it ends when its parent does.
    process: Option<Process>,
}

struct Process {
    child: Child,
    requests: File,
    replies: Receiver<Reply>,
}

impl Saver {
    pub fn new(library: Option<String>, device: usize) -> Self {
        Saver { library, device, process: None }
    }

    pub fn binary(&mut self, program: &Program) -> Result<Vec<u8>> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let reply = process.ask(&Request::Save(program.clone()))?;
        self.process = Some(process);
        match reply {
            Reply::Saved(binary) => Ok(binary.into_vec()),
            Reply::Failed(failed) => Err(failed.into()),
            _ => bail!("the answer of the process that saves binaries makes no sense"),
        }
    }

    fn start(&self) -> Result<Process> {
        let mut command = ourselves()?;
        // Its output would mix with this worker's, where the parent looks for the end of a request.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        // The folder that showed this worker its one driver is gone by now.
        let vendors = tempfile::tempdir()?;
        if let Some(library) = &self.library {
            std::fs::write(vendors.path().join("driver.icd"), format!("{library}\n"))?;
            command.env("OCL_ICD_VENDORS", vendors.path().join(""));
        }
        let (child, Channel { incoming, outgoing }) =
            channel::spawn_connected(command).context("starting a process to save binaries")?;
        let mut process = Process { child, replies: channel::receive(incoming, || ()), requests: outgoing };
        for request in [Request::Load(self.library.clone(), Detail::WithoutFormats), Request::Open(self.device)] {
            if let Reply::Failed(reason) = process.ask(&request)? {
                bail!("a second process cannot open the device, to save a binary: {reason}");
            }
        }
        Ok(process)
    }
}

impl Process {
    /// There is no time-out here: the worker's own covers this too.
    fn ask(&mut self, request: &Request) -> Result<Reply> {
        channel::send(&self.requests, request).ok();
        if let Ok(reply) = self.replies.recv() {
            return Ok(reply);
        }
        self.child.kill().ok();
        bail!("the process that builds and saves the binary died ({})", self.child.wait()?)
    }
}
