//! Arrays, structs, unions and pointers.

use super::expressions::Wanted;
use super::scope::{Known, Right};
use super::{Feature, Generator, only_if};
use crate::generated::tree::*;
use std::sync::Arc;

impl Generator {
    pub fn declare_records(&mut self) {
        if self.has(Feature::Records) {
            for name in ["Sample", "Region"].into_iter().take(self.random.between(1, 2)) {
                let kind = if self.random.percent(15) { RecordKind::PackedStruct } else { RecordKind::Struct };
                let members = (0..self.random.between(2, 4)).map(|_| self.member_type()).collect();
                self.records.push(Type::Record(Arc::new(Record { name, kind, members })));
            }
        }
        if self.has(Feature::Unions) {
            // All members fill the union, so that a write to one leaves no byte undefined.
            let first = self.some_type();
            let first = if first.lanes == 3 || first.bytes() > 16 { first.element() } else { first };
            let mut members = vec![first.into()];
            for _ in 0..2 {
                let size = self.random.pick(&[1, 2, 4]).min(first.bytes());
                let (part, count) = (Scalar::integer(size, self.random.percent(40)), first.bytes() / size);
                let is_array = count > 1 && self.random.percent(60);
                members.push(if is_array { Type::from(part.times(1)).array(count) } else { part.times(count).into() });
            }
            self.records.push(Type::Record(Arc::new(Record { name: "Bits", kind: RecordKind::Union, members })));
        }
    }

    fn member_type(&mut self) -> Type {
        let ty = if self.random.percent(40) { self.some_integer(1) } else { self.some_type() };
        let is_small = |record: &&Type| record.bytes() <= 64;
        match (self.random.below(8), self.records.first().filter(is_small)) {
            (0, Some(record)) => record.clone(),
            _ if ty.bytes() > 32 => ty.element().into(),
            (1 | 2, _) if ty.bytes() <= 16 => Type::from(ty).array(self.random.between(2, 3)),
            _ => ty.into(),
        }
    }

    pub fn some_record(&mut self) -> Option<Type> {
        only_if(!self.records.is_empty())?;
        Some(self.random.pick(&self.records))
    }

    /// The braces that initialise an aggregate, with `number` giving each number in it.
    pub fn initialiser(&mut self, ty: &Type, number: fn(&mut Generator, Numeric) -> Expr) -> Expr {
        let parts = match ty {
            Type::Array(element, length) => vec![(**element).clone(); *length],
            Type::Record(record) if record.kind == RecordKind::Union => record.members[..1].into(),
            Type::Record(record) => record.members.clone(),
            _ => return number(self, ty.as_numeric().expect("an aggregate holds numbers")),
        };
        let given = if self.random.percent(12) { self.random.between(1, parts.len()) } else { parts.len() };
        Expr::new(
            Op::List,
            ty.clone(),
            Vec::from_iter(parts[..given].iter().map(|part| self.initialiser(part, number))),
        )
    }

    pub fn listed_values(&mut self, ty: &Type) -> Expr {
        self.initialiser(ty, |generator, ty| generator.loosely(Wanted { ty, depth: 0 }))
    }

    pub fn array(&mut self, _: ()) -> Option<Block> {
        let is_large = self.has(Feature::LargeArrays) && self.context.nesting == 0 && self.named("bins").is_none();
        only_if(self.has(Feature::Arrays) || is_large)?;
        if is_large {
            return Some(self.large_array());
        }
        let element = Type::from(self.some_type());
        let ty = match self.random.below(5) {
            0 => element.array(self.random.between(2, 3)).array(self.random.between(2, 4)),
            _ => element.array(self.random.pick(&[2, 3, 4, 4, 5, 8, 9, 16, 25])),
        };
        let array = self.variable("window", ty.clone());
        let block = match ty {
            Type::Array(ref element, length) if length <= 5 && !element.is_aggregate() && self.random.percent(60) => {
                vec![Statement::Declare(array.variable(), Some(self.listed_values(&ty)))]
            }
            _ => vec![Statement::Declare(array.variable(), None), self.fill(array.clone())],
        };
        self.scope.push(Known::new(&array, Right::Write));
        Some(block)
    }

    /// Too large for registers, as a histogram for each item is.
    pub fn large_array(&mut self) -> Block {
        let length = if self.outline.items <= 16 { 1024 } else { self.random.pick(&[64, 100, 256]) };
        let ty = self.random.pick(&[INT, UINT, self.outline.palette[0]]);
        let array = self.variable("bins", Type::from(ty).array(length));
        let mut block = if length * self.outline.items <= 4096 && self.random.percent(50) {
            let counter = self.variable("k", INT);
            let fill = Statement::count(&counter, 0, length, 1, vec![array.clone().at(&counter).set(&counter)]);
            vec![Statement::Declare(array.variable(), None), fill]
        } else {
            let zeros = Expr::new(Op::List, array.ty.clone(), [0.into()]);
            vec![Statement::Declare(array.variable(), Some(zeros))]
        };
        let index = self.index(length);
        block.push(array.clone().at(&index).update(Binary::Add, self.value(ty)));
        let other = self.index(length);
        block.extend(self.absorb(array.clone().at(index) ^ array.clone().at(other)));
        self.scope.push(Known::new(&array, Right::Write));
        block
    }

    /// Loops that give every element of an array a value.
    fn fill(&mut self, place: Expr) -> Statement {
        let Type::Array(_, length) = place.ty else {
            let ty = place.numeric();
            let counter = self.scope.last().expect("the loop's counter").expr.clone();
            return place.set(self.loosely(Wanted { ty, depth: 1.min(self.expression_depth) }) + counter);
        };
        let counter = self.variable("k", INT);
        self.scope.push(Known::bounded(&counter, length, false));
        let body = self.fill(place.at(&counter));
        self.scope.pop();
        Statement::count(&counter, 0, length, 1, vec![body])
    }

    /// A loop in which each step depends on the one before, or on a neighbour in the same array.
    pub fn array_pass(&mut self, _: ()) -> Option<Block> {
        let known = self.pick_known(|known| {
            known.right == Right::Write && known.numbers().is_some() && (3..=25).contains(&known.length)
        })?;
        let (counter, ty) = (self.variable("k", INT), known.numbers()?);
        let (this, next) = (known.expr.clone().at(&counter), known.expr.clone().at(&counter + 1));
        let mut body = Vec::new();
        match self.random.below(4) {
            0 => body.push(this.set(next)),
            1 => body.push(next.update(Binary::Add, this)),
            2 => body.push(this.clone().set(this - next)),
            _ => {
                let least = this.clone().call(BuiltIn::Min, [next.clone()]);
                let least = self.temporary("least", ty, least, &mut body);
                body.extend([next.clone().set(next.call(BuiltIn::Max, [this.clone()])), this.set(least)]);
            }
        }
        Some(vec![Statement::count(&counter, 0, known.length - 1, 1, body)])
    }

    /// A whole struct or union: a copy of one in any address space, a choice of two, a function's result, or a list.
    pub fn record_value(&mut self, ty: &Type, may_be_list: bool) -> Option<Expr> {
        let stored = |generator: &mut Generator| {
            let known = generator.pick_known(|known| known.is_readable() && known.element() == ty)?;
            Some(generator.element_of(&known))
        };
        let made = match self.random.below(8) {
            0 => self.condition_of_depth(0).choose(stored(self)?, stored(self)?).into(),
            1 | 2 => self.call_giving(ty.clone()),
            3 | 4 if may_be_list => None,
            _ => stored(self),
        };
        made.or_else(|| may_be_list.then(|| self.listed_values(ty)))
    }

    pub fn record(&mut self, _: ()) -> Option<Block> {
        let mut ty = self.some_record()?;
        let value = if self.has(Feature::Arrays) && ty.bytes() <= 32 && self.random.percent(20) {
            ty = ty.array(2);
            self.listed_values(&ty)
        } else {
            self.record_value(&ty, true)?
        };
        let variable = self.variable("sample", ty);
        self.scope.push(Known::new(&variable, Right::Write));
        let member = self.number_in(variable.clone());
        Some(vec![Statement::Declare(variable.variable(), Some(value)), self.assign_to(member, false)])
    }

    pub fn record_copy(&mut self, _: ()) -> Option<Block> {
        let known = self.pick_known(|known| known.is_writable() && matches!(known.element(), Type::Record(_)))?;
        let (target, value) = (self.element_of(&known), self.record_value(known.element(), false)?);
        only_if(target != value)?;
        let mut block = if known.is_unread { self.fold(&known) } else { Vec::new() };
        block.push(target.set(value));
        Some(block)
    }

    /// The address of a variable, or of an element that is followed by others. Returns what may be done through it.
    pub fn address_in(&mut self, found: usize) -> (Expr, Known) {
        self.scope[found].has_alias = true;
        let known = Known { is_unread: false, bound: None, ..self.scope[found].clone() };
        match &known.right {
            _ if known.expr.ty.element().is_none() => (known.expr.clone().address(known.space), known),
            Right::Own(index) => {
                let address = known.expr.clone().offset(known.space, index);
                (address, Known { right: Right::Write, length: 1, ..known })
            }
            _ => {
                let length = self.random.between(known.length.div_ceil(2), known.length).min(12);
                let first = self.index(known.length - length + 1);
                let address = match self.random.percent(50) {
                    true => known.expr.clone().offset(known.space, first),
                    false => known.expr.clone().at(first).address(known.space),
                };
                (address, Known { length, is_uniform: false, ..known })
            }
        }
    }

    /// Whether a pointer to it can be kept. What the group shares changes hands at barriers, so it cannot.
    pub fn find_addressable(&mut self, fits: impl Fn(&Known) -> bool) -> Option<usize> {
        let is_volatile = |known: &Known| self.program.variables[known.expr.variable()].is_volatile;
        let volatiles = Vec::from_iter(self.scope.iter().filter(|known| is_volatile(known)).map(|it| it.expr.clone()));
        self.find(|known| {
            let is_data = known.is_writable() || (known.is_readable() && known.expr.ty.element().is_some());
            is_data && !known.is_shared && !volatiles.contains(&known.expr) && fits(known)
        })
    }

    /// A variable for a pointer, which is to `const` if nothing may be written through it.
    pub fn pointer_variable(&mut self, ty: Type, target: Known) -> Known {
        let variable = self.variable("p", ty);
        self.program.variables[variable.variable()].is_const = target.right == Right::Read;
        Known { expr: variable, ..target }
    }

    pub fn pointer(&mut self, _: ()) -> Option<Block> {
        self.needs(Feature::Pointers)?;
        let found = self.find_addressable(|_| true)?;
        let (mut address, mut target) = self.address_in(found);
        let is_like = |other: &Known| {
            other.element() == target.element() && other.space == target.space && other.right == target.right
        };
        let is_of_integers = target.element().as_numeric().is_some_and(|ty| !ty.is_float() && ty.lanes != 3);
        match (self.random.below(4), self.find_addressable(is_like)) {
            (0 | 1, Some(other)) if other != found => {
                let (other_address, other) = self.address_in(other);
                address = self.condition_of_depth(0).choose(address, other_address);
                target.length = target.length.min(other.length);
            }
            (2, _) if is_of_integers => {
                // Only a pointer to characters may write to another type's memory.
                let byte = self.random.pick(&[Scalar::Uchar, Scalar::Char]).times(1);
                target.length = target.element().bytes();
                address = Expr::new(Op::Cast, Type::from(byte).pointer(target.space), [address]);
            }
            _ => {}
        }
        let pointer = self.pointer_variable(address.ty.clone(), target);
        let mut block = vec![Statement::Declare(pointer.expr.variable(), Some(address))];
        let element = self.element_of(&pointer);
        let number = self.number_in(element);
        block.extend(if pointer.is_writable() { Some(self.assign_to(number, false)) } else { self.absorb(number) });
        self.scope.push(pointer);
        Some(block)
    }

    pub fn vector_store(&mut self, _: ()) -> Option<Block> {
        let lanes = self.some_type().lanes;
        let known = self.pick_known(|known| {
            let is_of_scalars = known.numbers().is_some_and(|ty| !ty.is_vector());
            is_of_scalars && lanes > 1 && known.length >= lanes && known.right == Right::Write
        })?;
        let ty = known.numbers()?.scalar.times(lanes);
        let (value, [offset, pointer]) = (self.value(ty), self.vector_place(&known, lanes));
        Some(vec![Statement::Call(None, Expr::new(Op::Store(None), Type::Void, [value, offset, pointer]))])
    }
}
