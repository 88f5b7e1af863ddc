//! The OpenCL functions below this layer, called through the table that the loader gave.

#![allow(non_snake_case, non_upper_case_globals, reason = "these are OpenCL's names")]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

/// Any OpenCL object. It is only compared and passed on, so it need not be a pointer.
pub type Handle = usize;
pub type Status = i32;
pub type ProgramCallback = Option<unsafe extern "C" fn(Handle, *mut c_void)>;
type EventCallback = unsafe extern "C" fn(Handle, Status, *mut c_void);

pub const SUCCESS: Status = 0;
pub const INVALID_VALUE: Status = -30;

/// The table's length up to the last function of OpenCL 1.2.
pub const LEAST_ENTRIES: usize = 109;

static NEXT: OnceLock<Vec<usize>> = OnceLock::new();

/// False if a loader in this process has the layer already.
pub fn set_next(table: &[usize]) -> bool {
    NEXT.set(table.to_vec()).is_ok()
}

pub fn next(slot: usize) -> usize {
    NEXT.get().expect("hooks are installed after the table is set")[slot]
}

/// Calls the function at a slot of the table.
macro_rules! call {
    ($slot:expr, ($($argument:ident: $type:ty),*) -> $result:ty) => {
        std::mem::transmute::<usize, unsafe extern "C" fn($($type),*) -> $result>(super::api::next($slot))($($argument),*)
    };
}
pub(super) use call;

macro_rules! functions {
    ($($slot:literal $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(pub unsafe fn $name($($argument: $type),*) -> $result {
            call!($slot, ($($argument: $type),*) -> $result)
        })*

        /// Each function's place in `cl_icd_dispatch`.
        #[allow(dead_code, reason = "only some are hooked")]
        pub mod slot {
            $(pub const $name: usize = $slot;)*
        }
    };
}

functions! {
    1 clGetPlatformInfo(platform: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    3 clGetDeviceInfo(device: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    8 clGetContextInfo(context: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    12 clGetCommandQueueInfo(queue: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    14 clCreateBuffer(context: Handle, flags: u64, size: usize, host: *const c_void, status: *mut Status) -> Handle;
    17 clRetainMemObject(memory: Handle) -> Status;
    18 clReleaseMemObject(memory: Handle) -> Status;
    20 clGetMemObjectInfo(memory: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    21 clGetImageInfo(image: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    25 clGetSamplerInfo(sampler: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    26 clCreateProgramWithSource(context: Handle, count: u32, texts: *const *const c_char, lengths: *const usize,
        status: *mut Status) -> Handle;
    27 clCreateProgramWithBinary(context: Handle, count: u32, devices: *const Handle, lengths: *const usize,
        binaries: *const *const u8, statuses: *mut Status, status: *mut Status) -> Handle;
    30 clBuildProgram(program: Handle, count: u32, devices: *const Handle, options: *const c_char,
        callback: ProgramCallback, data: *mut c_void) -> Status;
    32 clGetProgramInfo(program: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    33 clGetProgramBuildInfo(program: Handle, device: Handle, name: u32, size: usize, value: *mut c_void,
        size_out: *mut usize) -> Status;
    38 clSetKernelArg(kernel: Handle, index: u32, size: usize, value: *const c_void) -> Status;
    39 clGetKernelInfo(kernel: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    42 clGetEventInfo(event: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    43 clRetainEvent(event: Handle) -> Status;
    44 clReleaseEvent(event: Handle) -> Status;
    45 clGetEventProfilingInfo(event: Handle, name: u32, size: usize, value: *mut c_void, size_out: *mut usize) -> Status;
    48 clEnqueueReadBuffer(queue: Handle, buffer: Handle, blocks: u32, offset: usize, size: usize, host: *mut u8,
        count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    50 clEnqueueCopyBuffer(queue: Handle, from: Handle, to: Handle, from_offset: usize, to_offset: usize, size: usize,
        count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    51 clEnqueueReadImage(queue: Handle, image: Handle, blocks: u32, origin: *const usize, region: *const usize,
        row_pitch: usize, slice_pitch: usize, host: *mut u8, count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    54 clEnqueueCopyImageToBuffer(queue: Handle, image: Handle, buffer: Handle, origin: *const usize,
        region: *const usize, offset: usize, count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    59 clEnqueueNDRangeKernel(queue: Handle, kernel: Handle, dimensions: u32, offset: *const usize,
        global: *const usize, local: *const usize, count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    60 clEnqueueTask(queue: Handle, kernel: Handle, count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    81 clSetEventCallback(event: Handle, when: Status, callback: EventCallback, data: *mut c_void) -> Status;
    98 clCompileProgram(program: Handle, count: u32, devices: *const Handle, options: *const c_char, header_count: u32,
        headers: *const Handle, names: *const *const c_char, callback: ProgramCallback, data: *mut c_void) -> Status;
    99 clLinkProgram(context: Handle, count: u32, devices: *const Handle, options: *const c_char, input_count: u32,
        inputs: *const Handle, callback: ProgramCallback, data: *mut c_void, status: *mut Status) -> Handle;
    126 clSVMAlloc(context: Handle, flags: u64, size: usize, alignment: u32) -> *mut u8;
    127 clSVMFree(context: Handle, start: *mut u8) -> ();
    128 clEnqueueSVMFree(queue: Handle, count: u32, starts: *const usize, callback: *const c_void, data: *mut c_void,
        wait_count: u32, waits: *const Handle, event: *mut Handle) -> Status;
    129 clEnqueueSVMMemcpy(queue: Handle, blocks: u32, to: *mut u8, from: usize, size: usize, count: u32,
        waits: *const Handle, event: *mut Handle) -> Status;
    134 clSetKernelArgSVMPointer(kernel: Handle, index: u32, pointer: *const c_void) -> Status;
    135 clSetKernelExecInfo(kernel: Handle, name: u32, size: usize, value: *const c_void) -> Status;
    137 clCloneKernel(kernel: Handle, status: *mut Status) -> Handle;
    138 clCreateProgramWithIL(context: Handle, module: *const u8, size: usize, status: *mut Status) -> Handle;
    145 clSetProgramSpecializationConstant(program: Handle, id: u32, size: usize, value: *const u8) -> Status;
}

/// The signature of `clGetDeviceInfo` and its like.
pub type Query = unsafe fn(Handle, u32, usize, *mut c_void, *mut usize) -> Status;

/// A property of fixed size, or its type's default if the driver does not give it.
pub unsafe fn property<T: Default>(query: Query, object: Handle, name: u32) -> T {
    let mut value = T::default();
    query(object, name, size_of::<T>(), (&raw mut value).cast(), null_mut());
    value
}

/// A property that is a list. `query` takes the room, where to write, and where to say how much room is needed.
pub fn list<T: Default + Clone>(query: impl Fn(usize, *mut c_void, *mut usize) -> Status) -> Vec<T> {
    let mut bytes = 0;
    query(0, null_mut(), &mut bytes);
    let mut values = vec![T::default(); bytes / size_of::<T>()];
    if values.is_empty() || query(size_of_val(&values[..]), values.as_mut_ptr().cast(), null_mut()) != SUCCESS {
        return Vec::new();
    }
    values
}

pub unsafe fn text_property(query: Query, object: Handle, name: u32) -> String {
    text(&list(|size, value, size_out| query(object, name, size, value, size_out)))
}

/// The text up to the first NUL.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).into()
}

pub unsafe fn c_text(pointer: *const c_char) -> String {
    if pointer.is_null() { String::new() } else { text(CStr::from_ptr(pointer).to_bytes()) }
}

/// Empty for a null pointer.
pub unsafe fn slice<'a, T>(pointer: *const T, length: usize) -> &'a [T] {
    if pointer.is_null() { &[] } else { std::slice::from_raw_parts(pointer, length) }
}

/// Writes a result that the caller may have declined with a null pointer.
pub unsafe fn give<T>(place: *mut T, value: T) {
    if !place.is_null() {
        place.write_unaligned(value);
    }
}

#[repr(C)]
struct SymbolInfo {
    file: *const c_char,
    rest: [usize; 3],
}

unsafe extern "C" {
    fn dladdr(address: usize, info: *mut SymbolInfo) -> i32;
}

/// The library or program that holds this address.
pub unsafe fn file_that_holds(address: usize) -> String {
    let mut info = SymbolInfo { file: std::ptr::null(), rest: [0; 3] };
    dladdr(address, &mut info);
    c_text(info.file)
}
