//! Windows over a picture: straight from a buffer or an image, or through a tile with a margin.

use super::scope::{Known, Right};
use super::{Feature, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::*;

impl Generator {
    /// An input with a number for each item.
    fn picture_buffer(&mut self) -> Option<Known> {
        let items = self.outline.items;
        self.pick_known(|known| {
            known.right == Right::Read && !known.is_shared && known.numbers().is_some() && known.length >= items
        })
    }

    /// The width and height of the launch.
    fn picture_size(&self) -> [usize; 2] {
        let [width, height, _] = self.program.launch.global();
        [width.min(self.outline.items), height]
    }

    /// Brings a coordinate that is at most 2 outside back within `side`.
    fn border(&mut self, at: Expr, side: usize) -> Expr {
        let last = Expr::from(side - 1);
        match self.random.below(5) {
            0 if side > 2 => {
                let inside = at.clone().at_least(side).choose(Expr::from(2 * side - 2) - &at, at.clone());
                at.clone().less(0).choose(at.unary(Unary::Negate), inside)
            }
            1 => (at + 2 * side) % side,
            2 => at.call(BuiltIn::Max, [0.into()]).call(BuiltIn::Min, [last]),
            _ => at.call(BuiltIn::Clamp, [0.into(), last]),
        }
    }

    fn pixel(&mut self, picture: &Known, [x, y]: [Expr; 2]) -> Expr {
        let [width, height] = self.picture_size();
        let x = self.border(x, width);
        if height == 1 {
            return picture.expr.clone().at(x);
        }
        let y = self.border(y, height);
        let index = if self.random.percent(40) { y.call(BuiltIn::Mad24, [width.into(), x]) } else { y * width + x };
        picture.expr.clone().at(index)
    }

    /// Loops over a window, and gathers what `tap` reads at each offset in it.
    fn window(&mut self, radius: [usize; 2], tap: impl FnOnce(&mut Self, [Expr; 2]) -> Option<Expr>) -> Option<Block> {
        let offsets = [self.variable("dx", INT), self.variable("dy", INT)];
        let [dx, dy] = [offsets[0].clone(), if radius[1] == 0 { 0.into() } else { offsets[1].clone() }];
        let tap = tap(self, [dx.clone(), dy.clone()])?;
        let own = tap.numeric();
        let ty = if own.is_float() || own.scalar.bytes() > 2 { own } else { own.with(Scalar::Int) };
        let (mut block, mut body, tap) = (Vec::new(), Vec::new(), if ty.is_vector() { tap.cast(ty) } else { tap });
        let sum = self.temporary("sum", ty, Expr::constant(ty, 0), &mut block);
        match (self.random.below(6), self.named("x")) {
            (0, _) => {
                body.push(Statement::when(dx.clone().equals(0).and_also(dy.clone().equals(0)), [Statement::Continue]))
            }
            (1, Some(x)) => body.push(Statement::when((x.expr.cast(INT) + &dx).less(0), [Statement::Continue])),
            _ => {}
        }
        let table =
            self.pick_known(|known| known.space == Space::Constant && known.numbers().is_some() && known.length >= 5);
        let weight = match table {
            Some(table) => self.adapt(table.expr.at(&dx + radius[0]), ty.element()),
            None => self.random.pick(&[dx.clone(), &dx + &dy + 3, &dx * &dx + 1]).cast(ty.element()),
        };
        body.push(match self.random.below(6) {
            0 => sum.clone().set(sum.clone().call(BuiltIn::Max, [tap])),
            1 => sum.clone().update(Add, tap),
            2 if ty.is_float() => sum.clone().set(tap.call(BuiltIn::Mad, [weight, sum.clone()])),
            _ => sum.clone().update(Add, tap * weight),
        });
        for (offset, radius) in offsets.iter().zip(radius).filter(|(_, radius)| *radius > 0) {
            let (condition, step) = (offset.clone().binary(AtMost, radius), offset.clone().increment(1, false));
            body = vec![Statement::repeat(offset.variable(), -(radius as i32), condition, step, body)];
        }
        block.extend(body);
        let mean = match self.random.below(3) {
            0 if !ty.is_float() => (sum + 4) / 9,
            1 if !ty.is_float() => (sum + 2) >> 2,
            _ => sum,
        };
        block.extend(self.absorb(mean));
        Some(block)
    }

    fn radius(&mut self) -> [usize; 2] {
        if self.picture_size()[1] > 1 && self.random.percent(70) { [1, 1] } else { [self.random.between(1, 2), 0] }
    }

    fn coordinates(&self) -> Option<[Expr; 2]> {
        Some([self.named("x")?.expr.cast(INT), self.named("y").map_or(0.into(), |y| y.expr.cast(INT))])
    }

    pub fn stencil(&mut self, _: ()) -> Option<Block> {
        only_if(self.has(Feature::Stencils) && self.context.nesting < 2)?;
        let ([x, y], radius) = (self.coordinates()?, self.radius());
        self.window(radius, |generator, [dx, dy]| match generator.named("picture") {
            Some(picture) if generator.random.percent(70) => Some(generator.texel(&picture.expr, [x + dx, y + dy])),
            _ => generator.picture_buffer().map(|picture| generator.pixel(&picture, [x + dx, y + dy])),
        })
    }

    pub fn tiled_stencil(&mut self, _: ()) -> Option<Block> {
        only_if(self.context.is_convergent && self.context.result.is_none() && self.context.nesting < 2)?;
        only_if(self.has(Feature::Stencils) || self.random.percent(25))?;
        let (picture, radius) = (self.picture_buffer()?, self.radius());
        let [columns, rows, _] = self.program.launch.group_shape();
        let [width, height] = [columns + 2 * radius[0], rows + 2 * radius[1]];
        only_if(width * height * picture.element().bytes() <= 4096)?;
        let is_flat = height == 1 || self.random.percent(40);
        let element = picture.element().clone();
        let ty = if is_flat { element.array(width * height) } else { element.array(width + 1).array(height) };
        let tile = self.local_variable("margined", ty);
        let cell = |[x, y]: [Expr; 2]| match (is_flat, height) {
            (true, 1) => tile.clone().at(x),
            (true, _) => tile.clone().at(y * width + x),
            _ => tile.clone().at(y).at(x),
        };

        // All items load the tile together, each some of its cells.
        let counter = self.variable("k", INT);
        let place = if height == 1 { [counter.clone(), 0.into()] } else { [&counter % width, &counter / width] };
        let corner = |side: usize, items: usize| Expr::query(Query::GroupId, side).cast(INT) * items - radius[side];
        let pixel = self.pixel(&picture, [corner(0, columns) + &place[0], corner(1, rows) + &place[1]]);
        let load = Statement::count(
            &counter,
            self.local_id(),
            width * height,
            self.group_items(),
            vec![cell(place).set(pixel)],
        );
        let mut block = vec![load, Statement::Barrier(Fence::Local)];

        let centre = |side: usize| Expr::query(Query::LocalId, side).cast(INT) + radius[side];
        block.extend(self.window(radius, |_, [dx, dy]| Some(cell([centre(0) + dx, centre(1) + dy])))?);
        if self.context.nesting > 0 {
            // A loop may come round to the loads again.
            block.push(Statement::Barrier(Fence::Local));
        }
        Some(block)
    }
}
