//! Calls that go through unchanged. Their failures are noted, as they tell why an application gave up on OpenCL.

use super::api::{self, Handle, SUCCESS, Status, call};
use super::json::Object;
use super::{Hooks, hash_of, kernels, lock, memory, programs, spool};
use std::collections::BTreeSet;
use std::sync::Mutex;

/// Logs a failure, once for each call, status and subject.
pub fn note(call: &str, subject: &str, status: Status) -> Status {
    static NOTED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    if status != SUCCESS && lock(&NOTED).insert(hash_of((call, subject, status))) {
        spool::log("failed_call", Object::new().with("call", call).with("subject", subject).with("status", status));
    }
    status
}

/// Each entry is a slot of the dispatch table and a function. `usize` stands for any handle or pointer.
macro_rules! returning_status {
    ($hooks:ident: $($slot:literal $name:ident($($argument:ident: $type:ty),*);)*) => {
        $({
            unsafe extern "C" fn hook($($argument: $type),*) -> Status {
                note(stringify!($name), "", call!($slot, ($($argument: $type),*) -> Status))
            }
            $hooks.set($slot, hook as _);
        })*
    };
}

/// The same for functions that end in `errcode_ret`, with what to tell of the new object.
macro_rules! returning_object {
    ($hooks:ident: $($slot:literal $name:ident($($argument:ident: $type:ty),*) $(=> $created:expr)?;)*) => {
        $({
            unsafe extern "C" fn hook($($argument: $type,)* status_out: *mut Status) -> Handle {
                let mut status = SUCCESS;
                let place = &raw mut status;
                let object = call!($slot, ($($argument: $type,)* place: *mut Status) -> Handle);
                $(if object != 0 {
                    $created(object);
                })?
                api::give(status_out, note(stringify!($name), "", status));
                object
            }
            $hooks.set($slot, hook as _);
        })*
    };
}

pub fn install(hooks: &mut Hooks) {
    returning_status! { hooks:
        0 clGetPlatformIDs(a: u32, b: usize, c: usize);
        2 clGetDeviceIDs(a: usize, b: u64, c: u32, d: usize, e: usize);
        6 clRetainContext(a: usize);
        7 clReleaseContext(a: usize);
        10 clRetainCommandQueue(a: usize);
        11 clReleaseCommandQueue(a: usize);
        28 clRetainProgram(a: usize);
        29 clReleaseProgram(a: usize);
        35 clCreateKernelsInProgram(a: usize, b: u32, c: usize, d: usize);
        36 clRetainKernel(a: usize);
        37 clReleaseKernel(a: usize);
        46 clFlush(a: usize);
        50 clEnqueueCopyBuffer(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        51 clEnqueueReadImage(
            a: usize, b: usize, c: u32, d: usize, e: usize, f: usize, g: usize, h: usize, i: u32, j: usize, k: usize);
        53 clEnqueueCopyImage(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        54 clEnqueueCopyImageToBuffer(
            a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        55 clEnqueueCopyBufferToImage(
            a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        58 clEnqueueUnmapMemObject(a: usize, b: usize, c: usize, d: u32, e: usize, f: usize);
        62 clEnqueueMarker(a: usize, b: usize);
        64 clEnqueueBarrier(a: usize);
        86 clEnqueueReadBufferRect(a: usize, b: usize, c: u32, d: usize, e: usize, f: usize, g: usize, h: usize,
            i: usize, j: usize, k: usize, l: u32, m: usize, n: usize);
        87 clEnqueueWriteBufferRect(a: usize, b: usize, c: u32, d: usize, e: usize, f: usize, g: usize, h: usize,
            i: usize, j: usize, k: usize, l: u32, m: usize, n: usize);
        88 clEnqueueCopyBufferRect(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: usize, h: usize,
            i: usize, j: usize, k: u32, l: usize, m: usize);
        102 clEnqueueFillBuffer(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        103 clEnqueueFillImage(a: usize, b: usize, c: usize, d: usize, e: usize, f: u32, g: usize, h: usize);
        105 clEnqueueMarkerWithWaitList(a: usize, b: u32, c: usize, d: usize);
        106 clEnqueueBarrierWithWaitList(a: usize, b: u32, c: usize, d: usize);
        41 clWaitForEvents(a: u32, b: usize);
        47 clFinish(a: usize);
        48 clEnqueueReadBuffer(a: usize, b: usize, c: u32, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        49 clEnqueueWriteBuffer(a: usize, b: usize, c: u32, d: usize, e: usize, f: usize, g: u32, h: usize, i: usize);
        52 clEnqueueWriteImage(
            a: usize, b: usize, c: u32, d: usize, e: usize, f: usize, g: usize, h: usize, i: u32, j: usize, k: usize);
    }
    returning_object! { hooks:
        4 clCreateContext(a: usize, b: u32, c: usize, d: usize, e: usize);
        5 clCreateContextFromType(a: usize, b: u64, c: usize, d: usize);
        9 clCreateCommandQueue(a: usize, b: usize, c: u64);
        123 clCreateCommandQueueWithProperties(a: usize, b: usize, c: usize);
        84 clCreateUserEvent(a: usize);
        57 clEnqueueMapImage(
            a: usize, b: usize, c: u32, d: u64, e: usize, f: usize, g: usize, h: usize, i: u32, j: usize, k: usize);
        56 clEnqueueMapBuffer(a: usize, b: usize, c: u32, d: u64, e: usize, f: usize, g: u32, h: usize, i: usize);

        146 clCreateBufferWithProperties(a: usize, b: usize, c: u64, d: usize, e: usize) => memory::created;
        82 clCreateSubBuffer(a: usize, b: u64, c: u32, d: usize) => memory::created;
        15 clCreateImage2D(a: usize, b: u64, c: usize, d: usize, e: usize, f: usize, g: usize) => memory::created;
        16 clCreateImage3D(
            a: usize, b: u64, c: usize, d: usize, e: usize, f: usize, g: usize, h: usize, i: usize) => memory::created;
        96 clCreateImage(a: usize, b: u64, c: usize, d: usize, e: usize) => memory::created;
        147 clCreateImageWithProperties(a: usize, b: usize, c: u64, d: usize, e: usize, f: usize) => memory::created;
        66 clCreateFromGLBuffer(a: usize, b: u64, c: u32) => memory::created;
        67 clCreateFromGLTexture2D(a: usize, b: u64, c: u32, d: i32, e: u32) => memory::created;
        108 clCreateFromGLTexture(a: usize, b: u64, c: u32, d: i32, e: u32) => memory::created;

        22 clCreateSampler(a: usize, b: u32, c: u32, d: u32) => kernels::sampler_created;
        133 clCreateSamplerWithProperties(a: usize, b: usize) => kernels::sampler_created;
        34 clCreateKernel(a: usize, b: usize) => kernels::created;

        97 clCreateProgramWithBuiltInKernels(a: usize, b: u32, c: usize, d: usize) => programs::created_built_in;
    }
}
