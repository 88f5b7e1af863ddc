//! As many images and samplers as one kernel may have, and many images at once.

use super::arguments::{Kernel, most_handles};
use super::image_shapes::*;
use super::patterns::Data;
use super::writer::*;
use super::{Blocks, Ending};
use crate::plan::{Addressing, Arg, ImageAccess, Limit, Sampler, Skip};

pub const BLOCKS: Blocks = &[
    ("read_images", read_images),
    ("write_images", write_images),
    ("read_write_images", read_write_images),
    ("samplers", samplers),
    ("many_images", many_images),
];

const ONE_TEXEL: ImageShape = ImageShape { kind: Kind::Image2d, format: NARROW, size: [1; 3] };
const TEXEL_BYTES: usize = 4;

/// How many arguments of this kind a kernel can have beside some others.
fn most_of(writer: &mut Writer, limit: Limit, others: usize) -> Result<usize, Skip> {
    needs_images(writer, Kind::Image2d)?;
    let count = writer.limit(limit).min(most_handles(writer).saturating_sub(others));
    if count == 0 {
        return Err(Skip::optional(format!("the device's {limit} is 0")));
    }
    writer.reach(limit, count);
    Ok(count)
}

/// Each image must hold its texel of the data.
fn expect_texels(writer: &mut Writer, images: &[ImageObject], data: Data) {
    for (index, image) in images.iter().enumerate() {
        let subject = format!("image {} of {}", index + 1, images.len());
        writer.expect_in_image(*image, ONE_TEXEL.whole(), data.skip(index * TEXEL_BYTES), &subject);
    }
}

fn read_images(writer: &mut Writer) -> Ending {
    let count = most_of(writer, Limit::ReadImages, 1)?;
    let data = writer.host.noise();
    let mut kernel = Kernel::default();
    for index in 0..count {
        let image = writer.image_of(data.skip(index * TEXEL_BYTES), ONE_TEXEL, ImageAccess::ReadOnly);
        kernel.take(format!("read_only image2d_t image{index}"), Arg::Memory(image.object));
        kernel.add(format!("dst[{index}] = as_uint(convert_uchar4(read_imageui(image{index}, (int2)(0))));"));
    }
    kernel.run_and_expect(writer, "read_images", data, count * TEXEL_BYTES);
    Ok(())
}

/// The texels are in the source, so that every argument can be an image.
fn write_images(writer: &mut Writer) -> Ending {
    let count = most_of(writer, Limit::WriteImages, 0)?;
    let data = writer.host.noise();
    let images = Vec::from_iter((0..count).map(|_| writer.blank_image(ONE_TEXEL, ImageAccess::WriteOnly)));
    let mut kernel = Kernel::default();
    for (index, image) in images.iter().enumerate() {
        let texel = writer.host.bytes_of(data.skip(index * TEXEL_BYTES), TEXEL_BYTES);
        let lanes = Vec::from_iter(texel.iter().map(u8::to_string)).join(", ");
        kernel.take(format!("write_only image2d_t image{index}"), Arg::Memory(image.object));
        kernel.add(format!("write_imageui(image{index}, (int2)(0), (uint4)({lanes}));"));
    }
    kernel.run(writer, "write_images");
    expect_texels(writer, &images, data);
    Ok(())
}

fn read_write_images(writer: &mut Writer) -> Ending {
    let count = most_of(writer, Limit::ReadWriteImages, 0)?;
    let mut kernel = Kernel::default();
    kernel.options = match [[3, 0], [2, 0]].map(|version| writer.device.compiles(version)) {
        [true, _] => "-cl-std=CL3.0",
        [_, true] => "-cl-std=CL2.0",
        _ => return Err(Skip::optional("the device has no OpenCL C 2.0 or 3.0")),
    };
    let data = writer.host.noise();
    let mut images = Vec::new();
    for index in 0..count {
        let image = writer.image_of(data.skip(index * TEXEL_BYTES), ONE_TEXEL, ImageAccess::ReadWrite);
        kernel.take(format!("read_write image2d_t image{index}"), Arg::Memory(image.object));
        kernel.add(format!("write_imageui(image{index}, (int2)(0), 255u - read_imageui(image{index}, (int2)(0)));"));
        images.push(image);
    }
    kernel.run(writer, "read_write_images");
    let inverted = writer.host.inverted(data);
    expect_texels(writer, &images, inverted);
    Ok(())
}

/// All read at x = 1.3125 in a row of 8 texels. Five kinds take turns, so that a sampler is unlike those a power of
/// two before it.
fn samplers(writer: &mut Writer) -> Ending {
    let sampler = |normalized, addressing| Sampler { normalized, addressing, ..Sampler::default() };
    let kinds_and_texels = [
        (sampler(false, Addressing::ClampToEdge), Some(1)),
        (sampler(true, Addressing::ClampToEdge), Some(7)),
        (sampler(true, Addressing::Repeat), Some(2)),
        (sampler(true, Addressing::MirroredRepeat), Some(5)),
        (sampler(true, Addressing::Clamp), None),
    ];
    let count = most_of(writer, Limit::Samplers, 2)?;
    let row = writer.host.noise();
    let image = writer.image_of(row, ImageShape { size: [8, 1, 1], ..ONE_TEXEL }, ImageAccess::ReadOnly);
    let mut kernel = Kernel::default();
    kernel.take("read_only image2d_t image".into(), Arg::Memory(image.object));
    let mut expected = Vec::new();
    for (index, &(sampler, texel)) in kinds_and_texels.iter().cycle().take(count).enumerate() {
        kernel.take(format!("sampler_t sampler{index}"), Arg::Sampler(sampler));
        let read = format!("read_imageui(image, sampler{index}, (float2)(1.3125f, 0.5f))");
        kernel.add(format!("dst[{index}] = as_uint(convert_uchar4({read}));"));
        let border = vec![0; TEXEL_BYTES];
        expected.extend(texel.map_or(border, |x| writer.host.bytes_of(row.skip(x * TEXEL_BYTES), TEXEL_BYTES)));
    }
    let data = writer.host.repeated(&expected);
    kernel.run_and_expect(writer, "many_samplers", data, expected.len());
    Ok(())
}

/// All are written before any is read, so two that share memory show.
fn many_images(writer: &mut Writer) -> Ending {
    needs_images(writer, Kind::Image2d)?;
    let count = if writer.budget.is_simulator { 257 } else { 1025 };
    let data = writer.host.noise();
    let image = |index: usize| writer.image_of(data.skip(index * TEXEL_BYTES), ONE_TEXEL, ImageAccess::ReadOnly);
    let images = Vec::from_iter((0..count).map(image));
    expect_texels(writer, &images, data);
    Ok(())
}
