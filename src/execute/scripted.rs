//! A device for tests, whose workers do as a script says. Its one kernel copies `src` to `dst`.

use crate::driver::{Device, HostTrouble, Ran, Starter, Startup, Trouble, Worker};
use crate::plan::{DeviceInfo, Job, Joint, KernelSignature, Outcome, Plan};
use crate::record::{Phase, Status};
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
    pub joins: usize,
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
    fn start(&self, _: Startup) -> Result<Box<dyn Worker>, Trouble> {
        self.0.lock().unwrap().starts += 1;
        Ok(Box::new(self.clone()))
    }
}

impl Worker for Scripted {
    fn join(&mut self, _: &Joint) -> Result<(), Trouble> {
        self.0.lock().unwrap().joins += 1;
        Ok(())
    }

    fn build(&mut self, _: &Plan) -> Result<Vec<KernelSignature>, Trouble> {
        match self.0.lock().unwrap().acts.pop_front_if(|act| *act == Act::RefusesToBuild) {
            Some(_) => Err(Trouble::of_driver(Status::Error, Phase::Build, "it does not build")),
            None => Ok(Vec::new()),
        }
    }

    fn run(&mut self, job: Arc<Job>) -> Result<Ran, Trouble> {
        let mut script = self.0.lock().unwrap();
        script.runs += 1;
        script.on_run.iter().for_each(|hook| hook());
        match script.acts.pop_front().unwrap_or(Act::Right) {
            Act::Crashes => Err(Trouble::of_driver(Status::Crash, Phase::Run, "it died")),
            Act::Hangs => Err(Trouble::of_driver(Status::Timeout, Phase::Run, "no answer")),
            Act::RunsOutOfMemory => {
                Err(Trouble::of_driver(Status::Error, Phase::Upload, "CL_MEM_OBJECT_ALLOCATION_FAILURE"))
            }
            Act::IsTerminated => Err(Trouble::Terminated),
            Act::FindsTheDiskFull => Err(Trouble::Host(HostTrouble("the disk is full".into()))),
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
