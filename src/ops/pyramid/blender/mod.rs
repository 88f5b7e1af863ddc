//! `pyramid_blend`: two NV12 pictures into one panorama.

mod plan;
mod reference;

use super::column_masks::ColumnMasks;
use super::seam::Corridor;
use super::{TEXEL_BYTES, Variant, check_packing};
use crate::names::named_enum;
use crate::pixels::{Depth, Image, Shape, colour};
use crate::plan::{Builder, Skip};
use crate::problem::{Problem, require};
use crate::task::{Images, Inputs, Prepared, Request, Task, Trace, Traits, check_window_work};
use serde::{Deserialize, Serialize};
use serde_json::Value;

named_enum! {
    #[derive(Default)]
    enum ScaleMode as "scale mode" { #[default] Global = "global", Local = "local" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    out_width: usize,
    levels: Option<usize>,
    #[serde(default)]
    seam: bool,
    #[serde(default)]
    scale_mode: ScaleMode,
    merge0_x: Option<usize>,
    merge1_x: Option<usize>,
    merge_width: Option<usize>,
    window_x: Option<usize>,
    window_width: Option<usize>,
    valid0_x: Option<usize>,
    valid1_end: Option<usize>,
}

const COLUMN_PARAMS: [&str; 7] =
    ["merge0_x", "merge1_x", "merge_width", "window_x", "window_width", "valid0_x", "valid1_end"];

/// A part of an input that goes to the output unblended. All columns here are luma columns.
#[derive(Clone, Copy)]
struct Side {
    src_x: usize,
    out_x: usize,
    width: usize,
}

struct Blender {
    height: usize,
    out_width: usize,
    /// Each plane's name and channels.
    planes: &'static [(&'static str, usize)],
    levels: usize,
    seam: bool,
    scale_mode: ScaleMode,
    merge_x: [usize; 2],
    merge_width: usize,
    window_x: usize,
    window_width: usize,
    sides: [Side; 2],
}

pub fn prepare(request: &mut Request) -> Prepared {
    let params @ Params { out_width, seam, scale_mode, .. } = request.params()?;
    let (lumas, planes) = check_pictures(request)?;
    let ([w0, w1], height, levels) = (lumas.map(|luma| luma.width), lumas[0].height, params.levels.unwrap_or(2));
    require!((1..=4).contains(&levels), "params.levels", "`levels` must be 1 to 4, not {levels}");
    lumas[0].with_size(out_width, height).checked().map_err(|why| Problem::at("params.out_width", why))?;
    check_packing("params.out_width", "`out_width`", out_width as i64, TEXEL_BYTES)?;

    let columns @ [merge0_x, merge1_x, merge_width, window_x, window_width, valid0_x, valid1_end] =
        columns(&params, [w0, w1])?;
    for (name, value) in COLUMN_PARAMS.iter().zip(columns) {
        require!(value <= crate::limits::IMAGE_SIDE, format!("params.{name}"), "`{name}` is outside any picture");
        check_packing(&format!("params.{name}"), &format!("`{name}`"), value as i64, TEXEL_BYTES)?;
        request.resolved[name] = value.into();
    }
    request.resolved["levels"] = levels.into();
    require!(merge_width >= 8 && window_width >= 8, "params", "the overlap and the window must be at least 8 wide");
    require!(
        valid0_x <= merge0_x && merge0_x + merge_width <= w0,
        "params.merge0_x",
        "the overlap must lie between `valid0_x` and {w0}, the width of `y0`"
    );
    require!(
        merge1_x + merge_width <= valid1_end && valid1_end <= w1,
        "params.valid1_end",
        "`valid1_end` must lie between the overlap's end and {w1}, the width of `y1`"
    );
    require!(
        scale_mode == ScaleMode::Local || window_width == merge_width,
        "params.window_width",
        "with `scale_mode: global`, `window_width` must equal `merge_width`"
    );
    require!(!seam || merge_width <= 8200, "params.merge_width", "with a seam the overlap is at most 8200 wide");
    check_window_work(
        "window_width",
        Shape::new(merge_width, 1, 1, Depth::U8),
        64 * ColumnMasks::radius(window_width, levels),
    )?;

    let (left, right) = (merge0_x - valid0_x, valid1_end - merge1_x - merge_width);
    let fits = left <= window_x && window_x + window_width + right <= out_width;
    require!(
        fits,
        "params.window_x",
        "{left} columns, the window and {right} more do not fit in {out_width} with the window at {window_x}"
    );
    let sides = [
        Side { src_x: valid0_x, out_x: window_x - left, width: left },
        Side { src_x: merge1_x + merge_width, out_x: window_x + window_width, width: right },
    ];
    let merge_x = [merge0_x, merge1_x];
    Ok(Box::new(Blender {
        height,
        out_width,
        planes,
        levels,
        seam,
        scale_mode,
        merge_x,
        merge_width,
        window_x,
        window_width,
        sides,
    }))
}

type PlaneList = &'static [(&'static str, usize)];

fn check_pictures(request: &Request) -> Result<([Shape; 2], PlaneList), Problem> {
    let lumas = [request.plane("y0", &[1], TEXEL_BYTES)?, request.plane("y1", &[1], TEXEL_BYTES)?];
    let [h0, h1] = lumas.map(|luma| luma.height);
    require!(h0 == h1 && h0 % 2 == 0, "inputs.y1", "`y0` and `y1` must have the same even height, not {h0} and {h1}");
    let has_chroma = request.inputs.contains_key("uv0");
    require!(has_chroma == request.inputs.contains_key("uv1"), "inputs", "give both `uv0` and `uv1`, or neither");
    for (name, luma) in ["uv0", "uv1"].into_iter().zip(lumas).filter(|_| has_chroma) {
        let (wanted, given) = (Shape::new(luma.width / 2, luma.height / 2, 2, Depth::U8), request.shape(name));
        require!(
            given == wanted,
            format!("inputs.{name}"),
            "`{name}` must be {wanted} to go with its Y plane, not {given}"
        );
    }
    Ok((lumas, if has_chroma { &[("y", 1), ("uv", 2)] } else { &[("y", 1)] }))
}

/// The values of `COLUMN_PARAMS`, given or by default.
fn columns(p: &Params, [w0, w1]: [usize; 2]) -> Result<[usize; 7], Problem> {
    let given = [p.merge0_x, p.merge1_x, p.merge_width, p.window_x, p.window_width, p.valid0_x, p.valid1_end];
    if given.iter().all(Option::is_some) {
        return Ok(given.map(Option::unwrap_or_default));
    }
    require!(given.iter().all(Option::is_none), "params", "give all of {}, or none", COLUMN_PARAMS.join(", "));
    let (least, end) = (w0.max(w1), w0 + w1);
    require!(
        (least..end).contains(&p.out_width),
        "params.out_width",
        "`out_width` must be at least {least} and below {end}"
    );
    let (x, width) = (p.out_width - w1, ((end - p.out_width) / 2 + 4) / 8 * 8);
    Ok([x, 0, width, x, width, 0, w1])
}

impl Blender {
    /// A plane as high as the pictures, for `luma_width` columns.
    fn plane_shape(&self, luma_width: usize, channels: usize) -> Shape {
        Shape::new(luma_width / channels, self.height / channels, channels, Depth::U8)
    }

    /// The stored size of a plane at a level.
    fn level_shape(&self, level: usize, channels: usize) -> Shape {
        let full = self.plane_shape((self.merge_width >> level).next_multiple_of(8), channels);
        Shape { height: full.height.div_ceil(1 << level), ..full }
    }

    fn corridor(&self) -> Corridor {
        match self.merge_width {
            8 => Corridor { low: 0, width: 8 },
            width => Corridor { low: (width / 4).next_multiple_of(8), width: width / 16 * 8 },
        }
    }

    fn column_masks(&self) -> Option<ColumnMasks> {
        (!self.seam).then(|| ColumnMasks::new(self.merge_width, self.window_width, self.levels))
    }
}

/// What a record calls a stage.
fn stage_name(plane: &str, level: usize, what: &str) -> String {
    format!("level {level} {plane} {what}")
}

impl Task for Blender {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        self.planes.iter().map(|&(name, channels)| (name, self.plane_shape(self.out_width, channels))).collect()
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        reference::trace(self, inputs, trace);
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        plan::plan(self, Variant::named(variant), builder);
        Ok(())
    }

    /// The overlap keeps its width, at the right edge of the left picture.
    fn widen(&self, params: &mut Value, extra_width: i64) {
        for (name, pictures) in [("out_width", 2), ("merge0_x", 1), ("window_x", 1), ("valid1_end", 1)] {
            if let Some(value) = params.get(name).and_then(Value::as_i64) {
                params[name] = (value + pictures * extra_width).into();
            }
        }
    }

    fn traits(&self) -> Traits {
        Traits { needs_taps: true, ..Traits::default() }
    }

    fn preview(&self, stages: &Images) -> Option<Image> {
        let mut picture = colour::nv12_to_rgb(stages.get("y")?, stages.get("uv"));
        let dot = Image::from_fn(Shape::new(1 + self.out_width / 800, 1, 3, Depth::U8), |_, _, c| [0u8, 255, 255][c]);
        for (y, &x) in stages.get("overlap seam").iter().flat_map(|seam| seam.values::<i16>()).enumerate() {
            let x = self.window_x + x.max(0) as usize * self.window_width / self.merge_width;
            picture.paste(&dot, x.min(self.out_width - dot.shape().width), y);
        }
        Some(picture)
    }
}
