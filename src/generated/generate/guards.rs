//! Guards on ids. A compiler for a CPU turns the first one in a kernel into the bounds of its loop over the items.

use super::{Feature, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::*;

impl Generator {
    /// An id, or now and then the call that gave it.
    pub fn perhaps_asked(&mut self, id: Expr) -> Expr {
        let declaration = self.program.body.iter().find(|statement| statement.declared() == Some(id.variable()));
        match declaration {
            Some(Statement::Declare(_, Some(call @ Expr { op: Op::WorkItem(..), .. }))) if self.random.percent(25) => {
                call.clone()
            }
            _ => id,
        }
    }

    /// A condition on `x` that most items meet, in one of the ways in which people and code generators write it.
    fn inside(&mut self) -> Option<Expr> {
        let (x, width, count) = (self.named("x")?.expr, self.named("width")?.expr, self.named("count")?.expr);
        let x = self.perhaps_asked(x);
        let (signed, limit) = (x.clone().cast(INT), width.clone().cast(INT));
        Some(match self.random.below(14) {
            0 => (Expr::from(-1) * signed + limit).at_least(0),
            1 => (limit - signed).binary(Greater, 0),
            2 => (x + 1).binary(AtMost, width),
            3 => width.binary(Greater, x),
            4 => (signed - 1).cast(UINT).less(width),
            5 => x.at_least(count),
            6 => (x * 2 + 1).less(width * 2),
            7 => (x >> 1).binary(AtMost, width >> 1),
            8 => x.binary(Unequal, count),
            9 => (signed - count).call(BuiltIn::Max, [0.into()]).less(limit - 2),
            10 => x.clone().binary(Greater, 0).and_also(x.less(width)),
            _ => x.less(width),
        })
    }

    /// Lets the items outside the picture return at once.
    pub fn guard(&mut self) -> Option<Block> {
        only_if(!self.has(Feature::Barriers) && self.random.liking(8, 0) > 0 && self.random.liking(8, 1) < 8)?;
        let mut inside = self.inside()?;
        if let Some(y) = self.named("y").filter(|_| self.random.percent(60)) {
            inside = inside.and_also(y.expr.less(y.bound? - self.random.below(2)));
        }
        Some(vec![Statement::when(opposite(inside), [Statement::Return(None)])])
    }

    /// Turns the guard at `place` in the kernel from `if (outside) return;` into `if (inside) { the rest }`.
    pub fn put_rest_under(&mut self, place: usize) {
        let rest = self.program.body.split_off(place + 1);
        if let Some(Statement::If { condition, then, .. }) = self.program.body.last_mut() {
            (*condition, *then) = (opposite(condition.clone()), rest);
        }
    }

    /// `5 + -2 * group + -1 * lid >= 0` and its kin.
    pub fn affine_test(&mut self) -> Option<Expr> {
        let mut sum = Expr::from(0);
        let mut middle = 0;
        for term in 0..self.random.between(1, 2) {
            let known = self.pick_known(|known| known.bound.is_some_and(|bound| bound > 1))?;
            let factor = self.random.pick(&[-1, -1, 1, 2, -2, -5]);
            middle += factor * known.bound? as i32 / 2;
            let product = Expr::from(factor) * self.perhaps_asked(known.expr).cast(INT);
            sum = if term == 0 { product } else { sum + product };
        }
        Some((sum + -middle).at_least(0))
    }
}

/// Of a comparison of integers, or of several that are joined by `&&` or `||`.
fn opposite(condition: Expr) -> Expr {
    let pairs = [(Less, AtLeast), (AtMost, Greater), (Equal, Unequal), (Both, Either)];
    let is_it = |op: Binary| condition.op == Op::Binary(op);
    let other = pairs.into_iter().find_map(|(a, b)| if is_it(a) { Some(b) } else { is_it(b).then_some(a) });
    let other = other.expect("a guard is made of comparisons");
    let operands = condition.operands.into_iter().map(|side| if other.is_logical() { opposite(side) } else { side });
    Expr::new(Op::Binary(other), INT, Vec::from_iter(operands))
}
