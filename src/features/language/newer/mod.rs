//! Building blocks for what OpenCL 2.0 and later added. Each runs only on a device that claims its feature.
//! docs/reference/language-features.md says what each demands.

mod atomic_order;
mod atomics;
mod bit_functions;
mod dot_products;
mod feature_macros;
mod generic_space;
mod linear_ids;
mod program_variables;
mod range;
mod read_write_image;
mod shared_memory;
mod spirv_constants;
mod work_group;

use crate::pixels::Depth;
use crate::plan::{Builder, DeviceInfo, Skip};
use crate::task::Definition;

pub const DEFINITIONS: [Definition; 12] = [
    Definition::new("c11_atomics", &[], atomics::prepare),
    Definition::new("c11_order", &[], atomic_order::prepare),
    Definition::new("work_group", &[], work_group::prepare),
    Definition::new("linear_ids", &[], linear_ids::prepare),
    Definition::new("generic_space", &[], generic_space::prepare),
    Definition::new("program_variables", &[], program_variables::prepare),
    Definition::new("read_write_image", &[], read_write_image::prepare),
    Definition::new("bit_functions", &[], bit_functions::prepare),
    Definition::new("dot_products", &[], dot_products::prepare),
    Definition::new("feature_macros", &[], feature_macros::prepare),
    Definition::new("shared_memory", &[], shared_memory::prepare),
    Definition::new("spirv_constants", &[], spirv_constants::prepare),
];

const GENERIC_SPACE: &str = "__opencl_c_generic_address_space";
const PROGRAM_VARIABLES: &str = "__opencl_c_program_scope_global_variables";

/// The version of OpenCL C in which the device takes groups that are not uniform.
pub fn non_uniform_c(device: &DeviceInfo) -> Result<[u32; 2], Skip> {
    device.newer_c().filter(|_| device.non_uniform_groups).ok_or(Skip::lacking("non_uniform_groups"))
}

/// For a kernel that computes in this type.
fn needs_type(builder: &Builder, depth: Depth) -> Result<(), Skip> {
    match depth {
        Depth::F16 => super::needs_extension(builder.device, "cl_khr_fp16"),
        Depth::F64 => builder.needs_fp64_for(&[depth]),
        _ => super::needs_bits_of(builder.device, depth),
    }
}
