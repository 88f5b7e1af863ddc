//! Buffers with guard bands, and image objects.

use super::textures;
use crate::plan::{Memory, Texture};
use anyhow::{Context as _, Result, bail};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::event::Event;
use opencl3::memory::*;
use opencl3::types::{CL_BLOCKING, cl_mem};
use std::ptr::null_mut;

const ORIGIN: [usize; 3] = [0; 3];

pub enum Object {
    /// `inner` is what kernels see, unless there are no guard bands. It comes first, to be released first.
    Buffer {
        inner: Option<Buffer<u8>>,
        whole: Buffer<u8>,
        guard: usize,
        bytes: usize,
    },
    Image {
        image: Image,
        region: [usize; 3],
    },
}

impl Object {
    pub fn create(context: &Context, queue: &CommandQueue, memory: &Memory, contents: &[u8]) -> Result<Self> {
        assert_eq!(contents.len(), memory.guarded_bytes());
        if let Some(texture) = memory.texture {
            return Self::create_image(context, queue, texture, contents);
        }
        // SAFETY: no host pointer is kept, the write blocks and covers `contents`, and the sub-buffer lies inside.
        unsafe {
            let mut whole =
                Buffer::create(context, CL_MEM_READ_WRITE, contents.len(), null_mut()).context("clCreateBuffer")?;
            queue.enqueue_write_buffer(&mut whole, CL_BLOCKING, 0, contents, &[]).context("clEnqueueWriteBuffer")?;
            let inner =
                (memory.guard > 0).then(|| whole.create_sub_buffer(CL_MEM_READ_WRITE, memory.guard, memory.bytes));
            Ok(Object::Buffer {
                inner: inner.transpose().context("clCreateSubBuffer")?,
                whole,
                guard: memory.guard,
                bytes: memory.bytes,
            })
        }
    }

    fn create_image(context: &Context, queue: &CommandQueue, texture: Texture, contents: &[u8]) -> Result<Self> {
        assert_eq!(contents.len(), texture.bytes());
        let format = textures::cl_format(texture.format);
        let descriptor = textures::descriptor(texture);
        let region = texture.region();
        // SAFETY: no host pointer is kept. The write blocks, and only reads `contents`, whose size is checked.
        unsafe {
            let mut image =
                Image::create(context, CL_MEM_READ_WRITE, &format, &descriptor, null_mut()).context("clCreateImage")?;
            let data = contents.as_ptr().cast_mut().cast();
            queue
                .enqueue_write_image(&mut image, CL_BLOCKING, ORIGIN.as_ptr(), region.as_ptr(), 0, 0, data, &[])
                .context("clEnqueueWriteImage")?;
            Ok(Object::Image { image, region })
        }
    }

    /// A sub-buffer. `offset` counts from the end of the first guard band.
    pub fn part(&self, offset: usize, bytes: usize) -> Result<Buffer<u8>> {
        let Object::Buffer { whole, guard, .. } = self else { bail!("only a buffer has parts") };
        // SAFETY: the driver checks the range and its alignment.
        unsafe { whole.create_sub_buffer(CL_MEM_READ_WRITE, guard + offset, bytes) }.context("clCreateSubBuffer")
    }

    /// What a kernel is given.
    pub fn handle(&self) -> cl_mem {
        match self {
            Object::Buffer { inner, whole, .. } => inner.as_ref().unwrap_or(whole).get(),
            Object::Image { image, .. } => image.get(),
        }
    }

    /// # Safety
    /// `contents` must be as long as what the object was created from.
    pub unsafe fn read(&self, queue: &CommandQueue, contents: &mut [u8]) -> Result<()> {
        // SAFETY: the reads block, and the caller vouches for the length.
        let event = unsafe {
            match self {
                Object::Buffer { whole, .. } => queue.enqueue_read_buffer(whole, CL_BLOCKING, 0, contents, &[]),
                Object::Image { image, region } => {
                    let data = contents.as_mut_ptr().cast();
                    queue.enqueue_read_image(image, CL_BLOCKING, ORIGIN.as_ptr(), region.as_ptr(), 0, 0, data, &[])
                }
            }
        };
        event.map(drop).context("reading the results")
    }

    /// `by_writing` is for Oclgrind, which takes a buffer for uninitialised after `clEnqueueFillBuffer`.
    pub fn fill(&mut self, queue: &CommandQueue, byte: u8, by_writing: bool) -> Result<Event> {
        let Object::Buffer { whole, guard, bytes, .. } = self else { bail!("only a buffer can be filled") };
        if by_writing {
            // SAFETY: the write blocks, and the driver checks the range.
            return unsafe { queue.enqueue_write_buffer(whole, CL_BLOCKING, *guard, &vec![byte; *bytes], &[]) }
                .context("clEnqueueWriteBuffer");
        }
        // SAFETY: the driver copies the pattern before it returns, and checks the range.
        unsafe { queue.enqueue_fill_buffer(whole, &[byte], *guard, *bytes, &[]) }.context("clEnqueueFillBuffer")
    }

    /// Goes through the whole buffer with an offset, because PoCL 3.1 crashes when given the sub-buffer here.
    pub fn copy_to(&self, queue: &CommandQueue, target: &mut Object) -> Result<Event> {
        // SAFETY: no host memory is involved but the origin and region, which have three values each.
        unsafe {
            match (self, target) {
                (Object::Image { image, region }, Object::Buffer { whole, guard, .. }) => queue
                    .enqueue_copy_image_to_buffer(image, whole, ORIGIN.as_ptr(), region.as_ptr(), *guard, &[])
                    .context("clEnqueueCopyImageToBuffer"),
                (Object::Buffer { whole, guard, .. }, Object::Image { image, region }) => queue
                    .enqueue_copy_buffer_to_image(whole, image, *guard, ORIGIN.as_ptr(), region.as_ptr(), &[])
                    .context("clEnqueueCopyBufferToImage"),
                _ => bail!("a copy goes between an image and a buffer"),
            }
        }
    }
}
