//! Functions: those that only compute, those that write through pointers, and those with barriers.

use super::expressions::Wanted;
use super::scope::{Context, Known, Right};
use super::{Feature, Generator, only_if};
use crate::generated::tree::*;

const MOST_FUNCTIONS: usize = 3;
/// `inline` alone would leave the function without a definition wherever it is not inlined.
const QUALIFIERS: [&str; 7] = [
    "",
    "",
    "static ",
    "static inline ",
    "__attribute__((noinline)) ",
    "__attribute__((noinline)) ",
    "__attribute__((always_inline)) ",
];

/// A parameter as the function sees it, and what the first call passes.
struct Passed {
    parameter: Known,
    argument: Expr,
}

impl Generator {
    fn may_add_function(&self) -> Option<()> {
        only_if(self.has(Feature::Functions) && self.program.functions.len() < MOST_FUNCTIONS)?;
        // Only the kernel makes new functions, so their number is known before each is begun.
        only_if(self.context.result.is_none() && !self.context.only_uniform)
    }

    fn pass_number(&mut self, ty: Numeric) -> Passed {
        let argument = self.loosely(Wanted { ty, depth: 0 });
        Passed { parameter: Known::new(&self.variable("given", ty), Right::Write), argument }
    }

    fn pass_record(&mut self) -> Option<Passed> {
        let known = self.pick_known(|known| known.is_readable() && matches!(known.element(), Type::Record(_)))?;
        let argument = self.element_of(&known);
        Some(Passed { parameter: Known::new(&self.variable("sample", argument.ty.clone()), Right::Write), argument })
    }

    /// A function in an expression only reads, and only what the expression cannot change.
    fn pass_pointer(&mut self, may_write: bool) -> Option<Passed> {
        let fits = |known: &Known| if may_write { known.is_writable() } else { known.expr.ty.element().is_some() };
        let found = self.find_addressable(fits)?;
        let (argument, mut target) = self.address_in(found);
        if !may_write {
            target.right = Right::Read;
        }
        Some(Passed { parameter: self.pointer_variable(argument.ty.clone(), target), argument })
    }

    fn pass_image(&mut self) -> Option<Passed> {
        let argument = self.named("picture")?.expr;
        Some(Passed { parameter: Known::new(&self.variable("picture", argument.ty.clone()), Right::Read), argument })
    }

    fn some_parameters(&mut self, first: Numeric) -> Vec<Passed> {
        let mut passed = vec![self.pass_number(first)];
        for _ in 0..self.random.below(3) {
            let other = match self.random.below(5) {
                0 | 1 => self.pass_record(),
                2 => self.pass_pointer(false),
                _ => None,
            };
            let ty = self.some_type();
            passed.push(other.unwrap_or_else(|| self.pass_number(ty)));
        }
        passed.extend(self.pass_image());
        passed
    }

    /// Writes a function in a scope of its parameters and the program's constants, and returns a call of it.
    fn define(&mut self, result: Type, passed: Vec<Passed>, context: Context, begin: fn(&mut Self) -> Block) -> Expr {
        let is_constant = |known: &&Known| self.program.variables[known.expr.variable()].space == Space::Constant;
        let mut scope = Vec::from_iter(self.scope.iter().filter(is_constant).cloned());
        let constants = scope.len();
        scope.extend(passed.iter().map(|passed| passed.parameter.clone()));
        let rights = Vec::from_iter(scope.iter().map(|known| known.right.clone()));
        let callers_scope = std::mem::replace(&mut self.scope, scope);
        let context = Context { nesting: 1, result: Some(result.clone()), ..context };
        let callers_context = std::mem::replace(&mut self.context, context);

        let mut body = begin(self);
        body.extend(self.several_statements(2));
        // All is brought into the first parameter, which is a number.
        while self.scope.len() > constants + 1 {
            let is_last_of_locals = self.scope.len() == rights.len();
            if is_last_of_locals {
                body.extend(self.restore_rights(&rights));
            }
            let known = self.scope.pop().filter(|known| known.is_unread);
            body.extend(known.map(|known| self.fold(&known)).unwrap_or_default());
        }
        body.extend(self.return_statements(&result, self.scope[constants].expr.clone()));
        (self.scope, self.context) = (callers_scope, callers_context);

        let (id, qualifiers) = (self.program.functions.len(), self.random.pick(&QUALIFIERS));
        let parameters = passed.iter().map(|passed| passed.parameter.expr.variable()).collect();
        self.program.functions.push(Function {
            id,
            name: "helper",
            qualifiers,
            result: result.clone(),
            parameters,
            body,
        });
        Expr::new(Op::Call(id), result, Vec::from_iter(passed.into_iter().map(|passed| passed.argument)))
    }

    fn return_statements(&mut self, result: &Type, first_parameter: Expr) -> Block {
        match result {
            Type::Void => Vec::new(),
            Type::Number(_) => vec![Statement::Return(Some(first_parameter))],
            record => {
                let (value, variable) = (self.listed_values(record), self.variable("result", record.clone()));
                vec![Statement::Declare(variable.variable(), Some(value)), Statement::Return(Some(variable))]
            }
        }
    }

    pub fn pure_call(&mut self, wanted: Wanted) -> Option<Expr> {
        only_if(!self.context.only_uniform)?;
        let takes_only_numbers = |function: &&Function| {
            function.parameters.iter().all(|id| self.program.variables[*id].ty.as_numeric().is_some())
        };
        let known =
            Vec::from_iter(self.program.functions.iter().filter(takes_only_numbers).map(|function| function.id));
        if known.is_empty() || self.random.percent(30) {
            return self.call_giving(wanted.ty.into());
        }
        let function = self.program.function(self.random.pick(&known)).clone();
        function.result.as_numeric()?;
        let types =
            Vec::from_iter(function.parameters.iter().filter_map(|id| self.program.variables[*id].ty.as_numeric()));
        let arguments = Vec::from_iter(types.into_iter().map(|ty| self.loosely(Wanted { ty, depth: 0 })));
        Some(Expr::new(Op::Call(function.id), function.result, arguments))
    }

    /// A call of a new function that changes nothing outside itself.
    pub fn call_giving(&mut self, result: Type) -> Option<Expr> {
        self.may_add_function()?;
        let first = result.as_numeric().unwrap_or_else(|| self.some_type());
        let passed = self.purely(|generator| generator.some_parameters(first));
        Some(self.define(result, passed, Context::default(), |_| Vec::new()))
    }

    /// Keeps a call's result in a new variable. It may call the same function once more, with another first argument.
    fn call_statements(&mut self, call: Expr) -> Block {
        let mut block = Vec::new();
        for round in 0..self.random.between(1, 2) {
            let mut call = call.clone();
            if round > 0 {
                let first = self.program.function(self.program.functions.len() - 1).parameters[0];
                let ty = self.program.variables[first].ty.as_numeric().expect("the first parameter is a number");
                call.operands[0] = self.simple(ty);
            }
            let result = call.ty.as_numeric().map(|ty| self.variable("result", ty));
            self.scope.extend(result.iter().map(|result| Known::new(result, Right::Write)));
            block.push(Statement::Call(result.map(|result| result.variable()), call));
        }
        block
    }

    /// Its pointers may point to the same memory.
    pub fn procedure_call(&mut self, _: ()) -> Option<Block> {
        self.may_add_function()?;
        let ty = self.some_type();
        let mut passed = self.some_parameters(ty);
        passed.push(self.pass_pointer(true)?);
        if self.random.percent(40) {
            passed.extend(self.pass_pointer(true));
        }
        let result = if self.random.percent(40) { Type::Void } else { ty.into() };
        let call = self.define(result, passed, Context::default(), |generator| {
            let pointer = generator.scope.last().expect("the last parameter is a pointer").clone();
            let element = generator.element_of(&pointer);
            let number = generator.number_in(element);
            vec![generator.assign_to(number, false)]
        });
        Some(self.call_statements(call))
    }

    pub fn function_with_barriers(&mut self, _: ()) -> Option<Block> {
        self.may_add_function()?;
        let found = self.find_tile()?;
        let mut block = self.change_right(found, Right::Read);
        let tile = self.scope[found].clone();
        let pointer = self.variable("tile", tile.element().clone().pointer(tile.space));
        let (local_id, argument) = (self.variable("lid", INT), self.local_id());
        let passed = vec![
            self.pass_number(tile.numbers()?),
            Passed { parameter: Known::bounded(&local_id, self.group_items(), false), argument },
            Passed { argument: tile.expr.clone(), parameter: Known { expr: pointer, ..tile.clone() } },
        ];
        let context = Context { is_convergent: true, local_id: Some(local_id), ..Context::default() };
        let call = self.define(tile.element().clone(), passed, context, |generator| {
            generator.exchange(()).or_else(|| generator.barrier(())).unwrap_or_default()
        });
        block.extend(self.call_statements(call));
        Some(block)
    }
}
