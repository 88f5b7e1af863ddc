use crate::names::named_enum;
use num_traits::{AsPrimitive, Bounded};

named_enum! {
    /// The type of one channel of one pixel.
    #[allow(missing_docs)]
    pub enum Depth as "depth" {
        U8 = "u8", I8 = "i8", U16 = "u16", I16 = "i16", I32 = "i32", F32 = "f32", F64 = "f64",
        U32 = "u32", I64 = "i64", U64 = "u64", F16 = "f16",
    }
}

/// Evaluates `$body` with `$T` as the Rust type of a depth.
macro_rules! with_depth {
    ($depth:expr, $T:ident => $body:expr) => {
        with_depth!($depth, $T => $body; U8 u8, I8 i8, U16 u16, I16 i16, I32 i32, F32 f32, F64 f64, U32 u32, I64 i64, U64 u64, F16 half::f16)
    };
    ($depth:expr, $T:ident => $body:expr; $($variant:ident $type:ty),+) => {
        match $depth {
            $($crate::pixels::Depth::$variant => {
                type $T = $type;
                $body
            })+
        }
    };
}
pub(crate) use with_depth;

impl Depth {
    /// The size of one value.
    pub fn bytes(self) -> usize {
        with_depth!(self, T => size_of::<T>())
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self, Depth::F16 | Depth::F32 | Depth::F64)
    }

    /// The lowest and highest finite values. The highest 64-bit integers are rounded up.
    #[inline]
    pub(crate) fn range(self) -> (f64, f64) {
        with_depth!(self, T => (T::MIN.as_(), T::MAX.as_()))
    }

    pub(crate) fn cl_type(self) -> &'static str {
        match self {
            Depth::U8 => "uchar",
            Depth::I8 => "char",
            Depth::U16 => "ushort",
            Depth::I16 => "short",
            Depth::I32 => "int",
            Depth::F32 => "float",
            Depth::F64 => "double",
            Depth::U32 => "uint",
            Depth::I64 => "long",
            Depth::U64 => "ulong",
            Depth::F16 => "half",
        }
    }

    /// The OpenCL integer type of the same size, which moves a value as bits.
    pub(crate) fn cl_bits_type(self) -> &'static str {
        ["uchar", "ushort", "uint", "ulong"][self.bytes().ilog2() as usize]
    }
}

/// A Rust type that holds one value of a [`Depth`].
pub trait Sample:
    bytemuck::Pod + Send + Sync + PartialOrd + AsPrimitive<i32> + AsPrimitive<i64> + AsPrimitive<f32> + AsPrimitive<f64>
{
    /// The depth of an image of these values.
    const DEPTH: Depth;

    /// Rounds half to even and clamps. For an integer type NaN gives 0.
    fn saturate(value: f64) -> Self;

    /// The value as an `f64`, which is exact but for 64-bit integers.
    fn widen(self) -> f64 {
        self.as_()
    }
}

macro_rules! samples {
    ($($type:ty, $depth:ident, $round:expr;)+) => {$(
        impl Sample for $type {
            const DEPTH: Depth = Depth::$depth;
            #[inline]
            fn saturate(value: f64) -> Self {
                $round(value) as $type
            }
        }
    )+};
}

/// Rounds and clamps to a type of up to 32 bits, in a way that compiles to vector instructions, as `as` does not.
#[inline]
fn nearest<T: Bounded + Into<f64>>(value: f64) -> u64 {
    // Adding this leaves no bit for a fraction, so the low bits of the sum are the nearest integer.
    const NO_FRACTION_LEFT: f64 = 1.5 * (1u64 << 52) as f64;
    let clamped = if value.is_nan() { 0.0 } else { value.clamp(T::min_value().into(), T::max_value().into()) };
    (clamped + NO_FRACTION_LEFT).to_bits()
}

samples! {
    u8, U8, nearest::<u8>; i8, I8, nearest::<i8>;
    u16, U16, nearest::<u16>; i16, I16, nearest::<i16>; i32, I32, nearest::<i32>;
    f32, F32, std::convert::identity; f64, F64, std::convert::identity;
    u32, U32, nearest::<u32>; i64, I64, f64::round_ties_even; u64, U64, f64::round_ties_even;
}

impl Sample for half::f16 {
    const DEPTH: Depth = Depth::F16;
    fn saturate(value: f64) -> Self {
        half::f16::from_bits(Depth::F16.encode(value) as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saturation_rounds_ties_to_even_and_clamps() {
        let given = [0.5, 1.5, 2.5, -0.5, 254.5, 255.5, 1e300, -1e300, f64::INFINITY, f64::NAN];
        assert_eq!(given.map(u8::saturate), [0, 2, 2, 0, 254, 255, 255, 0, 255, 0]);
        assert_eq!([-2.5, 2147483646.5, -3e9].map(i32::saturate), [-2, 2147483646, i32::MIN]);
    }
}
