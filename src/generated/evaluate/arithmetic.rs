//! Operators and conversions, and the rules under which a float is certain.

use super::value::{Defined, Reason, Value, require, truth};
use crate::generated::tree::{Binary, Numeric, Scalar, Unary};
use crate::pixels::Rounding;
use crate::plan::Math;

/// What a compiler may do to a program's floats.
#[derive(Clone, Copy)]
pub struct Arithmetic {
    pub math: Math,
    pub allows_special_floats: bool,
}

/// A multiple of 1/4 up to 1,024. Products of two such and long sums of them are exact in a `float`, in any order.
pub fn is_small(value: f64) -> bool {
    value.abs() <= 1024.0 && (value * 4.0).fract() == 0.0
}

fn integer_lane(scalar: Scalar, value: i128) -> Defined<u64> {
    require(scalar != Scalar::Size || u32::try_from(value).is_ok(), Reason::AddressWidth)?;
    Ok(scalar.depth().wrap(value))
}

/// The result of arithmetic, which must not overflow a signed type.
pub fn without_overflow(scalar: Scalar, value: i128) -> Defined<u64> {
    let lane = integer_lane(scalar, value)?;
    require(!scalar.is_signed() || scalar.depth().integer(lane) == value, Reason::SignedOverflow)?;
    Ok(lane)
}

fn compare<T: PartialOrd + Default>(op: Binary, x: T, y: T) -> bool {
    match op {
        Binary::Less => x < y,
        Binary::AtMost => x <= y,
        Binary::Greater => x > y,
        Binary::AtLeast => x >= y,
        Binary::Equal => x == y,
        Binary::Both => x != T::default() && y != T::default(),
        Binary::Either => x != T::default() || y != T::default(),
        _ => x != y,
    }
}

fn integer_operation(op: Binary, scalar: Scalar, x: i128, y: i128) -> Defined<u64> {
    if op.is_shift() {
        // OpenCL uses only the low bits of the count, and lets a left shift drop any bits.
        require(scalar != Scalar::Size || (0..32).contains(&y), Reason::AddressWidth)?;
        let count = y as u32 & (scalar.bits() - 1);
        return integer_lane(scalar, if op == Binary::ShiftLeft { x << count } else { x >> count });
    }
    if matches!(op, Binary::Divide | Binary::Remainder) {
        require(y != 0 && without_overflow(scalar, x / y).is_ok(), Reason::Division)?;
    }
    let result = match op {
        Binary::Add => x + y,
        Binary::Subtract => x - y,
        // Only two `ulong` can wrap here, and their low bits are still right.
        Binary::Multiply => x.wrapping_mul(y),
        Binary::Divide => x / y,
        Binary::Remainder => x % y,
        Binary::And => x & y,
        Binary::Or => x | y,
        _ => x ^ y,
    };
    without_overflow(scalar, result)
}

impl Arithmetic {
    /// The lane of a value that its type holds exactly, if every device can be trusted with it.
    pub fn float_lane(self, scalar: Scalar, value: f64) -> Defined<u64> {
        let is_normal = value == 0.0 || value.abs() >= scalar.depth().smallest_normal();
        let is_allowed = match self.math {
            Math::Relaxed => is_small(value),
            _ if value.is_finite() => is_normal,
            _ => self.allows_special_floats,
        };
        require(is_allowed, Reason::InexactFloat)?;
        Ok(value.to_bits())
    }

    /// Rounds a result. An `f64` has over twice the bits of a `float`, so rounding twice gives the same as once.
    pub fn rounded(self, scalar: Scalar, value: f64, may_round: bool) -> Defined<u64> {
        let rounded =
            if scalar == Scalar::Double { value } else { scalar.depth().decode(scalar.depth().encode(value)) };
        // Compilers compute with halves in floats, and round when they please.
        let may_round = may_round && scalar != Scalar::Half;
        require(rounded == value || value.is_nan() || (may_round && rounded != 0.0), Reason::InexactFloat)?;
        self.float_lane(scalar, rounded)
    }

    /// A product that is exact gives the same sum whether or not it is fused.
    pub fn product(self, scalar: Scalar, x: f64, y: f64, may_round: bool) -> Defined<u64> {
        let product = x * y;
        if scalar == Scalar::Double && x.is_finite() && y.is_finite() {
            let is_far_from_limits = x == 0.0 || y == 0.0 || (1e-200..1e200).contains(&product.abs());
            require(is_far_from_limits && (may_round || libm::fma(x, y, -product) == 0.0), Reason::InexactFloat)?;
        }
        self.rounded(scalar, product, may_round)
    }

    /// Whether a quotient or a square root is correctly rounded.
    pub fn rounds_quotients(self, scalar: Scalar) -> bool {
        match scalar {
            Scalar::Double => self.math != Math::Relaxed,
            Scalar::Float => self.math == Math::Strict,
            _ => false,
        }
    }

    fn float_operation(self, op: Binary, scalar: Scalar, x: f64, y: f64) -> Defined<u64> {
        match op {
            Binary::Add => self.rounded(scalar, x + y, true),
            Binary::Subtract => self.rounded(scalar, x - y, true),
            Binary::Multiply => self.product(scalar, x, y, self.math == Math::Strict),
            _ => {
                require(self.rounds_quotients(scalar), Reason::InexactFloat)?;
                require(y != 0.0, Reason::VagueFloat)?;
                self.rounded(scalar, x / y, true)
            }
        }
    }

    pub fn binary(self, op: Binary, left: &Value, right: &Value) -> Defined<Value> {
        let ty = if op.is_shift() { left.ty.promoted() } else { left.ty.common(right.ty) };
        if ty.is_float() {
            let (x, y) = (self.cast(left, left.ty.with(ty.scalar))?, self.cast(right, right.ty.with(ty.scalar))?);
            return match op.gives_truth() {
                true => Value::from_fn(ty.truth(), |n| Ok(truth(ty.truth(), compare(op, x.float(n), y.float(n))))),
                false => Value::from_fn(ty, |n| self.float_operation(op, ty.scalar, x.float(n), y.float(n))),
            };
        }
        let converted = |value: &Value, n| match op.is_shift() || op.is_logical() {
            true => Ok(value.integer(n)),
            false => integer_lane(ty.scalar, value.integer(n)).map(|lane| ty.scalar.depth().integer(lane)),
        };
        if op.gives_truth() {
            let holds = |n| Defined::Ok(compare(op, converted(left, n)?, converted(right, n)?));
            return Value::from_fn(ty.truth(), |n| Ok(truth(ty.truth(), holds(n)?)));
        }
        Value::from_fn(ty, |n| integer_operation(op, ty.scalar, converted(left, n)?, converted(right, n)?))
    }

    pub fn unary(self, op: Unary, ty: Numeric, value: &Value) -> Defined<Value> {
        Value::from_fn(ty, |n| match op {
            Unary::Negate if ty.is_float() => Ok((-value.float(n)).to_bits()),
            Unary::Negate => without_overflow(ty.scalar, -value.integer(n)),
            Unary::Invert => integer_lane(ty.scalar, !value.integer(n)),
            Unary::Not => Ok(truth(ty, value.integer(n) == 0)),
        })
    }

    #[inline]
    pub fn cast(self, value: &Value, to: Numeric) -> Defined<Value> {
        if value.ty == to { Ok(*value) } else { self.convert(value, to, false, None) }
    }

    pub fn convert(self, value: &Value, to: Numeric, saturates: bool, rounding: Option<Rounding>) -> Defined<Value> {
        let depth = to.scalar.depth();
        let to_float = |exact: f64, residue: f64| {
            let rounded = depth.round(exact, residue, rounding.unwrap_or(Rounding::Nearest));
            let is_tiny = exact != 0.0 && exact.abs() < depth.smallest_normal();
            let overflows = exact.is_finite() && exact.abs() > depth.range().1;
            require(!is_tiny && !overflows, Reason::InexactFloat)?;
            self.float_lane(to.scalar, rounded)
        };
        let to_integer = |whole: i128| {
            let [lowest, highest] = depth.integer_range();
            integer_lane(to.scalar, if saturates { whole.clamp(lowest, highest) } else { whole })
        };
        Value::from_fn(to, |n| match (value.ty.is_float(), to.is_float()) {
            (false, _) if to.scalar == Scalar::Bool => Ok((value.integer(n) != 0).into()),
            (true, _) if to.scalar == Scalar::Bool => Ok((value.float(n) != 0.0).into()),
            (false, false) => to_integer(value.integer(n)),
            (false, true) => {
                let near = value.integer(n) as f64;
                to_float(near, (value.integer(n) - near as i128) as f64)
            }
            (true, true) => to_float(value.float(n), 0.0),
            (true, false) => {
                let whole = whole_number(value.float(n), rounding.unwrap_or(Rounding::TowardZero));
                let [lowest, highest] = depth.integer_range();
                let fits = saturates || (lowest..=highest).contains(&(whole as i128));
                require(fits && !whole.is_nan(), Reason::BadArgument)?;
                to_integer(whole as i128)
            }
        })
    }
}

fn whole_number(value: f64, rounding: Rounding) -> f64 {
    match rounding {
        Rounding::Nearest => value.round_ties_even(),
        Rounding::TowardZero => value.trunc(),
        Rounding::Up => value.ceil(),
        Rounding::Down => value.floor(),
    }
}
