//! `image_load`: a kernel reads every texel of an image object.

use super::texel::{self, Texels};
use super::{Object, Sampling};
use crate::features::language::allowed::expected;
use crate::names::named_enum;
use crate::pixels::Shape;
use crate::plan::{Addressing, Builder, ChannelOrder, ChannelType, Format, Sampler, Skip, Texture, TextureKind};
use crate::task::{Allowance, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

named_enum! {
    enum Variant as "variant" { Plain = "plain", IntegerCoords = "integer_coords", FloatCoords = "float_coords" }
}

pub const VARIANTS: &[&str] = &["plain", "integer_coords", "float_coords"];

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
}

struct Load {
    object: Object,
    components: Vec<usize>,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { order, channel, kind, layers, half, stored_only } = request.params()?;
    let object = Object::over_bytes(request.shape("src"), Format(order, channel), kind, layers)?.with_half(half)?;
    Ok(Box::new(Load { object, components: texel::components(order, stored_only) }))
}

impl Load {
    fn dst(&self) -> Shape {
        let [width, height] = self.object.picture;
        Shape::new(width, height, self.components.len(), self.object.colour_depth())
    }

    /// Reads each texel through a sampler, at its centre or at its integer coordinates.
    fn sampling(&self, integer_coords: bool) -> Sampling {
        let Texture { width, height, layers, kind, .. } = self.object.texture;
        let centre = if integer_coords { 0.0 } else { 0.5 };
        // The images of an array are numbered, so only a slice has a centre.
        let layer_centre = if kind == TextureKind::Image3d { centre } else { 0.0 };
        let place = |index: usize| {
            let [x, y, z] = [index % width, index / width % height, index / width / height].map(|whole| whole as f32);
            [x + centre, y + centre, z + layer_centre, 0.0]
        };
        let sampler = Sampler { addressing: Addressing::None, ..Sampler::default() };
        Sampling { sampler, places: (0..width * height * layers).map(place).collect(), integer_coords }
    }
}

impl Task for Load {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst())]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (src, dst, allowance) = (inputs["src"].cropped(), self.dst(), trace.allowance);
        let texels = Texels { bytes: src.bytes(), format: self.object.format(), colour: dst.depth, allowance };
        let read = |index: usize| texels.read(index / dst.channels, self.components[index % dst.channels]);
        trace.output("dst", expected(dst, allowance, read));
    }

    fn plan(&self, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
        match variant.parse().expect("the definition lists the variants") {
            Variant::Plain => {
                let image = self.object.add_source(builder);
                self.object.launch_load(builder, image, &self.components)
            }
            Variant::IntegerCoords => self.object.launch_sample(builder, self.sampling(true), &self.components),
            Variant::FloatCoords => self.object.launch_sample(builder, self.sampling(false), &self.components),
        }
    }

    fn traits(&self) -> Traits {
        self.object.traits()
    }

    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        self.object.bound_note()
    }
}
