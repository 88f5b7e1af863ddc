//! The five ways to move a whole memory object to the device and back.

use super::Script;
use super::order::Tracking;
use crate::plan::calls::*;
use crate::plan::{Memory, MemoryId, Texture, Transfer};

/// `rect` sees a buffer as rows of this many bytes, and moves the columns before and after the cut apart.
const RECT_PITCH: usize = 251;
const RECT_CUT: usize = 97;

impl Script<'_> {
    /// Moves the contents to the device, and overwrites them on the host as soon as OpenCL allows.
    pub(super) fn upload(&mut self, id: MemoryId) {
        self.transfer(id, Direction::ToDevice);
        if self.plan.host.transfer != Transfer::NonBlocking {
            self.reclaim(id);
        }
    }

    pub(super) fn reclaim_lent_blocks(&mut self) {
        for (id, event) in std::mem::take(&mut self.lent) {
            self.calls.push(Call::Wait(vec![event]));
            self.reclaim(id);
        }
    }

    pub(super) fn reclaim(&mut self, id: MemoryId) {
        let place = Place::start_of(self.results[id]);
        self.calls.push(Call::Reclaim { place, bytes: self.plan.memory[id].guarded_bytes() });
    }

    /// Moves everything between the object and its block in `results`.
    pub(super) fn transfer(&mut self, id: MemoryId, direction: Direction) {
        let memory = &self.plan.memory[id];
        let host = Place::start_of(self.results[id]);
        let whole = Command::Transfer { direction, object: id, host, extent: whole_extent(memory) };
        self.order.move_on();
        match self.plan.host.transfer {
            _ if self.shared.contains_key(&id) => self.transfer_shared(id, direction, host),
            Transfer::Blocking => {
                self.enqueue(whole, &[id], Tracking::Blocking);
            }
            Transfer::NonBlocking => {
                let event = self.enqueue(whole, &[id], Tracking::Event);
                if direction == Direction::ToDevice {
                    self.lent.extend(event.map(|event| (id, event)));
                }
            }
            Transfer::Map => self.transfer_by_map(id, direction, host),
            Transfer::Rect => {
                let pieces = memory.texture.map_or_else(|| rectangles(memory.guarded_bytes()), quarters);
                for Piece { host_offset, extent } in pieces {
                    let piece = Command::Transfer { direction, object: id, host: host.plus(host_offset), extent };
                    self.enqueue(piece, &[id], Tracking::Blocking);
                }
            }
            Transfer::Staged => self.transfer_staged(id, direction, host),
        }
    }

    fn transfer_by_map(&mut self, object: MemoryId, direction: Direction, host: Place) {
        let memory = &self.plan.memory[object];
        let mapping = self.new_id();
        let flags = vec![if direction == Direction::ToHost { MapFlag::Read } else { MapFlag::Invalidate }];
        let map = match memory.texture {
            Some(texture) => Command::MapImage { object, mapping, flags, origin: [0; 3], region: texture.region() },
            None => Command::MapBuffer { object, mapping, flags, offset: 0, bytes: memory.guarded_bytes() },
        };
        self.enqueue(map, &[object], Tracking::Blocking);
        if self.uses_host_memory() {
            self.calls.push(Call::Expect(Rule::MappedAt { mapping, place: Place::start_of(object), row_pitch: None }));
        }
        self.calls.push(Call::UseMapping { mapping, direction, host });
        self.enqueue(Command::Unmap { object, mapping }, &[object], Tracking::Event);
    }

    fn transfer_staged(&mut self, id: MemoryId, direction: Direction, host: Place) {
        let memory = &self.plan.memory[id];
        let bytes = memory.guarded_bytes();
        let stage = self.new_id();
        let extent = Extent::Bytes { offset: 0, bytes };
        let through_host = Command::Transfer { direction, object: stage, host, extent };
        let on_device = staging_copy(id, memory, stage, direction);
        let mut flags = vec![MemoryFlag::ReadWrite, MemoryFlag::AllocHostPointer];
        match direction {
            Direction::ToDevice => {
                self.calls.push(Call::CreateBuffer { object: stage, flags, bytes, host: None });
                self.enqueue(through_host, &[id], Tracking::Blocking);
                self.enqueue(on_device, &[id], Tracking::Event);
            }
            Direction::ToHost => {
                // Left as it comes, it might be the memory of an earlier stage, with the right bytes in it.
                flags.push(MemoryFlag::CopyHostPointer);
                self.calls.push(Call::CreateBuffer { object: stage, flags, bytes, host: Some(host) });
                self.enqueue(on_device, &[id], Tracking::Event);
                self.enqueue(through_host, &[id], Tracking::Blocking);
            }
        }
        self.calls.push(Call::Release(Handle::Object(stage)));
    }
}

fn whole_extent(memory: &Memory) -> Extent {
    match memory.texture {
        Some(texture) => Extent::Texels { origin: [0; 3], region: texture.region(), pitches: Pitches::TIGHT },
        None => Extent::Bytes { offset: 0, bytes: memory.guarded_bytes() },
    }
}

fn staging_copy(object: ObjectId, memory: &Memory, stage: ObjectId, direction: Direction) -> Command {
    let is_upload = direction == Direction::ToDevice;
    if let Some(texture) = memory.texture {
        let copy = ImageCopy { image: object, origin: [0; 3], region: texture.region(), buffer: stage, offset: 0 };
        return if is_upload { Command::BufferToImage(copy) } else { Command::ImageToBuffer(copy) };
    }
    let (from, to) = if is_upload { (stage, object) } else { (object, stage) };
    Command::CopyBuffer { from, to, from_offset: 0, to_offset: 0, bytes: memory.guarded_bytes() }
}

/// A part of an object, and what to add to the host pointer for it.
pub(super) struct Piece {
    pub host_offset: usize,
    pub extent: Extent,
}

/// Pieces that cover a buffer: the left columns, the right columns, and the rest, which is less than a row.
pub(super) fn rectangles(bytes: usize) -> Vec<Piece> {
    let rows = bytes / RECT_PITCH;
    let boxes = [([0, 0, 0], [RECT_CUT, rows, 1]), ([RECT_CUT, 0, 0], [RECT_PITCH - RECT_CUT, rows, 1])];
    let mut pieces = Vec::new();
    for (origin, region) in boxes {
        if !region.contains(&0) {
            let corner = Corner { origin, pitches: Pitches { row: RECT_PITCH, slice: 0 } };
            pieces.push(Piece { host_offset: 0, extent: Extent::Rect { in_buffer: corner, on_host: corner, region } });
        }
    }
    // OpenCL does not say whether a rectangle is in bounds if its last row, at its full pitch, is not.
    let offset = rows * RECT_PITCH;
    if offset < bytes {
        pieces.push(Piece { host_offset: offset, extent: Extent::Bytes { offset, bytes: bytes - offset } });
    }
    pieces
}

/// Up to four regions that cover an image, each with the pitches of the whole.
fn quarters(texture: Texture) -> Vec<Piece> {
    let [width, height, depth] = texture.region();
    let texel_bytes = texture.format.texel_bytes();
    let pitches = Pitches::for_texture(texture, width * texel_bytes, height);
    let mut pieces = Vec::new();
    for rows in [0..height / 3, height / 3..height] {
        for columns in [0..width / 3, width / 3..width] {
            let origin = [columns.start, rows.start, 0];
            let region = [columns.len(), rows.len(), depth];
            if !region.contains(&0) {
                let host_offset = rows.start * pitches.row + columns.start * texel_bytes;
                pieces.push(Piece { host_offset, extent: Extent::Texels { origin, region, pitches } });
            }
        }
    }
    pieces
}
