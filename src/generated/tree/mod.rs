//! A program as a typed tree. The same tree is printed and evaluated, so a program cannot disagree with its answer.

mod expr;
mod operators;
mod statement;
mod types;

pub use expr::Expr;
pub use operators::*;
pub use statement::*;
pub use types::*;

use crate::plan::Math;
use std::collections::BTreeSet;

/// An index into [`Program::variables`].
pub type VariableId = usize;
/// The [`Function::id`].
pub type FunctionId = usize;

#[derive(Clone, Debug)]
pub struct Program {
    /// All that were ever made. The source declares only those that the other fields name.
    pub variables: Vec<Variable>,
    /// The declarations outside any function.
    pub constants: Block,
    /// Each comes after those that it calls.
    pub functions: Vec<Function>,
    pub parameters: Vec<Parameter>,
    /// The kernel's variables in local memory.
    pub locals: Vec<VariableId>,
    pub body: Block,
    pub launch: Launch,
    /// The loosest mode under which the result is certain.
    pub math: Math,
    /// Whether Inf and NaN may occur.
    pub has_special_floats: bool,
    pub options: Vec<&'static str>,
    /// Whether the kernel has `reqd_work_group_size`.
    pub names_group_size: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// The printer numbers those that share one.
    pub name: &'static str,
    pub ty: Type,
    pub space: Space,
    /// Where the evaluator keeps it in the memory of its space. Nothing is recursive, so one place is enough.
    pub offset: usize,
    /// These two qualify what a pointer points to.
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub id: FunctionId,
    pub name: &'static str,
    /// Such as `static inline `.
    pub qualifiers: &'static str,
    pub result: Type,
    pub parameters: Vec<VariableId>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub variable: VariableId,
    /// For a pointer or an image, an array that stands for what it refers to.
    pub memory: Option<VariableId>,
    pub argument: Argument,
}

/// What the host passes. Bytes are those of the value, or those that the memory starts with.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Value(Vec<u8>),
    Input(Vec<u8>),
    Output(Vec<u8>),
    /// Local memory.
    Local,
    Sampler(Sampling),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    pub dimensions: usize,
    pub groups: [usize; 3],
    /// `None` lets the driver choose. Then `groups` counts items, and the program cannot ask about its group.
    pub local: Option<[usize; 3]>,
    pub offset: [usize; 3],
}

impl Launch {
    pub fn group_shape(&self) -> [usize; 3] {
        self.local.unwrap_or([1; 3])
    }

    pub fn global(&self) -> [usize; 3] {
        [0, 1, 2].map(|dimension| self.groups[dimension] * self.group_shape()[dimension])
    }

    pub fn group_items(&self) -> usize {
        self.group_shape().iter().product()
    }

    pub fn items(&self) -> usize {
        self.global().iter().product()
    }
}

impl Expr {
    /// # Panics
    /// If it is not just a variable.
    pub fn variable(&self) -> VariableId {
        let Op::Variable(id) = self.op else { panic!("{self:?} is no variable") };
        id
    }
}

impl Program {
    pub fn new(launch: Launch, math: Math) -> Program {
        Program {
            variables: Vec::new(),
            constants: Vec::new(),
            functions: Vec::new(),
            parameters: Vec::new(),
            locals: Vec::new(),
            body: Vec::new(),
            launch,
            math,
            has_special_floats: false,
            options: Vec::new(),
            names_group_size: false,
        }
    }

    /// Returns the expression that names it.
    pub fn add_variable(&mut self, name: &'static str, ty: impl Into<Type>, space: Space) -> Expr {
        let (ty, last) = (ty.into(), self.variables.iter().rfind(|variable| variable.space == space));
        let offset = last.map_or(0, |last| last.offset + last.ty.bytes());
        let expr = Expr::new(Op::Variable(self.variables.len()), ty.clone(), []);
        let [is_const, is_volatile, is_restrict] = [false; 3];
        self.variables.push(Variable { name, ty, space, offset, is_const, is_volatile, is_restrict });
        expr
    }

    /// Adds a parameter that points to `length` elements, and returns the pointer.
    pub fn add_buffer(&mut self, name: &'static str, array: Type, space: Space, argument: Argument) -> Expr {
        let element = array.element().expect("a buffer is an array").clone();
        let memory = Some(self.add_variable(name, array, space).variable());
        let pointer = self.add_variable(name, element.pointer(space), Space::Private);
        self.parameters.push(Parameter { variable: pointer.variable(), memory, argument });
        pointer
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        self.functions.iter().find(|function| function.id == id).expect("a called function is defined")
    }

    /// The bodies of the functions, and then the kernel's.
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        self.functions.iter().map(|function| &function.body).chain([&self.body])
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.functions.iter_mut().map(|function| &mut function.body).chain([&mut self.body])
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| matches!(parameter.argument, Argument::Output(_)))
    }

    /// In the order of the source.
    pub fn declared_variables(&self) -> Vec<VariableId> {
        let declared_in = |block| statements(block).into_iter().filter_map(Statement::declared);
        let mut declared = Vec::from_iter(declared_in(&self.constants));
        declared.extend(self.parameters.iter().map(|parameter| parameter.variable));
        declared.extend(&self.locals);
        for function in &self.functions {
            declared.extend(&function.parameters);
            declared.extend(declared_in(&function.body));
        }
        declared.extend(declared_in(&self.body));
        declared
    }

    /// Every type that the source has, each after its parts. Most come many times.
    pub fn visit_types(&self, visitor: &mut impl FnMut(&Type)) {
        self.declared_variables().into_iter().for_each(|id| self.variables[id].ty.visit(visitor));
        self.bodies().flat_map(|body| nodes(body)).for_each(|node| node.ty.visit(visitor));
    }

    /// Drops the functions, constants, locals and parameters that nothing uses. One output stays in any case.
    pub fn drop_unused(&mut self) {
        let mut used = Vec::from_iter(nodes(&self.body).into_iter().map(|node| node.op.clone()));
        for index in (0..self.functions.len()).rev() {
            if used.contains(&Op::Call(self.functions[index].id)) {
                used.extend(nodes(&self.functions[index].body).into_iter().map(|node| node.op.clone()));
            } else {
                self.functions.remove(index);
            }
        }
        let variable_of = |op: &Op| if let Op::Variable(id) = op { Some(*id) } else { None };
        let mut used = BTreeSet::from_iter(used.iter().filter_map(variable_of));
        if !self.outputs().any(|output| used.contains(&output.variable)) {
            used.extend(self.outputs().next().map(|output| output.variable));
        }
        self.constants.retain(|constant| constant.declared().is_some_and(|id| used.contains(&id)));
        self.locals.retain(|id| used.contains(id));
        self.parameters.retain(|parameter| used.contains(&parameter.variable));
    }
}
