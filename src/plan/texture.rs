//! Image objects and samplers. Here a "texture" is an OpenCL image, to tell it from an `Image` on the host.

use crate::names::named_enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

named_enum! {
    pub enum ChannelOrder as "channel order" {
        R = "r" | "cl_r", Rg = "rg" | "cl_rg", Rgba = "rgba" | "cl_rgba", Bgra = "bgra" | "cl_bgra",
    }
}

named_enum! {
    pub enum ChannelType as "channel type" {
        Unorm8 = "unorm_int8" | "unorm8" | "cl_unorm_int8",
        Unorm16 = "unorm_int16" | "unorm16" | "cl_unorm_int16",
        Snorm8 = "snorm_int8" | "snorm8" | "cl_snorm_int8",
        Snorm16 = "snorm_int16" | "snorm16" | "cl_snorm_int16",
        Uint8 = "unsigned_int8" | "uint8" | "cl_unsigned_int8",
        Uint16 = "unsigned_int16" | "uint16" | "cl_unsigned_int16",
        Uint32 = "unsigned_int32" | "uint32" | "cl_unsigned_int32",
        Int8 = "signed_int8" | "int8" | "cl_signed_int8",
        Int16 = "signed_int16" | "int16" | "cl_signed_int16",
        Int32 = "signed_int32" | "int32" | "cl_signed_int32",
        Half = "half_float" | "half" | "cl_half_float",
        Float = "float" | "cl_float",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format(pub ChannelOrder, pub ChannelType);

impl Format {
    pub fn texel_bytes(self) -> usize {
        use ChannelType::*;
        let channels = match self.0 {
            ChannelOrder::R => 1,
            ChannelOrder::Rg => 2,
            ChannelOrder::Rgba | ChannelOrder::Bgra => 4,
        };
        match self.1 {
            Unorm8 | Snorm8 | Uint8 | Int8 => channels,
            Unorm16 | Snorm16 | Uint16 | Int16 | Half => channels * 2,
            Uint32 | Int32 | Float => channels * 4,
        }
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "CL_{}/CL_{}", self.0.name().to_uppercase(), self.1.name().to_uppercase())
    }
}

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
}

impl Texture {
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

/// A device's limits on image objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImageSupport {
    pub max_3d_size: [usize; 3],
    pub max_array_layers: usize,
    /// The longest 1D image over a buffer, in texels.
    pub max_buffer_width: usize,
    /// What the row pitch of a 2D image over a buffer must be a multiple of, in texels. 0 if there are none.
    pub pitch_alignment: usize,
    /// The same for the buffer's start.
    pub base_alignment: usize,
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
