//! Makes a program from a seed.
//!
//! Each new statement is run at once, on a copy of the state that the earlier ones left. Where the evaluator finds it
//! undefined, the guilty operator is changed, or else the statement is dropped. So the code needs no wrappers around
//! its arithmetic, and looks like what people write.
//!
//! What a seed gives is pinned by the golden digests. See docs/fuzz.md before changing anything here.

mod conditions;
mod control;
mod data;
mod ends;
mod exchanges;
mod expressions;
mod floats;
mod functions;
mod guards;
mod images;
mod integers;
mod interface;
mod loops;
mod outline;
mod places;
mod random;
mod repair;
mod scope;
mod sharing;
mod statements;
mod stencils;

pub use outline::Outline;

use super::evaluate::{Solved, State};
use super::tree::*;
use outline::Feature;
use random::Random;
use scope::{Context, Known};

const MOST_REPAIRS: usize = 30;
const MOST_TRIES: usize = 150;

/// One way to write something. It gives `None` where it does not fit.
type Form<Wanted, Made> = fn(&mut Generator, Wanted) -> Option<Made>;

struct Generator {
    random: Random,
    outline: Outline,
    program: Program,
    /// What the statements in `program.body` have done.
    state: State,
    scope: Vec<Known>,
    context: Context,
    /// How deep the expressions of this program are. Many bugs need plain code, and many need tangled code.
    expression_depth: usize,
    records: Vec<Type>,
    labels: usize,
}

impl Outline {
    pub fn generate(&self) -> Solved {
        let mut random = self.random.clone();
        let mut generator = Generator {
            expression_depth: random.pick(&[0, 1, 1, 1, 2, 2, 2, 2, 3, 3]),
            random,
            outline: self.clone(),
            program: Program::new(self.launch.clone(), self.math),
            state: State::default(),
            scope: Vec::new(),
            context: Context::default(),
            records: Vec::new(),
            labels: 0,
        };
        generator.write_kernel();
        Solved { outputs: generator.state.outputs(&generator.program), program: generator.program }
    }
}

impl Generator {
    fn has(&self, feature: Feature) -> bool {
        self.outline.has(feature)
    }

    fn write_kernel(&mut self) {
        self.declare_interface();
        self.state = State::new(&self.program).expect("constants are defined");
        self.add_surely(|generator| Some(generator.ids()));
        let guard = self.program.body.len();
        let is_guarded = self.add(Generator::guard);
        self.add_first_values();
        let size = self.size() + self.random.between(22, 52);
        // The items of a group may part for good only after the last barrier.
        let size_at_last_barrier = size - self.random.pick(&[0, 0, 4, 8]);
        self.add_until(size_at_last_barrier);
        self.add(Generator::last_barrier);
        self.context.is_convergent = false;
        self.scope.retain(|known| !known.is_shared);
        self.add_until(size);
        self.add_stores();
        if is_guarded && self.random.percent(50) {
            self.put_rest_under(guard);
        }
        let outputs = Vec::from_iter(self.program.outputs().cloned());
        self.program.drop_unused();
        // The outline has promised all of them.
        self.program.parameters.retain(|parameter| !matches!(parameter.argument, Argument::Output(_)));
        let place = self.program.parameters.iter().take_while(|parameter| parameter.memory.is_some()).count();
        self.program.parameters.splice(place..place, outputs);
    }

    fn size(&self) -> usize {
        self.program.bodies().map(|body| statements(body).len()).sum()
    }

    fn add_until(&mut self, size: usize) {
        for _ in 0..MOST_TRIES {
            if self.size() >= size || self.state.is_nearly_too_long() {
                return;
            }
            self.try_to_add(|generator| Some(generator.statement()), true);
        }
    }

    /// Tries a few times.
    fn add(&mut self, write: impl Fn(&mut Generator) -> Option<Block>) -> bool {
        (0..8).any(|attempt| self.try_to_add(&write, attempt < 5))
    }

    /// For code that the rest relies on, and that is seldom refused.
    fn add_surely(&mut self, write: impl Fn(&mut Generator) -> Option<Block>) {
        assert!((0..MOST_TRIES).any(|_| self.add(&write)), "no defined start of a program was found");
    }

    /// Adds statements to the kernel if they can be made defined, and with `must_be_lively` if they are of some use.
    fn try_to_add(&mut self, write: impl Fn(&mut Generator) -> Option<Block>, must_be_lively: bool) -> bool {
        let (scope, context) = (self.scope.clone(), self.context.clone());
        let program = &self.program;
        let [variables, functions, locals] = [program.variables.len(), program.functions.len(), program.locals.len()];
        if let Some(mut block) = write(self)
            && let Some(state) = self.run_with_repairs(&mut block, functions)
            && (!must_be_lively || self.is_lively(&block, &state))
        {
            self.state = state;
            self.program.body.extend(block);
            return true;
        }
        (self.scope, self.context) = (scope, context);
        self.program.variables.truncate(variables);
        self.program.functions.truncate(functions);
        self.program.locals.truncate(locals);
        false
    }

    /// The first `old_functions` have run already, so they must stay as they are.
    fn run_with_repairs(&mut self, block: &mut Block, old_functions: usize) -> Option<State> {
        for _ in 0..MOST_REPAIRS {
            let mut state = self.state.clone();
            let Err(why) = state.run(&self.program, block) else { return Some(state) };
            let new_functions = self.program.functions[old_functions..].iter_mut().flat_map(|new| &mut new.body);
            let mut is_repaired = false;
            for statement in block.iter_mut().chain(new_functions) {
                statement.visit_expressions_mut(&mut |expr| {
                    if !is_repaired && why.is_at(expr) {
                        is_repaired = repair::repair(expr, why.reason, &mut self.random);
                    }
                });
            }
            if !is_repaired {
                break;
            }
        }
        None
    }

    /// Whether the new code does something, most items go on, and no variable has become the same for all of them.
    fn is_lively(&self, block: &Block, state: &State) -> bool {
        let is_jump = |statement: &&Statement| matches!(statement, Statement::Return(_) | Statement::Barrier(_));
        let acts = state.writes > self.state.writes
            || block.iter().any(|statement| statement.declared().is_some())
            || statements(block).iter().any(is_jump);
        let mut values = self.scope.iter().filter(|known| known.is_plain_variable() && !known.is_uniform);
        let varies = |known: &Known| state.distinct_values(&self.program.variables[known.expr.variable()], 3) == 3;
        acts && 2 * state.running_items() >= self.outline.items && values.all(varies)
    }

    /// One of the forms that fit, by their weights and by how much this program likes each. `table` tells the lists
    /// of forms apart.
    fn one_of<W: Copy, M>(&mut self, table: usize, forms: &[(usize, Form<W, M>)], wanted: W) -> Option<M> {
        let weight = |(index, form): (usize, &(usize, _))| form.0 * self.random.liking(table, index);
        let mut weights = Vec::from_iter(forms.iter().enumerate().map(weight));
        loop {
            let index = self.random.weighted(&weights)?;
            if let Some(made) = forms[index].1(self, wanted) {
                return Some(made);
            }
            weights[index] = 0;
        }
    }

    /// `Some` if the program has the feature, for use with `?`.
    fn needs(&self, feature: Feature) -> Option<()> {
        self.has(feature).then_some(())
    }
}

/// `Some` if it holds, for use with `?`.
fn only_if(holds: bool) -> Option<()> {
    holds.then_some(())
}
