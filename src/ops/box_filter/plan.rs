use super::BoxFilter;
use crate::ops::tuning::{Strips, has_gpu_shape};
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, Skip, Surface, args, defines};

/// The tallest windows whose terms an item can hold.
const GENERAL_MOST_ROWS: usize = 256;
const FAST_MOST_ROWS: usize = 32;
/// A CPU runtime keeps a whole group's private memory on one thread's stack.
const GROUP_PRIVATE_BYTES: usize = 1 << 20;

pub fn applies(filter: &BoxFilter, variant: &str) -> bool {
    let ([width, height], src) = (filter.window.size, filter.src);
    match variant {
        "plain" => true,
        "general" => src.channels <= 4 && height <= GENERAL_MOST_ROWS,
        "small" => width <= 4 && height <= 4 && src.pixel_bytes() <= 4 || (width, height, src.channels) == (5, 5, 1),
        _ => height <= FAST_MOST_ROWS,
    }
}

pub fn plan(filter: &BoxFilter, variant: &str, builder: &mut Builder) -> Result<(), Skip> {
    builder.needs_fp64_for(&[filter.src.depth, filter.out_depth])?;
    let (src, dst) = (builder.input("src"), builder.output("dst"));
    let mut planner = Planner { filter, builder, src, dst };
    match variant {
        "plain" => planner.plain(),
        "general" => planner.general()?,
        "small" => planner.small(),
        _ if filter.rounds_half_up()
            && (filter.window.size[0] - 1) * filter.src.channels <= 32
            && filter.src.channels <= 4 =>
        {
            planner.fast_bytes(variant);
        }
        _ => planner.fast_any(variant),
    }
    Ok(())
}

struct Planner<'a, 'b> {
    filter: &'a BoxFilter,
    builder: &'a mut Builder<'b>,
    src: Surface,
    dst: Surface,
}

impl Planner<'_, '_> {
    /// The OpenCL type of a sum, and its size.
    fn sum_type(&self) -> (&'static str, usize) {
        let work = self.filter.working_depth();
        match self.filter.src.depth.is_float() {
            true => (work.cl_type(), work.bytes()),
            false if self.filter.sums_fit_i32() => ("int", 4),
            false => ("long", 8),
        }
    }

    /// A program that includes sums.h.
    fn program(&mut self, file: &str, own_defines: &str) -> usize {
        let filter = self.filter;
        let types = defines!(
            SRC = filter.src.depth.cl_type(),
            DST = filter.out_depth.cl_type(),
            SUM = self.sum_type().0,
            WORK = filter.working_depth().cl_type(),
            SQUARE = u8::from(filter.window.squared),
            FLOAT_SUM = u8::from(filter.src.depth.is_float()),
            FLOAT_DST = u8::from(filter.out_depth.is_float()),
            BYTE_MEAN = u8::from(filter.is_bytes_to_bytes()),
        );
        self.builder.program(file, &(types + own_defines))
    }

    /// The arguments that `CLC_BOX` declares.
    fn args(&self) -> Vec<Arg> {
        let BoxFilter { window, isolated, border, normalize, .. } = *self.filter;
        let factor = 1.0 / window.area() as f64;
        let factor = if self.filter.working_depth() == Depth::F64 { args![factor] } else { args![factor as f32] };
        let window = [window.size[0], window.size[1], window.anchor[0], window.anchor[1]].map(|n| n as i32);
        args![self.src.extended(isolated, border), self.dst, self.dst.size(), window, normalize, factor]
    }

    fn plain(&mut self) {
        let (program, args) = (self.program("box/plain.cl", ""), args![self.args(), self.filter.src.channels]);
        self.builder.launch_grid(program, "box_plain", self.dst.size(), args);
    }

    fn general(&mut self) -> Result<(), Skip> {
        let ([width, height], [kw, kh]) = (self.dst.size(), self.filter.window.size);
        let (device, column_bytes) = (self.builder.device, self.filter.src.channels * self.sum_type().1);
        let memory_limit =
            (device.local_bytes as usize / 2 / column_bytes).min(GROUP_PRIVATE_BYTES / (column_bytes * kh));
        let mut group = self.builder.row_limit("box_general").min(1 << memory_limit.max(1).ilog2());
        while group > 32 && group >= 2 * kw && group > 2 * width {
            group /= 2;
        }
        if kw > group {
            return Err(Skip::shortfall(format!("the window is {kw} wide, and a work-group holds {group} columns")));
        }
        let mut rows = (10 * kh).min(height);
        while rows < group / 8 && 32 * rows * device.compute_units < height {
            rows *= 2;
        }
        let program =
            self.program("box/general.cl", &defines!(GROUP = group, HEIGHT = kh, CHANNELS = self.filter.src.channels));
        let items = [width.div_ceil(group - (kw - 1)) * group, height.div_ceil(rows)];
        self.builder.launch(program, "box_general", &items, &[group, 1], args![self.args(), rows]);
        Ok(())
    }

    fn small(&mut self) {
        let ([width, height], [kw, kh], channels) =
            (self.dst.size(), self.filter.window.size, self.filter.src.channels);
        let widest = if channels <= 2 && kw <= 4 && kh <= 4 { 8 } else { 2 };
        let (across, down) = (widest.min(1 << width.trailing_zeros()), 2 - height % 2);
        let load = if channels == 1 && width % 4 == 0 { 4 } else { 1 };
        let shape = defines!(WIDTH = kw, HEIGHT = kh, CHANNELS = channels, X = across, Y = down, LOAD = load);
        let launch = crate::plan::Launch {
            program: self.program("box/small.cl", &shape),
            kernel: "box_small".into(),
            global: vec![(width / across).next_multiple_of(256), height / down],
            local: None,
            args: self.args(),
            ..Default::default()
        };
        self.builder.step(crate::plan::Step::Launch(launch));
    }

    fn fast_bytes(&mut self, variant: &str) {
        let BoxFilter { src: shape, window, isolated, border, .. } = *self.filter;
        let whole = self.src.is_aligned(16) && self.dst.is_aligned(16) && shape.row_len().is_multiple_of(16);
        let strips = match (has_gpu_shape(variant, self.builder), window.size[1]) {
            (true, ..=3) if whole => Strips { rows: 8, group: [128, 1], unrolled: true },
            (true, ..=5) if whole => Strips { rows: 6, group: [128, 1], unrolled: true },
            (true, _) => Strips { rows: 16, group: [64, 2], unrolled: false },
            (false, rows) => Strips { rows: (4 * rows).clamp(16, 64), group: [16, 1], unrolled: false },
        };
        let defines = defines!(
            WIDTH = window.size[0],
            HEIGHT = window.size[1],
            ANCHOR_X = window.anchor[0],
            CHANNELS = shape.channels,
            WHOLE = u8::from(whole),
        );
        let program = self.builder.program("box/fast_bytes.cl", &(defines + &strips.defines()));
        let args = args![self.src.extended(isolated, border), self.dst, self.dst.size(), window.anchor[1]];
        strips.launch(self.builder, program, "box_fast_bytes", [shape.row_len().div_ceil(16), shape.height], args);
    }

    fn fast_any(&mut self, variant: &str) {
        let shape = self.filter.src;
        let (lanes, strips) = match has_gpu_shape(variant, self.builder) {
            true => (1, Strips { rows: 8, group: [128, 1], unrolled: true }),
            false => (8, Strips { rows: 4, group: [16, 1], unrolled: false }),
        };
        let defines = defines!(HEIGHT = self.filter.window.size[1], CHANNELS = shape.channels, LANES = lanes);
        let (program, args) = (self.program("box/fast_any.cl", &(defines + &strips.defines())), self.args());
        strips.launch(self.builder, program, "box_fast_any", [shape.row_len().div_ceil(lanes), shape.height], args);
    }
}
