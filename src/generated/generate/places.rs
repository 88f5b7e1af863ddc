//! Ways to name a number in memory, always within bounds.

use super::scope::{Known, Right};
use super::{Feature, Generator};
use crate::generated::tree::*;

impl Generator {
    /// An integer from 0 to below `length`.
    pub fn index(&mut self, length: usize) -> Expr {
        let weight = |known: &Known| match known.bound {
            Some(bound) if bound == length => 6,
            Some(bound) if known.right == Right::Read && bound > 1 => 1 + usize::from(bound < length),
            _ => 0,
        };
        match self.find_by_weight(weight) {
            _ if length == 1 => 0.into(),
            _ if self.random.percent(10) => self.random.below(length).into(),
            Some(found) if self.random.percent(70) => self.index_from_id(self.scope[found].clone(), length),
            _ => self.index_from_data(length),
        }
    }

    pub fn wrapped(&mut self, natural: Expr, length: usize) -> Expr {
        if length.is_power_of_two() && self.random.percent(60) { natural & (length - 1) } else { natural % length }
    }

    pub fn index_from_id(&mut self, known: Known, length: usize) -> Expr {
        let (id, bound, last) = (known.expr, known.bound.unwrap_or(usize::MAX), length - 1);
        let shift = self.random.pick(&[1, 1, 2, 3, last, length / 2]);
        if bound > length {
            return self.wrapped(if shift.is_multiple_of(2) { id } else { id + shift }, length);
        }
        let stride = length / bound;
        match self.random.below(12) {
            0 | 1 if stride > 1 => id * stride + self.random.below(stride),
            2 if bound + shift <= length => id + shift,
            3 => Expr::from(last) - id,
            4 | 5 => self.wrapped(id + shift, length),
            6 => (id.cast(INT) + shift).call(BuiltIn::Min, [last.into()]),
            7 => (id.cast(INT) - shift).call(BuiltIn::Max, [0.into()]),
            8 => id.clone().binary(Binary::Greater, 0).choose(id - 1, last.into()),
            9 if length.is_multiple_of(2) => id ^ 1,
            10 if shift == 2 => id / 2,
            _ => id,
        }
    }

    fn index_from_data(&mut self, length: usize) -> Expr {
        let is_integer = |known: &Known| {
            known.is_readable() && known.expr.ty.as_numeric().is_some_and(|ty| !ty.is_float() && !ty.is_vector())
        };
        let changeable = self.context.changeable.take_if(|variable| !variable.numeric().is_vector());
        let data = match (changeable, self.pick_known(is_integer)) {
            (Some(variable), _) => variable.increment(1, self.random.percent(30)),
            (None, Some(known)) => known.expr,
            (None, None) => return self.random.below(length).into(),
        };
        match self.random.below(5) {
            0 => data.cast(INT).call(BuiltIn::Clamp, [0.into(), (length - 1).into()]),
            1 if length >= 256 => data.cast(Scalar::Uchar.times(1)),
            2 | 3 => data & ((1usize << length.ilog2()) - 1),
            _ => data.cast(UINT) % length,
        }
    }

    /// One element of an array or behind a pointer, or else the variable itself.
    pub fn element_of(&mut self, known: &Known) -> Expr {
        let base = known.expr.clone();
        let index = match &known.right {
            _ if base.ty.element().is_none() => return base,
            Right::Own(index) => index.clone(),
            _ if known.length == 1 && !base.ty.is_aggregate() => return base.dereference(),
            _ => self.index(known.length),
        };
        if self.has(Feature::Pointers) && self.random.percent(20) {
            base.offset(known.space, index).dereference()
        } else {
            base.at(index)
        }
    }

    /// Goes down through arrays and members to a number.
    pub fn number_in(&mut self, place: Expr) -> Expr {
        let inner = match &place.ty {
            Type::Array(_, length) => {
                let index = self.index(*length);
                place.at(index)
            }
            Type::Record(record) => {
                let member = self.random.below(record.members.len());
                place.member(member)
            }
            _ => return place,
        };
        self.number_in(inner)
    }

    pub fn read(&mut self, found: usize) -> Expr {
        self.scope[found].is_unread = false;
        let element = self.element_of(&self.scope[found].clone());
        self.number_in(element)
    }

    /// Some number in scope, by preference one like `ty`.
    pub fn read_like(&mut self, ty: Numeric) -> Option<Expr> {
        let weight = |known: &Known| {
            let likeness = match known.element().as_numeric() {
                Some(own) if own == ty => 8,
                Some(own) if own.is_float() != ty.is_float() => 1,
                Some(own) if own.lanes >= ty.lanes => 4,
                Some(_) => 2,
                None => 4,
            };
            let is_data = known.bound.is_none() && (!known.is_uniform || known.expr.ty.as_numeric().is_none());
            usize::from(known.is_readable()) * likeness * if is_data { 4 } else { 1 }
        };
        self.find_by_weight(weight).map(|found| self.read(found))
    }

    /// A number that may be assigned to, and whether its old value has yet to be read.
    pub fn target(&mut self) -> Option<(Expr, bool)> {
        let found = self.find(Known::is_writable)?;
        let known = self.scope[found].clone();
        self.scope[found].is_unread = known.right == Right::Write && known.space == Space::Private;
        let element = self.purely(|generator| generator.element_of(&known));
        let place = self.purely(|generator| generator.number_in(element));
        let ty = place.numeric();
        if !ty.is_vector() || self.random.percent(65) {
            return Some((place, known.is_unread));
        }
        let lanes = self.random.pick(&[1, 1, 2, 3, ty.lanes / 2, ty.lanes]).clamp(1, ty.lanes);
        Some((place.swizzle(self.swizzle(ty.lanes, lanes, true)), known.is_unread))
    }

    /// Picks `wanted` of `available` lanes. A target may name no lane twice.
    pub fn swizzle(&mut self, available: usize, wanted: usize, is_target: bool) -> Swizzle {
        if available == 2 * wanted && self.random.percent(60) {
            let halves = [("lo", 0, 1), ("hi", wanted, 1), ("even", 0, 2), ("odd", 1, 2)];
            let (text, first, stride) = self.random.pick(&halves);
            return Swizzle { lanes: (0..wanted).map(|lane| first + lane * stride).collect(), text: text.into() };
        }
        let mut left = Vec::from_iter(0..available);
        let mut lanes = Vec::new();
        if wanted <= available && self.random.percent(35) {
            // Neighbours, as in a sliding window.
            let first = self.random.below(available);
            lanes.extend((first..first + wanted).map(|lane| lane % available));
        }
        while lanes.len() < wanted {
            let chosen = self.random.below(left.len());
            lanes.push(if is_target { left.remove(chosen) } else { left[chosen] });
        }
        let text = match available <= 4 && wanted <= 4 && self.random.percent(70) {
            true => lanes.iter().map(|lane| &"xyzw"[*lane..=*lane]).collect(),
            false => format!("s{}", String::from_iter(lanes.iter().map(|lane| format!("{lane:x}")))),
        };
        Swizzle { lanes, text }
    }
}
