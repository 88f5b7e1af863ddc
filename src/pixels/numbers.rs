//! One value of any depth: its bits, the number that they stand for, and rounding to the depth.

use super::Depth;
use half::f16;

/// Which of its two neighbours a number becomes, if the depth cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// A tie goes to the even neighbour.
    Nearest,
    TowardZero,
    Up,
    Down,
}

/// 2 to the power `exponent`, from the least subnormal `f64` up to its highest power.
pub fn power_of_two(exponent: i32) -> f64 {
    if exponent < -1022 {
        f64::from_bits(1 << (exponent + 1074))
    } else {
        f64::from_bits(((exponent + 1023) as u64) << 52)
    }
}

/// The exponent of the highest power of two that is at most |`value`|. Zero gives -1075.
pub fn exponent_of(value: f64) -> i32 {
    let bits = value.abs().to_bits();
    match bits >> 52 {
        0 => -1011 - bits.leading_zeros() as i32,
        biased => biased as i32 - 1023,
    }
}

impl Depth {
    pub(crate) fn bits(self) -> u32 {
        8 * self.bytes() as u32
    }

    pub(crate) fn is_signed(self) -> bool {
        !matches!(self, Depth::U8 | Depth::U16 | Depth::U32 | Depth::U64)
    }

    /// The lowest and highest value of an integer depth. Unlike [`Depth::range`] it is exact for 64 bits.
    pub(crate) fn integer_range(self) -> [i128; 2] {
        let count = 1i128 << self.bits();
        if self.is_signed() { [-count / 2, count / 2 - 1] } else { [0, count - 1] }
    }

    /// The integer that `bits` stand for. Bits beyond the depth's are ignored.
    #[inline]
    pub(crate) fn integer(self, bits: u64) -> i128 {
        let unused = 64 - self.bits();
        if self.is_signed() { ((bits << unused) as i64 >> unused).into() } else { (bits << unused >> unused).into() }
    }

    /// The bits of `value`, wrapped to this integer depth.
    #[inline]
    pub(crate) fn wrap(self, value: i128) -> u64 {
        value as u64 & (u64::MAX >> (64 - self.bits()))
    }

    /// The number that `bits` stand for. Only a 64-bit integer may be rounded.
    #[inline]
    pub(crate) fn decode(self, bits: u64) -> f64 {
        match self {
            Depth::F16 => f16::from_bits(bits as u16).to_f64(),
            Depth::F32 => f32::from_bits(bits as u32).into(),
            Depth::F64 => f64::from_bits(bits),
            _ => self.integer(bits) as f64,
        }
    }

    /// The bits of the value nearest to `value`. Integers saturate, and NaN gives 0.
    #[inline]
    pub(crate) fn encode(self, value: f64) -> u64 {
        match self {
            // `f16::from_f64` rounds twice on some processors, so it is given a value that needs no rounding.
            Depth::F16 => f16::from_f64(self.round(value, 0.0, Rounding::Nearest)).to_bits().into(),
            Depth::F32 => (value as f32).to_bits().into(),
            Depth::F64 => value.to_bits(),
            _ => {
                let [lowest, highest] = self.integer_range();
                self.wrap((value.round_ties_even() as i128).clamp(lowest, highest))
            }
        }
    }

    /// The shortest text that tells the value of `bits` from every other.
    pub(crate) fn text(self, bits: u64) -> String {
        match self {
            _ if self.decode(bits).is_nan() => format!("NaN(0x{bits:x})"),
            Depth::F16 | Depth::F32 => format!("{:?}", self.decode(bits) as f32),
            Depth::F64 => format!("{:?}", self.decode(bits)),
            _ => self.integer(bits).to_string(),
        }
    }

    /// The bits of a float's significand, with the hidden one.
    #[inline]
    pub(crate) fn precision(self) -> i32 {
        match self {
            Depth::F16 => 11,
            Depth::F64 => 53,
            _ => 24,
        }
    }

    /// The exponent of a float's highest values. That of its lowest normal ones is 1 minus this.
    #[inline]
    pub(crate) fn highest_exponent(self) -> i32 {
        match self {
            Depth::F16 => 15,
            Depth::F64 => 1023,
            _ => 127,
        }
    }

    #[inline]
    pub(crate) fn smallest_normal(self) -> f64 {
        power_of_two(1 - self.highest_exponent())
    }

    /// The gap between the floats on either side of `value`. At a power of two it is the wider gap, that above.
    #[inline]
    pub(crate) fn ulp(self, value: f64) -> f64 {
        let highest = self.highest_exponent();
        power_of_two(exponent_of(value).clamp(1 - highest, highest) + 1 - self.precision())
    }

    /// Rounds `value + residue` to this float depth. The residue is what an `f64` was too short to hold.
    pub(crate) fn round(self, value: f64, residue: f64, rounding: Rounding) -> f64 {
        if value == 0.0 || !value.is_finite() {
            return value;
        }
        let size = value.abs();
        let excess = residue * value.signum();
        let gap = self.ulp(size);
        let floor = if size > 2.0 * self.range().1 { size } else { (size / gap).floor() * gap };
        let is_outward = rounding == if value > 0.0 { Rounding::Up } else { Rounding::Down };
        let rounded = match rounding {
            Rounding::Nearest if size - floor == gap / 2.0 && excess > 0.0 => floor + gap,
            Rounding::Nearest if size - floor == gap / 2.0 && excess < 0.0 => floor,
            Rounding::Nearest => (size / gap).round_ties_even() * gap,
            _ if is_outward && (size > floor || excess > 0.0) => floor + gap,
            _ if !is_outward && size == floor && excess < 0.0 => floor - self.ulp(size.next_down()),
            _ => floor,
        };
        let highest = self.range().1;
        let overflow = if rounding == Rounding::Nearest || is_outward { f64::INFINITY } else { highest };
        if rounded > highest { overflow.copysign(value) } else { rounded.copysign(value) }
    }
}

#[cfg(test)]
mod tests {
    use super::Rounding::*;
    use super::*;

    #[test]
    fn wide_integers_keep_every_bit() {
        assert_eq!(Depth::U64.integer(u64::MAX), (1 << 64) - 1);
        assert_eq!(Depth::I64.integer(u64::MAX - 1), -2);
        assert_eq!(Depth::I8.integer(0x180), -128);
        assert_eq!(Depth::I16.wrap(-1), 0xffff);
        assert_eq!(Depth::I64.integer_range(), [i64::MIN.into(), i64::MAX.into()]);
        assert_eq!(Depth::U64.text(u64::MAX - 1), "18446744073709551614");
        assert_eq!([1e30, -1.0, 2.5, f64::NAN].map(|value| Depth::U64.encode(value)), [u64::MAX, 0, 2, 0]);
    }

    #[test]
    fn a_half_is_rounded_once() {
        let tie = 1.0 + power_of_two(-11);
        assert_eq!(Depth::F16.encode(tie), 0x3c00);
        assert_eq!(Depth::F16.encode(tie + power_of_two(-40)), 0x3c01);
        assert_eq!(Depth::F16.encode(65519.9), 0x7bff);
        assert_eq!(Depth::F16.encode(-65520.0), 0xfc00);
        assert_eq!(Depth::F16.encode(-1e-30), 0x8000);
    }

    #[test]
    fn each_rounding_takes_its_neighbour() {
        let inf = f64::INFINITY;
        let tiny = power_of_two(-24);
        // A value and its residue, and then the nearest half, that toward zero, that above and that below.
        let table = [
            (2049.0, 0.0, [2048.0, 2048.0, 2050.0, 2048.0]),
            (2051.0, 0.0, [2052.0, 2050.0, 2052.0, 2050.0]),
            (2049.0, 1e-20, [2050.0, 2048.0, 2050.0, 2048.0]),
            (-2051.0, 1e-20, [-2050.0, -2050.0, -2050.0, -2052.0]),
            (2048.0, -1e-20, [2048.0, 2047.0, 2048.0, 2047.0]),
            (2048.0, 1e-20, [2048.0, 2048.0, 2050.0, 2048.0]),
            (1e300, 0.0, [inf, 65504.0, inf, 65504.0]),
            (-65505.0, 0.0, [-65504.0, -65504.0, -65504.0, -inf]),
            (1e-300, 0.0, [0.0, 0.0, tiny, 0.0]),
            (inf, 0.0, [inf; 4]),
        ];
        for (value, residue, wanted) in table {
            let rounded = [Nearest, TowardZero, Up, Down].map(|rounding| Depth::F16.round(value, residue, rounding));
            assert_eq!(rounded, wanted, "{value} + {residue}");
        }
        assert_eq!(Depth::F64.round(1.0, -1e-30, TowardZero), 1f64.next_down());
        assert_eq!(Depth::F64.round(5e-324, 0.0, Nearest), 5e-324);
    }

    #[test]
    fn an_ulp_is_the_gap_between_neighbours() {
        assert_eq!(Depth::F32.ulp(1.0), f64::from(f32::EPSILON));
        assert_eq!(Depth::F32.ulp(-0.75), f64::from(f32::EPSILON) / 2.0);
        assert_eq!(Depth::F32.ulp(0.0), power_of_two(-149));
        assert_eq!(Depth::F16.ulp(1e9), 32.0);
        assert_eq!(Depth::F64.ulp(1e-320), 5e-324);
        assert_eq!([5e-324, 1.5, -4.0].map(exponent_of), [-1074, 0, 2]);
    }
}
