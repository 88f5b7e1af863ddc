//! Small images whose texels lie far apart on the host, or far into a buffer.

use super::Ending;
use super::image_shapes::*;
use super::writer::*;
use crate::plan::ImageAccess::ReadOnly;
use crate::plan::Skip;
use crate::plan::calls::*;

/// Two rows in each of two slices, or of one.
fn small_shape(writer: &Writer, kind: Kind) -> Result<ImageShape, Skip> {
    needs_images(writer, kind)?;
    writer.budget.needs_room()?;
    let slices = match kind {
        Kind::Image2d => 1,
        Kind::Image3d | Kind::Array2d => 2,
        _ => return Err(Skip::not_applicable("the block needs an image with rows")),
    };
    Ok(ImageShape { kind, format: NARROW, size: [3, 2, slices] })
}

/// A write and a read with each row pitch. A slice is three rows long.
pub fn host_pitches(writer: &mut Writer, kind: Kind) -> Ending {
    let shape = small_shape(writer, kind)?;
    let [width, rows, slices] = shape.size;
    let texel_bytes = shape.format.texel_bytes();
    let row_bytes = width * texel_bytes;
    let image = writer.blank_image(shape, ReadOnly);
    let rows_spanned = (slices - 1) * (rows + 1) + rows - 1;
    for row in writer.budget.multiples_up_to((writer.budget.bytes - row_bytes) / rows_spanned, texel_bytes) {
        let slice = (rows + 1) * row;
        let pitches = Pitches { row, slice: if slices > 1 { slice } else { 0 } };
        let extent = Extent::Texels { origin: [0; 3], region: shape.size, pitches };
        let starts = Vec::from_iter((0..rows * slices).map(|index| index / rows * slice + index % rows * row));
        let host = writer.host.room_for_whole(rows_spanned * row + row_bytes);
        let row_of = |index: usize| host.plus(starts[index]);

        let data = writer.host.noise();
        for index in 0..starts.len() {
            writer.copy_on_host(data.skip(index * row_bytes), row_of(index), row_bytes);
        }
        writer.blocking(Command::Transfer { direction: Direction::ToDevice, object: image.object, host, extent });
        writer.expect_in_image(image, shape.whole(), data, &format!("a write with a row pitch of {row}"));

        for index in 0..starts.len() {
            writer.call(Call::Reclaim { place: row_of(index), bytes: row_bytes });
        }
        writer.blocking(Command::Transfer { direction: Direction::ToHost, object: image.object, host, extent });
        for index in 0..starts.len() {
            let subject = format!("row {index} of a read with a row pitch of {row}");
            writer.expect_on_host(row_of(index), row_bytes, data.skip(index * row_bytes), &subject);
        }
    }
    Ok(())
}

/// A copy from each offset of one buffer, and a copy to that offset of another.
pub fn buffer_offsets(writer: &mut Writer, kind: Kind) -> Ending {
    let shape = small_shape(writer, kind)?;
    let bytes = shape.bytes_of(shape.whole());
    let first = writer.host.noise();
    let source = writer.buffer_of(first, writer.budget.bytes);
    let target = writer.blank_buffer(writer.budget.bytes);
    for offset in writer.budget.multiples_up_to(writer.budget.bytes - bytes, shape.format.texel_bytes()) {
        let copy_with = |image: ImageObject, buffer: ObjectId| ImageCopy {
            image: image.object,
            origin: [0; 3],
            region: shape.size,
            buffer,
            offset,
        };
        let image = writer.blank_image(shape, ReadOnly);
        writer.complete(Command::BufferToImage(copy_with(image, source)));
        writer.expect_in_image(image, shape.whole(), first.skip(offset), &format!("a copy from offset {offset}"));
        writer.release_image(image);

        let data = writer.host.noise();
        let image = writer.image_of(data, shape, ReadOnly);
        writer.complete(Command::ImageToBuffer(copy_with(image, target)));
        writer.expect_in_buffer(target, offset..offset + bytes, data, &format!("a copy to offset {offset}"));
        writer.release_image(image);
    }
    Ok(())
}
