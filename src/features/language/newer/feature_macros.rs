//! `feature_macros`: the compiler defines a feature's macro exactly if the device lists the feature.

use crate::features::language::table::{Table, Tables};
use crate::pixels::Depth;
use crate::plan::{Skip, args};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

/// Those of OpenCL C 3.0, without their prefix.
const FEATURES: [&str; 15] = [
    "3d_image_writes",
    "atomic_order_acq_rel",
    "atomic_order_seq_cst",
    "atomic_scope_device",
    "atomic_scope_all_devices",
    "device_enqueue",
    "generic_address_space",
    "fp64",
    "images",
    "int64",
    "pipes",
    "program_scope_global_variables",
    "read_write_images",
    "subgroups",
    "work_group_collective_functions",
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NoParams {}

pub fn prepare(request: &mut Request) -> Prepared {
    request.params::<NoParams>()?;
    let names = FEATURES.map(|feature| format!("__opencl_c_{feature}"));
    let mut dst = Table::new("dst", 1, Depth::I32);
    let mut source = String::from("kernel void feature_macros(global const int *listed, global int *dst) {\n");
    for (index, name) in names.iter().enumerate() {
        dst.row(format!("defined({name}), less 1 if the device lists it"), |_| 0);
        source +=
            &format!("    dst[{index}] = -listed[{index}];\n#ifdef {name}\n    dst[{index}] += {name};\n#endif\n");
    }
    source += "}\n";
    Tables::task(vec![dst], move |builder, tables| {
        if !builder.device.compiles([3, 0]) {
            return Err(Skip::optional("the device has no OpenCL C 3.0"));
        }
        let program = builder.user_program("the feature macros", source.as_str().into(), "-cl-std=CL3.0");
        let listed = names.each_ref().map(|name| i32::from(builder.device.has_c_feature(name)));
        let args = args![builder.constant("listed", &listed), tables[0].output(builder)];
        builder.launch(program, "feature_macros", &[1], &[1], args);
        Ok(())
    })
}
