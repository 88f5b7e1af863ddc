use super::{BoxFilter, Variant};
use crate::ops::frame::{Frame, InnerItems};
use crate::ops::tuning::{Strips, Tuning, local_budget};
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, Skip, Surface, args, defines};

/// The tallest windows whose terms an item can hold.
const GENERAL_MOST_ROWS: usize = 256;
const FAST_MOST_ROWS: usize = 32;
/// A CPU runtime keeps a whole group's private memory on one thread's stack.
const GROUP_PRIVATE_BYTES: usize = 1 << 20;

pub fn applies(filter: &BoxFilter, variant: Variant) -> bool {
    let [width, height] = filter.window.size;
    let src = filter.src;
    match variant {
        Variant::Plain => true,
        Variant::General => src.channels <= 4 && height <= GENERAL_MOST_ROWS,
        Variant::Small => {
            (width <= 4 && height <= 4 && src.pixel_bytes() <= 4) || (width == 5 && height == 5 && src.channels == 1)
        }
        Variant::Fast | Variant::FastGpu => height <= FAST_MOST_ROWS,
    }
}

pub fn plan(filter: &BoxFilter, variant: Variant, builder: &mut Builder) -> Result<(), Skip> {
    builder.needs_fp64_for(&[filter.src.depth, filter.out_depth])?;
    if !(filter.src.depth.is_float() || filter.sums_fit_i32() || builder.device.has_int64()) {
        return Err(Skip::optional("the device has no 64-bit integers"));
    }
    let tuning = Tuning::of(builder);
    let src = builder.input("src");
    let dst = builder.output("dst");
    let mut planner = Planner { filter, builder, src, dst };
    match variant {
        Variant::Plain => planner.plain(),
        Variant::General => planner.general()?,
        Variant::Small => planner.small(),
        Variant::Fast => planner.fast(tuning),
        Variant::FastGpu => planner.fast(Tuning::Gpu),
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
        let memory_limit = (local_budget(self.builder) / column_bytes).min(GROUP_PRIVATE_BYTES / (column_bytes * kh));
        let mut group = self.builder.row_limit("box_general").min(1 << memory_limit.max(1).ilog2());
        while group > 64 && group >= 2 * kw && group > 2 * width {
            group /= 2;
        }
        if kw > group {
            return Err(Skip::optional(format!("the window is {kw} wide, and a work-group holds {group} columns")));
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

    fn fast(&mut self, tuning: Tuning) {
        let channels = self.filter.src.channels;
        let halo = (self.filter.window.size[0] - 1) * channels;
        if self.filter.rounds_half_up() && halo <= 32 && channels <= 4 {
            self.fast_bytes(tuning);
        } else if tuning == Tuning::Gpu && halo <= 4 && self.filter.window.size[1] <= 5 && self.has_whole_fours() {
            self.fast_fours();
        } else {
            self.fast_any(tuning);
        }
    }

    fn has_whole_fours(&self) -> bool {
        let is_aligned = |surface: Surface| surface.is_aligned(4 * surface.shape().depth.bytes());
        is_aligned(self.src) && is_aligned(self.dst) && self.filter.src.row_len().is_multiple_of(4)
    }

    fn fast_fours(&mut self) {
        let shape = self.filter.src;
        let strips = Strips { rows: 4, group: [32, 4], unrolled: true };
        let defines = self.window_defines() + &strips.defines();
        let program = self.program("box/fast_fours.cl", &defines);
        let args = self.args();
        strips.launch(self.builder, program, "box_fast_fours", [shape.row_len() / 4, shape.height], args);
    }

    fn window_defines(&self) -> String {
        let BoxFilter { src, window, .. } = *self.filter;
        defines!(WIDTH = window.size[0], HEIGHT = window.size[1], ANCHOR_X = window.anchor[0], CHANNELS = src.channels)
    }

    fn fast_bytes(&mut self, tuning: Tuning) {
        let shape = self.filter.src;
        let whole = self.src.is_aligned(16) && self.dst.is_aligned(16) && shape.row_len().is_multiple_of(16);
        let strips = match (tuning, self.filter.window.size[1]) {
            (Tuning::Gpu, ..=3) if whole => Strips { rows: 8, group: [128, 1], unrolled: true },
            (Tuning::Gpu, _) if whole => return self.fast_inner(),
            (Tuning::Gpu, _) => Strips { rows: 16, group: [64, 2], unrolled: false },
            (Tuning::Cpu, rows) => Strips { rows: (4 * rows).clamp(16, 64), group: [16, 1], unrolled: false },
        };
        let for_cpu = if tuning == Tuning::Cpu { " -D CLC_FOR_CPU" } else { "" };
        let defines = self.window_defines() + &defines!(WHOLE = u8::from(whole)) + for_cpu;
        let program = self.builder.program("box/fast_bytes.cl", &(defines + &strips.defines()));
        let args = self.byte_args();
        strips.launch(self.builder, program, "box_fast_bytes", [shape.row_len().div_ceil(16), shape.height], args);
    }

    fn byte_args(&self) -> Vec<Arg> {
        let BoxFilter { window, isolated, border, .. } = *self.filter;
        args![self.src.extended(isolated, border), self.dst, self.dst.size(), window.anchor[1]]
    }

    fn fast_inner(&mut self) {
        let BoxFilter { src: shape, window, .. } = *self.filter;
        let is_low = window.size[1] <= 5;
        let cell = match is_low {
            true => Strips { rows: 2, group: [128, 1], unrolled: true },
            false => Strips { rows: 4, group: [32, 4], unrolled: false },
        };
        let defines = self.window_defines() + &defines!(WHOLE = 1) + &cell.defines();
        let program = self.builder.program("box/fast_inner.cl", &defines);
        let grid = [shape.row_len() / 16, shape.height.div_ceil(cell.rows)];
        let [right, below] = [0, 1].map(|axis| window.size[axis] - 1 - window.anchor[axis]);
        // An item inside starts one row above its first window.
        let start = [(window.anchor[0] * shape.channels).div_ceil(16), (window.anchor[1] + 1).div_ceil(cell.rows)];
        let end_x = grid[0].saturating_sub((right * shape.channels).div_ceil(16));
        let end_y = shape.height.saturating_sub(below) / cell.rows;
        let items = InnerItems { columns: grid[0], rows: if is_low { 8 } else { 3 }, group: cell.group };
        let args = args![self.byte_args(), grid, items.rows];
        Frame::around(grid, start, [end_x, end_y]).launch(self.builder, program, "box_fast_inner", items, args);
    }

    fn fast_any(&mut self, tuning: Tuning) {
        let shape = self.filter.src;
        let (lanes, strips) = match tuning {
            Tuning::Gpu => (1, Strips { rows: 8, group: [128, 1], unrolled: true }),
            Tuning::Cpu => (8, Strips { rows: 4, group: [16, 1], unrolled: false }),
        };
        let defines = defines!(HEIGHT = self.filter.window.size[1], CHANNELS = shape.channels, LANES = lanes);
        let (program, args) = (self.program("box/fast_any.cl", &(defines + &strips.defines())), self.args());
        strips.launch(self.builder, program, "box_fast_any", [shape.row_len().div_ceil(lanes), shape.height], args);
    }
}
