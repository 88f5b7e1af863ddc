//! Events, and the rules about them.

use super::Interpreter;
use crate::driver::opencl::api::{call, create, lend};
use crate::driver::opencl::errors::CommandFailure;
use crate::plan::calls::{EventId, Rule};
use anyhow::{Context as _, Result, bail};
use opencl3::event::*;
use opencl3::types::{cl_event, cl_int};
use std::ptr::null_mut;
use std::sync::Arc;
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
    Direct(Arc<str>),
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Subject::Kernel(name) => write!(f, "`{name}`"),
            Subject::Direct(name) => f.write_str(name),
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
        let handle = create!(clCreateUserEvent(self.context))?;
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
}

/// Returns when `is_done`, or when the driver has had its time.
pub fn be_patient(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(Rule::PATIENCE_SECONDS);
    while !is_done() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_micros(100));
    }
}
