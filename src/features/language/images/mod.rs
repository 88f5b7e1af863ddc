//! Operations on image objects of every format and kind. docs/reference/building-blocks.md defines them.

mod encoding;
pub mod load;
pub mod query;
pub mod sample;
pub mod store;
pub mod texel;

use crate::pixels::{Depth, Layout, Shape};
use crate::plan::{
    Arg, Builder, ChannelOrder, ChannelType, Format, ImageAccess, ProgramId, Role, Sampler, Skip, Texture, TextureKind,
    args, defines,
};
use crate::problem::{Problem, require};
use crate::task::Traits;

/// An image object, and the picture on the host whose texels fill it, row after row and layer after layer.
#[derive(Clone, Copy)]
struct Object {
    texture: Texture,
    /// The picture's width and height, in texels.
    picture: [usize; 2],
    /// Kernels use `read_imageh` and `write_imageh`.
    uses_half: bool,
}

impl Object {
    fn new(format: Format, kind: TextureKind, layers: Option<usize>, picture: [usize; 2]) -> Result<Self, Problem> {
        let format = format.checked().map_err(|why| Problem::at("params.type", why))?;
        let [columns, rows] = picture;
        let is_stack = matches!(kind, TextureKind::Image3d | TextureKind::Array2d);
        require!(
            is_stack == layers.is_some(),
            "params",
            "`layers` goes with the kinds `3d` and `2d_array`, and no other"
        );
        let layers = layers.unwrap_or(1);
        require!(layers > 0 && rows.is_multiple_of(layers), "params.layers", "`layers` must divide the {rows} rows");
        require!(
            format.0 != ChannelOrder::Depth || matches!(kind, TextureKind::Image2d | TextureKind::Array2d),
            "params.kind",
            "a depth image is `2d` or `2d_array`"
        );
        let [width, height, layers] = match kind {
            TextureKind::Image1d => [columns * rows, 1, 1],
            TextureKind::Array1d => [columns, 1, rows],
            TextureKind::Image2d | TextureKind::Image3d | TextureKind::Array2d => [columns, rows / layers, layers],
        };
        Ok(Object {
            texture: Texture { kind, layers, ..Texture::flat(format, width, height) },
            picture,
            uses_half: false,
        })
    }

    /// An image object that holds the bytes of `src`.
    fn over_bytes(src: Shape, format: Format, kind: TextureKind, layers: Option<usize>) -> Result<Self, Problem> {
        let (row, texel) = (src.row_bytes(), format.texel_bytes());
        require!(
            row.is_multiple_of(texel),
            "inputs.src",
            "a row of `src` has {row} bytes, which is no whole number of {texel}-byte {format} texels"
        );
        Self::new(format, kind, layers, [row / texel, src.height])
    }

    fn with_half(self, uses_half: bool) -> Result<Self, Problem> {
        let Format(order, channel) = self.format();
        let converts = !channel.is_integer() && channel != ChannelType::Float && order != ChannelOrder::Depth;
        require!(converts || !uses_half, "params.half", "OpenCL has no half functions for {}", self.format());
        Ok(Object { uses_half, ..self })
    }

    fn format(self) -> Format {
        self.texture.format
    }

    /// The type of a component in a kernel.
    fn colour_depth(self) -> Depth {
        match self.format().1 {
            ChannelType::Int8 | ChannelType::Int16 | ChannelType::Int32 => Depth::I32,
            ChannelType::Uint8 | ChannelType::Uint16 | ChannelType::Uint32 => Depth::U32,
            _ if self.uses_half => Depth::F16,
            _ => Depth::F32,
        }
    }

    fn traits(self) -> Traits {
        Traits {
            uses_half: self.uses_half,
            reads_normalised: self.format().1.is_normalised(),
            allows_flushing: true,
            ..Traits::default()
        }
    }

    /// Labels the one conversion for which OpenCL states no precision.
    fn bound_note(self) -> Option<&'static str> {
        let is_open = matches!(self.format().1, ChannelType::Packed565 | ChannelType::Packed555);
        is_open.then_some("OpenCL sets no precision for channels of 5 or 6 bits, so this bound is the suite's own")
    }

    /// kernels/blocks/images.cl, for this kind of image.
    fn program(self, builder: &mut Builder) -> Result<ProgramId, Skip> {
        let (device, kind) = (builder.device, self.texture.kind);
        let is_depth = self.format().0 == ChannelOrder::Depth;
        if !matches!(kind, TextureKind::Image2d | TextureKind::Image3d) {
            super::needs_opencl_c_1_2(device)?;
        }
        if is_depth {
            super::needs_extension(device, "cl_khr_depth_images")?;
        }
        if self.uses_half {
            super::needs_extension(device, "cl_khr_fp16")?;
        }
        let options = defines!(
            KIND = format!("CLC_{}", kind.name().to_uppercase()),
            DEPTH = u8::from(is_depth),
            HALF = u8::from(self.uses_half),
            WRITES = u8::from(device.writes_to(kind))
        );
        Ok(builder.program("blocks/images.cl", &options))
    }

    fn add(self, builder: &mut Builder, name: &str, role: Role, access: ImageAccess) -> Arg {
        Arg::Memory(builder.any_texture(name, role, Texture { access, ..self.texture }))
    }

    /// The image object with the bytes of the input `src`.
    fn add_source(self, builder: &mut Builder) -> Arg {
        let layout = Layout::tight(builder.inputs["src"].shape());
        self.add(builder, "src", Role::Input { layout, cropped: true }, ImageAccess::ReadOnly)
    }

    /// The arguments that `CLC_PICTURE` declares.
    fn picture_args(self) -> Vec<Arg> {
        args![self.picture, [self.texture.width, self.texture.height]]
    }

    /// Reads every texel into `dst`, without a sampler.
    fn launch_load(self, builder: &mut Builder, image: Arg, components: &[usize]) -> Result<(), Skip> {
        super::needs_opencl_c_1_2(builder.device)?;
        let program = self.program(builder)?;
        let dst = builder.output("dst");
        let kernel = format!("image_load_{}", self.colour_depth().cl_type());
        builder.launch_grid(program, &kernel, self.picture, args![image, dst, mask(components), self.picture_args()]);
        Ok(())
    }

    /// Reads `src` at one place for each pixel of `dst`.
    fn launch_sample(self, builder: &mut Builder, sampling: Sampling, components: &[usize]) -> Result<(), Skip> {
        let program = self.program(builder)?;
        let image = self.add_source(builder);
        let dst = builder.output("dst");
        let places = builder.constant("places", &sampling.places);
        let kernel = format!("image_sample_{}", self.colour_depth().cl_type());
        let args = args![image, sampling.sampler, places, sampling.integer_coords, dst, mask(components), dst.size()];
        builder.launch_grid(program, &kernel, dst.size(), args);
        Ok(())
    }
}

/// How a kernel reads through a sampler.
struct Sampling {
    sampler: Sampler,
    /// Column, row, slice or layer, and 0.
    places: Vec<[f32; 4]>,
    integer_coords: bool,
}

/// One bit for each component that a kernel stores.
fn mask(components: &[usize]) -> usize {
    components.iter().map(|component| 1 << component).sum()
}
