//! The whole blender as one plan that stays on the device, with every stage tapped.

use super::{Blender, ScaleMode, stage_name};
use crate::ops::pyramid::chain::{Chain, HALF_PACKED, Level, PACKED, Plane, Target};
use crate::ops::pyramid::planes::half_mask_shape;
use crate::plan::Builder;

pub fn plan(blender: &Blender, variant: &str, builder: &mut Builder) {
    let mut chain = Chain::new(variant, builder);
    let (column_masks, mut seam_masks) = (blender.column_masks(), Vec::new());
    for &(plane, channels) in blender.planes {
        let pictures = [0, 1].map(|i| chain.input(&format!("{plane}{i}"), PACKED));
        if blender.seam && channels == 1 {
            seam_masks = plan_seam_masks(blender, pictures, &mut chain);
        }
        let [(levels0, top0), (levels1, top1)] =
            [0, 1].map(|i| plan_levels(blender, plane, i, pictures[i], &mut chain));
        let tap = |chain: &mut Chain, level: usize, what: &str| {
            chain.stage(&stage_name(plane, level, what), blender.level_shape(level, channels), PACKED)
        };
        let weights = |chain: &mut Chain, level: usize| {
            let mask = column_masks.as_ref()?.of(level, channels, blender.level_shape(level, channels).width);
            Some(chain.builder.constant("column mask", &mask))
        };
        let blend = |chain: &mut Chain, level: usize, pair, weights, out| match weights {
            Some(weights) => chain.blend(pair, weights, out),
            None => chain.seam_blend(pair, seam_masks[level], out),
        };

        let top = blender.levels - 1;
        let (mut result, top_weights) = (tap(&mut chain, top, "blend"), weights(&mut chain, top));
        blend(&mut chain, top, [top0, top1], top_weights, result);
        for level in (0..top).rev() {
            let pair = [levels0[level], levels1[level]];
            let [blended, finer] = ["blend", "reconstruct"].map(|what| tap(&mut chain, level, what));
            match weights(&mut chain, level) {
                Some(weights) if variant == "fast" => chain.level(result, pair, weights, blended, finer),
                weights => {
                    pair.iter()
                        .for_each(|own| chain.laplacian(own.fine, own.src_x, own.coarse, [0.0; 2], own.band.into()));
                    blend(&mut chain, level, pair.map(|own| own.band), weights, blended);
                    chain.reconstruct(result, blended, [0.0; 2], finer.into());
                }
            }
            result = finer;
        }
        plan_output(blender, plane, pictures, result, &mut chain);
    }
}

fn plan_output(blender: &Blender, plane: &str, pictures: [Plane; 2], overlap: Plane, chain: &mut Chain) {
    let channels = overlap.shape.channels;
    let out = chain.stage(plane, blender.plane_shape(blender.out_width, channels), PACKED);
    let columns =
        |x: usize, width: usize| Target { plane: out, x: x / channels, size: blender.plane_shape(width, channels) };
    match blender.scale_mode {
        ScaleMode::Global => chain.copy(overlap, 0, columns(blender.window_x, blender.window_width)),
        ScaleMode::Local => chain.scale(overlap, columns(blender.window_x, blender.window_width)),
    }
    for (side, picture) in blender.sides.iter().zip(pictures).filter(|(side, _)| side.width > 0) {
        chain.copy(picture, (side.src_x / channels) as i64, columns(side.out_x, side.width));
    }
    let [left, right] = blender.sides;
    for uncovered in [0..left.out_x, right.out_x + right.width..blender.out_width] {
        if !uncovered.is_empty() {
            chain.clear(columns(uncovered.start, uncovered.len()));
        }
    }
}

/// Reduces one picture. Returns its levels below the top, finest first, and the top.
fn plan_levels(blender: &Blender, plane: &str, index: usize, picture: Plane, chain: &mut Chain) -> (Vec<Level>, Plane) {
    let channels = picture.shape.channels;
    let tap = |chain: &mut Chain, level: usize, what: &str, format| {
        chain.stage(
            &stage_name(plane, level, &format!("{what} of picture {index}")),
            blender.level_shape(level, channels),
            format,
        )
    };
    let (mut fine, mut src_x) = (picture, (blender.merge_x[index] / channels) as i64);
    if blender.levels == 1 {
        let overlap = tap(chain, 0, "overlap", PACKED);
        chain.copy(picture, src_x, overlap.into());
        return (Vec::new(), overlap);
    }
    let mut levels = Vec::new();
    for level in 0..blender.levels - 1 {
        let (coarse, band) = (tap(chain, level + 1, "down", HALF_PACKED), tap(chain, level, "laplacian", PACKED));
        chain.down(fine, src_x, coarse);
        levels.push(Level { fine, src_x, coarse, band });
        (fine, src_x) = (coarse, 0);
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
