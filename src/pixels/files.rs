//! Images from the bytes of picture, `.npy` and `.nv12` files.

use super::colour::Plane;
use super::{Depth, Image, Sample, Shape, with_depth};
use anyhow::{Context, Result, anyhow, bail, ensure};
use image::{ImageDecoder, ImageFormat};
use npyz::{DType, NpyFile, Order, TypeChar};
use std::io::Cursor;

/// Decodes PNG, JPEG, TIFF or PNM. The stored values are used, with no colour management or rotation.
pub fn decode_picture(bytes: &[u8]) -> Result<Image> {
    let reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader.format().context("this is not a PNG, JPEG, TIFF or PNM picture")?;
    // The JPEG decoder fills a missing end with grey and reports nothing.
    let last_marker = |code: u8| bytes.windows(2).rposition(|pair| pair == [0xff, code]);
    ensure!(format != ImageFormat::Jpeg || last_marker(0xd9) > last_marker(0xda), "the JPEG file is truncated");
    let decoder = reader.into_decoder()?;
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    let depth = match colour.bytes_per_pixel() / colour.channel_count() {
        1 => Depth::U8,
        2 => Depth::U16,
        _ => Depth::F32,
    };
    let shape = Shape::new(width as usize, height as usize, colour.channel_count().into(), depth);
    let mut image = Image::zeros(shape.checked().map_err(|message| anyhow!(message))?);
    decoder.read_image(image.bytes_mut())?;
    Ok(image)
}

/// Decodes an array of shape W, HxW or HxWxC, in either order and either endianness.
pub fn decode_npy(bytes: &[u8]) -> Result<Image> {
    let file = NpyFile::new(bytes).context("this is not a whole .npy file")?;
    let DType::Plain(kind) = file.dtype() else { bail!("structured arrays are not images") };
    let depth = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Uint, 1) => Depth::U8,
        (TypeChar::Int, 1) => Depth::I8,
        (TypeChar::Uint, 2) => Depth::U16,
        (TypeChar::Int, 2) => Depth::I16,
        (TypeChar::Int, 4) => Depth::I32,
        (TypeChar::Float, 4) => Depth::F32,
        (TypeChar::Float, 8) => Depth::F64,
        _ => bail!("the array's type is {kind}; expected uint8, int8, uint16, int16, int32, float32 or float64"),
    };
    let [height, width, channels] = match *file.shape() {
        [width] => [1, width, 1],
        [height, width] => [height, width, 1],
        [height, width, channels] => [height, width, channels],
        ref other => bail!("the array's shape is {other:?}; expected W, HxW or HxWxC"),
    }
    .map(|length| length as usize);
    let shape = Shape::new(width, height, channels, depth).checked().map_err(|message| anyhow!(message))?;
    ensure!(shape.bytes() < bytes.len(), "the file is truncated: {shape} needs {} bytes", shape.bytes());
    with_depth!(depth, T => read_array::<T>(file, shape))
}

fn read_array<T: Sample + npyz::Deserialize>(file: NpyFile<&[u8]>, shape: Shape) -> Result<Image> {
    let order = file.order();
    let values: Vec<T> = file.into_vec().context("the file is truncated")?;
    Ok(match order {
        Order::C => Image::from_values(shape, &values),
        Order::Fortran => Image::from_fn(shape, |x, y, c| values[y + shape.height * (x + shape.width * c)]),
    })
}

/// Encodes an array of shape HxWxC.
pub fn encode_npy(image: &Image) -> Result<Vec<u8>> {
    use npyz::WriterBuilder;
    let Shape { width, height, channels, depth } = image.shape();
    let mut bytes = Vec::new();
    with_depth!(depth, T => {
        let options = npyz::WriteOptions::<T>::new().default_dtype().shape(&[height, width, channels].map(|n| n as u64));
        let mut writer = options.writer(&mut bytes).begin_nd()?;
        writer.extend(image.values::<T>().iter().copied())?;
        writer.finish()?;
    });
    Ok(bytes)
}

/// One plane of a raw NV12 frame.
pub fn decode_nv12(bytes: &[u8], [width, height]: [usize; 2], plane: Plane) -> Result<Image> {
    let luma = Shape::new(width, height, 1, Depth::U8).checked().map_err(|message| anyhow!(message))?;
    ensure!(width % 2 == 0 && height % 2 == 0, "NV12 needs an even width and height, not {width}x{height}");
    let expected = luma.bytes() * 3 / 2;
    ensure!(bytes.len() == expected, "a {width}x{height} NV12 frame has {expected} bytes, not {}", bytes.len());
    let (y, uv) = bytes.split_at(luma.bytes());
    Ok(match plane {
        Plane::Y => Image::from_bytes(luma, y),
        Plane::Uv => Image::from_bytes(Shape::new(width / 2, height / 2, 2, Depth::U8), uv),
    })
}
