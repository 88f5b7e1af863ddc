//! Image formats: which channels a texel has, and how each is stored.

use crate::names::named_enum;
use serde::{Deserialize, Serialize};

named_enum! {
    pub enum ChannelOrder as "channel order" {
        R = "r" | "cl_r",
        Rg = "rg" | "cl_rg",
        Rgba = "rgba" | "cl_rgba",
        Bgra = "bgra" | "cl_bgra",
        A = "a" | "cl_a",
        Ra = "ra" | "cl_ra",
        Rgb = "rgb" | "cl_rgb",
        Argb = "argb" | "cl_argb",
        Abgr = "abgr" | "cl_abgr",
        Intensity = "intensity" | "cl_intensity",
        Luminance = "luminance" | "cl_luminance",
        Rx = "rx" | "cl_rx",
        Rgx = "rgx" | "cl_rgx",
        Rgbx = "rgbx" | "cl_rgbx",
        Depth = "depth" | "cl_depth",
        Srgb = "srgb" | "cl_srgb",
        Srgbx = "srgbx" | "cl_srgbx",
        Srgba = "srgba" | "cl_srgba",
        Sbgra = "sbgra" | "cl_sbgra",
    }
}

impl ChannelOrder {
    pub const ALL: [Self; 19] = {
        use ChannelOrder::*;
        [
            R, Rg, Rgba, Bgra, A, Ra, Rgb, Argb, Abgr, Intensity, Luminance, Rx, Rgx, Rgbx, Depth, Srgb, Srgbx, Srgba,
            Sbgra,
        ]
    };

    /// The channels of a texel, one letter each, as they lie in memory. `x` is one that is ignored.
    pub fn letters(self) -> &'static str {
        use ChannelOrder::*;
        match self {
            R | Intensity | Luminance | Depth => "r",
            A => "a",
            Rg => "rg",
            Ra => "ra",
            Rx => "rx",
            Rgx => "rgx",
            Rgb | Srgb => "rgb",
            Rgbx | Srgbx => "rgbx",
            Rgba | Srgba => "rgba",
            Bgra | Sbgra => "bgra",
            Argb => "argb",
            Abgr => "abgr",
        }
    }

    pub fn is_srgb(self) -> bool {
        matches!(self, Self::Srgb | Self::Srgbx | Self::Srgba | Self::Sbgra)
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
        Packed565 = "unorm_short_565" | "cl_unorm_short_565",
        Packed555 = "unorm_short_555" | "cl_unorm_short_555",
        Packed101010 = "unorm_int_101010" | "cl_unorm_int_101010",
        Packed1010102 = "unorm_int_101010_2" | "cl_unorm_int_101010_2",
    }
}

impl ChannelType {
    pub const ALL: [Self; 16] = {
        use ChannelType::*;
        [
            Unorm8,
            Unorm16,
            Snorm8,
            Snorm16,
            Uint8,
            Uint16,
            Uint32,
            Int8,
            Int16,
            Int32,
            Half,
            Float,
            Packed565,
            Packed555,
            Packed101010,
            Packed1010102,
        ]
    };

    /// Whether all channels of a texel share one word.
    pub fn is_packed(self) -> bool {
        matches!(self, Self::Packed565 | Self::Packed555 | Self::Packed101010 | Self::Packed1010102)
    }

    /// Whether kernels see it as integers. All other types are read as floats, and can be filtered.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Uint8 | Self::Uint16 | Self::Uint32 | Self::Int8 | Self::Int16 | Self::Int32)
    }

    /// Whether it stores integers that kernels see as fractions.
    pub fn is_normalised(self) -> bool {
        !self.is_integer() && !matches!(self, Self::Half | Self::Float)
    }

    /// The size of one channel, or of the word that holds packed ones.
    pub fn bytes(self) -> usize {
        use ChannelType::*;
        match self {
            Unorm8 | Snorm8 | Uint8 | Int8 => 1,
            Unorm16 | Snorm16 | Uint16 | Int16 | Half | Packed565 | Packed555 => 2,
            Uint32 | Int32 | Float | Packed101010 | Packed1010102 => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format(pub ChannelOrder, pub ChannelType);

impl Format {
    /// Every order with every type that can go with it.
    pub fn all() -> impl Iterator<Item = Format> {
        let pairs = ChannelOrder::ALL.into_iter().flat_map(|order| ChannelType::ALL.map(|kind| Format(order, kind)));
        pairs.filter(|format| format.checked().is_ok())
    }

    /// Refuses an order and a type that have no meaning together.
    pub fn checked(self) -> Result<Self, String> {
        let Format(order, kind) = self;
        let rule = if kind == ChannelType::Packed1010102 && order != ChannelOrder::Rgba {
            "that type needs the order `rgba`"
        } else if kind.is_packed()
            && kind != ChannelType::Packed1010102
            && !matches!(order, ChannelOrder::Rgb | ChannelOrder::Rgbx)
        {
            "that type needs the order `rgb` or `rgbx`"
        } else if order.is_srgb() && kind != ChannelType::Unorm8 {
            "that order needs the type `unorm_int8`"
        } else {
            return Ok(self);
        };
        Err(format!("{self} is no image format: {rule}"))
    }

    pub fn texel_bytes(self) -> usize {
        let Format(order, kind) = self;
        if kind.is_packed() { kind.bytes() } else { kind.bytes() * order.letters().len() }
    }
}

/// The two constants of OpenCL's headers, such as `CL_sRGBA/CL_UNORM_INT8`.
impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut order = self.0.name().to_uppercase().replace('X', "x");
        if self.0.is_srgb() {
            order.replace_range(..1, "s");
        }
        write!(f, "CL_{order}/CL_{}", self.1.name().to_uppercase())
    }
}

#[cfg(test)]
mod tests {
    use super::{ChannelOrder::*, ChannelType::*, *};

    #[test]
    fn formats_have_the_names_and_sizes_of_the_specification() {
        let table = [
            (Format(R, Half), "CL_R/CL_HALF_FLOAT", 2),
            (Format(Luminance, Float), "CL_LUMINANCE/CL_FLOAT", 4),
            (Format(Ra, Snorm16), "CL_RA/CL_SNORM_INT16", 4),
            (Format(Srgbx, Unorm8), "CL_sRGBx/CL_UNORM_INT8", 4),
            (Format(Rgbx, Packed565), "CL_RGBx/CL_UNORM_SHORT_565", 2),
            (Format(Rgba, Packed1010102), "CL_RGBA/CL_UNORM_INT_101010_2", 4),
        ];
        for (format, name, bytes) in table {
            assert_eq!((format.to_string().as_str(), format.texel_bytes()), (name, bytes));
        }
    }

    #[test]
    fn packed_types_and_srgb_go_with_few_partners() {
        for format in [Format(R, Packed565), Format(Rgb, Packed1010102), Format(Srgba, Float)] {
            assert!(format.checked().is_err(), "{format}");
        }
        assert_eq!(Format::all().filter(|format| format.1.is_packed()).count(), 7);
    }
}
