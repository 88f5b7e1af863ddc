//! Loops. Each ends after a few turns, whatever its body does.

use super::scope::{Known, Right};
use super::{Feature, Form, Generator, only_if};
use crate::generated::tree::Binary::*;
use crate::generated::tree::*;

/// Each takes whether the items of a group make the same turns.
const FORMS: [(usize, Form<bool, Block>); 13] = [
    (3, Generator::loop_between_ids),
    (3, Generator::settling_loop),
    (10, Generator::rising_loop),
    (4, Generator::falling_loop),
    (3, Generator::centred_loop),
    (3, Generator::doubling_loop),
    (3, Generator::while_loop),
    (4, Generator::do_loop),
    (2, Generator::endless_loop),
    (2, Generator::loop_over_bits),
    (3, Generator::long_loop),
    (4, Generator::pointer_loop),
    (6, Generator::goto_loop),
];

/// No loop's count from [`Generator::turns`] is greater.
const MOST_TURNS: usize = 5;

fn without_head(form: LoopForm, condition: Expr, body: Block) -> Statement {
    Statement::Loop(Loop { form, start: Vec::new(), condition, step: None, body, pragma: None })
}

impl Generator {
    pub fn some_loop(&mut self, _: ()) -> Option<Block> {
        let is_uniform = self.wants_uniform();
        let mut block = self.one_of(5, &FORMS, is_uniform)?;
        if let Some(Statement::Loop(parts)) = block.last_mut()
            && self.random.percent(15)
        {
            parts.pragma = Some(self.random.pick(&["#pragma unroll", "#pragma unroll 2", "#pragma unroll 1"]));
        }
        Some(block)
    }

    /// An `int` from 0 to `MOST_TURNS`.
    pub fn turns(&mut self, is_uniform: bool) -> Expr {
        match (self.random.below(10), self.named("count")) {
            (0..=2, _) => self.random.between(1, 4).into(),
            (3..=5, Some(count)) => count.expr,
            _ => {
                let data = self.uniformly(is_uniform, |generator| generator.simple(INT)) & 3;
                if self.random.percent(50) { data } else { data + 1 }
            }
        }
    }

    fn counter(&mut self) -> Expr {
        let ty = if self.random.percent(75) { INT } else { self.some_integer(1) };
        self.variable("k", ty)
    }

    /// `counter` is in scope in it.
    fn loop_body(&mut self, counter: Known, is_uniform: bool) -> Block {
        self.nested(is_uniform, |generator| {
            generator.scope.push(Known { is_uniform, ..counter });
            generator.context.jumps.retain(|jump| matches!(jump, Statement::Goto(_)));
            generator.context.jumps.extend([Statement::Break, Statement::Continue]);
            generator.several_statements(3)
        })
    }

    fn counted_body(&mut self, counter: &Expr, bound: usize, is_uniform: bool) -> Block {
        self.loop_body(Known::bounded(counter, bound, is_uniform), is_uniform)
    }

    fn rising_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (counter, turns) = (self.counter(), self.turns(is_uniform));
        let (stride, comparison) = self.random.pick(&[(1, Less), (1, Less), (1, Less), (1, AtMost), (2, AtMost)]);
        let step = match stride {
            1 => counter.clone().increment(1, self.random.percent(30)),
            _ => counter.clone().assign(Some(Add), stride),
        };
        let mut condition = counter.clone().binary(comparison, turns);
        if self.random.percent(15) {
            condition = condition.and_also(self.uniformly(is_uniform, |generator| generator.condition_of_depth(0)));
        }
        let body = self.counted_body(&counter, MOST_TURNS + 1, is_uniform);
        Some(vec![Statement::repeat(counter.variable(), 0, condition, step, body)])
    }

    fn falling_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (counter, turns) = (self.counter(), self.turns(is_uniform));
        let is_signed = counter.numeric().scalar.is_signed();
        let comparison = self.random.pick(&[Greater, Unequal, if is_signed { AtLeast } else { Greater }]);
        let (condition, step) = (counter.clone().binary(comparison, 0), counter.clone().increment(-1, false));
        let body = self.counted_body(&counter, MOST_TURNS + 1, is_uniform);
        Some(vec![Statement::repeat(counter.variable(), turns, condition, step, body)])
    }

    fn centred_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (counter, radius) = (self.variable("d", INT), Expr::from(self.random.between(1, 2)));
        let (condition, step) = (counter.clone().binary(AtMost, &radius), counter.clone().increment(1, false));
        let body = self.loop_body(Known::new(&counter, Right::Read), is_uniform);
        Some(vec![Statement::repeat(counter.variable(), radius.unary(Unary::Negate), condition, step, body)])
    }

    fn doubling_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (counter, turns) = (self.counter(), self.turns(is_uniform));
        let body = self.counted_body(&counter, 2 * MOST_TURNS + 1, is_uniform);
        let step = |op, by: i32| counter.clone().assign(Some(op), by);
        let (first, condition, step) = match self.random.below(4) {
            0 => (1.into(), counter.clone().less(turns * 2), step(ShiftLeft, 1)),
            1 => (1.into(), counter.clone().binary(AtMost, turns), step(Multiply, 2)),
            2 => (turns * 2, counter.clone().binary(Greater, 0), step(ShiftRight, 1)),
            _ => (turns, counter.clone(), step(Divide, 2)),
        };
        Some(vec![Statement::repeat(counter.variable(), first, condition, step, body)])
    }

    /// A counter that is declared before its loop. The value that it ends with is brought to an output.
    fn outer_counter(&mut self, first: Expr, block: &mut Block) -> Expr {
        let counter = self.temporary("n", INT, first, block);
        self.scope.push(Known { is_unread: true, ..Known::new(&counter, Right::Read) });
        counter
    }

    fn while_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (mut block, turns) = (Vec::new(), self.turns(is_uniform));
        let counter = self.outer_counter(turns, &mut block);
        let body = self.counted_body(&counter, MOST_TURNS, is_uniform);
        block.push(without_head(LoopForm::While, counter.increment(-1, false).binary(Greater, 0), body));
        Some(block)
    }

    fn do_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (mut block, turns) = (Vec::new(), self.turns(is_uniform));
        let counter = self.outer_counter(0.into(), &mut block);
        let body = self.counted_body(&counter, MOST_TURNS, is_uniform);
        block.push(without_head(LoopForm::DoWhile, counter.increment(1, true).less(turns), body));
        Some(block)
    }

    /// `while (1)`, with its exit at the start, in the middle or at the end.
    fn endless_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let (mut block, turns) = (Vec::new(), self.turns(is_uniform));
        let counter = self.outer_counter(0.into(), &mut block);
        let mut body = self.counted_body(&counter, MOST_TURNS + 1, is_uniform);
        let has_continue = statements(&body).contains(&&Statement::Continue);
        let place = if has_continue { 0 } else { self.random.below(body.len() + 1) };
        body.insert(place, Statement::when(counter.increment(1, true).binary(Greater, turns), [Statement::Break]));
        block.push(without_head(LoopForm::While, 1.into(), body));
        Some(block)
    }

    fn loop_over_bits(&mut self, is_uniform: bool) -> Option<Block> {
        let bits = self.variable("bits", UINT);
        let first = self.uniformly(is_uniform, |generator| generator.simple(UINT)) & 0x3d;
        let step = match self.random.percent(50) {
            true => bits.clone().assign(Some(And), &bits - 1),
            false => bits.clone().assign(Some(ShiftRight), 2),
        };
        let body = self.counted_body(&bits, 64, is_uniform);
        Some(vec![Statement::repeat(bits.variable(), first, bits.clone(), step, body)])
    }

    /// Each item has a range of its own, as in the code that loop generators write.
    fn loop_between_ids(&mut self, is_uniform: bool) -> Option<Block> {
        let known = self.pick_known(|known| !is_uniform && known.bound.is_some_and(|bound| bound > 4))?;
        let (id, bound, counter) = (known.expr.cast(INT), known.bound?, self.variable("k", INT));
        let (first, last, stride) = match self.random.below(4) {
            0 => ((&id - 1).call(BuiltIn::Max, [0.into()]), (id + 1).call(BuiltIn::Min, [bound.into()]), 1),
            1 => (id.clone().equals(0).choose(0.into(), &id * 2 - 1), id * 2, 1),
            2 => (id, bound.into(), bound.div_ceil(3)),
            _ => (&id & !3, id, 1),
        };
        let (condition, step) = (counter.clone().binary(AtMost, last), counter.clone().assign(Some(Add), stride));
        let body = self.counted_body(&counter, 2 * bound, false);
        Some(vec![Statement::repeat(counter.variable(), first, condition, step, body)])
    }

    /// It has no counter, and ends when two words of a set of bits have become the same.
    fn settling_loop(&mut self, is_uniform: bool) -> Option<Block> {
        let ty = self.random.pick(&[UINT, self.outline.palette[0].with(self.outline.palette[0].scalar.unsigned())]);
        let (words, mask) = (self.variable("words", Type::from(ty).array(2)), self.random.pick(&[5, 15, 0x31]));
        let first = self.uniformly(is_uniform, |generator| generator.simple(ty)) & mask;
        let declaration = Statement::Declare(words.variable(), Some(Expr::new(Op::List, words.ty.clone(), [first])));
        let (all, seen) = (words.clone().at(0), words.clone().at(1));
        let (missing, mut body) = ((&all ^ &seen).cast(ty.promoted()), Vec::new());
        let new_bits =
            if self.random.percent(50) { all.clone() } else { &missing & missing.clone().unary(Unary::Negate) };
        body.push(seen.clone().update(Or, new_bits));
        body.extend(self.loop_body(Known::new(&words, Right::Read), is_uniform));
        let form = self.random.pick(&[LoopForm::While, LoopForm::DoWhile]);
        let mut block = vec![declaration, without_head(form, all.binary(Unequal, &seen), body)];
        block.extend(self.absorb(seen));
        Some(block)
    }

    /// Long and simple enough to be vectorised or unrolled, with some turns left over.
    fn long_loop(&mut self, is_uniform: bool) -> Option<Block> {
        only_if(self.context.nesting == 0)?;
        let (counter, least) = (self.counter(), self.random.pick(&[6, 8, 14, 16, 30]));
        let turns = if self.random.percent(40) { least.into() } else { self.turns(is_uniform) + least };
        let body = self.nested(false, |generator| {
            generator.scope.push(Known::bounded(&counter, least + MOST_TURNS, false));
            let source = generator.pick_known(|known| known.right == Right::Read && known.length >= least + MOST_TURNS);
            let term = source.map_or(counter.clone(), |known| known.expr.at(&counter));
            let term = generator.number_in(term);
            let (ty, op) = (term.numeric(), generator.random.pick(&[Add, Subtract, Multiply]));
            let term = term.binary(op, generator.value(ty));
            generator.absorb(term).into_iter().collect()
        });
        Some(vec![Statement::count(&counter, 0, turns, 1, body)])
    }

    fn pointer_loop(&mut self, is_uniform: bool) -> Option<Block> {
        self.needs(Feature::Pointers)?;
        let found = self.find_addressable(|known| known.length > 2 && !matches!(known.right, Right::Own(_)))?;
        let (address, target) = self.address_in(found);
        let (turns, counter) = (target.length.min(MOST_TURNS), self.variable("k", INT));
        let pointer = self.pointer_variable(address.ty.clone(), Known { length: 1, ..target });
        let step = counter.clone().increment(1, false).then(pointer.expr.clone().increment(1, false));
        let declaration = Statement::Declare(pointer.expr.variable(), Some(address));
        let body = self.nested(is_uniform, |generator| {
            let number = generator.number_in(pointer.expr.clone().dereference());
            let mut body = Vec::from_iter(generator.absorb(number));
            generator.scope.extend([pointer, Known::bounded(&counter, turns, is_uniform)]);
            generator.context.jumps = vec![Statement::Break, Statement::Continue];
            body.extend(generator.statement());
            body
        });
        Some(vec![declaration, Statement::repeat(counter.variable(), 0, counter.clone().less(turns), step, body)])
    }

    fn goto_loop(&mut self, is_uniform: bool) -> Option<Block> {
        self.needs(Feature::Gotos)?;
        let (mut block, turns, label) = (Vec::new(), self.turns(is_uniform), self.new_label());
        let counter = self.outer_counter(0.into(), &mut block);
        let mut body = self.nested(is_uniform, |generator| generator.several_statements(2));
        body.push(Statement::when(counter.increment(1, true).less(turns), [Statement::Goto(label)]));
        block.push(Statement::Labelled { label, repeats: true, body });
        Some(block)
    }
}
