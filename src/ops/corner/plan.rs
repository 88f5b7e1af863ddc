use super::Corner;
use crate::ops::sobel;
use crate::ops::tuning::{Strips, has_gpu_shape};
use crate::plan::{Builder, Skip, args, defines};

pub const TILED_GROUP: usize = 256;
/// Beyond this the products no longer fit in registers.
pub const FAST_LARGEST_BLOCK: usize = 7;

pub fn plan(
    &Corner { gradient, block, harris_k, .. }: &Corner,
    variant: &str,
    builder: &mut Builder,
) -> Result<(), Skip> {
    let (src, dst) = (builder.input("src"), builder.output("dst"));
    let size @ [width, height] = dst.size();
    let (response, k) = (defines!(HARRIS = u8::from(harris_k.is_some())), harris_k.unwrap_or(0.0));
    if variant.starts_with("fast") {
        let is_gpu = has_gpu_shape(variant, builder);
        // Eight columns share more products, but only the smallest windows leave a GPU the registers for them.
        let is_wide = is_gpu && harris_k.is_some() && block <= 3 && gradient.aperture.radius() == 1;
        let (fours, rows) = if is_wide { (2, 24) } else { (1, 32) };
        let strips = Strips { rows, group: [if is_gpu { 128 } else { 16 }, 1], unrolled: false };
        let defines = sobel::plan::strip_defines(gradient, src, &[dst], strips, fours, is_gpu)
            + &response
            + &defines!(BLOCK = block);
        let program = builder.program("gradient/corner_fast.cl", &defines);
        let args = args![src.extended(gradient.isolated, gradient.border), dst, size, gradient.scale as f32, k];
        let columns = width.div_ceil(4 * fours);
        let rim_rows = (2 * (block - 1) * width.max(height)).div_ceil(columns);
        strips.launch(
            builder,
            program,
            "corner_fast",
            [columns, height + rim_rows * strips.rows],
            args![args, rim_rows],
        );
        return Ok(());
    }

    let (dx, dy) = (builder.tap("dx", dst.shape()), builder.tap("dy", dst.shape()));
    sobel::plan::plan(gradient, variant, builder, [src, dx, dy]);
    let program = builder.program("gradient/corner.cl", &response);
    let args = args![dx, dy, dst, size, gradient.border as i32, block, k];
    if variant == "plain" {
        builder.launch_grid(program, "corner_plain", size, args);
        return Ok(());
    }
    let group = builder.row_limit("corner_tiled").min(TILED_GROUP);
    if block > group {
        return Err(Skip::shortfall(format!("the block is {block} wide, and a work-group holds {group} columns")));
    }
    let items = [width.div_ceil(group - (block - 1)) * group, height.div_ceil(2)];
    builder.launch(program, "corner_tiled", &items, &[group, 1], args);
    Ok(())
}
