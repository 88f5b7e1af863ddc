//! Commands on images, with origins and pitches that are not the plain ones.

use super::buffers::show_mapping;
use super::model::Kernel;
use super::sub_buffers::Window;
use super::writer::*;
use super::{Ending, find, task};
use crate::plan::calls::*;
use crate::plan::{Arg, ChannelOrder, ChannelType, Format, Skip, Texture, TextureKind};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

type ImageBlock = fn(&mut Writer, Texture) -> Ending;

pub const BLOCKS: &[(&str, ImageBlock)] = &[
    ("read", read),
    ("write", write),
    ("copy", copy),
    ("fill", fill),
    ("map", map),
    ("to_buffer", to_buffer),
    ("from_buffer", from_buffer),
    ("to_sub_buffer", to_sub_buffer),
    ("from_sub_buffer", from_sub_buffer),
    ("copy_host_pointer", |writer, texture| copy_host_pointer(writer, texture, false)),
    ("use_host_pointer", use_host_pointer),
    ("create_image_2d", |writer, texture| copy_host_pointer(writer, texture, true)),
    ("over_buffer", over_buffer),
];

/// The one format that the kernels here read. Every device with images has it.
pub const BYTES_RGBA: Format = Format(ChannelOrder::Rgba, ChannelType::Uint8);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    block: String,
    #[serde(default)]
    image: TextureKind,
    order: Option<ChannelOrder>,
    #[serde(rename = "type")]
    channel_type: Option<ChannelType>,
}

pub fn prepare(request: &mut Request) -> Prepared {
    use {ChannelOrder::*, ChannelType::*};
    let mut params: Params = request.params()?;
    let order = *params.order.get_or_insert(BYTES_RGBA.0);
    let channel_type = *params.channel_type.get_or_insert(BYTES_RGBA.1);
    request.resolve(&params);
    require!(matches!(order, R | Rg | Rgba | Bgra), "params.order", "`order` must be r, rg, rgba or bgra");
    // A driver may change the bits of a NaN or of a signed type's least value.
    require!(
        matches!(channel_type, Unorm8 | Uint8 | Uint16 | Uint32),
        "params.type",
        "`type` must be unorm_int8 or an unsigned integer type"
    );
    let block = find(BLOCKS, &params.block)?;
    let texture = texture_of(params.image, Format(order, channel_type));
    task(request, Box::new(move |writer| block(writer, texture)))
}

pub fn plain_texture() -> Texture {
    texture_of(TextureKind::Image2d, BYTES_RGBA)
}

pub fn texture_of(kind: TextureKind, format: Format) -> Texture {
    let [height, layers] = match kind {
        TextureKind::Image1d => [1, 1],
        TextureKind::Array1d => [1, 7],
        TextureKind::Image2d => [7, 1],
        TextureKind::Image3d | TextureKind::Array2d => [7, 5],
    };
    Texture { kind, layers, ..Texture::flat(format, 13, height) }
}

/// A region that touches no edge of an image, and a second origin at which it fits too.
#[derive(Clone, Copy)]
pub struct Inside {
    pub origin: Triple,
    pub other_origin: Triple,
    pub region: Triple,
    /// Of its texels, with no padding.
    pub bytes: usize,
}

impl Inside {
    pub fn of(texture: Texture) -> Self {
        let whole = texture.region();
        let pick = |wanted: Triple, flat: usize| std::array::from_fn(|d| if whole[d] > 1 { wanted[d] } else { flat });
        let region: Triple = pick([9, 4, 3], 1);
        let bytes = region.iter().product::<usize>() * texture.format.texel_bytes();
        Inside { origin: pick([3, 2, 1], 0), other_origin: pick([1, 3, 2], 0), region, bytes }
    }
}

/// Host memory for a region, with three spare texels in each row and two spare rows in each layer.
struct Padded {
    pitches: Pitches,
    rows: usize,
}

impl Padded {
    fn of(texture: Texture, [width, height, depth]: Triple) -> Self {
        let row = (width + 3) * texture.format.texel_bytes();
        Padded { pitches: Pitches::for_texture(texture, row, height + 2), rows: (height + 2) * depth }
    }

    fn bytes(&self) -> usize {
        self.pitches.row * self.rows
    }
}

impl Writer<'_> {
    pub fn new_image(&mut self, image: NewImage) -> ObjectId {
        let object = self.new_id();
        self.call(Call::CreateImage { object, image });
        object
    }

    /// An ordinary image, full of data.
    pub fn image(&mut self, texture: Texture) -> ObjectId {
        let image = self.new_image(NewImage::of(texture));
        self.write_texels(image, texture, [0; 3], texture.region());
        image
    }

    /// Writes new data from tight rows.
    pub fn write_texels(&mut self, image: ObjectId, texture: Texture, origin: Triple, region: Triple) {
        let bytes = region.iter().product::<usize>() * texture.format.texel_bytes();
        let host = self.data(bytes);
        self.blocking(texel_transfer(Direction::ToDevice, image, origin, region, host));
        self.reclaim(host, bytes);
    }

    /// Reads a region of an image of [`BYTES_RGBA`] into an output, as a kernel sees it.
    pub fn show_to_kernel(
        &mut self,
        name: &'static str,
        kernel: Kernel,
        image: ObjectId,
        origin: Triple,
        region: Triple,
    ) {
        let [width, height, _] = region;
        let buffer = self.new_buffer(&[MemoryFlag::ReadWrite], 4 * width * height, None);
        let args =
            vec![Arg::Memory(image), Arg::Memory(buffer), Arg::value("int2", &[origin[0] as i32, origin[1] as i32])];
        let launch = self.launch_of(kernel, &[width, height], args);
        self.launch(kernel, launch);
        let host = self.output(name, 4 * width, height);
        self.blocking(read_bytes(buffer, 0, 4 * width * height, host));
    }

    /// Reads a whole image into an output. A kernel looks too where it can, lest a read undo the fault of a write.
    fn show_image(&mut self, image: ObjectId, texture: Texture) {
        let region = texture.region();
        let host = self.output("image", region[0] * texture.format.texel_bytes(), region[1] * region[2]);
        self.blocking(texel_transfer(Direction::ToHost, image, [0; 3], region, host));
        if texture == plain_texture() {
            self.show_to_kernel("seen_by_a_kernel", Kernel::ReadTexels, image, [0; 3], region);
        }
    }
}

/// To or from tight rows.
pub fn texel_transfer(direction: Direction, object: ObjectId, origin: Triple, region: Triple, host: Place) -> Command {
    Command::Transfer { direction, object, host, extent: Extent::Texels { origin, region, pitches: Pitches::TIGHT } }
}

fn read(writer: &mut Writer, texture: Texture) -> Ending {
    let object = writer.image(texture);
    let Inside { origin, other_origin, region, bytes } = Inside::of(texture);
    let padded = Padded::of(texture, region);
    let host = writer.filled_output("padded", padded.pitches.row, padded.rows);
    let extent = Extent::Texels { origin, region, pitches: padded.pitches };
    writer.blocking(Command::Transfer { direction: Direction::ToHost, object, host, extent });
    let host = writer.output("tight", bytes, 1);
    writer.blocking(texel_transfer(Direction::ToHost, object, other_origin, region, host));
    Ok(())
}

fn write(writer: &mut Writer, texture: Texture) -> Ending {
    let object = writer.image(texture);
    let Inside { origin, other_origin, region, .. } = Inside::of(texture);
    writer.write_texels(object, texture, other_origin, region);
    let padded = Padded::of(texture, region);
    let host = writer.data(padded.bytes());
    let extent = Extent::Texels { origin, region, pitches: padded.pitches };
    writer.blocking(Command::Transfer { direction: Direction::ToDevice, object, host, extent });
    writer.reclaim(host, padded.bytes());
    writer.show_image(object, texture);
    Ok(())
}

fn copy(writer: &mut Writer, texture: Texture) -> Ending {
    // The two differ in width, and so perhaps in pitch.
    let from = writer.image(Texture { width: texture.width + 8, ..texture });
    let to = writer.image(texture);
    let Inside { origin, other_origin, region, .. } = Inside::of(texture);
    writer.enqueue(Command::CopyImage { from, to, from_origin: origin, to_origin: other_origin, region });
    writer.show_image(to, texture);
    Ok(())
}

fn fill(writer: &mut Writer, texture: Texture) -> Ending {
    let object = writer.image(texture);
    let Inside { origin, region, .. } = Inside::of(texture);
    let colour = [0x1234_56c8u32, 0x2345_6733, 0x8456_7881, 0x4567_8907].map(|bits| match texture.format.1 {
        ChannelType::Unorm8 => ((bits & 0xff) as f32 / 255.0).to_bits(),
        integer => bits & (u32::MAX >> (32 - 8 * integer.bytes())),
    });
    writer.enqueue(Command::FillImage { object, colour, origin, region });
    writer.show_image(object, texture);
    Ok(())
}

fn map_region(writer: &mut Writer, object: ObjectId, flag: MapFlag, origin: Triple, region: Triple) -> MappingId {
    let mapping = writer.new_id();
    writer.blocking(Command::MapImage { object, mapping, flags: vec![flag], origin, region });
    mapping
}

fn map(writer: &mut Writer, texture: Texture) -> Ending {
    let image = writer.image(texture);
    let Inside { origin, other_origin, region, bytes } = Inside::of(texture);
    let mapping = map_region(writer, image, MapFlag::Read, origin, region);
    show_mapping(writer, "mapped", image, mapping, bytes);
    for (flag, origin) in [(MapFlag::Write, other_origin), (MapFlag::Invalidate, origin)] {
        let mapping = map_region(writer, image, flag, origin, region);
        writer.write_mapping(mapping, bytes);
        writer.unmap(image, mapping);
    }
    writer.show_image(image, texture);
    Ok(())
}

/// Between the inner region and a buffer of the image's own size, three texels into it.
fn image_copy(image: ObjectId, texture: Texture, buffer: ObjectId) -> ImageCopy {
    let Inside { origin, region, .. } = Inside::of(texture);
    ImageCopy { image, origin, region, buffer, offset: 3 * texture.format.texel_bytes() }
}

fn to_buffer(writer: &mut Writer, texture: Texture) -> Ending {
    let image = writer.image(texture);
    let buffer = writer.buffer(texture.bytes());
    writer.enqueue(Command::ImageToBuffer(image_copy(image, texture, buffer)));
    writer.show("buffer", buffer, 0, texture.bytes());
    Ok(())
}

fn from_buffer(writer: &mut Writer, texture: Texture) -> Ending {
    let image = writer.image(texture);
    let buffer = writer.buffer(texture.bytes());
    writer.enqueue(Command::BufferToImage(image_copy(image, texture, buffer)));
    writer.show_image(image, texture);
    Ok(())
}

fn to_sub_buffer(writer: &mut Writer, texture: Texture) -> Ending {
    let image = writer.image(texture);
    let [window] = Window::several(writer, texture.bytes());
    writer.enqueue(Command::ImageToBuffer(image_copy(image, texture, window.part)));
    window.show(writer, "buffer");
    Ok(())
}

fn from_sub_buffer(writer: &mut Writer, texture: Texture) -> Ending {
    let image = writer.image(texture);
    let [window] = Window::several(writer, texture.bytes());
    writer.enqueue(Command::BufferToImage(image_copy(image, texture, window.part)));
    writer.show_image(image, texture);
    Ok(())
}

fn copy_host_pointer(writer: &mut Writer, texture: Texture, is_legacy: bool) -> Ending {
    if is_legacy && texture.kind != TextureKind::Image2d {
        return Err(Skip::not_applicable("clCreateImage2D makes 2D images only"));
    }
    let padded = Padded::of(texture, texture.region());
    let host = writer.data(padded.bytes());
    let flags = vec![MemoryFlag::CopyHostPointer];
    let image = writer.new_image(NewImage {
        flags,
        host: Some(host),
        pitches: padded.pitches,
        is_legacy,
        ..NewImage::of(texture)
    });
    writer.reclaim(host, padded.bytes());
    writer.show_image(image, texture);
    Ok(())
}

fn use_host_pointer(writer: &mut Writer, texture: Texture) -> Ending {
    let padded @ Padded { pitches, .. } = Padded::of(texture, texture.region());
    let host = writer.data(padded.bytes());
    let flags = vec![MemoryFlag::UseHostPointer];
    let image = writer.new_image(NewImage { flags, host: Some(host), pitches, ..NewImage::of(texture) });
    let Inside { origin: origin @ [x, y, z], other_origin, region, bytes } = Inside::of(texture);
    writer.write_texels(image, texture, other_origin, region);
    writer.show_image(image, texture);

    let mapping = map_region(writer, image, MapFlag::Read, origin, region);
    let place = host.plus(z * pitches.slice + y * pitches.row + x * texture.format.texel_bytes());
    writer.expect(Rule::MappedAt { mapping, place, row_pitch: (region[1] > 1).then_some(pitches.row) });
    show_mapping(writer, "mapped", image, mapping, bytes);
    Ok(())
}

/// What is written to the buffer shows in the image, and the other way round.
fn over_buffer(writer: &mut Writer, texture: Texture) -> Ending {
    let texel_bytes = texture.format.texel_bytes();
    let row_bytes = texture.width * texel_bytes;
    let support = &writer.device.images;
    let pitch = match texture.kind {
        TextureKind::Image1d if support.max_buffer_width >= texture.width => 0,
        TextureKind::Image2d if support.pitch_alignment > 0 => {
            (texture.width + 1).next_multiple_of(support.pitch_alignment) * texel_bytes
        }
        TextureKind::Image1d | TextureKind::Image2d => {
            return Err(Skip::optional(format!("the device has no {} images over buffers", texture.kind)));
        }
        _ => return Err(Skip::not_applicable("only a 1D or 2D image can lie over a buffer")),
    };
    let object = writer.new_buffer(&[MemoryFlag::ReadWrite], pitch.max(row_bytes) * texture.height, None);
    let pitches = Pitches { row: pitch, slice: 0 };
    let image = writer.new_image(NewImage { buffer: Some(object), pitches, ..NewImage::of(texture) });
    let region = [row_bytes, texture.height, 1];
    let extent = Extent::Rect { in_buffer: corner([0; 3], pitch, 0), on_host: corner([0; 3], 0, 0), region };

    let host = writer.data(texture.bytes());
    writer.blocking(Command::Transfer { direction: Direction::ToDevice, object, host, extent });
    writer.show_image(image, texture);
    if texture.kind == TextureKind::Image1d && texture.format == BYTES_RGBA {
        writer.show_to_kernel("seen_by_a_kernel", Kernel::ReadLine, image, [0; 3], texture.region());
    }
    let inside = Inside::of(texture);
    writer.write_texels(image, texture, inside.origin, inside.region);
    let host = writer.output("buffer", row_bytes, texture.height);
    writer.blocking(Command::Transfer { direction: Direction::ToHost, object, host, extent });
    Ok(())
}
