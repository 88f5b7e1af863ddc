//! `image_sample`: a kernel reads an image object through a sampler, at places in and around it.

use super::texel::{self, Texels};
use super::{Object, Sampling};
use crate::features::language::allowed::{Allowed, expected};
use crate::pixels::pattern::random;
use crate::pixels::{Border, Depth, Shape};
use crate::plan::{Addressing, Builder, ChannelOrder, ChannelType, Filter, Format, Sampler, Skip, TextureKind};
use crate::problem::require;
use crate::task::{Allowance, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

/// The width and height of `dst`, which has one pixel for each place.
const PLACES: [usize; 2] = [32, 8];
/// How many texels the places reach past each edge.
const MARGIN: usize = 3;
const LONGEST_SIDE: usize = 1024;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    order: ChannelOrder,
    #[serde(rename = "type")]
    channel: ChannelType,
    #[serde(default)]
    kind: TextureKind,
    layers: Option<usize>,
    #[serde(default)]
    half: bool,
    #[serde(default)]
    stored_only: bool,
    #[serde(default)]
    coords: Coords,
    #[serde(default)]
    addressing: Addressing,
    #[serde(default)]
    filter: Filter,
}

crate::names::named_enum! {
    #[derive(Default)]
    enum Coords as "kind of coordinates" { Integer = "integer", #[default] Float = "float", Normalized = "normalized" }
}

struct Sample {
    object: Object,
    components: Vec<usize>,
    coords: Coords,
    sampler: Sampler,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { order, channel, kind, layers, half, stored_only, coords, addressing, filter } = request.params()?;
    let object = Object::over_bytes(request.shape("src"), Format(order, channel), kind, layers)?.with_half(half)?;
    let sampler = Sampler { normalized: coords == Coords::Normalized, addressing, filter };
    let sample = Sample { object, components: texel::components(order, stored_only), coords, sampler };
    let fits = sample.sides().iter().all(|side| *side <= LONGEST_SIDE);
    require!(fits, "inputs.src", "no side of the image may be over {LONGEST_SIDE} texels");
    let repeats = matches!(addressing, Addressing::Repeat | Addressing::MirroredRepeat);
    require!(
        sampler.normalized || !repeats,
        "params.addressing",
        "OpenCL defines {addressing} for `coords: normalized` only"
    );
    if filter == Filter::Linear {
        let is_defined = !channel.is_integer() && coords != Coords::Integer;
        require!(is_defined, "params.filter", "OpenCL filters neither integers nor at integer coordinates");
        let has_edge = addressing != Addressing::None;
        require!(has_edge, "params.addressing", "`linear` reads past the edge, so it needs an addressing mode");
    }
    Ok(Box::new(sample))
}

impl Sample {
    fn dst(&self) -> Shape {
        Shape::new(PLACES[0], PLACES[1], self.components.len(), self.object.colour_depth())
    }

    fn sides(&self) -> [usize; 3] {
        [self.object.texture.width, self.object.texture.height, self.object.texture.layers]
    }

    /// How many axes, from the first, the sampler addresses and filters. A layer of an array is only chosen.
    fn axes(&self) -> usize {
        match self.object.texture.kind {
            TextureKind::Image1d | TextureKind::Array1d => 1,
            TextureKind::Image2d | TextureKind::Array2d => 2,
            TextureKind::Image3d => 3,
        }
    }

    /// One coordinate of a place, in texels.
    fn coordinate(&self, place: usize, axis: usize) -> f64 {
        let margin = if self.sampler.addressing == Addressing::None { 0 } else { MARGIN };
        let (side, bits) = (self.sides()[axis], random(axis as u64, place as u64));
        // Half of the places lie inside on every axis, or few of a small 3D image would.
        let margin = if place.is_multiple_of(2) { margin } else { 0 };
        let eighths = (bits % (8 * (side + 2 * margin)) as u64) as i64 - 8 * margin as i64;
        let is_exact = self.sampler.filter == Filter::Nearest && !self.sampler.normalized && axis < self.axes();
        match self.coords {
            Coords::Integer => eighths.div_euclid(8) as f64,
            Coords::Float | Coords::Normalized if is_exact => eighths as f64 / 8.0,
            // An odd number of eighths keeps clear of every boundary and tie, where rounding could go either way.
            Coords::Float | Coords::Normalized => (eighths | 1) as f64 / 8.0,
        }
    }

    fn sampling(&self) -> Sampling {
        let coordinate = |place: usize, axis: usize| {
            let is_scaled = self.sampler.normalized && axis < self.axes();
            (self.coordinate(place, axis) / if is_scaled { self.sides()[axis] as f64 } else { 1.0 }) as f32
        };
        let places = (0..PLACES[0] * PLACES[1]).map(|i| [coordinate(i, 0), coordinate(i, 1), coordinate(i, 2), 0.0]);
        Sampling { sampler: self.sampler, places: places.collect(), integer_coords: self.coords == Coords::Integer }
    }

    /// The texels that a place takes along one axis, with their weights. `None` is the border.
    fn taps(&self, place: usize, axis: usize) -> Vec<(Option<usize>, f64)> {
        let (at, side) = (self.coordinate(place, axis), self.sides()[axis]);
        if axis >= self.axes() {
            return vec![(Border::Replicate.map(at.round_ties_even() as i64, side), 1.0)];
        }
        let border = border_of(self.sampler.addressing);
        match self.sampler.filter {
            Filter::Nearest => vec![(border.map(at.floor() as i64, side), 1.0)],
            Filter::Linear => {
                let first = (at - 0.5).floor();
                let weight = at - 0.5 - first;
                vec![(border.map(first as i64, side), 1.0 - weight), (border.map(first as i64 + 1, side), weight)]
            }
        }
    }

    fn read(&self, texels: &Texels, place: usize, component: usize) -> Allowed {
        let [width, height, _] = self.sides();
        let mut terms = Vec::new();
        for (z, z_weight) in self.taps(place, 2) {
            for (y, y_weight) in self.taps(place, 1) {
                for (x, x_weight) in self.taps(place, 0) {
                    let texel = match (x, y, z) {
                        (Some(x), Some(y), Some(z)) => texels.read((z * height + y) * width + x, component),
                        _ => texel::border(texels.format.0, component),
                    };
                    terms.push((texel, x_weight * y_weight * z_weight));
                }
            }
        }
        match self.sampler.filter {
            Filter::Nearest => terms[0].0,
            Filter::Linear => filtered(&terms, self.axes(), self.precision()),
        }
    }

    fn precision(&self) -> Precision {
        let format = self.object.format();
        let units =
            (0..4).filter_map(|component| texel::encoding(format, texel::channel_of(format.0, component)?).unit());
        let is_half = self.object.uses_half || format.1 == ChannelType::Half;
        Precision { unit: units.reduce(f64::min), is_half }
    }
}

pub fn border_of(addressing: Addressing) -> Border {
    match addressing {
        Addressing::None | Addressing::ClampToEdge => Border::Replicate,
        Addressing::Clamp => Border::Constant,
        Addressing::Repeat => Border::Wrap,
        Addressing::MirroredRepeat => Border::Reflect,
    }
}

/// How coarsely hardware may keep what it filters.
#[derive(Clone, Copy)]
struct Precision {
    /// The stored integer that reads as 1, for a normalised format.
    unit: Option<f64>,
    is_half: bool,
}

/// The weighted sum of texels, within the suite's own bound. docs/reference/building-blocks.md derives it.
fn filtered(terms: &[(Allowed, f64)], axes: usize, precision: Precision) -> Allowed {
    const WEIGHT_ERROR: f64 = 1.0 / 256.0 + 1.0 / 1024.0;
    const SIXTEEN_BITS: f64 = 1.0 / 32768.0;
    let sum = |part: fn(&Allowed) -> f64| terms.iter().map(|(texel, weight)| part(texel) * weight).sum::<f64>();
    let least = terms.iter().map(|(texel, _)| texel.low).fold(f64::INFINITY, f64::min);
    let greatest = terms.iter().map(|(texel, _)| texel.high).fold(f64::NEG_INFINITY, f64::max);
    let (spread, magnitude) = (greatest - least, greatest.max(-least));
    let value = sum(|texel| texel.value);
    if !value.is_finite() || magnitude > f64::from(f32::MAX) / 2.0 {
        return Allowed::anything(0.0);
    }
    let mut slack = axes as f64 * WEIGHT_ERROR * spread;
    slack += match precision.unit {
        Some(unit) => spread.min(axes as f64 / unit) + SIXTEEN_BITS,
        None => SIXTEEN_BITS * magnitude + f64::from(f32::MIN_POSITIVE),
    };
    if precision.is_half {
        slack += axes as f64 * Depth::F16.ulp(1.0) * magnitude + Depth::F16.smallest_normal();
    }
    Allowed { value, low: sum(|texel| texel.low) - slack, high: sum(|texel| texel.high) + slack }
}

impl Task for Sample {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst())]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (src, dst, allowance) = (inputs["src"].cropped(), self.dst(), trace.allowance);
        let texels = Texels { bytes: src.bytes(), format: self.object.format(), colour: dst.depth, allowance };
        let read = |index: usize| self.read(&texels, index / dst.channels, self.components[index % dst.channels]);
        trace.output("dst", expected(dst, allowance, read));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let holds_floats = matches!(self.object.format().1, ChannelType::Half | ChannelType::Float);
        let is_old_embedded = builder.device.embedded && builder.device.opencl_version.starts_with("OpenCL 1.");
        if self.sampler.filter == Filter::Linear && holds_floats && is_old_embedded {
            return Err(Skip::optional("the embedded profile of OpenCL 1 need not filter floats"));
        }
        self.object.launch_sample(builder, self.sampling(), &self.components)
    }

    fn traits(&self) -> Traits {
        self.object.traits()
    }

    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        match self.sampler.filter {
            Filter::Linear => Some(crate::features::language::OWN_FILTER_BOUND),
            Filter::Nearest => self.object.bound_note(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_filters_bound_follows_the_texels_spread_and_the_formats_step() {
        let bytes = Precision { unit: Some(255.0), is_half: false };
        let floats = Precision { unit: None, is_half: false };
        let halves = Precision { unit: None, is_half: true };
        let table = [
            ([0.5, 0.5], 2, bytes, 0.0000305),
            ([0.0, 1.0], 1, bytes, 0.0088349),
            ([0.0, 1.0], 3, bytes, 0.0264437),
            ([-8.0, 8.0], 2, floats, 0.1564941),
            ([4.0, 4.0], 2, halves, 0.0079956),
        ];
        for (texels, axes, precision, slack) in table {
            let allowed = filtered(&texels.map(|texel| (Allowed::exactly(texel), 0.5)), axes, precision);
            assert_eq!(allowed.value, (texels[0] + texels[1]) / 2.0);
            for side in [allowed.high - allowed.value, allowed.value - allowed.low] {
                assert!((side - slack).abs() < 1e-7, "{texels:?} on {axes} axes: {side}");
            }
        }
    }
}
