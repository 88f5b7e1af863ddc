//! `spirv_constants`: a module in each version of SPIR-V from 1.1 on, with and without values for its specialisation constants.

use crate::features::language::table::{Table, Tables};
use crate::pixels::Depth;
use crate::plan::{Module, Skip, args};
use crate::problem::require;
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

const FILE: &str = "blocks/newer/spirv_constants.cl";

struct Constant {
    cl_type: &'static str,
    bytes: usize,
    /// The bits that the module gives it, and those that the host does.
    default: u32,
    given: Option<u32>,
}

/// Their ids count from 1.
const CONSTANTS: [Constant; 6] = [
    Constant { cl_type: "int", bytes: 4, default: 7, given: Some(0x8765_4321) },
    Constant { cl_type: "uchar", bytes: 1, default: 8, given: Some(200) },
    Constant { cl_type: "ushort", bytes: 2, default: 9, given: Some(60_000) },
    Constant { cl_type: "float", bytes: 4, default: 1.5f32.to_bits(), given: Some((-0.1f32).to_bits()) },
    Constant { cl_type: "bool", bytes: 1, default: 0, given: Some(1) },
    Constant { cl_type: "int", bytes: 4, default: 11, given: None },
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    /// The minor version of SPIR-V 1.
    minor: u32,
    #[serde(default)]
    specialised: bool,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { minor, specialised } = request.params()?;
    require!((1..=6).contains(&minor), "params.minor", "`minor` must be 1 to 6");
    let given = move |constant: &Constant| constant.given.filter(|_| specialised);
    let mut dst = Table::new("dst", 1, Depth::U32);
    for (constant, id) in CONSTANTS.iter().zip(1..) {
        let name = format!("the bits of the {} constant {id}", constant.cl_type);
        dst.row(name, |_| given(constant).unwrap_or(constant.default).into());
    }
    Tables::task(vec![dst], move |builder, tables| {
        builder.device.needs_spirv([1, minor])?;
        if specialised && !builder.device.has_opencl([2, 2]) {
            return Err(Skip::optional("specialisation constants came with OpenCL 2.2"));
        }
        let module = Module::of_builtin(FILE, "", builder.device.address_bits);
        let mut module =
            module.ok_or(Skip::shortfall("addresses have neither 32 nor 64 bits"))?.with_version([1, minor]);
        for (constant, id) in CONSTANTS.iter().zip(1..) {
            module.constants.extend(given(constant).map(|bits| (id, bits.to_le_bytes()[..constant.bytes].to_vec())));
        }
        let program = builder.module_program(FILE, Some(module), "");
        let dst = tables[0].output(builder);
        builder.launch(program, "spirv_constants", &[1], &[1], args![dst]);
        Ok(())
    })
}
