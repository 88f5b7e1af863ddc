//! The output outside its window: the host's side of kernels/pyramid/sides.h.

use super::{Chain, Plane, Target, texel_offset};
use crate::ops::pyramid::texel_pixels;
use crate::ops::tuning::Tuning;
use crate::plan::{Arg, args, defines};
use std::ops::Range;

/// An item copies one texel in each of these rows.
const ITEM_ROWS: usize = 24;

/// Columns of the output that are a copy of those of `src` from `src_x` on.
#[derive(Clone, Copy)]
pub struct Part {
    pub src: Plane,
    pub src_x: usize,
    pub target: Target,
}

/// What a launch of the pyramid writes to the output.
pub struct SideWork {
    pub sides: [Part; 2],
    /// The rows of the sides that it copies, and of the margins that it clears.
    pub rows: Range<usize>,
    /// Whether a level's result goes between the sides.
    pub fills_window: bool,
}

/// A launch in which some items make texels, and the others copy.
pub(super) struct SharedLaunch {
    pub items: [usize; 2],
    /// The arguments of `CLC_SIDE_WORK`.
    pub side_args: Vec<Arg>,
}

impl SharedLaunch {
    pub const GROUP: [usize; 2] = [128, 1];
}

impl Chain<'_, '_> {
    /// Whether the launches of the pyramid can write the output as they go.
    pub fn takes_side_work(&self) -> bool {
        self.in_buffers && self.tuning == Tuning::Gpu
    }

    pub(super) fn side_defines(&self) -> String {
        if self.takes_side_work() { defines!(ROWS = ITEM_ROWS) } else { String::new() }
    }

    /// `extent` counts the texels and rows that the launch makes besides.
    pub(super) fn share_launch(&mut self, side_work: &SideWork, extent: [usize; 2]) -> SharedLaunch {
        let SideWork { sides: [left, right], ref rows, .. } = *side_work;
        let panorama = left.target.plane;
        let rows_of_items = rows.len().div_ceil(ITEM_ROWS).max(1);
        // Items that run in step should all do the same.
        let texel_items = (extent[0] * extent[1]).div_ceil(rows_of_items).next_multiple_of(32);
        let window_width = right.target.x - left.target.x - left.target.size.width;
        let copying_items = (panorama.shape.width - window_width) / texel_pixels(panorama.shape);
        let sides = args![self.side_args(left), self.side_args(right), self.packed(panorama)];
        SharedLaunch {
            items: [texel_items + copying_items, rows_of_items],
            side_args: args![sides, [rows.start, rows.end], texel_items],
        }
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
