//! The whole blender as one plan that stays on the device, with every stage tapped.

use super::{Blender, ScaleMode, stage_name};
use crate::ops::pyramid::chain::{Chain, HALF_PACKED, PACKED, Plane, Target};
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
        let bands = [0, 1].map(|i| plan_bands(blender, plane, i, pictures[i], &mut chain));
        let mut result: Option<Plane> = None;
        for level in (0..blender.levels).rev() {
            let (pair, shape) = ([bands[0][level], bands[1][level]], blender.level_shape(level, channels));
            let blended = chain.stage(&stage_name(plane, level, "blend"), shape, PACKED);
            if let Some(masks) = &column_masks {
                let weights = chain.builder.constant("column mask", &masks.of(level, channels, shape.width));
                chain.blend(pair, weights, blended);
            } else {
                chain.seam_blend(pair, seam_masks[level], blended);
            }
            result = Some(result.map_or(blended, |coarse| {
                let finer = chain.stage(&stage_name(plane, level, "reconstruct"), shape, PACKED);
                chain.reconstruct(coarse, blended, [0.0; 2], finer.into());
                finer
            }));
        }
        plan_output(blender, plane, pictures, result.expect("there is at least one level"), &mut chain);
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

fn plan_bands(blender: &Blender, plane: &str, index: usize, picture: Plane, chain: &mut Chain) -> Vec<Plane> {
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
        return vec![overlap];
    }
    let mut bands = Vec::new();
    for level in 0..blender.levels - 1 {
        let (coarse, band) = (tap(chain, level + 1, "down", HALF_PACKED), tap(chain, level, "laplacian", PACKED));
        chain.down(fine, src_x, coarse);
        chain.laplacian(fine, src_x, coarse, [0.0; 2], band.into());
        bands.push(band);
        (fine, src_x) = (coarse, 0);
    }
    bands.push(fine);
    bands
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
