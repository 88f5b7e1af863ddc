//! `convert`: `convert_T` with each rounding mode, with and without saturation.

use crate::names::named_enum;
use crate::ops::{Expected, Inputs, Prepared, Request, Task, Trace};
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Builder, Skip, args, defines};
use crate::problem::require;
use serde::{Deserialize, Serialize};

named_enum! {
    /// In the order of the kernel's modes.
    #[derive(Default)]
    enum Rounding as "rounding" { #[default] Default = "default", Rte = "rte", Rtz = "rtz", Rtp = "rtp", Rtn = "rtn" }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    to: Depth,
    #[serde(default)]
    rounding: Rounding,
    #[serde(default)]
    saturate: bool,
    lanes: Option<usize>,
}

struct Convert {
    src: Shape,
    params: Params,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let params: Params = request.params()?;
    require!(
        !(params.saturate && params.to.is_float()),
        "params.saturate",
        "OpenCL has no saturating conversion to a float"
    );
    require!(
        [1, 2, 3, 4, 8, 16].contains(&params.lanes.unwrap_or(1)),
        "params.lanes",
        "`lanes` must be 1, 2, 3, 4, 8 or 16"
    );
    Ok(Box::new(Convert { src: request.shape("src"), params }))
}

impl Convert {
    /// `None` where OpenCL leaves the result to the implementation.
    fn convert(&self, value: f64) -> Option<f64> {
        let Params { to, rounding, saturate, .. } = self.params;
        let (nearest, below, above) = match to {
            Depth::F64 => return Some(value),
            Depth::F32 => {
                let nearest = value as f32;
                let below = if f64::from(nearest) > value { nearest.next_down() } else { nearest };
                let above = if f64::from(nearest) < value { nearest.next_up() } else { nearest };
                (nearest.into(), below.into(), above.into())
            }
            _ => (value.round_ties_even(), value.floor(), value.ceil()),
        };
        let rounded = match rounding {
            Rounding::Rte => nearest,
            Rounding::Default if to.is_float() => nearest,
            Rounding::Rtp => above,
            Rounding::Rtn => below,
            Rounding::Default | Rounding::Rtz if value < 0.0 => above,
            Rounding::Default | Rounding::Rtz => below,
        };
        let (lowest, highest) = to.range();
        if saturate || to.is_float() || (lowest..=highest).contains(&rounded) {
            Some(rounded)
        } else {
            (lowest == 0.0 && !self.src.depth.is_float()).then(|| rounded.rem_euclid(highest + 1.0))
        }
    }
}

impl Task for Convert {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src.with_depth(self.params.to))]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = inputs["src"].cropped();
        let converted = |index: usize| self.convert(src.number(index));
        let image = Image::from_numbers(self.src.with_depth(self.params.to), |index| converted(index).unwrap_or(0.0));
        match (0..self.src.len()).all(|index| converted(index).is_some()) {
            true => trace.output("dst", image),
            false => {
                trace.output("dst", Expected::within(image, |index| converted(index).map_or(f64::INFINITY, |_| 0.0)))
            }
        }
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let (Params { to, rounding, saturate, .. }, lanes) = (&self.params, self.params.lanes.unwrap_or(1));
        builder.needs_fp64_for(&[self.src.depth, *to])?;
        let (src, dst) = (builder.input("src"), builder.output("dst"));
        let types = defines!(
            SRC = self.src.depth.cl_type(),
            DST = to.cl_type(),
            FLOAT_DST = u8::from(to.is_float()),
            LANES = lanes
        );
        let (program, [length, height]) =
            (builder.program("blocks/convert.cl", &types), [self.src.row_len(), self.src.height]);
        let args = args![src, dst, [length, height], 5 * usize::from(*saturate) + *rounding as usize];
        builder.launch_grid(program, "convert_values", [length.div_ceil(lanes), height], args);
        Ok(())
    }
}
