//! Stable digests: XXH3, 64 bits, as 16 hex digits.

use crate::pixels::{Depth, Image};
use half::f16;
use xxhash_rust::xxh3::Xxh3;

#[derive(Default)]
pub struct Digest(Xxh3);

impl Digest {
    /// Adds one field. Its length goes in too, so that fields cannot run into each other.
    pub fn add(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        self.0.update(&(field.as_ref().len() as u64).to_le_bytes());
        self.0.update(field.as_ref());
        self
    }

    /// Adds an image. Unless `nan_payloads` count, every NaN is the same NaN.
    pub fn add_image(&mut self, image: &Image, nan_payloads: bool) -> &mut Self {
        self.add(image.shape().to_string());
        match image.shape().depth {
            Depth::F16 if !nan_payloads => self.add_floats(image.values(), f16::is_nan, f16::from_bits(0x7e00)),
            Depth::F32 if !nan_payloads => self.add_floats(image.values(), f32::is_nan, f32::from_bits(0x7fc0_0000)),
            Depth::F64 if !nan_payloads => self.add_floats(image.values(), f64::is_nan, f64::from_bits(0x7ff8 << 48)),
            _ => self.0.update(image.bytes()),
        }
        self
    }

    fn add_floats<T: bytemuck::Pod>(&mut self, values: &[T], is_nan: impl Fn(T) -> bool, nan: T) {
        for chunk in values.chunks(4096) {
            let canonical: Vec<T> = chunk.iter().map(|&v| if is_nan(v) { nan } else { v }).collect();
            self.0.update(bytemuck::cast_slice(&canonical));
        }
    }

    pub fn hex(&self) -> String {
        format!("{:016x}", self.0.digest())
    }
}

/// A hash that is the same on every machine and in every release: shards and seeds rely on it.
pub fn stable_hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Shape;

    #[test]
    fn nan_payloads_count_only_when_asked() {
        for depth in [Depth::F16, Depth::F32, Depth::F64] {
            let digest = |payload: u64, nan_payloads: bool| {
                let image = Image::from_bits(Shape::new(1, 1, 1, depth), |_| depth.encode(f64::NAN) | payload);
                Digest::default().add_image(&image, nan_payloads).hex()
            };
            assert_eq!(digest(1, false), digest(2, false), "{depth}");
            assert_ne!(digest(1, true), digest(2, true), "{depth}");
        }
    }
}
