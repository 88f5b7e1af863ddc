//! The life of a small application, from finding its devices to releasing everything.

use super::api::up_to_nul;
use super::devices::all_devices;
use super::errors::OfFunction;
use crate::plan::DeviceInfo;
use crate::record::Phase;
use anyhow::{Result, ensure};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::Device;
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::platform::Platform;
use opencl3::program::Program;
use opencl3::types::CL_BLOCKING;
use std::ptr::{null, null_mut};

const SOURCE: &str = "kernel void triple(global int *values) { values[get_global_id(0)] *= 3; }";
const VALUES: [i32; 4] = [1, -2, 3, 40];

/// The fields are released in this order.
struct Objects {
    _kernel: Option<Kernel>,
    _program: Option<Program>,
    _buffer: Buffer<i32>,
    _queue: CommandQueue,
    _context: Context,
}

/// Works on each of `wanted`, and releases everything. Returns the keys of those that were not to be found.
pub fn live_like_an_application(wanted: &[DeviceInfo], enter: &dyn Fn(Phase)) -> Result<Vec<String>> {
    let mut unused = all_devices(true)?;
    let mut objects = Vec::new();
    let mut hidden = Vec::new();
    for info in wanted {
        match unused.iter().position(|(platform, device)| is_described_by(info, platform, device)) {
            Some(index) => objects.push(work_on(&unused.remove(index).1, info, enter)?),
            None => hidden.push(info.key.clone()),
        }
    }
    enter(Phase::Release);
    drop(objects);
    Ok(hidden)
}

fn is_described_by(info: &DeviceInfo, platform: &Platform, device: &Device) -> bool {
    platform.name().map(up_to_nul).is_ok_and(|name| name == info.platform)
        && device.name().map(up_to_nul).is_ok_and(|name| name.trim() == info.name)
        && device.driver_version().map(up_to_nul).is_ok_and(|version| version == info.driver_version)
        && device.available().unwrap_or(false)
}

fn work_on(device: &Device, info: &DeviceInfo, enter: &dyn Fn(Phase)) -> Result<Objects> {
    enter(Phase::Upload);
    let context = Context::from_device(device).of_function("clCreateContext")?;
    // Its replacement is not in OpenCL 1.2.
    #[allow(deprecated)]
    let queue = CommandQueue::create_default(&context, 0).of_function("clCreateCommandQueue")?;
    // SAFETY: no host pointer is kept, and the write blocks and fits the buffer.
    let buffer = unsafe {
        let mut buffer =
            Buffer::create(&context, CL_MEM_READ_WRITE, VALUES.len(), null_mut()).of_function("clCreateBuffer")?;
        queue.enqueue_write_buffer(&mut buffer, CL_BLOCKING, 0, &VALUES, &[]).of_function("clEnqueueWriteBuffer")?;
        buffer
    };
    if info.lacks_compiler {
        return Ok(Objects { _kernel: None, _program: None, _buffer: buffer, _queue: queue, _context: context });
    }

    enter(Phase::Build);
    let mut program = Program::create_from_source(&context, SOURCE).of_function("clCreateProgramWithSource")?;
    program.build(context.devices(), info.handling().build_options).of_function("clBuildProgram")?;
    let kernel = Kernel::create(&program, "triple").of_function("clCreateKernel")?;

    enter(Phase::Run);
    let mut results = [0; VALUES.len()];
    // SAFETY: the kernel takes one buffer and stays inside it, and the read blocks and fits `results`.
    unsafe {
        kernel.set_arg(0, &buffer.get()).of_function("clSetKernelArg")?;
        queue
            .enqueue_nd_range_kernel(kernel.get(), 1, null(), &VALUES.len(), null(), &[])
            .of_function("clEnqueueNDRangeKernel")?;
        queue.enqueue_read_buffer(&buffer, CL_BLOCKING, 0, &mut results, &[]).of_function("clEnqueueReadBuffer")?;
    }
    ensure!(results == VALUES.map(|value| 3 * value), "three times {VALUES:?} comes out as {results:?}");
    Ok(Objects { _kernel: Some(kernel), _program: Some(program), _buffer: buffer, _queue: queue, _context: context })
}
