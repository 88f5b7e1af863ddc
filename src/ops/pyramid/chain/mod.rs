//! Plans the stages, on image objects or, for `fast`, on buffers.

mod blending;
mod seams;
mod sides;

pub use blending::{Level, Weights};
pub use sides::{Part, SideWork};

use super::filter::Grid;
use super::{TEXEL_BYTES, Variant, texel_pixels};
use crate::ops::tuning::Tuning;
use crate::pixels::{Layout, Rect, Shape};
use crate::plan::{Arg, Builder, ChannelOrder, ChannelType, Format, MemoryId, Role, Step, args, defines};

pub const PACKED: Format = Format(ChannelOrder::Rgba, ChannelType::Uint16);
/// What half-size planes are written as, and what a kernel that filters for itself reads.
pub const HALF_PACKED: Format = Format(ChannelOrder::Rgba, ChannelType::Uint8);
pub const BYTES: Format = Format(ChannelOrder::R, ChannelType::Uint8);
const WIDENED: Format = Format(ChannelOrder::Rgba, ChannelType::Unorm8);

#[derive(Clone, Copy, PartialEq)]
pub struct Plane {
    memory: MemoryId,
    pub shape: Shape,
    format: Format,
}

/// Where a stage writes: `size` pixels of `plane`, from column `x` on.
#[derive(Clone, Copy)]
pub struct Target {
    pub plane: Plane,
    pub x: usize,
    pub size: Shape,
}

impl From<Plane> for Target {
    fn from(plane: Plane) -> Self {
        Target { plane, x: 0, size: plane.shape }
    }
}

pub struct Chain<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    in_buffers: bool,
    uses_sampler: bool,
    tuning: Tuning,
    /// Each plane that has been copied into another format, and its copy.
    copies: Vec<(Plane, Plane)>,
}

fn texel_offset(x: i64, plane: Plane) -> i32 {
    (x / texel_pixels(plane.shape) as i64) as i32
}

impl<'a, 'b> Chain<'a, 'b> {
    pub fn new(variant: Variant, builder: &'a mut Builder<'b>) -> Self {
        let tuning = Tuning::of(builder);
        let plain = Chain { builder, in_buffers: false, uses_sampler: false, tuning, copies: Vec::new() };
        match variant {
            Variant::Plain => plain,
            Variant::Sampler => Chain { uses_sampler: true, ..plain },
            Variant::Fast => Chain { in_buffers: true, ..plain },
            Variant::FastGpu => Chain { in_buffers: true, tuning: Tuning::Gpu, ..plain },
        }
    }

    fn allocate(&mut self, name: &str, role: Role, shape: Shape, format: Format) -> Plane {
        let memory = match self.in_buffers {
            true => self.builder.buffer(name, role, shape.bytes()),
            false => self.builder.texture(name, role, shape, format),
        };
        Plane { memory, shape, format }
    }

    pub fn input(&mut self, name: &str, format: Format) -> Plane {
        let shape = self.builder.inputs[name].shape();
        self.allocate(name, Role::Input { layout: Layout::tight(shape), cropped: true }, shape, format)
    }

    /// An output or a tap.
    pub fn stage(&mut self, name: &str, shape: Shape, format: Format) -> Plane {
        self.allocate(name, Role::Stage { layout: Layout::tight(shape), written: None }, shape, format)
    }

    /// An output of which only `size` pixels from column `x` on may change.
    pub fn window(&mut self, name: &str, canvas: Shape, x: usize, size: Shape) -> Target {
        let role = Role::Stage { layout: Layout::tight(canvas), written: Some(Rect { x, ..size.whole() }) };
        Target { plane: self.allocate(name, role, canvas, PACKED), x, size }
    }

    /// The arguments of `CLC_PLANE` or `CLC_TARGET`. Another format costs a copy through a buffer.
    fn args(&mut self, plane: Plane, format: Format) -> Vec<Arg> {
        let known = self.copies.iter().find(|(from, to)| *from == plane && to.format == format).map(|(_, to)| *to);
        let seen = match known {
            _ if self.in_buffers || plane.format == format => plane,
            Some(copy) => copy,
            None => {
                let name = self.builder.plan.memory[plane.memory].name.clone();
                let between = self.builder.scratch(&format!("{name} in a buffer"), plane.shape.bytes());
                let copy = self.allocate(&format!("{name} as {format}"), Role::Scratch, plane.shape, format);
                self.builder.step(Step::Copy { from: plane.memory, to: between });
                self.builder.step(Step::Copy { from: between, to: copy.memory });
                self.copies.push((plane, copy));
                copy
            }
        };
        args![Arg::Memory(seen.memory), [plane.shape.row_bytes(), plane.shape.height]]
    }

    fn packed(&mut self, plane: Plane) -> Vec<Arg> {
        self.args(plane, PACKED)
    }

    fn target(&mut self, target: Target) -> Vec<Arg> {
        args![self.packed(target.plane), texel_offset(target.x as i64, target.plane)]
    }

    fn program(&mut self, file: &str, own_defines: &str) -> usize {
        self.builder
            .program(&format!("pyramid/{file}.cl"), &(defines!(BUFFERS = u8::from(self.in_buffers)) + own_defines))
    }

    /// Launches one item for each texel of `size`, with their number as the last argument.
    fn launch(&mut self, program: usize, kernel: &str, size: Shape, texel_bytes: usize, args: Vec<Arg>) {
        let extent = [size.row_bytes() / texel_bytes, size.height];
        self.builder.launch_grid(program, kernel, extent, args![args, extent]);
    }

    /// A program for planes of this many channels. Only a CPU's slower variants build one for all.
    fn program_for_channels(&mut self, file: &str, channels: usize, own_defines: &str) -> usize {
        let is_known = self.in_buffers || self.tuning == Tuning::Gpu;
        let known = if is_known { defines!(CHANNELS = channels) } else { String::new() };
        self.program(file, &(known + own_defines))
    }

    fn planes_program(&mut self, channels: usize) -> usize {
        self.program_for_channels("planes", channels, &self.side_defines())
    }

    fn launch_unfiltered(&mut self, kernel: &str, size: Shape, texel_bytes: usize, args: Vec<Arg>) {
        let program = self.planes_program(size.channels);
        self.launch(program, kernel, size, texel_bytes, args![args, size.channels]);
    }

    /// For kernels to which channels mean nothing, so that Y and UV share one build.
    fn launch_on_bytes(&mut self, kernel: &str, size: Shape, texel_bytes: usize, args: Vec<Arg>) {
        let program = self.planes_program(1);
        self.launch(program, kernel, size, texel_bytes, args);
    }

    pub fn down(&mut self, src: Plane, src_x: i64, out: Plane) {
        let args = args![self.packed(src), texel_offset(src_x, src), self.args(out, HALF_PACKED)];
        self.launch_unfiltered("pyr_down", out.shape, TEXEL_BYTES / 2, args);
    }

    pub fn copy(&mut self, src: Plane, src_x: i64, out: Target) {
        let args = args![self.packed(src), texel_offset(src_x, src), self.target(out)];
        self.launch_on_bytes("pyr_copy", out.size, TEXEL_BYTES, args);
    }

    fn clear(&mut self, out: Target) {
        let args = self.target(out);
        self.launch_on_bytes("pyr_clear", out.size, TEXEL_BYTES, args);
    }

    /// The format in which `plane` is best handed to a stage that filters it.
    pub fn filter_format(&self, plane: Shape) -> Format {
        let unorm = Format(if plane.channels == 1 { ChannelOrder::R } else { ChannelOrder::Rg }, ChannelType::Unorm8);
        // A simulator takes the way through RGBA, so that it checks `pyr_widen` too.
        let filters_rg = self.builder.supports(unorm) && self.builder.device.handling().filters_rg;
        if self.uses_sampler && (plane.channels == 1 || filters_rg) { unorm } else { HALF_PACKED }
    }

    fn filtered(&mut self, plane: Plane) -> Vec<Arg> {
        let format = self.filter_format(plane.shape);
        let packed = self.args(plane, format);
        if !self.uses_sampler || format != HALF_PACKED {
            return packed;
        }
        let shape = Shape { channels: 4, ..plane.shape };
        let between = self.builder.scratch("UV widened in a buffer", shape.bytes());
        self.launch_on_bytes("pyr_widen", plane.shape, 2, args![packed, Arg::Memory(between)]);
        let widened = self.allocate("UV widened", Role::Scratch, shape, WIDENED);
        self.builder.step(Step::Copy { from: between, to: widened.memory });
        self.args(widened, WIDENED)
    }

    /// The plane that is filtered, and the arguments of `CLC_GRID` for a result of `size`.
    fn filter_args(&mut self, plane: Plane, grid: Grid, size: Shape) -> Vec<Arg> {
        let coordinates = |count: usize, of: usize, offset: f32| -> Vec<f32> {
            (0..count).map(|i| i as f32 / of as f32 + offset).collect()
        };
        let across = coordinates(size.row_bytes() / TEXEL_BYTES, grid.texels, grid.offset[0]);
        let grid_s = self.builder.constant("grid_s", &across);
        let grid_t = self.builder.constant("grid_t", &coordinates(size.height, grid.rows, grid.offset[1]));
        let step = (1.0 / texel_pixels(plane.shape) as f32) / grid.texels as f32;
        args![self.filtered(plane), grid_s, step, grid_t]
    }

    /// For a program that includes resample.h.
    fn filter_defines(&self) -> String {
        defines!(SAMPLER = u8::from(self.uses_sampler)) + if self.in_buffers { " -D CLC_UNROLL" } else { "" }
    }

    fn resample(&mut self, kernel: &str, plane: Plane, grid: Grid, own_args: Vec<Arg>, out: Target) {
        let args = args![self.filter_args(plane, grid, out.size), own_args, self.target(out)];
        let program = self.program_for_channels("resample", plane.shape.channels, &self.filter_defines());
        self.launch(program, kernel, out.size, TEXEL_BYTES, args![args, plane.shape.channels]);
    }

    pub fn laplacian(&mut self, fine: Plane, src_x: i64, coarse: Plane, offset: [f32; 2], out: Target) {
        let args = args![self.packed(fine), texel_offset(src_x, fine)];
        self.resample("pyr_laplacian", coarse, Grid::doubling(coarse.shape, offset), args, out);
    }

    pub fn reconstruct(&mut self, coarse: Plane, lap: Plane, offset: [f32; 2], out: Target) {
        let args = self.packed(lap);
        self.resample("pyr_reconstruct", coarse, Grid::doubling(coarse.shape, offset), args, out);
    }

    pub fn upsample(&mut self, coarse: Plane, offset: [f32; 2], out: Target) {
        self.resample("pyr_scale", coarse, Grid::doubling(coarse.shape, offset), args![256f32, 0f32], out);
    }

    pub fn scale(&mut self, src: Plane, out: Target) {
        self.resample("pyr_scale", src, Grid::covering(out.size), args![255f32, 0.5f32], out);
    }
}
