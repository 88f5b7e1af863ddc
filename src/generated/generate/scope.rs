//! What the code at the current place may use, and how.

use super::Generator;
use crate::generated::tree::*;

/// What this item may do with a variable, or with the memory that it points to.
#[derive(Clone, PartialEq)]
pub enum Right {
    Read,
    Write,
    /// Read and write the element at this index, which no other item has.
    Own(Expr),
    /// Nothing but atomic operations of this family.
    Atomic(Atomic),
    Nothing,
}

#[derive(Clone)]
pub struct Known {
    /// A variable.
    pub expr: Expr,
    pub right: Right,
    /// Where it lies, or what it points to.
    pub space: Space,
    /// How many elements an array has, or how many can be reached from a pointer.
    pub length: usize,
    /// For an integer that is never negative, a number that it stays below.
    pub bound: Option<usize>,
    /// All items of a group see the same in it.
    pub is_uniform: bool,
    /// The items of a group use it together, and its `right` changes at barriers.
    pub is_shared: bool,
    /// Nothing has read it since it was last written.
    pub is_unread: bool,
    /// Another name may reach the same memory.
    pub has_alias: bool,
}

impl Known {
    pub fn new(expr: &Expr, right: Right) -> Known {
        let length = if let Type::Array(_, length) = expr.ty { length } else { 1 };
        Known {
            expr: expr.clone(),
            is_unread: right == Right::Write,
            right,
            space: Space::Private,
            length,
            bound: None,
            is_uniform: false,
            is_shared: false,
            has_alias: false,
        }
    }

    /// An integer from 0 to below `bound`, which only its own loop may change.
    pub fn bounded(expr: &Expr, bound: usize, is_uniform: bool) -> Known {
        Known { bound: Some(bound), is_uniform, ..Known::new(expr, Right::Read) }
    }

    /// A private scalar or vector that code may change.
    pub fn is_plain_variable(&self) -> bool {
        self.right == Right::Write && self.expr.ty.as_numeric().is_some()
    }

    /// Whether numbers can be read from it.
    pub fn is_readable(&self) -> bool {
        let holds_numbers = !matches!(self.expr.ty, Type::Image(_) | Type::Sampler);
        holds_numbers && matches!(self.right, Right::Read | Right::Write | Right::Own(_))
    }

    pub fn is_writable(&self) -> bool {
        matches!(self.right, Right::Write | Right::Own(_)) && !self.is_uniform
    }

    /// The type of an element, or its own if it has none.
    pub fn element(&self) -> &Type {
        self.expr.ty.element().unwrap_or(&self.expr.ty)
    }

    /// The element, if it is an array of numbers or a pointer to some.
    pub fn numbers(&self) -> Option<Numeric> {
        self.expr.ty.element()?.as_numeric()
    }
}

#[derive(Clone, Default)]
pub struct Context {
    /// How many blocks lie around this place.
    pub nesting: usize,
    /// All items of a group get here together, so a barrier may stand here.
    pub is_convergent: bool,
    /// The jumps that may stand here, other than `return`.
    pub jumps: Vec<Statement>,
    /// The function that is being written returns this. The kernel has `None`.
    pub result: Option<Type>,
    /// Expressions must be the same for all items of a group.
    pub only_uniform: bool,
    /// A variable that the current expression may change once, and that it does not otherwise name.
    pub changeable: Option<Expr>,
    /// The item's number in the launch, and in its group.
    pub item: Option<Expr>,
    pub local_id: Option<Expr>,
}

impl Generator {
    /// The index in the scope of one that fits. What was written lately and not yet read comes up most.
    pub fn find(&mut self, fits: impl Fn(&Known) -> bool) -> Option<usize> {
        self.find_by_weight(|known| usize::from(fits(known)))
    }

    pub fn find_by_weight(&mut self, weight: impl Fn(&Known) -> usize) -> Option<usize> {
        let only_uniform = self.context.only_uniform;
        let weight = |known: &Known| match known {
            _ if only_uniform && !known.is_uniform => 0,
            Known { is_unread: true, .. } => 3 * weight(known),
            _ => weight(known),
        };
        self.random.weighted(&Vec::from_iter(self.scope.iter().map(weight)))
    }

    pub fn pick_known(&mut self, fits: impl Fn(&Known) -> bool) -> Option<Known> {
        self.find(fits).map(|index| self.scope[index].clone())
    }

    /// The kernel's parameter or id of this name, if it can be seen from here.
    pub fn named(&self, name: &str) -> Option<Known> {
        self.scope.iter().find(|known| self.program.variables[known.expr.variable()].name == name).cloned()
    }

    pub fn variable(&mut self, name: &'static str, ty: impl Into<Type>) -> Expr {
        self.program.add_variable(name, ty, Space::Private)
    }

    /// Declares a variable that is not put in scope.
    pub fn temporary(&mut self, name: &'static str, ty: Numeric, value: impl Into<Expr>, block: &mut Block) -> Expr {
        let (variable, value): (Expr, Expr) = (self.variable(name, ty), value.into());
        let value = if ty.is_vector() { value.cast(ty) } else { value };
        block.push(Statement::Declare(variable.variable(), Some(value)));
        variable
    }

    pub fn local_id(&self) -> Expr {
        self.context.local_id.clone().expect("code that shares memory knows the local id")
    }

    pub fn group_items(&self) -> usize {
        self.program.launch.group_items()
    }

    /// Writes an expression that is the same for all items of a group, if `is_uniform`.
    pub fn uniformly<T>(&mut self, is_uniform: bool, write: impl FnOnce(&mut Generator) -> T) -> T {
        let before = self.context.only_uniform;
        self.context.only_uniform |= is_uniform;
        let made = write(self);
        self.context.only_uniform = before;
        made
    }

    /// Writes an expression that changes nothing, so that it may stand twice or go unevaluated.
    pub fn purely<T>(&mut self, write: impl FnOnce(&mut Generator) -> T) -> T {
        let changeable = self.context.changeable.take();
        let made = write(self);
        self.context.changeable = changeable;
        made
    }

    /// Writes one whole expression, which may change one variable on the way.
    pub fn with_side_effect<T>(&mut self, write: impl FnOnce(&mut Generator) -> T) -> T {
        let is_wanted = self.has(super::Feature::SideEffects) && !self.context.only_uniform && self.random.percent(40);
        let fits = |known: &Known| {
            known.is_plain_variable() && !known.has_alias && !known.is_uniform && !known.expr.numeric().is_float()
        };
        let Some(index) = self.find(|known| is_wanted && fits(known)) else { return write(self) };
        self.scope[index].right = Right::Nothing;
        self.context.changeable = Some(self.scope[index].expr.clone());
        let made = write(self);
        self.context.changeable = None;
        self.scope[index].right = Right::Write;
        made
    }

    /// Writes a block in a scope of its own, and brings the values that it leaves unread out to the variables around.
    pub fn nested(&mut self, is_uniform: bool, write: impl FnOnce(&mut Generator) -> Block) -> Block {
        let (context, outer) = (self.context.clone(), self.scope.len());
        let rights = Vec::from_iter(self.scope.iter().map(|known| known.right.clone()));
        self.context.nesting += 1;
        if self.context.is_convergent && !is_uniform {
            // A jump by some items would let them miss a barrier that follows.
            self.context.is_convergent = false;
            self.context.jumps.clear();
        }
        let mut block = write(self);
        for known in self.scope.split_off(outer).into_iter().filter(|known| known.is_unread) {
            block.extend(self.fold(&known));
        }
        block.extend(self.restore_rights(&rights));
        self.context = context;
        block
    }
}
