use super::Corner;
use crate::ops::frame::{Frame, InnerItems};
use crate::ops::sobel::Variant;
use crate::ops::sobel::plan::{Pass, Walk};
use crate::ops::tuning::{Strips, Tuning, local_budget};
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, Skip, Surface, args, defines};

pub const TILED_GROUP: usize = 256;
/// Beyond this the products no longer fit in registers.
pub const FAST_LARGEST_BLOCK: usize = 7;
/// An item of `tiled` publishes three sums for each of two rows.
const TILED_ITEM_BYTES: usize = 6 * size_of::<f32>();
/// How many times corner_inner.cl repeats its step in one strip.
const INNER_STEPS: usize = 6;

pub fn plan(corner: &Corner, variant: Variant, builder: &mut Builder) -> Result<(), Skip> {
    let tuning = Tuning::of(builder);
    let src = builder.input("src");
    let dst = builder.output("dst");
    let mut planner = Planner { corner, builder, src, dst };
    match variant {
        Variant::Plain => planner.plain(),
        Variant::Tiled => planner.tiled()?,
        Variant::Fast => planner.fast(tuning),
        Variant::FastGpu => planner.fast(Tuning::Gpu),
    }
    Ok(())
}

struct Planner<'a, 'b> {
    corner: &'a Corner,
    builder: &'a mut Builder<'b>,
    src: Surface,
    dst: Surface,
}

impl Planner<'_, '_> {
    fn response_define(&self) -> String {
        defines!(HARRIS = u8::from(self.corner.harris_k.is_some()))
    }

    fn k(&self) -> f32 {
        self.corner.harris_k.unwrap_or(0.0)
    }

    fn first_pass(&mut self) -> Pass {
        let dx = self.builder.tap("dx", self.dst.shape());
        let dy = self.builder.tap("dy", self.dst.shape());
        Pass { params: self.corner.gradient, src: self.src, dx, dy }
    }

    /// The program of the second pass, and its arguments.
    fn second_pass(&mut self, Pass { dx, dy, .. }: Pass) -> (usize, Vec<Arg>) {
        let defines = self.response_define() + &defines!(MOST_ITEMS = self.most_tiled_items());
        let program = self.builder.program("gradient/corner.cl", &defines);
        let border = self.corner.gradient.border as i32;
        (program, args![dx, dy, self.dst, self.dst.size(), border, self.corner.block, self.k()])
    }

    fn most_tiled_items(&self) -> usize {
        (local_budget(self.builder) / TILED_ITEM_BYTES).clamp(1, TILED_GROUP)
    }

    fn plain(&mut self) {
        let pass = self.first_pass();
        pass.plain(self.builder);
        let (program, args) = self.second_pass(pass);
        self.builder.launch_grid(program, "corner_plain", self.dst.size(), args);
    }

    fn tiled(&mut self) -> Result<(), Skip> {
        let block = self.corner.block;
        let group = self.builder.row_limit("corner_tiled").min(self.most_tiled_items());
        if block > group {
            return Err(Skip::optional(format!("the block is {block} wide, and a work-group holds {group} columns")));
        }
        let pass = self.first_pass();
        pass.tiled(self.builder);
        let (program, args) = self.second_pass(pass);
        let [width, height] = self.dst.size();
        let items = [width.div_ceil(group - (block - 1)) * group, height.div_ceil(2)];
        self.builder.launch(program, "corner_tiled", &items, &[group, 1], args);
        Ok(())
    }

    fn fast(&mut self, tuning: Tuning) {
        let is_aligned = self.src.is_aligned(4) && self.dst.is_aligned(16);
        if tuning == Tuning::Gpu && self.has_small_window() && self.corner.src.depth == Depth::U8 && is_aligned {
            self.fast_inner();
        } else {
            self.fast_any(tuning);
        }
    }

    fn has_small_window(&self) -> bool {
        self.corner.block <= 3 && self.corner.gradient.aperture.radius() == 1
    }

    /// The pixels that a block reaches before its own, and after it.
    fn block_reach(&self) -> [usize; 2] {
        let before = self.corner.block / 2;
        [before, self.corner.block - 1 - before]
    }

    fn fast_defines(&self, walk: Walk) -> String {
        walk.defines(self.corner.gradient, self.src) + &self.response_define() + &defines!(BLOCK = self.corner.block)
    }

    fn fast_args(&self) -> Vec<Arg> {
        let gradient = self.corner.gradient;
        let source = self.src.extended(gradient.isolated, gradient.border);
        args![source, self.dst, self.dst.size(), gradient.scale as f32, self.k()]
    }

    fn fast_any(&mut self, tuning: Tuning) {
        let [width, height] = self.dst.size();
        // Eight columns share more products, but only the smallest windows leave a GPU the registers for them.
        let has_registers = self.corner.harris_k.is_some() && self.has_small_window();
        let (fours, strips) = match tuning {
            Tuning::Gpu if has_registers => (2, Strips { rows: 24, group: [128, 1], unrolled: false }),
            Tuning::Gpu => (1, Strips { rows: 32, group: [128, 1], unrolled: false }),
            Tuning::Cpu => (1, Strips { rows: 32, group: [16, 1], unrolled: false }),
        };
        let defines = self.fast_defines(Walk::fitting(self.src, &[self.dst], strips, fours, tuning));
        let program = self.builder.program("gradient/corner_fast.cl", &defines);
        let [before, after] = self.block_reach();
        let end = [width, height].map(|side| side.saturating_sub(after));
        let frame = Frame::around([width, height], [before, before], end);
        let items = InnerItems { columns: width.div_ceil(4 * fours), rows: strips.rows, group: strips.group };
        let args = self.fast_args();
        frame.launch(self.builder, program, "corner_fast", items, args);
    }

    fn fast_inner(&mut self) {
        let [width, height] = self.dst.size();
        // The rows made at a time. On an H100, Harris is 8% faster with three, and the eigenvalue 3% with four.
        let step = if self.corner.harris_k.is_some() { 3 } else { 4 };
        let strips = Strips { rows: INNER_STEPS * step, group: [128, 1], unrolled: true };
        let walk = Walk { strips, fours: 1, is_whole: true, is_long_on_gpu: true };
        let defines = self.fast_defines(walk) + &defines!(STEP = step);
        let program = self.builder.program("gradient/corner_inner.cl", &defines);
        // An item reads one word on either side of its own, and one row beyond its blocks.
        let [above, below] = self.block_reach().map(|reach| reach + 1);
        let inner_rows = height.saturating_sub(above + below) / step * step;
        let frame = Frame::around([width, height], [4, above], [(width / 4).saturating_sub(1) * 4, above + inner_rows]);
        let items = InnerItems { columns: width.div_ceil(4), rows: strips.rows, group: strips.group };
        let args = self.fast_args();
        frame.launch(self.builder, program, "corner_fast_inner", items, args);
    }
}
