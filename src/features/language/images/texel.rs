//! Where a texel keeps each component: red, green, blue and alpha, numbered 0 to 3.

use super::encoding::Encoding;
use crate::features::language::allowed::Allowed;
use crate::pixels::Depth;
use crate::plan::{ChannelOrder, ChannelType, Format};
use crate::task::Allowance;

pub const ALPHA: usize = 3;
const LETTERS: &str = "rgba";

/// The channel that a component comes from, counted as they lie in memory.
pub fn channel_of(order: ChannelOrder, component: usize) -> Option<usize> {
    if component < copies_of_red(order) {
        return Some(0);
    }
    order.letters().find(&LETTERS[component..=component])
}

/// The component that goes into a channel. The channel must not be an ignored one.
pub fn component_of(order: ChannelOrder, channel: usize) -> usize {
    LETTERS.find(&order.letters()[channel..=channel]).expect("the channel holds a component")
}

/// How many components, from red on, share the one channel of an intensity or luminance image.
pub fn copies_of_red(order: ChannelOrder) -> usize {
    match order {
        ChannelOrder::Intensity => 4,
        ChannelOrder::Luminance => 3,
        _ => 0,
    }
}

/// The components that are judged: all that a read gives, or only those that come from a channel.
pub fn components(order: ChannelOrder, stored_only: bool) -> Vec<usize> {
    let has_all = !stored_only && order != ChannelOrder::Depth;
    (0..4).filter(|&component| has_all || channel_of(order, component).is_some()).collect()
}

/// What a component that no channel holds reads as.
pub fn missing(component: usize) -> Allowed {
    Allowed::exactly(f64::from(component == ALPHA))
}

/// A component of the colour outside the image, under `CLK_ADDRESS_CLAMP`.
pub fn border(order: ChannelOrder, component: usize) -> Allowed {
    use ChannelOrder::*;
    let is_opaque = matches!(order, R | Rg | Rgb | Srgb | Luminance);
    Allowed::exactly(f64::from(is_opaque && component == ALPHA))
}

/// The type of one channel in memory, or of the word that holds packed ones.
pub fn stored_depth(kind: ChannelType) -> Depth {
    use ChannelType::*;
    match kind {
        Unorm8 | Uint8 => Depth::U8,
        Snorm8 | Int8 => Depth::I8,
        Unorm16 | Uint16 | Packed565 | Packed555 => Depth::U16,
        Snorm16 | Int16 => Depth::I16,
        Uint32 | Packed101010 | Packed1010102 => Depth::U32,
        Int32 => Depth::I32,
        Half => Depth::F16,
        Float => Depth::F32,
    }
}

/// The bits of each channel of a packed type. The last channel has the lowest bits.
fn packed_widths(kind: ChannelType) -> &'static [u32] {
    match kind {
        ChannelType::Packed565 => &[5, 6, 5],
        ChannelType::Packed555 => &[5, 5, 5],
        ChannelType::Packed101010 => &[10, 10, 10],
        ChannelType::Packed1010102 => &[10, 10, 10, 2],
        _ => &[],
    }
}

pub fn encoding(Format(order, kind): Format, channel: usize) -> Encoding {
    use ChannelType::*;
    match kind {
        Unorm8 if order.is_srgb() && component_of(order, channel) != ALPHA => Encoding::Srgb,
        Unorm8 => Encoding::Unorm(8),
        Unorm16 => Encoding::Unorm(16),
        Snorm8 => Encoding::Snorm(8),
        Snorm16 => Encoding::Snorm(16),
        Uint8 | Uint16 | Uint32 | Int8 | Int16 | Int32 => Encoding::Integer(stored_depth(kind)),
        Half => Encoding::Half,
        Float => Encoding::Float,
        Packed565 | Packed555 | Packed101010 | Packed1010102 => Encoding::Unorm(packed_widths(kind)[channel]),
    }
}

/// The number that one channel of a texel holds.
fn stored(kind: ChannelType, texel: &[u8], channel: usize) -> f64 {
    let word = |index: usize| {
        let mut bytes = [0; 8];
        bytes[..kind.bytes()].copy_from_slice(&texel[index * kind.bytes()..][..kind.bytes()]);
        u64::from_le_bytes(bytes)
    };
    if !kind.is_packed() {
        return stored_depth(kind).decode(word(channel));
    }
    let widths = packed_widths(kind);
    let shift: u32 = widths[channel + 1..].iter().sum();
    ((word(0) >> shift) % (1 << widths[channel])) as f64
}

/// The texels of an image object, as a kernel may read them.
pub struct Texels<'a> {
    pub bytes: &'a [u8],
    pub format: Format,
    /// The type of a component in the kernel.
    pub colour: Depth,
    pub allowance: Allowance,
}

impl Texels<'_> {
    pub fn read(&self, index: usize, component: usize) -> Allowed {
        let Some(channel) = channel_of(self.format.0, component) else { return missing(component) };
        let texel = &self.bytes[index * self.format.texel_bytes()..];
        encoding(self.format, channel).read(stored(self.format.1, texel, channel), self.colour, self.allowance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use {ChannelOrder::*, ChannelType::*};

    #[test]
    fn each_order_and_packing_gives_the_components_of_the_specification() {
        let table: [(Format, &[u8], [f64; 4]); _] = [
            (Format(R, Uint8), &[7], [7.0, 0.0, 0.0, 1.0]),
            (Format(A, Int8), &[255], [0.0, 0.0, 0.0, -1.0]),
            (Format(Ra, Uint8), &[7, 8], [7.0, 0.0, 0.0, 8.0]),
            (Format(Bgra, Uint8), &[1, 2, 3, 4], [3.0, 2.0, 1.0, 4.0]),
            (Format(Argb, Uint8), &[1, 2, 3, 4], [2.0, 3.0, 4.0, 1.0]),
            (Format(Abgr, Uint8), &[1, 2, 3, 4], [4.0, 3.0, 2.0, 1.0]),
            (Format(Intensity, Half), &[0, 0x38], [0.5; 4]),
            (Format(Luminance, Half), &[0, 0x38], [0.5, 0.5, 0.5, 1.0]),
            (Format(Sbgra, Unorm8), &[0, 0, 255, 51], [1.0, 0.0, 0.0, 0.2]),
            (Format(Rgb, Packed565), &0xf820u16.to_le_bytes(), [1.0, 1.0 / 63.0, 0.0, 1.0]),
            (Format(Rgbx, Packed555), &0x83e1u16.to_le_bytes(), [0.0, 1.0, 1.0 / 31.0, 1.0]),
            (Format(Rgb, Packed101010), &0xfff0_0001u32.to_le_bytes(), [1.0, 0.0, 1.0 / 1023.0, 1.0]),
            (Format(Rgba, Packed1010102), &0x003f_f001u32.to_le_bytes(), [0.0, 1.0, 0.0, 1.0 / 3.0]),
        ];
        for (format, bytes, colour) in table {
            let texels = Texels { bytes, format, colour: crate::pixels::Depth::F32, allowance: Allowance::default() };
            assert_eq!([0, 1, 2, 3].map(|component| texels.read(0, component).value), colour, "{format}");
        }
    }
}
