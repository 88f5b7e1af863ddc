//! `convert`: `convert_T` with each rounding mode, with and without saturation.

use super::allowed::{Allowed, expected};
use crate::names::named_enum;
use crate::pixels::{Depth, Shape};
use crate::plan::{Builder, Skip, args, defines};
use crate::problem::require;
use crate::task::{Allowance, Inputs, Prepared, Request, Task, Trace};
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
    let src = request.shape("src");
    for (path, depth) in [("inputs.src", src.depth), ("params.to", params.to)] {
        let is_known = !matches!(depth, Depth::I64 | Depth::U64 | Depth::F16);
        require!(is_known, path, "`convert` takes no {depth}; the built-in functions' own cases convert it");
    }
    Ok(Box::new(Convert { src, params }))
}

impl Convert {
    fn allowed(&self, value: f64, allowance: Allowance) -> Allowed {
        let Params { to, rounding, .. } = self.params;
        let Some(converted) = self.convert(value, rounding) else { return Allowed::anything(0.0) };
        let mut allowed = Allowed::exactly(converted);
        if allowance.rounds_to_zero && rounding == Rounding::Default && to == Depth::F32 {
            allowed = allowed.reaching(self.convert(value, Rounding::Rtz).unwrap_or(converted));
        }
        if allowance.relaxed && !value.is_finite() {
            return Allowed::anything(converted);
        }
        let is_tiny = |value: f64, depth: Depth| depth.is_float() && value.abs() < depth.smallest_normal();
        if allowance.relaxed && (is_tiny(value, self.src.depth) || is_tiny(value, to)) {
            allowed = allowed.reaching(0.0);
        }
        allowed
    }

    /// `None` where OpenCL leaves the result to the implementation.
    fn convert(&self, value: f64, rounding: Rounding) -> Option<f64> {
        let Params { to, saturate, .. } = self.params;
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
        let (src, allowance) = (inputs["src"].cropped(), trace.allowance);
        let dst = self.src.with_depth(self.params.to);
        // The embedded profile keeps the full profile's conversions, also of Inf, NaN and -0.
        let exceptions =
            Allowance { relaxed: allowance.relaxed, finite_only: allowance.relaxed, ..Allowance::default() };
        trace.output("dst", expected(dst, exceptions, |index| self.allowed(src.number(index), allowance)));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let Params { to, rounding, saturate, lanes } = self.params;
        let lanes = lanes.unwrap_or(1);
        builder.needs_fp64_for(&[self.src.depth, to])?;
        let src = builder.input("src");
        let dst = builder.output("dst");
        let types = defines!(
            SRC = self.src.depth.cl_type(),
            DST = to.cl_type(),
            FLOAT_DST = u8::from(to.is_float()),
            LANES = lanes
        );
        let program = builder.program("blocks/convert.cl", &types);
        let [length, height] = [self.src.row_len(), self.src.height];
        let args = args![src, dst, [length, height], 5 * usize::from(saturate) + rounding as usize];
        builder.launch_grid(program, "convert_values", [length.div_ceil(lanes), height], args);
        Ok(())
    }

    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conversion_has_a_choice_only_where_opencl_gives_one() {
        let full = Allowance::default();
        let truncating = Allowance { rounds_to_zero: true, ..full };
        let relaxed = Allowance { relaxed: true, ..full };
        let anything = [f64::NEG_INFINITY, f64::INFINITY];
        let table = [
            (Depth::I32, 16777219.0, Depth::F32, Rounding::Default, full, [16777220.0; 2]),
            (Depth::I32, 16777219.0, Depth::F32, Rounding::Default, truncating, [16777218.0, 16777220.0]),
            (Depth::I32, 16777219.0, Depth::F32, Rounding::Rte, truncating, [16777220.0; 2]),
            (Depth::I32, -1.0, Depth::U8, Rounding::Default, full, [255.0; 2]),
            (Depth::I32, 200.0, Depth::I8, Rounding::Default, full, anything),
            (Depth::F32, 256.0, Depth::U8, Rounding::Default, full, anything),
            (Depth::F32, 1e-40, Depth::U8, Rounding::Rtp, full, [1.0; 2]),
            (Depth::F32, 1e-40, Depth::U8, Rounding::Rtp, relaxed, [0.0, 1.0]),
            (Depth::F32, 2.5, Depth::U8, Rounding::Rte, relaxed, [2.0; 2]),
        ];
        for (from, value, to, rounding, allowance, ends) in table {
            let params = Params { to, rounding, saturate: false, lanes: None };
            let allowed = Convert { src: Shape::new(1, 1, 1, from), params }.allowed(value, allowance);
            assert_eq!([allowed.low, allowed.high], ends, "{value} to {to} by {rounding}");
        }
    }
}
