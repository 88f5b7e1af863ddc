//! Picture files. The stored values are used, with no colour management or rotation.

use super::{checked, exr, pnm, tiff};
use crate::pixels::{Depth, Image, Shape};
use anyhow::{Result, bail, ensure};
use image::{ImageDecoder, ImageFormat, ImageReader};
use std::io::Cursor;

const FORMATS: &str = "PNG, JPEG, TIFF, PNM, PFM, BMP, WebP or EXR";

/// Decodes a picture of any known format, which its first bytes tell.
pub fn decode_picture(bytes: &[u8]) -> Result<Image> {
    let is_big_tiff = bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+");
    let format = if is_big_tiff { Some(ImageFormat::Tiff) } else { image::guess_format(bytes).ok() };
    match format {
        Some(ImageFormat::Tiff) => tiff::decode(bytes),
        Some(ImageFormat::OpenExr) => exr::decode(bytes),
        Some(ImageFormat::Pnm) => pnm::decode(bytes),
        Some(ImageFormat::Jpeg) => {
            // The decoder fills a missing end with grey and reports nothing.
            ensure!(reaches_its_end(bytes), "the JPEG file is truncated");
            decode_as(bytes, ImageFormat::Jpeg)
        }
        Some(format @ (ImageFormat::Png | ImageFormat::Bmp | ImageFormat::WebP)) => decode_as(bytes, format),
        Some(other) => bail!("a picture in the format {other:?} cannot be read; save it as {FORMATS}"),
        None if matches!(bytes, [b'P', b'F' | b'f' | b'H' | b'h', b'\n' | b'\r' | b' ', ..]) => {
            pnm::decode_floats(bytes)
        }
        None => bail!("this is not a {FORMATS} picture"),
    }
}

fn decode_as(bytes: &[u8], format: ImageFormat) -> Result<Image> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    // Room for the largest image that we take, and for the decoder's own copy of it.
    limits.max_alloc = Some(2 * crate::limits::IMAGE_BYTES as u64);
    reader.limits(limits);
    read(reader.into_decoder()?)
}

pub fn read(decoder: impl ImageDecoder) -> Result<Image> {
    let (width, height) = decoder.dimensions();
    let colour = decoder.color_type();
    let depth = match colour.bytes_per_pixel() / colour.channel_count() {
        1 => Depth::U8,
        2 => Depth::U16,
        _ => Depth::F32,
    };
    let shape = checked(Shape::new(width as usize, height as usize, colour.channel_count().into(), depth))?;
    let mut image = Image::zeros(shape);
    decoder.read_image(image.bytes_mut())?;
    Ok(image)
}

/// Whether a JPEG's markers lead to its end marker. Thumbnails inside it and data after it have markers of their own.
fn reaches_its_end(jpeg: &[u8]) -> bool {
    let mut rest = jpeg;
    loop {
        rest = match rest {
            [0xff, 0xd9, ..] => return true,
            // A segment that states its length. The codes that are left out stand alone, or are part of a scan.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        };
    }
}
