//! The parameters of the single stages, and the conditions on them.

use super::{Kind, SingleStage};
use crate::names::named_enum;
use crate::ops::pyramid::seam::Corridor;
use crate::ops::pyramid::{TEXEL_BYTES, check_packing, texel_pixels};
use crate::pixels::colour::Plane;
use crate::pixels::{Depth, Shape};
use crate::problem::{Problem, require};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

named_enum! {
    #[derive(Default)]
    enum Form as "form" { #[default] Plain = "plain", Local = "local" }
}

/// Reads parameters into variables. Those after the semicolon have defaults.
macro_rules! read_params {
    ($request:ident: $($required:ident: $required_type:ty),* ; $($optional:ident: $optional_type:ty),*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Params { $($required: $required_type,)* $(#[serde(default)] $optional: $optional_type,)* }
        let Params { $($required,)* $($optional,)* } = $request.params()?;
    };
}

/// The first input, which `plane` must agree with and the others must be like.
fn leading_plane(request: &Request, input: &str, plane: Option<Plane>) -> Result<Shape, Problem> {
    let shape = request.plane(input, &[1, 2], TEXEL_BYTES)?;
    let kind = if shape.channels == 1 { Plane::Y } else { Plane::Uv };
    require!(
        plane.is_none_or(|plane| plane == kind),
        "params.plane",
        "`plane` must be {kind}, as `{input}` is {shape}"
    );
    Ok(shape)
}

fn offset(name: &str, value: i32, plane: Shape) -> Result<i64, Problem> {
    check_packing(&format!("params.{name}"), &format!("`{name}`"), value.into(), texel_pixels(plane))?;
    Ok(value.into())
}

/// `plane` with a width that the parameter `name` gives.
fn resized(name: &str, plane: Shape, [width, height]: [usize; 2], texel_bytes: usize) -> Result<Shape, Problem> {
    let path = format!("params.{name}");
    let shape = plane.with_size(width, height).checked().map_err(|why| Problem::at(&path, why))?;
    check_packing(&path, &format!("`{name}`"), width as i64, texel_bytes / plane.channels)?;
    Ok(shape)
}

fn sampler_offset(x: f64, y: f64) -> Result<[f32; 2], Problem> {
    require!(
        (x as f32).is_finite() && (y as f32).is_finite(),
        "params",
        "`sampler_x` and `sampler_y` must be finite as f32"
    );
    Ok([x as f32, y as f32])
}

fn alone(kind: Kind, result: Shape) -> Prepared {
    Ok(Box::new(SingleStage { kind, result, destination: None }))
}

fn placed(request: &Request, kind: Kind, result: Shape, dst_x: i32) -> Prepared {
    if !request.inputs.contains_key("dst") {
        require!(dst_x == 0, "params.dst_x", "`dst_x` needs the input `dst`");
        return alone(kind, result);
    }
    let (canvas, x) = (request.plane("dst", &[result.channels], TEXEL_BYTES)?, offset("dst_x", dst_x, result)?);
    let fits = x >= 0 && x as usize + result.width <= canvas.width && result.height <= canvas.height;
    require!(fits, "params.dst_x", "a result of {result} at column {x} does not fit in `dst`, which is {canvas}");
    Ok(Box::new(SingleStage { kind, result, destination: Some((canvas, x as usize)) }))
}

pub fn down(request: &mut Request) -> Prepared {
    read_params!(request: out_width: usize, out_height: usize; plane: Option<Plane>, src_x: i32, dump: bool);
    let src = leading_plane(request, "src", plane)?;
    let result = resized("out_width", src, [out_width, out_height], TEXEL_BYTES / 2)?;
    alone(Kind::Down { src_x: offset("src_x", src_x, src)?, dump }, result)
}

pub fn laplacian(request: &mut Request) -> Prepared {
    read_params!(request: width: usize; plane: Option<Plane>, src_x: i32, sampler_x: f64, sampler_y: f64, dst_x: i32);
    let fine = leading_plane(request, "fine", plane)?;
    request.plane("coarse", &[fine.channels], TEXEL_BYTES / 2)?;
    let kind = Kind::Laplacian { src_x: offset("src_x", src_x, fine)?, offset: sampler_offset(sampler_x, sampler_y)? };
    placed(request, kind, resized("width", fine, [width, fine.height], TEXEL_BYTES)?, dst_x)
}

pub fn reconstruct(request: &mut Request) -> Prepared {
    read_params!(request: ; plane: Option<Plane>, sampler_x: f64, sampler_y: f64, dump: bool, dst_x: i32);
    let lap = leading_plane(request, "lap", plane)?;
    request.plane("coarse", &[lap.channels], TEXEL_BYTES / 2)?;
    placed(request, Kind::Reconstruct { offset: sampler_offset(sampler_x, sampler_y)?, dump }, lap, dst_x)
}

/// The shape that `a` and `b` share.
fn blended_planes(request: &mut Request) -> Result<Shape, Problem> {
    read_params!(request: ; plane: Option<Plane>);
    let (a, b) = (leading_plane(request, "a", plane)?, request.shape("b"));
    require!(a == b, "inputs.b", "`b` must be like `a`, which is {a}, not {b}");
    Ok(a)
}

pub fn blend(request: &mut Request) -> Prepared {
    let (a, mask) = (blended_planes(request)?, request.shape("mask"));
    let wanted = Shape::new(a.width, 1, 1, Depth::F32);
    require!(mask == wanted, "inputs.mask", "`mask` must hold one weight for each column, {wanted}, not {mask}");
    alone(Kind::Blend, a)
}

pub fn seam_blend(request: &mut Request) -> Prepared {
    let (a, mask) = (blended_planes(request)?, request.plane("mask", &[1], TEXEL_BYTES)?);
    let fits = mask.width == a.row_bytes() && mask.height >= a.height;
    require!(fits, "inputs.mask", "`mask` must be {} wide and at least {} high, not {mask}", a.row_bytes(), a.height);
    alone(Kind::SeamBlend, a)
}

pub fn scale(request: &mut Request) -> Prepared {
    read_params!(request: out_width: usize, out_height: usize; plane: Option<Plane>, dst_x: i32);
    let src = leading_plane(request, "src", plane)?;
    placed(request, Kind::Scale, resized("out_width", src, [out_width, out_height], TEXEL_BYTES)?, dst_x)
}

pub fn copy(request: &mut Request) -> Prepared {
    read_params!(request: width: usize, height: usize; plane: Option<Plane>, src_x: i32, dst_x: i32);
    let src = leading_plane(request, "src", plane)?;
    placed(
        request,
        Kind::Copy { src_x: offset("src_x", src_x, src)? },
        resized("width", src, [width, height], TEXEL_BYTES)?,
        dst_x,
    )
}

pub fn diff(request: &mut Request) -> Prepared {
    read_params!(request: width: usize; a_x: i32, b_x: i32);
    let (a, b) = (request.plane("a", &[1], TEXEL_BYTES)?, request.plane("b", &[1], TEXEL_BYTES)?);
    let from_x = [offset("a_x", a_x, a)?, offset("b_x", b_x, b)?];
    alone(Kind::Diff { from_x }, resized("width", a, [width, a.height], TEXEL_BYTES)?)
}

pub fn seam_dp(request: &mut Request) -> Prepared {
    read_params!(request: valid_width: usize; offset_x: usize);
    let diff = request.plane("diff", &[1], TEXEL_BYTES)?;
    require!(diff.height >= 2, "inputs.diff", "`diff` must have at least 2 rows");
    require!(
        (1..=4096).contains(&valid_width),
        "params.valid_width",
        "`valid_width` must be 1 to 4096, not {valid_width}"
    );
    let limit = diff.width.min(1 << 15);
    require!(
        offset_x.saturating_add(valid_width) <= limit,
        "params.offset_x",
        "`offset_x` + `valid_width` must be at most {limit}"
    );
    alone(Kind::Seam(Corridor { low: offset_x, width: valid_width }), diff)
}

pub fn mask_gauss(request: &mut Request) -> Prepared {
    read_params!(request: ; form: Form, half: bool);
    let src = request.plane("src", &[1], TEXEL_BYTES)?;
    require!(src.height % 2 == 0, "inputs.src", "`src` must have an even height, not {}", src.height);
    alone(Kind::Gauss { is_local_form: form == Form::Local, half }, src)
}
