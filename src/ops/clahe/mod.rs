//! `clahe`: contrast-limited adaptive histogram equalisation.

mod fast_plan;
mod plan;
pub(super) mod reference;

use crate::pixels::{Depth, Shape};
use crate::plan::{Builder, Skip};
use crate::problem::{Problem, require};
use crate::task::variants::variants;
use crate::task::{Definition, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

variants! {
    enum Variant {
        Plain = "plain", Cpu = "cpu", Wave = "wave", Fast = "fast";
        when named: WaveOfSize = "waveN", FastGpu = "fast_gpu"
    }
}

pub const DEFINITION: Definition = Definition {
    variants: Variant::USUAL,
    forced_variants: Variant::FORCED,
    ..Definition::new("clahe", &["src"], prepare)
};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Params {
    clip_limit: f64,
    tiles: [usize; 2],
    isolated: bool,
}

impl Default for Params {
    fn default() -> Self {
        Params { clip_limit: 40.0, tiles: [8, 8], isolated: false }
    }
}

struct Clahe {
    src: Shape,
    tiles: [usize; 2],
    tile_size: [usize; 2],
    bins: usize,
    /// The most that a bin keeps. With no clipping it is the whole tile.
    limit: usize,
    isolated: bool,
}

fn prepare(request: &mut Request) -> Prepared {
    let Params { clip_limit, tiles: tiles @ [nx, ny], isolated } = request.params()?;
    let src = request.single_channel("src", &[Depth::U8, Depth::U16])?;
    require!(nx >= 1 && ny >= 1, "params.tiles", "`tiles` must be at least [1, 1]");
    let bins = 1 << (8 * src.depth.bytes());
    let histograms = Shape::new(bins, nx.saturating_mul(ny), 1, Depth::I32).checked();
    histograms.map_err(|why| Problem::at("params.tiles", format!("too many tiles for their histograms: {why}")))?;
    let padding = usize::from(src.width % nx != 0 || src.height % ny != 0);
    let tile_size = [src.width / nx + padding, src.height / ny + padding];
    let pixels = tile_size[0] * tile_size[1];
    require!(pixels < 1 << 31, "params.tiles", "a tile must have fewer than 2^31 pixels");
    let limit =
        if clip_limit > 0.0 { ((clip_limit * pixels as f64 / bins as f64) as usize).clamp(1, pixels) } else { pixels };
    Ok(Box::new(Clahe { src, tiles, tile_size, bins, limit, isolated }))
}

impl Clahe {
    fn table_shape(&self) -> Shape {
        self.src.with_size(self.bins, self.tiles[0] * self.tiles[1])
    }

    fn tile_pixels(&self) -> usize {
        self.tile_size[0] * self.tile_size[1]
    }
}

impl Task for Clahe {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.src), ("lut", self.table_shape())]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        match self.src.depth {
            Depth::U8 => reference::trace::<u8>(self, &inputs["src"], trace),
            _ => reference::trace::<u16>(self, &inputs["src"], trace),
        }
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        plan::plan(self, variant, builder);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { extra_source_reads: 1, steps: 2 * self.table_shape().len(), ..Traits::default() }
    }
}
