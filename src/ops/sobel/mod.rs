//! `sobel`: both first derivatives in one pass.

pub mod bounds;
pub mod plan;
mod reference;

use super::tuning::Tuning;
use crate::pixels::{Border, Depth, Extended, Shape};
use crate::plan::{Builder, Skip};
use crate::problem::require;
use crate::task::variants::variants;
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace};
use serde::{Deserialize, Serialize};
use serde_json::Value;

variants! {
    pub enum Variant { Plain = "plain", Tiled = "tiled", Fast = "fast"; when named: FastGpu = "fast_gpu" }
}

pub const DEFINITION: Definition = Definition {
    variants: Variant::USUAL,
    forced_variants: Variant::FORCED,
    ..Definition::new("sobel", &["src"], prepare)
};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Aperture {
    #[default]
    Three,
    Five,
    Seven,
    Scharr,
}

impl TryFrom<Value> for Aperture {
    type Error = String;
    fn try_from(value: Value) -> Result<Self, String> {
        match value.to_string().trim_matches('"').to_lowercase().as_str() {
            "3" => Ok(Aperture::Three),
            "5" => Ok(Aperture::Five),
            "7" => Ok(Aperture::Seven),
            "scharr" => Ok(Aperture::Scharr),
            other => Err(format!("`aperture` must be 3, 5, 7 or scharr, not {other}")),
        }
    }
}

impl From<Aperture> for Value {
    fn from(aperture: Aperture) -> Value {
        if aperture == Aperture::Scharr { "scharr".into() } else { (2 * aperture.radius() + 1).into() }
    }
}

impl Aperture {
    pub fn radius(self) -> usize {
        match self {
            Aperture::Three | Aperture::Scharr => 1,
            Aperture::Five => 2,
            Aperture::Seven => 3,
        }
    }

    pub fn gain(self) -> f64 {
        if self == Aperture::Scharr { 8.0 } else { f64::from(1 << (2 * self.radius())) }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Params {
    pub aperture: Aperture,
    pub scale: f64,
    pub border: Border,
    pub isolated: bool,
}

impl Default for Params {
    fn default() -> Self {
        Params { aperture: Aperture::Three, scale: 1.0, border: Border::default(), isolated: false }
    }
}

struct Sobel {
    src: Shape,
    params: Params,
}

fn prepare(request: &mut Request) -> Prepared {
    let params: Params = request.params()?;
    require!((params.scale as f32).is_finite(), "params.scale", "`scale` must be finite as an f32");
    Ok(Box::new(Sobel { src: request.single_channel("src", &[Depth::U8, Depth::F32])?, params }))
}

impl Task for Sobel {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dx", self.src.with_depth(Depth::F32)), ("dy", self.src.with_depth(Depth::F32))]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = Extended::new(&inputs["src"], self.params.isolated, self.params.border);
        let [dx, dy] = bounds::expected(&src, self.params, trace.allowance);
        trace.output("dx", dx);
        trace.output("dy", dy);
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        let (src, dx, dy) = (builder.input("src"), builder.output("dx"), builder.output("dy"));
        let pass = plan::Pass { params: self.params, src, dx, dy };
        match Variant::named(variant) {
            Variant::Plain => pass.plain(builder),
            Variant::Tiled => pass.tiled(builder),
            Variant::Fast => pass.fast(builder, Tuning::of(builder)),
            Variant::FastGpu => pass.fast(builder, Tuning::Gpu),
        }
        Ok(())
    }
}
