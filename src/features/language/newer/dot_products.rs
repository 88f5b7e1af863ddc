//! `dot_products`: the dot products of four bytes, with and without a saturating sum.

use crate::features::language::table::{Table, Tables, noise};
use crate::pixels::Depth;
use crate::plan::{args, defines};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

const ITEMS: usize = 64;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    /// The bytes come in a `uint`, and not in a vector.
    packed: bool,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { packed } = request.params()?;
    let mut src = Table::new("src", ITEMS, Depth::U32);
    (0..3).for_each(|operand| src.row("operand", |item| word(operand, item).into()));
    let mut dst = Table::new("dst", ITEMS, Depth::U32);
    for signs in ["uu", "ss", "us", "su"] {
        let sum_type = if signs == "uu" { Depth::U32 } else { Depth::I32 };
        let ending = if packed { format!("_4x8packed_{signs}_{}", sum_type.cl_type()) } else { format!(" ({signs})") };
        let [least, greatest] = sum_type.integer_range();
        dst.row(format!("dot{ending}"), |item| product(signs, item));
        dst.row(format!("dot_acc_sat{ending}"), |item| {
            (product(signs, item) + sum_type.integer(word(2, item).into())).clamp(least, greatest)
        });
    }
    Tables::task(vec![dst], move |builder, tables| {
        let feature = format!("__opencl_c_integer_dot_product_input_4x8bit{}", if packed { "_packed" } else { "" });
        let options = defines!(PACKED = u8::from(packed));
        let program = builder.newer_program("blocks/newer/dot_products.cl", &options, &[&feature])?;
        let args = args![src.input(builder), tables[0].output(builder)];
        builder.launch(program, "dot_products", &[ITEMS], &[1], args);
        Ok(())
    })
}

/// The third operand is what the product is added to. It mostly lies near an end of `int` or of `uint`.
fn word(operand: u64, item: usize) -> u32 {
    let noise = noise(Depth::U32, 32, operand, item) as u32;
    match (operand, item % 4) {
        (2, 0) => u32::MAX - noise % 4096,
        (2, 1) => (1 << 31) - 1 - noise % 4096,
        (2, 2) => (1 << 31) + noise % 4096,
        _ => noise,
    }
}

fn product(signs: &str, item: usize) -> i128 {
    let lanes = |operand: usize| {
        let depth = if signs.as_bytes()[operand] == b's' { Depth::I8 } else { Depth::U8 };
        word(operand as u64, item).to_le_bytes().map(|byte| depth.integer(byte.into()))
    };
    lanes(0).into_iter().zip(lanes(1)).map(|(a, b)| a * b).sum()
}
