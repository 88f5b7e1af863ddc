//! What memory holds before a plan runs, and which of it the plan had no right to change.

use super::Subject;
use crate::ops::Images;
use crate::pixels::pattern::random;
use crate::pixels::{Depth, Image, Layout};
use crate::plan::{Bytes, Memory, Plan, Role};
use std::ops::Range;

/// Fills each memory object with poison that depends on `salt`, and then with its data.
pub fn before(plan: &Plan, subject: &Subject, salt: u64) -> Vec<Bytes> {
    let fill = |(index, memory): (usize, &Memory)| {
        // No zero byte, which a constant border or a stray write of 0 could hide behind. The length is prime.
        let tile: Vec<u8> = (0..509).map(|i| (random(salt, (index * 509 + i) as u64) % 255) as u8 + 1).collect();
        let mut bytes = tile.repeat(memory.guarded_bytes().div_ceil(tile.len()));
        bytes.truncate(memory.guarded_bytes());
        let data = &mut bytes[memory.guard..][..memory.bytes];
        match &memory.role {
            Role::Input { layout, cropped: true } => layout.write(&subject.inputs[&memory.name].cropped(), data),
            Role::Input { layout, cropped: false } => layout.write(&subject.inputs[&memory.name].parent, data),
            Role::Stage { layout, written: None } => match subject.starts.get(&memory.name) {
                Some(start) => layout.write(start, data),
                None => layout.write(&poison(subject.expected(&memory.name), salt), data),
            },
            Role::Stage { layout, written: Some(region) } => {
                let mut image = subject.expected(&memory.name).clone();
                image.paste(&poison(&image.crop(*region), salt), region.x, region.y);
                layout.write(&image, data);
            }
            Role::Constant(constant) => data.copy_from_slice(constant),
            Role::Scratch => {}
        }
        Bytes::from(bytes)
    };
    plan.memory.iter().enumerate().map(fill).collect()
}

/// Values as far from the expected ones as the depth allows. Consecutive salts give different ones everywhere.
fn poison(expected: &Image, salt: u64) -> Image {
    fn each<T: crate::pixels::Sample>(image: &Image, change: impl Fn(T) -> T + Sync) -> Image {
        Image::from_rows(image.shape(), |y, out: &mut [T]| {
            out.iter_mut().zip(image.row(y)).for_each(|(out, v)| *out = change(*v))
        })
    }
    let low = (salt % 4) as u8;
    match expected.shape().depth {
        Depth::U8 => each(expected, |v: u8| v ^ 0x80 ^ low),
        Depth::I8 => each(expected, |v: i8| v ^ i8::MIN ^ low as i8),
        Depth::U16 => each(expected, |v: u16| v ^ 0x8000 ^ u16::from(low)),
        Depth::I16 => each(expected, |v: i16| v ^ i16::MIN ^ i16::from(low)),
        Depth::I32 => each(expected, |v: i32| v ^ i32::MIN ^ i32::from(low)),
        Depth::U32 => each(expected, |v: u32| v ^ 1 << 31 ^ u32::from(low)),
        Depth::I64 => each(expected, |v: i64| v ^ i64::MIN ^ i64::from(low)),
        Depth::U64 => each(expected, |v: u64| v ^ 1 << 63 ^ u64::from(low)),
        Depth::F16 => each(expected, |v: half::f16| {
            half::f16::from_bits(if v.is_nan() { 0x7ae0 } else { 0x7ee0 } | u16::from(low))
        }),
        Depth::F32 => {
            each(expected, |v: f32| f32::from_bits(if v.is_nan() { 0x70ad_bee0 } else { 0x7fed_bee0 } | u32::from(low)))
        }
        Depth::F64 => each(expected, |v: f64| {
            f64::from_bits(if v.is_nan() { 0x70ad_bee0 << 32 } else { 0x7ffd_bee0 << 32 } | u64::from(low))
        }),
    }
}

/// The outputs and taps in `contents`.
pub fn stages(plan: &Plan, contents: &[Bytes]) -> Images {
    let read = |(memory, bytes): (&Memory, &Bytes)| match memory.role {
        Role::Stage { layout, .. } => Some((memory.name.clone(), layout.read(&bytes[memory.guard..]))),
        _ => None,
    };
    plan.memory.iter().zip(contents).filter_map(read).collect()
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

/// Describes the first change outside the writable bytes.
pub fn trespass(plan: &Plan, before: &[Bytes], after: &[Bytes]) -> Option<String> {
    plan.memory.iter().zip(before.iter().zip(after)).find_map(|(memory, (before, after))| {
        let writable = writable(memory);
        let starts = [0].into_iter().chain(writable.iter().map(|range| range.end));
        let gaps = starts.zip(writable.iter().map(|range| range.start).chain([before.len()]));
        let touched = gaps.filter(|&(start, end)| before[start..end] != after[start..end]);
        let mut changed = touched.flat_map(|(start, end)| start..end).filter(|&at| before[at] != after[at]);
        let (first, name) = (changed.next()?, &memory.name);
        let place = match (first.checked_sub(memory.guard), &memory.role) {
            (None, _) => format!("the guard band before `{name}`, {} bytes ahead of its start", memory.guard - first),
            (Some(at), _) if at >= memory.bytes => {
                format!("the guard band after `{name}`, at byte {} past its end", at - memory.bytes + 1)
            }
            (Some(at), Role::Stage { layout, .. }) if at < layout.offset => {
                format!("the padding before the first pixel of `{name}`, at byte {at}")
            }
            (Some(at), Role::Stage { layout, written }) => {
                let (row, byte) = ((at - layout.offset) / layout.pitch, (at - layout.offset) % layout.pitch);
                let what = if written.is_some() { "pixels outside the result in" } else { "the row padding of" };
                format!("{what} `{name}`, at byte {byte} of row {row}")
            }
            (Some(at), _) => format!("the read-only input `{name}`, at byte {at}"),
        };
        Some(format!(
            "a stray write changed {place}: {:#04x} became {:#04x} (bytes changed: {})",
            before[first],
            after[first],
            changed.count() + 1
        ))
    })
}
