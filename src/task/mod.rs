//! What every operation is: parameters, a reference and plans. An operation never calls OpenCL.

mod allowance;
pub mod expected;
mod trace;
pub mod user;
pub mod variants;

pub use allowance::{Allowance, Author};
pub use expected::{Bounds, Expected, ValueRule};
pub use trace::{Stage, Trace};
pub use user::Operation;

use crate::limits;
use crate::pixels::{Depth, Geometry, Image, Input, Shape};
use crate::plan::{Builder, DeviceInfo, Math, Skip};
use crate::problem::{Problem, require, typed};
use indexmap::IndexMap;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub type Inputs = IndexMap<String, Input>;
pub type Images = IndexMap<String, Image>;
pub type Prepared = Result<Box<dyn Task>, Problem>;

/// An operation, as case files name it.
#[derive(Clone, Copy)]
pub struct Definition {
    pub name: &'static str,
    pub inputs: &'static [&'static str],
    pub optional_inputs: &'static [&'static str],
    /// The variants that run unless a case names others.
    pub variants: &'static [&'static str],
    /// Those that run only when named. A final `N` stands for a number.
    pub forced_variants: &'static [&'static str],
    /// Checks the parameters against the inputs.
    pub prepare: fn(&mut Request) -> Prepared,
}

impl Definition {
    pub const fn new(
        name: &'static str,
        inputs: &'static [&'static str],
        prepare: fn(&mut Request) -> Prepared,
    ) -> Self {
        Definition { name, inputs, optional_inputs: &[], variants: &["plain"], forced_variants: &[], prepare }
    }

    pub fn has_variant(&self, name: &str) -> bool {
        self.variants.iter().chain(self.forced_variants).any(|known| variants::fits(known, name))
    }
}

/// An operation with valid parameters and known input shapes.
pub trait Task: Send + Sync {
    fn outputs(&self) -> Vec<(&'static str, Shape)>;

    /// Computes every stage and output into `trace`.
    fn reference(&self, inputs: &Inputs, trace: &mut Trace);

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip>;

    /// The outputs that start with these values, and not with poison.
    fn starts(&self) -> Images {
        Images::new()
    }

    /// For a task that makes its own program and data, a digest of them. It becomes part of the inputs' digest.
    fn own_digest(&self) -> Option<String> {
        None
    }

    fn applies(&self, _variant: &str) -> bool {
        true
    }

    fn traits(&self) -> Traits {
        Traits::default()
    }

    /// Whether an input is a picture, whose size a benchmark may change. A table is not.
    fn is_picture(&self, _input: &str) -> bool {
        true
    }

    /// Changes a case's `params` to go with pictures that are `extra_width` columns wider.
    fn widen(&self, _params: &mut Value, _extra_width: i64) {}

    /// What the only output is held to, for a task whose bounds depend on the device. It binds in every math mode.
    fn expected_on(&self, _device: &DeviceInfo, _math: Math) -> Option<Expected> {
        None
    }

    /// For a task that makes its own inputs: parameters of smaller tasks that still hold the output's value at
    /// `index`, the smallest first.
    fn narrowed(&self, _index: usize) -> Vec<Value> {
        Vec::new()
    }

    /// For a task that is a list of steps: parameters of the same with some steps left out, the shortest first.
    fn shorter(&self) -> Option<Vec<Value>> {
        None
    }

    /// What a failure should add about the bound that was broken, if that is not OpenCL's own demand.
    fn bound_note(&self, allowance: Allowance) -> Option<&'static str> {
        if allowance.hardware_filter {
            Some("OpenCL sets no precision for the linear filter, so this bound is the suite's own")
        } else if allowance.relaxed {
            Some("OpenCL lets relaxed math rearrange a formula, so this bound is the suite's own")
        } else {
            None
        }
    }

    /// A picture of the result for the report, if the first output is not one already.
    fn preview(&self, _stages: &Images) -> Option<Image> {
        None
    }
}

/// The ways in which a task departs from "exact, and any NaN is any NaN".
#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// Values are copied, so NaN payloads count.
    pub copies_bits: bool,
    pub takes_sqrt: bool,
    /// It computes in `half`, so its allowance says how the device treats that type.
    pub uses_half: bool,
    /// The suite's kernels for it use no floats, so they are exact in every mode and on every device.
    pub integer_only: bool,
    /// Its bounds allow for flushed denormals, so it runs on a device that does not claim them.
    pub allows_flushing: bool,
    /// Its floats come from normalised channels of an image, so a small error has a lesser impact.
    pub reads_normalised: bool,
    /// OpenCL sets no bound at all. Turns the worst absolute error into the record's reason.
    pub measured_only: Option<fn(f64) -> String>,
    /// Its bounds hold only when every stage is tapped, which a user's kernel cannot do.
    pub needs_taps: bool,
    /// Values times the work on each, where that work is more than a few steps.
    pub steps: usize,
    /// How many times the source must be read, less one.
    pub extra_source_reads: usize,
}

/// What a case asks of an operation.
pub struct Request<'a> {
    pub params: &'a Value,
    pub inputs: &'a IndexMap<String, Geometry>,
    /// The parameters with their defaults filled in.
    pub resolved: Value,
}

impl Request<'_> {
    pub fn params<P: DeserializeOwned + Serialize>(&mut self) -> Result<P, Problem> {
        let params = typed(self.params).map_err(|problem| problem.under("params"))?;
        self.resolve(&params);
        Ok(params)
    }

    /// Records parameters whose defaults depend on the inputs.
    pub fn resolve(&mut self, params: &impl Serialize) {
        self.resolved = serde_json::to_value(params).unwrap_or_default();
    }

    pub fn shape(&self, input: &str) -> Shape {
        self.inputs[input].shape()
    }

    /// The shape of an input that must have one channel of one of `depths`.
    pub fn single_channel(&self, input: &str, depths: &[Depth]) -> Result<Shape, Problem> {
        let (shape, names) = (self.shape(input), depths.iter().map(|depth| depth.name()).collect::<Vec<_>>());
        require!(
            shape.channels == 1 && depths.contains(&shape.depth),
            format!("inputs.{input}"),
            "`{input}` must be one channel of {}, not {shape}{}",
            names.join(" or "),
            if shape.channels > 1 { "; `gray: true` makes one channel" } else { "" }
        );
        Ok(shape)
    }
}

pub fn check_window_work(param: &str, shape: Shape, area: usize) -> Result<(), Problem> {
    require!(
        shape.len() as u128 * area as u128 <= limits::WINDOW_WORK,
        format!("params.{param}"),
        "{area} steps for each value of {shape} are over the limit of 2^{} in all",
        limits::WINDOW_WORK.ilog2()
    );
    Ok(())
}
