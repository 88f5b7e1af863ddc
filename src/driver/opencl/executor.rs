//! Runs any plan: builds its programs, has an interpreter make its calls, and times it.

use super::api::up_to_nul;
use super::cores;
use super::devices::all_devices;
use super::errors::OfFunction;
use super::interpreter::{Interpreter, Setting};
use super::printed;
use super::programs::Programs;
use super::saver::Saver;
use crate::plan::script::{Pass, Script};
use crate::plan::{
    Bytes, Handling, Job, KernelSignature, Outcome, Plan, Printed, Program, Rerun, Timed, Timing, TimingRequest,
};
use crate::record::Phase;
use anyhow::{Context as _, Result};
use opencl3::command_queue::{CL_QUEUE_PROFILING_ENABLE, CommandQueue};
use opencl3::context::Context;
use std::collections::HashMap;
use std::sync::Barrier;
use std::time::Instant;

/// Enough to hide the cost of starting and ending a batch.
const MOST_PASSES_PER_SAMPLE: f64 = 50.0;

/// Tells the parent which phase starts.
type Enter<'a> = &'a dyn Fn(Phase);

pub struct Executor {
    programs: Programs,
    queue: CommandQueue,
    profiling_queue: CommandQueue,
    platform: opencl3::types::cl_platform_id,
    context: Context,
    handling: &'static Handling,
}

impl Executor {
    /// Opens the device of this index. `library` is the driver that this process has loaded, if it was given one.
    pub fn open(library: Option<String>, index: usize) -> Result<Self> {
        let (platform, device) = *all_devices(true)?.get(index).context("the device is gone")?;
        let context = Context::from_device(&device).of_function("clCreateContext")?;
        // Its replacement is not in OpenCL 1.2.
        #[allow(deprecated)]
        let new_queue =
            |properties| CommandQueue::create_default(&context, properties).of_function("clCreateCommandQueue");
        let (queue, profiling_queue) = (new_queue(0)?, new_queue(CL_QUEUE_PROFILING_ENABLE)?);
        let platform_name = platform.name().map(up_to_nul).of_function("clGetPlatformInfo")?;
        let handling = Handling::of(&platform_name, &device.version().map(up_to_nul).of_function("clGetDeviceInfo")?);
        Ok(Executor {
            programs: Programs::new(Saver::new(library, index)),
            queue,
            profiling_queue,
            platform: platform.id(),
            context,
            handling,
        })
    }

    pub fn signature(&mut self, program: &Program, kernel: &str) -> Result<KernelSignature> {
        self.programs.signature(&self.context, program, kernel)
    }

    /// Builds a program from its source, and gives the binary that an application would save.
    pub fn binary(&mut self, program: &Program) -> Result<Vec<u8>> {
        self.programs.binary(&self.context, program)
    }

    pub fn run(&mut self, Job { plan, contents, timing }: Job, enter: Enter) -> Result<Outcome> {
        if let Some(reason) = super::stated_limits::host_shortage(plan.footprint.host_bytes) {
            return Ok(Outcome { contents, host_shortage: Some(reason), ..Outcome::default() });
        }
        let mut script = Script::new(&plan, self.handling);
        let setting = self.setting(&plan, timing.is_some() || plan.judges_event_times, enter)?;
        let pass = script.checked_pass();
        let mut interpreters =
            Vec::from_iter((0..script.threads()).map(|_| Interpreter::new(&setting, &script, &contents)));

        let mut outcome = run_checked_pass(&plan, &mut interpreters, &pass, enter)?;
        for &event in &pass.judged_events {
            outcome.event_times.push(interpreters[0].profiling_times(event)?);
        }
        for other in &interpreters[1..] {
            note_rerun(&mut outcome, other, "on the second thread");
        }

        // A plan that spells out its calls has no steps to repeat.
        if let Some(request) = timing
            && plan.calls.is_empty()
            && plan.printed.is_none()
        {
            let mut timer = Timer { interpreter: &mut interpreters[0], script: &mut script, enter };
            let is_checked = plan.can_repeat() && plan.timed == Timed::Steps;
            outcome.timings = timer.time(request, is_checked.then_some(&contents))?;
            if is_checked || plan.timed != Timed::Steps {
                enter(Phase::Read);
                interpreters[0].run(&script.read_back())?;
                note_rerun(&mut outcome, &interpreters[0], "in the timed passes");
            }
        }

        for interpreter in interpreters {
            let findings = interpreter.finish()?;
            outcome.host_overrun = outcome.host_overrun.or(findings.host_overrun);
            outcome.broken_api_rule = outcome.broken_api_rule.or(findings.broken_rule);
        }
        Ok(outcome)
    }

    /// Builds the programs that the plan launches, unless the parent has asked for that already.
    fn setting<'a>(&'a mut self, plan: &'a Plan, profiles: bool, enter: Enter) -> Result<Setting<'a>> {
        let mut built = HashMap::new();
        for launch in plan.launches().chain(&plan.local_poison) {
            if built.contains_key(&launch.program) {
                continue;
            }
            let program = &plan.programs[launch.program];
            if !self.programs.has(program) {
                enter(Phase::Build);
                self.programs.handle(&self.context, program)?;
                enter(Phase::Upload);
            }
            built.insert(launch.program, self.programs.handle(&self.context, program)?);
        }
        Ok(Setting {
            context: &self.context,
            device: self.context.default_device(),
            platform: self.platform,
            main_queue: if profiles { self.profiling_queue.get() } else { self.queue.get() },
            profiles,
            programs: &plan.programs,
            built,
        })
    }
}

fn run_checked_pass(plan: &Plan, interpreters: &mut [Interpreter], pass: &Pass, enter: Enter) -> Result<Outcome> {
    let mut run = || {
        let transfer_seconds = run_on_threads(interpreters, pass, enter)?;
        Ok(Outcome { contents: interpreters[0].results(), transfer_seconds, ..Outcome::default() })
    };
    let Some(Printed { memory, form }) = plan.printed else { return run() };
    let (mut outcome, text) = printed::during(run)?;
    form.store(&text, &plan.memory[memory], &mut outcome.contents[memory]);
    Ok(outcome)
}

/// The first interpreter runs on this thread, and each other one on its own. Returns the first one's transfer time.
fn run_on_threads(interpreters: &mut [Interpreter], pass: &Pass, enter: Enter) -> Result<f64> {
    let meeting = Barrier::new(interpreters.len());
    let (first, others) = interpreters.split_first_mut().expect("there is an interpreter");
    std::thread::scope(|scope| {
        let spawn = |interpreter| scope.spawn(|| run_pass(interpreter, pass, &meeting, &|_| ()));
        let threads = Vec::from_iter(others.iter_mut().map(spawn));
        let transfer_seconds = run_pass(first, pass, &meeting, enter);
        for thread in threads {
            thread.join().expect("an interpreter does not panic").context("on the second thread")?;
        }
        transfer_seconds
    })
}

/// Returns the seconds spent on transfers.
fn run_pass(interpreter: &mut Interpreter, pass: &Pass, meeting: &Barrier, enter: Enter) -> Result<f64> {
    let uploaded = interpreter.run(&pass.upload).and_then(|seconds| interpreter.run(&pass.prepare).map(|_| seconds));
    // All threads set their arguments before any launches, so that kernel objects which share them show.
    meeting.wait();
    let upload_seconds = uploaded?;
    enter(Phase::Run);
    interpreter.run(&pass.run)?;
    if pass.has_waited {
        enter(Phase::Read);
    }
    Ok(upload_seconds + interpreter.run(&pass.read_back)?)
}

fn note_rerun(outcome: &mut Outcome, interpreter: &Interpreter, label: &str) {
    if !interpreter.has_results(&outcome.contents) {
        outcome.reruns.push(Rerun { label: label.into(), contents: interpreter.results() });
    }
}

fn passes_per_sample(request: TimingRequest, pass: Timing) -> usize {
    (request.sample_seconds / pass.by_wall).clamp(1.0, MOST_PASSES_PER_SAMPLE) as usize
}

struct Timer<'a, 'b, 'c> {
    interpreter: &'a mut Interpreter<'b>,
    script: &'a mut Script<'c>,
    enter: Enter<'a>,
}

impl Timer<'_, '_, '_> {
    /// With `poison`, memory gets its first contents back before the last sample, whose work then shows in it.
    fn time(&mut self, request: TimingRequest, poison: Option<&Vec<Bytes>>) -> Result<Vec<Timing>> {
        let latest = self.warm_up(request)?;
        let passes = passes_per_sample(request, latest);
        let samples = ((request.seconds / latest.by_wall) as usize).clamp(request.samples.div_ceil(5), request.samples);
        // The checked pass has warmed the device up too, so a slow plan's time is kept as a sample.
        let mut timings = if passes == 1 { vec![latest] } else { Vec::new() };
        while timings.len() + 1 < samples {
            if request.changes_core {
                cores::move_to_next();
                // This fills the new core's caches.
                self.sample(passes.div_ceil(4))?;
            }
            timings.push(self.sample(passes)?);
        }
        if let Some(contents) = poison {
            self.interpreter.set_results(contents);
            self.interpreter.run(&self.script.upload_again())?;
        }
        timings.push(self.sample(passes)?);
        Ok(timings)
    }

    /// Finds what a pass takes. A quick plan's first pass can take ten times as long as those in a batch.
    fn warm_up(&mut self, request: TimingRequest) -> Result<Timing> {
        let mut latest = self.sample(1)?;
        for _ in 0..2 {
            let is_quick = latest.by_wall < request.seconds / 5.0;
            if is_quick {
                latest = self.sample(passes_per_sample(request, latest))?;
            }
        }
        Ok(latest)
    }

    fn sample(&mut self, passes: usize) -> Result<Timing> {
        (self.enter)(Phase::Run);
        let calls = self.script.sample(passes);
        let started = Instant::now();
        self.interpreter.run(&calls.enqueue)?;
        let enqueueing = started.elapsed().as_secs_f64();
        self.interpreter.run(&calls.wait)?;
        let by_wall = started.elapsed().as_secs_f64();
        let by_events = calls.span.and_then(|span| self.seconds_between(span)).unwrap_or(0.0);
        let passes = passes as f64;
        Ok(Timing { by_events: by_events / passes, by_wall: by_wall / passes, enqueueing: enqueueing / passes })
    }

    fn seconds_between(&self, [first, last]: [usize; 2]) -> Option<f64> {
        let [start, _] = self.interpreter.profiling_times(first).ok()?;
        let [_, end] = self.interpreter.profiling_times(last).ok()?;
        Some(end.saturating_sub(start) as f64 * 1e-9)
    }
}
