//! Any function of the API, by its name and with its operands as data, and what a query must answer.

use super::{Action, CallbackId, Handle, Place};
use serde::{Deserialize, Serialize};

/// A call that needs no [`super::Call`] of its own, because only a few blocks make it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Direct {
    pub function: String,
    pub operands: Vec<Operand>,
    /// The name for what it returns. Without one it returns its status, or nothing.
    pub makes: Option<Handle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operand {
    Number(u64),
    Constant(Constant),
    Null,
    Handle(Handle),
    /// An address in host memory.
    Host(Place),
    /// The unsigned number of so many bytes that host memory holds.
    Stored(Place, usize),
    /// A number that is so much greater, or an address that is so many bytes further.
    Plus(Box<Operand>, usize),
    // The driver gets the address of the rest.
    Text(String),
    Bytes(Vec<u8>),
    /// An array of handles, addresses or `size_t`.
    List(Vec<Operand>),
    /// An array of `cl_ulong`.
    Properties(Vec<Operand>),
    /// An array in which the function returns these handles. Their ids follow each other.
    Out(Vec<Handle>),
    /// Where a function that makes something puts its status.
    Status,
    Routine(Routine),
    /// The `user_data` of a routine, which must be called exactly once. The routine of an event must get this
    /// status, or any error if it is negative.
    Callback {
        id: CallbackId,
        action: Option<Action>,
        status: i32,
    },
}

/// A value, and how C writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constant {
    pub name: String,
    pub value: i64,
}

/// The [`Constant`] of a name in `cl.h`, or of several joined by `|`.
macro_rules! constant {
    ($first:ident $(| $further:ident)*) => {
        $crate::plan::calls::Constant {
            name: concat!(stringify!($first) $(, " | ", stringify!($further))*).into(),
            value: (cl3::ext::$first $(| cl3::ext::$further)*) as i64,
        }
    };
}
pub(crate) use constant;

/// A function of ours that the driver calls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Routine {
    OnEvent,
    /// It gets one handle: that of a program that was built, or of an object that is being destroyed.
    OnObject,
    OnSvmFree,
    /// A native kernel. Its arguments are a buffer and its size, and it adds 1 to each byte.
    AddOne,
}

/// A call of a `clGet...Info` function. It is made for the size of the answer, and then with room for just that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub function: String,
    /// Those before the size of the answer.
    pub operands: Vec<Operand>,
    /// Such as "CL_MEM_SIZE of a sub-buffer".
    pub about: String,
    pub answer: Answer,
    /// Where the first 8 bytes of the answer are kept for later rules, filled up with zeros.
    pub keep: Option<Place>,
    /// Whether it is asked until it is right, for up to [`super::Rule::PATIENCE_SECONDS`].
    pub may_lag: bool,
}

/// `bytes` is the size of one value. Values are compared as unsigned numbers of that size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// Just these, which may be none.
    Values {
        bytes: usize,
        values: Vec<Operand>,
    },
    Between {
        bytes: usize,
        least: Operand,
        most: Operand,
    },
    /// One value, in which these bits are set.
    HasBits {
        bytes: usize,
        bits: Constant,
    },
    /// At least so many values.
    Array {
        bytes: usize,
        fewest: usize,
    },
    Text(String),
    /// Text that fits one of these patterns, in which `*` stands for anything.
    Like(Vec<String>),
}

impl Direct {
    pub fn has_status_operand(&self) -> bool {
        self.operands.contains(&Operand::Status)
    }
}

impl Operand {
    pub fn is_address(&self) -> bool {
        match self {
            Operand::Number(_) | Operand::Constant(_) | Operand::Stored(..) => false,
            Operand::Plus(operand, _) => operand.is_address(),
            _ => true,
        }
    }

    pub fn plus(self, amount: usize) -> Operand {
        Operand::Plus(Box::new(self), amount)
    }
}

macro_rules! into_operand {
    ($($value:ident: $type:ty => $operand:expr,)+) => {$(
        impl From<$type> for Operand {
            fn from($value: $type) -> Operand {
                $operand
            }
        }
    )+};
}

into_operand! {
    number: usize => Operand::Number(number as u64),
    constant: Constant => Operand::Constant(constant),
    handle: Handle => Operand::Handle(handle),
    place: Place => Operand::Host(place),
    text: &str => Operand::Text(text.into()),
    routine: Routine => Operand::Routine(routine),
}

/// A list of operands, from anything that converts to one.
macro_rules! operands {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::plan::calls::Operand::from($value)),*]
    };
}
pub(crate) use operands;
