//! Image objects and samplers. Here a "texture" is an OpenCL image, to tell it from an `Image` on the host.

mod format;
mod support;

pub use format::{ChannelOrder, ChannelType, Format};
pub use support::ImageSupport;

use crate::names::named_enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Texture {
    pub format: Format,
    /// In texels.
    pub width: usize,
    /// 1 for a 1D image and for an array of them.
    pub height: usize,
    /// The slices of a 3D image, or the images of an array. Otherwise 1.
    pub layers: usize,
    pub kind: TextureKind,
    pub access: ImageAccess,
}

impl Texture {
    /// A 2D image that kernels may read and write. Write others as `Texture { kind, ..Texture::flat(..) }`.
    pub fn flat(format: Format, width: usize, height: usize) -> Self {
        Texture { format, width, height, layers: 1, kind: TextureKind::Image2d, access: ImageAccess::ReadWrite }
    }

    pub fn bytes(self) -> usize {
        self.width * self.height * self.layers * self.format.texel_bytes()
    }

    /// The whole image, as the `region` of a command.
    pub fn region(self) -> [usize; 3] {
        match self.kind {
            TextureKind::Array1d => [self.width, self.layers, 1],
            _ => [self.width, self.height, self.layers],
        }
    }
}

named_enum! {
    #[derive(Default)]
    pub enum TextureKind as "kind of image" {
        Image1d = "1d",
        #[default]
        Image2d = "2d",
        Image3d = "3d",
        Array1d = "1d_array",
        Array2d = "2d_array",
    }
}

impl TextureKind {
    pub const ALL: [Self; 5] = [Self::Image1d, Self::Image2d, Self::Image3d, Self::Array1d, Self::Array2d];
}

named_enum! {
    /// What kernels may do with an image object. A device lists its formats for each.
    #[derive(Default)]
    pub enum ImageAccess as "access" {
        #[default]
        ReadWrite = "read_write",
        ReadOnly = "read_only",
        WriteOnly = "write_only",
    }
}

impl ImageAccess {
    pub const ALL: [Self; 3] = [Self::ReadWrite, Self::ReadOnly, Self::WriteOnly];
}

named_enum! {
    #[derive(Default)]
    pub enum Addressing as "addressing mode" {
        None = "none",
        #[default]
        ClampToEdge = "clamp_to_edge",
        Clamp = "clamp",
        Repeat = "repeat",
        MirroredRepeat = "mirrored_repeat",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Filter as "filter" { #[default] Nearest = "nearest", Linear = "linear" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sampler {
    /// Whether coordinates run from 0 to 1.
    pub normalized: bool,
    pub addressing: Addressing,
    pub filter: Filter,
}
