//! The OpenCL layer that records an application's launches, inside the application's own process.
//!
//! It uses the standard library only. It must not harm its host, so it never waits for the device, starts no thread,
//! prints nothing, and holds no lock while it calls the driver. When recording fails, the call goes through unrecorded.
//!
//! Nearly every function here is unsafe for one reason: it uses the pointers and handles of an OpenCL call. They are
//! sound to use as the specification lets the driver use them, and are used in no other way.

#![allow(unsafe_op_in_unsafe_fn, reason = "the paragraph above holds for all of them")]
#![allow(clippy::too_many_arguments, reason = "OpenCL chose the signatures")]

mod api;
mod binaries;
mod device;
mod events;
mod fresh_buffers;
mod includes;
mod json;
mod kernels;
mod launch;
mod launch_file;
mod memory;
mod programs;
mod shared_memory;
mod spool;
mod tally;
mod watch;

use super::shared;
use api::{INVALID_VALUE, SUCCESS, Status};
use json::Object;
use std::ffi::c_void;

const LAYER_API_VERSION: u32 = 0x4240;
const FIRST_VERSION: u32 = 100;

/// The layer's functions, each at the place in the dispatch table of the function that it stands in for.
struct Hooks(Vec<usize>);

impl Hooks {
    fn set(&mut self, slot: usize, hook: *const ()) {
        if let Some(entry) = self.0.get_mut(slot).filter(|entry| **entry != 0) {
            *entry = hook as usize;
        }
    }
}

#[unsafe(export_name = "clGetLayerInfo")]
unsafe extern "C" fn get_layer_info(name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status {
    if name != LAYER_API_VERSION || (!value.is_null() && size < size_of::<u32>()) {
        return INVALID_VALUE;
    }
    api::give(value.cast(), FIRST_VERSION);
    api::give(size_out, size_of::<u32>());
    SUCCESS
}

#[unsafe(export_name = "clInitLayer")]
unsafe extern "C" fn init_layer(
    entries: u32,
    next: *const usize,
    entries_out: *mut u32,
    table_out: *mut *const usize,
) -> Status {
    let next = api::slice(next, entries as usize);
    // On an error the loader goes on without this layer.
    if next.len() < api::LEAST_ENTRIES || !spool::open() || !api::set_next(next) {
        return INVALID_VALUE;
    }
    let mut hooks = Hooks(next.to_vec());
    watch::install(&mut hooks);
    memory::install(&mut hooks);
    fresh_buffers::install(&mut hooks);
    shared_memory::install(&mut hooks);
    programs::install(&mut hooks);
    binaries::install(&mut hooks);
    kernels::install(&mut hooks);
    launch::install(&mut hooks);
    events::install(&mut hooks);
    api::give(entries_out, entries);
    api::give(table_out, hooks.0.leak().as_ptr());
    spool::log("started", Object::new());
    SUCCESS
}

/// Khronos's loader calls this one in place of `clInitLayer`. The layer has no use for any property.
#[unsafe(export_name = "clInitLayerWithProperties")]
unsafe extern "C" fn init_layer_with_properties(
    entries: u32,
    next: *const usize,
    entries_out: *mut u32,
    table_out: *mut *const usize,
    _properties: *const u64,
) -> Status {
    init_layer(entries, next, entries_out, table_out)
}

/// Nothing is freed, since a driver may still call back.
#[unsafe(export_name = "clDeinitLayer")]
extern "C" fn deinit_layer() -> Status {
    SUCCESS
}

fn hash_of(value: impl std::hash::Hash) -> u64 {
    use std::hash::{DefaultHasher, Hasher};
    // Its keys are fixed, so every process gets the same hash.
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
