//! The rules that a compiler checks, or that the evaluator cannot: scopes, jumps and sequence points.

use super::tree::*;

#[derive(Clone, Default)]
struct Surroundings {
    variables: Vec<VariableId>,
    /// The `break`, `continue` and `goto` that have somewhere to go.
    jumps: Vec<Statement>,
}

impl Program {
    pub fn is_well_formed(&self) -> bool {
        let constants = Vec::from_iter(self.constants.iter().filter_map(Statement::declared));
        let is_good = |body: &Block, parameters: Vec<VariableId>| {
            block_is_good(body, Surroundings { variables: [&constants[..], &parameters].concat(), jumps: Vec::new() })
        };
        let of_kernel = self.parameters.iter().map(|parameter| parameter.variable).chain(self.locals.iter().copied());
        is_good(&self.body, of_kernel.collect())
            && self.functions.iter().all(|function| is_good(&function.body, function.parameters.clone()))
    }
}

fn block_is_good(block: &[Statement], mut around: Surroundings) -> bool {
    for statement in block {
        let mut inside = around.clone();
        let mut blocks = statement.blocks();
        match statement {
            Statement::Break | Statement::Continue | Statement::Goto(_) if !around.jumps.contains(statement) => {
                return false;
            }
            Statement::Loop(parts) => {
                let is_declaration = matches!(parts.start[..], [] | [Statement::Declare(..)]);
                if !is_declaration || !block_is_good(blocks.remove(0), around.clone()) {
                    return false;
                }
                inside.variables.extend(parts.start.iter().filter_map(Statement::declared));
                inside.jumps.extend([Statement::Break, Statement::Continue]);
            }
            Statement::Switch { .. } => inside.jumps.push(Statement::Break),
            Statement::Labelled { label, .. } => inside.jumps.push(Statement::Goto(*label)),
            _ => {}
        }
        let is_in_scope = |node: &Expr| !matches!(node.op, Op::Variable(id) if !inside.variables.contains(&id));
        let is_good = |expr: &Expr| expr.nodes().into_iter().all(is_in_scope) && is_sequenced(expr);
        if !statement.expressions().into_iter().all(is_good)
            || !blocks.into_iter().all(|inner| block_is_good(inner, inside.clone()))
        {
            return false;
        }
        around.variables.extend(statement.declared());
    }
    true
}

/// What an expression changes on the way must be a variable that it names nowhere else. The generator also keeps
/// pointers away from such variables.
fn is_sequenced(expr: &Expr) -> bool {
    if expr.op == Op::Comma {
        return expr.operands.iter().all(is_sequenced);
    }
    let nodes = expr.nodes();
    let is_named_once = |change: &&Expr| {
        let target = &change.operands[0];
        matches!(target.op, Op::Variable(_)) && nodes.iter().filter(|node| node.op == target.op).count() == 1
    };
    let has_still_target = !expr.changes_a_place() || !expr.operands[0].nodes().into_iter().any(Expr::changes_a_place);
    has_still_target && nodes[1..].iter().filter(|node| node.changes_a_place()).all(is_named_once)
}
