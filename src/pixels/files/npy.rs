//! NumPy's `.npy` arrays.

use super::checked;
use crate::pixels::{Depth, Image, Sample, Shape, with_depth};
use anyhow::{Context, Result, bail, ensure};
use npyz::{DType, NpyFile, Order, TypeChar};

/// Decodes an array of shape W, HxW or HxWxC, in either order and either endianness.
pub fn decode_npy(bytes: &[u8]) -> Result<Image> {
    let file = NpyFile::new(bytes).context("this is not a whole .npy file")?;
    let DType::Plain(kind) = file.dtype() else { bail!("structured arrays are not images") };
    let depth = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Uint | TypeChar::Bool, 1) => Depth::U8,
        (TypeChar::Int, 1) => Depth::I8,
        (TypeChar::Uint, 2) => Depth::U16,
        (TypeChar::Int, 2) => Depth::I16,
        (TypeChar::Int, 4) => Depth::I32,
        (TypeChar::Uint, 4) => Depth::U32,
        (TypeChar::Int, 8) => Depth::I64,
        (TypeChar::Uint, 8) => Depth::U64,
        (TypeChar::Float, 2) => Depth::F16,
        (TypeChar::Float, 4) => Depth::F32,
        (TypeChar::Float, 8) => Depth::F64,
        _ => bail!("the array's type is {kind}; expected bool, an integer of 8 to 64 bits, or a float of 16 to 64"),
    };
    let [height, width, channels] = match *file.shape() {
        [width] => [1, width, 1],
        [height, width] => [height, width, 1],
        [height, width, channels] => [height, width, channels],
        ref other => bail!("the array's shape is {other:?}; expected W, HxW or HxWxC"),
    }
    .map(|length| length as usize);
    let shape = checked(Shape::new(width, height, channels, depth))?;
    ensure!(shape.bytes() < bytes.len(), "the file is truncated: {shape} needs {} bytes", shape.bytes());
    let order = file.order();
    if kind.type_char() == TypeChar::Bool {
        let flags: Vec<bool> = file.into_vec().context("the file is truncated, or holds a bool that is not 0 or 1")?;
        return Ok(arranged(&Vec::from_iter(flags.into_iter().map(u8::from)), shape, order));
    }
    with_depth!(depth, T => Ok(arranged::<T>(&file.into_vec().context("the file is truncated")?, shape, order)))
}

fn arranged<T: Sample>(values: &[T], shape: Shape, order: Order) -> Image {
    match order {
        Order::C => Image::from_values(shape, values),
        Order::Fortran => Image::from_fn(shape, |x, y, c| values[y + shape.height * (x + shape.width * c)]),
    }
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
