use super::{Aperture, Params};
use crate::ops::tuning::{Strips, Tuning, fitting_group, local_budget};
use crate::pixels::Border;
use crate::plan::{Arg, Builder, Surface, args, defines};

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
    tuning: Tuning,
) -> String {
    let is_aligned =
        src.is_aligned(4 * src.shape().depth.bytes()) && outputs.iter().all(|output| output.is_aligned(16));
    let whole = is_aligned && src.shape().width.is_multiple_of(4 * fours);
    let own =
        defines!(FOURS = fours, WHOLE = u8::from(whole), ZERO_BORDER = u8::from(params.border == Border::Constant));
    let long = if tuning == Tuning::Gpu && !strips.unrolled { " -D CLC_LONG_GPU_STRIPS" } else { "" };
    tap_defines(params.aperture, src) + &own + &strips.defines() + long
}

/// One pass from a source to its two derivatives.
#[derive(Clone, Copy)]
pub struct Pass {
    pub params: Params,
    pub src: Surface,
    pub dx: Surface,
    pub dy: Surface,
}

impl Pass {
    fn args(self) -> Vec<Arg> {
        let Pass { params, src, dx, dy } = self;
        args![src.extended(params.isolated, params.border), dx, dy, src.size(), params.scale as f32]
    }

    /// `plain` and `tiled` share a program, unless the device is too small for the usual tile.
    fn program(self, builder: &mut Builder, [tile_width, tile_height]: [usize; 2]) -> usize {
        let tile = defines!(TILE_WIDTH = tile_width, TILE_HEIGHT = tile_height);
        builder.program("gradient/sobel.cl", &(tap_defines(self.params.aperture, self.src) + &tile))
    }

    pub fn plain(self, builder: &mut Builder) {
        let program = self.program(builder, self.fitting_tile(builder));
        builder.launch_grid(program, "sobel_plain", self.src.size(), self.args());
    }

    pub fn tiled(self, builder: &mut Builder) {
        let tile = self.fitting_tile(builder);
        let program = self.program(builder, tile);
        builder.launch(program, "sobel_tiled", &self.src.size(), &tile, self.args());
    }

    fn fitting_tile(self, builder: &Builder) -> [usize; 2] {
        let halo = 2 * self.params.aperture.radius();
        let fits = |side: &usize| (side + halo).pow(2) * size_of::<f32>() <= local_budget(builder);
        let side = [16, 8, 4].into_iter().find(fits).unwrap_or(1);
        fitting_group(builder, "sobel_tiled", [side, side])
    }

    pub fn fast(self, builder: &mut Builder, tuning: Tuning) {
        let [width, height] = self.src.size();
        let strips = match (tuning, self.params.aperture.radius()) {
            (Tuning::Gpu, 1) => Strips { rows: 4, group: [128, 1], unrolled: true },
            (Tuning::Gpu, _) => Strips { rows: 32, group: [128, 1], unrolled: false },
            (Tuning::Cpu, radius) => Strips { rows: 8 * radius, group: [16, 1], unrolled: false },
        };
        let defines = strip_defines(self.params, self.src, &[self.dx, self.dy], strips, 1, tuning);
        let program = builder.program("gradient/sobel_fast.cl", &defines);
        strips.launch(builder, program, "sobel_fast", [width.div_ceil(4), height], self.args());
    }
}
