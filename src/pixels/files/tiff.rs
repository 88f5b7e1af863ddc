//! TIFF and BigTIFF, with samples of any depth.

use super::{checked, picture};
use crate::limits;
use crate::pixels::{Depth, Image, Shape, with_depth};
use anyhow::{Result, ensure};
use std::io::Cursor;
use tiff::ColorType;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::SampleFormat;

/// Decodes the first page.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = limits::IMAGE_BYTES;
    limits.ifd_value_size = 1 << 26;
    let mut decoder = Decoder::new(Cursor::new(bytes))?.with_limits(limits);
    let colour = decoder.colortype()?;
    let layout = decoder.image_buffer_layout()?;
    let Some(depth) = stored_depth(colour, layout.sample_format) else {
        // One bit a pixel and CMYK are converted. The rest is refused there, by name.
        return picture::decode_as(bytes, image::ImageFormat::Tiff);
    };
    let (width, height) = decoder.dimensions()?;
    let shape = checked(Shape::new(width as usize, height as usize, colour.num_samples().into(), depth))?;
    ensure!(layout.complete_len >= shape.bytes(), "the TIFF file's samples do not make an image of {shape}");
    let mut stored = Image::zeros(shape);
    decoder.read_image_bytes(stored.bytes_mut())?;
    if layout.planes == 1 {
        return Ok(stored);
    }
    // The channels were stored one after another.
    let pixels = shape.width * shape.height;
    Ok(with_depth!(depth, T => Image::from_fn(shape, |x, y, c| stored.values::<T>()[c * pixels + y * shape.width + x])))
}

/// The depth in which samples can be taken as they are.
fn stored_depth(colour: ColorType, format: SampleFormat) -> Option<Depth> {
    use ColorType::{Gray, GrayA, Multiband, RGB, RGBA};
    let (Gray(bits) | GrayA(bits) | RGB(bits) | RGBA(bits) | Multiband { bit_depth: bits, .. }) = colour else {
        return None;
    };
    let depths: &[Depth] = match format {
        SampleFormat::Uint => &[Depth::U8, Depth::U16, Depth::U32, Depth::U64],
        SampleFormat::Int => &[Depth::I8, Depth::I16, Depth::I32, Depth::I64],
        SampleFormat::IEEEFP => &[Depth::F16, Depth::F32, Depth::F64],
        _ => &[],
    };
    depths.iter().copied().find(|depth| 8 * depth.bytes() == usize::from(bits))
}
