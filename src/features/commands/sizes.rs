//! The largest images, and offsets that 32 bits cannot hold. Only a few patches of each object are touched.

use super::buffers::show_mapping;
use super::images::{BYTES_RGBA, texel_transfer};
use super::model::Kernel;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::calls::*;
use crate::plan::{Launch, Skip, Texture};

pub const BLOCKS: Blocks = &[
    ("widest_image", |writer| image(writer, [writer.device.max_image_size[0], 16])),
    ("tallest_image", |writer| image(writer, [32, writer.device.max_image_size[1]])),
    ("largest_image", |writer| image(writer, writer.device.max_image_size)),
    ("past_2_gib", |writer| buffer(writer, 1 << 31)),
    ("past_4_gib", |writer| buffer(writer, 1 << 32)),
    ("ids_past_2_gib", |writer| global_ids(writer, 1 << 31)),
    ("ids_past_4_gib", |writer| global_ids(writer, 1 << 32)),
];
const PATCH_BYTES: usize = 512;

/// Other programs need some of the device's memory too.
fn needs_room(writer: &Writer, bytes: u64) -> Ending {
    let device = writer.device;
    if bytes > device.max_allocation.min(device.global_bytes / 2) || usize::try_from(bytes).is_err() {
        return Err(Skip::optional(format!("the device has no room for an object of {} MiB", bytes >> 20)));
    }
    Ok(())
}

/// A patch in each corner. The last is changed by every command, and a wrong address would hit another.
fn image(writer: &mut Writer, [width, height]: [usize; 2]) -> Ending {
    const PATCH: Triple = [8, 4, 1];
    if width < 2 * PATCH[0] || height < 2 * PATCH[1] {
        return Err(Skip::optional("the device has no images"));
    }
    let texture = Texture::flat(BYTES_RGBA, width, height);
    needs_room(writer, 4 * width as u64 * height as u64)?;
    let object = writer.new_image(NewImage::of(texture));
    let [right, bottom] = [width - PATCH[0], height - PATCH[1]];
    let corners = [[0, 0, 0], [right, 0, 0], [0, bottom, 0], [right, bottom, 0]];
    for origin in corners {
        writer.write_texels(object, texture, origin, PATCH);
    }
    let (from_origin, to_origin) = ([right, 1, 0], [right + 1, bottom, 0]);
    writer.enqueue(Command::CopyImage { from: object, to: object, from_origin, to_origin, region: [3, 2, 1] });
    let origin = [width - 3, height - 2, 0];
    writer.enqueue(Command::FillImage { object, colour: [1, 2, 3, 4], origin, region: [3, 1, 1] });

    let patch_bytes = 4 * PATCH[0] * PATCH[1];
    let host = writer.output("corners", patch_bytes, corners.len());
    for (row, origin) in corners.into_iter().enumerate() {
        writer.blocking(texel_transfer(Direction::ToHost, object, origin, PATCH, host.plus(row * patch_bytes)));
    }
    writer.show_to_kernel("seen_by_a_kernel", Kernel::ReadTexels, object, corners[3], PATCH);
    Ok(())
}

/// Every command works just past the boundary. An offset that lost its high bit would land at the start.
fn buffer(writer: &mut Writer, boundary: u64) -> Ending {
    const BEFORE: usize = 64;
    needs_room(writer, boundary + PATCH_BYTES as u64)?;
    let boundary = boundary as usize;
    let object = writer.new_buffer(&[MemoryFlag::ReadWrite], boundary + PATCH_BYTES, None);
    writer.write(object, 0, PATCH_BYTES);
    writer.write(object, boundary - BEFORE, BEFORE + PATCH_BYTES);

    writer.write(object, boundary + 3, 21);
    writer.enqueue(fill_bytes(object, 4, boundary + 28, 20));
    writer.enqueue(copy_bytes(object, 5, object, boundary + 51, 23));
    writer.enqueue(copy_bytes(object, boundary + 77, object, 401, 23));
    let host = writer.data(15);
    let in_buffer = corner([101, boundary / 128, 0], 128, 0);
    let extent = Extent::Rect { in_buffer, on_host: corner([0; 3], 0, 0), region: [5, 3, 1] };
    writer.blocking(Command::Transfer { direction: Direction::ToDevice, object, host, extent });
    let mapping = writer.map(object, &[MapFlag::Read], boundary + 1, 99);
    show_mapping(writer, "mapped", object, mapping, 99);

    let part = writer.sub_buffer(object, boundary, PATCH_BYTES);
    writer.mix(part, part, 16);

    writer.show("start", object, 0, PATCH_BYTES);
    writer.show("boundary", object, boundary - BEFORE, BEFORE + PATCH_BYTES);
    Ok(())
}

/// A kernel's global ids start at `offset`, and lead it to the end of a buffer of 4 GiB. Ids that are cut to a signed
/// 32 bits lead to its start, and so stay in bounds.
fn global_ids(writer: &mut Writer, offset: u64) -> Ending {
    const END: u64 = 1 << 32;
    needs_room(writer, END + PATCH_BYTES as u64)?;
    let [end, offset] = [END as usize, offset as usize];
    let object = writer.new_buffer(&[MemoryFlag::ReadWrite], end + PATCH_BYTES, None);
    writer.write(object, 0, PATCH_BYTES);
    writer.write(object, end, PATCH_BYTES);
    let part = writer.sub_buffer(object, end - offset, offset + PATCH_BYTES);
    let launch = writer.mix_launch(part, part, 64, 7);
    writer.launch(Kernel::Mix, Launch { offset: Some(vec![offset + 400]), ..launch });
    writer.show("start", object, 0, PATCH_BYTES);
    writer.show("end", object, end, PATCH_BYTES);
    Ok(())
}
