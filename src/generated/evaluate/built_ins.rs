//! The built-in functions whose results are exact.

use super::arithmetic::{Arithmetic, is_small, without_overflow};
use super::value::{Defined, Reason, Value, require, truth};
use crate::generated::tree::BuiltIn::{self, *};
use crate::generated::tree::{INT, Numeric, Scalar};
use crate::plan::Math;

impl Arithmetic {
    /// `ty` is the type of the result.
    pub fn built_in(self, function: BuiltIn, ty: Numeric, arguments: &[Value]) -> Defined<Value> {
        let argument = |index: usize| &arguments[index.min(arguments.len() - 1)];
        let [first, second, third] = [0, 1, 2].map(argument);
        let lanes = first.ty.lanes;
        Value::from_fn(ty, |n| match function {
            Select => Ok(if third.selects(n) { second.lane(n) } else { first.lane(n) }),
            Any => Ok(truth(INT, (0..lanes).any(|lane| first.has_top_bit(lane)))),
            All => Ok(truth(INT, (0..lanes).all(|lane| first.has_top_bit(lane)))),
            Shuffle => Ok(first.lane(second.lane(n) as usize % lanes)),
            Shuffle2 => {
                let index = third.lane(n) as usize % (2 * lanes);
                Ok(argument(index / lanes).lane(index % lanes))
            }
            Dot => self.dot(first, second),
            Ldexp => {
                require(second.integer(n).abs() < 32, Reason::BadArgument)?;
                self.product(ty.scalar, first.float(n), crate::pixels::power_of_two(second.integer(n) as i32), false)
            }
            _ if first.ty.is_float() => self.of_floats(function, ty, [first, second, third].map(|x| x.float(n))),
            _ => {
                let result = of_integers(function, first.ty.scalar, [first, second, third].map(|x| x.integer(n)))?;
                Ok(ty.scalar.depth().wrap(result))
            }
        })
    }

    /// OpenCL lets it err a little. These products and sums need no rounding in any order, so none may be there.
    fn dot(self, first: &Value, second: &Value) -> Defined<u64> {
        let mut sum = 0.0;
        for n in 0..first.ty.lanes {
            let (x, y) = (first.float(n), second.float(n));
            require(is_small(x) && is_small(y) && is_small(4.0 * x * y), Reason::InexactFloat)?;
            sum += x * y;
        }
        self.rounded(first.ty.scalar, sum, false)
    }

    fn of_floats(self, function: BuiltIn, ty: Numeric, [x, y, z]: [f64; 3]) -> Defined<u64> {
        let scalar = ty.scalar;
        let has_nan = x.is_nan() || y.is_nan() || z.is_nan();
        let is_finite = x.is_finite() && y.is_finite() && z.is_finite();
        let is_defined = match function {
            Min | Max | Mad | Fma => is_finite,
            Clamp => !has_nan && y <= z,
            Step | Sign => !has_nan,
            Fmod => is_finite && y != 0.0 && self.math != Math::Relaxed,
            Copysign => y != 0.0 && !y.is_nan(),
            Sqrt => x >= 0.0 && self.rounds_quotients(scalar),
            // As for `dot`.
            Mix => (0.0..=1.0).contains(&z) && [x, y, z, 4.0 * x, 4.0 * y].into_iter().all(is_small),
            _ => true,
        };
        require(is_defined, Reason::BadArgument)?;
        let result = match function {
            Isnan => return Ok(truth(ty, x.is_nan())),
            Isinf => return Ok(truth(ty, x.is_infinite())),
            Isfinite => return Ok(truth(ty, x.is_finite())),
            Isless => return Ok(truth(ty, x < y)),
            Isgreaterequal => return Ok(truth(ty, x >= y)),
            Isnotequal => return Ok(truth(ty, x != y)),
            Isunordered => return Ok(truth(ty, has_nan)),
            Fabs => x.abs(),
            Floor => x.floor(),
            Ceil => x.ceil(),
            Trunc => x.trunc(),
            Rint => x.round_ties_even(),
            Round => libm::round(x),
            Min | Fmin => x.min(y),
            Max | Fmax => x.max(y),
            Clamp => x.clamp(y, z),
            Fdim if has_nan => f64::NAN,
            Fdim if x > y => x - y,
            Fdim => 0.0,
            Fmod => x % y,
            Copysign => x.copysign(y),
            Sign if x == 0.0 => 0.0,
            Sign => x.signum(),
            Step => f64::from(u8::from(y >= x)),
            Sqrt => x.sqrt(),
            Mix => x + (y - x) * z,
            Fma if self.math != Math::Relaxed && scalar != Scalar::Half => fused(scalar, x, y, z)?,
            Fma | Mad => f64::from_bits(self.product(scalar, x, y, false)?) + z,
            other => unreachable!("{other:?} takes no floats"),
        };
        self.rounded(scalar, result, true)
    }
}

fn fused(scalar: Scalar, x: f64, y: f64, z: f64) -> Defined<f64> {
    require(x == 0.0 || y == 0.0 || (1e-20..1e20).contains(&(x * y).abs()), Reason::InexactFloat)?;
    Ok(if scalar == Scalar::Float { libm::fmaf(x as f32, y as f32, z as f32).into() } else { libm::fma(x, y, z) })
}

/// Computes in 128 bits. The caller wraps the result to its type.
fn of_integers(function: BuiltIn, scalar: Scalar, [x, y, z]: [i128; 3]) -> Defined<i128> {
    let (depth, bits) = (scalar.depth(), scalar.bits());
    let [lowest, highest] = depth.integer_range();
    Ok(match function {
        Abs => x.abs(),
        AbsDiff => (x - y).abs(),
        AddSat => (x + y).clamp(lowest, highest),
        SubSat => (x - y).clamp(lowest, highest),
        Hadd => (x + y) >> 1,
        Rhadd => (x + y + 1) >> 1,
        Min => x.min(y),
        Max => x.max(y),
        Clamp => {
            require(y <= z, Reason::BadArgument)?;
            x.clamp(y, z)
        }
        Clz => (depth.wrap(x).leading_zeros() + bits - 64).into(),
        Popcount => depth.wrap(x).count_ones().into(),
        Rotate => {
            let shifted = i128::from(depth.wrap(x)) << y.rem_euclid(bits.into());
            shifted | shifted >> bits
        }
        // The product of two `ulong` may wrap, but only into the sign, which the result has no bit for.
        MulHi => x.wrapping_mul(y) >> bits,
        MadHi => without_overflow(scalar, (x.wrapping_mul(y) >> bits) + z)?.into(),
        MadSat => x.saturating_mul(y).saturating_add(z).clamp(lowest, highest),
        Upsample => x << bits | y,
        Bitselect => (x & !z) | (y & z),
        Mul24 | Mad24 => {
            let factors = if scalar.is_signed() { -1 << 23..1 << 23 } else { 0..1 << 24 };
            require(factors.contains(&x) && factors.contains(&y), Reason::BadArgument)?;
            without_overflow(scalar, x * y)?;
            without_overflow(scalar, x * y + if function == Mad24 { z } else { 0 })?.into()
        }
        other => unreachable!("{other:?} takes no integers"),
    })
}
