//! Operations on floats. Values are small, so that most products are exact and fusing cannot change a result.

use super::expressions::{ROUNDINGS, Wanted};
use super::{Feature, Form, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::BuiltIn::*;
use crate::generated::tree::*;
use crate::plan::Math;

const FORMS: [(usize, Form<Wanted, Expr>); 17] = [
    (14, Generator::float_arithmetic),
    (12, Generator::multiply_add),
    (2, |generator, wanted| Some(generator.loosely(wanted).unary(Unary::Negate))),
    (3, Generator::float_division),
    (16, Generator::float_built_in),
    (2, Generator::dot_product),
    (6, Generator::float_conversion),
    (6, Generator::half_load),
    (4, Generator::conditional),
    (2, Generator::selection),
    (3, Generator::extremum),
    (3, Generator::composition),
    (2, Generator::part_of_vector),
    (1, Generator::shuffle),
    (3, Generator::vector_load),
    (4, Generator::pure_call),
    (8, Generator::image_read),
];

impl Generator {
    pub fn float_operation(&mut self, wanted: Wanted) -> Option<Expr> {
        self.one_of(1, &FORMS, wanted)
    }

    pub fn float_literal(&mut self) -> f64 {
        if self.program.math == Math::Strict && self.random.percent(40) {
            return self.random.pick(&[0.1, 0.299, 0.587, 1.0 / 3.0, 1.0 / 255.0, -0.7, 2.2]);
        }
        self.random.pick(&[0.0, 1.0, -1.0, 2.0, 2.0, -2.0, 3.0, 4.0, 5.0, -3.0, 0.5, 0.5, 0.25, 1.5, -0.5, 7.0, 16.0])
    }

    /// Mostly through a small range. `to` has as many lanes as `integer`.
    pub fn integer_as_float(&mut self, integer: Expr, to: Numeric) -> Expr {
        let may_be_large = self.program.math == Math::Strict || integer.numeric().scalar.bytes() == 1;
        let small = match self.random.below(10) {
            0 => integer,
            1..=4 if may_be_large => integer,
            1..=5 => integer & self.random.pick(&[7, 15, 63]),
            6 | 7 => integer % self.random.pick(&[5, 7, 11]) + 1,
            _ => integer % self.random.pick(&[3, 9, 25]),
        };
        if small.numeric().scalar == Scalar::Size || self.random.percent(80) {
            return small.cast(to);
        }
        Expr::new(Op::Convert { saturates: false, rounding: self.random.pick(&ROUNDINGS) }, to, [small])
    }

    fn float_arithmetic(&mut self, wanted: Wanted) -> Option<Expr> {
        let op = self.random.pick(&[Add, Subtract, Multiply]);
        let (left, right) = (self.loosely(wanted), self.partner(wanted));
        let right = if right == left && op != Multiply { self.literal(wanted.ty) } else { right };
        Some(left.binary(op, right))
    }

    fn multiply_add(&mut self, wanted: Wanted) -> Option<Expr> {
        let product = self.simple(wanted.ty) * self.partner(Wanted { depth: 0, ..wanted });
        let other = self.loosely(wanted);
        Some(match self.random.below(7) {
            0 => other - product,
            1 => product - other,
            2 => product.unary(Unary::Negate) - other,
            3 => product - other * self.simple(wanted.ty),
            4 => other + product,
            5 => product + other * self.literal(wanted.ty),
            _ => product + other,
        })
    }

    /// Only these divisions and square roots are correctly rounded.
    fn float_division(&mut self, wanted: Wanted) -> Option<Expr> {
        let is_strict_float = wanted.ty.scalar == Scalar::Float && self.program.math == Math::Strict;
        only_if(is_strict_float || (wanted.ty.scalar == Scalar::Double && self.program.math != Math::Relaxed))?;
        let value = self.loosely(wanted);
        Some(if self.random.percent(25) { value.call(Fabs, []).call(Sqrt, []) } else { value / self.partner(wanted) })
    }

    fn float_built_in(&mut self, wanted: Wanted) -> Option<Expr> {
        self.needs(Feature::BuiltIns)?;
        #[rustfmt::skip]
        let function = self.random.pick(&[
            Fabs, Fabs, Floor, Ceil, Trunc, Rint, Round, Fmin, Fmin, Fmax, Fmax, Min, Max, Clamp, Clamp, Fdim, Fmod,
            Fma, Fma, Mad, Mad, Mix, Copysign, Sign, Step, Ldexp,
        ]);
        let ty = wanted.ty;
        let first = self.exactly(wanted);
        let others = match function {
            Floor | Ceil | Trunc | Rint | Round => return Some((first * Expr::float(ty, 0.25)).call(function, [])),
            Fabs | Sign => vec![],
            Clamp => self.limits(ty).into(),
            Fmod => vec![Expr::float(ty, self.random.pick(&[2.0, 3.0, 2.5, -7.0]))],
            Fma | Mad => vec![self.partner(wanted).cast(ty), self.exactly(wanted)],
            Mix => vec![self.exactly(wanted), Expr::float(ty, self.random.pick(&[0.25, 0.5, 0.75]))],
            Ldexp => vec![self.simple(ty.with(Scalar::Int)) & 3],
            _ => vec![self.partner(wanted).cast(ty)],
        };
        Some(Expr::new(Op::BuiltIn(function), ty, [vec![first], others].concat()))
    }

    fn dot_product(&mut self, wanted: Wanted) -> Option<Expr> {
        only_if(self.has(Feature::Vectors) && !wanted.ty.is_vector() && wanted.ty.scalar != Scalar::Half)?;
        let ty = wanted.ty.scalar.times(self.random.between(2, 4));
        let second = if self.random.percent(50) { self.literal(ty) } else { self.simple(ty) };
        Some(Expr::new(Op::BuiltIn(Dot), wanted.ty, [self.exactly(wanted.of(ty)), second]))
    }

    fn float_conversion(&mut self, wanted: Wanted) -> Option<Expr> {
        let from = if self.random.percent(50) { self.some_type().scalar } else { self.some_integer(1).scalar };
        Some(self.exactly(wanted.of(wanted.ty.with(from))))
    }

    /// Any device can do this, with or without `cl_khr_fp16`.
    fn half_load(&mut self, wanted: Wanted) -> Option<Expr> {
        let known = self.named("stored_halves")?;
        Some(Expr::new(Op::Load, wanted.ty.with(Scalar::Float), self.vector_place(&known, wanted.ty.lanes)))
    }
}
