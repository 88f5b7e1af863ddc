//! The whole blender as one plan that stays on the device, with every stage tapped.

use super::{Blender, ScaleMode, stage_name};
use crate::ops::pyramid::Variant;
use crate::ops::pyramid::chain::{Chain, HALF_PACKED, Level, PACKED, Part, Plane, SideWork, Target, Weights};
use crate::ops::pyramid::planes::half_mask_shape;
use crate::plan::Builder;
use std::ops::Range;

pub fn plan(blender: &Blender, variant: Variant, builder: &mut Builder) {
    let mut chain = Chain::new(variant, builder);
    let column_masks = blender.column_masks();
    let mut seam_masks = Vec::new();
    for &(plane, channels) in blender.planes {
        let pictures = [0, 1].map(|i| chain.input(&format!("{plane}{i}"), PACKED));
        if blender.seam && channels == 1 {
            seam_masks = plan_seam_masks(blender, pictures, &mut chain);
        }
        let Output { sides, window } = output(blender, plane, pictures, &mut chain);
        let top = blender.levels - 1;
        let levels_write_output = chain.takes_side_work() && top > 0;
        let mut side_rows = SideRows { sides, is_shared_out: levels_write_output, left: 0..window.size.height };
        let (levels, tops) = plan_levels(blender, plane, pictures, &mut side_rows, &mut chain);
        let tap = |chain: &mut Chain, level: usize, what: &str| {
            chain.stage(&stage_name(plane, level, what), blender.level_shape(level, channels), PACKED)
        };
        let weights = |chain: &mut Chain, level: usize| match &column_masks {
            Some(masks) => {
                let mask = masks.of(level, channels, blender.level_shape(level, channels).width);
                Weights::Columns(chain.builder.constant("column mask", &mask))
            }
            None => Weights::Seam(seam_masks[level]),
        };

        let mut result = tap(&mut chain, top, "blend");
        let top_weights = weights(&mut chain, top);
        chain.blend(tops, top_weights, result);
        let is_scaled = blender.scale_mode == ScaleMode::Local;
        for level in (0..top).rev() {
            let [blended, finer] = ["blend", "reconstruct"].map(|what| tap(&mut chain, level, what));
            let weights = weights(&mut chain, level);
            let side_work = match level {
                0 => side_rows.take_the_rest().map(|work| SideWork { fills_window: !is_scaled, ..work }),
                _ => side_rows.take_one_in(2 << (2 * level)),
            };
            chain.level(result, levels[level], weights, [blended, finer], side_work);
            result = finer;
        }
        if is_scaled {
            chain.scale(result, window);
        } else if !levels_write_output {
            chain.copy(result, 0, window);
        }
        if !levels_write_output {
            chain.copy_sides(sides);
        }
    }
}

struct Output {
    sides: [Part; 2],
    window: Target,
}

fn output(blender: &Blender, plane: &str, pictures: [Plane; 2], chain: &mut Chain) -> Output {
    let channels = pictures[0].shape.channels;
    let out = chain.stage(plane, blender.plane_shape(blender.out_width, channels), PACKED);
    let target =
        |x: usize, width: usize| Target { plane: out, x: x / channels, size: blender.plane_shape(width, channels) };
    let sides = [0, 1].map(|i| {
        let side = blender.sides[i];
        Part { src: pictures[i], src_x: side.src_x / channels, target: target(side.out_x, side.width) }
    });
    Output { sides, window: target(blender.window_x, blender.window_width) }
}

/// Shares the rows of the sides out among the launches. Each gets about as many as it has work of its own.
struct SideRows {
    sides: [Part; 2],
    is_shared_out: bool,
    /// Those that no launch has yet.
    left: Range<usize>,
}

impl SideRows {
    /// This share of all rows.
    fn take_one_in(&mut self, parts: usize) -> Option<SideWork> {
        self.take(self.left.end / parts)
    }

    fn take_the_rest(&mut self) -> Option<SideWork> {
        self.take(self.left.len())
    }

    fn take(&mut self, count: usize) -> Option<SideWork> {
        let rows = self.left.start..self.left.start + count;
        self.left.start = rows.end;
        self.is_shared_out.then_some(SideWork { sides: self.sides, rows, fills_window: false })
    }
}

/// Reduces both pictures. Returns their levels below the top, finest first, and their tops.
fn plan_levels(
    blender: &Blender,
    plane: &str,
    pictures: [Plane; 2],
    side_rows: &mut SideRows,
    chain: &mut Chain,
) -> (Vec<[Level; 2]>, [Plane; 2]) {
    let channels = pictures[0].shape.channels;
    let taps = |chain: &mut Chain, level: usize, what: &str, format| {
        [0, 1].map(|i| {
            let name = stage_name(plane, level, &format!("{what} of picture {i}"));
            chain.stage(&name, blender.level_shape(level, channels), format)
        })
    };
    let mut fine = pictures;
    let mut src_x = blender.merge_x.map(|x| (x / channels) as i64);
    if blender.levels == 1 {
        let overlaps = taps(chain, 0, "overlap", PACKED);
        for i in 0..2 {
            chain.copy(pictures[i], src_x[i], overlaps[i].into());
        }
        return (Vec::new(), overlaps);
    }
    let mut levels = Vec::new();
    for level in 0..blender.levels - 1 {
        let coarse = taps(chain, level + 1, "down", HALF_PACKED);
        let bands = taps(chain, level, "laplacian", PACKED);
        let pair = [0, 1].map(|i| Level { fine: fine[i], src_x: src_x[i], coarse: coarse[i], band: bands[i] });
        chain.down_both(pair, side_rows.take_one_in(4 << (2 * level)));
        levels.push(pair);
        fine = coarse;
        src_x = [0, 0];
    }
    (levels, fine)
}

fn plan_seam_masks(blender: &Blender, lumas: [Plane; 2], chain: &mut Chain) -> Vec<Plane> {
    let (shape, corridor) = (blender.level_shape(0, 1), blender.corridor());
    let [diff, mut source] = ["overlap diff", "overlap mask"].map(|name| chain.stage(name, shape, PACKED));
    chain.diff(lumas, blender.merge_x.map(|x| x as i64), diff);
    let [pos, sum, seam] = corridor.shapes(shape.height);
    let results = [("overlap pos", pos), ("overlap sum", sum), ("overlap seam", seam)]
        .map(|(name, shape)| chain.builder.tap(name, shape));
    chain.find_seam(diff, corridor, results, source);
    let mut masks = Vec::new();
    for level in 0..blender.levels {
        let mask = chain.stage(&stage_name("mask", level, "gauss"), source.shape, PACKED);
        let half = (level + 1 < blender.levels)
            .then(|| chain.stage(&stage_name("mask", level, "half"), half_mask_shape(source.shape), HALF_PACKED));
        chain.gauss(source, level == 0, mask, half);
        masks.push(mask);
        source = half.unwrap_or(source);
    }
    masks
}
