use super::{Depth, Sample, with_depth};
use crate::limits;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An image's size and type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Interleaved values in a pixel.
    pub channels: usize,
    /// The type of a value.
    pub depth: Depth,
}

impl Shape {
    pub(crate) fn new(width: usize, height: usize, channels: usize, depth: Depth) -> Self {
        Shape { width, height, channels, depth }
    }

    pub(crate) fn with_depth(self, depth: Depth) -> Self {
        Shape { depth, ..self }
    }

    pub(crate) fn with_size(self, width: usize, height: usize) -> Self {
        Shape { width, height, ..self }
    }

    pub(crate) fn pixel_bytes(self) -> usize {
        self.channels * self.depth.bytes()
    }

    pub(crate) fn row_len(self) -> usize {
        self.width * self.channels
    }

    pub(crate) fn row_bytes(self) -> usize {
        self.width * self.pixel_bytes()
    }

    pub(crate) fn len(self) -> usize {
        self.row_len() * self.height
    }

    pub(crate) fn bytes(self) -> usize {
        self.row_bytes() * self.height
    }

    /// The column, row and channel of the value at `index`.
    pub(crate) fn position(self, index: usize) -> [usize; 3] {
        [index % self.row_len() / self.channels, index / self.row_len(), index % self.channels]
    }

    pub(crate) fn whole(self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// Refuses an empty or oversized shape. The other methods may overflow on one.
    pub(crate) fn checked(self) -> Result<Self, String> {
        let bytes =
            [self.width, self.height, self.channels].iter().fold(self.depth.bytes(), |n, m| n.saturating_mul(*m));
        if bytes == 0 {
            Err(format!("an image of {self} is empty: width, height and channels must be at least 1"))
        } else if self.channels > limits::CHANNELS {
            Err(format!("{} channels are over the limit of {}", self.channels, limits::CHANNELS))
        } else if bytes > limits::IMAGE_BYTES {
            Err(format!("an image of {self} is over the limit of {} MiB", limits::IMAGE_BYTES >> 20))
        } else if self.width.max(self.height) > limits::IMAGE_SIDE {
            Err(format!("a side of {self} is over the limit of {} pixels", limits::IMAGE_SIDE))
        } else {
            Ok(self)
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}x{} {}", self.width, self.height, self.channels, self.depth)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl From<[usize; 4]> for Rect {
    fn from([x, y, width, height]: [usize; 4]) -> Self {
        Rect { x, y, width, height }
    }
}

impl Rect {
    pub fn inside(self, image: Shape) -> Result<Self, String> {
        let Rect { x, y, width, height } = self;
        let fits = |start: usize, length: usize, limit| length > 0 && start.saturating_add(length) <= limit;
        if fits(x, width, image.width) && fits(y, height, image.height) {
            return Ok(self);
        }
        let (w, h) = (image.width, image.height);
        Err(format!("the region [{x}, {y}, {width}, {height}] is empty or reaches outside its {w}x{h} image"))
    }
}

/// Pixels in tight rows, channels interleaved. A clone shares them.
#[derive(Clone)]
pub struct Image {
    shape: Shape,
    // Words rather than bytes, so that every depth is aligned.
    words: Arc<Vec<u64>>,
}

impl Image {
    /// An image whose value at column `x`, row `y` and channel `c` is `value(x, y, c)`.
    ///
    /// # Panics
    /// If `T` is not the type of `shape.depth`.
    pub fn from_fn<T: Sample>(shape: Shape, value: impl Fn(usize, usize, usize) -> T + Sync) -> Self {
        Self::from_rows(shape, |y, row: &mut [T]| {
            for (x, pixel) in row.chunks_exact_mut(shape.channels).enumerate() {
                pixel.iter_mut().enumerate().for_each(|(c, out)| *out = value(x, y, c));
            }
        })
    }

    /// The size and type.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// All values, row after row.
    ///
    /// # Panics
    /// If `T` is not the type of the image's depth.
    pub fn values<T: Sample>(&self) -> &[T] {
        assert_eq!(T::DEPTH, self.shape.depth);
        &bytemuck::cast_slice(&self.words)[..self.shape.len()]
    }

    /// The value at column `x`, row `y` and channel `c`.
    ///
    /// # Panics
    /// If the position is outside the image, or `T` is not the type of its depth.
    #[inline]
    pub fn at<T: Sample>(&self, x: usize, y: usize, c: usize) -> T {
        self.row(y)[x * self.shape.channels + c]
    }

    pub(crate) fn zeros(shape: Shape) -> Self {
        Image { shape, words: Arc::new(vec![0; shape.bytes().div_ceil(8)]) }
    }

    pub(crate) fn from_bytes(shape: Shape, bytes: &[u8]) -> Self {
        let mut image = Self::zeros(shape);
        image.bytes_mut().copy_from_slice(bytes);
        image
    }

    pub(crate) fn from_values<T: Sample>(shape: Shape, values: &[T]) -> Self {
        Self::from_bytes(shape.with_depth(T::DEPTH), bytemuck::cast_slice(values))
    }

    /// Fills the rows in parallel.
    pub(crate) fn from_rows<T: Sample>(shape: Shape, fill: impl Fn(usize, &mut [T]) + Sync) -> Self {
        let mut image = Self::zeros(shape);
        let rows = image.values_mut().par_chunks_mut(shape.row_len());
        rows.enumerate().with_min_len(Self::rows_per_task(shape)).for_each(|(y, row)| fill(y, row));
        image
    }

    /// Enough rows to be worth handing to another thread.
    pub(crate) fn rows_per_task(shape: Shape) -> usize {
        (16384 / shape.row_len()).max(1)
    }

    /// An image of any depth whose value at each index is `value(index)`, saturated.
    pub(crate) fn from_numbers(shape: Shape, value: impl Fn(usize) -> f64 + Sync) -> Self {
        with_depth!(shape.depth, T => Self::from_rows(shape, |y, row: &mut [T]| {
            let first = y * row.len();
            row.iter_mut().enumerate().for_each(|(i, out)| *out = T::saturate(value(first + i)));
        }))
    }

    pub(crate) fn values_mut<T: Sample>(&mut self) -> &mut [T] {
        assert_eq!(T::DEPTH, self.shape.depth);
        bytemuck::cast_slice_mut(self.bytes_mut())
    }

    #[inline]
    pub(crate) fn row<T: Sample>(&self, y: usize) -> &[T] {
        &self.values()[y * self.shape.row_len()..][..self.shape.row_len()]
    }

    /// An image of any depth whose value at each index has the low bits of `bits(index)`.
    pub(crate) fn from_bits(shape: Shape, bits: impl Fn(usize) -> u64) -> Self {
        let mut image = Self::zeros(shape);
        let size = shape.depth.bytes();
        for (index, value) in image.bytes_mut().chunks_exact_mut(size).enumerate() {
            value.copy_from_slice(&bits(index).to_le_bytes()[..size]);
        }
        image
    }

    /// The bits of the value at `index`.
    #[inline]
    pub(crate) fn bits(&self, index: usize) -> u64 {
        let start = index * self.shape.depth.bytes();
        let word = self.words[start / 8] >> (8 * (start % 8));
        self.shape.depth.wrap(word.into())
    }

    /// The value at `index` of an image of integers.
    pub(crate) fn integer(&self, index: usize) -> i128 {
        self.shape.depth.integer(self.bits(index))
    }

    /// The value at `index`, whatever the depth. A 64-bit integer may be rounded: [`Image::integer`] is exact.
    #[inline]
    pub(crate) fn number(&self, index: usize) -> f64 {
        with_depth!(self.shape.depth, T => self.values::<T>()[index].widen())
    }

    pub(crate) fn value_bytes(&self, index: usize) -> &[u8] {
        let size = self.shape.depth.bytes();
        &self.bytes()[index * size..][..size]
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.shape.bytes()]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(Arc::make_mut(&mut self.words).as_mut_slice())[..self.shape.bytes()]
    }

    pub(crate) fn crop(&self, region: Rect) -> Image {
        if region == self.shape.whole() {
            return self.clone();
        }
        let shape = self.shape.with_size(region.width, region.height);
        let pitch = self.shape.row_bytes();
        super::Layout { shape, offset: region.y * pitch + region.x * shape.pixel_bytes(), pitch }.read(self.bytes())
    }

    /// Overwrites the pixels from column `x` and row `y` on with `part`, which must fit.
    pub(crate) fn paste(&mut self, part: &Image, x: usize, y: usize) {
        let (shape, pitch) = (part.shape, self.shape.row_bytes());
        super::Layout { shape, offset: y * pitch + x * shape.pixel_bytes(), pitch }.write(part, self.bytes_mut());
    }

    pub(crate) fn has_denormal(&self) -> bool {
        self.shape.depth == Depth::F32 && self.values::<f32>().iter().any(|value| value.is_subnormal())
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.bytes().chunks(self.shape.depth.bytes()).all(|value| value == self.value_bytes(0))
    }
}

impl PartialEq for Image {
    /// The same shape and the same bits.
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.bytes() == other.bytes()
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let first: Vec<String> = (0..self.shape.len().min(64)).map(|i| self.shape.depth.text(self.bits(i))).collect();
        write!(f, "Image({}, [{}])", self.shape, first.join(", "))
    }
}
