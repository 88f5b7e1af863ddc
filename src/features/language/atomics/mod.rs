//! The atomic functions, on counters that many items share and on cells that one item owns.

pub mod cells;
pub mod counters;

use super::{Space, needs_extension};
use crate::names::named_enum;
use crate::pixels::{Depth, Image};
use crate::plan::{Builder, ProgramId, Skip, defines};

named_enum! {
    /// In the order of the kernel's constants.
    enum Function as "function" {
        Inc = "inc", Add = "add", Min = "min", Max = "max", Xor = "xor", Cmpxchg = "cmpxchg",
        Dec = "dec", Sub = "sub", And = "and", Or = "or", Xchg = "xchg", XchgFloat = "xchg_float",
    }
}

const WORDS: [Depth; 4] = [Depth::I32, Depth::U32, Depth::I64, Depth::U64];

impl Function {
    /// What becomes of `old`, before it wraps. `cmpxchg` is taken as the loop that adds.
    fn apply(self, old: i128, operand: i128) -> i128 {
        match self {
            Function::Inc => old + 1,
            Function::Dec => old - 1,
            Function::Add | Function::Cmpxchg => old + operand,
            Function::Sub => old - operand,
            Function::Min => old.min(operand),
            Function::Max => old.max(operand),
            Function::And => old & operand,
            Function::Or => old | operand,
            Function::Xor => old ^ operand,
            Function::Xchg | Function::XchgFloat => operand,
        }
    }

    /// Whether its `atom_` form belongs to the extended set, which is an extension of its own.
    fn is_extended(self) -> bool {
        matches!(self, Function::Min | Function::Max | Function::And | Function::Or | Function::Xor)
    }
}

/// The integer at `index`, with all of its bits.
fn integer(image: &Image, index: usize) -> i128 {
    image.shape().depth.integer(image.bits(index))
}

/// One atomic function on words of one type, in one memory space.
#[derive(Clone, Copy)]
struct Call {
    function: Function,
    space: Space,
    word: Depth,
    /// A 32-bit word gets the `atom_` functions of OpenCL 1.0's extensions, as a 64-bit word always does.
    old_names: bool,
}

impl Call {
    /// kernels/blocks/atomics.cl, for this type of word.
    fn program(self, builder: &mut Builder) -> Result<ProgramId, Skip> {
        let is_wide = self.word.bytes() == 8;
        let families: &[&str] = match (is_wide, self.old_names) {
            (true, _) => &["int64"],
            // One program holds the kernels of both spaces.
            (false, true) => &["global_int32", "local_int32"],
            (false, false) => &[],
        };
        let mut has_extended = true;
        for family in families {
            needs_extension(builder.device, &format!("cl_khr_{family}_base_atomics"))?;
            let extended = needs_extension(builder.device, &format!("cl_khr_{family}_extended_atomics"));
            has_extended &= extended.is_ok();
            if self.function.is_extended() {
                extended?;
            }
        }
        let options = defines!(
            WORD = self.word.cl_type(),
            BITS = self.word.cl_bits_type(),
            WIDE = u8::from(is_wide),
            ATOM = u8::from(!families.is_empty()),
            EXTENDED = u8::from(has_extended)
        );
        Ok(builder.program("blocks/atomics.cl", &options))
    }
}
