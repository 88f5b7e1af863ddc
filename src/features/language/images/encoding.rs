//! "Conversion Rules" of the OpenCL C specification: from what one channel stores to what a kernel sees, and back.

use crate::features::language::allowed::Allowed;
use crate::pixels::{Depth, Rounding};
use crate::task::Allowance;

/// How far a stored integer may be from the scaled value that a kernel wrote.
const WRITE_SLACK: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    /// An unsigned integer of this many bits, read as 0 to 1.
    Unorm(u32),
    /// A signed integer of this many bits, read as -1 to 1.
    Snorm(u32),
    Srgb,
    Integer(Depth),
    Half,
    Float,
}

impl Encoding {
    /// The stored integer that reads as 1, where there is one.
    pub fn unit(self) -> Option<f64> {
        match self {
            Encoding::Unorm(bits) => Some(f64::from((1u32 << bits) - 1)),
            Encoding::Snorm(bits) => Some(f64::from((1u32 << (bits - 1)) - 1)),
            Encoding::Srgb => Some(255.0),
            Encoding::Integer(_) | Encoding::Half | Encoding::Float => None,
        }
    }

    /// What a kernel may read as a value of `colour`, when the channel holds `stored`.
    pub fn read(self, stored: f64, colour: Depth, allowance: Allowance) -> Allowed {
        let allowed = match (self, self.unit()) {
            (_, Some(unit)) => self.read_normalised(stored, unit, colour, allowance),
            (Encoding::Float, _) => Allowed::exactly(stored).or_flushed(Depth::F32),
            (Encoding::Half, _) if allowance.embedded => Allowed::exactly(stored).or_flushed(Depth::F16),
            _ => Allowed::exactly(stored),
        };
        if colour != Depth::F16 {
            return allowed;
        }
        let allowed = if allowance.flushes_half_denormals { allowed.or_flushed(colour) } else { allowed };
        // A half is too coarse to ignore that no value outside the bound may be rounded into it.
        Allowed {
            low: colour.round(allowed.low, 0.0, Rounding::Up),
            high: colour.round(allowed.high, 0.0, Rounding::Down),
            value: colour.round(allowed.value, 0.0, Rounding::Nearest),
        }
    }

    fn read_normalised(self, stored: f64, unit: f64, colour: Depth, allowance: Allowance) -> Allowed {
        let value = (stored / unit).max(-1.0);
        if value == 0.0 || value.abs() == 1.0 {
            return Allowed::exactly(value);
        }
        let [below, above] = [(stored - 0.5) / unit, (stored + 0.5) / unit];
        match self {
            Encoding::Srgb => Allowed { value: from_srgb(value), low: from_srgb(below), high: from_srgb(above) },
            // OpenCL names no precision for these, and hardware often widens them to 8 bits first.
            Encoding::Unorm(5 | 6) => Allowed { value, low: below, high: above },
            _ => Allowed::within_ulps(value, if allowance.embedded { 2.0 } else { 1.5 }, colour),
        }
    }

    /// What the channel may hold after a kernel wrote `value`, which is of the type `colour`.
    pub fn write(self, value: f64, colour: Depth) -> Allowed {
        match (self, self.unit()) {
            (_, Some(unit)) => self.write_normalised(value, unit, colour),
            (Encoding::Integer(depth), _) => Allowed::exactly(value.clamp(depth.range().0, depth.range().1)),
            (Encoding::Half, _) => Allowed::exactly(Depth::F16.round(value, 0.0, Rounding::Nearest))
                .reaching(Depth::F16.round(value, 0.0, Rounding::TowardZero))
                .or_flushed(Depth::F16),
            _ => Allowed::exactly(value).or_flushed(Depth::F32),
        }
    }

    fn write_normalised(self, value: f64, unit: f64, colour: Depth) -> Allowed {
        // The specification only prefers a conversion that gives 0, and drivers give either end of the range too.
        if value.is_nan() {
            return Allowed::anything(0.0);
        }
        let lowest = if matches!(self, Encoding::Snorm(_)) { -unit - 1.0 } else { 0.0 };
        let linear = value.clamp(-2.0, 2.0);
        let scaled = unit * if self == Encoding::Srgb { to_srgb(linear) } else { linear };
        // The product is itself rounded, in the kernel's type.
        let slack = WRITE_SLACK + scaled.abs() * colour.ulp(1.0) / 2.0;
        let saturated = |stored: f64| stored.clamp(lowest, unit) + 0.0;
        let allowed = Allowed {
            value: saturated(scaled.round_ties_even()),
            low: saturated((scaled - slack).ceil()),
            high: saturated((scaled + slack).floor()),
        };
        // The two lowest signed values both stand for -1, and hardware clamps to either.
        if allowed.low < -unit { allowed.reaching(-unit) } else { allowed }
    }
}

fn from_srgb(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { pxfm::f_pow((encoded + 0.055) / 1.055, 2.4) }
}

fn to_srgb(linear: f64) -> f64 {
    if linear < 0.0031308 { 12.92 * linear } else { 1.055 * pxfm::f_pow(linear, 1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::{Encoding::*, *};

    fn ends(allowed: Allowed) -> [f64; 2] {
        [allowed.low, allowed.high]
    }

    #[test]
    fn reads_have_the_bounds_of_the_specification() {
        let ulp = f64::from(f32::EPSILON) / 8.0;
        let table = [
            (Unorm(8), 255.0, [1.0, 1.0]),
            (Unorm(16), 0.0, [0.0, 0.0]),
            (Unorm(8), 51.0, [0.2 - 1.5 * ulp, 0.2 + 1.5 * ulp]),
            (Snorm(8), -128.0, [-1.0, -1.0]),
            (Snorm(16), -32767.0, [-1.0, -1.0]),
            (Unorm(5), 1.0, [0.5 / 31.0, 1.5 / 31.0]),
            (Srgb, 1.0, [0.5 / 255.0 / 12.92, 1.5 / 255.0 / 12.92]),
            (Srgb, 255.0, [1.0, 1.0]),
            (Half, 1e-7, [1e-7, 1e-7]),
            (Float, 1e-40, [0.0, 1e-40]),
            (Integer(Depth::U32), 4294967295.0, [4294967295.0; 2]),
        ];
        for (encoding, stored, wanted) in table {
            assert_eq!(ends(encoding.read(stored, Depth::F32, Allowance::default())), wanted, "{encoding:?} {stored}");
        }
        let embedded = Allowance { embedded: true, ..Allowance::default() };
        assert_eq!(ends(Unorm(8).read(51.0, Depth::F32, embedded)), [0.2 - 2.0 * ulp, 0.2 + 2.0 * ulp]);
        // 0.2 is 1638.4 steps of 2^-13.
        assert_eq!(ends(Unorm(8).read(51.0, Depth::F16, Allowance::default())), [1637.0 / 8192.0, 1639.0 / 8192.0]);
    }

    #[test]
    fn the_middle_of_srgb_is_a_fifth_of_white() {
        assert!((Srgb.read(128.0, Depth::F32, Allowance::default()).value - 0.2158605).abs() < 1e-7);
    }

    #[test]
    fn writes_have_the_bounds_of_the_specification() {
        let table = [
            (Unorm(8), 10.39 / 255.0, [10.0, 10.0]),
            (Unorm(8), 10.41 / 255.0, [10.0, 11.0]),
            (Unorm(8), 10.61 / 255.0, [11.0, 11.0]),
            (Unorm(10), f64::INFINITY, [1023.0, 1023.0]),
            (Unorm(16), -0.5, [0.0, 0.0]),
            (Unorm(8), f64::NAN, [f64::NEG_INFINITY, f64::INFINITY]),
            (Snorm(8), -1.0, [-127.0, -127.0]),
            (Snorm(8), -3.0, [-128.0, -127.0]),
            (Srgb, 0.2158605, [128.0, 128.0]),
            (Integer(Depth::I8), -300.0, [-128.0, -128.0]),
            (Integer(Depth::U16), 65536.0, [65535.0, 65535.0]),
            (Half, 2049.5, [2048.0, 2050.0]),
            (Half, 2048.5, [2048.0, 2048.0]),
            (Half, 1e6, [65504.0, f64::INFINITY]),
            (Half, 1.0 / 32768.0, [0.0, 1.0 / 32768.0]),
            (Float, 0.25, [0.25, 0.25]),
        ];
        for (encoding, value, wanted) in table {
            assert_eq!(ends(encoding.write(value, Depth::F32)), wanted, "{encoding:?} {value}");
        }
        assert_eq!(ends(Unorm(16).write(0.5, Depth::F16)), [32751.0, 32784.0]);
    }
}
