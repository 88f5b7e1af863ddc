//! Commands on buffers. Offsets and lengths are odd wherever OpenCL allows it.

use super::writer::*;
use super::{Blocks, Ending, sub_buffers};
use crate::plan::calls::*;
use MemoryFlag::*;

pub const BLOCKS: Blocks = &[
    ("read", read),
    ("write", write),
    ("copy", copy),
    ("fill", fill),
    ("large", large),
    ("read_rect", read_rect),
    ("write_rect", write_rect),
    ("copy_rect", copy_rect),
    ("map", |writer| map(writer, &[ReadWrite])),
    ("map_allocated", |writer| map(writer, &[ReadWrite, AllocHostPointer])),
    ("copy_host_pointer", copy_host_pointer),
    ("use_host_pointer", |writer| use_host_pointer(writer, 0)),
    ("use_odd_host_pointer", |writer| use_host_pointer(writer, 1)),
    ("sub_buffer_transfers", sub_buffers::transfers),
    ("sub_buffer_copy", sub_buffers::copy),
    ("sub_buffer_fill", sub_buffers::fill),
    ("sub_buffer_rect_transfers", sub_buffers::rect_transfers),
    ("sub_buffer_rect_copy", sub_buffers::rect_copy),
    ("host_access", host_access),
    ("host_access_refusals", host_access_refusals),
];

const BYTES: usize = 1021;
/// Offsets and lengths, with a gap between any two. The last ends the buffer.
const SPANS: [(usize, usize); 8] = [(0, 1), (3, 2), (7, 7), (17, 33), (64, 64), (131, 259), (512, 255), (1000, 21)];

fn read(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    let pieces = writer.filled_output("pieces", BYTES + 4, 2);
    for (offset, bytes) in SPANS {
        writer.blocking(read_bytes(buffer, offset, bytes, pieces.plus(offset + 1)));
        let event = writer.after(&[], read_bytes(buffer, offset, bytes, pieces.plus(BYTES + 4 + offset)));
        writer.wait(event);
    }
    // These two end where their host memory does, so one byte more is an overrun.
    writer.show("aligned", buffer, 5, 333);
    let unaligned = writer.output_at("unaligned", 3, 333, 1);
    writer.blocking(read_bytes(buffer, 128, 333, unaligned));
    Ok(())
}

fn write(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    for (offset, bytes) in SPANS {
        writer.write(buffer, offset, bytes);
    }
    writer.show("blocking", buffer, 0, BYTES);
    for (offset, bytes) in SPANS {
        let host = writer.data(bytes);
        let event = writer.after(&[], write_bytes(buffer, offset, bytes, host));
        writer.wait(event);
        writer.reclaim(host, bytes);
    }
    writer.show("non_blocking", buffer, 0, BYTES);
    Ok(())
}

fn copy(writer: &mut Writer) -> Ending {
    let from = writer.buffer(BYTES + 6);
    let to = writer.buffer(BYTES);
    for (index, (offset, bytes)) in SPANS.into_iter().enumerate() {
        writer.enqueue(copy_bytes(from, offset + index % 4 * 2, to, offset, bytes));
    }
    writer.show("between_buffers", to, 0, BYTES);
    // The two ranges touch, and do not overlap.
    writer.enqueue(copy_bytes(from, 3, from, 304, 301));
    writer.show("within_a_buffer", from, 0, BYTES);
    Ok(())
}

/// One row for each size of pattern.
fn fill(writer: &mut Writer) -> Ending {
    const ROW: usize = 640;
    const PATTERN_SIZES: [usize; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
    let buffer = writer.buffer(ROW * PATTERN_SIZES.len());
    for (row, size) in PATTERN_SIZES.into_iter().enumerate() {
        let odd_count = (384 / size) | 1;
        writer.enqueue(fill_bytes(buffer, size, row * ROW + size, odd_count * size));
    }
    let rows = writer.output("rows", ROW, PATTERN_SIZES.len());
    writer.blocking(read_bytes(buffer, 0, ROW * PATTERN_SIZES.len(), rows));
    Ok(())
}

/// Drivers move a megabyte in other ways than a few bytes: in chunks, or by a kernel.
fn large(writer: &mut Writer) -> Ending {
    const ROW: usize = 2053;
    const ROWS: usize = 1031;
    const HALF: usize = (1 << 20) + 4099;
    let from = writer.buffer(ROW * ROWS + 9);
    let to = writer.buffer(ROW * ROWS + 9);
    writer.write(from, 3, HALF);
    writer.enqueue(copy_bytes(from, 1, to, 11, HALF + 6));
    writer.enqueue(fill_bytes(to, 2, HALF + 101, HALF - 1));
    let host = writer.output_at("dst", 1, ROW, ROWS);
    writer.blocking(read_bytes(to, 5, ROW * ROWS, host));
    Ok(())
}

/// Two boxes in memory of [`BYTES`] bytes that differ in origin and pitches.
struct Boxes {
    first: Corner,
    second: Corner,
    region: Triple,
}

/// With every pitch given, with none for slices, and with none at all on one side.
fn boxes() -> [Boxes; 3] {
    [
        Boxes { first: corner([3, 2, 1], 23, 23 * 7), second: corner([5, 1, 2], 19, 19 * 6), region: [11, 4, 3] },
        Boxes { first: corner([1, 21, 0], 31, 0), second: corner([2, 17, 0], 37, 0), region: [29, 5, 1] },
        Boxes { first: corner([4, 0, 10], 15, 15 * 6), second: corner([0, 2, 45], 0, 0), region: [7, 3, 1] },
    ]
}

fn read_rect(writer: &mut Writer) -> Ending {
    let object = writer.buffer(BYTES);
    let host = writer.filled_output("dst", BYTES, 1);
    for Boxes { first: in_buffer, second: on_host, region } in boxes() {
        let extent = Extent::Rect { in_buffer, on_host, region };
        writer.blocking(Command::Transfer { direction: Direction::ToHost, object, host, extent });
    }
    Ok(())
}

fn write_rect(writer: &mut Writer) -> Ending {
    let object = writer.buffer(BYTES);
    for Boxes { first: in_buffer, second: on_host, region } in boxes() {
        let host = writer.odd_data(BYTES);
        let extent = Extent::Rect { in_buffer, on_host, region };
        writer.blocking(Command::Transfer { direction: Direction::ToDevice, object, host, extent });
        writer.reclaim(host, BYTES);
    }
    writer.show("dst", object, 0, BYTES);
    Ok(())
}

fn copy_rect(writer: &mut Writer) -> Ending {
    let from = writer.buffer(BYTES);
    let to = writer.buffer(BYTES);
    for Boxes { first: from_corner, second: to_corner, region } in boxes() {
        writer.enqueue(Command::CopyRect { from, to, from_corner, to_corner, region });
    }
    writer.show("dst", to, 0, BYTES);
    Ok(())
}

fn map(writer: &mut Writer, flags: &[MemoryFlag]) -> Ending {
    let object = writer.new_buffer(flags, BYTES, None);
    writer.write(object, 0, BYTES);
    writer.mix(object, object, 1016);

    // Two maps at once, of which one does not block.
    let whole = writer.map(object, &[MapFlag::Read], 0, BYTES);
    let mapping = writer.new_id();
    let mapped =
        writer.after(&[], Command::MapBuffer { object, mapping, flags: vec![MapFlag::Read], offset: 37, bytes: 301 });
    writer.wait(mapped);
    show_mapping(writer, "read", object, mapping, 301);
    show_mapping(writer, "read_whole", object, whole, BYTES);

    // A map for writing has the latest bytes too, and keeps those that the host leaves alone.
    let untouched = writer.map(object, &[MapFlag::Write], 701, 99);
    show_mapping(writer, "before_writing", object, untouched, 99);
    let writes: [(&[MapFlag], usize); 3] =
        [(&[MapFlag::Write], 3), (&[MapFlag::Read, MapFlag::Write], 205), (&[MapFlag::Invalidate], 411)];
    for (flags, offset) in writes {
        let mapping = writer.map(object, flags, offset, 131);
        writer.write_mapping(mapping, 131);
        writer.unmap(object, mapping);
    }
    writer.mix(object, object, 1016);
    writer.show("written", object, 0, BYTES);
    Ok(())
}

/// Copies a mapped region into an output, and unmaps it.
pub fn show_mapping(writer: &mut Writer, name: &'static str, object: ObjectId, mapping: MappingId, bytes: usize) {
    let host = writer.output(name, bytes, 1);
    writer.read_mapping(mapping, host);
    writer.unmap(object, mapping);
}

fn copy_host_pointer(writer: &mut Writer) -> Ending {
    let kinds: [(&str, &[MemoryFlag]); 2] =
        [("copied", &[CopyHostPointer]), ("allocated_and_copied", &[AllocHostPointer, CopyHostPointer])];
    for (name, flags) in kinds {
        let host = writer.odd_data(BYTES);
        let buffer = writer.new_buffer(flags, BYTES, Some(host));
        writer.reclaim(host, BYTES);
        writer.show(name, buffer, 0, BYTES);
    }
    Ok(())
}

/// The kernel reads and writes bytes, so any address is aligned enough.
fn use_host_pointer(writer: &mut Writer, misalignment: usize) -> Ending {
    let part_offset = 1024usize.next_multiple_of(writer.device.base_alignment.max(1));
    let bytes = part_offset + 256;
    let host = writer.data(misalignment + bytes).plus(misalignment);
    let buffer = writer.new_buffer(&[UseHostPointer], bytes, Some(host));
    writer.mix(buffer, buffer, 1016);
    let mapping = writer.map(buffer, &[MapFlag::Read], 37, 901);
    writer.expect(Rule::MappedAt { mapping, place: host.plus(37), row_pitch: None });
    show_mapping(writer, "mapped", buffer, mapping, 901);

    writer.write(buffer, part_offset, 256);
    let part = writer.sub_buffer(buffer, part_offset, 256);
    let mapping = writer.map(part, &[MapFlag::Write], 5, 99);
    writer.expect(Rule::MappedAt { mapping, place: host.plus(part_offset + 5), row_pitch: None });
    writer.write_mapping(mapping, 99);
    writer.unmap(part, mapping);
    writer.mix(part, part, 256);
    writer.show("sub_buffer", buffer, part_offset, 256);
    Ok(())
}

/// The flags restrict the host. Kernels, copies and fills must still work.
fn host_access(writer: &mut Writer) -> Ending {
    const LENGTH: usize = 256;
    let host = writer.data(LENGTH);
    let hidden = writer.new_buffer(&[ReadOnly, CopyHostPointer, HostNoAccess], LENGTH, Some(host));
    writer.reclaim(host, LENGTH);
    let inbox = writer.new_buffer(&[ReadOnly, HostWriteOnly], LENGTH, None);
    let outbox = writer.new_buffer(&[WriteOnly, HostReadOnly], LENGTH, None);
    writer.mix(hidden, outbox, LENGTH);
    writer.show("from_no_access", outbox, 0, LENGTH);

    writer.write(inbox, 0, LENGTH);
    writer.mix(inbox, outbox, LENGTH);
    writer.enqueue(copy_bytes(hidden, 3, outbox, 101, 51));
    writer.enqueue(fill_bytes(outbox, 2, 202, 14));
    let mapping = writer.map(outbox, &[MapFlag::Read], 0, LENGTH);
    show_mapping(writer, "from_write_only", outbox, mapping, LENGTH);
    Ok(())
}

fn host_access_refusals(writer: &mut Writer) -> Ending {
    const LENGTH: usize = 64;
    let rows = writer.output("unchanged", LENGTH, 3);
    let visible = writer.buffer(LENGTH);
    for (row, flag) in [HostReadOnly, HostWriteOnly, HostNoAccess].into_iter().enumerate() {
        let host = writer.data(LENGTH);
        let object = writer.new_buffer(&[CopyHostPointer, flag], LENGTH, Some(host));
        let spare = writer.data(LENGTH);
        let mut forbidden = Vec::new();
        let mut map =
            |flag| Command::MapBuffer { object, mapping: writer.new_id(), flags: vec![flag], offset: 0, bytes: LENGTH };
        if flag != HostReadOnly {
            forbidden.extend([read_bytes(object, 0, LENGTH, spare), map(MapFlag::Read)]);
        }
        if flag != HostWriteOnly {
            forbidden.extend([write_bytes(object, 0, LENGTH, spare), map(MapFlag::Write)]);
        }
        for command in forbidden {
            writer.expect(Rule::Refused(writer.as_blocking(command)));
        }
        writer.enqueue(copy_bytes(object, 0, visible, 0, LENGTH));
        writer.blocking(read_bytes(visible, 0, LENGTH, rows.plus(row * LENGTH)));
    }
    Ok(())
}
