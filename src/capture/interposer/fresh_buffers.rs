//! Buffers that the application creates with no contents.
//!
//! On a CPU they hold what was left on the application's own heap, which may be private and is other each time. So while
//! capturing they start as zeros. A GPU's do not: its driver may wait for the device to copy them, and that can deadlock
//! an application whose callbacks take the lock that it allocates under.

use super::api::*;
use super::{Hooks, device, lock, memory, spool, watch};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::sync::Mutex;

/// A larger buffer is most likely a pool, and clearing it would take memory that the application may never use.
const MOST_CLEARED_BYTES: usize = 1 << 28;
const CONTEXT_DEVICES: u32 = 0x1081;
const USE_HOST_PTR: u64 = 1 << 3;

/// An entry stays until a new buffer has the same address.
static CLEARED: Mutex<BTreeSet<Handle>> = Mutex::new(BTreeSet::new());

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clCreateBuffer, create as _);
    hooks.set(slot::clGetMemObjectInfo, get_info as _);
}

unsafe extern "C" fn create(context: Handle, flags: u64, size: usize, host: *const c_void, out: *mut Status) -> Handle {
    let mut status = SUCCESS;
    let mut buffer = 0;
    let is_fresh = host.is_null() && flags & (USE_HOST_PTR | memory::COPY_HOST_PTR) == 0;
    if is_fresh && should_clear(context, size) {
        let zeros = vec![0u8; size];
        buffer = clCreateBuffer(context, flags | memory::COPY_HOST_PTR, size, zeros.as_ptr().cast(), &mut status);
    }
    let is_cleared = buffer != 0;
    if !is_cleared {
        buffer = clCreateBuffer(context, flags, size, host, &mut status);
    }
    if buffer != 0 {
        memory::created(buffer);
    }
    if is_cleared {
        lock(&CLEARED).insert(buffer);
    }
    give(out, watch::note("clCreateBuffer", "", status));
    buffer
}

pub unsafe fn should_clear(context: Handle, size: usize) -> bool {
    spool::settings().clears_buffers && (1..=MOST_CLEARED_BYTES).contains(&size) && has_only_cpus(context)
}

unsafe fn has_only_cpus(context: Handle) -> bool {
    let devices: Vec<Handle> = list(|size, value, out| clGetContextInfo(context, CONTEXT_DEVICES, size, value, out));
    devices.into_iter().all(|device| device::is_cpu(device))
}

pub fn forget(memory: Handle) {
    lock(&CLEARED).remove(&memory);
}

/// The application is told the flags that it gave.
unsafe extern "C" fn get_info(object: Handle, name: u32, size: usize, value: *mut c_void, out: *mut usize) -> Status {
    let status = clGetMemObjectInfo(object, name, size, value, out);
    if status == SUCCESS && name == memory::MEM_FLAGS && !value.is_null() {
        let root = memory::Memory::describe(object).root;
        if lock(&CLEARED).contains(&root) {
            give(value.cast(), value.cast::<u64>().read_unaligned() & !memory::COPY_HOST_PTR);
        }
    }
    status
}
