//! A device for tests, whose workers do as a script says. Its one kernel copies `src` to `dst`.

use crate::driver::{Device, HostTrouble, Ran, Starter, Startup, Worker, WorkerError};
use crate::plan::{DeviceInfo, Job, KernelSignature, Outcome, Plan};
use crate::record::{DriverError, Phase};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// What one run does. When the script is used up, every run is `Right`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Right,
    /// Adds this to the first value.
    OffBy(u8),
    LeavesOneUnwritten,
    WritesPastTheEnd,
    ReportsFinding,
    Crashes,
    Hangs,
    RefusesToBuild,
    RunsOutOfMemory,
    IsTerminated,
    FindsTheDiskFull,
}

#[derive(Default)]
pub struct Script {
    pub acts: VecDeque<Act>,
    pub starts: usize,
    pub runs: usize,
    /// Is called before each run.
    pub on_run: Option<Box<dyn Fn() + Send>>,
}

#[derive(Clone, Default)]
pub struct Scripted(pub Arc<Mutex<Script>>);

impl Scripted {
    pub fn new(acts: &[Act]) -> Self {
        Scripted(Arc::new(Mutex::new(Script { acts: acts.iter().copied().collect(), ..Script::default() })))
    }

    pub fn device(&self, key: &str) -> Device {
        Device::with_starter(DeviceInfo { key: key.into(), ..DeviceInfo::roomy() }, Arc::new(self.clone()))
    }

    pub fn starts(&self) -> usize {
        self.0.lock().unwrap().starts
    }

    pub fn runs(&self) -> usize {
        self.0.lock().unwrap().runs
    }
}

/// A case for the scripted device, with `points` points. `more` holds further keys.
pub fn copy_case(name: &str, points: usize, more: &str) -> String {
    let offsets: Vec<usize> = (0..points).collect();
    format!(
        "{{name: {name}, inputs: {{src: {{values: [1, 2, 3, 4], depth: u8}}}}, expect: {{dst: {{values: [1, 2, 3, 4], depth: u8}}}}, \
         matrix: {{dst.offset: {offsets:?}}}, kernel: {{source: k, launches: [{{name: k, global: [4], args: [src, dst]}}]}}, {more}}}"
    )
}

impl Starter for Scripted {
    fn start(&self, _: Startup) -> Result<Box<dyn Worker>, WorkerError> {
        self.0.lock().unwrap().starts += 1;
        Ok(Box::new(self.clone()))
    }
}

impl Worker for Scripted {
    fn build(&mut self, _: &Plan) -> Result<Vec<KernelSignature>, WorkerError> {
        match self.0.lock().unwrap().acts.pop_front_if(|act| *act == Act::RefusesToBuild) {
            Some(_) => Err(WorkerError::of_driver(DriverError::of_build(-11, ""), Phase::Build, "it does not build")),
            None => Ok(Vec::new()),
        }
    }

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, WorkerError> {
        let mut script = self.0.lock().unwrap();
        script.runs += 1;
        script.on_run.iter().for_each(|hook| hook());
        match script.acts.pop_front().unwrap_or(Act::Right) {
            Act::Crashes => Err(WorkerError::of_driver(DriverError::Signal(11), Phase::Run, "it died")),
            Act::Hangs => Err(WorkerError::of_driver(DriverError::Timeout, Phase::Run, "no answer")),
            Act::RunsOutOfMemory => {
                let code = opencl3::error_codes::CL_MEM_OBJECT_ALLOCATION_FAILURE;
                Err(WorkerError::of_driver(DriverError::Command { code }, Phase::Upload, "no memory"))
            }
            Act::IsTerminated => Err(WorkerError::Terminated),
            Act::FindsTheDiskFull => Err(WorkerError::Host(HostTrouble("the disk is full".into()))),
            act => Ok(copy(&job, act)),
        }
    }
}

fn copy(job: &Job, act: Act) -> Ran {
    let mut contents = job.contents.clone();
    let dst = &job.plan.memory[1];
    let end = dst.guard + dst.bytes;
    let written = if act == Act::LeavesOneUnwritten { 3 } else { 4 };
    contents[1][end - 4..][..written].copy_from_slice(&[1, 2, 3, 4][..written]);
    match act {
        Act::OffBy(error) => contents[1][end - 4] += error,
        Act::WritesPastTheEnd => contents[1][end] = 0,
        _ => {}
    }
    let finding = (act == Act::ReportsFinding).then(|| "a race".into());
    Ran { outcome: Outcome { contents, ..Outcome::default() }, log: String::new(), finding }
}
