//! Calls a function of the API by its name, with each operand as one number.

use crate::driver::opencl::api::loader;
use anyhow::{Context as _, Result, bail};
use std::ffi::c_void;

/// A type of the API's parameters.
trait FromNumber {
    fn from_number(number: u64) -> Self;
}

/// A type of the API's results.
trait IntoNumber {
    fn into_number(self) -> u64;
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl FromNumber for $type {
            fn from_number(number: u64) -> Self {
                number as $type
            }
        }
    )+};
}
integers!(i32, u32, u64, usize);

impl<T> FromNumber for *const T {
    fn from_number(number: u64) -> Self {
        std::ptr::with_exposed_provenance(number as usize)
    }
}

impl<T> FromNumber for *mut T {
    fn from_number(number: u64) -> Self {
        std::ptr::with_exposed_provenance_mut(number as usize)
    }
}

macro_rules! routines {
    ($(($($parameter:ident),+)),+) => {$(
        impl<$($parameter),+> FromNumber for Option<unsafe extern "C" fn($($parameter),+)> {
            fn from_number(number: u64) -> Self {
                // SAFETY: a script gives null here, or the routine that has this parameter's signature.
                unsafe { std::mem::transmute::<*const c_void, Self>(FromNumber::from_number(number)) }
            }
        }
    )+};
}
routines!((A), (A, B), (A, B, C), (A, B, C, D));

impl IntoNumber for i32 {
    fn into_number(self) -> u64 {
        self as u64
    }
}

impl IntoNumber for *mut c_void {
    fn into_number(self) -> u64 {
        self.expose_provenance() as u64
    }
}

impl IntoNumber for () {
    fn into_number(self) -> u64 {
        0
    }
}

pub struct Returned {
    pub function: &'static str,
    pub number: u64,
}

/// Each letter stands for one parameter.
macro_rules! functions {
    ($($function:ident($($parameter:ident)*))+) => {
        pub fn call_by_name(name: &str, numbers: &[u64]) -> Result<Returned> {
            let (function, number) = match (name, numbers) {
                $((stringify!($function), &[$($parameter),*]) => {
                    let result = loader().$function($(FromNumber::from_number($parameter)),*);
                    (stringify!($function), result.map(IntoNumber::into_number))
                })+
                _ => bail!("no function {name} takes {} operands", numbers.len()),
            };
            Ok(Returned { function, number: number.with_context(|| format!("the OpenCL loader has no {name}"))? })
        }
    };
}

functions! {
    clGetPlatformIDs(a b c)
    clGetPlatformInfo(a b c d e)
    clGetDeviceIDs(a b c d e)
    clGetDeviceInfo(a b c d e)
    clCreateSubDevices(a b c d e)
    clRetainDevice(a)
    clReleaseDevice(a)
    clSetDefaultDeviceCommandQueue(a b c)
    clGetDeviceAndHostTimer(a b c)
    clGetHostTimer(a b)
    clGetExtensionFunctionAddressForPlatform(a b)

    clCreateContext(a b c d e f)
    clCreateContextFromType(a b c d e)
    clRetainContext(a)
    clReleaseContext(a)
    clGetContextInfo(a b c d e)
    clSetContextDestructorCallback(a b c)
    clCreateCommandQueue(a b c d)
    clCreateCommandQueueWithProperties(a b c d)
    clRetainCommandQueue(a)
    clReleaseCommandQueue(a)
    clGetCommandQueueInfo(a b c d e)

    clCreateBuffer(a b c d e)
    clCreateBufferWithProperties(a b c d e f)
    clCreateSubBuffer(a b c d e)
    clCreateImage3D(a b c d e f g h i j)
    clCreateImageWithProperties(a b c d e f g)
    clCreatePipe(a b c d e f)
    clRetainMemObject(a)
    clReleaseMemObject(a)
    clGetSupportedImageFormats(a b c d e f)
    clGetMemObjectInfo(a b c d e)
    clGetImageInfo(a b c d e)
    clGetPipeInfo(a b c d e)
    clSetMemObjectDestructorCallback(a b c)
    clSVMAlloc(a b c d)
    clSVMFree(a b)
    clCreateSampler(a b c d e)
    clCreateSamplerWithProperties(a b c)
    clRetainSampler(a)
    clReleaseSampler(a)
    clGetSamplerInfo(a b c d e)

    clCreateProgramWithSource(a b c d e)
    clCreateProgramWithBuiltInKernels(a b c d e)
    clCreateProgramWithIL(a b c d)
    clRetainProgram(a)
    clReleaseProgram(a)
    clBuildProgram(a b c d e f)
    clCompileProgram(a b c d e f g h i)
    clLinkProgram(a b c d e f g h i)
    clSetProgramReleaseCallback(a b c)
    clSetProgramSpecializationConstant(a b c d)
    clUnloadPlatformCompiler(a)
    clUnloadCompiler()
    clGetProgramInfo(a b c d e)
    clGetProgramBuildInfo(a b c d e f)

    clCreateKernel(a b c)
    clCreateKernelsInProgram(a b c d)
    clCloneKernel(a b)
    clRetainKernel(a)
    clReleaseKernel(a)
    clSetKernelArg(a b c d)
    clSetKernelArgSVMPointer(a b c)
    clSetKernelExecInfo(a b c d)
    clGetKernelInfo(a b c d e)
    clGetKernelArgInfo(a b c d e f)
    clGetKernelWorkGroupInfo(a b c d e f)
    clGetKernelSubGroupInfo(a b c d e f g h)

    clWaitForEvents(a b)
    clGetEventInfo(a b c d e)
    clRetainEvent(a)
    clReleaseEvent(a)
    clSetUserEventStatus(a b)
    clSetEventCallback(a b c d)
    clGetEventProfilingInfo(a b c d e)

    clEnqueueMigrateMemObjects(a b c d e f g)
    clEnqueueTask(a b c d e)
    clEnqueueNativeKernel(a b c d e f g h i j)
    clEnqueueMarker(a b)
    clEnqueueWaitForEvents(a b c)
    clEnqueueBarrier(a)
    clEnqueueSVMFree(a b c d e f g h)
    clEnqueueSVMMemcpy(a b c d e f g h)
    clEnqueueSVMMemFill(a b c d e f g h)
    clEnqueueSVMMap(a b c d e f g h)
    clEnqueueSVMUnmap(a b c d e)
    clEnqueueSVMMigrateMem(a b c d e f g h)
}
