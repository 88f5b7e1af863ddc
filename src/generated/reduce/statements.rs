//! Steps that take out statements, or put what is inside one in its place.

use super::{Reducer, checked};
use crate::generated::tree::*;

/// The kernel's body, then those of the functions, and then the blocks inside those, level by level.
fn block_at(program: &mut Program, mut number: usize) -> Option<&mut Block> {
    let mut level = Vec::from_iter(program.bodies_mut());
    level.reverse();
    while !level.is_empty() {
        if number < level.len() {
            return Some(level.swap_remove(number));
        }
        number -= level.len();
        level = level.into_iter().flatten().flat_map(Statement::blocks_mut).collect();
    }
    None
}

/// The variable that a place is part of.
fn root(mut place: &Expr) -> Option<VariableId> {
    while matches!(place.op, Op::Index | Op::Member(_) | Op::Swizzle(_) | Op::Dereference | Op::Offset | Op::Address) {
        place = &place.operands[0];
    }
    if let Op::Variable(id) = place.op { Some(id) } else { None }
}

/// After declarations have gone: drops the writes to their variables, and reads a number in their place.
fn forget_undeclared(program: &mut Program) {
    fn drop_writes(block: &mut Block, is_gone: &impl Fn(&Expr) -> bool) {
        block.retain(|it| !matches!(it, Statement::Do(expr) if expr.changes_a_place() && is_gone(&expr.operands[0])));
        block.iter_mut().flat_map(Statement::blocks_mut).for_each(|inner| drop_writes(inner, is_gone));
    }
    let declared = program.declared_variables();
    let is_gone = |place: &Expr| root(place).is_some_and(|id| !declared.contains(&id));
    program.bodies_mut().for_each(|body| drop_writes(body, &is_gone));
    super::expressions::visit_values(program, &mut |value| {
        if is_gone(value) {
            *value = Expr::constant(value.numeric(), 1);
        }
    });
}

fn remove(program: &mut Program, block: usize, range: std::ops::Range<usize>) {
    if let Some(block) = block_at(program, block).filter(|block| range.end <= block.len()) {
        block.drain(range);
    }
    forget_undeclared(program);
}

/// What may stand in a statement's place.
fn replacements(program: &Program, statement: &Statement) -> Vec<Block> {
    let mut all = match statement {
        Statement::If { condition, then, otherwise } => {
            vec![then.clone(), otherwise.clone(), vec![Statement::when(condition.clone(), then.clone())]]
        }
        Statement::Loop(parts) => {
            let once = [parts.start.clone(), parts.body.clone()].concat();
            let guarded = [parts.start.clone(), vec![Statement::when(parts.condition.clone(), parts.body.clone())]];
            vec![once, guarded.concat()]
        }
        Statement::Switch { value, arms } => {
            let without_break = |arm: &Arm| arm.body.iter().filter(|it| **it != Statement::Break).cloned().collect();
            let without_arm = |index: usize| {
                vec![Statement::Switch { value: value.clone(), arms: [&arms[..index], &arms[index + 1..]].concat() }]
            };
            arms.iter().map(without_break).chain((0..arms.len()).map(without_arm)).collect()
        }
        Statement::Labelled { body, .. } => vec![body.clone()],
        Statement::Call(result, call) => inlined(program, *result, call).into_iter().collect(),
        _ => Vec::new(),
    };
    if let Statement::Call(Some(result), call) = statement
        && call.operands[0].ty == call.ty
    {
        all.insert(0, vec![Statement::Declare(*result, Some(call.operands[0].clone()))]);
    }
    all
}

/// The body of a function that is called only here, and that returns only at its end.
fn inlined(program: &Program, result: Option<VariableId>, call: &Expr) -> Option<Block> {
    let Op::Call(id) = call.op else { return None };
    let function = program.function(id);
    let calls = program.bodies().flat_map(|body| nodes(body)).filter(|node| node.op == call.op).count();
    let arguments = function.parameters.iter().zip(&call.operands);
    let mut block = Vec::from_iter(arguments.map(|(id, argument)| Statement::Declare(*id, Some(argument.clone()))));
    block.extend(function.body.iter().cloned());
    if let Some(Statement::Return(value)) = block.pop_if(|last| matches!(last, Statement::Return(_))) {
        block.extend(result.map(|result| Statement::Declare(result, value)));
    }
    let returns_early = statements(&block).iter().any(|statement| matches!(statement, Statement::Return(_)));
    let takes_image = call.operands.iter().any(|argument| matches!(argument.ty, Type::Image(_)));
    (calls == 1 && !returns_early && !takes_image).then_some(block)
}

impl Reducer<'_> {
    fn block(&self, number: usize) -> Option<Block> {
        block_at(&mut self.best.program.clone(), number).cloned().filter(|_| !self.has_stopped)
    }

    /// From the end of each block, so that uses go before declarations. The run that is tried doubles after each
    /// success and halves after each failure.
    pub fn remove_statements(&mut self) {
        let mut number = 0;
        while let Some(block) = self.block(number) {
            let (mut end, mut count) = (block.len(), 2);
            while end > 0 {
                count = count.min(end);
                if self.attempt(|program| remove(program, number, end - count..end)) {
                    end = (end - count).min(self.block(number).map_or(0, |block| block.len()));
                    count *= 2;
                } else if count > 1 {
                    count /= 2;
                } else {
                    end -= 1;
                }
            }
            if number == 0 {
                self.remove_idle_statements();
            }
            number += 1;
        }
    }

    /// Takes out at once all that the right answer does not depend on, which costs the driver only one try.
    fn remove_idle_statements(&mut self) {
        let (mut lean, mut number) = (self.best.clone(), 0);
        while let Some(length) = block_at(&mut lean.program, number).map(|block| block.len()) {
            for place in (0..length).rev().filter(|_| !self.has_stopped) {
                let mut program = lean.program.clone();
                remove(&mut program, number, place..place + 1);
                if let Some(leaner) = checked(program).filter(|leaner| leaner.outputs == lean.outputs) {
                    lean = leaner;
                }
            }
            number += 1;
        }
        self.attempt(|program| *program = lean.program);
    }

    pub fn unwrap_statements(&mut self) {
        let (mut number, mut place) = (0, 0);
        while let Some(block) = self.block(number) {
            let Some(statement) = block.get(place) else {
                (number, place) = (number + 1, 0);
                continue;
            };
            let is_replaced = replacements(&self.best.program, statement).into_iter().any(|replacement| {
                self.attempt(|program| {
                    block_at(program, number).expect("the block is there").splice(place..=place, replacement);
                    forget_undeclared(program);
                })
            });
            place += usize::from(!is_replaced);
        }
    }
}
