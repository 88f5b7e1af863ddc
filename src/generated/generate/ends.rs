//! How a kernel begins and ends: its ids, its first values, and the stores that bring every variable to an output.

use super::expressions::ROUNDINGS;
use super::outline::{OUTPUT_NAMES, SLOTS};
use super::scope::{Known, Right};
use super::{Feature, Generator};
use crate::generated::tree::*;

impl Generator {
    fn id(&mut self, name: &'static str, value: Expr, bound: usize, block: &mut Block) -> Expr {
        let ty = self.random.pick(&[INT, INT, INT, UINT, Scalar::Size.times(1)]);
        let id = self.temporary(name, ty, value, block);
        self.scope.push(Known::bounded(&id, bound, name == "group"));
        id
    }

    /// `x + width * (y + height * z)`, with the sizes asked of the driver or written out.
    fn linear(&mut self, ids: Vec<Expr>, size: Query, sides: [usize; 3]) -> Expr {
        let is_asked = self.random.percent(60);
        let side = |dimension: usize| if is_asked { Expr::query(size, dimension) } else { sides[dimension].into() };
        let mut ids = ids.into_iter().enumerate().rev();
        let (_, last) = ids.next().expect("a launch has a dimension");
        ids.fold(last, |outer, (dimension, id)| outer * side(dimension) + id)
    }

    pub fn ids(&mut self) -> Block {
        let (launch, items, mut block) = (self.program.launch.clone(), self.outline.items, Vec::new());
        let mut coordinates = Vec::new();
        for (dimension, name) in ["x", "y", "z"].into_iter().enumerate().take(launch.dimensions) {
            let ask = |query| Expr::query(query, dimension);
            let value = match launch.local {
                Some(_) if self.random.percent(15) => ask(Query::GroupId) * ask(Query::LocalSize) + ask(Query::LocalId),
                _ if launch.offset[dimension] > 0 => ask(Query::GlobalId) - ask(Query::GlobalOffset),
                _ => ask(Query::GlobalId),
            };
            coordinates.push(self.id(name, value, launch.global()[dimension].min(items), &mut block));
        }
        let x = coordinates[0].clone();
        let item = self.linear(coordinates, Query::GlobalSize, launch.global());
        self.context.item = Some(if item == x { item } else { self.id("i", item, items, &mut block) });
        if self.has(Feature::Barriers) {
            let ask = |query| Vec::from_iter((0..launch.dimensions).map(|dimension| Expr::query(query, dimension)));
            let local_id = self.linear(ask(Query::LocalId), Query::LocalSize, launch.group_shape());
            self.context.local_id = Some(self.id("lid", local_id, launch.group_items(), &mut block));
            let group = self.linear(ask(Query::GroupId), Query::NumGroups, launch.groups);
            self.id("group", group, launch.groups.iter().product(), &mut block);
            self.context.is_convergent = true;
        } else if items < launch.items() {
            let width = self.named("width").expect("every kernel is given a width").expr;
            block.push(Statement::when(x.at_least(width), [Statement::Return(None)]));
        }
        block
    }

    /// A variable of each type, and the first values of shared memory.
    pub fn add_first_values(&mut self) {
        for ty in self.outline.palette.clone() {
            self.add_surely(|generator| {
                let input = generator.pick_known(|known| known.numbers() == Some(ty) && known.right == Right::Read);
                let value = match input.filter(|input| input.length >= generator.outline.items) {
                    Some(input) if generator.random.percent(70) => input.expr.at(generator.context.item.clone()?),
                    _ => generator.value(ty),
                };
                Some(vec![generator.declare(ty, value)])
            });
        }
        for found in 0..self.scope.len() {
            if self.scope[found].is_shared {
                self.add_surely(|generator| Some(generator.first_shared_values(found)));
            }
        }
        self.add(Generator::open_data);
        if self.has(Feature::LargeArrays) {
            self.add(|generator| Some(generator.large_array()));
        }
    }

    fn first_shared_values(&mut self, found: usize) -> Block {
        let (known, id, items) = (self.scope[found].clone(), self.local_id(), self.group_items());
        if known.expr.ty.element().is_none() {
            return vec![Statement::when(id.equals(0), [known.expr.set(self.random.below(2))])];
        }
        if known.length != items {
            let counter = self.variable("k", INT);
            let clear = known.expr.at(&counter).set(if self.random.percent(70) { 0.into() } else { counter.clone() });
            return vec![Statement::count(&counter, id, known.length, items, vec![clear])];
        }
        let mut block = Vec::new();
        let value = match known.numbers() {
            Some(ty) => self.value(ty),
            None => {
                let (value, sample) =
                    (self.listed_values(known.element()), self.variable("sample", known.element().clone()));
                block.push(Statement::Declare(sample.variable(), Some(value)));
                sample
            }
        };
        block.push(known.expr.at(&id).set(value));
        self.scope[found].right = Right::Own(id);
        block
    }

    /// The buffer that is changed in place: each item's own element, or each group's own part.
    fn open_data(&mut self) -> Option<Block> {
        let data = self.named("data")?;
        let pointer = self.variable("own", data.expr.ty.clone());
        let (first, known) = match self.named("group") {
            Some(group) if self.random.percent(60) => {
                let (length, right) = (self.group_items(), Right::Own(self.local_id()));
                (group.expr * length, Known { expr: pointer.clone(), length, right, is_shared: true, ..data.clone() })
            }
            _ if self.random.percent(60) => {
                let found = self.scope.iter().position(|known| known.expr == data.expr)?;
                self.scope[found].right = Right::Own(self.context.item.clone()?);
                return Some(vec![self.assign_to(data.expr.at(self.context.item.clone()?), false)]);
            }
            _ => (
                self.context.item.clone()?,
                Known { expr: pointer.clone(), length: 1, right: Right::Write, ..data.clone() },
            ),
        };
        let element = self.element_of(&known);
        let block = vec![
            Statement::Declare(pointer.variable(), Some(data.expr.offset(Space::Global, first))),
            self.assign_to(element, false),
        ];
        self.scope.push(known);
        Some(block)
    }

    /// Writes a value of the palette's type number `kind` to one of the item's places in the output of that type.
    fn store(&mut self, kind: usize, slot: usize, value: Expr) -> Option<Statement> {
        let (ty, output, item) =
            (self.outline.palette[kind], self.named(OUTPUT_NAMES[kind])?, self.context.item.clone()?);
        // Either the slots of an item lie together, or each slot is a picture of its own.
        let index = match (self.random.liking(7, kind) % 2, slot) {
            (0, 0) => item * SLOTS,
            (0, _) => item * SLOTS + slot,
            (_, 0) => item,
            _ => item + slot * self.outline.items,
        };
        Some(match output.numbers() == Some(ty) {
            true => output.expr.at(index).set(value),
            false => {
                Statement::Call(None, Expr::new(Op::Store(None), Type::Void, [value.cast(ty), index, output.expr]))
            }
        })
    }

    /// For an item that is about to return.
    pub fn store_one_value(&mut self) -> Option<Statement> {
        let kind = self.random.below(self.outline.palette.len());
        let value = self.simple(self.outline.palette[kind]);
        self.store(kind, 0, value)
    }

    pub fn add_stores(&mut self) {
        let is_stored_as_it_is =
            |known: &Known, palette: &[Numeric]| known.is_plain_variable() && palette.contains(&known.expr.numeric());
        for known in self.scope.clone().into_iter().filter(|known| known.is_unread) {
            if !is_stored_as_it_is(&known, &self.outline.palette) {
                self.add(|generator| Some(generator.fold(&known)));
            }
        }
        self.add(|generator| Some(vec![generator.commuting_atomic(&generator.named("counts")?, false)]));
        self.add(Generator::image_write);
        self.add(Generator::half_store);
        (0..self.outline.palette.len()).for_each(|kind| self.add_stores_of(kind));
    }

    /// Variables beyond the slots share one.
    fn add_stores_of(&mut self, kind: usize) {
        let ty = self.outline.palette[kind];
        let is_of_type = |known: &&Known| known.is_plain_variable() && known.expr.numeric() == ty;
        let variables = Vec::from_iter(self.scope.iter().filter(is_of_type).map(|known| known.expr.clone()));
        let op = if ty.is_float() { Binary::Add } else { Binary::Xor };
        for slot in 0..SLOTS.min(variables.len()) {
            let sharing = variables[slot..].iter().step_by(SLOTS).cloned();
            let value = sharing.reduce(|all, next| all.binary(op, next)).expect("the slot has a variable");
            self.add(|generator| {
                let mut store = generator.store(kind, slot, value.clone())?;
                if let (Some(x), Some(width)) = (generator.named("x"), generator.named("width"))
                    && generator.has(Feature::Barriers)
                    && generator.random.percent(10)
                {
                    store = Statement::when(x.expr.less(width.expr), [store]);
                }
                Some(vec![store])
            });
        }
    }

    fn half_store(&mut self) -> Option<Block> {
        let halves = self.named("halves")?;
        let lanes = self.random.between(1, 4);
        let operands = [self.value(Scalar::Float.times(lanes)), self.context.item.clone()?, halves.expr];
        Some(vec![Statement::Call(None, Expr::new(Op::Store(self.random.pick(&ROUNDINGS)), Type::Void, operands))])
    }
}
