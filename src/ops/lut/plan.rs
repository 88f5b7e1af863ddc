use super::Lut;
use crate::ops::tuning::has_gpu_shape;
use crate::plan::{Builder, args, defines};

pub fn plan(&Lut { src: shape, table: table_shape }: &Lut, variant: &str, builder: &mut Builder) {
    let (src, table, dst) = (builder.input("src"), builder.input("table"), builder.output("dst"));
    let entry = defines!(ENTRY = table_shape.depth.cl_bits_type());
    // Half is left for the driver's own needs.
    let fits_locally = table_shape.bytes() as u64 <= builder.device.local_bytes / 2;
    let table_defines = |local: bool| {
        entry.clone()
            + &defines!(
                TABLE_CHANNELS = table_shape.channels,
                LOCAL_ENTRIES = if local { table_shape.len() } else { 0 }
            )
    };
    match variant {
        "plain" => {
            let program = builder.program("lut/plain.cl", &entry);
            let args = args![src, table, dst, dst.size(), shape.channels, table_shape.channels];
            builder.launch_grid(program, "lut_plain", dst.size(), args);
        }
        "local_table" => {
            let divides_rows = |lanes: &usize| shape.row_len().is_multiple_of(*lanes) && src.is_aligned(*lanes);
            let lanes = match table_shape.channels {
                1 => [4, 2].into_iter().find(divides_rows).unwrap_or(1),
                channels => channels,
            };
            let program =
                builder.program("lut/local_table.cl", &(table_defines(fits_locally) + &defines!(LANES = lanes)));
            let columns = shape.row_len() / lanes;
            let args = args![src, table, dst, [columns, shape.height]];
            builder.launch_grid(program, "lut_local_table", [columns, shape.height.div_ceil(4)], args);
        }
        _ => {
            let on_gpu = has_gpu_shape(variant, builder);
            let group = if on_gpu { [256, 1] } else { [16, 16] };
            let aligned = defines!(ALIGNED = u8::from(src.is_aligned(16) && dst.is_aligned(16)));
            let program = builder.program("lut/fast.cl", &(table_defines(on_gpu && fits_locally) + &aligned));
            let args = args![src, table, dst, [shape.row_len(), shape.height]];
            builder.launch_near(program, "lut_fast", [shape.row_len().div_ceil(16), shape.height], group, args);
        }
    }
}
