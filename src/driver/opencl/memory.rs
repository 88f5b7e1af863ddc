//! Buffers with guard bands, image objects and samplers.

use crate::plan::{self, Addressing, ChannelOrder, ChannelType, Filter, Memory, Texture};
use anyhow::{Context as _, Result, bail};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::event::Event;
use opencl3::memory::*;
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format, cl_mem};
use std::ptr::null_mut;

pub const CHANNEL_ORDERS: [(ChannelOrder, u32); 4] =
    [(ChannelOrder::R, CL_R), (ChannelOrder::Rg, CL_RG), (ChannelOrder::Rgba, CL_RGBA), (ChannelOrder::Bgra, CL_BGRA)];

pub const CHANNEL_TYPES: [(ChannelType, u32); 12] = [
    (ChannelType::Unorm8, CL_UNORM_INT8),
    (ChannelType::Unorm16, CL_UNORM_INT16),
    (ChannelType::Snorm8, CL_SNORM_INT8),
    (ChannelType::Snorm16, CL_SNORM_INT16),
    (ChannelType::Uint8, CL_UNSIGNED_INT8),
    (ChannelType::Uint16, CL_UNSIGNED_INT16),
    (ChannelType::Uint32, CL_UNSIGNED_INT32),
    (ChannelType::Int8, CL_SIGNED_INT8),
    (ChannelType::Int16, CL_SIGNED_INT16),
    (ChannelType::Int32, CL_SIGNED_INT32),
    (ChannelType::Half, CL_HALF_FLOAT),
    (ChannelType::Float, CL_FLOAT),
];

const ORIGIN: [usize; 3] = [0; 3];

fn code<T: PartialEq>(table: &[(T, u32)], wanted: T) -> u32 {
    table.iter().find(|(name, _)| *name == wanted).expect("the table lists every value").1
}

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
        let Texture { format, width, height } = texture;
        assert_eq!(contents.len(), width * height * format.texel_bytes());
        let format = cl_image_format {
            image_channel_order: code(&CHANNEL_ORDERS, format.0),
            image_channel_data_type: code(&CHANNEL_TYPES, format.1),
        };
        let region = [width, height, 1];
        // SAFETY: all zeros is a valid descriptor. The write blocks, and only reads `contents`, whose size is checked.
        unsafe {
            let descriptor = cl_image_desc {
                image_type: CL_MEM_OBJECT_IMAGE2D,
                image_width: width,
                image_height: height,
                ..std::mem::zeroed()
            };
            let mut image =
                Image::create(context, CL_MEM_READ_WRITE, &format, &descriptor, null_mut()).context("clCreateImage")?;
            let data = contents.as_ptr().cast_mut().cast();
            queue
                .enqueue_write_image(&mut image, CL_BLOCKING, ORIGIN.as_ptr(), region.as_ptr(), 0, 0, data, &[])
                .context("clEnqueueWriteImage")?;
            Ok(Object::Image { image, region })
        }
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

pub fn create_sampler(context: &Context, sampler: plan::Sampler) -> Result<Sampler> {
    let addressing = match sampler.addressing {
        Addressing::None => CL_ADDRESS_NONE,
        Addressing::ClampToEdge => CL_ADDRESS_CLAMP_TO_EDGE,
        Addressing::Clamp => CL_ADDRESS_CLAMP,
        Addressing::Repeat => CL_ADDRESS_REPEAT,
        Addressing::MirroredRepeat => CL_ADDRESS_MIRRORED_REPEAT,
    };
    let filter = if sampler.filter == Filter::Linear { CL_FILTER_LINEAR } else { CL_FILTER_NEAREST };
    // Its replacement is not in OpenCL 1.2.
    #[allow(deprecated)]
    Sampler::create(context, sampler.normalized.into(), addressing, filter).context("clCreateSampler")
}
