//! What can be put in a queue.

use super::{EventId, KernelId, MappingId, ObjectId, Place, QueueId, SharedCommand};
use crate::names::named_enum;
use crate::plan::{Texture, TextureKind};
use serde::{Deserialize, Serialize};

/// An origin or a region: along a row, then in rows, then in slices.
pub type Triple = [usize; 3];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enqueue {
    pub queue: QueueId,
    pub command: Command,
    /// Only transfers and maps can block.
    pub is_blocking: bool,
    pub waits: Vec<EventId>,
    pub event: Option<EventId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// A read or a write.
    Transfer {
        direction: Direction,
        object: ObjectId,
        host: Place,
        extent: Extent,
    },
    CopyBuffer {
        from: ObjectId,
        to: ObjectId,
        from_offset: usize,
        to_offset: usize,
        bytes: usize,
    },
    CopyRect {
        from: ObjectId,
        to: ObjectId,
        from_corner: Corner,
        to_corner: Corner,
        region: Triple,
    },
    FillBuffer {
        object: ObjectId,
        pattern: Vec<u8>,
        offset: usize,
        bytes: usize,
    },
    CopyImage {
        from: ObjectId,
        to: ObjectId,
        from_origin: Triple,
        to_origin: Triple,
        region: Triple,
    },
    /// The colour is the bits of four floats or integers.
    FillImage {
        object: ObjectId,
        colour: [u32; 4],
        origin: Triple,
        region: Triple,
    },
    ImageToBuffer(ImageCopy),
    BufferToImage(ImageCopy),
    MapBuffer {
        object: ObjectId,
        mapping: MappingId,
        flags: Vec<MapFlag>,
        offset: usize,
        bytes: usize,
    },
    MapImage {
        object: ObjectId,
        mapping: MappingId,
        flags: Vec<MapFlag>,
        origin: Triple,
        region: Triple,
    },
    Unmap {
        object: ObjectId,
        mapping: MappingId,
    },
    Shared(SharedCommand),
    Launch(KernelId),
    Marker,
    Barrier,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    ToDevice,
    ToHost,
}

/// The part of an object that a transfer moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Extent {
    Bytes {
        offset: usize,
        bytes: usize,
    },
    Rect {
        in_buffer: Corner,
        on_host: Corner,
        region: Triple,
    },
    /// The pitches are those of the host memory.
    Texels {
        origin: Triple,
        region: Triple,
        pitches: Pitches,
    },
}

/// The bytes from one row to the next, and from one slice to the next. 0 means that there is no padding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pitches {
    pub row: usize,
    pub slice: usize,
}

impl Pitches {
    pub const TIGHT: Pitches = Pitches { row: 0, slice: 0 };

    /// For host memory whose rows lie `row` bytes apart, with `rows` of them in each layer of the texture.
    pub fn for_texture(texture: Texture, row: usize, rows: usize) -> Self {
        let slice = match texture.kind {
            TextureKind::Image1d | TextureKind::Image2d => 0,
            // Each image of this array is one row.
            TextureKind::Array1d => row,
            TextureKind::Image3d | TextureKind::Array2d => row * rows,
        };
        Pitches { row, slice }
    }
}

/// Where a box of bytes starts in linear memory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corner {
    pub origin: Triple,
    pub pitches: Pitches,
}

/// A region of an image, and the offset of its tight rows in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImageCopy {
    pub image: ObjectId,
    pub origin: Triple,
    pub region: Triple,
    pub buffer: ObjectId,
    pub offset: usize,
}

named_enum! {
    /// `CL_MAP_` and the name.
    pub enum MapFlag as "map flag" { Read = "read", Write = "write", Invalidate = "write_invalidate_region" }
}

impl Command {
    /// The function of the API.
    pub fn function(&self) -> &'static str {
        use Direction::*;
        match self {
            Command::Transfer { direction, extent, .. } => match (direction, extent) {
                (ToDevice, Extent::Bytes { .. }) => "clEnqueueWriteBuffer",
                (ToDevice, Extent::Rect { .. }) => "clEnqueueWriteBufferRect",
                (ToDevice, Extent::Texels { .. }) => "clEnqueueWriteImage",
                (ToHost, Extent::Bytes { .. }) => "clEnqueueReadBuffer",
                (ToHost, Extent::Rect { .. }) => "clEnqueueReadBufferRect",
                (ToHost, Extent::Texels { .. }) => "clEnqueueReadImage",
            },
            Command::CopyBuffer { .. } => "clEnqueueCopyBuffer",
            Command::CopyRect { .. } => "clEnqueueCopyBufferRect",
            Command::FillBuffer { .. } => "clEnqueueFillBuffer",
            Command::CopyImage { .. } => "clEnqueueCopyImage",
            Command::FillImage { .. } => "clEnqueueFillImage",
            Command::ImageToBuffer(_) => "clEnqueueCopyImageToBuffer",
            Command::BufferToImage(_) => "clEnqueueCopyBufferToImage",
            Command::MapBuffer { .. } => "clEnqueueMapBuffer",
            Command::MapImage { .. } => "clEnqueueMapImage",
            Command::Unmap { .. } => "clEnqueueUnmapMemObject",
            Command::Shared(command) => command.function(),
            Command::Launch(_) => "clEnqueueNDRangeKernel",
            Command::Marker => "clEnqueueMarkerWithWaitList",
            Command::Barrier => "clEnqueueBarrierWithWaitList",
        }
    }
}
