//! Statements, and those of them that only compute.

use super::expressions::Wanted;
use super::scope::{Known, Right};
use super::{Feature, Form, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::*;

const DEEPEST_NESTING: usize = 3;

const SIMPLE: [(usize, Form<(), Block>); 16] = [
    (10, Generator::declaration),
    (18, Generator::assignment),
    (2, Generator::flag),
    (2, Generator::uniform_value),
    (3, Generator::butterfly),
    (2, Generator::swap),
    (4, Generator::array),
    (4, Generator::record),
    (3, Generator::record_copy),
    (4, Generator::pointer),
    (3, Generator::vector_store),
    (6, Generator::jump),
    (4, Generator::early_return),
    (6, Generator::atomic),
    (14, Generator::barrier),
    (12, Generator::collective),
];

const COMPOUND: [(usize, Form<(), Block>); 10] = [
    (10, Generator::branch),
    (9, Generator::some_loop),
    (5, Generator::switch),
    (5, Generator::labelled),
    (4, Generator::procedure_call),
    (12, Generator::exchange),
    (4, Generator::function_with_barriers),
    (7, Generator::stencil),
    (5, Generator::tiled_stencil),
    (2, Generator::array_pass),
];

impl Generator {
    pub fn statement(&mut self) -> Block {
        let nesting = self.context.nesting;
        let is_compound = nesting < DEEPEST_NESTING && self.random.percent([42, 28, 18][nesting]);
        let made = if is_compound { self.one_of(3, &COMPOUND, ()) } else { self.one_of(4, &SIMPLE, ()) };
        made.or_else(|| self.assignment(())).unwrap_or_default()
    }

    pub fn several_statements(&mut self, most: usize) -> Block {
        let mut block = Vec::from_iter((0..self.random.between(1, most)).flat_map(|_| self.statement()));
        // A block that only jumps or declares would leave no trace of having run.
        if !block.iter().any(|statement| matches!(statement, Statement::Do(_))) {
            block.extend(self.assignment(()).unwrap_or_default());
        }
        block
    }

    /// Declares a variable that later code may read and change.
    pub fn declare(&mut self, ty: Numeric, value: Expr) -> Statement {
        let name = match (ty.is_float(), ty.is_vector()) {
            (false, false) => "value",
            (false, true) => "pixels",
            (true, false) => "level",
            (true, true) => "colour",
        };
        let variable = self.variable(name, ty);
        let is_volatile = self.has(Feature::Volatile) && self.random.percent(30);
        self.program.variables[variable.variable()].is_volatile = is_volatile;
        self.scope.push(Known { has_alias: is_volatile, ..Known::new(&variable, Right::Write) });
        Statement::Declare(variable.variable(), Some(value))
    }

    fn declaration(&mut self, _: ()) -> Option<Block> {
        let ty = self.some_type();
        let value = self.with_side_effect(|generator| generator.value(ty));
        Some(vec![self.declare(ty, value)])
    }

    pub fn assignment(&mut self, _: ()) -> Option<Block> {
        self.with_side_effect(|generator| {
            let (target, is_unread) = generator.target()?;
            Some(vec![generator.assign_to(target, !is_unread)])
        })
    }

    /// Unless it `may_overwrite`, the old value goes into the new one.
    pub fn assign_to(&mut self, target: Expr, may_overwrite: bool) -> Statement {
        let ty = target.numeric();
        let value = self.value(ty);
        if may_overwrite && value != target && self.random.percent(50) {
            return target.set(value);
        }
        if ty.is_float() {
            return match self.random.below(6) {
                0 => target.clone().set(target * self.literal(ty) + value),
                1 => target.update(Multiply, value),
                2 | 3 => target.update(Subtract, value),
                _ => target.update(Add, value),
            };
        }
        match self.random.below(24) {
            0 => target.update(self.random.pick(&[ShiftLeft, ShiftRight]), self.random.between(1, 3)),
            1 => target.update(self.random.pick(&[Divide, Remainder]), self.divisor(Wanted { ty, depth: 0 })),
            2 => target.update(self.random.pick(&[And, Or]), value),
            3 => target.update(Multiply, value | 1),
            4 => Statement::Do(target.increment(self.random.pick(&[1, -1]), self.random.percent(50))),
            5..=7 => target.clone().set(target * self.random.pick(&[3, 5, 31]) + value),
            8..=11 => target.update(Xor, value),
            12..=15 => target.update(Subtract, value),
            _ => target.update(Add, value),
        }
    }

    /// Brings `value` into a variable, by preference one of its own type, so that it reaches an output.
    pub fn absorb(&mut self, value: Expr) -> Option<Statement> {
        let own = value.numeric();
        let is_usable = |known: &Known| known.is_plain_variable() && !known.is_uniform && known.expr != value;
        let of_same_type = self.find(|known| is_usable(known) && known.expr.ty == value.ty);
        let found = of_same_type.or_else(|| self.find(is_usable))?;
        self.scope[found].is_unread = true;
        let target = self.scope[found].expr.clone();
        let ty = target.numeric();
        let is_plain = !(own.is_vector() || own.is_float() || ty.is_vector() || ty.is_float());
        let value = if is_plain { value } else { self.adapt(value, ty) };
        Some(target.update(self.random.pick(&[Add, Subtract]), value))
    }

    /// Brings every number in a private variable into others.
    pub fn fold(&mut self, known: &Known) -> Block {
        let is_pointer = matches!(known.expr.ty, Type::Pointer(..));
        if is_pointer { Vec::new() } else { self.fold_place(known.expr.clone()) }
    }

    fn fold_place(&mut self, place: Expr) -> Block {
        match place.ty.clone() {
            Type::Array(_, length) if length > 40 => {
                let index = self.index(length);
                self.fold_place(place.at(index))
            }
            Type::Array(_, length) => {
                let counter = self.variable("k", INT);
                let mut body = self.fold_place(place.at(&counter));
                // So that the order of the elements counts too.
                if let [Statement::Do(Expr { operands, .. })] = &mut body[..]
                    && !operands[1].numeric().is_float()
                {
                    let weight = &counter + 1;
                    operands[1] = &operands[1] * weight;
                }
                vec![Statement::count(&counter, 0, length, 1, body)]
            }
            Type::Record(record) => {
                let members = if record.kind == RecordKind::Union { 1 } else { record.members.len() };
                (0..members).flat_map(|member| self.fold_place(place.clone().member(member))).collect()
            }
            _ => self.absorb(place).into_iter().collect(),
        }
    }

    fn flag(&mut self, _: ()) -> Option<Block> {
        let (condition, variable) = (self.condition(), self.variable("flag", Scalar::Bool.times(1)));
        self.scope.push(Known { is_unread: true, ..Known::new(&variable, Right::Read) });
        Some(vec![Statement::Declare(variable.variable(), Some(condition))])
    }

    /// Declares or changes a variable that is the same for all items of a group. Compilers keep one copy of those.
    fn uniform_value(&mut self, _: ()) -> Option<Block> {
        only_if(self.context.is_convergent)?;
        let old = self.pick_known(|known| known.is_plain_variable() && known.is_uniform);
        if let Some(known) = old.filter(|_| self.random.percent(60)) {
            return Some(vec![self.uniformly(true, |generator| generator.assign_to(known.expr, false))]);
        }
        let ty = self.some_type();
        let (value, variable) = (self.uniformly(true, |generator| generator.value(ty)), self.variable("common", ty));
        self.scope.push(Known { is_uniform: true, ..Known::new(&variable, Right::Write) });
        Some(vec![Statement::Declare(variable.variable(), Some(value))])
    }

    /// Two places of one type. The second is declared in `block` if none is at hand.
    fn two_places(&mut self, block: &mut Block) -> Option<[Expr; 2]> {
        let (first, _) = self.target()?;
        let ty = first.numeric();
        let other = (0..4).filter_map(|_| self.target()).find(|(other, _)| other.ty == first.ty && *other != first);
        if let Some((second, _)) = other {
            return Some([first, second]);
        }
        only_if(self.outline.palette.contains(&ty))?;
        let value = self.value(ty);
        block.push(self.declare(ty, value));
        Some([first, self.scope.last()?.expr.clone()])
    }

    /// The sum and the difference of the same two terms, as in a Fourier or wavelet transform.
    fn butterfly(&mut self, _: ()) -> Option<Block> {
        let mut block = Vec::new();
        let [low, high] = self.two_places(&mut block)?;
        let ty = low.numeric();
        let weight_type = if self.random.percent(50) { ty } else { ty.element() };
        let id = self.pick_known(|known| known.bound.is_some()).map_or(2.into(), |known| known.expr);
        let weight = id % self.random.between(3, 5) + 1;
        let weight = self.temporary("weight", weight_type, weight, &mut block);
        for round in 0..self.random.between(1, 2) {
            if round > 0 && self.context.is_convergent && self.random.percent(60) {
                block.push(self.plain_barrier());
            }
            let (old, product) = (self.temporary("old", ty, &low, &mut block), &weight * &high);
            block.push(low.clone().set(if self.random.percent(50) { &product + &old } else { &old + &product }));
            block.push(high.clone().set(if self.random.percent(70) { old - product } else { product - old }));
        }
        Some(block)
    }

    fn swap(&mut self, _: ()) -> Option<Block> {
        let mut block = Vec::new();
        let [first, second] = self.two_places(&mut block)?;
        let mut swap = Vec::new();
        let old = self.temporary("old", first.numeric(), &first, &mut swap);
        swap.extend([first.clone().set(&second), second.clone().set(old)]);
        if first.numeric().is_vector() || self.random.percent(40) {
            block.extend(swap);
        } else {
            block.push(Statement::when(second.less(first), swap));
        }
        Some(block)
    }
}
