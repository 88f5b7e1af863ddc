//! Commands on sub-buffers. What they did is read through the parent.

use super::Ending;
use super::writer::*;
use crate::plan::calls::*;

const BYTES: usize = 403;
/// How much of the parent is shown on either side.
const MARGIN: usize = 16;

/// A sub-buffer, and where it lies in its parent.
#[derive(Clone, Copy)]
pub struct Window {
    pub part: ObjectId,
    parent: ObjectId,
    offset: usize,
    bytes: usize,
}

impl Window {
    /// Sub-buffers of one parent, full of data. The first has the least offset that the device allows.
    pub fn several<const N: usize>(writer: &mut Writer, bytes: usize) -> [Window; N] {
        let alignment = writer.device.base_alignment.max(MARGIN);
        let stride = (bytes + 2 * MARGIN).next_multiple_of(alignment);
        let parent = writer.buffer(alignment + N * stride);
        std::array::from_fn(|index| {
            let offset = alignment + index * stride;
            // Written again, so that what is shown does not depend on the alignment.
            writer.write(parent, offset - MARGIN, bytes + 2 * MARGIN);
            Window { part: writer.sub_buffer(parent, offset, bytes), parent, offset, bytes }
        })
    }

    pub fn show(self, writer: &mut Writer, name: &'static str) {
        writer.show(name, self.parent, self.offset - MARGIN, self.bytes + 2 * MARGIN);
    }
}

pub fn transfers(writer: &mut Writer) -> Ending {
    let [first, second] = Window::several(writer, BYTES);
    writer.show("read", first.part, 3, 399);
    writer.write(first.part, 1, 41);
    writer.mix(first.part, second.part, 96);
    let mapping = writer.map(second.part, &[MapFlag::Write], 151, 33);
    writer.write_mapping(mapping, 33);
    writer.unmap(second.part, mapping);
    first.show(writer, "first");
    second.show(writer, "second");
    Ok(())
}

pub fn copy(writer: &mut Writer) -> Ending {
    let [from, to] = Window::several(writer, BYTES);
    // The offsets overlap, and the bytes do not.
    writer.enqueue(copy_bytes(from.part, 5, to.part, 11, 301));
    to.show(writer, "dst");
    Ok(())
}

pub fn fill(writer: &mut Writer) -> Ending {
    let [window] = Window::several(writer, BYTES);
    writer.enqueue(fill_bytes(window.part, 4, 52, 28));
    window.show(writer, "dst");
    Ok(())
}

pub fn rect_transfers(writer: &mut Writer) -> Ending {
    let [from, to] = Window::several(writer, BYTES);
    let extent =
        Extent::Rect { in_buffer: corner([2, 16, 0], 13, 0), on_host: corner([0; 3], 0, 0), region: [7, 3, 1] };
    let host = writer.output("read", 7, 3);
    writer.blocking(Command::Transfer { direction: Direction::ToHost, object: from.part, host, extent });
    writer.blocking(Command::Transfer { direction: Direction::ToDevice, object: to.part, host, extent });
    to.show(writer, "written");
    Ok(())
}

pub fn rect_copy(writer: &mut Writer) -> Ending {
    let [from, to] = Window::several(writer, BYTES);
    let from_corner = corner([1, 1, 0], 13, 0);
    let to_corner = corner([2, 16, 0], 13, 0);
    writer.enqueue(Command::CopyRect { from: from.part, to: to.part, from_corner, to_corner, region: [7, 3, 1] });
    to.show(writer, "dst");
    Ok(())
}
