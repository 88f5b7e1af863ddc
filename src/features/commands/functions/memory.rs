//! The rarer ways to make, move and end memory objects.

use super::contexts::check_destructors;
use super::memory_queries::{ask_about_image, ask_about_sampler};
use super::show_a_round_trip;
use crate::features::commands::Ending;
use crate::features::commands::combine::{BYTES, SAMPLER, sampler};
use crate::features::commands::direct::needs;
use crate::features::commands::images::{BYTES_RGBA, plain_texture, texel_transfer, texture_of};
use crate::features::commands::model::Kernel;
use crate::features::commands::writer::*;
use crate::plan::calls::Operand::{Null, Stored};
use crate::plan::calls::*;
use crate::plan::{Texture, TextureKind};

fn copied() -> Constant {
    constant!(CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR)
}

/// A `cl_image_format` of [`BYTES_RGBA`].
fn format() -> Operand {
    Operand::Bytes([cl3::ext::CL_RGBA, cl3::ext::CL_UNSIGNED_INT8].into_iter().flat_map(u32::to_le_bytes).collect())
}

fn show_image(writer: &mut Writer, image: ObjectId, texture: Texture) {
    let host = writer.output("dst", 4 * texture.width, texture.height * texture.layers);
    writer.blocking(texel_transfer(Direction::ToHost, image, [0; 3], texture.region(), host));
}

/// Tells the model that the image is a copy of host memory, and shows it.
fn show_copied_image(writer: &mut Writer, object: ObjectId, texture: Texture, host: Place, pitches: Pitches) {
    let image = NewImage { host: Some(host), pitches, ..NewImage::of(texture) };
    writer.call(Call::AsIf(vec![Call::CreateImage { object, image }]));
    ask_about_image(writer, object, texture);
    show_image(writer, object, texture);
}

pub fn buffer_with_properties(writer: &mut Writer) -> Ending {
    writer.needs_version([3, 0])?;
    for (name, properties) in [("no_list", Vec::new()), ("empty_list", operands![0])] {
        let host = writer.data(BYTES);
        let list = if properties.is_empty() { Null } else { Operand::Properties(properties.clone()) };
        let operands = operands![MAIN_CONTEXT, list, copied(), BYTES, host];
        let object = writer.make(Handle::Object, "clCreateBufferWithProperties", operands);
        writer.call(Call::AsIf(vec![Call::CreateBuffer { object, flags: Vec::new(), bytes: BYTES, host: Some(host) }]));
        writer.reclaim(host, BYTES);
        let mut asker = writer.ask_about(Handle::Object(object), "a buffer with properties");
        asker.values(constant!(CL_MEM_PROPERTIES), 8, properties);
        asker.ulong(constant!(CL_MEM_FLAGS), copied());
        asker.word(constant!(CL_MEM_SIZE), BYTES);
        writer.show(name, object, 0, BYTES);
    }
    Ok(())
}

pub fn image_with_properties(writer: &mut Writer) -> Ending {
    writer.needs_version([3, 0])?;
    needs(writer.device.has_images(), "images")?;
    let texture = plain_texture();
    let pitches = Pitches::for_texture(texture, 64, texture.height);
    let host = writer.data(pitches.row * texture.height);
    // A `cl_image_desc`, in which all that follows the row pitch is 0.
    let mut descriptor = operands![constant!(CL_MEM_OBJECT_IMAGE2D), texture.width, texture.height, 0, 0, pitches.row];
    descriptor.resize(10, 0.into());
    let operands = operands![MAIN_CONTEXT, Null, copied(), format(), Operand::List(descriptor), host];
    let image = writer.make(Handle::Object, "clCreateImageWithProperties", operands);
    show_copied_image(writer, image, texture, host, pitches);
    Ok(())
}

/// GEGL makes its 3D images in this way.
pub fn create_image_3d(writer: &mut Writer) -> Ending {
    needs(writer.device.has_images() && writer.device.images.max_3d_size != [0; 3], "3D images")?;
    let texture @ Texture { width, height, layers, .. } = texture_of(TextureKind::Image3d, BYTES_RGBA);
    let pitches = Pitches::for_texture(texture, 64, height + 2);
    let host = writer.data(pitches.slice * layers);
    let operands = operands![MAIN_CONTEXT, copied(), format(), width, height, layers, pitches.row, pitches.slice, host];
    let image = writer.make(Handle::Object, "clCreateImage3D", operands);
    show_copied_image(writer, image, texture, host, pitches);
    Ok(())
}

pub fn sampler_with_properties(writer: &mut Writer) -> Ending {
    const FUNCTION: &str = "clCreateSamplerWithProperties";
    writer.needs_version([2, 0])?;
    let texture = plain_texture();
    let [dst, src] = [(); 2].map(|()| writer.image(texture));
    // The addressing mode and the filter have their defaults.
    let properties = operands![constant!(CL_SAMPLER_NORMALIZED_COORDS), constant!(CL_FALSE), 0];
    let operands = operands![MAIN_CONTEXT, Operand::Properties(properties.clone())];
    let with_border = Handle::Sampler(writer.make(Handle::Sampler, FUNCTION, operands));
    ask_about_sampler(
        writer,
        with_border,
        [constant!(CL_FALSE), constant!(CL_ADDRESS_CLAMP), constant!(CL_FILTER_NEAREST)],
    );
    if writer.has_version([3, 0]) {
        writer.ask_about(with_border, "a sampler").values(constant!(CL_SAMPLER_PROPERTIES), 8, properties);
    }
    let [repeat, linear] = [constant!(CL_ADDRESS_REPEAT), constant!(CL_FILTER_LINEAR)];
    let properties = operands![
        constant!(CL_SAMPLER_FILTER_MODE),
        linear.clone(),
        constant!(CL_SAMPLER_ADDRESSING_MODE),
        repeat.clone(),
        0
    ];
    let other = Handle::Sampler(writer.make(
        Handle::Sampler,
        FUNCTION,
        operands![MAIN_CONTEXT, Operand::Properties(properties)],
    ));
    ask_about_sampler(writer, other, [constant!(CL_TRUE), repeat, linear]);

    let launch = writer.paint_launch(dst, src, texture);
    let kernel = writer.kernel(Kernel::Paint, launch);
    writer.set_sampler(kernel, SAMPLER, with_border, sampler(true));
    writer.enqueue(Command::Launch(kernel));
    show_image(writer, dst, texture);
    writer.release(with_border);
    writer.release(other);
    Ok(())
}

/// With room for one format, a driver gives one and the count of all. The checks of images try what it lists.
pub fn image_formats(writer: &mut Writer) -> Ending {
    const FUNCTION: &str = "clGetSupportedImageFormats";
    needs(writer.device.has_images(), "images")?;
    let wanted = operands![MAIN_CONTEXT, constant!(CL_MEM_READ_WRITE), constant!(CL_MEM_OBJECT_IMAGE2D)];
    let [first_count, second_count] = [(); 2].map(|()| writer.data(4));
    let room = writer.data(8 + BYTES);
    writer.direct(FUNCTION, [wanted.clone(), operands![0, Null, first_count]].concat());
    writer.direct(FUNCTION, [wanted, operands![1, room, second_count]].concat());
    let [first, second] = [first_count, second_count].map(|count| Stored(count, 4));
    let counts = operands![writer.device.image_formats.len(), first.clone(), second, first];
    writer.expect_rising(counts, "clGetSupportedImageFormats gave different counts");
    let to = writer.output("after_the_room", BYTES, 1);
    writer.call(Call::Copy(HostCopy { from: room.plus(8), to, bytes: BYTES }));
    Ok(())
}

/// A buffer lives as long as its sub-buffer does.
pub fn memory_destructors(writer: &mut Writer) -> Ending {
    let buffer = writer.buffer(BYTES);
    let part = writer.sub_buffer(buffer, 0, BYTES);
    check_destructors(writer, "clSetMemObjectDestructorCallback", Handle::Object(buffer), |writer| {
        writer.release(Handle::Object(buffer));
        writer.show("through_a_sub_buffer", part, 0, BYTES);
        writer.finish_queue();
        writer.release(Handle::Object(part));
    });
    Ok(())
}

/// A migration keeps the contents, unless it says that they do not matter, and it honours its wait list.
pub fn migrate(writer: &mut Writer) -> Ending {
    let (kernel, dst) = writer.fresh_combine();
    let other = writer.buffer(BYTES);
    let migrate = |writer: &mut Writer, waits: &[EventId], objects: &[ObjectId], flags: Operand| {
        let list = Operand::List(objects.iter().map(|&object| Handle::Object(object).into()).collect());
        let event = writer.enqueue_directly(waits, "clEnqueueMigrateMemObjects", operands![objects.len(), list, flags]);
        writer.as_if_enqueued(waits, Command::Marker, event);
        event
    };
    for flags in [0.into(), constant!(CL_MIGRATE_MEM_OBJECT_HOST).into(), 0.into()] {
        writer.enqueue(Command::Launch(kernel));
        migrate(writer, &[], &[other, dst], flags);
    }
    writer.show("kept", dst, 0, BYTES);
    writer.show("also_kept", other, 0, BYTES);

    let gate = writer.device.handling().holds_commands_back.then(|| writer.gate());
    let event = migrate(writer, gate.as_slice(), &[other], constant!(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED).into());
    writer.enqueue(copy_bytes(dst, 0, other, 0, BYTES));
    super::events::expect_held_back(writer, event, gate);
    writer.show("written_afterwards", other, 0, BYTES);
    let mut asker = writer.ask_about(Handle::Event(event), "a migration");
    asker.uint(constant!(CL_EVENT_COMMAND_TYPE), constant!(CL_COMMAND_MIGRATE_MEM_OBJECTS));
    Ok(())
}

/// Only the host's side: no kernel uses it.
pub fn pipe(writer: &mut Writer) -> Ending {
    needs(writer.device.api.pipes, "pipes")?;
    let pipe = Handle::Object(writer.make(Handle::Object, "clCreatePipe", operands![MAIN_CONTEXT, 0, 12, 100, Null]));
    writer.ask_about(pipe, "a pipe").uint(constant!(CL_MEM_TYPE), constant!(CL_MEM_OBJECT_PIPE));
    let mut asker = writer.ask("clGetPipeInfo", operands![pipe], "a pipe");
    asker.uint(constant!(CL_PIPE_PACKET_SIZE), 12);
    asker.uint(constant!(CL_PIPE_MAX_PACKETS), 100);
    show_a_round_trip(writer)
}
