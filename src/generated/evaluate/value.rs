//! Numbers, and the reasons for which a program can have no certain result.

use crate::generated::tree::{Expr, Numeric, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    SignedOverflow,
    Division,
    /// A `size_t` has a value that 32 bits cannot hold.
    AddressWidth,
    /// A float depends on fusing, on the order of operations, or on what the device does with denormals.
    InexactFloat,
    /// The sign of a zero or the bits of a NaN would show.
    VagueFloat,
    /// A built-in or a conversion gets a value for which it is not defined.
    BadArgument,
    OutOfBounds,
    Unset,
    Race,
    /// Only some items of a group reach a barrier or another call that needs all, or they pass different arguments.
    Divergence,
    MissingReturn,
    TooLong,
}

/// Why a program has no certain result.
#[derive(Clone, Copy, Debug)]
pub struct Undefined {
    pub reason: Reason,
    /// Tells which node of the tree is at fault, as long as the tree is not moved. It is only ever compared.
    node: Option<*const Expr>,
}

impl Undefined {
    pub fn is_at(&self, expr: &Expr) -> bool {
        self.node == Some(std::ptr::from_ref(expr))
    }

    /// The innermost node keeps the blame.
    pub(super) fn at(self, expr: &Expr) -> Self {
        Undefined { node: self.node.or(Some(std::ptr::from_ref(expr))), ..self }
    }
}

impl From<Reason> for Undefined {
    fn from(reason: Reason) -> Self {
        Undefined { reason, node: None }
    }
}

pub type Defined<T> = Result<T, Undefined>;

pub fn require(holds: bool, otherwise: Reason) -> Defined<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// A scalar or a vector. A pointer, an image or a sampler is held as a `ulong`.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub ty: Numeric,
    /// An integer's own bits, or those of a float as an `f64`.
    pub lanes: [u64; 16],
}

impl Value {
    #[inline]
    pub fn scalar(scalar: Scalar, lane: u64) -> Value {
        let mut lanes = [0; 16];
        lanes[0] = lane;
        Value { ty: scalar.times(1), lanes }
    }

    #[inline]
    pub fn from_fn(ty: Numeric, mut lane: impl FnMut(usize) -> Defined<u64>) -> Defined<Value> {
        let mut lanes = [0; 16];
        for (index, bits) in lanes[..ty.lanes].iter_mut().enumerate() {
            *bits = lane(index)?;
        }
        Ok(Value { ty, lanes })
    }

    /// A scalar stands for every lane.
    #[inline]
    pub fn lane(&self, index: usize) -> u64 {
        self.lanes[if self.ty.is_vector() { index } else { 0 }]
    }

    #[inline]
    pub fn integer(&self, index: usize) -> i128 {
        self.ty.scalar.depth().integer(self.lane(index))
    }

    #[inline]
    pub fn float(&self, index: usize) -> f64 {
        f64::from_bits(self.lane(index))
    }

    /// Of an integer scalar.
    pub fn is_true(&self) -> bool {
        self.lanes[0] != 0
    }

    /// What `select` goes by: the top bit of a vector's lane, or any bit of a scalar.
    pub fn selects(&self, index: usize) -> bool {
        if self.ty.is_vector() { self.has_top_bit(index) } else { self.is_true() }
    }

    pub fn has_top_bit(&self, index: usize) -> bool {
        self.lane(index) >> (self.ty.scalar.bits() - 1) == 1
    }
}

/// The lane of a comparison's result: 1 in a scalar, and all bits in a vector.
pub fn truth(ty: Numeric, holds: bool) -> u64 {
    ty.scalar.depth().wrap(if ty.is_vector() { -i128::from(holds) } else { holds.into() })
}
