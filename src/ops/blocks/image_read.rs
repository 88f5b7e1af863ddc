//! `image_read` and `filter_precision`: image formats, addressing modes and filters.

use crate::ops::pyramid::filter::filter_slack;
use crate::ops::{Expected, Inputs, Prepared, Request, Task, Trace, Traits};
use crate::pixels::{Border, Depth, Image, Layout, Shape};
use crate::plan::{Addressing, Arg, Builder, ChannelOrder, ChannelType, Filter, Format, Role, Sampler, Skip, args};
use crate::problem::{Problem, require};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Params {
    /// Whether integers are read as fractions of their greatest value.
    normalized_values: bool,
    normalized_coords: bool,
    addressing: Addressing,
    filter: Filter,
    /// Whether the components that the format lacks are judged too.
    all_components: bool,
}

struct ImageRead {
    src: Shape,
    dst: Shape,
    format: Format,
    sampler: Sampler,
    /// In texels, of the first sample and from one to the next.
    origin: [f32; 2],
    step: f32,
    is_measured: bool,
}

pub fn prepare(request: &mut Request) -> Prepared {
    let Params { normalized_values, normalized_coords: normalized, addressing, filter, all_components } =
        request.params()?;
    let src = request.shape("src");
    let format = format_of(src, normalized_values)?;
    require!(src.width.max(src.height) <= 1024, "inputs.src", "`src` must be at most 1024x1024");
    let repeats = matches!(addressing, Addressing::Repeat | Addressing::MirroredRepeat);
    require!(normalized || !repeats, "params.addressing", "OpenCL defines {addressing} for `normalized_coords` only");
    let is_integer = !normalized_values && src.depth != Depth::F32;
    require!(
        !(is_integer && normalized),
        "params.normalized_coords",
        "OpenCL reads integers at unnormalised coordinates only"
    );
    require!(
        filter == Filter::Nearest || format.1 == ChannelType::Unorm8,
        "params.filter",
        "`linear` is judged for u8 with `normalized_values` only"
    );
    require!(
        filter == Filter::Nearest || addressing != Addressing::None,
        "params.addressing",
        "`linear` reads past the edge, so it needs an addressing mode"
    );
    // Samples keep 1/8 texel clear of every boundary, where rounding could go either way.
    let margin = if addressing == Addressing::None { 0 } else { 3 };
    let dst = Shape::new(
        4 * (src.width + 2 * margin),
        4 * (src.height + 2 * margin),
        if all_components { 4 } else { src.channels },
        Depth::F32,
    );
    let (sampler, origin) = (Sampler { normalized, addressing, filter }, [0.125 - margin as f32; 2]);
    Ok(Box::new(ImageRead { src, dst, format, sampler, origin, step: 0.25, is_measured: false }))
}

pub fn prepare_precision(request: &mut Request) -> Prepared {
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Steps {
        steps: usize,
    }
    let (Steps { steps }, src) = (request.params()?, request.single_channel("src", &[Depth::U8])?);
    require!(steps.is_power_of_two() && steps <= 1 << 16, "params.steps", "`steps` must be a power of two up to 65536");
    let sampler = Sampler { filter: Filter::Linear, ..Sampler::default() };
    let (dst, format) = (Shape::new(steps, 1, 1, Depth::F32), format_of(src, true)?);
    Ok(Box::new(ImageRead { src, dst, format, sampler, origin: [0.5; 2], step: 1.0 / steps as f32, is_measured: true }))
}

fn format_of(src: Shape, normalized: bool) -> Result<Format, Problem> {
    let order = match src.channels {
        1 => ChannelOrder::R,
        2 => ChannelOrder::Rg,
        4 => ChannelOrder::Rgba,
        other => return Err(Problem::at("inputs.src", format!("`src` must have 1, 2 or 4 channels, not {other}"))),
    };
    let kind = match (src.depth, normalized) {
        (Depth::U8, true) => ChannelType::Unorm8,
        (Depth::U16, true) => ChannelType::Unorm16,
        (Depth::U8, false) => ChannelType::Uint8,
        (Depth::U16, false) => ChannelType::Uint16,
        (Depth::I8, false) => ChannelType::Int8,
        (Depth::I16, false) => ChannelType::Int16,
        (Depth::I32, false) => ChannelType::Int32,
        (Depth::F32, false) => ChannelType::Float,
        (depth, _) => {
            return Err(Problem::at(
                "inputs.src",
                format!("there is no image format here for {depth} with `normalized_values: {normalized}`"),
            ));
        }
    };
    Ok(Format(order, kind))
}

impl ImageRead {
    /// The stored value that reads as 1.
    fn unit(&self) -> f64 {
        if matches!(self.format.1, ChannelType::Unorm8 | ChannelType::Unorm16) { self.src.depth.range().1 } else { 1.0 }
    }

    /// Component `c` of the texel at any index, in stored units.
    fn texel(&self, src: &Image, i: f64, j: f64, c: usize) -> f64 {
        let border = match self.sampler.addressing {
            Addressing::None | Addressing::ClampToEdge => Border::Replicate,
            Addressing::Clamp => Border::Constant,
            Addressing::Repeat => Border::Wrap,
            Addressing::MirroredRepeat => Border::Reflect,
        };
        match border.map(i as i64, self.src.width).zip(border.map(j as i64, self.src.height)) {
            // A format without alpha has an alpha of 1, in its border colour too.
            _ if c >= self.src.channels => f64::from(c == 3) * self.unit(),
            Some((x, y)) => src.number((y * self.src.width + x) * self.src.channels + c),
            None => 0.0,
        }
    }

    /// The value at `index` of the output, and how far off it may be.
    fn sample(&self, src: &Image, index: usize) -> (f64, f64) {
        let [x, y, c] = self.dst.position(index);
        let [u, v] = [(x, 0), (y, 1)].map(|(n, axis)| f64::from(self.origin[axis] + self.step * n as f32));
        let texel = |i: f64, j: f64| self.texel(src, i, j, c);
        if self.sampler.filter == Filter::Nearest {
            let value = texel(u.floor(), v.floor()) / self.unit();
            // Normalising may be 1.5 ulp off, except at 0 and 1.
            let ulp = f64::from((value as f32).next_up() - value as f32);
            return (value, if self.unit() == 1.0 || value == 1.0 || value == 0.0 { 0.0 } else { 1.5 * ulp });
        }
        let (p, q) = (u - 0.5, v - 0.5);
        let (i, j) = (p.floor(), q.floor());
        let along = |j: f64| texel(i, j) + (texel(i + 1.0, j) - texel(i, j)) * (p - i);
        let drift = [(u, self.src.width), (v, self.src.height)]
            .map(|(at, size)| 4.0 * f64::from(f32::EPSILON) * (at.abs() + size as f64));
        (
            (along(j) + (along(j + 1.0) - along(j)) * (q - j)) / self.unit(),
            filter_slack(texel, [p, q], drift, true) / self.unit(),
        )
    }
}

impl Task for ImageRead {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let src = inputs["src"].cropped();
        let image = Image::from_numbers(self.dst, |index| self.sample(&src, index).0);
        if self.unit() == 1.0 {
            return trace.output("dst", image);
        }
        let interval = |(value, radius): (f64, f64)| [value - radius, value + radius];
        trace.output("dst", Expected::between(image, |index| interval(self.sample(&src, index))));
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let src = builder.texture(
            "src",
            Role::Input { layout: Layout::tight(self.src), cropped: true },
            self.src,
            self.format,
        );
        let (dst, program) = (builder.output("dst"), builder.program("blocks/image_read.cl", ""));
        let kernel = match self.format.1 {
            ChannelType::Uint8 | ChannelType::Uint16 => "read_unsigned",
            ChannelType::Int8 | ChannelType::Int16 | ChannelType::Int32 => "read_signed",
            _ => "read_floats",
        };
        let unit =
            [self.src.width, self.src.height].map(|size| if self.sampler.normalized { 1.0 / size as f32 } else { 1.0 });
        let args =
            args![Arg::Memory(src), self.sampler, dst, dst.size(), self.dst.channels, self.origin, self.step, unit];
        builder.launch_grid(program, kernel, dst.size(), args);
        Ok(())
    }

    fn traits(&self) -> Traits {
        let describe: fn(f64) -> String = |worst| match worst {
            0.0 => "the filter's weights are exact at every step tried".into(),
            _ => format!(
                "the filter is off by at most {:.3} grey levels, as with weights of {:.1} bits",
                worst * 255.0,
                -worst.log2() - 1.0
            ),
        };
        Traits { measured_only: self.is_measured.then_some(describe), ..Traits::default() }
    }
}
