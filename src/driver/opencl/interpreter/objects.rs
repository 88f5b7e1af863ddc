//! Making queues, buffers and images.

use super::Interpreter;
use crate::driver::opencl::api::{create, lend};
use crate::driver::opencl::textures;
use crate::plan::Texture;
use crate::plan::calls::*;
use anyhow::Result;
use opencl3::command_queue::{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROFILING_ENABLE};
use opencl3::memory::*;
use opencl3::types::{cl_mem, cl_mem_flags};
use std::ptr::null_mut;

pub struct Object {
    pub handle: cl_mem,
    pub texture: Option<Texture>,
}

impl Interpreter<'_> {
    pub(super) fn create_queue(&mut self, queue: QueueId, out_of_order: bool) -> Result<()> {
        let order = if out_of_order { CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE } else { 0 };
        let properties = order | if self.setting.profiles { CL_QUEUE_PROFILING_ENABLE } else { 0 };
        self.queues.insert(queue, create!(clCreateCommandQueue(self.context, self.setting.device, properties))?);
        Ok(())
    }

    pub(super) fn create_buffer(
        &mut self,
        object: ObjectId,
        flags: &[MemoryFlag],
        bytes: usize,
        host: Option<Place>,
    ) -> Result<()> {
        let host = host.map_or(null_mut(), |place| self.address_of(place, bytes).cast());
        let handle = create!(clCreateBuffer(self.context, bits(flags), bytes, host))?;
        self.objects.insert(object, Object { handle, texture: None });
        Ok(())
    }

    pub(super) fn sub_buffer(
        &self,
        parent: ObjectId,
        flags: &[MemoryFlag],
        offset: usize,
        bytes: usize,
    ) -> Result<cl_mem> {
        // These are the two fields of a `cl_buffer_region`.
        let region = lend(&[offset, bytes]);
        create!(clCreateSubBuffer(
            self.handle(parent),
            bits(flags),
            CL_BUFFER_CREATE_TYPE_REGION,
            region.pointer().cast()
        ))
    }

    pub(super) fn create_image(&mut self, object: ObjectId, image: &NewImage) -> Result<()> {
        let NewImage { texture, pitches, .. } = *image;
        let context = self.context;
        let flags = bits(&image.flags) | textures::access_flags(texture.access);
        let host = image.host.map_or(null_mut(), |place| self.address(place));
        let mut format = textures::cl_format(texture.format);
        let handle = if image.is_legacy {
            create!(clCreateImage2D(context, flags, &mut format, texture.width, texture.height, pitches.row, host))?
        } else {
            let mut descriptor = textures::descriptor(texture);
            descriptor.image_row_pitch = pitches.row;
            descriptor.image_slice_pitch = pitches.slice;
            if let Some(buffer) = image.buffer {
                descriptor.buffer = self.handle(buffer);
                if descriptor.image_type == CL_MEM_OBJECT_IMAGE1D {
                    descriptor.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
                }
            }
            create!(clCreateImage(context, flags, &format, &descriptor, host))?
        };
        self.objects.insert(object, Object { handle, texture: Some(texture) });
        Ok(())
    }

    pub(super) fn handle(&self, object: ObjectId) -> cl_mem {
        self.objects[&object].handle
    }
}

fn bits(flags: &[MemoryFlag]) -> cl_mem_flags {
    let bit = |flag: &MemoryFlag| match flag {
        MemoryFlag::ReadWrite => CL_MEM_READ_WRITE,
        MemoryFlag::ReadOnly => CL_MEM_READ_ONLY,
        MemoryFlag::WriteOnly => CL_MEM_WRITE_ONLY,
        MemoryFlag::UseHostPointer => CL_MEM_USE_HOST_PTR,
        MemoryFlag::AllocHostPointer => CL_MEM_ALLOC_HOST_PTR,
        MemoryFlag::CopyHostPointer => CL_MEM_COPY_HOST_PTR,
        MemoryFlag::HostReadOnly => CL_MEM_HOST_READ_ONLY,
        MemoryFlag::HostWriteOnly => CL_MEM_HOST_WRITE_ONLY,
        MemoryFlag::HostNoAccess => CL_MEM_HOST_NO_ACCESS,
    };
    flags.iter().map(bit).fold(0, |all, bit| all | bit)
}
