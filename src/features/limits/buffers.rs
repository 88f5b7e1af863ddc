//! Buffers of every size, and each command on pieces of every size.

use super::patterns::{BLANK, Data};
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::Direction::{ToDevice, ToHost};
use crate::plan::calls::*;
use crate::plan::{Arg, Limit};
use std::ops::Range;

pub const BLOCKS: Blocks = &[
    ("write", |writer| write(writer, "a blocking write", |writer, command| writer.blocking(command))),
    ("write_later", |writer| write(writer, "a non-blocking write", |writer, command| writer.enqueue(command))),
    ("read", |writer| read(writer, "a blocking read", |writer, command| writer.blocking(command))),
    ("read_later", |writer| read(writer, "a non-blocking read", |writer, command| writer.complete(command))),
    ("copy", copy),
    ("fill_1", |writer| fill(writer, 1)),
    ("fill_4", |writer| fill(writer, 4)),
    ("fill_128", |writer| fill(writer, 128)),
    ("map_read", map_read),
    ("map_write", |writer| map_write(writer, MapFlag::Write)),
    ("map_invalidate", |writer| map_write(writer, MapFlag::Invalidate)),
    ("sub_buffers", sub_buffers),
    ("allocate", |writer| allocate(writer, MemoryFlag::ReadWrite)),
    ("alloc_host_pointer", |writer| allocate(writer, MemoryFlag::AllocHostPointer)),
    ("copy_host_pointer", |writer| allocate(writer, MemoryFlag::CopyHostPointer)),
    ("use_host_pointer", |writer| allocate(writer, MemoryFlag::UseHostPointer)),
    ("many_buffers", many_buffers),
];

/// The least number of bytes between two pieces.
const GAP: usize = 3;
/// What one item of `flip_bytes` takes.
const ITEM_BYTES: usize = 16;

type Piece = Range<usize>;

/// Pieces of every size, at multiples of `unit`. Those of one round lie side by side in the buffer, the largest first,
/// so the small ones have large offsets.
fn rounds(writer: &Writer, unit: usize) -> Vec<Vec<Piece>> {
    let total = writer.budget.bytes;
    let gap = GAP.next_multiple_of(unit);
    let mut sizes = writer.budget.multiples_up_to(total - 2 * gap, unit);
    if !writer.budget.is_quick() {
        sizes.insert(0, 1 << total.ilog2());
    }
    let mut rounds: Vec<Vec<Piece>> = Vec::new();
    for bytes in sizes.into_iter().rev() {
        let start_in = |round: &[Piece]| round.last().map_or(0, |last| last.end + gap);
        match rounds.iter_mut().find(|round| start_in(round) + bytes <= total) {
            Some(round) => round.push(start_in(round)..start_in(round) + bytes),
            None => {
                // A round size at the very start is what a fast path looks for.
                let start = if bytes.is_power_of_two() { 0 } else { gap };
                rounds.push(Vec::from_iter(std::iter::once(start..start + bytes)));
            }
        }
    }
    rounds
}

fn describe(action: &str, piece: &Piece) -> String {
    format!("{action} of {} bytes at offset {}", piece.len(), piece.start)
}

/// `store` changes a piece of a blank buffer, and returns what that should now hold. All else must stay blank.
fn check_stores(
    writer: &mut Writer,
    action: &str,
    unit: usize,
    store: impl Fn(&mut Writer, ObjectId, Piece) -> Data,
) -> Ending {
    writer.budget.needs_room()?;
    let total = writer.budget.bytes;
    let blank = writer.host.blank();
    let object = writer.new_buffer(MemoryFlag::ReadWrite, total, None);
    for round in rounds(writer, unit) {
        writer.put(object, blank, total);
        let stored = Vec::from_iter(round.iter().map(|piece| store(writer, object, piece.clone())));
        let mut checked = 0;
        for (piece, data) in round.into_iter().zip(stored) {
            let subject = describe(action, &piece);
            writer.expect_in_buffer(object, piece.clone(), data, &subject);
            writer.expect_in_buffer(object, checked..piece.start, blank, &format!("the bytes before {subject}"));
            writer.reach(Limit::Allocation, piece.len());
            checked = piece.end;
        }
        writer.expect_in_buffer(object, checked..total, blank, &format!("the bytes after {action}"));
    }
    Ok(())
}

/// `load` brings a piece of a buffer to the host, and must leave the bytes after it alone.
fn check_loads(writer: &mut Writer, action: &str, load: impl Fn(&mut Writer, ObjectId, Piece, Place)) -> Ending {
    const MARGIN: usize = 64;
    writer.budget.needs_room()?;
    let data = writer.host.noise();
    let blank = writer.host.blank();
    let object = writer.buffer_of(data, writer.budget.bytes);
    for piece in rounds(writer, 1).concat() {
        let subject = describe(action, &piece);
        let host = writer.host.room_for_whole(piece.len() + MARGIN);
        writer.call(Call::Reclaim { place: host, bytes: piece.len() + MARGIN });
        load(writer, object, piece.clone(), host);
        writer.expect_on_host(host, piece.len(), data.skip(piece.start), &subject);
        writer.expect_on_host(host.plus(piece.len()), MARGIN, blank, &format!("the host's bytes after {subject}"));
        writer.reach(Limit::Allocation, piece.len());
    }
    Ok(())
}

fn write(writer: &mut Writer, action: &str, submit: fn(&mut Writer, Command)) -> Ending {
    check_stores(writer, action, 1, |writer, object, piece| {
        let data = writer.host.noise();
        let host = writer.host.place_of(data, piece.len());
        submit(writer, transfer(ToDevice, object, piece, host));
        data
    })
}

fn read(writer: &mut Writer, action: &str, submit: fn(&mut Writer, Command)) -> Ending {
    check_loads(writer, action, |writer, object, piece, host| submit(writer, transfer(ToHost, object, piece, host)))
}

fn copy(writer: &mut Writer) -> Ending {
    let total = writer.budget.bytes;
    let data = writer.host.noise();
    let from = writer.buffer_of(data, total);
    check_stores(writer, "a copy", 1, |writer, to, piece| {
        // Small pieces come from near the start and go near the end, or the other way round.
        let from_offset = if piece.len().is_multiple_of(2) { total - piece.len() } else { total - piece.end };
        writer.complete(Command::CopyBuffer { from, to, from_offset, to_offset: piece.start, bytes: piece.len() });
        data.skip(from_offset)
    })
}

fn fill(writer: &mut Writer, pattern_bytes: usize) -> Ending {
    let noise = writer.host.noise();
    let pattern = writer.host.bytes_of(noise, pattern_bytes);
    check_stores(writer, "a fill", pattern_bytes, |writer, object, piece| {
        let (offset, bytes) = (piece.start, piece.len());
        writer.complete(Command::FillBuffer { object, pattern: pattern.clone(), offset, bytes });
        writer.host.repeated(&pattern)
    })
}

fn map(object: ObjectId, flag: MapFlag, piece: Piece) -> impl Fn(MappingId) -> Command {
    move |mapping| Command::MapBuffer { object, mapping, flags: vec![flag], offset: piece.start, bytes: piece.len() }
}

fn map_read(writer: &mut Writer) -> Ending {
    check_loads(writer, "a map", |writer, object, piece, host| {
        writer.through_mapping(object, map(object, MapFlag::Read, piece), ToHost, host);
    })
}

fn map_write(writer: &mut Writer, flag: MapFlag) -> Ending {
    check_stores(writer, "a write through a map", 1, |writer, object, piece| {
        let data = writer.host.noise();
        let host = writer.host.place_of(data, piece.len());
        writer.through_mapping(object, map(object, flag, piece), ToDevice, host);
        data
    })
}

/// Has a kernel invert the first bytes of a buffer.
fn flip(writer: &mut Writer, object: ObjectId, bytes: usize) {
    let program = writer.program("items.cl");
    writer.run(program, "flip_bytes", bytes.div_ceil(ITEM_BYTES), vec![Arg::Memory(object), wide(bytes)]);
}

/// The largest starts at the least offset that the device allows.
fn sub_buffers(writer: &mut Writer) -> Ending {
    let alignment = writer.device.base_alignment.max(1);
    writer.reach(Limit::BaseAlignment, 8 * alignment);
    check_stores(writer, "a kernel's work on a sub-buffer", alignment, |writer, parent, piece| {
        let object = writer.new_object(0);
        let (offset, bytes) = (piece.start, piece.len());
        writer.call(Call::CreateSubBuffer { object, flags: Vec::new(), parent, offset, bytes });
        flip(writer, object, bytes);
        writer.release(object);
        writer.host.repeated(&[!BLANK])
    })
}

/// A buffer of each size, of which a kernel reads and writes every byte.
fn allocate(writer: &mut Writer, flag: MemoryFlag) -> Ending {
    writer.budget.needs_room()?;
    for bytes in writer.budget.sizes_up_to(writer.budget.bytes) {
        let data = writer.host.noise();
        let object = if matches!(flag, MemoryFlag::CopyHostPointer | MemoryFlag::UseHostPointer) {
            let host = writer.host.room_for_whole(bytes);
            writer.copy_on_host(data, host, bytes);
            writer.new_buffer(flag, bytes, Some(host))
        } else {
            let object = writer.new_buffer(flag, bytes, None);
            writer.put(object, data, bytes);
            object
        };
        flip(writer, object, bytes);
        let flipped = writer.host.inverted(data);
        writer.expect_in_buffer(object, 0..bytes, flipped, &format!("a kernel's work on a buffer of {bytes} bytes"));
        writer.call(Call::Finish(MAIN_QUEUE));
        writer.release(object);
        writer.reach(Limit::Allocation, bytes);
    }
    Ok(())
}

/// All are written before any is read, so two that share memory show.
fn many_buffers(writer: &mut Writer) -> Ending {
    let budget = writer.budget;
    budget.needs_room()?;
    let count = match budget.is_quick() {
        true if budget.is_simulator => 257,
        true => 4097,
        false => 65537,
    };
    // Nothing promises that all of the memory is free.
    let total = if budget.is_edge() { writer.limit(Limit::GlobalMemory) / 2 } else { budget.bytes };
    let bytes = (total / count).max(1);
    let mut buffers = Vec::new();
    for _ in 0..count {
        let data = writer.host.noise();
        let object = writer.new_buffer(MemoryFlag::ReadWrite, bytes, None);
        let host = writer.host.place_of(data, bytes);
        writer.enqueue(transfer(ToDevice, object, 0..bytes, host));
        buffers.push((object, data));
    }
    for (index, (object, data)) in buffers.into_iter().enumerate() {
        writer.expect_in_buffer(object, 0..bytes, data, &format!("buffer {} of {count}", index + 1));
    }
    writer.reach(Limit::GlobalMemory, count * bytes);
    Ok(())
}
