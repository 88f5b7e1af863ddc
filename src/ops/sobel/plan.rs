use super::{Aperture, Params};
use crate::ops::tuning::{Strips, Tuning, fitting_group, local_budget};
use crate::pixels::Border;
use crate::plan::{Arg, Builder, Surface, args, defines};

/// What taps.h needs.
fn tap_defines(aperture: Aperture, src: Surface) -> String {
    let number = if aperture == Aperture::Scharr { 0 } else { 2 * aperture.radius() + 1 };
    defines!(APERTURE = number, SRC = src.shape().depth.cl_type(), FLOAT_SRC = u8::from(src.shape().depth.is_float()))
}

/// How an item of strip.h walks.
#[derive(Clone, Copy)]
pub struct Walk {
    pub strips: Strips,
    /// The item's runs of four columns.
    pub fours: usize,
    /// All rows are made of whole, aligned items.
    pub is_whole: bool,
    pub is_long_on_gpu: bool,
}

impl Walk {
    pub fn fitting(src: Surface, outputs: &[Surface], strips: Strips, fours: usize, tuning: Tuning) -> Self {
        let is_aligned =
            src.is_aligned(4 * src.shape().depth.bytes()) && outputs.iter().all(|output| output.is_aligned(16));
        let is_whole = is_aligned && src.shape().width.is_multiple_of(4 * fours);
        Walk { strips, fours, is_whole, is_long_on_gpu: tuning == Tuning::Gpu && !strips.unrolled }
    }

    pub fn defines(self, params: Params, src: Surface) -> String {
        let zero_border = u8::from(params.border == Border::Constant);
        let own = defines!(FOURS = self.fours, WHOLE = u8::from(self.is_whole), ZERO_BORDER = zero_border);
        let long = if self.is_long_on_gpu { " -D CLC_LONG_GPU_STRIPS" } else { "" };
        tap_defines(params.aperture, src) + &own + &self.strips.defines() + long
    }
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
        let defines = Walk::fitting(self.src, &[self.dx, self.dy], strips, 1, tuning).defines(self.params, self.src);
        let program = builder.program("gradient/sobel_fast.cl", &defines);
        strips.launch(builder, program, "sobel_fast", [width.div_ceil(4), height], self.args());
    }
}
