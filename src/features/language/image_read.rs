//! `image_read` and `filter_precision`: image formats, addressing modes and filters.

use super::allowed::{Allowed, expected};
use super::images::sample::border_of;
use super::images::texel::encoding;
use crate::ops::pyramid::filter::filter_slack;
use crate::pixels::{Depth, Image, Layout, Shape};
use crate::plan::{Addressing, Arg, Builder, ChannelOrder, ChannelType, Filter, Format, Role, Sampler, Skip, args};
use crate::problem::{Problem, require};
use crate::task::{Allowance, Inputs, Prepared, Request, Task, Trace, Traits};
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
        "`image_read` reads integers at unnormalised coordinates only; `image_sample` takes any"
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
        (Depth::U32, false) => ChannelType::Uint32,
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
        let border = border_of(self.sampler.addressing);
        match border.map(i as i64, self.src.width).zip(border.map(j as i64, self.src.height)) {
            // A format without alpha has an alpha of 1, in its border colour too.
            _ if c >= self.src.channels => f64::from(c == 3) * self.unit(),
            Some((x, y)) => src.number((y * self.src.width + x) * self.src.channels + c),
            None => 0.0,
        }
    }

    /// What the value at `index` of the output may be.
    fn sample(&self, src: &Image, index: usize, allowance: Allowance) -> Allowed {
        let [x, y, c] = self.dst.position(index);
        let [u, v] = [(x, 0), (y, 1)].map(|(n, axis)| f64::from(self.origin[axis] + self.step * n as f32));
        let texel = |i: f64, j: f64| self.texel(src, i, j, c);
        if self.sampler.filter == Filter::Nearest {
            return encoding(self.format, 0).read(texel(u.floor(), v.floor()), Depth::F32, allowance);
        }
        let (p, q) = (u - 0.5, v - 0.5);
        let (i, j) = (p.floor(), q.floor());
        let along = |j: f64| texel(i, j) + (texel(i + 1.0, j) - texel(i, j)) * (p - i);
        let drift = [(u, self.src.width), (v, self.src.height)]
            .map(|(at, size)| 4.0 * f64::from(f32::EPSILON) * (at.abs() + size as f64));
        let value = (along(j) + (along(j + 1.0) - along(j)) * (q - j)) / self.unit();
        let slack = filter_slack(texel, [p, q], drift, true) / self.unit();
        Allowed { value, low: value - slack, high: value + slack }
    }

    /// The tap that holds integers as they were read. `dst` is f32, which would hide their low bits.
    fn integers(&self) -> Option<Shape> {
        match self.src.depth {
            _ if !self.format.1.is_integer() => None,
            Depth::U8 | Depth::U16 | Depth::U32 => Some(self.dst.with_depth(Depth::U32)),
            _ => Some(self.dst.with_depth(Depth::I32)),
        }
    }
}

impl Task for ImageRead {
    fn outputs(&self) -> Vec<(&'static str, Shape)> {
        vec![("dst", self.dst)]
    }

    fn reference(&self, inputs: &Inputs, trace: &mut Trace) {
        let (src, allowance) = (inputs["src"].cropped(), trace.allowance);
        let sample = |index: usize| self.sample(&src, index, allowance);
        if let Some(shape) = self.integers() {
            trace.output("integers", Image::from_numbers(shape, |index| sample(index).value));
            trace.output("dst", Image::from_numbers(self.dst, |index| sample(index).value));
        } else {
            trace.output("dst", expected(self.dst, allowance, sample));
        }
    }

    fn plan(&self, _: &str, builder: &mut Builder) -> Result<(), Skip> {
        let role = Role::Input { layout: Layout::tight(self.src), cropped: true };
        let src = builder.texture("src", role, self.src, self.format);
        let dst = builder.output("dst");
        let program = builder.program("blocks/image_read.cl", "");
        let unit =
            [self.src.width, self.src.height].map(|size| if self.sampler.normalized { 1.0 / size as f32 } else { 1.0 });
        let mut args =
            args![Arg::Memory(src), self.sampler, dst, dst.size(), self.dst.channels, self.origin, self.step, unit];
        let (kernel, integers) = match self.integers() {
            Some(shape) if shape.depth == Depth::U32 => {
                ("read_unsigned", Arg::Memory(builder.tap("integers", shape).memory))
            }
            Some(shape) => ("read_signed", Arg::Memory(builder.tap("integers", shape).memory)),
            None => ("read_floats", Arg::Null),
        };
        args.push(integers);
        builder.launch_grid(program, kernel, dst.size(), args);
        Ok(())
    }

    fn bound_note(&self, _: Allowance) -> Option<&'static str> {
        (self.sampler.filter == Filter::Linear).then_some(super::OWN_FILTER_BOUND)
    }

    fn traits(&self) -> Traits {
        let describe: fn(f64) -> String = |worst| match worst {
            0.0 => "the filter's weights are exact at every step tried".into(),
            _ => format!(
                "the filter is off by at most {:.3} grey levels, as with weights of {:.1} bits",
                worst * 255.0,
                -pxfm::f_log2(worst) - 1.0
            ),
        };
        Traits {
            reads_normalised: self.format.1.is_normalised(),
            measured_only: self.is_measured.then_some(describe),
            allows_flushing: true,
            ..Traits::default()
        }
    }
}
