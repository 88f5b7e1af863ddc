//! Statements, and ways to walk them.

use super::{Binary, Expr, VariableId};

pub type Block = Vec<Statement>;
pub type Label = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Declare(VariableId, Option<Expr>),
    Do(Expr),
    /// A call that may change memory or hold barriers. Its result, if kept, declares a variable.
    Call(Option<VariableId>, Expr),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Loop(Loop),
    Switch {
        value: Expr,
        arms: Vec<Arm>,
    },
    /// A block that a `goto` inside it leaves, or with `repeats` starts again. So control flow stays reducible.
    Labelled {
        label: Label,
        repeats: bool,
        body: Block,
    },
    Goto(Label),
    Break,
    Continue,
    Return(Option<Expr>),
    Barrier(Fence),
    /// `mem_fence`, which changes nothing in a program without races.
    MemoryFence(Fence),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fence {
    Local,
    Global,
    Both,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub form: LoopForm,
    /// The declaration in the head of a `for`, or nothing.
    pub start: Block,
    pub condition: Expr,
    pub step: Option<Expr>,
    pub body: Block,
    pub pragma: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopForm {
    For,
    While,
    DoWhile,
}

/// It falls through to the next, unless it ends in a jump.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// `None` is `default`.
    pub labels: Vec<Option<i128>>,
    pub body: Block,
}

/// The shared body of the methods that differ only in `mut`.
macro_rules! parts {
    ($blocks:ident, $expressions:ident, $iter:ident $(, $mut:tt)?) => {
        /// The blocks directly inside it.
        pub fn $blocks(&$($mut)? self) -> Vec<&$($mut)? Block> {
            match self {
                Statement::If { then, otherwise, .. } => vec![then, otherwise],
                Statement::Loop(Loop { start, body, .. }) => vec![start, body],
                Statement::Switch { arms, .. } => arms.$iter().map(|arm| &$($mut)? arm.body).collect(),
                Statement::Labelled { body, .. } => vec![body],
                _ => Vec::new(),
            }
        }

        /// Its own expressions, without those of its blocks.
        pub fn $expressions(&$($mut)? self) -> Vec<&$($mut)? Expr> {
            match self {
                Statement::Declare(_, expr) | Statement::Return(expr) => expr.$iter().collect(),
                Statement::Do(expr) | Statement::Call(_, expr) => vec![expr],
                Statement::If { condition: expr, .. } | Statement::Switch { value: expr, .. } => vec![expr],
                Statement::Loop(Loop { condition, step, .. }) => [condition].into_iter().chain(step).collect(),
                _ => Vec::new(),
            }
        }
    };
}

impl Statement {
    parts!(blocks, expressions, iter);
    parts!(blocks_mut, expressions_mut, iter_mut, mut);

    pub fn when(condition: Expr, then: impl Into<Block>) -> Statement {
        Statement::If { condition, then: then.into(), otherwise: Vec::new() }
    }

    /// `for (counter = first; condition; step)`
    pub fn repeat(counter: VariableId, first: impl Into<Expr>, condition: Expr, step: Expr, body: Block) -> Statement {
        let start = vec![Statement::Declare(counter, Some(first.into()))];
        Statement::Loop(Loop { form: LoopForm::For, start, condition, step: Some(step), body, pragma: None })
    }

    /// A `for` loop in which the variable `counter` runs from `first` to below `end`, in steps of `stride`.
    pub fn count(counter: &Expr, first: impl Into<Expr>, end: impl Into<Expr>, stride: usize, body: Block) -> Self {
        let step = match stride {
            1 => counter.clone().increment(1, false),
            _ => counter.clone().assign(Some(Binary::Add), stride),
        };
        Statement::repeat(counter.variable(), first, counter.clone().less(end), step, body)
    }

    pub fn declared(&self) -> Option<VariableId> {
        match self {
            Statement::Declare(variable, _) => Some(*variable),
            Statement::Call(variable, _) => *variable,
            _ => None,
        }
    }

    pub fn visit_expressions_mut(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        self.expressions_mut().into_iter().for_each(|expr| expr.visit_mut(visitor));
        self.blocks_mut().into_iter().flatten().for_each(|inner| inner.visit_expressions_mut(visitor));
    }
}

/// The statements of a block and of the blocks inside it, each before those that it holds.
pub fn statements(block: &[Statement]) -> Vec<&Statement> {
    let mut all = Vec::new();
    for statement in block {
        all.push(statement);
        statement.blocks().into_iter().for_each(|inner| all.extend(statements(inner)));
    }
    all
}

/// Every node of every expression in a block.
pub fn nodes(block: &[Statement]) -> Vec<&Expr> {
    statements(block).into_iter().flat_map(Statement::expressions).flat_map(Expr::nodes).collect()
}
