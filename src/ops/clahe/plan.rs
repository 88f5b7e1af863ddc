use super::{Clahe, Variant};
use crate::ops::tuning::{Tuning, fitting_group, local_budget};
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, MemoryId, ProgramId, Step, Surface, args, defines};
use crate::task::variants::number_after;

const GROUP: [usize; 2] = [32, 8];
/// PoCL compiles table.cl for this group in a third of the time, so only `wave` takes the other.
const ROW_GROUP: [usize; 2] = [256, 1];

pub fn plan(clahe: &Clahe, variant: &str, builder: &mut Builder) {
    let tuning = Tuning::of(builder);
    let preferred_wave = builder.facts.of("clahe_table").map_or(1, |facts| facts.preferred_multiple);
    let src = builder.input("src");
    let dst = builder.output("dst");
    let lut = builder.output("lut");
    let types = defines!(PIXEL = clahe.src.depth.cl_type(), BINS = clahe.bins);
    let mut planner = Planner { clahe, builder, src, dst, lut, types };
    match Variant::named(variant) {
        Variant::Plain => planner.plain(),
        Variant::Cpu => planner.in_groups(ROW_GROUP, None),
        Variant::Wave => planner.in_groups(GROUP, Some(preferred_wave)),
        Variant::WaveOfSize => planner.in_groups(ROW_GROUP, number_after("wave", variant)),
        Variant::Fast => planner.fast(tuning),
        Variant::FastGpu => planner.fast(Tuning::Gpu),
    }
}

pub struct Planner<'a, 'b> {
    pub clahe: &'a Clahe,
    pub builder: &'a mut Builder<'b>,
    pub src: Surface,
    pub dst: Surface,
    pub lut: Surface,
    pub types: String,
}

impl Planner<'_, '_> {
    /// The arguments that `CLC_TILES` declares.
    pub fn tile_args(&self) -> Vec<Arg> {
        let [.., right, bottom] = self.src.domain(self.clahe.isolated);
        args![self.src, [right as usize, bottom as usize], self.clahe.tile_size, self.clahe.tiles]
    }

    pub fn scale(&self) -> f32 {
        (self.clahe.bins - 1) as f32 / self.clahe.tile_pixels() as f32
    }

    pub fn inverse_tile(&self) -> [f32; 2] {
        self.clahe.tile_size.map(|side| 1.0 / side as f32)
    }

    fn plain(&mut self) {
        let Clahe { tiles, tile_size, .. } = *self.clahe;
        let program = self.plain_program();
        let histogram = self.empty_histogram();
        let padded = [0, 1].map(|axis| tiles[axis] * tile_size[axis]);
        self.builder.launch_grid(program, "clahe_count", padded, args![self.tile_args(), Arg::Memory(histogram)]);
        self.tables_from(histogram);
        self.interpolate();
    }

    fn plain_program(&mut self) -> ProgramId {
        self.builder.program("clahe/plain.cl", &(self.types.clone() + &defines!(RUN = self.clahe.bins.isqrt())))
    }

    pub fn empty_histogram(&mut self) -> MemoryId {
        let histogram = self.builder.tap("histogram", self.clahe.table_shape().with_depth(Depth::I32)).memory;
        self.builder.step(Step::Fill { buffer: histogram, byte: 0 });
        histogram
    }

    pub fn tables_from(&mut self, histogram: MemoryId) {
        let program = self.plain_program();
        let tiles = self.clahe.table_shape().height;
        let runs = self.clahe.bins.isqrt();
        let kept = self.builder.scratch("kept", tiles * runs * 4);
        let sums = args![Arg::Memory(histogram), Arg::Memory(kept), tiles, self.clahe.limit];
        self.builder.launch_grid(program, "clahe_sum_runs", [runs, tiles], sums.clone());
        let args = args![sums, self.clahe.tile_pixels(), self.scale(), self.lut];
        self.builder.launch_grid(program, "clahe_write_runs", [runs, tiles], args);
    }

    /// The largest group up to `wanted` in which `kernel` has local memory for one sum from each item.
    pub fn summing_group(&self, kernel: &str, wanted: [usize; 2]) -> [usize; 2] {
        let mut group = fitting_group(self.builder, kernel, wanted);
        while group != [1, 1] && 4 * group[0] * group[1] > local_budget(self.builder) {
            group[usize::from(group[1] > 1)] /= 2;
        }
        group
    }

    /// One group makes each table. With no `wave_size`, its tree of sums has a barrier after every level.
    fn in_groups(&mut self, wanted: [usize; 2], wave_size: Option<usize>) {
        let group = self.summing_group("clahe_table", wanted);
        let items = group[0] * group[1];
        let has_local_bins = self.clahe.bins == 256 && 4 * (256 + items) <= local_budget(self.builder);
        let build = wave_size.map_or(" -D CPU".into(), |size| format!(" -D WAVE_SIZE={size}"));
        let defines = self.types.clone() + &build + &defines!(ITEMS = items, LOCAL_BINS = u8::from(has_local_bins));
        let program = self.builder.program("clahe/table.cl", &defines);
        let mut args = args![self.tile_args(), self.clahe.limit, self.scale(), self.lut];
        if !has_local_bins {
            args.push(Arg::Memory(self.builder.scratch("bins", self.clahe.table_shape().len() * 4)));
        }
        let all_items = [0, 1].map(|axis| self.clahe.tiles[axis] * group[axis]);
        self.builder.launch(program, "clahe_table", &all_items, &group, args);
        self.interpolate();
    }

    fn interpolate(&mut self) {
        let program = self.builder.program("clahe/interpolate.cl", &self.types);
        let args = args![self.src, self.lut, self.dst, self.dst.size(), self.clahe.tiles, self.inverse_tile()];
        self.builder.launch_near(program, "clahe_interpolate", self.dst.size(), GROUP, args);
    }
}
