//! Runs any plan.

use super::devices::all_devices;
use super::memory::Object;
use super::programs::Programs;
use super::textures::create_sampler;
use crate::plan::{Arg, Handling, Job, KernelSignature, Launch, Outcome, Plan, Program, Step, Timing, TimingRequest};
use crate::record::Phase;
use anyhow::{Context as _, Result, bail, ensure};
use opencl3::command_queue::{CL_QUEUE_PROFILING_ENABLE, CommandQueue};
use opencl3::context::Context;
use opencl3::error_codes::ClError;
use opencl3::event::{CL_COMPLETE, Event};
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{Buffer, ClMem, Sampler};
use std::ptr::null;
use std::time::Instant;

/// Enough to hide the cost of starting and ending a batch.
const MOST_PASSES_PER_SAMPLE: f64 = 50.0;

pub struct Executor {
    programs: Programs,
    queue: CommandQueue,
    context: Context,
    handling: &'static Handling,
}

/// A plan whose objects exist and whose kernels have their arguments.
struct Loaded<'a> {
    plan: &'a Plan,
    /// One for each launch, in order.
    kernels: Vec<Kernel>,
    samplers: Vec<Sampler>,
    parts: Vec<Buffer<u8>>,
    objects: Vec<Object>,
}

impl Executor {
    pub fn open(index: usize) -> Result<Self> {
        let (platform, device) = *all_devices(true)?.get(index).context("the device is gone")?;
        let context = Context::from_device(&device).context("clCreateContext")?;
        // Its replacement is not in OpenCL 1.2.
        #[allow(deprecated)]
        let queue =
            CommandQueue::create_default(&context, CL_QUEUE_PROFILING_ENABLE).context("clCreateCommandQueue")?;
        let handling = Handling::of_platform(&platform.name().context("clGetPlatformInfo")?);
        Ok(Executor { programs: Programs::default(), queue, context, handling })
    }

    pub fn signature(&mut self, program: &Program, kernel: &str) -> Result<KernelSignature> {
        self.programs.signature(&self.context, program, kernel)
    }

    pub fn run(&mut self, Job { plan, mut contents, timing }: Job, enter: &dyn Fn(Phase)) -> Result<Outcome> {
        let mut loaded =
            Loaded { plan: &plan, kernels: Vec::new(), samplers: Vec::new(), parts: Vec::new(), objects: Vec::new() };
        let uploading = Instant::now();
        for (memory, bytes) in plan.memory.iter().zip(&contents) {
            loaded.objects.push(Object::create(&self.context, &self.queue, memory, bytes)?);
        }
        let mut transfer = uploading.elapsed();
        for launch in plan.launches() {
            self.bind(launch, &mut loaded)?;
        }

        enter(Phase::Run);
        let events = self.enqueue_passes(&mut loaded, 1)?;
        self.wait_for(&events, &plan)?;
        let mut event_times = Vec::new();
        for event in events.iter().filter(|_| plan.judges_event_times) {
            event_times.push([event.profiling_command_start()?, event.profiling_command_end()?]);
        }

        enter(Phase::Read);
        // A read that does nothing must not look like intact guards and inputs.
        contents.iter_mut().for_each(|bytes| bytes.fill(0xa5));
        let reading = Instant::now();
        for (object, bytes) in loaded.objects.iter().zip(&mut contents) {
            // SAFETY: these are the bytes that the object was created from.
            unsafe { object.read(&self.queue, bytes)? };
        }
        transfer += reading.elapsed();

        let timings = timing.map(|request| self.time(&mut loaded, request, enter)).transpose()?.unwrap_or_default();
        Ok(Outcome { contents, event_times, transfer_seconds: transfer.as_secs_f64(), timings, ..Outcome::default() })
    }

    fn bind(&mut self, launch: &Launch, loaded: &mut Loaded) -> Result<()> {
        let kernel = self.programs.kernel(&self.context, &loaded.plan.programs[launch.program], &launch.kernel)?;
        for (arg, index) in launch.args.iter().zip(0..) {
            // SAFETY: each size is that of the value pointed to, which the driver copies before it returns.
            let result = unsafe {
                match arg {
                    Arg::Memory(id) => kernel.set_arg(index, &loaded.objects[*id].handle()),
                    Arg::Part { memory, offset, bytes } => {
                        loaded.parts.push(loaded.objects[*memory].part(*offset, *bytes)?);
                        kernel.set_arg(index, &loaded.parts[loaded.parts.len() - 1].get())
                    }
                    Arg::Null => kernel.set_arg(index, &null::<u8>()),
                    Arg::Local(bytes) => kernel.set_arg_local_buffer(index, *bytes),
                    Arg::Value { bytes, .. } => {
                        set_kernel_arg(kernel.get(), index, bytes.len(), bytes.as_ptr().cast()).map_err(ClError)
                    }
                    Arg::Sampler(sampler) => {
                        loaded.samplers.push(create_sampler(&self.context, *sampler)?);
                        kernel.set_arg(index, &loaded.samplers[loaded.samplers.len() - 1].get())
                    }
                }
            };
            result.with_context(|| format!("setting argument {} of `{}`", index + 1, launch.kernel))?;
        }
        loaded.kernels.push(kernel);
        Ok(())
    }

    fn enqueue_passes(&self, loaded: &mut Loaded, passes: usize) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        for _ in 0..passes {
            let mut kernels = loaded.kernels.iter();
            for step in &loaded.plan.steps {
                events.push(match step {
                    Step::Launch(launch) => self.launch(kernels.next().context("a launch has a kernel")?, launch)?,
                    Step::Fill { buffer, byte } => {
                        loaded.objects[*buffer].fill(&self.queue, *byte, self.handling.fills_by_writing)?
                    }
                    Step::Copy { from, to } => {
                        let [from, to] = loaded.objects.get_disjoint_mut([*from, *to])?;
                        from.copy_to(&self.queue, to)?
                    }
                });
            }
        }
        Ok(events)
    }

    fn wait_for(&self, events: &[Event], plan: &Plan) -> Result<()> {
        let finished = self.queue.finish();
        // A driver can report success for the queue although a kernel never ran.
        for (event, step) in events.iter().zip(&plan.steps) {
            let name = if let Step::Launch(launch) = step { &launch.kernel } else { "a copy or fill" };
            let waited = event.wait();
            match event.command_execution_status().with_context(|| format!("waiting for `{name}`"))?.0 {
                CL_COMPLETE => waited.with_context(|| format!("waiting for `{name}`"))?,
                status => bail!("`{name}` ended with status {status} ({})", ClError(status)),
            }
        }
        finished.context("clFinish")
    }

    fn launch(&self, kernel: &Kernel, Launch { kernel: name, global, local, offset, .. }: &Launch) -> Result<Event> {
        ensure!(local.as_ref().is_none_or(|local| local.len() == global.len()), "`{name}` has sizes of two ranks");
        ensure!(
            offset.as_ref().is_none_or(|offset| offset.len() == global.len()),
            "`{name}` has an offset of another rank"
        );
        let offset = offset.as_ref().map_or(null(), |offset| offset.as_ptr());
        let local = local.as_ref().map_or(null(), |local| local.as_ptr());
        // SAFETY: the three arrays have the stated rank. What the kernel itself does is contained by this process.
        unsafe {
            self.queue.enqueue_nd_range_kernel(kernel.get(), global.len() as u32, offset, global.as_ptr(), local, &[])
        }
        .with_context(|| format!("launching `{name}`"))
    }

    fn time(&self, loaded: &mut Loaded, request: TimingRequest, enter: &dyn Fn(Phase)) -> Result<Vec<Timing>> {
        let mut sample = |passes: usize| -> Result<Timing> {
            enter(Phase::Run);
            let started = Instant::now();
            let events = self.enqueue_passes(loaded, passes)?;
            let enqueueing = started.elapsed().as_secs_f64() / passes as f64;
            self.wait_for(&events, loaded.plan)?;
            let by_wall = started.elapsed().as_secs_f64() / passes as f64;
            let (first, last) = events.first().zip(events.last()).context("the plan has no steps")?;
            let span =
                last.profiling_command_end().unwrap_or(0).saturating_sub(first.profiling_command_start().unwrap_or(0));
            Ok(Timing { by_events: span as f64 * 1e-9 / passes as f64, by_wall, enqueueing })
        };
        // The checked pass has warmed the device up, so a slow plan's first time is kept as a sample.
        let first = sample(1)?;
        let passes = (request.sample_seconds / first.by_wall).clamp(1.0, MOST_PASSES_PER_SAMPLE) as usize;
        let samples = ((request.seconds / first.by_wall) as usize).clamp(request.samples.div_ceil(5), request.samples);
        let mut timings = vec![first];
        if passes > 1 {
            sample(passes)?;
            timings.clear();
        }
        while timings.len() < samples {
            timings.push(sample(passes)?);
        }
        Ok(timings)
    }
}
