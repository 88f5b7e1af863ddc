use super::Corner;
use crate::ops::sobel::Variant;
use crate::ops::sobel::plan::{Pass, strip_defines};
use crate::ops::tuning::{Strips, Tuning, local_budget};
use crate::plan::{Arg, Builder, Skip, Surface, args, defines};

pub const TILED_GROUP: usize = 256;
/// Beyond this the products no longer fit in registers.
pub const FAST_LARGEST_BLOCK: usize = 7;
/// An item of `tiled` publishes three sums for each of two rows.
const TILED_ITEM_BYTES: usize = 6 * size_of::<f32>();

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
        let Corner { gradient, block, harris_k, .. } = *self.corner;
        let [width, height] = self.dst.size();
        // Eight columns share more products, but only the smallest windows leave a GPU the registers for them.
        let is_small = harris_k.is_some() && block <= 3 && gradient.aperture.radius() == 1;
        let (fours, strips) = match tuning {
            Tuning::Gpu if is_small => (2, Strips { rows: 24, group: [128, 1], unrolled: false }),
            Tuning::Gpu => (1, Strips { rows: 32, group: [128, 1], unrolled: false }),
            Tuning::Cpu => (1, Strips { rows: 32, group: [16, 1], unrolled: false }),
        };
        let defines = strip_defines(gradient, self.src, &[self.dst], strips, fours, tuning)
            + &self.response_define()
            + &defines!(BLOCK = block);
        let program = self.builder.program("gradient/corner_fast.cl", &defines);
        let columns = width.div_ceil(4 * fours);
        let rim_rows = (2 * (block - 1) * width.max(height)).div_ceil(columns);
        let source = self.src.extended(gradient.isolated, gradient.border);
        let args = args![source, self.dst, [width, height], gradient.scale as f32, self.k(), rim_rows];
        strips.launch(self.builder, program, "corner_fast", [columns, height + rim_rows * strips.rows], args);
    }
}
