//! Netpbm's formats, and their kin for floats: PFM and PHM.

use super::checked;
use super::picture::read;
use crate::pixels::{Depth, Image, Shape};
use anyhow::{Context, Result, ensure};
use image::codecs::pnm::{ArbitraryHeader, GraymapHeader, PixmapHeader, PnmDecoder, PnmHeader, SampleEncoding};
use regex::bytes::Regex;
use std::borrow::Cow;
use std::io::Read;
use std::sync::LazyLock;

static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)#[^\r\n]*").unwrap());
/// The kind, the width, the height, and a number whose sign gives the order of bytes.
static FLOAT_HEADER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)^P([FfHh])\s+(\d+)\s+(\d+)\s+([-+]?)[\d.][\d.eE+-]*(?:\r\n|\s)").unwrap());

/// The decoder stretches values from the header's maximum to the full 8 or 16 bits. So it is given a header whose
/// maximum is the full range already.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    let (samples, header) = PnmDecoder::new(bytes)?.into_inner();
    // The decoder takes comments only before the header's end.
    let samples = match header.subtype().sample_encoding() {
        SampleEncoding::Ascii => COMMENT.replace_all(samples, b""),
        SampleEncoding::Binary => Cow::Borrowed(samples),
    };
    let full = if header.maximal_sample() > 255 { 65535 } else { 255 };
    let header: PnmHeader = if let Some(grey) = header.as_graymap() {
        GraymapHeader { maxwhite: full, ..*grey }.into()
    } else if let Some(colour) = header.as_pixmap() {
        PixmapHeader { maxval: full, ..*colour }.into()
    } else if let Some(any) = header.as_arbitrary().filter(|any| any.maxval > 1) {
        ensure!(any.tupltype.is_some() || full == 255, "a PAM file of more than 8 bits needs a TUPLTYPE");
        ArbitraryHeader { maxval: full, ..any.clone() }.into()
    } else {
        header
    };
    let mut header_bytes = Vec::new();
    header.write(&mut header_bytes)?;
    read(PnmDecoder::new(header_bytes.as_slice().chain(&*samples))?)
}

/// No decoder of ours reads these. After the header come the rows, from the bottom up.
pub fn decode_floats(bytes: &[u8]) -> Result<Image> {
    let header = FLOAT_HEADER.captures(bytes).context("the PFM file's header is not a size and a scale")?;
    let number = |group: usize| anyhow::Ok(std::str::from_utf8(&header[group])?.parse::<usize>()?);
    let kind = header[1][0];
    let channels = if kind.is_ascii_uppercase() { 3 } else { 1 };
    let depth = if kind.eq_ignore_ascii_case(&b'f') { Depth::F32 } else { Depth::F16 };
    let shape = checked(Shape::new(number(2)?, number(3)?, channels, depth))?;
    let samples = &bytes[header[0].len()..];
    ensure!(samples.len() == shape.bytes(), "{shape} needs {} bytes, not {}", shape.bytes(), samples.len());

    let rows = samples.chunks_exact(shape.bytes() / shape.height).rev();
    let mut values = Vec::from_iter(rows).concat();
    let is_little_endian = &header[4] == b"-";
    if is_little_endian != cfg!(target_endian = "little") {
        values.chunks_exact_mut(depth.bytes()).for_each(<[u8]>::reverse);
    }
    Ok(Image::from_bytes(shape, &values))
}
