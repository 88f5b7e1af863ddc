//! `box_filter` and `sqr_box_filter`: the sum or mean of a window, or of its squares.

mod bounds;
mod plan;
pub mod reference;

use crate::pixels::{Border, Depth, Extended, Shape};
use crate::plan::{Builder, Skip};
use crate::problem::{Problem, require};
use crate::task::variants::variants;
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace, Traits, check_window_work};
use serde::{Deserialize, Serialize};

variants! {
    enum Variant {
        Plain = "plain", General = "general", Small = "small", Fast = "fast";
        when named: FastGpu = "fast_gpu"
    }
}

const DEPTHS: [Depth; 7] = [Depth::U8, Depth::I8, Depth::U16, Depth::I16, Depth::I32, Depth::F32, Depth::F64];

const BOX: Definition = Definition {
    variants: Variant::USUAL,
    forced_variants: Variant::FORCED,
    ..Definition::new("box_filter", &["src"], |request| prepare(request, false))
};
pub const DEFINITIONS: [Definition; 2] =
    [BOX, Definition { name: "sqr_box_filter", prepare: |request| prepare(request, true), ..BOX }];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    ksize: [usize; 2],
    anchor: Option<[i32; 2]>,
    normalize: Option<bool>,
    #[serde(default)]
    border: Border,
    out_depth: Option<Depth>,
    #[serde(default)]
    isolated: bool,
}

#[derive(Clone, Copy)]
pub struct Window {
    pub size: [usize; 2],
    pub anchor: [usize; 2],
    pub squared: bool,
}

impl Window {
    pub fn area(self) -> usize {
        self.size[0] * self.size[1]
    }
}

struct BoxFilter {
    src: Shape,
    window: Window,
    normalize: bool,
    out_depth: Depth,
    border: Border,
    isolated: bool,
}

fn prepare(request: &mut Request, squared: bool) -> Prepared {
    let params @ Params { ksize, border, isolated, .. } = request.params()?;
    let src = request.shape("src");
    check_depth("inputs.src", src.depth)?;
    let area = ksize[0].saturating_mul(ksize[1]);
    require!(
        (1..=1 << 24).contains(&area),
        "params.ksize",
        "`ksize` must be at least [1, 1] with an area of at most 2^24"
    );
    check_window_work("ksize", src, area)?;
    let padded_row = (src.width + ksize[0]) * src.channels;
    require!(padded_row <= 1 << 27, "params.ksize", "a row with its window is over the limit of 2^27 values");
    let given = params.anchor.unwrap_or([-1, -1]);
    let anchor = [0, 1].map(|axis| if given[axis] == -1 { ksize[axis] / 2 } else { given[axis] as usize });
    require!(
        anchor[0] < ksize[0] && anchor[1] < ksize[1],
        "params.anchor",
        "`anchor` {given:?} must be -1 or inside the window {ksize:?}"
    );
    require!(!(squared && src.depth == Depth::I32), "inputs.src", "sqr_box_filter takes no i32 source");
    let out_depth = params.out_depth.unwrap_or(match squared {
        false => src.depth,
        true if src.depth.is_float() => Depth::F64,
        true => Depth::F32,
    });
    check_depth("params.out_depth", out_depth)?;
    let normalize = params.normalize.unwrap_or(true);
    request.resolve(&Params {
        anchor: Some(anchor.map(|a| a as i32)),
        normalize: Some(normalize),
        out_depth: Some(out_depth),
        ..params
    });
    Ok(Box::new(BoxFilter {
        src,
        window: Window { size: ksize, anchor, squared },
        normalize,
        out_depth,
        border,
        isolated,
    }))
}

fn check_depth(path: &str, depth: Depth) -> Result<(), Problem> {
    require!(DEPTHS.contains(&depth), path, "a box filter takes {}, not {depth}", DEPTHS.map(Depth::name).join(", "));
    Ok(())
}

impl BoxFilter {
    /// `F` of the definition.
    fn working_depth(&self) -> Depth {
        if [self.src.depth, self.out_depth].contains(&Depth::F64) { Depth::F64 } else { Depth::F32 }
    }

    fn is_bytes_to_bytes(&self) -> bool {
        !self.window.squared && (self.src.depth, self.out_depth) == (Depth::U8, Depth::U8)
    }

    /// Whether the mean is an integer quotient with halves rounded up.
    fn rounds_half_up(&self) -> bool {
        self.normalize && self.is_bytes_to_bytes() && self.window.area() <= 256
    }

    fn sums_fit_i32(&self) -> bool {
        let (lowest, highest) = self.src.depth.range();
        let largest = highest.max(-lowest).powi(if self.window.squared { 2 } else { 1 });
        largest * self.window.area() as f64 <= f64::from(i32::MAX) / 2.0
    }
}

impl Task for BoxFilter {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src.with_depth(self.out_depth))]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = Extended::new(&inputs["src"], self.isolated, self.border);
        trace.output("dst", bounds::expected(self, &src, trace.allowance));
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        plan::plan(self, Variant::named(variant), builder)
    }

    fn applies(&self, variant: &str) -> bool {
        plan::applies(self, Variant::named(variant))
    }

    fn traits(&self) -> Traits {
        let sums_integers = !(self.normalize || self.src.depth.is_float() || self.out_depth.is_float());
        let integer_only = sums_integers || self.rounds_half_up();
        Traits { integer_only, steps: self.src.len() * self.window.area(), ..Traits::default() }
    }
}
