//! A TIFF page's samples, whether they lie in strips or tiles, and interleaved or in planes.

use super::Decoder;
use crate::pixels::files::checked;
use crate::pixels::{Depth, Image, Shape};
use anyhow::{Context, Result};
use tiff::decoder::DecodingResult;
use tiff::tags::{PlanarConfiguration, SampleFormat, Tag};

pub struct Samples {
    /// A sample of fewer than 8 bits has a byte to itself.
    pub image: Image,
    pub bits: u8,
}

pub fn is_planar(decoder: &mut Decoder) -> Result<bool> {
    Ok(decoder.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(PlanarConfiguration::Planar.to_u16()))
}

/// This goes chunk by chunk, since the decoder panics if asked for a whole picture of tiled planes.
pub fn read(decoder: &mut Decoder) -> Result<Samples> {
    let colour = decoder.colortype()?;
    let bits = colour.bit_depth();
    let formats = decoder.find_tag_unsigned_vec(Tag::SampleFormat)?.unwrap_or_default();
    let depth = depth_of(bits, formats.first().copied().map_or(SampleFormat::Uint, SampleFormat::from_u16_exhaustive))?;
    let (width, height) = decoder.dimensions()?;
    let shape = checked(Shape::new(width as usize, height as usize, colour.num_samples().into(), depth))?;
    let chunk_channels = if is_planar(decoder)? { 1 } else { shape.channels };
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let pixel_bytes = shape.channels * depth.bytes();
    let part_bytes = chunk_channels * depth.bytes();

    let mut image = Image::zeros(shape);
    let mut chunk_index = 0;
    for channel in (0..shape.channels).step_by(chunk_channels) {
        for top in (0..shape.height).step_by(chunk_height as usize) {
            for left in (0..shape.width).step_by(chunk_width as usize) {
                let columns = (shape.width - left).min(chunk_width as usize);
                let rows = read_rows(decoder, chunk_index, bits, chunk_width as usize * chunk_channels)?;
                for (y, row) in (top..shape.height).zip(rows.chunks(chunk_width as usize * part_bytes)) {
                    let start = (y * shape.width + left) * pixel_bytes + channel * depth.bytes();
                    let pixels = image.bytes_mut()[start..].chunks_mut(pixel_bytes);
                    for (pixel, part) in pixels.zip(row.chunks_exact(part_bytes).take(columns)) {
                        pixel[..part_bytes].copy_from_slice(part);
                    }
                }
                chunk_index += 1;
            }
        }
    }
    Ok(Samples { image, bits })
}

/// The rows of one strip or tile, each of `row_samples` samples. They include a tile's padding, since the decoder loses
/// the end of some LZW streams when it leaves that out.
fn read_rows(decoder: &mut Decoder, chunk_index: u32, bits: u8, row_samples: usize) -> Result<Vec<u8>> {
    let bits = usize::from(bits);
    let row_bytes = (row_samples * bits).div_ceil(8);
    let mut chunk = DecodingResult::U8(Vec::new());
    decoder.read_chunk_to_buffer(&mut chunk, chunk_index, row_bytes)?;
    let buffer = chunk.as_buffer(0);
    if bits >= 8 {
        return Ok(buffer.as_bytes().to_vec());
    }
    let mut samples = Vec::new();
    for row in buffer.as_bytes().chunks(row_bytes) {
        let first_bits = (0..row_samples).map(|sample| sample * bits);
        samples.extend(first_bits.map(|bit| (row[bit / 8] << (bit % 8)) >> (8 - bits)));
    }
    Ok(samples)
}

fn depth_of(bits: u8, format: SampleFormat) -> Result<Depth> {
    let (kind, depths): (&str, &[Depth]) = match format {
        SampleFormat::Uint if [1, 2, 4].contains(&bits) => return Ok(Depth::U8),
        SampleFormat::Uint => ("unsigned", &[Depth::U8, Depth::U16, Depth::U32, Depth::U64]),
        SampleFormat::Int => ("signed", &[Depth::I8, Depth::I16, Depth::I32, Depth::I64]),
        SampleFormat::IEEEFP => ("float", &[Depth::F16, Depth::F32, Depth::F64]),
        _ => ("complex or untyped", &[]),
    };
    let depth = depths.iter().copied().find(|depth| 8 * depth.bytes() == usize::from(bits));
    depth.with_context(|| format!("a TIFF file with {kind} samples of {bits} bits cannot be read"))
}
