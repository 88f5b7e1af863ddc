//! Makes the calls of a script, and keeps what they create. data/repro.c does the same in C.
//!
//! A machine that has met an error is never cleaned up: commands may still be using its memory, and the parent
//! replaces the worker.

mod callbacks;
mod commands;
mod comparison;
mod direct;
mod events;
mod functions;
mod host_areas;
mod kernels;
mod objects;
mod queries;
mod shared;

use super::api::{call, checked};
use super::errors::{CallFailure, CommandFailure};
use crate::plan::calls::*;
use crate::plan::script::Script;
use crate::plan::{Bytes, Program, ProgramId, StrayWrite};
use anyhow::Result;
use callbacks::Callback;
use commands::Mapping;
use events::Event;
use host_areas::GuardedArea;
use indexmap::IndexSet;
use kernels::Kernel;
use objects::Object;
use opencl3::context::Context;
use opencl3::types::{cl_command_queue, cl_context, cl_device_id, cl_platform_id};
use std::collections::{BTreeMap, HashMap};
use std::ffi::c_void;
use std::time::{Duration, Instant};

/// A reason names no more broken rules than this.
const MOST_BREACHES: usize = 40;

/// What exists before the first call.
pub struct Setting<'a> {
    pub context: &'a Context,
    pub device: cl_device_id,
    pub platform: cl_platform_id,
    pub main_queue: cl_command_queue,
    /// Whether queues record the times of their commands. Applications mostly have that off.
    pub profiles: bool,
    pub programs: &'a [Program],
    pub built: HashMap<ProgramId, opencl3::types::cl_program>,
}

pub struct Interpreter<'a> {
    setting: &'a Setting<'a>,
    blocks: Vec<GuardedArea>,
    /// The block that holds each memory object of the plan in the end.
    results: Vec<HostAreaId>,
    queues: BTreeMap<QueueId, cl_command_queue>,
    objects: BTreeMap<ObjectId, Object>,
    kernels: BTreeMap<KernelId, Kernel>,
    events: BTreeMap<EventId, Event>,
    mappings: BTreeMap<MappingId, Mapping>,
    callbacks: BTreeMap<CallbackId, &'static Callback>,
    others: BTreeMap<Handle, *mut c_void>,
    /// Where new queues, objects and user events are made.
    context: cl_context,
    /// All are kept, so that a known one hides no other.
    breaches: IndexSet<String>,
    shared: BTreeMap<HostAreaId, shared::Allocation>,
}

// SAFETY: a machine alone uses its host memory and its kernel objects, and OpenCL lets any thread use the rest.
unsafe impl Send for Interpreter<'_> {}

/// What went wrong without stopping the calls.
pub struct Findings {
    pub host_overrun: Option<StrayWrite>,
    pub broken_rule: Option<String>,
}

impl<'a> Interpreter<'a> {
    pub fn new(setting: &'a Setting<'a>, script: &Script, contents: &[Bytes]) -> Self {
        Interpreter {
            setting,
            blocks: script.blocks.iter().map(|block| GuardedArea::new(block, contents)).collect(),
            results: script.results.clone(),
            queues: BTreeMap::from([(MAIN_QUEUE, setting.main_queue)]),
            objects: BTreeMap::new(),
            kernels: BTreeMap::new(),
            events: BTreeMap::new(),
            mappings: BTreeMap::new(),
            callbacks: BTreeMap::new(),
            others: BTreeMap::from([
                (Handle::Platform, setting.platform),
                (MAIN_DEVICE, setting.device),
                (MAIN_CONTEXT, setting.context.get()),
            ]),
            context: setting.context.get(),
            breaches: IndexSet::new(),
            shared: BTreeMap::new(),
        }
    }

    /// Returns the seconds that the calls took, without those for overwriting host memory.
    pub fn run(&mut self, calls: &[Call]) -> Result<f64> {
        let started = Instant::now();
        let mut overwriting = Duration::ZERO;
        for call in calls {
            let before = matches!(call, Call::Reclaim { .. }).then(Instant::now);
            self.make(call)?;
            overwriting += before.map_or(Duration::ZERO, |before| before.elapsed());
        }
        Ok((started.elapsed() - overwriting).as_secs_f64())
    }

    pub fn results(&self) -> Vec<Bytes> {
        self.results.iter().map(|&block| Bytes::from(self.blocks[block].bytes())).collect()
    }

    pub fn has_results(&self, contents: &[Bytes]) -> bool {
        self.results.iter().zip(contents).all(|(&block, bytes)| self.blocks[block].bytes() == bytes.as_slice())
    }

    pub fn set_results(&mut self, contents: &[Bytes]) {
        for (&block, bytes) in self.results.iter().zip(contents) {
            self.blocks[block].bytes_mut().copy_from_slice(bytes);
        }
    }

    /// Waits for every queue, and releases everything.
    pub fn finish(mut self) -> Result<Findings> {
        for &queue in self.queues.values() {
            call!(clFinish(queue))?;
        }
        let mut handles = Vec::from_iter(self.events.keys().copied().map(Handle::Event));
        handles.extend(self.kernels.keys().copied().map(Handle::Kernel));
        // A sub-buffer has a higher id than its parent, and goes first.
        handles.extend(self.objects.keys().rev().copied().map(Handle::Object));
        handles.extend(self.queues.keys().copied().filter(|queue| *queue != MAIN_QUEUE).map(Handle::Queue));
        for handle in handles {
            self.release(handle)?;
        }
        for block in Vec::from_iter(self.shared.keys().copied()) {
            self.free(block);
        }
        self.check_callbacks();
        let first_overrun = self.blocks.iter().find_map(GuardedArea::overrun);
        let changed_bytes = || self.blocks.iter().map(GuardedArea::changed_band_bytes).sum();
        let host_overrun = first_overrun.map(|reason| StrayWrite { reason, bytes: changed_bytes() });
        self.blocks.into_iter().for_each(GuardedArea::free);
        let unnamed = self.breaches.len().saturating_sub(MOST_BREACHES);
        let mut named = Vec::from_iter(self.breaches.into_iter().take(MOST_BREACHES));
        named.extend((unnamed > 0).then(|| format!("and {unnamed} more")));
        Ok(Findings { host_overrun, broken_rule: (!named.is_empty()).then(|| named.join("; ")) })
    }

    fn make_all(&mut self, calls: &[Call]) -> Result<()> {
        calls.iter().try_for_each(|call| self.make(call))
    }

    fn make(&mut self, call: &Call) -> Result<()> {
        match *call {
            Call::CreateQueue { queue, out_of_order } => self.create_queue(queue, out_of_order)?,
            Call::CreateBuffer { object, ref flags, bytes, host } => self.create_buffer(object, flags, bytes, host)?,
            Call::CreateSubBuffer { object, ref flags, parent, offset, bytes } => {
                let handle = self.sub_buffer(parent, flags, offset, bytes)?;
                self.objects.insert(object, Object { handle, texture: None });
            }
            Call::CreateImage { object, ref image } => self.create_image(object, image)?,
            Call::Prepare { kernel, ref launch } => self.prepare(kernel, launch)?,
            Call::SetArgument { kernel, index, ref arg } => self.set_argument(kernel, index, arg)?,
            Call::SetRange { kernel, ref range } => self.set_range(kernel, range)?,
            Call::Enqueue(ref enqueue) => self.enqueue(enqueue)?,
            Call::Flush(queue) => call!(clFlush(self.queues[&queue]))?,
            Call::Finish(queue) => call!(clFinish(self.queues[&queue]))?,
            Call::Wait(ref events) => self.wait(events)?,
            Call::CreateUserEvent(event) => self.create_user_event(event)?,
            Call::CompleteUserEvent(event) => events::complete(self.events[&event].handle)?,
            Call::FailUserEvent(event) => call!(clSetUserEventStatus(self.events[&event].handle, FAILED))?,
            Call::SetCallback { callback, event, action } => self.set_callback(callback, event, action)?,
            Call::ForgetCallback(callback) => _ = self.callbacks.remove(&callback),
            Call::Release(handle) => self.release(handle)?,
            Call::UseContext(context) => self.context = self.others[&context],
            Call::Direct(ref direct) => self.call_directly(direct)?,
            Call::AsIf(_) => {}
            Call::Repeat { times, ref calls } => (0..times).try_for_each(|_| self.make_all(calls))?,
            Call::MayBeRefused { ref calls, ref otherwise } => match self.make_all(calls) {
                Err(error) if error.is::<CallFailure>() || error.is::<CommandFailure>() => self.make_all(otherwise)?,
                outcome => outcome?,
            },
            Call::Shared(ref call) => self.make_shared(call)?,
            Call::Expect(ref rule) => {
                let breach = self.breach_of(rule)?;
                self.breaches.extend(breach);
            }
            Call::Copy(copy) => self.resolve(copy).run(),
            Call::Store { place, ref value } => {
                let word = self.value(value) as usize;
                self.store(place, &word.to_ne_bytes());
            }
            Call::Reclaim { place, bytes } => {
                self.blocks[place.block].bytes_mut()[place.offset..][..bytes].fill(RECLAIMED)
            }
            Call::UseMapping { mapping, direction, host } => self.use_mapping(mapping, direction, host),
        }
        Ok(())
    }

    fn breach_of(&mut self, rule: &Rule) -> Result<Option<String>> {
        Ok(match *rule {
            Rule::HeldBack(event) => self.breach_of_holding(event)?,
            Rule::Complete(event) => self.breach_of_completion(event)?,
            Rule::CompletesUnaided(event) => self.breach_of_progress(event)?,
            Rule::NotCalled(callback) => self.callbacks[&callback].breach_by_coming_early(),
            Rule::Called(callback) => self.callbacks[&callback].breach_by_staying_away(),
            Rule::MappedAt { mapping, place, row_pitch } => self.breach_of_mapping(mapping, place, row_pitch),
            Rule::Refused(ref enqueue) => self.breach_of_refusal(enqueue),
            Rule::Gives { ref call, ref status, ref when } => {
                Self::breach_of_status(self.make(call), call.function(), status, when)
            }
            Rule::Answers(ref query) => self.breach_of_query(query)?,
            Rule::Rising { ref numbers, ref breach } => {
                (!numbers.iter().map(|number| self.value(number)).is_sorted()).then(|| breach.clone())
            }
            Rule::Differ { numbers: [ref first, ref second], ref breach } => {
                (self.value(first) == self.value(second)).then(|| breach.clone())
            }
            Rule::Equal(ref comparison) => self.breach_of_equality(comparison),
            Rule::DoesNotBuild(program) => {
                let Setting { context, device, programs, .. } = *self.setting;
                super::build::breach_of_failure(context.get(), device, &programs[program])?
            }
        })
    }

    fn release(&mut self, handle: Handle) -> Result<()> {
        const KNOWN: &str = "a script releases only what it has made";
        match handle {
            Handle::Object(id) => call!(clReleaseMemObject(self.objects.remove(&id).expect(KNOWN).handle)),
            Handle::Kernel(id) => self.kernels.remove(&id).expect(KNOWN).release(),
            Handle::Event(id) => call!(clReleaseEvent(self.events.remove(&id).expect(KNOWN).handle)),
            Handle::Queue(id) => call!(clReleaseCommandQueue(self.queues.remove(&id).expect(KNOWN))),
            other => {
                let number = direct::number_of(self.others.remove(&other).expect(KNOWN));
                let returned = functions::call_by_name(&format!("clRelease{}", other.class()), &[number])?;
                checked(returned.function, Some(returned.number as i32))
            }
        }
    }
}
