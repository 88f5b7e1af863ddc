use super::{Image, Rect, Shape};
use serde::{Deserialize, Serialize};

/// Where an image's rows lie in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub shape: Shape,
    pub offset: usize,
    pub pitch: usize,
}

impl Layout {
    pub fn tight(shape: Shape) -> Self {
        Layout { shape, offset: 0, pitch: shape.row_bytes() }
    }

    /// Up to the last pixel's last byte: the last row has no padding.
    pub fn buffer_bytes(self) -> usize {
        self.offset + self.pitch * (self.shape.height - 1) + self.shape.row_bytes()
    }

    /// The byte range of each row.
    pub fn rows(self) -> impl Iterator<Item = std::ops::Range<usize>> {
        (0..self.shape.height).map(move |y| self.offset + y * self.pitch).map(move |at| at..at + self.shape.row_bytes())
    }

    pub fn read(self, buffer: &[u8]) -> Image {
        let mut image = Image::zeros(self.shape);
        for (row, range) in image.bytes_mut().chunks_mut(self.shape.row_bytes()).zip(self.rows()) {
            row.copy_from_slice(&buffer[range]);
        }
        image
    }

    pub fn write(self, image: &Image, buffer: &mut [u8]) {
        for (row, range) in image.bytes().chunks(self.shape.row_bytes()).zip(self.rows()) {
            buffer[range].copy_from_slice(row);
        }
    }

    pub fn is_aligned(self, bytes: usize) -> bool {
        self.offset.is_multiple_of(bytes) && self.pitch.is_multiple_of(bytes)
    }
}

/// All that is known of an input without its pixels.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Geometry {
    pub parent: Layout,
    pub roi: Rect,
}

impl Geometry {
    pub fn shape(self) -> Shape {
        self.parent.shape.with_size(self.roi.width, self.roi.height)
    }

    /// The region's own rows in the parent's buffer.
    pub fn region(self) -> Layout {
        let Layout { shape, offset, pitch } = self.parent;
        Layout { shape: self.shape(), offset: offset + self.roi.y * pitch + self.roi.x * shape.pixel_bytes(), pitch }
    }
}

/// An input's pixels: a region of a parent image.
#[derive(Clone, Debug)]
pub struct Input {
    pub parent: Image,
    pub roi: Rect,
}

impl Input {
    pub fn whole(image: &Image) -> Self {
        Input { roi: image.shape().whole(), parent: image.clone() }
    }

    pub fn cropped(&self) -> Image {
        self.parent.crop(self.roi)
    }
}
