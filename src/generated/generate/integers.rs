//! Operations on integers.

use super::expressions::Wanted;
use super::{Feature, Form, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::BuiltIn::*;
use crate::generated::tree::*;

const FORMS: [(usize, Form<Wanted, Expr>); 24] = [
    (16, Generator::integer_arithmetic),
    (6, Generator::bitwise),
    (5, Generator::shift),
    (4, Generator::division),
    (4, Generator::integer_unary),
    (18, Generator::integer_built_in),
    (9, Generator::integer_conversion),
    (5, Generator::widened_unary),
    (6, Generator::bit_trick),
    (4, Generator::widened_arithmetic),
    (2, Generator::reinterpretation),
    (3, Generator::truth_as_number),
    (3, Generator::float_as_integer),
    (14, Generator::side_effect),
    (4, Generator::conditional),
    (2, Generator::selection),
    (3, Generator::extremum),
    (3, Generator::composition),
    (2, Generator::part_of_vector),
    (1, Generator::shuffle),
    (3, Generator::vector_load),
    (2, Generator::load_through_cast),
    (4, Generator::pure_call),
    (8, Generator::image_read),
];

impl Generator {
    pub fn integer_operation(&mut self, wanted: Wanted) -> Option<Expr> {
        self.one_of(0, &FORMS, wanted)
    }

    /// Scalars of different widths may meet, and are then promoted.
    fn mixed(&mut self, wanted: Wanted) -> Wanted {
        if wanted.ty.is_vector() || self.random.percent(60) { wanted } else { wanted.of(self.some_integer(1)) }
    }

    fn operation(&mut self, wanted: Wanted, ops: &[Binary]) -> Expr {
        let (op, other) = (self.random.pick(ops), self.mixed(wanted));
        let (left, mut right) = (self.loosely(wanted), self.partner(other));
        if right == left && op != Multiply {
            right = self.literal(other.ty);
        }
        if self.random.percent(15) { right.binary(op, left) } else { left.binary(op, right) }
    }

    fn integer_arithmetic(&mut self, wanted: Wanted) -> Option<Expr> {
        Some(self.operation(wanted, &[Add, Add, Subtract, Subtract, Multiply]))
    }

    fn bitwise(&mut self, wanted: Wanted) -> Option<Expr> {
        Some(self.operation(wanted, &[And, Or, Xor, Xor]))
    }

    /// For a value of type `ty`. OpenCL uses only its low bits, so it may be any number.
    pub fn shift_count(&mut self, ty: Numeric) -> Expr {
        let bits = ty.scalar.bits() as usize;
        let count_type = if self.random.percent(50) { ty } else { INT };
        match self.random.below(10) {
            0 => self.simple(count_type),
            1 | 2 => self.simple(count_type) & self.random.pick(&[3, 7, bits - 1]),
            3 => self.random.pick(&[bits - 1, bits / 2]).into(),
            _ => self.random.between(1, bits.min(24) / 2).into(),
        }
    }

    fn shift(&mut self, wanted: Wanted) -> Option<Expr> {
        let (value, count) = (self.exactly(wanted), self.shift_count(wanted.ty));
        Some(value.binary(self.random.pick(&[ShiftLeft, ShiftRight, ShiftRight]), count))
    }

    pub fn divisor(&mut self, wanted: Wanted) -> Expr {
        let constants = [2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 16, 25, 100, 127, 255, 1000, -2, -3, -7, -16];
        if self.random.percent(65) { self.random.pick(&constants).into() } else { self.partner(wanted) }
    }

    fn division(&mut self, wanted: Wanted) -> Option<Expr> {
        let (value, divisor) = (self.loosely(wanted), self.divisor(wanted));
        Some(value.binary(self.random.pick(&[Divide, Remainder]), divisor))
    }

    fn integer_unary(&mut self, wanted: Wanted) -> Option<Expr> {
        Some(self.loosely(wanted).unary(self.random.pick(&[Unary::Negate, Unary::Negate, Unary::Invert])))
    }

    fn integer_built_in(&mut self, wanted: Wanted) -> Option<Expr> {
        self.needs(Feature::BuiltIns)?;
        #[rustfmt::skip]
        let function = self.random.pick(&[
            Abs, Abs, AbsDiff, AbsDiff, AddSat, AddSat, SubSat, SubSat, Hadd, Rhadd, Min, Min, Max, Max, Clamp, Clamp,
            Clz, Popcount, Rotate, Rotate, MulHi, MadHi, MadSat, Upsample, Mul24, Mad24, Mad24, Bitselect,
        ]);
        let mut ty = wanted.ty;
        let mut result = ty;
        match function {
            Abs | AbsDiff => {
                ty = if self.random.percent(70) { ty.with(ty.scalar.signed()) } else { ty };
                result = ty.with(ty.scalar.unsigned());
            }
            Upsample if ty.scalar.bytes() == 1 => return None,
            Upsample => ty = ty.with(Scalar::integer(ty.scalar.bytes() / 2, ty.scalar.is_signed())),
            Mul24 | Mad24 => {
                ty = ty.with(Scalar::integer(4, ty.scalar.is_signed()));
                result = ty;
            }
            _ => {}
        }
        let mut operands = vec![self.exactly(wanted.of(ty))];
        let others = match function {
            Abs | Clz | Popcount => vec![],
            Upsample => vec![ty.with(ty.scalar.unsigned())],
            Min | Max if self.random.percent(30) => vec![ty.element()],
            Clamp => {
                operands.extend(self.limits(ty));
                vec![]
            }
            MadHi | MadSat | Mad24 | Bitselect => vec![ty, ty],
            _ => vec![ty],
        };
        operands.extend(others.into_iter().map(|ty| self.partner(wanted.of(ty)).cast(ty)));
        Some(Expr::new(Op::BuiltIn(function), result, operands))
    }

    /// The bounds for `clamp`, in order.
    pub fn limits(&mut self, ty: Numeric) -> [Expr; 2] {
        let ty = if self.random.percent(50) { ty.element() } else { ty };
        let [lowest, highest] = if ty.is_float() { [-8, 8] } else { ty.scalar.depth().integer_range() };
        let ranges = [[0, 255], [-128, 127], [-32768, 32767], [0, 65535], [16, 235], [-5, 70], [0, 1023]];
        let [low, high] = self.random.pick(&ranges).map(|end: i128| Expr::constant(ty, end.clamp(lowest, highest)));
        if self.random.percent(25) { [low.clone(), self.simple(ty).call(Max, [low])] } else { [low, high] }
    }

    fn integer_conversion(&mut self, wanted: Wanted) -> Option<Expr> {
        let from = self.some_integer(wanted.ty.lanes);
        let value = self.exactly(wanted.of(from));
        let op = Op::Convert { saturates: self.random.percent(80), rounding: None };
        Some(if self.random.percent(40) { Expr::new(op, wanted.ty, [value]) } else { value.cast(wanted.ty) })
    }

    /// An operation in a narrow type whose result is then widened. Hardware that has no such type must extend it right.
    fn widened_unary(&mut self, wanted: Wanted) -> Option<Expr> {
        let bytes = self.random.pick(&[1, 2, 2, 4]);
        only_if(bytes < wanted.ty.scalar.bytes() && (bytes == 4 || self.has(Feature::NarrowIntegers)))?;
        let narrow = wanted.ty.with(Scalar::integer(bytes, self.random.percent(75)));
        let (value, unsigned) = (self.exactly(wanted.of(narrow)), narrow.with(narrow.scalar.unsigned()));
        let result = match self.random.below(8) {
            0 | 1 => Expr::new(Op::BuiltIn(Abs), unsigned, [value]),
            2 | 3 => value.unary(Unary::Negate).cast(narrow),
            4 => value.unary(Unary::Invert).cast(narrow),
            5 => (value << self.shift_count(narrow)).cast(narrow),
            6 => (value / self.divisor(wanted.of(narrow))).cast(narrow),
            _ => value.call(self.random.pick(&[Min, Max, AddSat, SubSat, Rotate]), [self.simple(narrow)]),
        };
        Some(result.cast(wanted.ty))
    }

    /// Widens, computes and narrows again, which compilers do in the narrow type where they can.
    fn widened_arithmetic(&mut self, wanted: Wanted) -> Option<Expr> {
        let (ty, bytes, bits) = (wanted.ty, wanted.ty.scalar.bytes(), wanted.ty.scalar.bits() as usize);
        only_if(bytes < 4 || (bytes == 4 && self.has(Feature::Longs)))?;
        let wide = ty.with(Scalar::integer(self.random.pick(&[2 * bytes, 4.max(2 * bytes)]), ty.scalar.is_signed()));
        let (a, b) = (self.exactly(wanted).cast(wide), self.simple(ty).cast(wide));
        let [lowest, highest] = ty.scalar.depth().integer_range().map(|end| Expr::constant(wide, end));
        let result = match self.random.below(7) {
            0 => (a + b + 1) >> 1,
            1 => (a * b) >> bits,
            2 => (a * b + (Expr::constant(wide, 1) << (bits - 2))) >> (bits - 1),
            3 => (a + b).cast(wide).call(Clamp, [lowest, highest]),
            4 => (a - b).cast(wide).call(Max, [lowest]).call(Min, [highest]),
            5 => (a * b + 127) / 255,
            _ => (a * 3 + b + 2) >> 2,
        };
        Some(result.cast(ty))
    }

    /// Shifts and masks that compilers know as one instruction.
    fn bit_trick(&mut self, wanted: Wanted) -> Option<Expr> {
        let (ty, bits) = (wanted.ty, wanted.ty.scalar.bits() as usize);
        let (a, b, count) = (self.simple(ty), self.simple(ty), self.random.between(1, bits - 1));
        let width = self.random.between(1, bits - count);
        let mask = Expr::constant(ty.element(), (1 << width) - 1);
        Some(match self.random.below(10) {
            0 => (&a << count) | (a >> (bits - count)),
            1 => (a << count) | (b >> (bits - count)),
            2 => (a >> count) & mask,
            3 => (a << count).cast(ty) >> self.random.between(count, bits - 1),
            4 => (a & (&mask << count).unary(Unary::Invert)) | ((b & mask) << count),
            5 => (&a ^ (&a >> (bits - 1))) - (a >> (bits - 1)),
            6 => (&a & &b) + ((a ^ b) >> 1),
            7 => ((&a & 255) << (bits / 2)) | ((b >> (bits / 2)) & 255),
            8 => &a & (&a - 1),
            _ => (a + &mask) & mask.unary(Unary::Invert),
        })
    }

    fn reinterpretation(&mut self, wanted: Wanted) -> Option<Expr> {
        let ty = wanted.ty;
        let scalar = if self.random.percent(30) { self.some_type().scalar } else { self.some_integer(1).scalar };
        let lanes = if ty.lanes == 3 { 3 } else { ty.bytes() / scalar.bytes() };
        let from = scalar.times(lanes);
        only_if((1..=16).contains(&lanes) && from.bytes() == ty.bytes() && from != ty)?;
        only_if(lanes == ty.lanes || self.has(Feature::Vectors))?;
        Some(Expr::new(Op::Reinterpret, ty, [self.exactly(wanted.of(from))]))
    }

    fn truth_as_number(&mut self, wanted: Wanted) -> Option<Expr> {
        let truth = match wanted.ty.is_vector() {
            true => self.lane_mask(wanted).cast(wanted.ty),
            false => self.comparison(wanted.depth),
        };
        let other = self.loosely(wanted);
        Some(match self.random.below(5) {
            0 if !wanted.ty.is_vector() => other & truth.unary(Unary::Negate),
            1 => other * truth,
            2 => other - truth,
            3 => other ^ truth,
            _ => other + truth,
        })
    }

    fn float_as_integer(&mut self, wanted: Wanted) -> Option<Expr> {
        let scalar = self.some_type().scalar;
        only_if(scalar.is_float())?;
        Some(self.exactly(wanted.of(wanted.ty.with(scalar))))
    }

    fn side_effect(&mut self, wanted: Wanted) -> Option<Expr> {
        let variable = self.context.changeable.take()?;
        let own = Wanted { ty: variable.numeric(), depth: 0 };
        let op = self.random.pick(&[Add, Subtract, Xor]);
        Some(match self.random.below(5) {
            0 => variable.assign(Some(op), self.partner(own)),
            1 => variable.assign(Some(op), self.partner(own)).then(self.loosely(wanted)),
            _ => variable.increment(self.random.pick(&[1, -1]), self.random.percent(50)),
        })
    }
}
