//! Cuts a failing program down. Every candidate is evaluated before a driver sees it, so none has undefined behaviour.

mod expressions;
mod statements;

use super::evaluate::Solved;
use super::tree::*;
use std::collections::HashSet;

/// What a candidate did on the driver.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Fails,
    Passes,
    /// It fails, and it is small enough.
    FailsAndEnough,
    /// It was not tried, as time is up.
    Stop,
}

struct Reducer<'a> {
    best: Solved,
    judge: &'a mut dyn FnMut(&Solved) -> Verdict,
    /// What the driver has been given already.
    tried: HashSet<String>,
    has_stopped: bool,
}

impl Solved {
    /// The smallest program found for which `judge` says that it fails.
    pub fn reduced(self, judge: &mut dyn FnMut(&Solved) -> Verdict) -> Solved {
        let mut reducer = Reducer { best: self, judge, tried: HashSet::new(), has_stopped: false };
        loop {
            let before = size(&reducer.best.program);
            reducer.remove_statements();
            reducer.unwrap_statements();
            reducer.remove_statements();
            reducer.simplify_launch();
            reducer.simplify_expressions();
            reducer.inline_variables();
            reducer.remove_parameters();
            if reducer.has_stopped || size(&reducer.best.program) == before {
                return reducer.best;
            }
        }
    }
}

/// Every step makes it less, so the search ends.
fn size(program: &Program) -> usize {
    let weight = |node: &Expr| if matches!(node.op, Op::Integer(_) | Op::Float(_) | Op::Cast) { 1 } else { 2 };
    let of_body = |body: &Block| 6 * statements(body).len() + nodes(body).into_iter().map(weight).sum::<usize>();
    let of_functions: usize = program.functions.iter().map(|function| 40 + function.parameters.len()).sum();
    let launch = &program.launch;
    let of_launch = launch.groups.iter().chain(&launch.offset).sum::<usize>() + usize::from(program.names_group_size);
    program.bodies().map(of_body).sum::<usize>() + of_functions + of_launch + program.options.len()
}

/// The program with its answer, if it is valid and defined.
fn checked(mut program: Program) -> Option<Solved> {
    program.drop_unused();
    if program.is_well_formed() { program.solve().ok() } else { None }
}

impl Reducer<'_> {
    /// Makes an edit to a copy of the best program, and keeps it if the failure stays.
    fn attempt(&mut self, edit: impl FnOnce(&mut Program)) -> bool {
        if self.has_stopped {
            return false;
        }
        let mut program = self.best.program.clone();
        edit(&mut program);
        program.drop_unused();
        if size(&program) >= size(&self.best.program) || !program.is_well_formed() {
            return false;
        }
        let is_new = self.tried.insert(format!("{} {:?} {:?}", program.source(), program.launch, program.options));
        let Some(candidate) = is_new.then(|| program.solve().ok()).flatten() else { return false };
        let verdict = (self.judge)(&candidate);
        self.has_stopped = matches!(verdict, Verdict::Stop | Verdict::FailsAndEnough);
        let fails = matches!(verdict, Verdict::Fails | Verdict::FailsAndEnough);
        if fails {
            self.best = candidate;
        }
        fails
    }

    fn simplify_launch(&mut self) {
        self.attempt(|program| program.options.clear());
        self.attempt(|program| program.names_group_size = false);
        self.attempt(|program| program.launch.offset = [0; 3]);
        if self.best.program.launch.local.is_some() {
            self.attempt(|program| program.launch.groups = [1; 3]);
        }
    }

    fn remove_parameters(&mut self) {
        for function in self.best.program.functions.clone() {
            for place in (0..function.parameters.len()).rev() {
                self.attempt(|program| {
                    let Some(own) = program.functions.iter_mut().find(|own| own.id == function.id) else { return };
                    own.parameters.remove(place);
                    visit_expressions(program, &mut |expr| {
                        if expr.op == Op::Call(function.id) {
                            expr.operands.remove(place);
                        }
                    });
                });
            }
        }
    }
}

fn visit_expressions(program: &mut Program, visitor: &mut impl FnMut(&mut Expr)) {
    program.bodies_mut().flatten().for_each(|statement| statement.visit_expressions_mut(visitor));
}
