//! What the driver calls, and the rules about that.

use super::Interpreter;
use super::events::{Subject, be_patient, complete};
use super::host_areas::ResolvedCopy;
use crate::driver::opencl::api::call;
use crate::plan::calls::{Action, CallbackId, EventId, Routine, Rule};
use anyhow::Result;
use opencl3::event::CL_COMPLETE;
use opencl3::types::{cl_command_queue, cl_event, cl_int};
use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};

impl Interpreter<'_> {
    pub(super) fn set_callback(&mut self, id: CallbackId, event: EventId, action: Option<Action>) -> Result<()> {
        let data = self.new_callback(id, self.events[&event].subject.clone(), action, CL_COMPLETE);
        call!(clSetEventCallback(self.events[&event].handle, CL_COMPLETE, Some(on_event), data))
    }

    /// Returns the `user_data` for it.
    pub(super) fn new_callback(
        &mut self,
        id: CallbackId,
        subject: Subject,
        action: Option<Action>,
        wanted_status: cl_int,
    ) -> *mut c_void {
        let work = match action {
            None => Work::Nothing,
            Some(Action::Copy(copy)) => Work::Copy(self.resolve(copy)),
            Some(Action::CompleteUserEvent(other)) => Work::Complete(self.events[&other].handle),
        };
        // A broken driver may call it at any later time, so it is never freed.
        let callback: &'static Callback = Box::leak(Box::new(Callback {
            subject,
            work,
            wanted_status,
            is_taken: AtomicBool::new(false),
            calls: AtomicUsize::new(0),
            status: AtomicI32::new(CL_COMPLETE),
        }));
        self.callbacks.insert(id, callback);
        std::ptr::from_ref(callback).cast_mut().cast()
    }

    /// For the end, when every callback must have come exactly once.
    pub(super) fn check_callbacks(&mut self) {
        for callback in self.callbacks.values() {
            // From here on a late call does nothing, as the memory of its work is about to go.
            callback.is_taken.store(true, SeqCst);
            self.breaches.extend(callback.breach_in_the_end());
        }
    }
}

pub struct Callback {
    subject: Subject,
    work: Work,
    /// A negative one stands for any error.
    wanted_status: cl_int,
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

pub fn address_of(routine: Routine) -> *const c_void {
    match routine {
        Routine::OnEvent => on_event as _,
        Routine::OnObject => on_object as _,
        Routine::OnSvmFree => on_svm_free as _,
        Routine::AddOne => add_one as _,
    }
}

extern "C" fn on_object(object: *mut c_void, data: *mut c_void) {
    on_event(object, CL_COMPLETE, data);
}

extern "C" fn on_svm_free(queue: cl_command_queue, _: u32, _: *mut *mut c_void, data: *mut c_void) {
    on_object(queue, data);
}

extern "C" fn add_one(arguments: *mut c_void) {
    // SAFETY: a script gives a buffer and its size, and the driver puts the buffer's memory in place of its handle.
    let bytes = unsafe {
        let (memory, length) = (arguments.cast::<*mut u8>().read(), arguments.cast::<usize>().add(1).read());
        std::slice::from_raw_parts_mut(memory, length)
    };
    bytes.iter_mut().for_each(|byte| *byte = byte.wrapping_add(1));
}

extern "C" fn on_event(_: cl_event, status: cl_int, data: *mut c_void) {
    // SAFETY: `new_callback` gave this address, of a value that is never freed and changes only atomically.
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
        has_come.then(|| format!("the callback of {} came too early", self.subject))
    }

    pub fn breach_by_staying_away(&self) -> Option<String> {
        be_patient(|| self.calls.load(SeqCst) > 0);
        let seconds = Rule::PATIENCE_SECONDS;
        (self.calls.load(SeqCst) == 0).then(|| format!("the callback of {} did not come in {seconds} s", self.subject))
    }

    fn breach_in_the_end(&self) -> Option<String> {
        match (self.calls.load(SeqCst), self.status.load(SeqCst)) {
            (1, status) if status == self.wanted_status || status.max(self.wanted_status) < 0 => None,
            (1, status) => {
                let wanted = match self.wanted_status {
                    ..0 => "an error".into(),
                    CL_COMPLETE => "CL_COMPLETE".into(),
                    other => other.to_string(),
                };
                Some(format!("the callback of {} got the status {status}, not {wanted}", self.subject))
            }
            (calls, _) => Some(format!("the callback of {} came {calls} times", self.subject)),
        }
    }
}
