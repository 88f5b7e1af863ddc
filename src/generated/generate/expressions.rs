//! Expressions of any numeric type, and the forms that integers and floats share.

use super::scope::{Known, Right};
use super::{Feature, Generator, only_if};
use crate::generated::tree::*;
use crate::pixels::Rounding;

pub const ROUNDINGS: [Option<Rounding>; 6] =
    [None, None, Some(Rounding::Nearest), Some(Rounding::TowardZero), Some(Rounding::Up), Some(Rounding::Down)];

/// The type of an expression that is to be written, and how deep its operands may be.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub ty: Numeric,
    pub depth: usize,
}

impl Wanted {
    pub fn of(self, ty: Numeric) -> Wanted {
        Wanted { ty, ..self }
    }
}

impl Generator {
    /// A whole expression for a variable of this type.
    pub fn value(&mut self, ty: Numeric) -> Expr {
        let depth = self.random.between(self.expression_depth.saturating_sub(1), self.expression_depth.max(1));
        self.loosely(Wanted { ty, depth })
    }

    /// An integer scalar may come out as another integer type, which C then converts without a cast.
    pub fn loosely(&mut self, wanted: Wanted) -> Expr {
        let Wanted { ty, depth } = wanted;
        let made = match depth.checked_sub(1) {
            None => None,
            Some(_) if depth < self.expression_depth && self.random.percent(20) => None,
            Some(depth) if ty.is_float() => self.float_operation(Wanted { ty, depth }),
            Some(depth) => self.integer_operation(Wanted { ty, depth }),
        };
        let made = made.unwrap_or_else(|| self.leaf(ty));
        let own = made.numeric();
        if own.is_vector() || ty.is_vector() || own.is_float() || ty.is_float() { self.adapt(made, ty) } else { made }
    }

    pub fn exactly(&mut self, wanted: Wanted) -> Expr {
        self.loosely(wanted).cast(wanted.ty)
    }

    fn leaf(&mut self, ty: Numeric) -> Expr {
        self.read_like(ty).unwrap_or_else(|| self.literal(ty))
    }

    /// A short expression of exactly this type that may stand more than once.
    pub fn simple(&mut self, ty: Numeric) -> Expr {
        self.purely(|generator| generator.exactly(Wanted { ty, depth: 0 }))
    }

    /// A second operand, which is often a literal, and next to a vector may be a scalar.
    pub fn partner(&mut self, wanted: Wanted) -> Expr {
        let ty = if self.random.percent(25) { wanted.ty.element() } else { wanted.ty };
        if self.random.percent(25) { self.literal(ty) } else { self.loosely(wanted.of(ty)) }
    }

    pub fn literal(&mut self, ty: Numeric) -> Expr {
        if ty.is_vector() && ty.lanes <= 8 && self.random.percent(50) {
            return Expr::new(Op::Compose, ty, Vec::from_iter((0..ty.lanes).map(|_| self.literal(ty.element()))));
        }
        if ty.is_float() {
            return Expr::float(ty, self.float_literal());
        }
        let value = match self.random.below(10) {
            0 | 1 => self.random.edge(ty.scalar),
            2 => self.random.bits().into(),
            3 => -(self.random.between(1, 100) as i128),
            4 | 5 => self.random.pick(&[15, 16, 31, 32, 63, 64, 127, 128, 255, 256, 257, 0xff00, 0xffff]),
            _ => self.random.between(1, 12) as i128,
        };
        Expr::constant(ty, value)
    }

    /// An integer type that this program may use, with the given lanes.
    pub fn some_integer(&mut self, lanes: usize) -> Numeric {
        let mut sizes = vec![4, 4];
        if self.has(Feature::NarrowIntegers) {
            sizes.extend([1, 2, 2]);
        }
        if self.has(Feature::Longs) {
            sizes.push(8);
        }
        let own = self.random.pick(&self.outline.palette).scalar;
        let other = Scalar::integer(self.random.pick(&sizes), self.random.percent(55));
        (if own.is_float() || self.random.percent(50) { other } else { own }).times(lanes)
    }

    pub fn some_type(&mut self) -> Numeric {
        self.random.pick(&self.outline.palette)
    }

    /// Makes a value of exactly `ty` from any number.
    pub fn adapt(&mut self, mut expr: Expr, ty: Numeric) -> Expr {
        let own = expr.numeric();
        if own.is_vector() && own.lanes != ty.lanes {
            expr = expr.swizzle(self.swizzle(own.lanes, ty.lanes, false));
        }
        let to = expr.numeric().with(ty.scalar);
        let converted = match (own.is_float(), ty.is_float()) {
            (false, true) => self.integer_as_float(expr, to),
            (true, false) if self.random.percent(60) => {
                let op = Op::Convert { saturates: self.random.percent(60), rounding: self.random.pick(&ROUNDINGS) };
                Expr::new(op, to, [expr])
            }
            _ => expr.cast(to),
        };
        converted.cast(ty)
    }

    pub fn conditional(&mut self, wanted: Wanted) -> Option<Expr> {
        if wanted.ty.is_vector() && self.random.percent(60) {
            let operands = self.purely(|generator| {
                let mask = generator.lane_mask(wanted);
                [mask, generator.exactly(wanted), generator.exactly(wanted)]
            });
            return Some(Expr::new(Op::Conditional, wanted.ty, operands));
        }
        let condition = self.condition_of_depth(wanted.depth.min(1));
        let then = self.loosely(wanted);
        let otherwise = if self.random.percent(30) { self.literal(wanted.ty) } else { self.loosely(wanted) };
        Some(condition.choose(then, otherwise))
    }

    pub fn selection(&mut self, wanted: Wanted) -> Option<Expr> {
        self.needs(Feature::BuiltIns)?;
        let mask_type = wanted.ty.with(wanted.ty.scalar.signed());
        let mask = if self.random.percent(70) { self.lane_mask(wanted) } else { self.exactly(wanted.of(mask_type)) };
        let operands = [self.exactly(wanted), self.exactly(wanted), mask.cast(mask_type)];
        Some(Expr::new(Op::BuiltIn(BuiltIn::Select), wanted.ty, operands))
    }

    /// `a < b ? a : b` and its kin, which compilers turn into one instruction.
    pub fn extremum(&mut self, wanted: Wanted) -> Option<Expr> {
        let a = self.simple(wanted.ty);
        let b = if self.random.percent(40) { self.literal(wanted.ty) } else { self.simple(wanted.ty) };
        let zero = Expr::constant(wanted.ty, 0);
        let comparison = self.random.pick(&Binary::COMPARISONS[..4]);
        let test = a.clone().binary(comparison, &b);
        Some(match self.random.below(6) {
            0 => test.choose(&a - &b, &b - &a),
            1 => test.choose(&a - &b, zero),
            2 => a.clone().binary(comparison, zero).choose(a.clone().unary(Unary::Negate), a),
            3 => a.clone().less(&zero).choose(zero, test.choose(b, a)),
            _ => test.choose(a, b),
        })
    }

    pub fn composition(&mut self, wanted: Wanted) -> Option<Expr> {
        only_if(wanted.ty.is_vector())?;
        let mut parts = Vec::new();
        let mut left = wanted.ty.lanes;
        while left > 0 {
            let fits = |lanes: &usize| *lanes <= left && *lanes < wanted.ty.lanes && 4 * lanes >= left;
            let lanes = self.random.pick(&Vec::from_iter([1, 2, 3, 4, 8].into_iter().filter(fits)));
            let depth = if wanted.ty.lanes > 2 { 0 } else { wanted.depth };
            parts.push(self.exactly(Wanted { ty: wanted.ty.scalar.times(lanes), depth }));
            left -= lanes;
        }
        Some(Expr::new(Op::Compose, wanted.ty, parts))
    }

    /// Lanes of a vector that was itself computed.
    pub fn part_of_vector(&mut self, wanted: Wanted) -> Option<Expr> {
        let lanes = self.some_type().lanes;
        only_if(lanes > 1)?;
        let whole = self.exactly(wanted.of(wanted.ty.scalar.times(lanes)));
        Some(whole.swizzle(self.swizzle(lanes, wanted.ty.lanes, false)))
    }

    pub fn shuffle(&mut self, wanted: Wanted) -> Option<Expr> {
        let ty = wanted.ty;
        only_if(self.has(Feature::BuiltIns) && ty.is_vector() && ty.lanes != 3)?;
        let mask_type = ty.with(ty.scalar.unsigned());
        let mask = if self.random.percent(50) { self.literal(mask_type) } else { self.simple(mask_type) };
        let source = wanted.of(ty.scalar.times(self.random.pick(&[ty.lanes, ty.lanes, 2, 4, 8])));
        Some(match self.random.percent(50) {
            true => Expr::new(Op::BuiltIn(BuiltIn::Shuffle), ty, [self.exactly(source), mask]),
            false => {
                Expr::new(Op::BuiltIn(BuiltIn::Shuffle2), ty, [self.exactly(source), self.simple(source.ty), mask])
            }
        })
    }

    /// The offset and the pointer for a `vloadN` or `vstoreN`. It need not be aligned to the vector.
    pub fn vector_place(&mut self, known: &Known, lanes: usize) -> [Expr; 2] {
        if self.random.percent(50) {
            [self.index(known.length / lanes), known.expr.clone()]
        } else {
            let first = self.index(known.length - lanes + 1);
            [0.into(), known.expr.clone().offset(known.space, first)]
        }
    }

    pub fn vector_load(&mut self, wanted: Wanted) -> Option<Expr> {
        let lanes = if wanted.ty.is_vector() { wanted.ty.lanes } else { self.some_type().lanes };
        let known = self.pick_known(|known| {
            let is_of_scalars = known.numbers().is_some_and(|ty| !ty.is_vector());
            is_of_scalars && lanes > 1 && known.length >= lanes && matches!(known.right, Right::Read | Right::Write)
        })?;
        Some(Expr::new(Op::Load, known.numbers()?.scalar.times(lanes), self.vector_place(&known, lanes)))
    }

    /// Reads bytes of an input as another type, as kernels that take a byte pitch do.
    pub fn load_through_cast(&mut self, wanted: Wanted) -> Option<Expr> {
        self.needs(Feature::Pointers)?;
        let known = self.named("src")?;
        let bytes = known.length * known.element().bytes();
        only_if(wanted.ty.lanes != 3 && bytes >= wanted.ty.bytes())?;
        let pointer = |to: Numeric, from: Expr| Expr::new(Op::Cast, Type::from(to).pointer(known.space), [from]);
        let index = self.index(bytes / wanted.ty.bytes());
        if self.random.percent(50) {
            return Some(pointer(wanted.ty, known.expr.clone()).at(index));
        }
        let first_byte = pointer(Scalar::Uchar.times(1), known.expr.clone());
        Some(pointer(wanted.ty, first_byte.offset(known.space, index * wanted.ty.bytes())).dereference())
    }
}
