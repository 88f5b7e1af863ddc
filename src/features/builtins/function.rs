//! One row of the table: a function's signature, reference, bound and arguments.

use super::call::{Call, Truth};
use super::limit::Limit;
use super::random::Random;
use super::wide::Wide;
use crate::names::named_enum;
use crate::pixels::Depth::{self, *};
use crate::pixels::Rounding;

pub const FLOATS: &[Depth] = &[F32, F64, F16];
pub const INTEGERS: &[Depth] = &[U8, I8, U16, I16, U32, I32, U64, I64];
pub const ALL_TYPES: &[Depth] = &[F32, F64, F16, U8, I8, U16, I16, U32, I32, U64, I64];
pub const ALL_WIDTHS: &[usize] = &[1, 2, 3, 4, 8, 16];
pub const VECTORS: &[usize] = &[2, 3, 4, 8, 16];

named_enum! {
    pub enum Family as "family" {
        Trigonometric = "Trigonometric",
        Exponential = "Powers and logarithms",
        Hyperbolic = "Hyperbolic, error and gamma",
        Exact = "Arithmetic and rounding",
        Approximate = "half_ and native_",
        Common = "Common",
        Geometric = "Geometric",
        Relational = "Relational",
        Integer = "Integer",
        Shuffle = "Shuffles",
        Conversion = "Conversions",
        Storage = "Loads and stores",
        Pointer = "Results in global and local memory",
    }
}

/// How the type of an argument or result follows from the type that a check names.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Same,
    /// The integer of the same size.
    Signed,
    Unsigned,
    /// The integer of twice the size.
    Wider,
    /// `int` for a scalar, and the signed integer of the same size for a vector.
    Answer,
    Fixed(Depth),
}

/// An argument or a result.
#[derive(Clone, Copy)]
pub struct Operand {
    pub kind: Kind,
    /// Its lanes, if they are not those that the check names.
    pub lanes: Option<usize>,
}

impl Operand {
    pub const SAME: Operand = Operand::of(Kind::Same);
    pub const SCALAR: Operand = Operand::SAME.with_lanes(1);
    pub const INT: Operand = Operand::of(Kind::Fixed(I32));

    pub const fn of(kind: Kind) -> Self {
        Operand { kind, lanes: None }
    }

    pub const fn with_lanes(self, lanes: usize) -> Self {
        Operand { lanes: Some(lanes), ..self }
    }
}

/// What the arguments are drawn from.
#[derive(Clone, Copy, PartialEq)]
pub enum Draw {
    Numbers,
    /// The function only moves them, so a few will do.
    Bits,
    /// Vectors in which no lane, one lane, all but one or all have their top bit set.
    TopBits,
}

type Reference = Box<dyn Fn(&Call) -> Truth + Send + Sync>;
/// Gives the limit for a call and its true value.
type Bound = Box<dyn Fn(&Call, f64) -> Limit + Send + Sync>;

pub struct Function {
    /// Unique. A function with several forms or results has a row for each, such as `frexp_exponent`.
    pub name: String,
    /// The name in the specification.
    pub builtin: String,
    pub family: Family,
    pub types: &'static [Depth],
    pub widths: &'static [usize],
    pub arguments: Vec<Operand>,
    pub result: Operand,
    /// OpenCL C: statements, and then the result as an expression. `source.rs` says what it can use.
    pub code: String,
    /// Each lane of the result depends on the arguments' lane of the same number only.
    pub is_lanewise: bool,

    pub reference: Reference,
    /// The true value to more bits than an `f64` has, for checks of doubles.
    pub refinement: Option<fn(&Call) -> Wide>,
    pub is_defined: Box<dyn Fn(&Call) -> bool + Send + Sync>,
    /// Whether the specification prescribes this call's result, with its sign, so that no bound applies.
    pub is_prescribed: fn(&Call) -> bool,
    pub bound: Bound,
    /// For f32 under relaxed math, if the specification has another.
    pub relaxed_bound: Option<fn(&Call, f64) -> Limit>,
    /// If absent, the device's own.
    pub rounding: Option<Rounding>,

    pub draw: Draw,
    /// Draws arguments from where the function does its work. Nearly all must be defined.
    pub focus: Option<fn(&mut Random) -> [f64; 3]>,
    /// First arguments at which implementations change their method, or results overflow.
    pub landmarks: &'static [f64],
}

impl Function {
    /// A function of `arity` floats, whose result must be exact or correctly rounded.
    pub fn new<T: Into<Truth>>(
        name: &str,
        arity: usize,
        reference: impl Fn(&Call) -> T + Send + Sync + 'static,
    ) -> Self {
        Function {
            name: name.into(),
            builtin: name.into(),
            family: Family::Exact,
            types: FLOATS,
            widths: ALL_WIDTHS,
            arguments: vec![Operand::SAME; arity],
            result: Operand::SAME,
            code: format!("{name}({})", ["x", "y", "z"][..arity].join(", ")),
            is_lanewise: true,
            reference: Box::new(move |call| reference(call).into()),
            refinement: None,
            is_defined: Box::new(|_| true),
            is_prescribed: |_| true,
            bound: Box::new(|_, _| Limit::Rounded),
            relaxed_bound: None,
            rounding: None,
            draw: Draw::Numbers,
            focus: None,
            landmarks: &[],
        }
    }

    pub fn unary(name: &str, reference: fn(f64) -> f64) -> Self {
        Self::new(name, 1, move |call| reference(call.x()))
    }

    pub fn binary(name: &str, reference: fn(f64, f64) -> f64) -> Self {
        Self::new(name, 2, move |call| reference(call.x(), call.y()))
    }

    /// Whether compilers have reason to treat a call differently if they know its last argument.
    pub fn has_last_worth_knowing(&self) -> bool {
        self.arguments.len() == 2
            && self.is_lanewise
            && (self.family < Family::Relational || self.family == Family::Integer)
    }

    /// Makes this a further form of its function, whose name gets `suffix`.
    pub fn form(self, suffix: &str) -> Self {
        Function { name: format!("{}_{suffix}", self.name), ..self }
    }

    pub fn code(self, code: impl Into<String>) -> Self {
        Function { code: code.into(), ..self }
    }

    pub fn types(self, types: &'static [Depth]) -> Self {
        Function { types, ..self }
    }

    pub fn widths(self, widths: &'static [usize]) -> Self {
        Function { widths, ..self }
    }

    pub fn takes(self, arguments: &[Operand]) -> Self {
        Function { arguments: arguments.into(), ..self }
    }

    pub fn gives(self, result: Operand) -> Self {
        Function { result, ..self }
    }

    pub fn across_lanes(self) -> Self {
        Function { is_lanewise: false, ..self }
    }

    pub fn refined(self, refinement: fn(&Call) -> Wide) -> Self {
        Function { refinement: Some(refinement), ..self }
    }

    pub fn defined_if(self, is_defined: impl Fn(&Call) -> bool + Send + Sync + 'static) -> Self {
        Function { is_defined: Box::new(is_defined), ..self }
    }

    pub fn prescribed_if(self, is_prescribed: fn(&Call) -> bool) -> Self {
        Function { is_prescribed, ..self }
    }

    /// Lets the result err, except where an argument is zero or infinite: C99 prescribes those results.
    pub fn bound(self, bound: impl Fn(&Call, f64) -> Limit + Send + Sync + 'static) -> Self {
        Function { bound: Box::new(bound), is_prescribed: |call| call.has_special_argument(), ..self }
    }

    /// The specification's bounds in ulp: for f32 in the full and the embedded profile, for f64, and for f16 in
    /// the full and the embedded profile. 0.5 stands for "correctly rounded".
    pub fn ulps(self, single: [f64; 2], double: f64, half: [f64; 2]) -> Self {
        self.bound(move |call, _| Limit::from_table(call, single, double, half))
    }

    pub fn relaxed(self, bound: fn(&Call, f64) -> Limit) -> Self {
        Function { relaxed_bound: Some(bound), ..self }
    }

    pub fn rounding(self, rounding: Option<Rounding>) -> Self {
        Function { rounding, ..self }
    }

    pub fn draw(self, draw: Draw) -> Self {
        Function { draw, ..self }
    }

    pub fn focus(self, focus: fn(&mut Random) -> [f64; 3]) -> Self {
        Function { focus: Some(focus), ..self }
    }

    pub fn landmarks(self, landmarks: &'static [f64]) -> Self {
        Function { landmarks, ..self }
    }
}
