//! The arguments that each kernel object has been given.

use super::api::*;
use super::{Hooks, lock, watch};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;
use std::sync::Mutex;

const KERNEL_FUNCTION_NAME: u32 = 0x1190;
const KERNEL_NUM_ARGS: u32 = 0x1191;
const KERNEL_PROGRAM: u32 = 0x1194;
const EXEC_INFO_SVM_POINTERS: u32 = 0x11b6;
/// Whether coordinates are normalised, the addressing mode, and the filter.
const SAMPLER_SETTINGS: [u32; 3] = [0x1152, 0x1153, 0x1154];

#[derive(Clone, Hash)]
pub enum Argument {
    Bytes(Vec<u8>),
    /// A size with no value: local memory, or a null buffer.
    Size(usize),
    /// An address in shared virtual memory.
    Shared(usize),
    /// Something that an extension has set.
    Pointer,
}

// An entry stays until a new object has the same address.
static ARGUMENTS: Mutex<BTreeMap<Handle, BTreeMap<u32, Argument>>> = Mutex::new(BTreeMap::new());
/// The kernels that reach shared virtual memory which is none of their arguments.
static INDIRECT: Mutex<BTreeSet<Handle>> = Mutex::new(BTreeSet::new());
static SAMPLERS: Mutex<BTreeMap<Handle, [u32; 3]>> = Mutex::new(BTreeMap::new());

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clSetKernelArg, set_argument as _);
    hooks.set(slot::clSetKernelArgSVMPointer, set_pointer as _);
    hooks.set(slot::clSetKernelExecInfo, set_exec_info as _);
    hooks.set(slot::clCloneKernel, clone_kernel as _);
}

pub fn created(kernel: Handle) {
    lock(&ARGUMENTS).remove(&kernel);
    set_indirect(kernel, false);
}

pub fn is_indirect(kernel: Handle) -> bool {
    lock(&INDIRECT).contains(&kernel)
}

fn set_indirect(kernel: Handle, is_indirect: bool) {
    let mut kernels = lock(&INDIRECT);
    kernels.remove(&kernel);
    kernels.extend(is_indirect.then_some(kernel));
}

pub unsafe fn sampler_created(sampler: Handle) {
    let settings = SAMPLER_SETTINGS.map(|name| property(clGetSamplerInfo, sampler, name));
    lock(&SAMPLERS).insert(sampler, settings);
}

pub fn sampler(handle: Handle) -> Option<[u32; 3]> {
    lock(&SAMPLERS).get(&handle).copied()
}

pub unsafe fn name(kernel: Handle) -> String {
    text_property(clGetKernelInfo, kernel, KERNEL_FUNCTION_NAME)
}

pub unsafe fn program(kernel: Handle) -> Handle {
    property(clGetKernelInfo, kernel, KERNEL_PROGRAM)
}

pub unsafe fn arguments(kernel: Handle) -> Vec<Argument> {
    let count: u32 = property(clGetKernelInfo, kernel, KERNEL_NUM_ARGS);
    let given = lock(&ARGUMENTS).get(&kernel).cloned().unwrap_or_default();
    (0..count).map(|index| given.get(&index).cloned().unwrap_or(Argument::Pointer)).collect()
}

fn remember(kernel: Handle, index: u32, argument: Argument) {
    lock(&ARGUMENTS).entry(kernel).or_default().insert(index, argument);
}

unsafe extern "C" fn set_argument(kernel: Handle, index: u32, size: usize, value: *const c_void) -> Status {
    let status = clSetKernelArg(kernel, index, size, value);
    if status != SUCCESS {
        return watch::note("clSetKernelArg", &name(kernel), status);
    }
    let argument =
        if value.is_null() { Argument::Size(size) } else { Argument::Bytes(slice(value.cast(), size).into()) };
    remember(kernel, index, argument);
    status
}

unsafe extern "C" fn set_pointer(kernel: Handle, index: u32, pointer: *const c_void) -> Status {
    let status = clSetKernelArgSVMPointer(kernel, index, pointer);
    if status == SUCCESS {
        let null = Argument::Bytes(vec![0; size_of::<usize>()]);
        remember(kernel, index, if pointer.is_null() { null } else { Argument::Shared(pointer.addr()) });
    }
    status
}

unsafe extern "C" fn set_exec_info(kernel: Handle, name: u32, size: usize, value: *const c_void) -> Status {
    let status = clSetKernelExecInfo(kernel, name, size, value);
    if status == SUCCESS && name == EXEC_INFO_SVM_POINTERS {
        set_indirect(kernel, size > 0);
    }
    status
}

unsafe extern "C" fn clone_kernel(kernel: Handle, status: *mut Status) -> Handle {
    let clone = clCloneKernel(kernel, status);
    set_indirect(clone, is_indirect(kernel));
    let mut arguments = lock(&ARGUMENTS);
    let given = arguments.get(&kernel).cloned().unwrap_or_default();
    arguments.insert(clone, given);
    clone
}
