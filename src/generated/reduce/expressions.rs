//! Steps that make expressions simpler. The type of each stays.

use super::{Reducer, visit_expressions};
use crate::generated::tree::*;

/// Visits each number that is read, before those that it is made of. Targets of assignments are passed over.
pub fn visit_values(program: &mut Program, visitor: &mut impl FnMut(&mut Expr)) {
    fn in_expression(expr: &mut Expr, is_value: bool, visitor: &mut impl FnMut(&mut Expr)) {
        if is_value && expr.ty.as_numeric().is_some() {
            visitor(expr);
        }
        let is_part_of_target = !is_value && matches!(expr.op, Op::Swizzle(_) | Op::Comma);
        let has_target = expr.changes_a_place() || expr.op == Op::Address || is_part_of_target;
        for (index, operand) in expr.operands.iter_mut().enumerate() {
            in_expression(operand, index > 0 || !has_target, visitor);
        }
    }
    fn in_block(block: &mut Block, visitor: &mut impl FnMut(&mut Expr)) {
        for statement in block {
            let is_done_for_its_effect = matches!(statement, Statement::Do(_) | Statement::Call(..));
            // The second expression of a loop is its step.
            for (index, expr) in statement.expressions_mut().into_iter().enumerate() {
                in_expression(expr, index == 0 && !is_done_for_its_effect, visitor);
            }
            statement.blocks_mut().into_iter().for_each(|inner| in_block(inner, visitor));
        }
    }
    program.bodies_mut().for_each(|body| in_block(body, visitor));
}

fn with_value(program: &mut Program, number: usize, mut edit: impl FnMut(&mut Expr)) {
    let mut seen = 0;
    visit_values(program, &mut |value| {
        if seen == number {
            edit(value);
        }
        seen += 1;
    });
}

/// The boldest first.
fn simpler(value: &Expr) -> Vec<Expr> {
    let ty = value.numeric();
    let is_literal = |node: &Expr| matches!(node.op, Op::Integer(_) | Op::Float(_));
    if value.nodes().into_iter().all(|node| is_literal(node) || node.op == Op::Cast) {
        return Vec::new();
    }
    let fits = |part: &&Expr| part.ty.as_numeric().is_some_and(|own| own.lanes == ty.lanes || own.lanes == 1);
    let mut parts = Vec::from_iter(value.operands.iter());
    // A cast that is taken out only comes back, so what is under it counts as an operand.
    parts.extend(
        value.operands.iter().filter(|part| !fits(part) || part.operands.len() == 1).flat_map(|it| &it.operands),
    );
    parts.retain(|part| fits(part) && !is_literal(part));
    let parts = parts.into_iter().take(3).map(|part| part.clone().cast(ty));
    [Expr::constant(ty, 1)].into_iter().chain(parts).collect()
}

impl Reducer<'_> {
    pub fn simplify_expressions(&mut self) {
        let mut number = 0;
        while !self.has_stopped {
            let mut choices = None;
            with_value(&mut self.best.program, number, |value| choices = Some(simpler(value)));
            let Some(choices) = choices else { break };
            let is_replaced = choices
                .into_iter()
                .any(|choice| self.attempt(|program| with_value(program, number, |value| *value = choice.clone())));
            number += usize::from(!is_replaced);
        }
    }

    /// Puts the value of a variable that never changes in the one place that reads it.
    pub fn inline_variables(&mut self) {
        let bodies = Vec::from_iter(self.best.program.bodies().cloned());
        for statement in bodies.iter().flat_map(|body| statements(body)) {
            if let Statement::Declare(id, Some(_)) = statement {
                self.attempt(|program| inline(program, *id));
            }
        }
    }
}

fn inline(program: &mut Program, id: VariableId) {
    fn take_declaration(block: &mut Block, id: VariableId) -> Option<Expr> {
        if let Some(place) = block.iter().position(|it| matches!(it, Statement::Declare(own, _) if *own == id)) {
            return block.remove(place).expressions().pop().cloned();
        }
        block.iter_mut().flat_map(Statement::blocks_mut).find_map(|inner| take_declaration(inner, id))
    }
    let mut uses = 0;
    visit_expressions(program, &mut |node| uses += usize::from(node.op == Op::Variable(id)));
    let Some(ty) = program.variables[id].ty.as_numeric().filter(|_| uses == 1) else { return };
    let Some(value) = program.bodies_mut().find_map(|body| take_declaration(body, id)) else { return };
    // If the one use is a write, the program is left with an undeclared variable, and is refused.
    visit_values(program, &mut |node| {
        if node.op == Op::Variable(id) {
            *node = value.clone().cast(ty);
        }
    });
}
