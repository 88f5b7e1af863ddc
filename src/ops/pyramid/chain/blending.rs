//! The blender's steps. On buffers each is one launch, since at these sizes launches cost most.

use super::{Chain, Plane, Target, texel_offset};
use crate::ops::pyramid::filter::Grid;
use crate::ops::pyramid::{TEXEL_BYTES, texel_pixels};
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

/// Columns of the output that are a copy of those of `src` from `src_x` on.
#[derive(Clone, Copy)]
pub struct Part {
    pub src: Plane,
    pub src_x: usize,
    pub target: Target,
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

    /// Both bands of a level, their blend, and its reconstruction from `coarse`.
    pub fn level(&mut self, coarse: Plane, [a, b]: [Level; 2], weights: Weights, blend: Plane, out: Plane) {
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
        let sources =
            args![Arg::Memory(a.coarse.memory), Arg::Memory(b.coarse.memory), self.fine_args(a), self.fine_args(b)];
        let results = args![self.packed(a.band), self.packed(b.band), self.packed(blend)];
        let args = args![sources, self.weight_args(weights), results];
        let kernel = if has_seam { "pyr_seam_level" } else { "pyr_level" };
        self.resample(kernel, coarse, Grid::doubling(coarse.shape, [0.0; 2]), args, out.into());
    }

    /// Copies the parts, which go from left to right, and clears what lies left of the first and right of the last.
    pub fn assemble(&mut self, parts: [Part; 3], out: Plane) {
        if self.in_buffers && self.tuning == Tuning::Gpu {
            return self.assemble_at_once(parts, out);
        }
        for part in parts.iter().filter(|part| part.target.size.width > 0) {
            self.copy(part.src, part.src_x as i64, part.target);
        }
        let [first, _, last] = parts.map(|part| part.target);
        for margin in [0..first.x, last.x + last.size.width..out.shape.width] {
            if !margin.is_empty() {
                let size = out.shape.with_size(margin.len(), out.shape.height);
                self.clear(Target { plane: out, x: margin.start, size });
            }
        }
    }

    fn assemble_at_once(&mut self, parts: [Part; 3], out: Plane) {
        const ROWS: usize = 8;
        let mut args = Vec::new();
        for Part { src, src_x, target } in parts {
            let place = [target.x, target.x + target.size.width].map(|x| x / texel_pixels(out.shape));
            args.extend(args![self.packed(src), texel_offset(src_x as i64, src), place]);
        }
        args.extend(self.packed(out));
        let program = self.program("assemble", &defines!(ROWS = ROWS));
        let items = [out.shape.row_bytes() / TEXEL_BYTES, out.shape.height.div_ceil(ROWS)];
        self.builder.launch_near(program, "pyr_assemble", items, [256, 1], args);
    }
}
