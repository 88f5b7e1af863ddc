//! Branches and jumps.

use super::scope::Known;
use super::{Feature, Generator, only_if};
use crate::generated::tree::*;

impl Generator {
    /// Whether the next branch or loop is to be one that the items of a group take together.
    pub fn wants_uniform(&mut self) -> bool {
        self.context.is_convergent && self.random.percent(50)
    }

    fn branch_condition(&mut self, is_uniform: bool) -> Expr {
        // A guard that all items pass is uniform, although it does not look so.
        if self.random.percent(if is_uniform { 20 } else { 6 }) {
            return self.certain_condition(true);
        }
        self.uniformly(is_uniform, Generator::condition)
    }

    pub fn branch(&mut self, _: ()) -> Option<Block> {
        let is_uniform = self.wants_uniform();
        Some(vec![self.chain(is_uniform)])
    }

    fn chain(&mut self, is_uniform: bool) -> Statement {
        let condition = self.branch_condition(is_uniform);
        let then = self.nested(is_uniform, |generator| generator.several_statements(3));
        let otherwise = match self.random.below(8) {
            0 if self.context.nesting < 2 => self.nested(is_uniform, |generator| vec![generator.chain(is_uniform)]),
            1..=3 => self.nested(is_uniform, |generator| generator.several_statements(2)),
            _ => Vec::new(),
        };
        Statement::If { condition, then, otherwise }
    }

    pub fn switch(&mut self, _: ()) -> Option<Block> {
        self.needs(Feature::Switches)?;
        let (is_uniform, ty) = (self.wants_uniform(), self.some_integer(1));
        let data = self.uniformly(is_uniform, |generator| generator.simple(ty));
        let (value, mut labels) = match self.random.below(4) {
            0 => (data.cast(INT) % 3, vec![-2, -1, 0, 1, 2]),
            1 => (data & 0x31, vec![0, 1, 16, 17, 32, 33, 48, 100]),
            2 => (data & 7, (0..8).collect()),
            _ => (data & 3, (0..4).collect()),
        };
        let count = self.random.between(2, 4);
        let default_arm = self.random.pick(&[count - 1, count - 1, 0, 1, count]);
        // Compilers make a table of arms that only choose a constant.
        let chosen = self.pick_known(|known| known.is_plain_variable() && !known.is_uniform);
        let chosen = chosen.filter(|_| self.random.percent(25));
        let mut arms = Vec::new();
        for index in 0..count {
            let mut arm = Arm { labels: Vec::new(), body: self.arm_body(is_uniform, chosen.as_ref()) };
            for _ in 0..if labels.len() > count { self.random.between(1, 2) } else { 1 } {
                arm.labels.push(Some(labels.remove(self.random.below(labels.len()))));
            }
            if index == default_arm {
                arm.labels = vec![None];
            }
            arms.push(arm);
        }
        Some(vec![Statement::Switch { value, arms }])
    }

    fn arm_body(&mut self, is_uniform: bool, chosen: Option<&Known>) -> Block {
        let mut body = match chosen {
            Some(known) => vec![known.expr.clone().update(Binary::Add, self.literal(known.expr.numeric()))],
            None => self.nested(is_uniform, |generator| {
                generator.context.jumps.push(Statement::Break);
                generator.context.nesting += 1;
                generator.several_statements(1)
            }),
        };
        if self.random.percent(75) {
            body.push(Statement::Break);
        }
        body
    }

    /// A block that some items leave by `goto`.
    pub fn labelled(&mut self, _: ()) -> Option<Block> {
        self.needs(Feature::Gotos)?;
        let (label, is_uniform) = (self.new_label(), self.wants_uniform());
        let body = self.nested(is_uniform, |generator| {
            generator.context.jumps.extend([Statement::Goto(label), Statement::Goto(label)]);
            let mut body = generator.several_statements(2);
            body.extend(generator.guarded(Statement::Goto(label)));
            body.extend(generator.several_statements(1));
            body
        });
        Some(vec![Statement::Labelled { label, repeats: false, body }])
    }

    pub fn new_label(&mut self) -> Label {
        self.labels += 1;
        self.labels
    }

    pub fn jump(&mut self, _: ()) -> Option<Block> {
        only_if(!self.context.jumps.is_empty())?;
        let jump = self.random.pick(&self.context.jumps);
        Some(self.guarded(jump))
    }

    /// Where barriers may follow, the whole group jumps or none of it.
    pub fn guarded(&mut self, jump: Statement) -> Block {
        let is_uniform = self.context.is_convergent;
        let condition = self.uniformly(is_uniform, Generator::condition);
        let mut then = if self.random.percent(30) { self.assignment(()).unwrap_or_default() } else { Vec::new() };
        then.push(jump);
        vec![Statement::when(condition, then)]
    }

    pub fn early_return(&mut self, _: ()) -> Option<Block> {
        self.needs(Feature::Returns)?;
        let mut then = Vec::new();
        let result = match self.context.result.clone() {
            Some(Type::Number(ty)) => Some(self.value(ty)),
            Some(ty @ Type::Record(_)) => Some(self.record_value(&ty, false)?),
            _ => None,
        };
        // A function returns from its middle with a value, but an item that leaves the kernel takes its values along.
        let is_in_kernel = self.context.result.is_none();
        let barriers_may_follow = self.scope.iter().any(|known| known.is_shared);
        let may_be_taken = self.context.is_convergent || !barriers_may_follow;
        let condition = if !may_be_taken || self.random.percent(if is_in_kernel { 50 } else { 10 }) {
            self.certain_condition(false)
        } else if is_in_kernel {
            then.extend(self.store_one_value());
            self.uniformly(barriers_may_follow, |generator| {
                generator.condition_of_depth(0).and_also(generator.comparison(0))
            })
        } else {
            self.uniformly(barriers_may_follow, Generator::condition)
        };
        then.push(Statement::Return(result));
        Some(vec![Statement::when(condition, then)])
    }
}
