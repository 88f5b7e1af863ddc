//! Kernel objects, their arguments and their launches.

use super::Interpreter;
use super::commands::Slot;
use crate::driver::opencl::api::{call, create, lend};
use crate::driver::opencl::textures::create_sampler;
use crate::plan::calls::{KernelId, MemoryFlag};
use crate::plan::{Arg, Launch};
use anyhow::{Context as _, Result, ensure};
use opencl3::memory::Sampler;
use opencl3::types::{cl_kernel, cl_mem};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

pub struct Kernel {
    handle: cl_kernel,
    pub name: Arc<str>,
    global: Vec<usize>,
    /// These two are empty where the launch gives none.
    local: Vec<usize>,
    offset: Vec<usize>,
    /// What was made for its arguments.
    parts: Vec<cl_mem>,
    samplers: Vec<Sampler>,
}

impl Kernel {
    pub fn release(self) -> Result<()> {
        call!(clReleaseKernel(self.handle))?;
        self.parts.iter().try_for_each(|&part| call!(clReleaseMemObject(part)))
    }

    pub(super) fn launch(&self, Slot { queue, count, waits, event, .. }: Slot) -> Result<()> {
        let rank = self.global.len() as u32;
        let offset = lend(&self.offset);
        let global = lend(&self.global);
        let local = lend(&self.local);
        call!(clEnqueueNDRangeKernel(
            queue,
            self.handle,
            rank,
            offset.pointer(),
            global.pointer(),
            local.pointer(),
            count,
            waits,
            event
        ))
        .with_context(|| format!("launching `{}`", self.name))
    }

    fn set_handle(&self, index: u32, handle: *mut c_void) -> Result<()> {
        call!(clSetKernelArg(self.handle, index, size_of_val(&handle), lend(&[handle]).pointer().cast()))
    }
}

impl Interpreter<'_> {
    pub(super) fn prepare(&mut self, id: KernelId, launch: &Launch) -> Result<()> {
        let name = &launch.kernel;
        let mut kernel = self.kernels.remove(&id).map_or_else(|| self.create_kernel(launch), Ok)?;
        kernel.global = launch.global.clone();
        kernel.local = launch.local.clone().unwrap_or_default();
        kernel.offset = launch.offset.clone().unwrap_or_default();
        let has_rank = |sizes: &[usize]| sizes.is_empty() || sizes.len() == launch.global.len();
        ensure!(has_rank(&kernel.local) && has_rank(&kernel.offset), "`{name}` has sizes of two ranks");
        for (arg, index) in launch.args.iter().zip(0..) {
            self.set_argument(&mut kernel, index, arg)
                .with_context(|| format!("setting argument {} of `{name}`", index + 1))?;
        }
        self.kernels.insert(id, kernel);
        Ok(())
    }

    fn create_kernel(&self, Launch { program, kernel: name, .. }: &Launch) -> Result<Kernel> {
        let c_name = std::ffi::CString::new(name.as_str())?;
        let handle = create!(clCreateKernel(self.setting.built[program], c_name.as_ptr()))
            .with_context(|| format!("making the kernel `{name}`"))?;
        Ok(Kernel {
            handle,
            name: name.as_str().into(),
            global: Vec::new(),
            local: Vec::new(),
            offset: Vec::new(),
            parts: Vec::new(),
            samplers: Vec::new(),
        })
    }

    fn set_argument(&self, kernel: &mut Kernel, index: u32, arg: &Arg) -> Result<()> {
        match *arg {
            Arg::Memory(object) => kernel.set_handle(index, self.handle(object)),
            Arg::Part { memory, offset, bytes } => {
                let part = self.sub_buffer(memory, &[MemoryFlag::ReadWrite], offset, bytes)?;
                kernel.parts.push(part);
                kernel.set_handle(index, part)
            }
            Arg::Null => kernel.set_handle(index, null_mut()),
            Arg::Local(bytes) => call!(clSetKernelArg(kernel.handle, index, bytes, null())),
            Arg::Value { ref bytes, .. } => {
                call!(clSetKernelArg(kernel.handle, index, bytes.len(), lend(bytes).pointer().cast()))
            }
            Arg::Sampler(settings) => {
                let sampler = create_sampler(self.setting.context, settings)?;
                let handle = sampler.get();
                kernel.samplers.push(sampler);
                kernel.set_handle(index, handle)
            }
        }
    }
}
