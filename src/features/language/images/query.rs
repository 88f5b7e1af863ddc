//! `image_query`: a kernel asks for the size and format of image objects.

use super::Object;
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{Builder, ChannelOrder, ChannelType, Format, ImageAccess, Role, Skip, Texture, TextureKind, args};
use crate::problem::require;
use crate::task::{Inputs, Prepared, Request, Task, Trace, Traits};
use serde::{Deserialize, Serialize};

/// One row for each of two images: width, height, depth, array size, the four of `get_image_dim`, order and type.
const ANSWERS: Shape = Shape { width: 10, height: 2, channels: 1, depth: Depth::I32 };

/// The orders that OpenCL C 1.2 and `cl_khr_depth_images` have constants for, as the kernel numbers them.
const ORDERS: [ChannelOrder; 14] = {
    use ChannelOrder::*;
    [R, Rg, Rgba, Bgra, A, Ra, Rgb, Argb, Intensity, Luminance, Rx, Rgx, Rgbx, Depth]
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    order: ChannelOrder,
    #[serde(rename = "type")]
    channel: ChannelType,
    #[serde(default)]
    kind: TextureKind,
    layers: Option<usize>,
    /// Columns and rows, over all layers.
    size: [usize; 2],
}

struct Query {
    source: Object,
    /// Like the source, but one texel wider, and write-only where the device can write to it.
    target: Object,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { order, channel, kind, layers, size } = request.params()?;
    require!(size.iter().all(|side| (1..=1024).contains(side)), "params.size", "each side must be 1 to 1024");
    let source = Object::new(Format(order, channel), kind, layers, size)?;
    let has_constants = ORDERS.contains(&order) && channel != ChannelType::Packed1010102;
    require!(has_constants, "params", "OpenCL C 1.2 has no constants for {}", source.format());
    let target = Object { texture: Texture { width: source.texture.width + 1, ..source.texture }, ..source };
    Ok(Box::new(Query { source, target }))
}

/// 0 stands where this kind of image has no such function.
fn answers(Texture { format, width, height, layers, kind, .. }: Texture) -> Vec<i32> {
    let sizes = match kind {
        TextureKind::Image1d => [width, 0, 0, 0, 0, 0, 0, 0],
        TextureKind::Array1d => [width, 0, 0, layers, 0, 0, 0, 0],
        TextureKind::Image2d => [width, height, 0, 0, width, height, 0, 0],
        TextureKind::Array2d => [width, height, 0, layers, width, height, 0, 0],
        TextureKind::Image3d => [width, height, layers, 0, width, height, layers, 0],
    };
    let order = ORDERS.iter().position(|order| *order == format.0).expect("`prepare` checks the order");
    sizes.into_iter().chain([order, format.1 as usize]).map(|answer| answer as i32).collect()
}

impl Task for Query {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", ANSWERS)]
    }

    fn reference(&self, _: &Inputs, trace: &mut Trace) {
        let rows = [answers(self.source.texture), answers(self.target.texture)];
        trace.output("dst", Image::from_values(ANSWERS, &rows.concat()));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let program = self.source.program(builder)?;
        let source = self.source.add(builder, "source", Role::Scratch, ImageAccess::ReadOnly);
        let can_write = builder.device.writes_to(self.target.texture.kind);
        let access = if can_write { ImageAccess::WriteOnly } else { ImageAccess::ReadOnly };
        let target = self.target.add(builder, "target", Role::Scratch, access);
        let dst = builder.output("dst");
        builder.launch(program, "image_query", &[1], &[1], args![source, target, dst]);
        Ok(())
    }

    fn traits(&self) -> Traits {
        Traits { integer_only: true, ..Traits::default() }
    }
}
