//! Images from the bytes of files. docs/reference/pictures.md says what each format gives.

mod exr;
mod npy;
mod picture;
mod pnm;
#[cfg(test)]
mod tests;
mod tiff;

pub use npy::{decode_npy, encode_npy};
pub use picture::decode_picture;

use super::colour::Plane;
use super::{Depth, Image, Shape};
use anyhow::{Result, anyhow, ensure};
use std::path::Path;

/// A file's header may claim any size, so this comes before the pixels are read.
fn checked(shape: Shape) -> Result<Shape> {
    shape.checked().map_err(|message| anyhow!(message))
}

/// Whether the name is that of a raw NV12 frame, which has no header to tell by.
pub fn is_nv12(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["nv12", "yuv"].iter().any(|raw| extension.eq_ignore_ascii_case(raw)))
}

/// One plane of a raw NV12 frame.
pub fn decode_nv12(bytes: &[u8], [width, height]: [usize; 2], plane: Plane) -> Result<Image> {
    let luma = checked(Shape::new(width, height, 1, Depth::U8))?;
    ensure!(width % 2 == 0 && height % 2 == 0, "NV12 needs an even width and height, not {width}x{height}");
    let expected = luma.bytes() * 3 / 2;
    ensure!(bytes.len() == expected, "a {width}x{height} NV12 frame has {expected} bytes, not {}", bytes.len());
    let (y, uv) = bytes.split_at(luma.bytes());
    Ok(match plane {
        Plane::Y => Image::from_bytes(luma, y),
        Plane::Uv => Image::from_bytes(Shape::new(width / 2, height / 2, 2, Depth::U8), uv),
    })
}
