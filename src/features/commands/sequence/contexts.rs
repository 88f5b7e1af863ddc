//! The contexts of a sequence, and the buffers and images in them. Each has a slot, which is filled when it is needed.

use super::Sequence;
use super::launches::{Combiner, Painter};
use super::order::{LastUse, Queue};
use crate::features::commands::combine::BYTES;
use crate::features::commands::images::plain_texture;
use crate::plan::Texture;
use crate::plan::calls::*;
use std::collections::BTreeMap;

/// At one time. A context is slow to make on a GPU.
pub const CONTEXTS: usize = 2;
pub const QUEUES: usize = 3;
pub const BUFFERS: usize = 6;
pub const IMAGES: usize = 3;
pub const COMBINERS: usize = 3;

// Kinds of things, for `random_for`.
const BUFFER: usize = 0;
const IMAGE: usize = 1;
pub const QUEUE: usize = 2;

pub struct Context {
    /// 0 is the main one, which outlives the sequence.
    pub number: usize,
    pub handle: Handle,
    pub queues: [Option<Queue>; QUEUES],
    pub buffers: [Option<Buffer>; BUFFERS],
    pub images: [Option<Image>; IMAGES],
    pub combiners: [Option<Combiner>; COMBINERS],
    pub painter: Option<Painter>,
    /// By their files. The main context uses the plan's.
    pub programs: BTreeMap<&'static str, Handle>,
    /// For each object that owns its memory, the last command that touched it.
    pub last_uses: BTreeMap<ObjectId, LastUse>,
    /// The objects that have changed since they were read whole.
    pub unread: Vec<ObjectId>,
    /// Those that are not released yet.
    pub events: Vec<EventId>,
    /// The last command of each queue that was released.
    pub left_running: Vec<EventId>,
}

#[derive(Clone, Copy)]
pub struct Buffer {
    pub object: ObjectId,
    pub bytes: usize,
    /// The buffer that it is a sub-buffer of, or else itself.
    pub whole: ObjectId,
    /// In `whole`.
    pub offset: usize,
}

#[derive(Clone, Copy)]
pub struct Image {
    pub object: ObjectId,
    pub texture: Texture,
}

impl Context {
    pub fn main() -> Context {
        Context::new(0, MAIN_CONTEXT)
    }

    fn new(number: usize, handle: Handle) -> Context {
        Context {
            number,
            handle,
            queues: Default::default(),
            buffers: Default::default(),
            images: Default::default(),
            combiners: Default::default(),
            painter: None,
            programs: BTreeMap::new(),
            last_uses: BTreeMap::new(),
            unread: Vec::new(),
            events: Vec::new(),
            left_running: Vec::new(),
        }
    }

    /// All but its events, in an order in which they may be released.
    fn handles(&self) -> Vec<Handle> {
        let mut handles = Vec::from_iter(self.combiners.iter().flatten().map(|it| Handle::Kernel(it.kernel)));
        handles.extend(self.painter.iter().flat_map(Painter::handles));
        handles.extend(self.programs.values());
        handles.extend(self.buffers.iter().flatten().flat_map(Buffer::handles));
        handles.extend(self.images.iter().flatten().map(|image| Handle::Object(image.object)));
        handles.extend(self.queues.iter().flatten().map(|queue| Handle::Queue(queue.id)));
        handles.push(self.handle);
        handles
    }
}

impl Buffer {
    pub fn is_part(&self) -> bool {
        self.whole != self.object
    }

    fn handles(&self) -> Vec<Handle> {
        let objects = if self.is_part() { vec![self.object, self.whole] } else { vec![self.object] };
        objects.into_iter().map(Handle::Object).collect()
    }
}

impl Sequence<'_, '_> {
    /// Makes the context of this number the present one.
    pub fn enter(&mut self, number: usize) {
        if number == self.context.number {
            return;
        }
        let next = self.resting.remove(&number).unwrap_or_else(|| Context::new(number, self.writer.new_context()));
        let last = std::mem::replace(&mut self.context, next);
        self.resting.insert(last.number, last);
        self.writer.use_context(self.context.handle);
    }

    /// Releases the present context with all that is in it, unless it is the main one.
    pub fn close_context(&mut self, has_failed: bool) {
        if self.context.number == 0 {
            return;
        }
        let number = self.context.number;
        self.enter(0);
        let closed = self.resting.remove(&number).expect("it has just been left");
        let handles = closed.events.iter().copied().map(Handle::Event).chain(closed.handles());
        if has_failed {
            self.writer.try_to_release(handles);
        } else {
            handles.for_each(|handle| self.writer.release(handle));
        }
    }

    pub fn buffer(&mut self, slot: usize) -> Buffer {
        if let Some(buffer) = self.context.buffers[slot] {
            return buffer;
        }
        let mut random = self.random_for(BUFFER, slot);
        let bytes = random.pick(&[BYTES, BYTES, BYTES + 36, 2 * BYTES]);
        let data = self.writer.data(bytes);
        let flag = random.pick(&[MemoryFlag::ReadWrite, MemoryFlag::ReadWrite, MemoryFlag::AllocHostPointer]);
        let whole = |object| Buffer { object, bytes, whole: object, offset: 0 };
        let (buffer, has_data) = match random.below(6) {
            0 | 1 => (whole(self.writer.new_buffer(&[flag, MemoryFlag::CopyHostPointer], bytes, Some(data))), true),
            2 => (whole(self.writer.new_buffer(&[MemoryFlag::UseHostPointer], bytes, Some(data))), true),
            3 => {
                let offset = random.between(1, 3) * self.writer.device.base_alignment;
                let whole = self.writer.new_buffer(&[flag], offset + bytes, None);
                (Buffer { object: self.writer.sub_buffer(whole, offset, bytes), bytes, whole, offset }, false)
            }
            _ => (whole(self.writer.new_buffer(&[flag], bytes, None)), false),
        };
        self.context.buffers[slot] = Some(buffer);
        if !has_data {
            self.write_first_data(buffer, data, random.below(QUEUES));
        }
        self.note_change(buffer.whole);
        buffer
    }

    pub fn image(&mut self, slot: usize) -> Image {
        if let Some(image) = self.context.images[slot] {
            return image;
        }
        let [width, height] = self.random_for(IMAGE, slot).pick(&[[8, 4], [4, 8], [7, 5], [8, 8]]);
        let texture = Texture { width, height, ..plain_texture() };
        let host = Some(self.writer.data(texture.bytes()));
        let new = NewImage { flags: vec![MemoryFlag::CopyHostPointer], host, ..NewImage::of(texture) };
        let image = Image { object: self.writer.new_image(new), texture };
        self.context.images[slot] = Some(image);
        self.note_change(image.object);
        image
    }

    /// Commands may still be using it.
    pub fn release_buffer(&mut self, slot: usize) {
        let Some(buffer) = self.context.buffers[slot].take() else { return };
        self.read_buffer_if_changed(buffer);
        self.release_memory(buffer.whole, buffer.handles());
    }

    pub fn release_image(&mut self, slot: usize) {
        let Some(image) = self.context.images[slot].take() else { return };
        self.read_image_if_changed(image);
        self.release_memory(image.object, vec![Handle::Object(image.object)]);
    }

    fn release_memory(&mut self, whole: ObjectId, handles: Vec<Handle>) {
        self.open_gate();
        self.context.last_uses.remove(&whole);
        handles.into_iter().for_each(|handle| self.writer.release(handle));
    }
}
