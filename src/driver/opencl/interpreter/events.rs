//! Events and callbacks, and the rules about them.

use super::Interpreter;
use super::host_areas::ResolvedCopy;
use crate::driver::opencl::api::{call, create, lend};
use crate::driver::opencl::errors::CommandFailure;
use crate::plan::calls::{Action, CallbackId, EventId, Rule};
use anyhow::{Context as _, Result, bail};
use opencl3::event::*;
use opencl3::types::{cl_event, cl_int};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

pub struct Event {
    pub handle: cl_event,
    pub subject: Subject,
}

/// What an event belongs to, for messages.
#[derive(Clone)]
pub enum Subject {
    Kernel(Arc<str>),
    Function(&'static str),
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Subject::Kernel(name) => write!(f, "`{name}`"),
            Subject::Function(name) => f.write_str(name),
        }
    }
}

impl Event {
    fn status(&self) -> Result<cl_int> {
        let mut status: cl_int = CL_QUEUED;
        let place = (&raw mut status).cast();
        call!(clGetEventInfo(self.handle, CL_EVENT_COMMAND_EXECUTION_STATUS, size_of::<cl_int>(), place, null_mut()))
            .with_context(|| format!("waiting for {}", self.subject))?;
        Ok(status)
    }
}

pub fn complete(user_event: cl_event) -> Result<()> {
    call!(clSetUserEventStatus(user_event, CL_COMPLETE))
}

impl Interpreter<'_> {
    pub fn profiling_times(&self, event: EventId) -> Result<[u64; 2]> {
        let mut times = [0u64; 2];
        for (time, name) in times.iter_mut().zip([CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END]) {
            let place = std::ptr::from_mut(time).cast();
            call!(clGetEventProfilingInfo(self.events[&event].handle, name, size_of::<u64>(), place, null_mut()))?;
        }
        Ok(times)
    }

    pub(super) fn event_handles(&self, events: &[EventId]) -> Vec<cl_event> {
        events.iter().map(|event| self.events[event].handle).collect()
    }

    pub(super) fn wait(&self, events: &[EventId]) -> Result<()> {
        let waited = call!(clWaitForEvents(events.len() as u32, lend(&self.event_handles(events)).pointer()));
        // A driver can report success for the wait although a kernel never ran.
        for event in events.iter().map(|event| &self.events[event]) {
            match event.status()? {
                CL_COMPLETE => {}
                code if code < 0 => bail!(CommandFailure { command: event.subject.to_string(), code }),
                _ if waited.is_ok() => bail!("clWaitForEvents returned before {} had completed", event.subject),
                _ => {}
            }
        }
        waited
    }

    pub(super) fn create_user_event(&mut self, id: EventId) -> Result<()> {
        let handle = create!(clCreateUserEvent(self.setting.context.get()))?;
        self.events.insert(id, Event { handle, subject: Subject::Function("a user event") });
        Ok(())
    }

    pub(super) fn breach_of_holding(&self, id: EventId) -> Result<Option<String>> {
        let event = &self.events[&id];
        let has_ended = event.status()? <= CL_COMPLETE;
        Ok(has_ended.then(|| format!("{} ran before an event that it must wait for had completed", event.subject)))
    }

    pub(super) fn breach_of_completion(&self, id: EventId) -> Result<Option<String>> {
        let event = &self.events[&id];
        let is_complete = event.status()? == CL_COMPLETE;
        Ok((!is_complete)
            .then(|| format!("a call that must wait for {} returned before it had completed", event.subject)))
    }

    pub(super) fn breach_of_progress(&self, id: EventId) -> Result<Option<String>> {
        let event = &self.events[&id];
        be_patient(|| event.status().is_ok_and(|status| status <= CL_COMPLETE));
        let is_complete = event.status()? == CL_COMPLETE;
        let seconds = Rule::PATIENCE_SECONDS;
        Ok((!is_complete).then(|| format!("{} had not completed {seconds} s after clFlush", event.subject)))
    }

    pub(super) fn set_callback(&mut self, id: CallbackId, event: EventId, action: Option<Action>) -> Result<()> {
        let work = match action {
            None => Work::Nothing,
            Some(Action::Copy(copy)) => Work::Copy(self.resolve(copy)),
            Some(Action::CompleteUserEvent(other)) => Work::Complete(self.events[&other].handle),
        };
        // A broken driver may call it at any later time, so it is never freed.
        let callback: &'static Callback = Box::leak(Box::new(Callback {
            subject: self.events[&event].subject.clone(),
            work,
            is_taken: AtomicBool::new(false),
            calls: AtomicUsize::new(0),
            status: AtomicI32::new(CL_COMPLETE),
        }));
        self.callbacks.insert(id, callback);
        let data = std::ptr::from_ref(callback).cast_mut().cast();
        call!(clSetEventCallback(self.events[&event].handle, CL_COMPLETE, Some(on_complete), data))
    }

    /// For the end, when every callback must have come exactly once.
    pub(super) fn check_callbacks(&mut self) {
        for callback in self.callbacks.values() {
            // From here on a late call does nothing, as the memory of its work is about to go.
            callback.is_taken.store(true, SeqCst);
            self.broken_rule = self.broken_rule.take().or_else(|| callback.breach_in_the_end());
        }
    }
}

pub struct Callback {
    subject: Subject,
    work: Work,
    /// The work is done at most once, however often the driver calls.
    is_taken: AtomicBool,
    calls: AtomicUsize,
    status: AtomicI32,
}

enum Work {
    Nothing,
    Copy(ResolvedCopy),
    Complete(cl_event),
}

extern "C" fn on_complete(_: cl_event, status: cl_int, data: *mut c_void) {
    // SAFETY: `set_callback` registered this address, of a value that is never freed and changes only atomically.
    let callback = unsafe { &*data.cast::<Callback>() };
    if !callback.is_taken.swap(true, SeqCst) {
        match callback.work {
            Work::Nothing => {}
            Work::Copy(copy) => copy.run(),
            // If this fails, the wait for the event says so.
            Work::Complete(user_event) => drop(complete(user_event)),
        }
    }
    callback.status.store(status, SeqCst);
    callback.calls.fetch_add(1, SeqCst);
}

impl Callback {
    pub fn breach_by_coming_early(&self) -> Option<String> {
        let has_come = self.calls.load(SeqCst) > 0;
        has_come.then(|| format!("the callback of {} came while an event held that back", self.subject))
    }

    pub fn breach_by_staying_away(&self) -> Option<String> {
        be_patient(|| self.calls.load(SeqCst) > 0);
        let seconds = Rule::PATIENCE_SECONDS;
        (self.calls.load(SeqCst) == 0).then(|| format!("the callback of {} did not come in {seconds} s", self.subject))
    }

    fn breach_in_the_end(&self) -> Option<String> {
        match (self.calls.load(SeqCst), self.status.load(SeqCst)) {
            (1, CL_COMPLETE) => None,
            (1, status) => Some(format!("the callback of {} got the status {status}, not CL_COMPLETE", self.subject)),
            (calls, _) => Some(format!("the callback of {} came {calls} times", self.subject)),
        }
    }
}

/// Returns when `is_done`, or when the driver has had its time.
fn be_patient(is_done: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(Rule::PATIENCE_SECONDS);
    while !is_done() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_micros(100));
    }
}
