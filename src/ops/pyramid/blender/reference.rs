use super::{Blender, ScaleMode, stage_name};
use crate::ops::pyramid::{filter, planes, seam};
use crate::pixels::Image;
use crate::task::{Inputs, Trace};

pub fn trace(blender: &Blender, inputs: &Inputs, trace: &mut Trace) {
    let pictures = |plane: &str| [0, 1].map(|i| inputs[&format!("{plane}{i}")].cropped());
    let (allowance, column_masks) = (trace.allowance, blender.column_masks());
    let seam_masks = if blender.seam { seam_masks(blender, &pictures("y"), trace) } else { Vec::new() };

    for &(plane, channels) in blender.planes {
        let pictures = pictures(plane);
        let [bands0, bands1] = [0, 1].map(|i| bands(blender, plane, i, &pictures[i], trace));
        let mut result: Option<Image> = None;
        for level in (0..blender.levels).rev() {
            let pair = [&bands0[level], &bands1[level]];
            let blended = match &column_masks {
                Some(masks) => planes::blend(pair, &masks.of(level, channels, pair[0].shape().width), allowance),
                None => planes::seam_blend(pair, &seam_masks[level], allowance),
            };
            let blended = trace.stage(&stage_name(plane, level, "blend"), blended);
            result = Some(match result {
                None => blended,
                Some(coarse) => trace.stage(
                    &stage_name(plane, level, "reconstruct"),
                    filter::reconstruct(&coarse, &blended, [0.0; 2], allowance),
                ),
            });
        }
        let overlap = result.expect("there is at least one level");
        let window = match blender.scale_mode {
            ScaleMode::Global => overlap.into(),
            ScaleMode::Local => filter::scale(&overlap, blender.plane_shape(blender.window_width, channels), allowance),
        };
        let mut canvas = Image::zeros(blender.plane_shape(blender.out_width, channels));
        for (side, picture) in blender.sides.iter().zip(&pictures).filter(|(side, _)| side.width > 0) {
            let part = [side.src_x / channels, 0, side.width / channels, picture.shape().height];
            canvas.paste(&picture.crop(part.into()), side.out_x / channels, 0);
        }
        trace.output(plane, window.placed(&canvas, blender.window_x / channels));
    }
}

/// `E` of the definition for one picture, finest first.
fn bands(blender: &Blender, plane: &str, index: usize, picture: &Image, trace: &mut Trace) -> Vec<Image> {
    let (channels, allowance) = (picture.shape().channels, trace.allowance);
    let name = |level: usize, what: &str| stage_name(plane, level, &format!("{what} of picture {index}"));
    let (mut fine, mut src_x) = (picture.clone(), (blender.merge_x[index] / channels) as i64);
    if blender.levels == 1 {
        return vec![trace.stage(&name(0, "overlap"), planes::copy(&fine, src_x, blender.level_shape(0, channels)))];
    }
    let mut bands = Vec::new();
    for level in 0..blender.levels - 1 {
        let coarse = planes::down(&fine, src_x, blender.level_shape(level + 1, channels), allowance);
        let coarse = trace.stage(&name(level + 1, "down"), coarse);
        let band = filter::laplacian(&fine, src_x, &coarse, [0.0; 2], blender.level_shape(level, channels), allowance);
        bands.push(trace.stage(&name(level, "laplacian"), band));
        (fine, src_x) = (coarse, 0);
    }
    bands.push(fine);
    bands
}

/// `M` of the definition, finest first.
fn seam_masks(blender: &Blender, [y0, y1]: &[Image; 2], trace: &mut Trace) -> Vec<Image> {
    let diff = planes::diff([y0, y1], blender.merge_x.map(|x| x as i64), blender.level_shape(0, 1));
    let (diff, allowance) = (trace.stage("overlap diff", diff), trace.allowance);
    let mut source = seam::trace(&diff, blender.corridor(), "overlap ", trace);
    let mut masks = Vec::new();
    for level in 0..blender.levels {
        let gauss = |step: usize, shape| planes::gauss(&source, level == 0, step, shape, allowance);
        masks.push(trace.stage(&stage_name("mask", level, "gauss"), gauss(1, source.shape())));
        if level + 1 < blender.levels {
            source = trace.stage(&stage_name("mask", level, "half"), gauss(2, planes::half_mask_shape(source.shape())));
        }
    }
    masks
}
