//! Which handles are memory objects, what they are like, and how to read them.

use super::api::*;
use super::json::Object;
use super::{Hooks, fresh_buffers, lock};
use std::collections::BTreeMap;
use std::ptr::{null, null_mut};
use std::sync::Mutex;

const MEM_TYPE: u32 = 0x1100;
pub const MEM_FLAGS: u32 = 0x1101;
const MEM_SIZE: u32 = 0x1102;
const MEM_ASSOCIATED_MEMOBJECT: u32 = 0x1107;
const MEM_OFFSET: u32 = 0x1108;
const IMAGE_FORMAT: u32 = 0x1110;
const IMAGE_ELEMENT_SIZE: u32 = 0x1111;
const IMAGE_WIDTH: u32 = 0x1114;
const IMAGE_HEIGHT: u32 = 0x1115;
const IMAGE_DEPTH: u32 = 0x1116;
const IMAGE_ARRAY_SIZE: u32 = 0x1117;
const QUEUE_CONTEXT: u32 = 0x1090;

const BUFFER: u32 = 0x10f0;
const IMAGE_3D: u32 = 0x10f2;
const IMAGE_2D_ARRAY: u32 = 0x10f3;
const IMAGE_1D_ARRAY: u32 = 0x10f5;

const READ_WRITE: u64 = 1;
pub const COPY_HOST_PTR: u64 = 1 << 5;
const HOST_WRITE_ONLY: u64 = 1 << 7;
const HOST_NO_ACCESS: u64 = 1 << 9;

/// The references that the application holds. Only a handle that is in here is safe to ask the driver about.
static REFERENCES: Mutex<BTreeMap<Handle, usize>> = Mutex::new(BTreeMap::new());

pub fn install(hooks: &mut Hooks) {
    hooks.set(slot::clRetainMemObject, retain as _);
    hooks.set(slot::clReleaseMemObject, release as _);
}

pub fn created(memory: Handle) {
    fresh_buffers::forget(memory);
    lock(&REFERENCES).insert(memory, 1);
}

pub fn exists(memory: Handle) -> bool {
    lock(&REFERENCES).contains_key(&memory)
}

unsafe extern "C" fn retain(memory: Handle) -> Status {
    let status = clRetainMemObject(memory);
    if status == SUCCESS {
        *lock(&REFERENCES).entry(memory).or_insert(0) += 1;
    }
    status
}

unsafe extern "C" fn release(memory: Handle) -> Status {
    let mut references = lock(&REFERENCES);
    match references.get_mut(&memory) {
        Some(count) if *count > 1 => *count -= 1,
        _ => drop(references.remove(&memory)),
    }
    drop(references);
    clReleaseMemObject(memory)
}

#[derive(Hash)]
pub struct Image {
    kind: u32,
    format: [u32; 2],
    /// The whole image, as the `region` of a command.
    region: [usize; 3],
}

pub struct Memory {
    pub handle: Handle,
    /// The buffer that this is a part or a view of, or else the object itself.
    pub root: Handle,
    /// Where it starts in its root.
    pub offset: usize,
    pub bytes: usize,
    pub image: Option<Image>,
    /// It is a whole allocation of shared virtual memory, and its handle is its address.
    pub is_shared: bool,
    is_readable_by_host: bool,
}

impl Memory {
    fn whole(handle: Handle, bytes: usize) -> Memory {
        Memory { handle, root: handle, offset: 0, bytes, image: None, is_shared: false, is_readable_by_host: true }
    }

    pub fn shared(addresses: std::ops::Range<usize>) -> Memory {
        Memory { is_shared: true, ..Memory::whole(addresses.start, addresses.len()) }
    }

    pub unsafe fn describe(handle: Handle) -> Memory {
        let mut memory = Memory::whole(handle, 0);
        loop {
            let flags: u64 = property(clGetMemObjectInfo, memory.root, MEM_FLAGS);
            memory.is_readable_by_host &= flags & (HOST_WRITE_ONLY | HOST_NO_ACCESS) == 0;
            memory.offset += property::<usize>(clGetMemObjectInfo, memory.root, MEM_OFFSET);
            match property(clGetMemObjectInfo, memory.root, MEM_ASSOCIATED_MEMOBJECT) {
                0 => break,
                parent => memory.root = parent,
            }
        }
        let kind: u32 = property(clGetMemObjectInfo, handle, MEM_TYPE);
        if kind == BUFFER {
            memory.bytes = property(clGetMemObjectInfo, handle, MEM_SIZE);
            return memory;
        }
        let size = |name| property::<usize>(clGetImageInfo, handle, name).max(1);
        let region = match kind {
            IMAGE_1D_ARRAY => [size(IMAGE_WIDTH), size(IMAGE_ARRAY_SIZE), 1],
            IMAGE_2D_ARRAY => [size(IMAGE_WIDTH), size(IMAGE_HEIGHT), size(IMAGE_ARRAY_SIZE)],
            IMAGE_3D => [size(IMAGE_WIDTH), size(IMAGE_HEIGHT), size(IMAGE_DEPTH)],
            _ => [size(IMAGE_WIDTH), size(IMAGE_HEIGHT), 1],
        };
        memory.bytes = size(IMAGE_ELEMENT_SIZE) * region.iter().product::<usize>();
        memory.image = Some(Image { kind, format: property(clGetImageInfo, handle, IMAGE_FORMAT), region });
        memory
    }

    pub fn json(&self) -> Object {
        let object = Object::new().with("root", self.root).with("offset", self.offset).with("bytes", self.bytes);
        let object = object.with("is_shared", self.is_shared);
        let Some(Image { kind, format, region }) = &self.image else { return object };
        object.with("image", Object::new().with("kind", kind).with("format", &format[..]).with("region", &region[..]))
    }
}

/// Commands in the application's queue, each of which waits for the one before. None of them blocks the host.
pub struct Chain<'a> {
    queue: Handle,
    /// What the first command waits for.
    first_waits: &'a [Handle],
    /// The event of the latest command, to which the chain holds a reference.
    pub last: Option<Handle>,
}

impl<'a> Chain<'a> {
    pub fn new(queue: Handle, first_waits: &'a [Handle]) -> Self {
        Chain { queue, first_waits, last: None }
    }

    /// `enqueue` takes the number of events to wait for, their list, and the place for its own event.
    pub unsafe fn then(
        &mut self,
        enqueue: impl FnOnce(u32, *const Handle, *mut Handle) -> Status,
    ) -> Result<(), Status> {
        let waits = if self.last.is_some() { self.last.as_slice() } else { self.first_waits };
        let mut event = 0;
        let status = enqueue(waits.len() as u32, if waits.is_empty() { null() } else { waits.as_ptr() }, &mut event);
        if status != SUCCESS {
            return Err(status);
        }
        if let Some(earlier) = self.last.replace(event) {
            clReleaseEvent(earlier);
        }
        Ok(())
    }

    /// Reads a whole object to `host`, an image with tight rows.
    pub unsafe fn read(&mut self, memory: &Memory, host: *mut u8) -> Result<(), Status> {
        let (queue, from, origin) = (self.queue, memory.handle, [0; 3]);
        if memory.is_shared {
            let bytes = memory.bytes;
            return self
                .then(|count, waits, event| clEnqueueSVMMemcpy(queue, 0, host, from, bytes, count, waits, event));
        }
        if memory.is_readable_by_host {
            let Some(image) = &memory.image else { return self.read_buffer(from, memory.bytes, host) };
            return self.then(|count, waits, event| {
                clEnqueueReadImage(
                    queue,
                    from,
                    0,
                    origin.as_ptr(),
                    image.region.as_ptr(),
                    0,
                    0,
                    host,
                    count,
                    waits,
                    event,
                )
            });
        }
        // The host may not read it, but may read a copy.
        let copy = self.new_buffer(memory.bytes, None)?;
        let copied = self.then(|count, waits, event| match &memory.image {
            Some(Image { region, .. }) => {
                clEnqueueCopyImageToBuffer(queue, from, copy, origin.as_ptr(), region.as_ptr(), 0, count, waits, event)
            }
            None => clEnqueueCopyBuffer(queue, from, copy, 0, 0, memory.bytes, count, waits, event),
        });
        let result = copied.and_then(|()| self.read_buffer(copy, memory.bytes, host));
        clReleaseMemObject(copy);
        result
    }

    /// Has the driver write `byte` to `host` once everything before it is done.
    pub unsafe fn signal(&mut self, byte: u8, host: *mut u8) -> Result<(), Status> {
        let buffer = self.new_buffer(1, Some(&byte))?;
        let result = self.read_buffer(buffer, 1, host);
        clReleaseMemObject(buffer);
        result
    }

    unsafe fn read_buffer(&mut self, buffer: Handle, bytes: usize, host: *mut u8) -> Result<(), Status> {
        let queue = self.queue;
        self.then(|count, waits, event| clEnqueueReadBuffer(queue, buffer, 0, 0, bytes, host, count, waits, event))
    }

    unsafe fn new_buffer(&self, bytes: usize, contents: Option<&u8>) -> Result<Handle, Status> {
        let context = property(clGetCommandQueueInfo, self.queue, QUEUE_CONTEXT);
        let mut status = SUCCESS;
        let buffer = match contents {
            Some(byte) => clCreateBuffer(context, COPY_HOST_PTR, bytes, std::ptr::from_ref(byte).cast(), &mut status),
            None => clCreateBuffer(context, READ_WRITE, bytes, null_mut(), &mut status),
        };
        if status == SUCCESS { Ok(buffer) } else { Err(status) }
    }
}
