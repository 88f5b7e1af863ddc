//! The Gaussian/Laplacian multi-band blender, whole and stage by stage.

mod blender;
mod chain;
mod column_masks;
pub mod filter;
pub(super) mod planes;
mod seam;
mod stages;

use crate::pixels::{Depth, Shape};
use crate::problem::{Problem, require};
use crate::task::variants::variants;
use crate::task::{Definition, Request};

/// Kernels see a row as a run of texels of this many bytes.
const TEXEL_BYTES: usize = 8;

variants! {
    enum Variant { Plain = "plain", Sampler = "sampler", Fast = "fast"; when named: FastGpu = "fast_gpu" }
}

const FILTERED: &[&str] = Variant::USUAL;
const UNFILTERED: &[&str] = &["plain", "fast"];

pub const DEFINITIONS: [Definition; 11] = {
    const fn define(
        name: &'static str,
        [inputs, optional_inputs, variants]: [&'static [&'static str]; 3],
        prepare: fn(&mut Request) -> crate::task::Prepared,
    ) -> Definition {
        Definition {
            optional_inputs,
            variants,
            forced_variants: Variant::FORCED,
            ..Definition::new(name, inputs, prepare)
        }
    }
    [
        define("pyr_down", [&["src"], &[], UNFILTERED], stages::params::down),
        define("pyr_laplacian", [&["fine", "coarse"], &["dst"], FILTERED], stages::params::laplacian),
        define("pyr_reconstruct", [&["coarse", "lap"], &["dst"], FILTERED], stages::params::reconstruct),
        define("pyr_blend", [&["a", "b", "mask"], &[], UNFILTERED], stages::params::blend),
        define("pyr_scale", [&["src"], &["dst"], FILTERED], stages::params::scale),
        define("pyr_copy", [&["src"], &["dst"], UNFILTERED], stages::params::copy),
        define("image_diff", [&["a", "b"], &[], UNFILTERED], stages::params::diff),
        define("seam_dp", [&["diff"], &[], UNFILTERED], stages::params::seam_dp),
        define("seam_blend", [&["a", "b", "mask"], &[], UNFILTERED], stages::params::seam_blend),
        define("mask_gauss", [&["src"], &[], UNFILTERED], stages::params::mask_gauss),
        define("pyramid_blend", [&["y0", "y1"], &["uv0", "uv1"], FILTERED], blender::prepare),
    ]
};

/// `P` of the definition.
fn texel_pixels(plane: Shape) -> usize {
    TEXEL_BYTES / plane.channels
}

fn check_packing(path: &str, what: &str, value: i64, multiple: usize) -> Result<(), Problem> {
    require!(
        value % multiple as i64 == 0,
        path,
        "{what} is {value}, which breaks the packing rule: it must be a multiple of {multiple} \
         (a texel holds 8 Y or 4 UV pixels, and half as many in a half-size plane)"
    );
    Ok(())
}

impl Request<'_> {
    /// The shape of an input plane whose rows are whole texels of `texel_bytes`.
    fn plane(&self, input: &str, channels: &[usize], texel_bytes: usize) -> Result<Shape, Problem> {
        let (shape, path) = (self.shape(input), format!("inputs.{input}"));
        let kinds: Vec<&str> =
            channels.iter().map(|c| ["a Y plane (u8, 1 channel)", "a UV plane (u8, 2 channels)"][c - 1]).collect();
        require!(
            shape.depth == Depth::U8 && channels.contains(&shape.channels),
            path,
            "`{input}` must be {}, not {shape}",
            kinds.join(" or ")
        );
        check_packing(&path, &format!("the width of `{input}`"), shape.width as i64, texel_bytes / shape.channels)?;
        Ok(shape)
    }
}
