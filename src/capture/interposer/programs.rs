//! What each program was built from, and which builds failed.
//!
//! A *unit* is one source or SPIR-V module as it was compiled: its text, options and included files. A program has one unit, or several
//! if it was linked.

use super::api::*;
use super::json::{Json, Object};
use super::{Hooks, hash_of, includes, lock, shared, spool, watch};
use std::collections::BTreeMap;
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

const PROGRAM_DEVICES: u32 = 0x1163;
const PROGRAM_BUILD_STATUS: u32 = 0x1181;
const PROGRAM_BUILD_LOG: u32 = 0x1183;
const BUILD_ERROR: i32 = -2;
const BUILD_PROGRAM_FAILURE: Status = -11;

#[derive(Clone, Default)]
pub struct Program {
    source: Option<Arc<str>>,
    /// SPIR-V in place of a source, and the values that were given to its constants.
    module: Option<Arc<[u8]>>,
    constants: BTreeMap<u32, Vec<u8>>,
    pub units: Vec<u64>,
    /// For a program with no units.
    pub why_no_source: &'static str,
}

// An entry stays until a new program has the same address.
static PROGRAMS: Mutex<BTreeMap<Handle, Program>> = Mutex::new(BTreeMap::new());

static HAS_FAILED_SINCE_LAUNCH: AtomicBool = AtomicBool::new(false);

/// A launch after a failed build shows that the application has not given up on OpenCL.
pub fn note_launch() {
    if HAS_FAILED_SINCE_LAUNCH.swap(false, Ordering::Relaxed) {
        spool::log("went_on", Object::new());
    }
}

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clCreateProgramWithSource, create as _);
    hooks.set(slot::clCreateProgramWithIL, create_from_module as _);
    hooks.set(slot::clSetProgramSpecializationConstant, set_constant as _);
    hooks.set(slot::clBuildProgram, build as _);
    hooks.set(slot::clCompileProgram, compile as _);
    hooks.set(slot::clLinkProgram, link as _);
}

pub fn get(program: Handle) -> Program {
    let unknown = Program { why_no_source: "its program was made by an extension", ..Program::default() };
    lock(&PROGRAMS).get(&program).cloned().unwrap_or(unknown)
}

pub fn created_without_source(program: Handle, units: Vec<u64>, why_no_source: &'static str) {
    lock(&PROGRAMS).insert(program, Program { units, why_no_source, ..Program::default() });
}

pub fn created_built_in(program: Handle) {
    created_without_source(program, Vec::new(), "it is built into the device, and has no source");
}

unsafe extern "C" fn create_from_module(context: Handle, module: *const u8, size: usize, out: *mut Status) -> Handle {
    let mut status = SUCCESS;
    let program = clCreateProgramWithIL(context, module, size, &mut status);
    give(out, watch::note("clCreateProgramWithIL", "", status));
    if program != 0 {
        lock(&PROGRAMS).insert(program, Program { module: Some(slice(module, size).into()), ..Program::default() });
    }
    program
}

unsafe extern "C" fn set_constant(program: Handle, id: u32, size: usize, value: *const u8) -> Status {
    let status = clSetProgramSpecializationConstant(program, id, size, value);
    if let Some(known) = lock(&PROGRAMS).get_mut(&program).filter(|_| status == SUCCESS) {
        known.constants.insert(id, slice(value, size).into());
    }
    watch::note("clSetProgramSpecializationConstant", "", status)
}

unsafe extern "C" fn create(
    context: Handle,
    count: u32,
    texts: *const *const c_char,
    lengths: *const usize,
    status_out: *mut Status,
) -> Handle {
    let mut status = SUCCESS;
    let program = clCreateProgramWithSource(context, count, texts, lengths, &mut status);
    give(status_out, watch::note("clCreateProgramWithSource", "", status));
    if program != 0 {
        let mut source = String::new();
        for (index, &piece) in slice(texts, count as usize).iter().enumerate() {
            source += &match slice(lengths, count as usize).get(index) {
                None | Some(0) => c_text(piece),
                Some(&length) => text(slice(piece.cast(), length)),
            };
        }
        lock(&PROGRAMS).insert(program, Program { source: Some(source.into()), ..Program::default() });
    }
    program
}

/// Saves the unit that `program` is about to become. Included files are copied now, as they may be gone later.
fn save_unit(program: Handle, options: &str, headers: BTreeMap<String, String>) {
    let Program { source, module, constants, .. } = get(program);
    let unit = match (source, module) {
        (Some(source), _) => includes::unit(&source, options, headers),
        (None, Some(module)) => {
            let constants = constants.iter().fold(Object::new(), |all, (id, value)| all.with(&id.to_string(), value));
            includes::unit("", options, BTreeMap::new()).with("module", &module[..]).with("constants", constants)
        }
        (None, None) => return,
    };
    let unit = unit.json();
    let id = hash_of(&unit);
    spool::write(shared::UNITS, id, &unit);
    lock(&PROGRAMS).entry(program).or_default().units = vec![id];
}

/// One call that builds, compiles or links.
#[derive(Clone)]
struct Build {
    call: &'static str,
    options: String,
    callback: ProgramCallback,
    data: *mut c_void,
    /// For a link, what the new program consists of.
    linked: Option<Vec<u64>>,
}

impl Build {
    unsafe fn new(call: &'static str, options: *const c_char, callback: ProgramCallback, data: *mut c_void) -> Self {
        Build { call, options: c_text(options), callback, data, linked: None }
    }

    /// The callback and data to give the driver. With a callback, a build may fail after its call has succeeded.
    fn own_callback(&self) -> (ProgramCallback, *mut c_void) {
        match self.callback {
            // It is never freed, since a driver may call it once for each device, or not at all.
            Some(_) => (Some(when_built), Box::into_raw(Box::new(self.clone())).cast()),
            None => (None, self.data),
        }
    }

    unsafe fn ended(&self, program: Handle, status: Status) {
        if let Some(units) = self.linked.clone().filter(|_| program != 0) {
            created_without_source(program, units, "its program was linked with a binary that has no source");
        }
        if status == SUCCESS {
            return;
        }
        let known = get(program);
        // Building a stale binary is how an application finds that it must build the source.
        if known.source.is_none() && known.module.is_none() && self.linked.is_none() {
            watch::note(self.call, "", status);
            return;
        }
        let logs = Vec::from_iter(devices(program).into_iter().map(|device| build_log(program, device)));
        let failure = Object::new().with("call", self.call).with("status", status).with("options", &self.options);
        spool::log("failed_build", failure.with("units", known.units).with("log", logs.join("\n")));
        HAS_FAILED_SINCE_LAUNCH.store(true, Ordering::Relaxed);
    }
}

unsafe fn devices(program: Handle) -> Vec<Handle> {
    list(|size, value, size_out| clGetProgramInfo(program, PROGRAM_DEVICES, size, value, size_out))
}

unsafe fn build_log(program: Handle, device: Handle) -> String {
    text(&list(|size, value, size_out| {
        clGetProgramBuildInfo(program, device, PROGRAM_BUILD_LOG, size, value, size_out)
    }))
}

unsafe extern "C" fn when_built(program: Handle, build: *mut c_void) {
    let build = &*build.cast::<Build>();
    let has_failed = |device: &Handle| {
        let query = |size, value, out| clGetProgramBuildInfo(program, *device, PROGRAM_BUILD_STATUS, size, value, out);
        list::<i32>(query) == [BUILD_ERROR]
    };
    build.ended(program, if devices(program).iter().any(has_failed) { BUILD_PROGRAM_FAILURE } else { SUCCESS });
    if let Some(callback) = build.callback {
        callback(program, build.data);
    }
}

unsafe extern "C" fn build(
    program: Handle,
    count: u32,
    devices: *const Handle,
    options: *const c_char,
    callback: ProgramCallback,
    data: *mut c_void,
) -> Status {
    let build = Build::new("clBuildProgram", options, callback, data);
    save_unit(program, &build.options, BTreeMap::new());
    let (callback, data) = build.own_callback();
    let status = clBuildProgram(program, count, devices, options, callback, data);
    build.ended(program, status);
    status
}

unsafe extern "C" fn compile(
    program: Handle,
    count: u32,
    devices: *const Handle,
    options: *const c_char,
    header_count: u32,
    headers: *const Handle,
    names: *const *const c_char,
    callback: ProgramCallback,
    data: *mut c_void,
) -> Status {
    let build = Build::new("clCompileProgram", options, callback, data);
    let mut texts = BTreeMap::new();
    for (header, name) in slice(headers, header_count as usize).iter().zip(slice(names, header_count as usize)) {
        texts.entry(c_text(*name)).or_insert(get(*header).source.as_deref().unwrap_or_default().to_string());
    }
    save_unit(program, &build.options, texts);
    let (callback, data) = build.own_callback();
    let status = clCompileProgram(program, count, devices, options, header_count, headers, names, callback, data);
    build.ended(program, status);
    status
}

unsafe extern "C" fn link(
    context: Handle,
    count: u32,
    devices: *const Handle,
    options: *const c_char,
    input_count: u32,
    inputs: *const Handle,
    callback: ProgramCallback,
    data: *mut c_void,
    status_out: *mut Status,
) -> Handle {
    let parts = Vec::from_iter(slice(inputs, input_count as usize).iter().map(|input| get(*input).units));
    let units = if parts.iter().any(Vec::is_empty) { Vec::new() } else { parts.concat() };
    let build = Build { linked: Some(units), ..Build::new("clLinkProgram", options, callback, data) };
    let (callback, data) = build.own_callback();
    let mut status = SUCCESS;
    let program = clLinkProgram(context, count, devices, options, input_count, inputs, callback, data, &mut status);
    build.ended(program, status);
    give(status_out, status);
    program
}
