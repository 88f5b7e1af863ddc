//! The part of `Builder` that adds image objects.

use super::{Builder, Format, Memory, MemoryId, Role, Skip, Texture, TextureKind};
use crate::pixels::Shape;

impl Builder<'_> {
    /// A 2D image object over the bytes of `shape`'s tight rows.
    pub fn texture(&mut self, name: &str, role: Role, shape: Shape, format: Format) -> MemoryId {
        let width = shape.row_bytes() / format.texel_bytes();
        self.any_texture(name, role, Texture::flat(format, width, shape.height))
    }

    /// An image object of any kind. On the host its layers lie one after the other, in tight rows.
    pub fn any_texture(&mut self, name: &str, role: Role, texture: Texture) -> MemoryId {
        self.plan.memory.push(Memory {
            name: name.into(),
            role,
            bytes: texture.bytes(),
            guard: 0,
            texture: Some(texture),
        });
        self.plan.memory.len() - 1
    }

    /// Whether the device has 2D images of this format that kernels may read and write.
    pub fn supports(&self, format: Format) -> bool {
        self.device.lists(Texture::flat(format, 1, 1))
    }

    pub(super) fn check_texture(&self, name: &str, texture: Texture) -> Result<(), Skip> {
        self.device.needs_format_of(texture)?;
        let Texture { width, height, layers, kind, .. } = texture;
        let images = &self.device.images;
        let [widest, tallest] = self.device.max_image_size;
        let [max_width, max_height, max_layers] = match kind {
            TextureKind::Image1d | TextureKind::Image2d => [widest, tallest, 1],
            TextureKind::Array1d | TextureKind::Array2d => [widest, tallest, images.max_array_layers],
            TextureKind::Image3d => images.max_3d_size,
        };
        if width > max_width || height > max_height {
            Err(Skip::shortfall(format!(
                "`{name}` has {width}x{height} texels; the device allows {max_width}x{max_height}"
            )))
        } else if layers > max_layers {
            Err(Skip::shortfall(format!("`{name}` has {layers} layers; the device allows {max_layers}")))
        } else {
            Ok(())
        }
    }
}
