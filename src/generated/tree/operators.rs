//! What a node of an expression can do.

use super::{FunctionId, VariableId};
use crate::pixels::Rounding;
use strum::IntoStaticStr;

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Integer(i128),
    Float(f64),
    Sampler(Sampling),
    Variable(VariableId),
    /// Of an array or a pointer.
    Index,
    Member(usize),
    Dereference,
    Address,
    /// An array or a pointer, plus an integer.
    Offset,
    Swizzle(Swizzle),
    /// A vector from its parts.
    Compose,
    /// The initialiser of an array, struct or union. What it leaves out is zero.
    List,
    Unary(Unary),
    Binary(Binary),
    Conditional,
    Comma,
    Assign(Option<Binary>),
    Increment {
        by: i8,
        is_prefix: bool,
    },
    /// Of a pointer to another, or of a scalar to a scalar or to every lane of a vector.
    Cast,
    Convert {
        saturates: bool,
        rounding: Option<Rounding>,
    },
    Reinterpret,
    BuiltIn(BuiltIn),
    WorkItem(Query, usize),
    Call(FunctionId),
    /// `vloadN(offset, pointer)`, or `vload_halfN` if floats come from halves.
    Load,
    /// `vstoreN(value, offset, pointer)`, or `vstore_halfN` if floats become halves.
    Store(Option<Rounding>),
    /// Takes the image, perhaps a sampler, and the coordinates.
    ReadImage,
    WriteImage,
    ImageSize(usize),
    /// Takes a pointer, and for most an amount.
    Atomic(Atomic, AtomicRoute),
    Collective(Collective),
    /// `async_work_group_strided_copy(to, from, count, stride)` and the wait for it.
    AsyncCopy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Unary {
    #[strum(serialize = "-")]
    Negate,
    #[strum(serialize = "~")]
    Invert,
    #[strum(serialize = "!")]
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Binary {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
    #[strum(serialize = "%")]
    Remainder,
    #[strum(serialize = "<<")]
    ShiftLeft,
    #[strum(serialize = ">>")]
    ShiftRight,
    #[strum(serialize = "&")]
    And,
    #[strum(serialize = "|")]
    Or,
    #[strum(serialize = "^")]
    Xor,
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">")]
    Greater,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    Unequal,
    #[strum(serialize = "&&")]
    Both,
    #[strum(serialize = "||")]
    Either,
}

impl Binary {
    pub const COMPARISONS: [Binary; 6] =
        [Binary::Less, Binary::AtMost, Binary::Greater, Binary::AtLeast, Binary::Equal, Binary::Unequal];

    pub fn is_shift(self) -> bool {
        matches!(self, Binary::ShiftLeft | Binary::ShiftRight)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Binary::Both | Binary::Either)
    }

    pub fn gives_truth(self) -> bool {
        self.is_logical() || Binary::COMPARISONS.contains(&self)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Swizzle {
    pub lanes: Vec<usize>,
    /// Such as `xy`, `s01` or `lo`.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltIn {
    Abs,
    AbsDiff,
    AddSat,
    SubSat,
    Hadd,
    Rhadd,
    Min,
    Max,
    Clamp,
    Clz,
    Popcount,
    Rotate,
    MulHi,
    MadHi,
    MadSat,
    Upsample,
    Mul24,
    Mad24,
    Select,
    Bitselect,
    Any,
    All,
    Shuffle,
    Shuffle2,
    Fabs,
    Floor,
    Ceil,
    Trunc,
    Rint,
    Round,
    Fmin,
    Fmax,
    Fdim,
    Fmod,
    Fma,
    Mad,
    Mix,
    Dot,
    Copysign,
    Sign,
    Step,
    Ldexp,
    Sqrt,
    Isnan,
    Isinf,
    Isfinite,
    Isless,
    Isgreaterequal,
    Isnotequal,
    Isunordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case", prefix = "get_")]
pub enum Query {
    GlobalId,
    GlobalSize,
    GlobalOffset,
    LocalId,
    LocalSize,
    GroupId,
    NumGroups,
}

/// A sampler with the nearest filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "CLK_ADDRESS_")]
pub enum Sampling {
    None,
    ClampToEdge,
    Clamp,
    Repeat,
    MirroredRepeat,
}

impl Sampling {
    pub fn is_normalized(self) -> bool {
        matches!(self, Sampling::Repeat | Sampling::MirroredRepeat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Atomic {
    Add,
    Sub,
    Inc,
    Dec,
    Min,
    Max,
    And,
    Or,
    Xor,
    Xchg,
    Cmpxchg,
}

impl Atomic {
    /// Operations of one family give the same result in any order. An exchange has none.
    pub fn family(self) -> Option<Atomic> {
        match self {
            Atomic::Add | Atomic::Sub | Atomic::Inc | Atomic::Dec => Some(Atomic::Add),
            Atomic::Xchg | Atomic::Cmpxchg => None,
            other => Some(other),
        }
    }
}

/// Ways to the same value in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum AtomicRoute {
    Direct,
    /// A loop of `atomic_cmpxchg`.
    ExchangeLoop,
    /// One item of each sub-group brings in the result of `sub_group_reduce_*`.
    SubGroupReduce,
    /// The last item of each sub-group brings in the result of `sub_group_scan_inclusive_*`.
    SubGroupScan,
}

/// A function that all items of a group call together. The driver chooses the sub-groups, so each of their functions
/// is used in a way whose result does not depend on that choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Collective {
    WorkGroupReduceAdd,
    WorkGroupReduceMax,
    WorkGroupScanInclusiveAdd,
    WorkGroupScanExclusiveAdd,
    WorkGroupScanInclusiveMin,
    /// The inclusive sum less the exclusive one, which is the item's own value.
    SubGroupScans,
    /// The lesser of the sub-group's greatest value and the item's own.
    SubGroupMax,
    /// Each item in turn broadcasts its value, and keeps only its own.
    SubGroupBroadcast,
}

impl Collective {
    pub fn is_of_sub_groups(self) -> bool {
        matches!(self, Collective::SubGroupScans | Collective::SubGroupMax | Collective::SubGroupBroadcast)
    }
}
