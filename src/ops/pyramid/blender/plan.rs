//! The whole blender as one plan that stays on the device, with every stage tapped.

use super::{Blender, ScaleMode, stage_name};
use crate::ops::pyramid::Variant;
use crate::ops::pyramid::chain::{Chain, HALF_PACKED, Level, PACKED, Part, Plane, Target, Weights};
use crate::ops::pyramid::planes::half_mask_shape;
use crate::plan::Builder;

pub fn plan(blender: &Blender, variant: Variant, builder: &mut Builder) {
    let mut chain = Chain::new(variant, builder);
    let column_masks = blender.column_masks();
    let mut seam_masks = Vec::new();
    for &(plane, channels) in blender.planes {
        let pictures = [0, 1].map(|i| chain.input(&format!("{plane}{i}"), PACKED));
        if blender.seam && channels == 1 {
            seam_masks = plan_seam_masks(blender, pictures, &mut chain);
        }
        let (levels, tops) = plan_levels(blender, plane, pictures, &mut chain);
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

        let top = blender.levels - 1;
        let mut result = tap(&mut chain, top, "blend");
        let top_weights = weights(&mut chain, top);
        chain.blend(tops, top_weights, result);
        for level in (0..top).rev() {
            let [blended, finer] = ["blend", "reconstruct"].map(|what| tap(&mut chain, level, what));
            let weights = weights(&mut chain, level);
            chain.level(result, levels[level], weights, blended, finer);
            result = finer;
        }
        plan_output(blender, plane, pictures, result, &mut chain);
    }
}

fn plan_output(blender: &Blender, plane: &str, pictures: [Plane; 2], overlap: Plane, chain: &mut Chain) {
    let channels = overlap.shape.channels;
    let out = chain.stage(plane, blender.plane_shape(blender.out_width, channels), PACKED);
    let part = |src: Plane, src_x: usize, out_x: usize, width: usize| Part {
        src,
        src_x: src_x / channels,
        target: Target { plane: out, x: out_x / channels, size: blender.plane_shape(width, channels) },
    };
    let [left, right] = [0, 1].map(|i| {
        let side = blender.sides[i];
        part(pictures[i], side.src_x, side.out_x, side.width)
    });
    let mut window = part(overlap, 0, blender.window_x, blender.window_width);
    if blender.scale_mode == ScaleMode::Local {
        chain.scale(overlap, window.target);
        // Nothing is left to copy.
        window.target.size.width = 0;
    }
    chain.assemble([left, window, right], out);
}

/// Reduces both pictures. Returns their levels below the top, finest first, and their tops.
fn plan_levels(
    blender: &Blender,
    plane: &str,
    pictures: [Plane; 2],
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
        chain.down_both(pair);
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
