//! Kernel objects, their arguments and their launches.

use super::Interpreter;
use super::commands::Slot;
use crate::driver::opencl::api::{call, create, lend};
use crate::driver::opencl::textures::create_sampler;
use crate::plan::calls::{KernelId, LaunchRange, MemoryFlag};
use crate::plan::{Arg, Launch};
use anyhow::{Context as _, Result, ensure};
use opencl3::memory::Sampler;
use opencl3::types::{cl_kernel, cl_mem};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

pub struct Kernel {
    pub handle: cl_kernel,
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
    pub fn new(handle: cl_kernel, name: &str) -> Self {
        Kernel {
            handle,
            name: name.into(),
            global: Vec::new(),
            local: Vec::new(),
            offset: Vec::new(),
            parts: Vec::new(),
            samplers: Vec::new(),
        }
    }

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
        if !self.kernels.contains_key(&id) {
            self.kernels.insert(id, self.create_kernel(launch)?);
        }
        self.set_range(id, &LaunchRange::of(launch))?;
        launch.args.iter().enumerate().try_for_each(|(index, arg)| self.set_argument(id, index, arg))
    }

    pub(super) fn set_range(&mut self, id: KernelId, range: &LaunchRange) -> Result<()> {
        let kernel = self.kernels.get_mut(&id).expect("the kernel object exists");
        kernel.global = range.global.clone();
        kernel.local = range.local.clone().unwrap_or_default();
        kernel.offset = range.offset.clone().unwrap_or_default();
        let has_rank = |sizes: &[usize]| sizes.is_empty() || sizes.len() == range.global.len();
        ensure!(has_rank(&kernel.local) && has_rank(&kernel.offset), "`{}` has sizes of two ranks", kernel.name);
        Ok(())
    }

    pub(super) fn set_argument(&mut self, id: KernelId, index: usize, arg: &Arg) -> Result<()> {
        let mut kernel = self.kernels.remove(&id).expect("the kernel object exists");
        let passed = self.pass(&mut kernel, index as u32, arg);
        let passed = passed.with_context(|| format!("setting argument {} of `{}`", index + 1, kernel.name));
        self.kernels.insert(id, kernel);
        passed
    }

    fn create_kernel(&self, Launch { program, kernel: name, .. }: &Launch) -> Result<Kernel> {
        let c_name = std::ffi::CString::new(name.as_str())?;
        let handle = create!(clCreateKernel(self.setting.built[program], c_name.as_ptr()))
            .with_context(|| format!("making the kernel `{name}`"))?;
        Ok(Kernel::new(handle, name))
    }

    fn pass(&self, kernel: &mut Kernel, index: u32, arg: &Arg) -> Result<()> {
        match *arg {
            Arg::Memory(object) => kernel.set_handle(index, self.handle(object)),
            Arg::Part { memory, offset, bytes } => {
                let part = self.sub_buffer(memory, &[MemoryFlag::ReadWrite], offset, bytes)?;
                kernel.parts.push(part);
                kernel.set_handle(index, part)
            }
            Arg::Shared(place) => call!(clSetKernelArgSVMPointer(kernel.handle, index, self.address(place))),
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
