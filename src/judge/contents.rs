//! What memory holds before a plan runs, and which of it the plan had no right to change.

#[cfg(test)]
mod tests;

use super::PointData;
use crate::pixels::pattern::random;
use crate::pixels::{Depth, Image, Layout, Rect};
use crate::plan::{Bytes, Memory, Plan, Role, StrayWrite};
use crate::task::Images;
use half::f16;
use std::ops::Range;

/// Salts that are this far apart give outputs the same poison, and all other memory another.
pub const OUTPUT_POISONS: u64 = 4;
/// Prime, so that the poison does not line up with any row.
const TILE_BYTES: usize = 509;

/// Fills each memory object with poison that depends on `salt`, and then with its data.
pub fn before(plan: &Plan, point_data: &PointData, salt: u64) -> Vec<Bytes> {
    let mut contents = Vec::new();
    for (id, memory) in plan.memory.iter().enumerate() {
        let mut bytes = random_poison(memory.guarded_bytes(), id, salt);
        let data = &mut bytes[memory.guard..][..memory.bytes];
        let name = &memory.name;
        match &memory.role {
            Role::Input { layout, cropped: true } => layout.write(&point_data.inputs[name].cropped(), data),
            Role::Input { layout, cropped: false } => layout.write(&point_data.inputs[name].parent, data),
            Role::Stage { layout, written } => layout.write(&stage_before(point_data, name, *written, salt), data),
            Role::Constant(constant) => data.copy_from_slice(constant),
            Role::Scratch => {}
        }
        contents.push(Bytes::from(bytes));
    }
    contents
}

/// It has no zero byte, which a constant border or a stray write of 0 could hide behind.
fn random_poison(length: usize, memory_id: usize, salt: u64) -> Vec<u8> {
    let first = memory_id * TILE_BYTES;
    let tile = Vec::from_iter((first..first + TILE_BYTES).map(|index| (random(salt, index as u64) % 255) as u8 + 1));
    let mut bytes = tile.repeat(length.div_ceil(TILE_BYTES));
    bytes.truncate(length);
    bytes
}

/// Poison wherever the plan is to write, unless the stage starts as an input.
fn stage_before(point_data: &PointData, name: &str, written: Option<Rect>, salt: u64) -> Image {
    if let Some(start) = point_data.starts.get(name) {
        return start.clone();
    }
    let expected = point_data.expected(name);
    let Some(region) = written else { return distant_poison(expected, salt) };
    let mut image = expected.clone();
    image.paste(&distant_poison(&expected.crop(region), salt), region.x, region.y);
    image
}

/// Values as far from the expected ones as the depth allows. Consecutive salts give different ones everywhere.
fn distant_poison(expected: &Image, salt: u64) -> Image {
    let variant = (salt % OUTPUT_POISONS) as u8;
    match expected.shape().depth {
        // An integer gets its top bit flipped.
        Depth::U8 | Depth::I8 => mapped(expected, |bits: u8| bits ^ (0x80 + variant)),
        Depth::U16 | Depth::I16 => mapped(expected, |bits: u16| bits ^ (0x8000 + u16::from(variant))),
        Depth::U32 | Depth::I32 => mapped(expected, |bits: u32| bits ^ ((1 << 31) + u32::from(variant))),
        Depth::U64 | Depth::I64 => mapped(expected, |bits: u64| bits ^ ((1 << 63) + u64::from(variant))),
        // A float becomes a NaN, and a NaN a huge number.
        Depth::F16 => mapped(expected, |bits: u16| {
            u16::from(variant) + if f16::from_bits(bits).is_nan() { 0x7ae0 } else { 0x7ee0 }
        }),
        Depth::F32 => mapped(expected, |bits: u32| {
            u32::from(variant) + if f32::from_bits(bits).is_nan() { 0x70ad_bee0 } else { 0x7fed_bee0 }
        }),
        Depth::F64 => mapped(expected, |bits: u64| {
            u64::from(variant) + if f64::from_bits(bits).is_nan() { 0x70ad_bee0 << 32 } else { 0x7ffd_bee0 << 32 }
        }),
    }
}

/// The image with the bits of each value changed.
fn mapped<Bits: bytemuck::Pod>(image: &Image, change: impl Fn(Bits) -> Bits) -> Image {
    let mut result = image.clone();
    for bits in bytemuck::cast_slice_mut(result.bytes_mut()) {
        *bits = change(*bits);
    }
    result
}

/// The outputs and taps in `contents`.
pub fn stages(plan: &Plan, contents: &[Bytes]) -> Images {
    let mut images = Images::new();
    for (memory, bytes) in plan.memory.iter().zip(contents) {
        if let Role::Stage { layout, .. } = memory.role {
            images.insert(memory.name.clone(), layout.read(&bytes[memory.guard..]));
        }
    }
    images
}

/// The bytes that a plan may change, counted from the start of the first guard band.
pub fn writable(memory: &Memory) -> Vec<Range<usize>> {
    match memory.role {
        Role::Input { .. } | Role::Constant(_) => Vec::new(),
        Role::Scratch => std::iter::once(memory.guard..memory.guard + memory.bytes).collect(),
        Role::Stage { layout: Layout { shape, offset, pitch }, written } => {
            let region = written.unwrap_or(shape.whole());
            let offset = memory.guard + offset + region.y * pitch + region.x * shape.pixel_bytes();
            Layout { shape: shape.with_size(region.width, region.height), offset, pitch }.rows().collect()
        }
    }
}

/// The bytes that are not writable.
fn protected(memory: &Memory) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for range in writable(memory) {
        ranges.push(start..range.start);
        start = range.end;
    }
    ranges.push(start..memory.guarded_bytes());
    ranges
}

/// The changes outside the writable bytes.
pub fn trespass(plan: &Plan, before: &[Bytes], after: &[Bytes]) -> Option<StrayWrite> {
    let mut first_change = None;
    let mut bytes = 0;
    for ((memory, before), after) in plan.memory.iter().zip(before).zip(after) {
        // Comparing whole ranges first is much faster, and they are almost always equal.
        let touched = protected(memory).into_iter().filter(|range| before[range.clone()] != after[range.clone()]);
        for at in touched.flatten().filter(|&at| before[at] != after[at]) {
            first_change
                .get_or_insert_with(|| format!("{}: {:#04x} became {:#04x}", place(memory, at), before[at], after[at]));
            bytes += 1;
        }
    }
    Some(StrayWrite { reason: format!("a stray write changed {} (bytes changed: {bytes})", first_change?), bytes })
}

/// Names a protected byte, which is counted from the start of the first guard band.
fn place(memory: &Memory, byte: usize) -> String {
    let name = &memory.name;
    let Some(at) = byte.checked_sub(memory.guard) else {
        return format!("the guard band before `{name}`, {} bytes ahead of its start", memory.guard - byte);
    };
    if at >= memory.bytes {
        return format!("the guard band after `{name}`, at byte {} past its end", at - memory.bytes + 1);
    }
    let Role::Stage { layout, written } = memory.role else {
        return format!("the read-only input `{name}`, at byte {at}");
    };
    let Some(in_rows) = at.checked_sub(layout.offset) else {
        return format!("the padding before the first pixel of `{name}`, at byte {at}");
    };
    let what = if written.is_some() { "pixels outside the result in" } else { "the row padding of" };
    format!("{what} `{name}`, at byte {} of row {}", in_rows % layout.pitch, in_rows / layout.pitch)
}
