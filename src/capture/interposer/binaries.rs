//! Programs that come as binaries.
//!
//! A binary that the application got from the driver during this capture is traced to its source. Any other is
//! refused, as a driver refuses it after an update, so that the application builds its source instead.

use super::api::*;
use super::json::Object;
use super::{Hooks, hash_of, lock, programs, shared, spool, watch};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{c_int, c_void};
use std::sync::Mutex;

const PROGRAM_BINARY_SIZES: u32 = 0x1165;
const PROGRAM_BINARIES: u32 = 0x1166;
const INVALID_BINARY: Status = -42;

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clGetProgramInfo, get_info as _);
    hooks.set(slot::clCreateProgramWithBinary, create as _);
}

unsafe extern "C" fn get_info(program: Handle, name: u32, size: usize, value: *mut c_void, out: *mut usize) -> Status {
    let status = clGetProgramInfo(program, name, size, value, out);
    if status != SUCCESS || name != PROGRAM_BINARIES {
        return status;
    }
    let units = Vec::from_iter(programs::get(program).units.iter().map(u64::to_string));
    let lengths: Vec<usize> =
        list(|size, value, out| clGetProgramInfo(program, PROGRAM_BINARY_SIZES, size, value, out));
    for (binary, length) in slice(value.cast::<*const u8>(), size / size_of::<usize>()).iter().zip(lengths) {
        spool::write(shared::BINARIES, hash_of(slice(*binary, length)), &units.join(" "));
    }
    status
}

unsafe extern "C" fn create(
    context: Handle,
    count: u32,
    devices: *const Handle,
    lengths: *const usize,
    binaries: *const *const u8,
    statuses: *mut Status,
    status_out: *mut Status,
) -> Handle {
    let first = slice(binaries, count as usize).first().zip(slice(lengths, count as usize).first());
    let binary = first.map_or(&[][..], |(binary, length)| slice(*binary, *length));
    let hash = hash_of(binary);
    let known = std::fs::read_to_string(spool::path(&format!("{}/{hash}", shared::BINARIES)));
    if known.is_err() && !binary.is_empty() && should_refuse(hash) {
        spool::log("refused_binary", Object::new());
        if !statuses.is_null() {
            std::slice::from_raw_parts_mut(statuses, count as usize).fill(INVALID_BINARY);
        }
        give(status_out, INVALID_BINARY);
        return 0;
    }
    let mut status = SUCCESS;
    let program = clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses, &mut status);
    give(status_out, watch::note("clCreateProgramWithBinary", "", status));
    if program != 0 {
        let units = known.unwrap_or_default().split(' ').filter_map(|unit| unit.parse().ok()).collect();
        let reason = "its program came as a binary with no source: empty the application's cache, or see --binaries";
        programs::created_without_source(program, units, reason);
    }
    program
}

unsafe fn should_refuse(binary: u64) -> bool {
    static REFUSED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    match spool::settings().binaries.as_str() {
        "accept" => false,
        "refuse" => true,
        // An application that comes back with the same binary has nothing else.
        _ => caller_can_build_source() && lock(&REFUSED).insert(binary),
    }
}

unsafe extern "C" {
    fn backtrace(addresses: *mut usize, most: c_int) -> c_int;
}

/// Whether a program or library on the call stack names the function that takes source. One that does not has only
/// binaries, and would fail if they were refused.
unsafe fn caller_can_build_source() -> bool {
    static SEARCHED: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let mut addresses = [0; 32];
    let depth = backtrace(addresses.as_mut_ptr(), addresses.len() as c_int) as usize;
    let own_file = file_that_holds(addresses[0]);
    let files = BTreeSet::from_iter(addresses[..depth].iter().map(|address| file_that_holds(*address)));
    let mut callers = files.into_iter().filter(|file| *file != own_file && !file.contains("libOpenCL"));
    callers.any(|file| *lock(&SEARCHED).entry(file).or_insert_with_key(|file| names_source_function(file)))
}

fn names_source_function(file: &str) -> bool {
    const FUNCTION: &[u8] = b"clCreateProgramWithSource";
    // The main program goes by the name that it was started with, which need not be a path.
    let is_library = file.contains(".so");
    let bytes = std::fs::read(if is_library { file } else { "/proc/self/exe" }).unwrap_or_default();
    bytes.windows(FUNCTION.len()).any(|window| window[0] == FUNCTION[0] && window == FUNCTION)
}
