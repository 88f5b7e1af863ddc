//! Runs a tree, all work items in step, and refuses any program whose result is not certain.
//!
//! Every access is checked against all others since the last barrier. So if this one order of the items has no race,
//! no order has, and all give the same result.

mod arithmetic;
mod built_ins;
mod calls;
mod expr;
mod images;
mod memory;
mod statements;
mod value;

pub use value::{Defined, Reason};

use super::tree::*;
use arithmetic::Arithmetic;
use memory::{Access, Byte, ByteKind, Memory};
use value::Value;

/// The most nodes that all items together may evaluate. It keeps programs quick, on a simulator too.
const MOST_STEPS: usize = 250_000;

/// All that a launch has done so far. The generator tries each new statement on a copy.
#[derive(Clone, Default)]
pub struct State {
    /// Those of one group lie together.
    items: Vec<Item>,
    groups: Vec<Group>,
    global: Memory,
    constant: Memory,
    steps: usize,
    /// How many assignments and calls the items have made.
    pub writes: usize,
}

#[derive(Clone, Default)]
struct Item {
    private: Vec<Byte>,
    flow: Flow,
}

#[derive(Clone, Default)]
struct Group {
    local: Memory,
    local_barriers: u16,
    global_barriers: u16,
}

/// An item that is not `Running` passes over statements until it is where it jumped to.
#[derive(Clone, Debug, Default, PartialEq)]
enum Flow {
    #[default]
    Running,
    Break,
    Continue,
    Goto(Label),
    /// With the bytes of the result.
    Returned(Vec<Byte>),
}

struct Machine<'a> {
    program: &'a Program,
    state: &'a mut State,
    arithmetic: Arithmetic,
    group_items: usize,
    /// What the function that is running returns.
    result: &'a Type,
}

/// A program with its right answer.
#[derive(Clone)]
pub struct Solved {
    pub program: Program,
    /// The bytes of each output at the end, in the order of the parameters.
    pub outputs: Vec<Vec<u8>>,
}

impl Program {
    pub fn solve(self) -> Defined<Solved> {
        let mut state = State::new(&self)?;
        state.run(&self, &self.body)?;
        Ok(Solved { outputs: state.outputs(&self), program: self })
    }
}

impl State {
    /// With the constants and the arguments in place.
    pub fn new(program: &Program) -> Defined<State> {
        let launch = &program.launch;
        let groups = vec![Group::default(); launch.groups.iter().product()];
        let mut state = State { items: vec![Item::default(); launch.items()], groups, ..State::default() };
        let mut machine = state.machine(program);
        machine.block(&program.constants, &[0])?;
        for parameter in &program.parameters {
            machine.pass(parameter)?;
        }
        Ok(state)
    }

    /// Runs statements at the top level of the kernel.
    pub fn run(&mut self, program: &Program, block: &[Statement]) -> Defined<()> {
        let items = Vec::from_iter(0..self.items.len());
        self.machine(program).block(block, &items)?;
        // Most items of a very large launch return at once, and their memory is not worth copying.
        self.items.iter_mut().filter(|item| item.flow != Flow::Running).for_each(|item| item.private = Vec::new());
        Ok(())
    }

    pub fn outputs(&self, program: &Program) -> Vec<Vec<u8>> {
        let bytes_of = |parameter: &Parameter| {
            let variable = &program.variables[parameter.memory.expect("an output is memory")];
            Vec::from_iter(self.global.bytes[variable.offset..][..variable.ty.bytes()].iter().map(|byte| byte.bits))
        };
        program.outputs().map(bytes_of).collect()
    }

    pub fn running_items(&self) -> usize {
        self.items.iter().filter(|item| item.flow == Flow::Running).count()
    }

    /// How many different values the running items have in a private variable, counted up to `enough`.
    pub fn distinct_values(&self, variable: &Variable, enough: usize) -> usize {
        let mut seen = Vec::new();
        let range = variable.offset..variable.offset + variable.ty.bytes();
        for bytes in self.items.iter().filter_map(|item| item.private.get(range.clone())) {
            if seen.len() < enough && !seen.contains(&bytes) {
                seen.push(bytes);
            }
        }
        seen.len()
    }

    pub fn is_nearly_too_long(&self) -> bool {
        self.steps > MOST_STEPS / 2
    }

    fn machine<'a>(&'a mut self, program: &'a Program) -> Machine<'a> {
        let arithmetic = Arithmetic { math: program.math, allows_special_floats: program.has_special_floats };
        Machine { program, state: self, arithmetic, group_items: program.launch.group_items(), result: &Type::Void }
    }
}

impl Machine<'_> {
    fn pass(&mut self, parameter: &Parameter) -> Defined<()> {
        let mut value = vec![Byte::default(); 8];
        match (&parameter.argument, parameter.memory) {
            (Argument::Value(bytes), _) => value = bytes.iter().copied().map(Byte::set).collect(),
            (Argument::Sampler(sampling), _) => {
                memory::encode(&Value::scalar(Scalar::Ulong, *sampling as u64), &mut value)
            }
            (argument, memory) => {
                let memory = memory.expect("a buffer or an image has memory");
                if let Argument::Input(bytes) | Argument::Output(bytes) = argument {
                    self.fill(memory, bytes)?;
                }
                memory::encode(&self.address_of(memory).to_value(), &mut value);
            }
        }
        for item in 0..self.state.items.len() {
            self.bytes(item, self.address_of(parameter.variable), value.len(), Access::Write)?.copy_from_slice(&value);
        }
        Ok(())
    }

    fn fill(&mut self, memory: VariableId, contents: &[u8]) -> Defined<()> {
        let element = self.program.variables[memory].ty.element().and_then(Type::as_numeric);
        // The host's NaNs are quiet ones, and so may be read.
        let kind = element.filter(|ty| ty.is_float()).map_or(ByteKind::Set, |ty| ByteKind::Vague(ty.scalar));
        let bytes = self.bytes(0, self.address_of(memory), contents.len(), Access::None)?;
        bytes.iter_mut().zip(contents).for_each(|(byte, bits)| *byte = Byte { bits: *bits, kind });
        Ok(())
    }
}
