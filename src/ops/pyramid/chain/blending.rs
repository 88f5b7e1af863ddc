//! The blender's steps. On buffers each is one launch, since at these sizes launches cost most.

use super::{Chain, Plane, Target, texel_offset};
use crate::ops::pyramid::filter::Grid;
use crate::ops::pyramid::{TEXEL_BYTES, texel_pixels};
use crate::ops::tuning::Tuning;
use crate::pixels::Shape;
use crate::plan::{Arg, args, defines};
use std::ops::Range;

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

/// Columns of the output that are a copy of those of `src` from `src_x` on.
#[derive(Clone, Copy)]
pub struct Part {
    pub src: Plane,
    pub src_x: usize,
    pub target: Target,
}

/// What the launch of a level writes to the output.
pub struct SideWork {
    pub sides: [Part; 2],
    /// The rows of the sides that it copies, and of the margins that it clears.
    pub rows: Range<usize>,
    /// Whether its result goes between the sides.
    pub fills_window: bool,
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

    pub fn down_both(&mut self, [a, b]: [Level; 2]) {
        if self.in_buffers && self.tuning == Tuning::Gpu {
            let args = args![self.fine_args(a), self.packed(a.coarse), self.fine_args(b), self.packed(b.coarse)];
            self.launch_unfiltered("pyr_down_both", a.coarse.shape, TEXEL_BYTES / 2, args);
        } else {
            self.down(a.fine, a.src_x, a.coarse);
            self.down(b.fine, b.src_x, b.coarse);
        }
    }

    /// Whether the launches of the levels can write the output as they go.
    pub fn takes_side_work(&self) -> bool {
        self.in_buffers && self.tuning == Tuning::Gpu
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
        match side_work {
            Some(side_work) => self.launch_level_with(side_work, &defines, out.shape, args),
            None => {
                let program = self.program_for_channels("level", out.shape.channels, &defines);
                self.launch(program, "pyr_level", out.shape, TEXEL_BYTES, args);
            }
        }
    }

    fn launch_level_with(&mut self, side_work: SideWork, defines: &str, size: Shape, args: Vec<Arg>) {
        const ROWS: usize = 8;
        const GROUP: usize = 128;
        let SideWork { sides: [left, right], rows, fills_window } = side_work;
        let panorama = left.target.plane;
        let extent = [size.row_bytes() / TEXEL_BYTES, size.height];
        let item_rows = rows.len().div_ceil(ROWS).max(1);
        // Items that run in step should all do the same.
        let level_items = (extent[0] * extent[1]).div_ceil(item_rows).next_multiple_of(32);
        let window_width = right.target.x - left.target.x - left.target.size.width;
        let copying_items = (panorama.shape.width - window_width) / texel_pixels(panorama.shape);

        let sides = args![self.side_args(left), self.side_args(right), self.packed(panorama)];
        let args = args![args, extent, sides, [rows.start, rows.end], level_items, fills_window];
        let program = self.program_for_channels("level", size.channels, &(defines!(ROWS = ROWS) + defines));
        self.builder.launch_near(program, "pyr_level", [level_items + copying_items, item_rows], [GROUP, 1], args);
    }

    /// The arguments of `CLC_SIDE`.
    fn side_args(&mut self, Part { src, src_x, target }: Part) -> Vec<Arg> {
        let place = [target.x, target.x + target.size.width].map(|x| x / texel_pixels(src.shape));
        args![self.packed(src), texel_offset(src_x as i64, src), place]
    }

    /// Copies both sides, and clears what lies left of the first and right of the second.
    pub fn copy_sides(&mut self, sides: [Part; 2]) {
        for side in sides.iter().filter(|side| side.target.size.width > 0) {
            self.copy(side.src, side.src_x as i64, side.target);
        }
        let [first, last] = sides.map(|side| side.target);
        let out = first.plane;
        for margin in [0..first.x, last.x + last.size.width..out.shape.width] {
            if !margin.is_empty() {
                let size = out.shape.with_size(margin.len(), out.shape.height);
                self.clear(Target { plane: out, x: margin.start, size });
            }
        }
    }
}
