//! The usual ways in which the items of a group work together on a tile, each in several forms.

use super::scope::{Known, Right};
use super::{Feature, Form, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::*;

/// Each takes the tile's index in the scope. It begins just after a barrier, and ends with one.
const FORMS: [(usize, Form<usize, Block>); 8] = [
    (5, Generator::halving_reduction),
    (2, Generator::interleaved_reduction),
    (2, Generator::reduction_by_one_item),
    (5, Generator::scan),
    (6, Generator::rotation),
    (4, Generator::pairs),
    (2, Generator::until_nothing_changes),
    (2, Generator::async_copy),
];

impl Generator {
    pub fn exchange(&mut self, _: ()) -> Option<Block> {
        let found = self.find_tile()?;
        only_if(self.group_items() > 1)?;
        let (before, mut block) = (self.scope[found].clone(), Vec::new());
        let middle = self.one_of(6, &FORMS, found)?;
        if !matches!(before.right, Right::Own(_)) || self.random.percent(30) {
            block.extend(self.change_right(found, Right::Own(self.local_id())));
            block.push(before.expr.clone().at(self.local_id()).set(self.value(before.numbers()?)));
        }
        block.extend(self.change_right(found, Right::Read));
        block.extend(middle);
        let index = self.random.pick(&[self.local_id(), self.local_id(), 0.into()]);
        block.extend(self.absorb(before.expr.at(index)));
        Some(block)
    }

    /// `target = target OP other`, for an operator that reductions use.
    fn combine(&mut self, target: Expr, other: Expr) -> Statement {
        match self.random.below(6) {
            0 => target.clone().set(target.call(self.random.pick(&[BuiltIn::Min, BuiltIn::Max]), [other])),
            1 => target.clone().set(target + other),
            2 if !target.numeric().is_vector() => Statement::when(target.clone().less(&other), [target.set(other)]),
            _ => target.update(Add, other),
        }
    }

    /// A loop over powers of two, whose body has a barrier at its start or at its end.
    fn strides(&mut self, is_rising: bool, body: impl FnOnce(&mut Generator, &Expr) -> Block) -> Block {
        let ty = self.random.pick(&[INT, INT, UINT]);
        let (stride, items) = (self.variable("stride", ty), self.group_items());
        let is_one_row = self.program.launch.group_shape()[0] == items;
        let size = if is_one_row && self.random.percent(50) { Expr::query(Query::LocalSize, 0) } else { items.into() };
        let step = |op, by: i32| stride.clone().assign(Some(op), by);
        let (first, condition, step) = match (is_rising, self.random.percent(50)) {
            (true, true) => (1.into(), stride.clone().less(size), step(ShiftLeft, 1)),
            (true, false) => (1.into(), stride.clone().less(size), step(Multiply, 2)),
            (false, shifts) => {
                let first = if items.is_power_of_two() { size / 2 } else { (items.next_power_of_two() / 2).into() };
                (first, stride.clone().binary(Greater, 0), if shifts { step(ShiftRight, 1) } else { step(Divide, 2) })
            }
        };
        let mut body = body(self, &stride);
        let is_barrier_first = self.random.percent(25);
        body.insert(if is_barrier_first { 0 } else { body.len() }, self.plain_barrier());
        let mut block = vec![Statement::repeat(stride.variable(), first, condition, step, body)];
        block.extend(is_barrier_first.then(|| self.plain_barrier()));
        block
    }

    /// `condition`, and in a group whose size is no power of two also that `index` lies within it.
    fn within_group(&self, condition: Expr, index: &Expr) -> Expr {
        let items = self.group_items();
        if items.is_power_of_two() { condition } else { condition.and_also(index.clone().less(items)) }
    }

    fn halving_reduction(&mut self, found: usize) -> Option<Block> {
        let (tile, id, items) = (self.scope[found].expr.clone(), self.local_id(), self.group_items());
        let round = |generator: &mut Generator, stride: &Expr| {
            let other = &id + stride;
            let step = generator.combine(tile.clone().at(&id), tile.clone().at(&other));
            vec![Statement::when(generator.within_group(id.clone().less(stride), &other), [step])]
        };
        if items > 16 || self.random.percent(70) {
            return Some(self.strides(false, round));
        }
        let mut unrolled = Vec::new();
        for power in (0..items.next_power_of_two().ilog2()).rev() {
            unrolled.extend(round(self, &(1usize << power).into()));
            unrolled.push(self.plain_barrier());
        }
        Some(unrolled)
    }

    fn interleaved_reduction(&mut self, found: usize) -> Option<Block> {
        let (tile, id, items) = (self.scope[found].expr.clone(), self.local_id(), self.group_items());
        Some(self.strides(true, |generator, stride| {
            let mut body = Vec::new();
            if generator.random.percent(50) {
                let step = generator.combine(tile.clone().at(&id), tile.at(&id + stride));
                let is_active = generator.within_group((&id % (stride * 2)).equals(0), &(&id + stride));
                return vec![Statement::when(is_active, [step])];
            }
            // The way up of a work-efficient scan.
            let index = generator.temporary("index", INT, (id + 1) * stride * 2 - 1, &mut body);
            let step = generator.combine(tile.clone().at(&index), tile.at(&index - stride));
            body.push(Statement::when(index.less(items), [step]));
            body
        }))
    }

    fn reduction_by_one_item(&mut self, found: usize) -> Option<Block> {
        let (tile, counter) = (self.scope[found].expr.clone(), self.variable("k", INT));
        let step = match self.random.percent(50) {
            true => self.combine(tile.clone().at(0), tile.at(&counter)),
            false => self.combine(tile.clone().at(&counter), tile.at(&counter - 1)),
        };
        let sum = Statement::count(&counter, 1, self.group_items(), 1, vec![step]);
        Some(vec![Statement::when(self.local_id().equals(0), [sum]), self.plain_barrier()])
    }

    fn scan(&mut self, found: usize) -> Option<Block> {
        let (tile, ty, id) = (self.scope[found].expr.clone(), self.scope[found].numbers()?, self.local_id());
        Some(self.strides(true, |generator, stride| {
            let (has_left, left) = (id.clone().at_least(stride), tile.clone().at(&id - stride));
            let (own, zero, mut body) = (tile.at(&id), Expr::constant(ty, 0), Vec::new());
            let write = match generator.random.below(3) {
                0 => own.update(Add, generator.temporary("left", ty, has_left.choose(left, zero), &mut body)),
                1 => {
                    let sum = generator.temporary("sum", ty, &own, &mut body);
                    body.push(Statement::when(has_left, [sum.clone().update(Add, left)]));
                    own.set(sum)
                }
                _ => {
                    let term = generator.temporary("left", ty, zero, &mut body);
                    body.push(Statement::when(has_left.clone(), [term.clone().set(left)]));
                    Statement::when(has_left, [generator.combine(own, term)])
                }
            };
            body.extend([generator.plain_barrier(), write]);
            body
        }))
    }

    /// Each item takes a neighbour's value, once or several times.
    fn rotation(&mut self, found: usize) -> Option<Block> {
        let (tile, ty, items) = (self.scope[found].expr.clone(), self.scope[found].numbers()?, self.group_items());
        let (id, mut body) = (self.local_id(), Vec::new());
        let other = self.index_from_id(Known::bounded(&id, items, false), items);
        let other = if other == id { self.wrapped(&id + (items - 1), items) } else { other };
        let neighbour = self.temporary("neighbour", ty, tile.clone().at(other), &mut body);
        let own = tile.at(self.own_index());
        let write = if self.random.percent(60) { own.set(neighbour) } else { self.combine(own, neighbour) };
        body.extend([self.plain_barrier(), write, self.plain_barrier()]);
        if self.random.percent(55) {
            return Some(body);
        }
        let (counter, turns) = (self.variable("k", INT), self.named("count").map_or(3.into(), |count| count.expr));
        Some(vec![Statement::count(&counter, 0, turns, 1, body)])
    }

    /// The stages of a Walsh transform or of a sorting network.
    fn pairs(&mut self, found: usize) -> Option<Block> {
        let (tile, ty, id) = (self.scope[found].expr.clone(), self.scope[found].numbers()?, self.local_id());
        let is_rising = self.random.percent(50);
        Some(self.strides(is_rising, |generator, stride| {
            let (mut body, mut step) = (Vec::new(), Vec::new());
            let partner = generator.temporary("partner", INT, &id ^ stride, &mut body);
            let (own, other) = (tile.clone().at(&id), tile.at(&partner));
            let form = generator.random.below(4);
            let block = if form == 0 && generator.group_items().is_power_of_two() { &mut body } else { &mut step };
            let (a, b) = (generator.temporary("a", ty, &own, block), generator.temporary("b", ty, &other, block));
            if step.is_empty() {
                body.extend([generator.plain_barrier(), own.set((&id & stride).choose(&b - &a, a + b))]);
                return body;
            }
            match form {
                1 if !ty.is_vector() => step.push(Statement::when(b.clone().less(&a), [own.set(b), other.set(a)])),
                2 => step
                    .extend([own.set(a.clone().call(BuiltIn::Min, [b.clone()])), other.set(a.call(BuiltIn::Max, [b]))]),
                _ => step.extend([own.set(&a + &b), other.set(a - b)]),
            }
            body.push(Statement::when(generator.within_group(id.less(&partner), &partner), step));
            body
        }))
    }

    /// Spreads the least value to the right, as labelling does, while a flag in local memory says that some item changed.
    fn until_nothing_changes(&mut self, found: usize) -> Option<Block> {
        let (tile, ty, id) = (self.scope[found].expr.clone(), self.scope[found].numbers()?, self.local_id());
        only_if(self.has(Feature::Atomics) && self.context.result.is_none() && !ty.is_vector())?;
        let (changed, mut block, mut body) = (self.local_variable("changed", INT.into()), Vec::new(), Vec::new());
        let (turns, barrier) = (self.temporary("n", INT, 0, &mut block), Statement::Barrier(Fence::Both));
        let left = tile.clone().at((id.clone().cast(INT) - 1).call(BuiltIn::Max, [0.into()]));
        let (left, own) = (self.temporary("left", ty, left, &mut body), tile.at(&id));
        let mark = Expr::new(
            Op::Atomic(Atomic::Or, AtomicRoute::Direct),
            INT,
            [changed.clone().address(Space::Local), 1.into()],
        );
        body.extend([
            barrier.clone(),
            Statement::when(id.equals(0), [changed.clone().set(0)]),
            barrier.clone(),
            Statement::when(left.clone().less(&own), [own.set(left), Statement::Call(None, mark)]),
            barrier,
        ]);
        let condition = changed.and_also(turns.clone().increment(1, true).less(6));
        block.push(Statement::Loop(Loop {
            form: LoopForm::DoWhile,
            start: Vec::new(),
            condition,
            step: None,
            body,
            pragma: None,
        }));
        Some(block)
    }

    /// Overwrites the first part of the tile with an input's values.
    fn async_copy(&mut self, found: usize) -> Option<Block> {
        let (tile, items) = (self.scope[found].clone(), self.group_items());
        only_if(tile.space == Space::Local && tile.numbers()?.lanes != 3)?;
        let source = self.pick_known(|known| {
            let is_input = known.space == Space::Global && known.right == Right::Read && !known.is_shared;
            is_input && known.is_uniform && known.element() == tile.element() && known.length >= 2 * items
        })?;
        let (count, stride) = (self.random.between(1, items), self.random.pick(&[1, 1, 2]));
        let first = self.uniformly(true, |generator| generator.index(source.length - count * stride + 1));
        let operands = [tile.expr, source.expr.offset(Space::Global, first), count.into(), stride.into()];
        Some(vec![Statement::Call(None, Expr::new(Op::AsyncCopy, Type::Void, operands)), self.plain_barrier()])
    }

    pub fn local_variable(&mut self, name: &'static str, ty: Type) -> Expr {
        let variable = self.program.add_variable(name, ty, Space::Local);
        self.program.locals.push(variable.variable());
        variable
    }
}
