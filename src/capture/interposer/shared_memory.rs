//! The application's shared virtual memory. A pointer says nothing of its size, so each allocation is noted.

use super::api::*;
use super::{Hooks, fresh_buffers, lock};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ops::Range;
use std::sync::Mutex;

/// The size of each allocation, by its address.
static ALLOCATIONS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clSVMAlloc, allocate as _);
    hooks.set(slot::clSVMFree, free as _);
    hooks.set(slot::clEnqueueSVMFree, enqueue_free as _);
}

/// The addresses of the allocation that a pointer points into.
pub fn allocation_of(address: usize) -> Option<Range<usize>> {
    let allocations = lock(&ALLOCATIONS);
    let (start, bytes) = allocations.range(..=address).next_back()?;
    Some(*start..start + bytes).filter(|addresses| addresses.contains(&address))
}

unsafe extern "C" fn allocate(context: Handle, flags: u64, size: usize, alignment: u32) -> *mut u8 {
    let start = clSVMAlloc(context, flags, size, alignment);
    if start.is_null() {
        return start;
    }
    // A CPU's memory is the host's, so it needs no map.
    if fresh_buffers::should_clear(context, size) {
        start.write_bytes(0, size);
    }
    lock(&ALLOCATIONS).insert(start.addr(), size);
    start
}

unsafe extern "C" fn free(context: Handle, start: *mut u8) {
    lock(&ALLOCATIONS).remove(&start.addr());
    clSVMFree(context, start);
}

/// A callback takes the place of the driver's own freeing, and may keep the memory for further use.
unsafe extern "C" fn enqueue_free(
    queue: Handle,
    count: u32,
    starts: *const usize,
    callback: *const c_void,
    data: *mut c_void,
    wait_count: u32,
    waits: *const Handle,
    event: *mut Handle,
) -> Status {
    if callback.is_null() {
        lock(&ALLOCATIONS).retain(|start, _| !slice(starts, count as usize).contains(start));
    }
    clEnqueueSVMFree(queue, count, starts, callback, data, wait_count, waits, event)
}
