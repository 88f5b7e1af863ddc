//! Stand-ins for the events of recorded launches.
//!
//! Once a launch's event completes, the application may change or free its memory. So it is handed the event of the
//! last read that follows the launch. Asked for its kind or its times, that event gives the launch's.

use super::api::*;
use super::{Hooks, lock};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Mutex;

const EVENT_COMMAND_TYPE: u32 = 0x11d1;
const EVENT_COMMAND_EXECUTION_STATUS: u32 = 0x11d3;

struct StandIn {
    launch: Handle,
    /// Those that the application holds.
    references: usize,
}

static STAND_INS: Mutex<BTreeMap<Handle, StandIn>> = Mutex::new(BTreeMap::new());

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clRetainEvent, retain as _);
    hooks.set(slot::clReleaseEvent, release as _);
    hooks.set(slot::clGetEventInfo, get_info as _);
    hooks.set(slot::clGetEventProfilingInfo, get_times as _);
}

/// Takes over one reference to `launch`.
pub fn stand_in(event: Handle, launch: Handle) {
    lock(&STAND_INS).insert(event, StandIn { launch, references: 1 });
}

fn launch_of(event: Handle) -> Option<Handle> {
    lock(&STAND_INS).get(&event).map(|stand_in| stand_in.launch)
}

unsafe extern "C" fn retain(event: Handle) -> Status {
    if let Some(stand_in) = lock(&STAND_INS).get_mut(&event) {
        stand_in.references += 1;
    }
    clRetainEvent(event)
}

unsafe extern "C" fn release(event: Handle) -> Status {
    let mut stand_ins = lock(&STAND_INS);
    let ended = match stand_ins.get_mut(&event) {
        Some(stand_in) if stand_in.references > 1 => {
            stand_in.references -= 1;
            None
        }
        _ => stand_ins.remove(&event),
    };
    drop(stand_ins);
    if let Some(stand_in) = ended {
        clReleaseEvent(stand_in.launch);
    }
    clReleaseEvent(event)
}

unsafe extern "C" fn get_info(
    event: Handle,
    name: u32,
    size: usize,
    value: *mut c_void,
    size_out: *mut usize,
) -> Status {
    let has_failed = |launch| property::<Status>(clGetEventInfo, launch, EVENT_COMMAND_EXECUTION_STATUS) < 0;
    let asked = match launch_of(event) {
        Some(launch) if name == EVENT_COMMAND_TYPE => launch,
        Some(launch) if name == EVENT_COMMAND_EXECUTION_STATUS && has_failed(launch) => launch,
        _ => event,
    };
    clGetEventInfo(asked, name, size, value, size_out)
}

unsafe extern "C" fn get_times(
    event: Handle,
    name: u32,
    size: usize,
    value: *mut c_void,
    size_out: *mut usize,
) -> Status {
    clGetEventProfilingInfo(launch_of(event).unwrap_or(event), name, size, value, size_out)
}
