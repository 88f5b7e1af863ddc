//! Colour conversions, in integers so that they are the same everywhere. docs/reference/case-files.md defines them.

use super::{Depth, Image, Shape};
use crate::names::named_enum;

named_enum! {
    pub enum Plane as "plane" { Y = "y", Uv = "uv" }
}

pub fn gray_shape(picture: Shape) -> Result<Shape, String> {
    match picture.channels {
        ..=4 => Ok(Shape { channels: 1, ..picture }),
        channels => Err(format!("an image of {channels} channels has no grey form")),
    }
}

/// One channel from grey or RGB, with or without alpha.
pub fn gray(picture: &Image) -> Image {
    let shape = picture.shape();
    let value = |pixel: usize, c: usize| picture.number(pixel * shape.channels + c);
    Image::from_numbers(Shape { channels: 1, ..shape }, |pixel| {
        if shape.channels < 3 {
            return value(pixel, 0);
        }
        let weighted = 299.0 * value(pixel, 0) + 587.0 * value(pixel, 1) + 114.0 * value(pixel, 2);
        if shape.depth.is_float() { weighted / 1000.0 } else { ((weighted + 500.0) / 1000.0).floor() }
    })
}

pub fn nv12_shape(picture: Shape, plane: Plane) -> Result<Shape, String> {
    let Shape { width, height, channels, depth } = picture;
    if depth != Depth::U8 || channels > 4 {
        return Err(format!("NV12 planes come from 8-bit grey or RGB pictures, not from {picture}"));
    }
    if width % 2 != 0 || height % 2 != 0 {
        return Err(format!("NV12 needs an even width and height, not {width}x{height}: add a `crop`"));
    }
    Ok(if plane == Plane::Y {
        Shape::new(width, height, 1, depth)
    } else {
        Shape::new(width / 2, height / 2, 2, depth)
    })
}

/// One NV12 plane of a picture that `nv12_shape` accepts, in BT.601's limited range.
pub fn nv12_plane(picture: &Image, plane: Plane) -> Image {
    let shape = nv12_shape(picture.shape(), plane).expect("the shape was checked when the case was read");
    let is_gray = picture.shape().channels < 3;
    let weigh = |x: usize, y: usize, weights: [i32; 3]| -> i32 {
        (0..3).map(|c| weights[c] * i32::from(picture.at::<u8>(x, y, if is_gray { 0 } else { c }))).sum()
    };
    Image::from_fn(shape, |x, y, c| match plane {
        Plane::Y => (((weigh(x, y, [66, 129, 25]) + 128) >> 8) + 16) as u8,
        Plane::Uv => {
            let weights = [[-38, -74, 112], [112, -94, -18]][c];
            let block: i32 = (0..4).map(|i| weigh(2 * x + i % 2, 2 * y + i / 2, weights)).sum();
            (((block + 512) >> 10) + 128) as u8
        }
    })
}

/// RGB from NV12 planes, for pictures in the report.
pub fn nv12_to_rgb(luma: &Image, chroma: Option<&Image>) -> Image {
    Image::from_fn(Shape { channels: 3, ..luma.shape() }, |x, y, c| {
        let [u, v] = [0, 1].map(|k| chroma.map_or(0, |uv| i32::from(uv.at::<u8>(x / 2, y / 2, k)) - 128));
        let colour = [409 * v, -100 * u - 208 * v, 516 * u][c];
        ((298 * (i32::from(luma.at::<u8>(x, y, 0)) - 16) + colour + 128) >> 8).clamp(0, 255) as u8
    })
}
