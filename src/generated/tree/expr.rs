//! Expressions. Each constructor works out the type by the rules of OpenCL C.

use super::*;
use crate::pixels::Rounding;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub op: Op,
    pub ty: Type,
    pub operands: Vec<Expr>,
}

impl Expr {
    pub fn new(op: Op, ty: impl Into<Type>, operands: impl Into<Vec<Expr>>) -> Expr {
        Expr { op, ty: ty.into(), operands: operands.into() }
    }

    /// `value` in every lane, wrapped to an integer type.
    pub fn constant(ty: Numeric, value: i128) -> Expr {
        let depth = ty.scalar.depth();
        let op = match ty.scalar {
            Scalar::Bool => Op::Integer((value != 0).into()),
            Scalar::Size => Op::Integer((value as u32).into()),
            _ if ty.is_float() => return Expr::float(ty, value as f64),
            _ => Op::Integer(depth.integer(depth.wrap(value))),
        };
        Expr::new(op, ty.element(), []).cast(ty)
    }

    pub fn float(ty: Numeric, value: f64) -> Expr {
        Expr::new(Op::Float(ty.scalar.depth().round(value, 0.0, Rounding::Nearest)), ty.element(), []).cast(ty)
    }

    pub fn query(query: Query, dimension: usize) -> Expr {
        Expr::new(Op::WorkItem(query, dimension), Scalar::Size.times(1), [])
    }

    /// # Panics
    /// If it is no scalar or vector.
    #[inline]
    pub fn numeric(&self) -> Numeric {
        self.ty.as_numeric().expect("the expression is a number")
    }

    /// To a type with as many lanes, or from a scalar to a vector.
    pub fn cast(self, to: Numeric) -> Expr {
        let from = self.numeric();
        match self.op {
            _ if from == to => self,
            _ if from.is_vector() => Expr::new(Op::Convert { saturates: false, rounding: None }, to, [self]),
            _ if to.is_vector() => Expr::new(Op::Cast, to, [self.cast(to.element())]),
            Op::Integer(value) => Expr::constant(to, value),
            _ => Expr::new(Op::Cast, to, [self]),
        }
    }

    pub fn unary(self, op: Unary) -> Expr {
        let ty = if op == Unary::Not { self.numeric().truth() } else { self.numeric().promoted() };
        Expr::new(Op::Unary(op), ty, [self])
    }

    pub fn binary(self, op: Binary, other: impl Into<Expr>) -> Expr {
        let other: Expr = other.into();
        let (left, right) = (self.numeric(), other.numeric());
        let ty = match op {
            _ if op.is_shift() => left.promoted(),
            _ if op.gives_truth() => left.common(right).truth(),
            _ => left.common(right),
        };
        let other = if op.is_shift() && !right.is_vector() { other } else { other.beside(left) };
        Expr::new(Op::Binary(op), ty, [self.beside(right), other])
    }

    /// As an operand next to one of type `other`.
    fn beside(self, other: Numeric) -> Expr {
        let own = self.numeric();
        if other.is_vector() && !own.is_vector() {
            // A scalar must not have a higher rank than the vector's elements.
            self.cast(other.element())
        } else if own.scalar == Scalar::Size && other.scalar == Scalar::Long {
            // Their common type would depend on the size of an address.
            self.cast(UINT)
        } else {
            self
        }
    }

    pub fn less(self, other: impl Into<Expr>) -> Expr {
        self.binary(Binary::Less, other)
    }

    pub fn at_least(self, other: impl Into<Expr>) -> Expr {
        self.binary(Binary::AtLeast, other)
    }

    pub fn equals(self, other: impl Into<Expr>) -> Expr {
        self.binary(Binary::Equal, other)
    }

    pub fn and_also(self, other: Expr) -> Expr {
        self.binary(Binary::Both, other)
    }

    /// `self ? then : otherwise`
    pub fn choose(self, then: Expr, otherwise: Expr) -> Expr {
        let (Some(left), Some(right)) = (then.ty.as_numeric(), otherwise.ty.as_numeric()) else {
            return Expr::new(Op::Conditional, then.ty.clone(), [self, then, otherwise]);
        };
        Expr::new(Op::Conditional, left.common(right), [self, then.beside(right), otherwise.beside(left)])
    }

    /// A built-in whose result has the type of its first argument, to which the others are cast.
    pub fn call<const N: usize>(self, function: BuiltIn, others: [Expr; N]) -> Expr {
        let ty = self.numeric();
        let operands = Vec::from_iter([self].into_iter().chain(others.map(|other| other.cast(ty))));
        Expr::new(Op::BuiltIn(function), ty, operands)
    }

    pub fn at(self, index: impl Into<Expr>) -> Expr {
        let element = self.ty.element().expect("only arrays and pointers are indexed").clone();
        Expr::new(Op::Index, element, [self, index.into()])
    }

    pub fn member(self, member: usize) -> Expr {
        let Type::Record(record) = &self.ty else { panic!("only structs and unions have members") };
        Expr::new(Op::Member(member), record.members[member].clone(), [self])
    }

    pub fn dereference(self) -> Expr {
        Expr::new(Op::Dereference, self.ty.element().expect("it is a pointer").clone(), [self])
    }

    pub fn address(self, space: Space) -> Expr {
        Expr::new(Op::Address, self.ty.clone().pointer(space), [self])
    }

    pub fn offset(self, space: Space, by: impl Into<Expr>) -> Expr {
        let element = self.ty.element().expect("it is an array or a pointer").clone();
        Expr::new(Op::Offset, element.pointer(space), [self, by.into()])
    }

    pub fn swizzle(self, swizzle: Swizzle) -> Expr {
        let ty = self.numeric().scalar.times(swizzle.lanes.len());
        Expr::new(Op::Swizzle(swizzle), ty, [self])
    }

    /// A scalar is converted as C does it, without a cast.
    pub fn assign(self, op: Option<Binary>, value: impl Into<Expr>) -> Expr {
        let mut value: Expr = value.into();
        match self.ty.as_numeric() {
            Some(ty) if op.is_none() && ty.is_vector() => value = value.cast(ty),
            Some(ty) if op.is_some() => value = value.beside(ty),
            _ => {}
        }
        Expr::new(Op::Assign(op), self.ty.clone(), [self, value])
    }

    pub fn increment(self, by: i8, is_prefix: bool) -> Expr {
        Expr::new(Op::Increment { by, is_prefix }, self.ty.clone(), [self])
    }

    pub fn then(self, next: Expr) -> Expr {
        Expr::new(Op::Comma, next.ty.clone(), [self, next])
    }

    /// The statement `self = value;`
    pub fn set(self, value: impl Into<Expr>) -> Statement {
        Statement::Do(self.assign(None, value))
    }

    /// The statement `self op= value;`
    pub fn update(self, op: Binary, value: impl Into<Expr>) -> Statement {
        Statement::Do(self.assign(Some(op), value))
    }

    /// Whether it names memory.
    pub fn is_place(&self) -> bool {
        match self.op {
            Op::Variable(_) | Op::Index | Op::Dereference => true,
            Op::Member(_) => self.operands[0].is_place(),
            _ => false,
        }
    }

    pub fn changes_a_place(&self) -> bool {
        matches!(self.op, Op::Assign(_) | Op::Increment { .. })
    }

    /// Itself, and then everything below it.
    pub fn nodes(&self) -> Vec<&Expr> {
        let mut nodes = vec![self];
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            nodes.extend(&node.operands);
            next += 1;
        }
        nodes
    }

    /// Visits a node after those below it.
    pub fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        self.operands.iter_mut().for_each(|operand| operand.visit_mut(visitor));
        visitor(self);
    }
}

impl From<i32> for Expr {
    fn from(value: i32) -> Expr {
        Expr::constant(INT, value.into())
    }
}

impl From<usize> for Expr {
    fn from(value: usize) -> Expr {
        Expr::constant(INT, value as i128)
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Expr {
        expr.clone()
    }
}

/// Lets the generator write `&row * width + x`.
macro_rules! operators {
    ($($trait:ident $method:ident $op:ident),+) => {$(
        impl<T: Into<Expr>> std::ops::$trait<T> for Expr {
            type Output = Expr;
            fn $method(self, other: T) -> Expr {
                self.binary(Binary::$op, other)
            }
        }

        impl<T: Into<Expr>> std::ops::$trait<T> for &Expr {
            type Output = Expr;
            fn $method(self, other: T) -> Expr {
                self.clone().binary(Binary::$op, other)
            }
        }
    )+};
}

operators! {
    Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Remainder, Shl shl ShiftLeft,
    Shr shr ShiftRight, BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor
}
