//! Putting commands in queues, and using what they map.

use super::Interpreter;
use super::events::{Event, Subject};
use crate::driver::opencl::api::{call, create, lend};
use crate::driver::opencl::errors::code_of;
use crate::plan::TextureKind;
use crate::plan::calls::*;
use anyhow::{Context as _, Result, ensure};
use opencl3::error_codes::CL_INVALID_OPERATION;
use opencl3::memory::{CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION};
use opencl3::types::{cl_bool, cl_command_queue, cl_event, cl_map_flags};
use std::ptr::null_mut;

/// The arguments that every command has.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub queue: cl_command_queue,
    pub blocks: cl_bool,
    pub count: u32,
    pub waits: *const cl_event,
    pub event: *mut cl_event,
}

pub struct Mapping {
    address: *mut u8,
    /// In bytes, rows and slices.
    region: Triple,
    pitches: Pitches,
}

/// Calls a `clEnqueue` function with the slot's queue first, and its wait list and event last.
macro_rules! enqueue {
    ($slot:ident, $function:ident($($arg:expr),* $(,)?)) => {
        call!($function($slot.queue, $($arg,)* $slot.count, $slot.waits, $slot.event))
    };
}

/// The address of a copy of the values, which is overwritten at the end of the statement.
macro_rules! lent {
    ($values:expr) => {
        lend(&$values[..]).pointer()
    };
}

impl Interpreter<'_> {
    pub(super) fn enqueue(&mut self, Enqueue { queue, command, is_blocking, waits, event }: &Enqueue) -> Result<()> {
        let list = lend(&self.event_handles(waits));
        let mut handle = null_mut();
        let slot = Slot {
            queue: self.queues[queue],
            blocks: (*is_blocking).into(),
            count: waits.len() as u32,
            waits: list.pointer(),
            event: if event.is_some() { &mut handle } else { null_mut() },
        };
        self.issue(command, slot)?;
        if let Some(id) = *event {
            let subject = match command {
                Command::Launch(kernel) => Subject::Kernel(self.kernels[kernel].name.clone()),
                other => Subject::Function(other.function()),
            };
            self.events.insert(id, Event { handle, subject });
        }
        Ok(())
    }

    fn issue(&mut self, command: &Command, slot: Slot) -> Result<()> {
        let cl = |object| self.handle(object);
        match *command {
            Command::Transfer { direction, object, host, extent } => {
                self.transfer(slot, direction, object, host, extent)
            }
            Command::CopyBuffer { from, to, from_offset, to_offset, bytes } => {
                enqueue!(slot, clEnqueueCopyBuffer(cl(from), cl(to), from_offset, to_offset, bytes))
            }
            Command::CopyRect { from, to, from_corner: source, to_corner: target, region } => enqueue!(
                slot,
                clEnqueueCopyBufferRect(
                    cl(from),
                    cl(to),
                    lent!(source.origin),
                    lent!(target.origin),
                    lent!(region),
                    source.pitches.row,
                    source.pitches.slice,
                    target.pitches.row,
                    target.pitches.slice,
                )
            ),
            Command::FillBuffer { object, ref pattern, offset, bytes } => {
                enqueue!(slot, clEnqueueFillBuffer(cl(object), lent!(pattern).cast(), pattern.len(), offset, bytes))
            }
            Command::CopyImage { from, to, from_origin, to_origin, region } => {
                enqueue!(
                    slot,
                    clEnqueueCopyImage(cl(from), cl(to), lent!(from_origin), lent!(to_origin), lent!(region))
                )
            }
            Command::FillImage { object, colour, origin, region } => {
                enqueue!(slot, clEnqueueFillImage(cl(object), lent!(colour).cast(), lent!(origin), lent!(region)))
            }
            Command::ImageToBuffer(ImageCopy { image, origin, region, buffer, offset }) => {
                enqueue!(slot, clEnqueueCopyImageToBuffer(cl(image), cl(buffer), lent!(origin), lent!(region), offset))
            }
            Command::BufferToImage(ImageCopy { image, origin, region, buffer, offset }) => {
                enqueue!(slot, clEnqueueCopyBufferToImage(cl(buffer), cl(image), offset, lent!(origin), lent!(region)))
            }
            Command::MapBuffer { object, mapping, ref flags, offset, bytes } => {
                let Slot { queue, blocks, count, waits, event } = slot;
                let address = create!(clEnqueueMapBuffer(
                    queue,
                    cl(object),
                    blocks,
                    bits(flags),
                    offset,
                    bytes,
                    count,
                    waits,
                    event
                ))?;
                self.keep(mapping, Mapping { address: address.cast(), region: [bytes, 1, 1], pitches: Pitches::TIGHT })
            }
            Command::MapImage { object, mapping, ref flags, origin, region } => {
                let mapped = self.map_image(slot, object, flags, origin, region)?;
                self.keep(mapping, mapped)
            }
            Command::Unmap { object, mapping } => {
                enqueue!(slot, clEnqueueUnmapMemObject(cl(object), self.mappings[&mapping].address.cast()))
            }
            Command::Shared(ref command) => self.issue_shared(command, slot),
            Command::Launch(kernel) => self.kernels[&kernel].launch(slot),
            Command::Marker => enqueue!(slot, clEnqueueMarkerWithWaitList()),
            Command::Barrier => enqueue!(slot, clEnqueueBarrierWithWaitList()),
        }
    }

    fn transfer(&self, slot: Slot, direction: Direction, object: ObjectId, host: Place, extent: Extent) -> Result<()> {
        /// A read and a write take the same arguments.
        macro_rules! either {
            ($read:ident, $write:ident, $($arg:expr),*) => {
                match direction {
                    Direction::ToHost => {
                        enqueue!(slot, $read(self.handle(object), slot.blocks, $($arg,)* self.address(host)))
                    }
                    Direction::ToDevice => {
                        enqueue!(slot, $write(self.handle(object), slot.blocks, $($arg,)* self.address(host)))
                    }
                }
            };
        }
        match extent {
            Extent::Bytes { offset, bytes } => either!(clEnqueueReadBuffer, clEnqueueWriteBuffer, offset, bytes),
            Extent::Rect { in_buffer, on_host, region } => either!(
                clEnqueueReadBufferRect,
                clEnqueueWriteBufferRect,
                lent!(in_buffer.origin),
                lent!(on_host.origin),
                lent!(region),
                in_buffer.pitches.row,
                in_buffer.pitches.slice,
                on_host.pitches.row,
                on_host.pitches.slice
            ),
            Extent::Texels { origin, region, pitches } => {
                either!(
                    clEnqueueReadImage,
                    clEnqueueWriteImage,
                    lent!(origin),
                    lent!(region),
                    pitches.row,
                    pitches.slice
                )
            }
        }
    }

    fn map_image(
        &self,
        slot: Slot,
        object: ObjectId,
        flags: &[MapFlag],
        origin: Triple,
        region: Triple,
    ) -> Result<Mapping> {
        let texture = self.objects[&object].texture.context("only an image has texels")?;
        let mut pitches = Pitches::TIGHT;
        let address = create!(clEnqueueMapImage(
            slot.queue,
            self.handle(object),
            slot.blocks,
            bits(flags),
            lent!(origin),
            lent!(region),
            &mut pitches.row,
            &mut pitches.slice,
            slot.count,
            slot.waits,
            slot.event
        ))?;
        // The second number of such a region counts images, which lie a slice apart.
        if texture.kind == TextureKind::Array1d {
            pitches.row = pitches.slice;
        }
        let [width, rows, slices] = region;
        Ok(Mapping { address: address.cast(), region: [width * texture.format.texel_bytes(), rows, slices], pitches })
    }

    fn keep(&mut self, id: MappingId, mapping: Mapping) -> Result<()> {
        ensure!(!mapping.address.is_null(), "a map reported success, and gave a null pointer");
        self.mappings.insert(id, mapping);
        Ok(())
    }

    pub(super) fn use_mapping(&self, mapping: MappingId, direction: Direction, host: Place) {
        let Mapping { address, region: [bytes, rows, slices], pitches } = self.mappings[&mapping];
        for index in 0..rows * slices {
            let mapped = address.wrapping_add(index / rows * pitches.slice + index % rows * pitches.row);
            let own = self.address_of(host.plus(index * bytes), bytes);
            let (from, to) = if direction == Direction::ToHost { (mapped, own) } else { (own, mapped) };
            // SAFETY: our own row lies in a block, and the driver vouches for the mapped one.
            unsafe { std::ptr::copy(from, to, bytes) };
        }
    }

    pub(super) fn breach_of_mapping(&self, id: MappingId, place: Place, row_pitch: Option<usize>) -> Option<String> {
        let Mapping { address, pitches, .. } = self.mappings[&id];
        if address.cast() != self.address(place) {
            return Some(
                "a map of an object made with CL_MEM_USE_HOST_PTR did not give the host pointer's memory".into(),
            );
        }
        let wanted = row_pitch.filter(|wanted| *wanted != pitches.row)?;
        Some(format!("a map gave a row pitch of {}, and the image's host memory has one of {wanted}", pitches.row))
    }

    pub(super) fn breach_of_refusal(&mut self, enqueue: &Enqueue) -> Option<String> {
        let answer = match self.enqueue(enqueue) {
            Ok(()) => "CL_SUCCESS".into(),
            Err(error) if code_of(&error) == Some(CL_INVALID_OPERATION) => return None,
            Err(error) => error.root_cause().to_string(),
        };
        let function = enqueue.command.function();
        Some(format!("{function} gave {answer}; the object's host-access flag demands CL_INVALID_OPERATION"))
    }
}

pub(super) fn bits(flags: &[MapFlag]) -> cl_map_flags {
    let bit = |flag: &MapFlag| match flag {
        MapFlag::Read => CL_MAP_READ,
        MapFlag::Write => CL_MAP_WRITE,
        MapFlag::Invalidate => CL_MAP_WRITE_INVALIDATE_REGION,
    };
    flags.iter().map(bit).fold(0, |all, bit| all | bit)
}
