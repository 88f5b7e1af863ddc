//! `bit_functions`: `ctz`, and the functions of `cl_khr_extended_bit_ops`, on every integer type and vector width.

use crate::features::language::needs_extension;
use crate::features::language::table::{Table, Tables, noise};
use crate::names::named_enum;
use crate::pixels::Depth;
use crate::plan::{args, defines};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

/// A multiple of every vector's width.
const VALUES: usize = 192;
const LANES: [usize; 6] = [1, 2, 3, 4, 8, 16];

named_enum! {
    enum Function as "function" {
        Ctz = "ctz", BitReverse = "bit_reverse", Insert = "bitfield_insert",
        ExtractSigned = "bitfield_extract_signed", ExtractUnsigned = "bitfield_extract_unsigned",
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    function: Function,
    #[serde(rename = "type")]
    depth: Depth,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let params: Params = request.params()?;
    let Params { function, depth } = params;
    require!(!depth.is_float(), "params.type", "`type` must be an integer type");
    let mut src = Table::new("src", VALUES, depth);
    src.row("values", |index| params.value(index).into());
    let mut dst = Table::new("dst", VALUES, depth);
    for lanes in LANES {
        let width = if lanes == 1 { String::new() } else { lanes.to_string() };
        dst.row(format!("{function}({}{width})", depth.cl_type()), |index| params.result(index, index / lanes));
    }
    Tables::task(vec![dst], move |builder, tables| {
        let options =
            defines!(INT64 = u8::from(builder.device.has_int64())) + &format!(" -D CLC_{function}").to_uppercase();
        let program = builder.newer_program("blocks/newer/bit_functions.cl", &options, &[])?;
        if function != Function::Ctz {
            needs_extension(builder.device, "cl_khr_extended_bit_ops")?;
        }
        super::needs_type(builder, depth)?;
        let args = args![src.input(builder), tables[0].output(builder)];
        builder.launch(program, &format!("bits_of_{}", depth.cl_type()), &[VALUES], &[1], args);
        Ok(())
    })
}

impl Params {
    /// Zero, each single bit, and then noise with each number of zeros at its end.
    fn value(self, index: usize) -> u64 {
        let bits = self.depth.bits() as usize;
        let value = match index {
            0 => 0,
            _ if index <= bits => 1 << (index - 1),
            _ => (noise(Depth::U64, 62, 1, index) | 1) << (index % bits),
        };
        self.depth.wrap(value)
    }

    /// `item` is the work-item that has the value in a lane. Its id chooses the field, as in the kernel.
    fn result(self, index: usize, item: usize) -> i128 {
        let bits = self.depth.bits() as usize;
        let value = self.value(index);
        let offset = item * 5 % bits;
        let count = (item * 7 + bits) % (bits - offset + 1);
        let mask = (1i128 << count) - 1;
        let field = (i128::from(value) >> offset) & mask;
        match self.function {
            Function::Ctz => value.trailing_zeros().min(bits as u32).into(),
            Function::BitReverse => (value.reverse_bits() >> (64 - bits)).into(),
            Function::Insert => (i128::from(value) & !(mask << offset)) | ((i128::from(!value) & mask) << offset),
            Function::ExtractSigned if field > mask / 2 => field - mask - 1,
            Function::ExtractSigned | Function::ExtractUnsigned => field,
        }
    }
}
