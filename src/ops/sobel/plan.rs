use super::{Aperture, Params};
use crate::ops::tuning::{Strips, has_gpu_shape};
use crate::pixels::Border;
use crate::plan::{Builder, Surface, args, defines};

/// What taps.h needs.
fn tap_defines(aperture: Aperture, src: Surface) -> String {
    let number = if aperture == Aperture::Scharr { 0 } else { 2 * aperture.radius() + 1 };
    defines!(APERTURE = number, SRC = src.shape().depth.cl_type(), FLOAT_SRC = u8::from(src.shape().depth.is_float()))
}

/// What strip.h needs.
pub fn strip_defines(
    params: Params,
    src: Surface,
    outputs: &[Surface],
    strips: Strips,
    fours: usize,
    is_gpu: bool,
) -> String {
    let is_aligned =
        src.is_aligned(4 * src.shape().depth.bytes()) && outputs.iter().all(|output| output.is_aligned(16));
    let whole = is_aligned && src.shape().width.is_multiple_of(4 * fours);
    let own =
        defines!(FOURS = fours, WHOLE = u8::from(whole), ZERO_BORDER = u8::from(params.border == Border::Constant));
    let long = if is_gpu && !strips.unrolled { " -D CLC_LONG_GPU_STRIPS" } else { "" };
    tap_defines(params.aperture, src) + &own + &strips.defines() + long
}

pub fn plan(params: Params, variant: &str, builder: &mut Builder, [src, dx, dy]: [Surface; 3]) {
    let size @ [width, height] = src.size();
    let args = args![src.extended(params.isolated, params.border), dx, dy, size, params.scale as f32];
    if variant.starts_with("fast") {
        let is_gpu = has_gpu_shape(variant, builder);
        let strips = match (is_gpu, params.aperture.radius()) {
            (true, 1) => Strips { rows: 4, group: [128, 1], unrolled: true },
            (true, _) => Strips { rows: 32, group: [128, 1], unrolled: false },
            (false, radius) => Strips { rows: 8 * radius, group: [16, 1], unrolled: false },
        };
        let program =
            builder.program("gradient/sobel_fast.cl", &strip_defines(params, src, &[dx, dy], strips, 1, is_gpu));
        return strips.launch(builder, program, "sobel_fast", [width.div_ceil(4), height], args);
    }
    let program = builder.program("gradient/sobel.cl", &tap_defines(params.aperture, src));
    match variant {
        "plain" => builder.launch_grid(program, "sobel_plain", size, args),
        _ => builder.launch(program, "sobel_tiled", &size, &[16, 16], args),
    }
}
