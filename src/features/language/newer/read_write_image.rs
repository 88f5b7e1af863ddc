//! `read_write_image`: one kernel reads an image, writes it, and reads what it and its neighbour have written.

use crate::features::language::needs_group;
use crate::features::language::table::{Table, Tables, noise};
use crate::pixels::{Depth, Layout};
use crate::plan::{Arg, ChannelOrder, ChannelType, Format, Role, Skip, Texture, TextureKind, args, defines};
use crate::problem::{Problem, require};
use crate::task::{Prepared, Request};
use serde::{Deserialize, Serialize};

const WIDTH: usize = 16;
const MEMBERS: usize = 8;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    order: ChannelOrder,
    #[serde(rename = "type")]
    channel: ChannelType,
    #[serde(default)]
    kind: TextureKind,
}

/// How a channel holds the kernel's whole numbers, which run from 0 to 127, or from -64 to 63 if it has a sign.
struct Encoding {
    depth: Depth,
    /// The type of a component in the kernel.
    component: &'static str,
    /// A component times this is the whole number.
    scale: f32,
}

fn encoding(channel: ChannelType) -> Result<Encoding, Problem> {
    let (depth, component, scale) = match channel {
        ChannelType::Unorm8 => (Depth::U8, "float", 255.0),
        ChannelType::Half => (Depth::F16, "float", 8.0),
        ChannelType::Float => (Depth::F32, "float", 8.0),
        ChannelType::Uint8 => (Depth::U8, "uint", 1.0),
        ChannelType::Uint16 => (Depth::U16, "uint", 1.0),
        ChannelType::Uint32 => (Depth::U32, "uint", 1.0),
        ChannelType::Int8 => (Depth::I8, "int", 1.0),
        ChannelType::Int16 => (Depth::I16, "int", 1.0),
        ChannelType::Int32 => (Depth::I32, "int", 1.0),
        _ => return Err(Problem::at("params.type", format!("OpenCL demands no `read_write` images of {channel}"))),
    };
    Ok(Encoding { depth, component, scale })
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { order, channel, kind } = request.params()?;
    require!(matches!(order, ChannelOrder::R | ChannelOrder::Rgba), "params.order", "`order` must be r or rgba");
    let Encoding { depth, component, scale } = encoding(channel)?;
    let [height, layers] = match kind {
        TextureKind::Image1d => [1, 1],
        TextureKind::Array1d => [1, 3],
        TextureKind::Image2d => [3, 1],
        TextureKind::Image3d | TextureKind::Array2d => [3, 2],
    };
    let texture = Texture { kind, layers, ..Texture::flat(Format(order, channel), WIDTH, height) };
    let channels = order.letters().len();
    let count = WIDTH * height * layers * channels;
    let least = if depth.is_float() || depth.is_signed() { -64 } else { 0 };
    let first = move |index: usize| noise(depth, 7, 1, index);
    // The kernel's `CLC_NEXT`.
    let next = move |value: i128| ((value - least) * 5 + 3) % 128 + least;

    let mut start = Table::new("image", count, depth);
    start.row("at first", first);
    let mut image = Table::new("image", count, depth);
    image.row("a channel of the image after two writes", |index| next(next(first(index))));
    let mut seen = Table::new("seen", count, Depth::I32);
    seen.row("a channel that is read before any write", first);
    seen.row("a channel that is read after its write and atomic_work_item_fence", |index| next(first(index)));
    let neighbour = |index: usize| ((index / channels) ^ (MEMBERS - 1)) * channels + index % channels;
    seen.row("a neighbour's channel after work_group_barrier", |index| next(next(first(neighbour(index)))));
    seen.row("get_image_width", |_| WIDTH as i128);

    Tables::task_with_starts(vec![image, seen], vec![start], move |builder, tables| {
        let options =
            defines!(KIND = format!("CLC_{kind}").to_uppercase()) + &format!(" -D CLC_{component}").to_uppercase();
        let features = ["__opencl_c_read_write_images"];
        let program = builder.newer_program("blocks/newer/read_write_image.cl", &options, &features)?;
        if !builder.device.writes_to(kind) {
            return Err(Skip::optional(format!("the device's kernels cannot write to {kind} images")));
        }
        let role = Role::Stage { layout: Layout::tight(tables[0].shape()), written: None };
        let image = Arg::Memory(builder.any_texture("image", role, texture));
        let args = args![image, tables[1].output(builder), channels, scale, least as i32];
        needs_group(builder, "read_write_image", &[MEMBERS])?;
        builder.launch(program, "read_write_image", &[WIDTH, height, layers], &[MEMBERS, 1, 1], args);
        Ok(())
    })
}
