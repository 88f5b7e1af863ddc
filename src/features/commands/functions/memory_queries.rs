//! What buffers, images and samplers say of themselves. FFmpeg and darktable size their work by it.

use super::asking::at_least;
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::direct::{WORD, needs};
use crate::features::commands::images::{BYTES_RGBA, texture_of};
use crate::features::commands::writer::Writer;
use crate::plan::calls::Operand::Null;
use crate::plan::calls::*;
use crate::plan::{ChannelOrder, ChannelType, Format, Texture, TextureKind};

/// What `clGetMemObjectInfo` must say of a buffer.
struct Described {
    subject: &'static str,
    flags: Constant,
    bytes: usize,
    host: Operand,
    parent: Operand,
    offset: usize,
}

fn ask_about_buffer(writer: &mut Writer, buffer: ObjectId, described: Described) {
    let [has_2_0, has_3_0] = [[2, 0], [3, 0]].map(|version| writer.has_version(version));
    let context = writer.context;
    let mut asker = writer.ask_about(Handle::Object(buffer), described.subject);
    asker.uint(constant!(CL_MEM_TYPE), constant!(CL_MEM_OBJECT_BUFFER));
    asker.ulong(constant!(CL_MEM_FLAGS), described.flags);
    asker.word(constant!(CL_MEM_SIZE), described.bytes);
    asker.word(constant!(CL_MEM_HOST_PTR), described.host);
    asker.word(constant!(CL_MEM_CONTEXT), context);
    asker.word(constant!(CL_MEM_ASSOCIATED_MEMOBJECT), described.parent);
    asker.word(constant!(CL_MEM_OFFSET), described.offset);
    asker.uint(constant!(CL_MEM_MAP_COUNT), 0);
    // Where all host memory is shared, any host pointer may count as such.
    if has_2_0 && described.subject == "a buffer" {
        asker.uint(constant!(CL_MEM_USES_SVM_POINTER), constant!(CL_FALSE));
    }
    if has_3_0 {
        asker.nothing(constant!(CL_MEM_PROPERTIES));
    }
}

pub fn buffer_queries(writer: &mut Writer) -> Ending {
    use MemoryFlag::*;
    let offset = 2 * writer.device.base_alignment;
    let bytes = offset + 1001;
    let host = writer.data(bytes);
    let whole = |subject, flags| Described { subject, flags, bytes, host: Null, parent: Null, offset: 0 };

    let plain = writer.new_buffer(&[ReadWrite], bytes, None);
    ask_about_buffer(writer, plain, whole("a buffer", constant!(CL_MEM_READ_WRITE)));
    let copied = writer.new_buffer(&[ReadOnly, CopyHostPointer, HostReadOnly], bytes, Some(host));
    let flags = constant!(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_READ_ONLY);
    ask_about_buffer(writer, copied, whole("a copy of host memory", flags));
    let flags = constant!(CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR);
    let used = writer.new_buffer(&[WriteOnly, UseHostPointer], bytes, Some(host));
    ask_about_buffer(writer, used, Described { host: host.into(), ..whole("a buffer in host memory", flags.clone()) });
    let part = writer.sub_buffer(used, offset, 333);
    let (host, parent) = (host.plus(offset).into(), Handle::Object(used).into());
    ask_about_buffer(writer, part, Described { subject: "a sub-buffer", flags, bytes: 333, host, parent, offset });

    writer.write(plain, 0, bytes);
    let mappings = [0, 64].map(|offset| writer.map(plain, &[MapFlag::Read], offset, 64));
    writer.ask_about(Handle::Object(plain), "a buffer with two maps").uint(constant!(CL_MEM_MAP_COUNT), 2);
    mappings.into_iter().for_each(|mapping| writer.unmap(plain, mapping));
    writer.finish_queue();
    let mut asker = writer.ask_about(Handle::Object(plain), "a buffer that was unmapped");
    asker.falls_to(constant!(CL_MEM_MAP_COUNT), 0);
    asker.refuses_too_little_room(constant!(CL_MEM_SIZE));
    show_a_round_trip(writer)
}

pub fn ask_about_image(writer: &mut Writer, image: ObjectId, texture: Texture) {
    let Texture { width, height, layers, kind, format, .. } = texture;
    let (object_type, sides) = match kind {
        TextureKind::Image1d => (constant!(CL_MEM_OBJECT_IMAGE1D), [0, 0, 0]),
        TextureKind::Array1d => (constant!(CL_MEM_OBJECT_IMAGE1D_ARRAY), [0, 0, layers]),
        TextureKind::Image2d => (constant!(CL_MEM_OBJECT_IMAGE2D), [height, 0, 0]),
        TextureKind::Array2d => (constant!(CL_MEM_OBJECT_IMAGE2D_ARRAY), [height, 0, layers]),
        TextureKind::Image3d => (constant!(CL_MEM_OBJECT_IMAGE3D), [height, layers, 0]),
    };
    let subject = format!("a {kind} image");
    let mut asker = writer.ask_about(Handle::Object(image), &subject);
    asker.uint(constant!(CL_MEM_TYPE), object_type);
    asker.answers(constant!(CL_MEM_SIZE), at_least(WORD, texture.bytes()));

    let mut asker = writer.ask("clGetImageInfo", operands![Handle::Object(image)], &subject);
    let channel_type = if format == BYTES_RGBA { constant!(CL_UNSIGNED_INT8) } else { constant!(CL_FLOAT) };
    asker.values(constant!(CL_IMAGE_FORMAT), 4, operands![constant!(CL_RGBA), channel_type]);
    asker.word(constant!(CL_IMAGE_ELEMENT_SIZE), format.texel_bytes());
    asker.word(constant!(CL_IMAGE_WIDTH), width);
    let names = [constant!(CL_IMAGE_HEIGHT), constant!(CL_IMAGE_DEPTH), constant!(CL_IMAGE_ARRAY_SIZE)];
    names.into_iter().zip(sides).for_each(|(name, side)| asker.word(name, side));
    // Older versions of the specification let a driver name the pitches of its own padded copy.
    let row = width * format.texel_bytes();
    asker.answers(constant!(CL_IMAGE_ROW_PITCH), at_least(WORD, row));
    if layers > 1 {
        asker.answers(constant!(CL_IMAGE_SLICE_PITCH), at_least(WORD, row * height));
    } else {
        asker.word(constant!(CL_IMAGE_SLICE_PITCH), 0);
    }
    asker.word(constant!(CL_IMAGE_BUFFER), Null);
    asker.uint(constant!(CL_IMAGE_NUM_MIP_LEVELS), 0);
    asker.uint(constant!(CL_IMAGE_NUM_SAMPLES), 0);
}

pub fn image_queries(writer: &mut Writer) -> Ending {
    let floats = Format(ChannelOrder::Rgba, ChannelType::Float);
    let textures = TextureKind::ALL.map(|kind| texture_of(kind, BYTES_RGBA));
    for texture in textures.into_iter().chain([Texture::flat(floats, 300, 3)]) {
        let image = writer.new_image(NewImage::of(texture));
        ask_about_image(writer, image, texture);
    }

    let texture = texture_of(TextureKind::Image3d, BYTES_RGBA);
    let pitches = Pitches::for_texture(texture, 64, texture.height + 1);
    let host = Some(writer.data(pitches.slice * texture.layers));
    let flags = vec![MemoryFlag::UseHostPointer];
    let image = Handle::Object(writer.new_image(NewImage { flags, host, pitches, ..NewImage::of(texture) }));
    let mut asker = writer.ask("clGetImageInfo", operands![image], "an image in host memory");
    asker.word(constant!(CL_IMAGE_ROW_PITCH), pitches.row);
    asker.word(constant!(CL_IMAGE_SLICE_PITCH), pitches.slice);
    asker.refuses_too_little_room(constant!(CL_IMAGE_WIDTH));

    let texture = texture_of(TextureKind::Image1d, BYTES_RGBA);
    let buffer = writer.buffer(texture.bytes());
    let image = Handle::Object(writer.new_image(NewImage { buffer: Some(buffer), ..NewImage::of(texture) }));
    let subject = "an image over a buffer";
    writer.ask("clGetImageInfo", operands![image], subject).word(constant!(CL_IMAGE_BUFFER), Handle::Object(buffer));
    let mut asker = writer.ask_about(image, subject);
    asker.uint(constant!(CL_MEM_TYPE), constant!(CL_MEM_OBJECT_IMAGE1D_BUFFER));
    asker.word(constant!(CL_MEM_ASSOCIATED_MEMOBJECT), Handle::Object(buffer));
    show_a_round_trip(writer)
}

/// `settings` are whether coordinates are normalised, the addressing mode and the filter.
pub fn ask_about_sampler(writer: &mut Writer, sampler: Handle, settings: [Constant; 3]) {
    let mut asker = writer.ask_about(sampler, "a sampler");
    asker.word(constant!(CL_SAMPLER_CONTEXT), MAIN_CONTEXT);
    let names = [
        constant!(CL_SAMPLER_NORMALIZED_COORDS),
        constant!(CL_SAMPLER_ADDRESSING_MODE),
        constant!(CL_SAMPLER_FILTER_MODE),
    ];
    names.into_iter().zip(settings).for_each(|(name, value)| asker.uint(name, value));
}

pub fn sampler_queries(writer: &mut Writer) -> Ending {
    needs(writer.device.has_images(), "images")?;
    for settings in [
        [constant!(CL_FALSE), constant!(CL_ADDRESS_NONE), constant!(CL_FILTER_NEAREST)],
        [constant!(CL_FALSE), constant!(CL_ADDRESS_CLAMP_TO_EDGE), constant!(CL_FILTER_LINEAR)],
        [constant!(CL_TRUE), constant!(CL_ADDRESS_CLAMP), constant!(CL_FILTER_NEAREST)],
        [constant!(CL_TRUE), constant!(CL_ADDRESS_REPEAT), constant!(CL_FILTER_LINEAR)],
        [constant!(CL_TRUE), constant!(CL_ADDRESS_MIRRORED_REPEAT), constant!(CL_FILTER_NEAREST)],
    ] {
        let operands = [operands![MAIN_CONTEXT], settings.clone().map(Operand::from).into()].concat();
        let sampler = Handle::Sampler(writer.make(Handle::Sampler, "clCreateSampler", operands));
        ask_about_sampler(writer, sampler, settings);
        writer.ask_about(sampler, "a sampler").refuses_too_little_room(constant!(CL_SAMPLER_CONTEXT));
        writer.release(sampler);
    }
    show_a_round_trip(writer)
}
