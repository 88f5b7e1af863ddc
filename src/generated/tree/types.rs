//! The types of OpenCL C, with their layout in memory.

use crate::pixels::Depth;
use std::sync::Arc;

/// In the order of rank, so that the common type of two promoted ones is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Scalar {
    Bool,
    Char,
    Uchar,
    Short,
    Ushort,
    Int,
    Uint,
    /// It has 32 or 64 bits, so only values that fit in 32 are defined.
    #[strum(serialize = "size_t")]
    Size,
    Long,
    Ulong,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub fn name(self) -> &'static str {
        self.into()
    }

    #[inline]
    pub fn depth(self) -> Depth {
        match self {
            Scalar::Bool | Scalar::Uchar => Depth::U8,
            Scalar::Char => Depth::I8,
            Scalar::Short => Depth::I16,
            Scalar::Ushort => Depth::U16,
            Scalar::Int => Depth::I32,
            Scalar::Uint => Depth::U32,
            Scalar::Long => Depth::I64,
            Scalar::Size | Scalar::Ulong => Depth::U64,
            Scalar::Half => Depth::F16,
            Scalar::Float => Depth::F32,
            Scalar::Double => Depth::F64,
        }
    }

    #[inline]
    pub fn bytes(self) -> usize {
        self.depth().bytes()
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.depth().bits()
    }

    #[inline]
    pub fn is_float(self) -> bool {
        self >= Scalar::Half
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        self.depth().is_signed()
    }

    pub fn integer(bytes: usize, is_signed: bool) -> Scalar {
        let signed = [Scalar::Char, Scalar::Short, Scalar::Int, Scalar::Long];
        let unsigned = [Scalar::Uchar, Scalar::Ushort, Scalar::Uint, Scalar::Ulong];
        (if is_signed { signed } else { unsigned })[bytes.ilog2() as usize]
    }

    pub fn signed(self) -> Scalar {
        Scalar::integer(self.bytes(), true)
    }

    pub fn unsigned(self) -> Scalar {
        Scalar::integer(self.bytes(), false)
    }

    pub fn promoted(self) -> Scalar {
        self.max(Scalar::Int)
    }

    pub fn times(self, lanes: usize) -> Numeric {
        Numeric { scalar: self, lanes }
    }
}

/// A scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeric {
    pub scalar: Scalar,
    pub lanes: usize,
}

pub const INT: Numeric = Numeric { scalar: Scalar::Int, lanes: 1 };
pub const UINT: Numeric = Numeric { scalar: Scalar::Uint, lanes: 1 };

impl Numeric {
    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    pub fn is_float(self) -> bool {
        self.scalar.is_float()
    }

    pub fn element(self) -> Numeric {
        self.scalar.times(1)
    }

    pub fn with(self, scalar: Scalar) -> Numeric {
        scalar.times(self.lanes)
    }

    /// A vector of three takes the room of four.
    pub fn bytes(self) -> usize {
        self.scalar.bytes() * self.lanes.next_power_of_two()
    }

    /// Vectors are never promoted.
    pub fn promoted(self) -> Numeric {
        if self.is_vector() { self } else { self.scalar.promoted().times(1) }
    }

    /// The type in which an operator works on the two.
    pub fn common(self, other: Numeric) -> Numeric {
        match (self.is_vector(), other.is_vector()) {
            (true, _) => self,
            (_, true) => other,
            _ => self.scalar.max(other.scalar).promoted().times(1),
        }
    }

    /// The type of a comparison of two such values.
    pub fn truth(self) -> Numeric {
        if self.is_vector() { self.with(self.scalar.signed()) } else { INT }
    }

    pub fn name(self) -> String {
        if self.is_vector() { format!("{}{}", self.scalar.name(), self.lanes) } else { self.scalar.name().into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Space {
    Private,
    Local,
    Global,
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    Struct,
    PackedStruct,
    Union,
}

/// A struct or a union.
#[derive(Debug, PartialEq)]
pub struct Record {
    pub name: &'static str,
    pub kind: RecordKind,
    pub members: Vec<Type>,
}

impl Record {
    fn alignment_of(&self, member: &Type) -> usize {
        if self.kind == RecordKind::PackedStruct { 1 } else { member.alignment() }
    }

    pub fn offset(&self, member: usize) -> usize {
        if member == 0 || self.kind == RecordKind::Union {
            return 0;
        }
        let end_of_previous = self.offset(member - 1) + self.members[member - 1].bytes();
        end_of_previous.next_multiple_of(self.alignment_of(&self.members[member]))
    }
}

/// An image object with four channels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageType {
    /// What a channel is stored as.
    pub stored: Scalar,
    /// A depth of 1 makes it a 2D image.
    pub size: [usize; 3],
    pub is_written: bool,
}

impl ImageType {
    /// What a kernel reads from it or writes to it.
    pub fn texel(self) -> Numeric {
        match self.stored {
            Scalar::Half | Scalar::Float => Scalar::Float.times(4),
            integer => Scalar::integer(4, integer.is_signed()).times(4),
        }
    }

    pub fn is_3d(self) -> bool {
        self.size[2] > 1
    }

    pub fn values(self) -> usize {
        4 * self.size.iter().product::<usize>()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Number(Numeric),
    Array(Arc<Type>, usize),
    Record(Arc<Record>),
    Pointer(Space, Arc<Type>),
    Image(ImageType),
    Sampler,
}

impl From<Numeric> for Type {
    fn from(numeric: Numeric) -> Type {
        Type::Number(numeric)
    }
}

impl Type {
    pub fn array(self, length: usize) -> Type {
        Type::Array(Arc::new(self), length)
    }

    pub fn pointer(self, space: Space) -> Type {
        Type::Pointer(space, Arc::new(self))
    }

    pub fn as_numeric(&self) -> Option<Numeric> {
        if let Type::Number(numeric) = self { Some(*numeric) } else { None }
    }

    /// Of an array or a pointer.
    pub fn element(&self) -> Option<&Type> {
        if let Type::Array(element, _) | Type::Pointer(_, element) = self { Some(element) } else { None }
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Type::Array(..) | Type::Record(_))
    }

    /// Pointers, images and samplers are held only in private variables, where no program can see their size.
    pub fn bytes(&self) -> usize {
        match self {
            Type::Void => 0,
            Type::Number(numeric) => numeric.bytes(),
            Type::Array(element, length) => element.bytes() * length,
            Type::Record(record) => {
                let ends = record.members.iter().enumerate().map(|(n, member)| record.offset(n) + member.bytes());
                ends.max().unwrap_or(0).next_multiple_of(self.alignment())
            }
            Type::Pointer(..) | Type::Image(_) | Type::Sampler => 8,
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Type::Array(element, _) => element.alignment(),
            Type::Record(record) => record.members.iter().map(|member| record.alignment_of(member)).max().unwrap_or(1),
            _ => self.bytes(),
        }
    }

    /// Visits the types that this one is made of, and then itself.
    pub fn visit(&self, visitor: &mut impl FnMut(&Type)) {
        if let Type::Record(record) = self {
            record.members.iter().for_each(|member| member.visit(visitor));
        } else if let Some(element) = self.element() {
            element.visit(visitor);
        }
        visitor(self);
    }
}
