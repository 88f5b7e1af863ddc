//! Each command for images, on all of an image and then on its last texel.

use super::image_shapes::*;
use super::patterns::Data;
use super::writer::*;
use super::{Ending, image_offsets};
use crate::plan::ImageAccess::{ReadOnly, WriteOnly};
use crate::plan::calls::Direction::{ToDevice, ToHost};
use crate::plan::calls::*;
use crate::plan::{Arg, Format, ImageAccess, Sampler, Skip, args};

type Block = fn(&mut Writer, Kind) -> Ending;

/// A kernel takes its time for each texel, so its large image has wide ones. Samples take longer still, and get none.
pub const BLOCKS: &[(&str, Block)] = &[
    ("write", |writer, kind| check_stores(writer, kind, Some(NARROW), ReadOnly, "a write to", write)),
    ("fill", |writer, kind| check_stores(writer, kind, Some(NARROW), ReadOnly, "a fill of", fill)),
    ("copy_to", |writer, kind| check_stores(writer, kind, Some(WIDE), ReadOnly, "a copy to", copy_to)),
    ("from_buffer", |writer, kind| {
        check_stores(writer, kind, Some(NARROW), ReadOnly, "a buffer's copy to", from_buffer)
    }),
    ("map_write", |writer, kind| {
        check_stores(writer, kind, Some(NARROW), ReadOnly, "a write through a map of", map_write)
    }),
    ("kernel_write", kernel_writes),
    ("read", |writer, kind| check_loads(writer, kind, Some(NARROW), "a read of", read)),
    ("copy_from", |writer, kind| check_loads(writer, kind, Some(NARROW), "a copy of", copy_from)),
    ("to_buffer", |writer, kind| check_loads(writer, kind, Some(NARROW), "a buffer's copy of", to_buffer)),
    ("map_read", |writer, kind| check_loads(writer, kind, Some(NARROW), "a map of", map_read)),
    ("kernel_read", |writer, kind| check_loads(writer, kind, Some(WIDE), "a kernel's reads of", kernel_read)),
    ("kernel_sample", kernel_samples),
    ("copy_host_pointer", |writer, kind| from_host_pointer(writer, kind, MemoryFlag::CopyHostPointer)),
    ("use_host_pointer", |writer, kind| from_host_pointer(writer, kind, MemoryFlag::UseHostPointer)),
    ("host_pitches", image_offsets::host_pitches),
    ("buffer_offsets", image_offsets::buffer_offsets),
];

/// Changes a span of an image, and returns what that should now hold.
type Store = fn(&mut Writer, ImageObject, Span) -> Data;
/// Takes a span out of an image, and expects the data.
type Load = fn(&mut Writer, ImageObject, Span, Data, &str);

fn check_stores(
    writer: &mut Writer,
    kind: Kind,
    bulk: Option<Format>,
    access: ImageAccess,
    action: &str,
    store: Store,
) -> Ending {
    for shape in shapes(writer, kind, bulk)? {
        let image = writer.blank_image(shape, access);
        for span in [shape.whole(), shape.last_texel()] {
            let data = store(writer, image, span);
            writer.expect_in_image(image, span, data, &shape.describe(action, span));
        }
        writer.release_image(image);
    }
    Ok(())
}

fn check_loads(writer: &mut Writer, kind: Kind, bulk: Option<Format>, action: &str, load: Load) -> Ending {
    for shape in shapes(writer, kind, bulk)? {
        let data = writer.host.noise();
        let image = writer.image_of(data, shape, ReadOnly);
        for span in [shape.whole(), shape.last_texel()] {
            load(writer, image, span, data.skip(shape.offset_of(span)), &shape.describe(action, span));
        }
        writer.release_image(image);
    }
    Ok(())
}

fn write(writer: &mut Writer, image: ImageObject, span: Span) -> Data {
    let data = writer.host.noise();
    let host = writer.host.place_of(data, image.shape.bytes_of(span));
    writer.blocking(texel_transfer(ToDevice, image, span, host));
    data
}

fn read(writer: &mut Writer, image: ImageObject, span: Span, data: Data, subject: &str) {
    let bytes = image.shape.bytes_of(span);
    let host = writer.host.room_for_whole(bytes);
    writer.call(Call::Reclaim { place: host, bytes });
    writer.blocking(texel_transfer(ToHost, image, span, host));
    writer.expect_on_host(host, bytes, data, subject);
}

fn fill(writer: &mut Writer, image: ImageObject, Span { origin, region }: Span) -> Data {
    let colour: [u32; 4] = if origin == [0; 3] { [1, 2, 3, 4] } else { [5, 6, 7, 8] };
    writer.complete(Command::FillImage { object: image.object, colour, origin, region });
    let channel_bytes = image.shape.format.texel_bytes() / colour.len();
    let texel = Vec::from_iter(colour.iter().flat_map(|value| value.to_le_bytes().into_iter().take(channel_bytes)));
    writer.host.repeated(&texel)
}

fn copy_to(writer: &mut Writer, image: ImageObject, Span { origin, region }: Span) -> Data {
    let data = writer.host.noise();
    let source = writer.image_of(data, ImageShape { size: region, ..image.shape }, ReadOnly);
    let (from, to) = (source.object, image.object);
    writer.complete(Command::CopyImage { from, to, from_origin: [0; 3], to_origin: origin, region });
    writer.release_image(source);
    data
}

fn copy_from(writer: &mut Writer, image: ImageObject, Span { origin, region }: Span, data: Data, subject: &str) {
    let target = writer.blank_image(ImageShape { size: region, ..image.shape }, ReadOnly);
    let (from, to) = (image.object, target.object);
    writer.complete(Command::CopyImage { from, to, from_origin: origin, to_origin: [0; 3], region });
    writer.expect_in_image(target, target.shape.whole(), data, subject);
    writer.release_image(target);
}

fn with_buffer(image: ImageObject, Span { origin, region }: Span, buffer: ObjectId) -> ImageCopy {
    ImageCopy { image: image.object, origin, region, buffer, offset: 0 }
}

fn from_buffer(writer: &mut Writer, image: ImageObject, span: Span) -> Data {
    let data = writer.host.noise();
    let buffer = writer.buffer_of(data, image.shape.bytes_of(span));
    writer.complete(Command::BufferToImage(with_buffer(image, span, buffer)));
    writer.release(buffer);
    data
}

fn to_buffer(writer: &mut Writer, image: ImageObject, span: Span, data: Data, subject: &str) {
    let bytes = image.shape.bytes_of(span);
    let buffer = writer.blank_buffer(bytes);
    writer.complete(Command::ImageToBuffer(with_buffer(image, span, buffer)));
    writer.expect_in_buffer(buffer, 0..bytes, data, subject);
    writer.release(buffer);
}

fn map(image: ImageObject, flag: MapFlag, Span { origin, region }: Span) -> impl Fn(MappingId) -> Command {
    move |mapping| Command::MapImage { object: image.object, mapping, flags: vec![flag], origin, region }
}

fn map_write(writer: &mut Writer, image: ImageObject, span: Span) -> Data {
    let data = writer.host.noise();
    let host = writer.host.place_of(data, image.shape.bytes_of(span));
    writer.through_mapping(image.object, map(image, MapFlag::Write, span), ToDevice, host);
    data
}

fn map_read(writer: &mut Writer, image: ImageObject, span: Span, data: Data, subject: &str) {
    let bytes = image.shape.bytes_of(span);
    let host = writer.host.room_for_whole(bytes);
    writer.through_mapping(image.object, map(image, MapFlag::Read, span), ToHost, host);
    writer.expect_on_host(host, bytes, data, subject);
}

fn from_host_pointer(writer: &mut Writer, kind: Kind, flag: MemoryFlag) -> Ending {
    if kind == Kind::OverBuffer {
        return Err(Skip::not_applicable("an image over a buffer takes no host pointer"));
    }
    for shape in shapes(writer, kind, Some(NARROW))? {
        let data = writer.host.noise();
        let bytes = shape.bytes_of(shape.whole());
        let host = writer.host.room_for_whole(bytes);
        writer.copy_on_host(data, host, bytes);
        let image = writer.new_image(shape, ReadOnly, Some((flag, host)));
        if flag == MemoryFlag::CopyHostPointer {
            writer.call(Call::Reclaim { place: host, bytes });
        }
        writer.expect_in_image(image, shape.whole(), data, &shape.describe("what the host gave to", shape.whole()));
        writer.call(Call::Finish(MAIN_QUEUE));
        writer.release_image(image);
    }
    Ok(())
}

/// Runs a kernel of kernels/limits/texels.cl with one item for each texel of the span.
fn run_on_texels(writer: &mut Writer, verb: &str, image: ImageObject, span: Span, buffer: ObjectId, more: Vec<Arg>) {
    let [x, y, z] = span.origin.map(|at| at as i32);
    let [width, height, _] = span.region.map(|side| side as u32);
    let texels: usize = span.region.iter().product();
    let shape = Arg::value("uint4", &[width, height, texels as u32, u32::from(image.shape.format == WIDE)]);
    let args = args![Arg::Memory(image.object), Arg::Memory(buffer), [x, y, z, 0], shape, more];
    let program = writer.program("texels.cl");
    writer.run(program, &format!("{verb}_{}", image.shape.kind), texels, args);
}

fn kernel_writes(writer: &mut Writer, kind: Kind) -> Ending {
    needs_images(writer, kind)?;
    if !writer.device.writes_to(kind.of_texture()) {
        return Err(Skip::optional(format!("the device's kernels do not write to {kind} images")));
    }
    check_stores(writer, kind, Some(WIDE), WriteOnly, "a kernel's writes to", |writer, image, span| {
        let data = writer.host.noise();
        let buffer = writer.buffer_of(data, image.shape.bytes_of(span));
        run_on_texels(writer, "write", image, span, buffer, Vec::new());
        writer.release(buffer);
        data
    })
}

fn kernel_read(writer: &mut Writer, image: ImageObject, span: Span, data: Data, subject: &str) {
    let bytes = image.shape.bytes_of(span);
    let buffer = writer.blank_buffer(bytes);
    run_on_texels(writer, "read", image, span, buffer, Vec::new());
    writer.expect_in_buffer(buffer, 0..bytes, data, subject);
    writer.release(buffer);
}

fn kernel_samples(writer: &mut Writer, kind: Kind) -> Ending {
    if kind == Kind::OverBuffer {
        return Err(Skip::not_applicable("an image over a buffer takes no sampler"));
    }
    check_loads(writer, kind, None, "a kernel's samples of", |writer, image, span, data, subject| {
        let bytes = image.shape.bytes_of(span);
        let buffer = writer.blank_buffer(bytes);
        run_on_texels(writer, "sample", image, span, buffer, sampling_of_centres(image.shape));
        writer.expect_in_buffer(buffer, 0..bytes, data, subject);
        writer.release(buffer);
    })
}

/// A sampler, and the scale and shift that lead from a texel's number to its centre. A layer has no centre.
fn sampling_of_centres(ImageShape { kind, size, .. }: ImageShape) -> Vec<Arg> {
    let normalized = !kind.is_array();
    let [x, y, z] = size.map(|side| if normalized { 1.0 / side as f32 } else { 1.0 });
    let shift = match kind {
        Kind::Array1d => [0.5, 0.0, 0.0, 0.0],
        Kind::Array2d => [0.5, 0.5, 0.0, 0.0],
        _ => [x / 2.0, y / 2.0, z / 2.0, 0.0],
    };
    args![
        Sampler { normalized, ..Sampler::default() },
        Arg::value("float4", &[x, y, z, 0.0]),
        Arg::value("float4", &shift)
    ]
}
