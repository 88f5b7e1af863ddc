//! Conditions, most of which hold for some items and not for others.

use super::expressions::Wanted;
use super::{Feature, Form, Generator, only_if};
use crate::generated::tree::BuiltIn::*;
use crate::generated::tree::*;

/// Each takes the depth of its operands.
const FORMS: [(usize, Form<usize, Expr>); 8] = [
    (3, |generator, _| generator.affine_test()),
    (8, |generator, depth| Some(generator.comparison(depth))),
    (6, Generator::bit_test),
    (7, Generator::id_test),
    (5, Generator::logical),
    (2, Generator::lane_test),
    (2, Generator::float_test),
    (8, |generator, _| Some(generator.pick_known(|known| known.expr.ty == Scalar::Bool.times(1).into())?.expr)),
];

impl Generator {
    /// A whole condition.
    pub fn condition(&mut self) -> Expr {
        let depth = self.random.below(self.expression_depth.clamp(1, 2) + 1);
        self.with_side_effect(|generator| generator.condition_of_depth(depth))
    }

    pub fn condition_of_depth(&mut self, depth: usize) -> Expr {
        self.one_of(2, &FORMS, depth).unwrap_or_else(|| self.comparison(depth))
    }

    pub fn comparison(&mut self, depth: usize) -> Expr {
        let ty = self.some_type().element();
        let wanted = Wanted { ty, depth: depth.saturating_sub(1) };
        let (left, op) = (self.loosely(wanted), self.random.pick(&Binary::COMPARISONS[..4]));
        let mut right = self.loosely(wanted);
        if right == left || self.random.percent(30) {
            let middle = if ty.scalar.is_signed() { 0 } else { ty.scalar.depth().integer_range()[1] / 2 };
            right = Expr::constant(ty.promoted(), middle + self.random.pick(&[0, 0, 1, 5]));
        }
        left.binary(op, right)
    }

    /// A comparison of two values of the wanted type, lane by lane.
    pub fn lane_mask(&mut self, wanted: Wanted) -> Expr {
        let wanted = Wanted { depth: wanted.depth.min(1), ..wanted };
        let (left, right) = (self.exactly(wanted), self.partner(Wanted { depth: 0, ..wanted }));
        let mask = left.binary(self.random.pick(&Binary::COMPARISONS), right);
        match self.random.below(10) {
            0 => mask.unary(Unary::Not),
            1 => {
                let other = self.simple(wanted.ty).less(self.simple(wanted.ty));
                mask.binary(self.random.pick(&[Binary::Both, Binary::Either, Binary::And, Binary::Xor]), other)
            }
            _ => mask,
        }
    }

    fn bit_test(&mut self, depth: usize) -> Option<Expr> {
        let ty = self.some_integer(1);
        let value = self.loosely(Wanted { ty, depth: depth.saturating_sub(1) });
        let op = self.random.pick(&[Binary::Equal, Binary::Unequal]);
        Some(match self.random.below(5) {
            0 => (value % self.random.between(2, 4)).binary(op, 0),
            1 => (value & 3).binary(op, self.random.below(4)),
            2 => (value & 2).unary(Unary::Not),
            _ => value & (1usize << self.random.below(4)),
        })
    }

    /// A guard on an id or on a loop's counter.
    fn id_test(&mut self, _: usize) -> Option<Expr> {
        let known = self.pick_known(|known| known.bound.is_some_and(|bound| bound > 1))?;
        let (id, bound) = (self.perhaps_asked(known.expr), known.bound?);
        let limit = match self.pick_known(|other| other.bound.is_some() && other.expr != id) {
            Some(other) if self.random.percent(35) => other.expr,
            _ => self.random.between(1, bound - 1).into(),
        };
        Some(match self.random.below(9) {
            0 => id.equals(0),
            1 => id.binary(Binary::Unequal, limit),
            2 => id.equals(bound - 1),
            3 => (id % 2).equals(0),
            4 => id.clone().binary(Binary::Greater, 0).and_also(id.less(bound - 1)),
            5 => id.at_least(limit),
            _ => id.less(limit),
        })
    }

    fn logical(&mut self, depth: usize) -> Option<Expr> {
        let depth = depth.checked_sub(1)?;
        let left = self.condition_of_depth(depth);
        Some(match self.random.below(6) {
            0 => left.unary(Unary::Not),
            1 => left.unary(Unary::Not) ^ self.comparison(depth),
            2 | 3 => left.and_also(self.condition_of_depth(depth)),
            _ => left.binary(Binary::Either, self.condition_of_depth(depth)),
        })
    }

    fn lane_test(&mut self, _: usize) -> Option<Expr> {
        let ty = self.some_type();
        only_if(ty.is_vector())?;
        let function = self.random.pick(&[Any, All]);
        Some(Expr::new(Op::BuiltIn(function), INT, [self.lane_mask(Wanted { ty, depth: 0 })]))
    }

    fn float_test(&mut self, _: usize) -> Option<Expr> {
        let ty = self.some_type().element();
        only_if(ty.is_float())?;
        let (x, y) = (self.simple(ty), self.simple(ty));
        let special = self.has(Feature::SpecialFloats);
        Some(match self.random.below(4) {
            0 if special => Expr::new(Op::BuiltIn(self.random.pick(&[Isnan, Isinf, Isfinite])), INT, [x]),
            1 if special => Expr::new(Op::BuiltIn(self.random.pick(&[Isunordered, Isnotequal])), INT, [x, y]),
            2 => x.binary(self.random.pick(&Binary::COMPARISONS), y).unary(Unary::Not),
            _ => Expr::new(Op::BuiltIn(self.random.pick(&[Isless, Isgreaterequal])), INT, [x, y]),
        })
    }

    /// A guard that holds for every item, or for none, although the compiler cannot know it.
    pub fn certain_condition(&mut self, holds: bool) -> Expr {
        let id = self.pick_known(|known| known.bound.is_some()).map(|known| known.expr);
        let id = id.map_or(Expr::query(Query::GlobalId, 0), |id| self.perhaps_asked(id));
        match self.named("capacity") {
            Some(capacity) if holds => id.less(capacity.expr),
            Some(capacity) => id.at_least(capacity.expr),
            None => id.binary(if holds { Binary::Less } else { Binary::Greater }, 20_000),
        }
    }
}
