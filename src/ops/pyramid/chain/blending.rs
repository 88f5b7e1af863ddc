//! The blender's steps. On buffers each is one launch, since at these sizes launches cost most.

use super::sides::SharedLaunch;
use super::{Chain, Plane, SideWork, texel_offset};
use crate::ops::pyramid::TEXEL_BYTES;
use crate::ops::pyramid::filter::Grid;
use crate::ops::tuning::Tuning;
use crate::plan::{Arg, args, defines};

/// One picture at a level below the top: its band comes from `fine`, from column `src_x` on, and `coarse`.
#[derive(Clone, Copy)]
pub struct Level {
    pub fine: Plane,
    pub src_x: i64,
    pub coarse: Plane,
    pub band: Plane,
}

/// How much of the first picture a blend takes.
pub enum Weights {
    /// A float for each column.
    Columns(Arg),
    Seam(Plane),
}

impl Chain<'_, '_> {
    fn weight_args(&mut self, weights: Weights) -> Vec<Arg> {
        match weights {
            Weights::Columns(mask) => vec![mask],
            Weights::Seam(mask) => {
                let shares = std::array::from_fn::<f32, 256, _>(|i| i as f32 / 255.0);
                args![self.packed(mask), self.builder.constant("shares", &shares)]
            }
        }
    }

    fn fine_args(&mut self, level: Level) -> Vec<Arg> {
        args![self.packed(level.fine), texel_offset(level.src_x, level.fine)]
    }

    pub fn blend(&mut self, [a, b]: [Plane; 2], weights: Weights, out: Plane) {
        let kernel = if matches!(weights, Weights::Seam(_)) { "seam_blend" } else { "pyr_blend" };
        let args = args![self.packed(a), self.packed(b), self.weight_args(weights), self.packed(out)];
        self.launch_unfiltered(kernel, out.shape, TEXEL_BYTES, args);
    }

    pub fn down_both(&mut self, [a, b]: [Level; 2], side_work: Option<SideWork>) {
        let Some(side_work) = side_work else {
            self.down(a.fine, a.src_x, a.coarse);
            self.down(b.fine, b.src_x, b.coarse);
            return;
        };
        let size = a.coarse.shape;
        let extent = [size.row_bytes() / (TEXEL_BYTES / 2), size.height];
        let planes = args![self.fine_args(a), self.packed(a.coarse), self.fine_args(b), self.packed(b.coarse)];
        let SharedLaunch { items, side_args } = self.share_launch(&side_work, extent);
        let program = self.planes_program(size.channels);
        let args = args![planes, size.channels, extent, side_args];
        self.builder.launch_near(program, "pyr_down_both", items, SharedLaunch::GROUP, args);
    }

    /// Both bands of a level, their blend, and its reconstruction from `coarse`.
    pub fn level(
        &mut self,
        coarse: Plane,
        [a, b]: [Level; 2],
        weights: Weights,
        [blend, out]: [Plane; 2],
        side_work: Option<SideWork>,
    ) {
        let has_seam = matches!(weights, Weights::Seam(_));
        // On a CPU the kernel for seams would cost more to build than it saves.
        if !self.in_buffers || (has_seam && self.tuning == Tuning::Cpu) {
            for own in [a, b] {
                self.laplacian(own.fine, own.src_x, own.coarse, [0.0; 2], own.band.into());
            }
            self.blend([a.band, b.band], weights, blend);
            self.reconstruct(coarse, blend, [0.0; 2], out.into());
            return;
        }
        let filter = self.filter_args(coarse, Grid::doubling(coarse.shape, [0.0; 2]), out.shape);
        let sources =
            args![Arg::Memory(a.coarse.memory), Arg::Memory(b.coarse.memory), self.fine_args(a), self.fine_args(b)];
        let results = args![self.packed(a.band), self.packed(b.band), self.packed(blend), self.packed(out)];
        let args = args![filter, sources, self.weight_args(weights), results];
        let defines = self.filter_defines() + &defines!(SEAM = u8::from(has_seam));
        let program = self.program_for_channels("level", out.shape.channels, &(self.side_defines() + &defines));
        let Some(side_work) = side_work else { return self.launch(program, "pyr_level", out.shape, TEXEL_BYTES, args) };
        let extent = [out.shape.row_bytes() / TEXEL_BYTES, out.shape.height];
        let SharedLaunch { items, side_args } = self.share_launch(&side_work, extent);
        let args = args![args, extent, side_args, side_work.fills_window];
        self.builder.launch_near(program, "pyr_level", items, SharedLaunch::GROUP, args);
    }
}
