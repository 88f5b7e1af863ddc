//! `image_store`: a kernel writes every texel of an image object.

use super::{Object, texel};
use crate::features::language::allowed::{Allowed, expected};
use crate::pixels::{Image, Layout, Shape};
use crate::plan::{Builder, ChannelOrder, ChannelType, Format, ImageAccess, Role, Skip, TextureKind, args};
use crate::problem::require;
use crate::task::{Allowance, Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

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
    read_back: bool,
}

struct Store {
    object: Object,
    /// The components that a second kernel reads back, if the host does not read the texels.
    read_back: Option<Vec<usize>>,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { order, channel, kind, layers, half, read_back } = request.params()?;
    let (src, format) = (request.shape("src"), Format(order, channel));
    let object = Object::new(format, kind, layers, [src.width, src.height])?.with_half(half)?;
    let colour = object.colour_depth();
    require!(src.channels == 4 && src.depth == colour, "inputs.src", "`src` must be 4 channels of {colour}, not {src}");
    require!(
        read_back || !(channel.is_packed() || order.letters().contains('x')),
        "params",
        "{format} needs `read_back: true`, because its texels have packed or ignored channels"
    );
    Ok(Box::new(Store { object, read_back: read_back.then(|| texel::components(order, true)) }))
}

impl Store {
    fn dst(&self) -> Shape {
        let ([width, height], Format(order, channel)) = (self.object.picture, self.object.format());
        match &self.read_back {
            Some(components) => Shape::new(width, height, components.len(), self.object.colour_depth()),
            None => Shape::new(width, height, order.letters().len(), texel::stored_depth(channel)),
        }
    }

    /// What one channel of one texel may hold.
    fn stored(&self, src: &Image, texel: usize, channel: usize, allowance: Allowance) -> Allowed {
        let (format, colour) = (self.object.format(), self.object.colour_depth());
        let value = src.number(4 * texel + texel::component_of(format.0, channel));
        let encoding = texel::encoding(format, channel);
        let allowed = encoding.write(value, colour);
        if allowance.relaxed && !value.is_finite() {
            Allowed::anything(allowed.value)
        } else if allowance.flushes_half_denormals && value.abs() < colour.smallest_normal() {
            allowed.reaching(0.0)
        } else {
            allowed
        }
    }

    /// What a kernel may then read as one component.
    fn read_again(&self, src: &Image, texel: usize, component: usize, allowance: Allowance) -> Allowed {
        let format = self.object.format();
        let channel = texel::channel_of(format.0, component).expect("only stored components are read back");
        let stored = self.stored(src, texel, channel, allowance);
        let read = |stored: f64| texel::encoding(format, channel).read(stored, self.object.colour_depth(), allowance);
        Allowed { value: read(stored.value).value, low: read(stored.low).low, high: read(stored.high).high }
    }
}

impl Task for Store {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst())]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (src, dst, allowance) = (inputs["src"].cropped(), self.dst(), trace.allowance);
        let allowed = |index: usize| {
            let (texel, channel) = (index / dst.channels, index % dst.channels);
            match &self.read_back {
                Some(components) => self.read_again(&src, texel, components[channel], allowance),
                None => self.stored(&src, texel, channel, allowance),
            }
        };
        trace.output("dst", expected(dst, allowance, allowed));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let (object, kind, order) = (self.object, self.object.texture.kind, self.object.format().0);
        if !builder.device.writes_to(kind) {
            return Err(Skip::optional(format!("the device's kernels cannot write to {kind} images")));
        }
        if order.is_srgb() {
            crate::features::language::needs_extension(builder.device, "cl_khr_srgb_image_writes")?;
        }
        let program = object.program(builder)?;
        let src = builder.input("src");
        let image = if self.read_back.is_some() {
            object.add(builder, "image", Role::Scratch, ImageAccess::ReadWrite)
        } else {
            let role = Role::Stage { layout: Layout::tight(self.dst()), written: None };
            object.add(builder, "dst", role, ImageAccess::WriteOnly)
        };
        let kernel = format!("image_store_{}", object.colour_depth().cl_type());
        let args = args![src, image.clone(), texel::copies_of_red(order), object.picture_args()];
        builder.launch_grid(program, &kernel, object.picture, args);
        match &self.read_back {
            Some(components) => object.launch_load(builder, image, components),
            None => Ok(()),
        }
    }

    fn traits(&self) -> Traits {
        self.object.traits()
    }

    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        self.object.bound_note()
    }
}
