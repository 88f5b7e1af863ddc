//! From a TIFF page's samples to grey or RGB. Bands after the colours stay as they are.

use super::Decoder;
use super::samples::Samples;
use crate::pixels::files::checked;
use crate::pixels::{Depth, Image, Shape};
use anyhow::{Result, bail, ensure};
use tiff::decoder::ifd::Value;
use tiff::tags::{PhotometricInterpretation as Photometric, Tag};

const INK_SET: Tag = Tag::Unknown(332);
const LUMA_WEIGHTS: Tag = Tag::Unknown(529);
const BLACK_AND_WHITE: Tag = Tag::Unknown(532);

pub fn interpret(Samples { image, bits }: Samples, photometric: Photometric, tags: &mut Decoder) -> Result<Image> {
    match photometric {
        Photometric::RGBPalette => from_palette(&image, bits, &tags.get_tag_u16_vec(Tag::ColorMap)?),
        Photometric::CMYK => {
            ensure!(
                tags.find_tag_unsigned(INK_SET)? != Some(2u16),
                "a TIFF file with other inks than CMYK cannot be read"
            );
            from_cmyk(&image, bits)
        }
        Photometric::YCbCr => from_ycbcr(&image, bits, tags),
        _ if bits < 8 => {
            let step = f64::from(255 / ((1u8 << bits) - 1));
            Ok(Image::from_numbers(image.shape(), |index| step * image.number(index)))
        }
        _ => Ok(image),
    }
}

/// The palette has all reds, then all greens, then all blues, of 16 bits. Most are 8-bit colours that were widened.
fn from_palette(indices: &Image, bits: u8, palette: &[u16]) -> Result<Image> {
    let Shape { width, height, channels, depth } = indices.shape();
    let is_plain = channels == 1 && [Depth::U8, Depth::U16].contains(&depth);
    ensure!(is_plain, "a TIFF file with a palette and {channels} bands of {depth} cannot be read");
    ensure!(palette.len() == 3 << bits, "the TIFF file's palette does not have {} colours", 1 << bits);
    let is_widened = palette.iter().map(|entry| entry.to_be_bytes()).all(|[high, low]| low == 0 || low == high);
    let (depth, shift) = if is_widened { (Depth::U8, 8) } else { (Depth::U16, 0) };
    let shape = checked(Shape::new(width, height, 3, depth))?;
    let entry = |index: usize| palette[((index % 3) << bits) + indices.number(index / 3) as usize];
    Ok(Image::from_numbers(shape, |index| f64::from(entry(index) >> shift)))
}

fn from_cmyk(inks: &Image, bits: u8) -> Result<Image> {
    let stored = inks.shape();
    let full: f32 = match (stored.depth, bits) {
        (Depth::U8, 8) if stored.channels >= 4 => 255.0,
        (Depth::U16, _) if stored.channels >= 4 => 65535.0,
        _ => bail!("a TIFF file in CMYK can be read only with four inks of 8 or 16 bits"),
    };
    let shape = Shape { channels: stored.channels - 1, ..stored };
    Ok(Image::from_numbers(shape, |index| {
        let band = |band: usize| inks.number(index / shape.channels * stored.channels + band) as f32;
        f64::from(match index % shape.channels {
            colour @ 0..3 => ((full - band(colour)) * (1.0 - band(3) / full)).floor(),
            further => band(further + 1),
        })
    }))
}

/// As section 21 of the TIFF 6.0 specification has it.
fn from_ycbcr(stored: &Image, bits: u8, tags: &mut Decoder) -> Result<Image> {
    let bands: usize = tags.get_tag_unsigned(Tag::SamplesPerPixel)?;
    let is_plain = bands == 3 && bits == 8 && stored.shape().depth == Depth::U8;
    ensure!(is_plain, "a TIFF file in YCbCr can be read only with three bands of 8 bits");
    let [red_weight, green_weight, blue_weight] = fractions(tags, LUMA_WEIGHTS, [0.299, 0.587, 0.114])?;
    let ends = fractions(tags, BLACK_AND_WHITE, [0.0, 255.0, 128.0, 255.0, 128.0, 255.0])?;
    Ok(Image::from_numbers(stored.shape(), |index| {
        let scaled = |band: usize, range: f64| {
            let [black, white] = [ends[2 * band], ends[2 * band + 1]];
            (stored.number(index - index % 3 + band) - black) * range / (white - black)
        };
        let luma = scaled(0, 255.0);
        let blue = luma + scaled(1, 127.0) * (2.0 - 2.0 * blue_weight);
        let red = luma + scaled(2, 127.0) * (2.0 - 2.0 * red_weight);
        let green = (luma - blue_weight * blue - red_weight * red) / green_weight;
        libm::round([red, green, blue][index % 3]).clamp(0.0, 255.0)
    }))
}

fn fractions<const N: usize>(tags: &mut Decoder, tag: Tag, default: [f64; N]) -> Result<[f64; N]> {
    let Some(Value::List(values)) = tags.find_tag(tag)? else { return Ok(default) };
    let fraction = |value: &Value| match *value {
        Value::Rational(above, below) if below > 0 => Some(f64::from(above) / f64::from(below)),
        _ => None,
    };
    match Vec::from_iter(values.iter().filter_map(fraction)).try_into() {
        Ok(fractions) => Ok(fractions),
        Err(_) => bail!("the TIFF file's tag {} does not hold {N} fractions", tag.to_u16()),
    }
}
