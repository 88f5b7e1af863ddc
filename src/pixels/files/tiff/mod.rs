//! TIFF and BigTIFF. The decoder gives the stored samples, and `colour` says what they mean.

mod colour;
mod samples;

use crate::limits;
use crate::pixels::Image;
use anyhow::{Context, Result, bail, ensure};
use std::borrow::Cow;
use std::io::Cursor;
use tiff::decoder::{ChunkType, Limits};
use tiff::tags::{ByteOrder, PhotometricInterpretation as Photometric, Tag};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

/// The value of `FillOrder` for bytes that start with their lowest bit.
const LOWEST_BIT_FIRST: u16 = 2;
const JPEG: u16 = 7;

/// Decodes the first page.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    let mut tags = open(bytes)?;
    let compression = tags.find_tag_unsigned(Tag::Compression)?.unwrap_or(1);
    check_compression(compression)?;
    let photometric = Photometric::from_u16(tags.get_tag_unsigned(Tag::PhotometricInterpretation)?);
    let photometric = photometric.context("the TIFF file has an unknown colour model")?;

    let mut file = Cow::Borrowed(bytes);
    let chunks = chunks(&mut tags, bytes.len())?;
    // A JPEG stream has its own order of bits.
    if tags.find_tag_unsigned(Tag::FillOrder)? == Some(LOWEST_BIT_FIRST) && compression != JPEG {
        for index in chunks.into_iter().flatten() {
            file.to_mut()[index] = bytes[index].reverse_bits();
        }
    }
    match photometric {
        Photometric::BlackIsZero | Photometric::WhiteIsZero => {}
        Photometric::YCbCr => check_subsampling(&mut tags, compression)?,
        Photometric::RGB | Photometric::RGBPalette | Photometric::CMYK => label_as_grey(&mut tags, file.to_mut())?,
        other => bail!("a TIFF file in the colour model {other:?} cannot be read"),
    }
    let stored = samples::read(&mut open(&file)?)?;
    colour::interpret(stored, photometric, &mut tags)
}

fn open(bytes: &[u8]) -> Result<Decoder<'_>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits::IMAGE_BYTES;
    limits.intermediate_buffer_size = limits::IMAGE_BYTES;
    limits.ifd_value_size = 1 << 26;
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// The decoder knows most of these by their number only.
fn check_compression(code: u16) -> Result<()> {
    let name = match code {
        2 => "CCITT run-length",
        3 => "CCITT Group 3",
        6 => "old-style JPEG",
        33003 | 33005 | 34712 => "JPEG 2000",
        34676 | 34677 => "SGILog",
        34887 => "LERC",
        34925 => "LZMA",
        34933 => "PNG",
        34934 => "JPEG XR",
        50002 | 52546 => "JPEG XL",
        _ => return Ok(()),
    };
    bail!("a TIFF file with {name} compression cannot be read; save it with LZW, Deflate, ZSTD or none")
}

/// The decoder brings chroma back to its full size only within a JPEG stream that holds all three channels.
fn check_subsampling(tags: &mut Decoder, compression: u16) -> Result<()> {
    let steps = tags.find_tag_unsigned_vec::<u16>(Tag::ChromaSubsampling)?.unwrap_or(vec![2, 2]);
    let is_readable = steps == [1, 1] || (compression == JPEG && !samples::is_planar(tags)?);
    ensure!(is_readable, "a TIFF file with subsampled YCbCr can be read only if it is interleaved JPEG");
    Ok(())
}

/// Where each strip or tile lies in the file.
fn chunks(tags: &mut Decoder, file_length: usize) -> Result<Vec<std::ops::Range<usize>>> {
    let [starts, lengths] = match tags.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    };
    let mut chunks = Vec::new();
    for (start, length) in tags.get_tag_u64_vec(starts)?.into_iter().zip(tags.get_tag_u64_vec(lengths)?) {
        // The decoder would take the file's header for the pixels of such a chunk.
        ensure!(start != 0, "a sparse TIFF file, which leaves out some strips or tiles, cannot be read");
        let end = start.saturating_add(length).min(file_length as u64);
        chunks.push(start as usize..end as usize);
    }
    Ok(chunks)
}

/// The decoder refuses a palette, and drops the bands after the colours unless they are alpha. Of a grey picture it
/// gives every band as it is. So this rewrites the page's tag for the colour model.
fn label_as_grey(tags: &mut Decoder, file: &mut [u8]) -> Result<()> {
    let encode = match tags.byte_order() {
        ByteOrder::LittleEndian => u16::to_le_bytes,
        ByteOrder::BigEndian => u16::to_be_bytes,
    };
    // A directory is a count, and then entries that each hold a tag, a type, a count and a value.
    let is_big = file[2..4] == encode(43);
    let (count_bytes, entry_bytes, value_at) = if is_big { (8, 20, 12) } else { (2, 12, 8) };
    let directory = tags.ifd_pointer().context("the TIFF file has no page")?.0 as usize;
    let mut entries = file[directory + count_bytes..].chunks_exact_mut(entry_bytes);
    let entry = entries.find(|entry| entry[..2] == encode(Tag::PhotometricInterpretation.to_u16()));
    let entry = entry.context("the TIFF file names no colour model")?;
    entry[2..4].copy_from_slice(&encode(tiff::tags::Type::SHORT.to_u16()));
    entry[value_at..][..2].copy_from_slice(&encode(Photometric::BlackIsZero.to_u16()));
    Ok(())
}
