//! `corner_harris` and `corner_min_eigen`: responses from the block sums of gradient products.

mod bounds;
mod plan;
mod reference;

use super::sobel::{self, Aperture, Variant};
use crate::pixels::{Border, Depth, Extended, Shape};
use crate::plan::{Builder, Skip};
use crate::problem::require;
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace, Traits, check_window_work};
use serde::{Deserialize, Serialize};

pub const DEFINITIONS: [Definition; 2] = [
    Definition { name: "corner_harris", prepare: |request| prepare(request, true), ..sobel::DEFINITION },
    Definition { name: "corner_min_eigen", prepare: |request| prepare(request, false), ..sobel::DEFINITION },
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Params {
    block_size: Option<usize>,
    aperture: Aperture,
    border: Border,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<f64>,
    isolated: bool,
}

struct Corner {
    src: Shape,
    gradient: sobel::Params,
    block: usize,
    /// `None` for the minimum eigenvalue.
    harris_k: Option<f32>,
}

fn prepare(request: &mut Request, is_harris: bool) -> Prepared {
    let params @ Params { aperture, border, isolated, .. } = request.params()?;
    let src = request.single_channel("src", &[Depth::U8, Depth::F32])?;
    let block = params.block_size.unwrap_or(3);
    require!((1..=4096).contains(&block), "params.block_size", "`block_size` must be 1 to 4096, not {block}");
    check_window_work("block_size", src, block * block)?;
    require!(is_harris || params.k.is_none(), "params.k", "`k` is a parameter of corner_harris only");
    let k = is_harris.then(|| params.k.unwrap_or(0.04));
    require!(k.is_none_or(|k| (k as f32).is_finite()), "params.k", "`k` must be finite as an f32");
    request.resolve(&Params { block_size: Some(block), k, ..params });
    let scale = 1.0 / (aperture.gain() * block as f64 * if src.depth == Depth::U8 { 255.0 } else { 1.0 });
    let gradient = sobel::Params { aperture, scale, border, isolated };
    Ok(Box::new(Corner { src, gradient, block, harris_k: k.map(|k| k as f32) }))
}

impl Task for Corner {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src.with_depth(Depth::F32))]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = Extended::new(&inputs["src"], self.gradient.isolated, self.gradient.border);
        let [dx, dy] = sobel::bounds::expected(&src, self.gradient, trace.allowance);
        let gradient = [trace.stage("dx", dx.clone()), trace.stage("dy", dy.clone())];
        let untapped = if trace.is_tapped("dx") { None } else { Some([dx, dy]) };
        trace.output("dst", bounds::expected(self, &gradient, untapped, trace.allowance));
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        plan::plan(self, Variant::named(variant), builder)
    }

    fn applies(&self, variant: &str) -> bool {
        match Variant::named(variant) {
            Variant::Plain => true,
            Variant::Tiled => self.block <= plan::TILED_GROUP,
            Variant::Fast | Variant::FastGpu => self.block <= plan::FAST_LARGEST_BLOCK,
        }
    }

    fn traits(&self) -> Traits {
        Traits {
            takes_sqrt: self.harris_k.is_none(),
            steps: self.src.len() * (self.block.pow(2) + 16),
            ..Traits::default()
        }
    }
}
