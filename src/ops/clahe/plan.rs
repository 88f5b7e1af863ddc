use super::Clahe;
use crate::ops::tuning::{Strips, has_gpu_shape};
use crate::pixels::Depth;
use crate::plan::{Arg, Builder, Step, Surface, args, defines};

const GROUP: [usize; 2] = [32, 8];

pub fn plan(clahe: &Clahe, variant: &str, builder: &mut Builder) {
    let (src, dst, lut) = (builder.input("src"), builder.output("dst"), builder.output("lut"));
    let types = defines!(PIXEL = clahe.src.depth.cl_type(), BINS = clahe.bins);
    let mut planner = Planner { clahe, builder, src, dst, lut, types };
    match variant {
        "fast" | "fast_gpu" => return planner.fast(variant),
        "plain" => planner.plain_tables(),
        "cpu" => planner.group_tables(" -D CPU"),
        "wave" => {
            let preferred = planner.builder.facts.of("clahe_table").map_or(1, |facts| facts.preferred_multiple);
            planner.group_tables(&format!(" -D WAVE_SIZE={preferred}"));
        }
        forced => planner
            .group_tables(&format!(" -D WAVE_SIZE={}", forced.trim_start_matches("wave").trim_start_matches('0'))),
    }
    let program = planner.builder.program("clahe/interpolate.cl", &planner.types);
    let args = args![src, lut, dst, dst.size(), clahe.tiles, planner.inverse_tile()];
    planner.builder.launch_near(program, "clahe_interpolate", dst.size(), GROUP, args);
}

struct Planner<'a, 'b> {
    clahe: &'a Clahe,
    builder: &'a mut Builder<'b>,
    src: Surface,
    dst: Surface,
    lut: Surface,
    types: String,
}

impl Planner<'_, '_> {
    /// The arguments that `CLC_TILES` declares.
    fn tile_args(&self) -> Vec<Arg> {
        let [.., right, bottom] = self.src.domain(self.clahe.isolated);
        args![self.src, [right as usize, bottom as usize], self.clahe.tile_size, self.clahe.tiles]
    }

    fn scale(&self) -> f32 {
        (self.clahe.bins - 1) as f32 / self.clahe.tile_pixels() as f32
    }

    fn inverse_tile(&self) -> [f32; 2] {
        self.clahe.tile_size.map(|side| 1.0 / side as f32)
    }

    fn plain_tables(&mut self) {
        let Clahe { tiles, tile_size, bins, limit, .. } = *self.clahe;
        let (count, run) = (tiles[0] * tiles[1], bins.isqrt());
        let program = self.builder.program("clahe/plain.cl", &(self.types.clone() + &defines!(RUN = run)));
        let histogram = self.builder.tap("histogram", self.clahe.table_shape().with_depth(Depth::I32)).memory;
        let kept = self.builder.scratch("kept", count * run * 4);
        self.builder.step(Step::Fill { buffer: histogram, byte: 0 });
        let padded = [0, 1].map(|axis| tiles[axis] * tile_size[axis]);
        self.builder.launch_grid(program, "clahe_count", padded, args![self.tile_args(), Arg::Memory(histogram)]);
        let runs = args![Arg::Memory(histogram), Arg::Memory(kept), count, limit];
        self.builder.launch_grid(program, "clahe_sum_runs", [run, count], runs.clone());
        let args = args![runs, self.clahe.tile_pixels(), self.scale(), self.lut];
        self.builder.launch_grid(program, "clahe_write_runs", [run, count], args);
    }

    fn group_tables(&mut self, build: &str) {
        let program = self.builder.program("clahe/table.cl", &(self.types.clone() + build));
        let mut args = args![self.tile_args(), self.clahe.limit, self.scale(), self.lut];
        if self.clahe.src.depth == Depth::U16 {
            args.push(Arg::Memory(self.builder.scratch("bins", self.clahe.table_shape().len() * 4)));
        }
        let items = [0, 1].map(|axis| self.clahe.tiles[axis] * GROUP[axis]);
        self.builder.launch(program, "clahe_table", &items, &GROUP, args);
    }

    fn fast(&mut self, variant: &str) {
        let Clahe { tiles: [nx, ny], tile_size: [tile_width, tile_height], limit, .. } = *self.clahe;
        let on_gpu = has_gpu_shape(variant, self.builder);
        let (counting, blending) = match on_gpu {
            true => (
                Strips { rows: 1 << 16, group: GROUP, unrolled: false },
                Strips { rows: 16, group: [64, 4], unrolled: true },
            ),
            false => (
                Strips { rows: 1 << 15, group: [1, 1], unrolled: false },
                Strips { rows: 8, group: [32, 4], unrolled: false },
            ),
        };
        let (pixels_per_group, counting_group) = (counting.rows, counting.group);
        let own =
            defines!(ALONE = u8::from(!on_gpu), ALIGNED = u8::from(self.src.is_aligned(16) && self.dst.is_aligned(16)));
        let program =
            self.builder.program("clahe/fast.cl", &format!("{} -D CPU{own}{}", self.types, blending.defines()));

        let strip_rows = (pixels_per_group / tile_width.max(32)).max(1);
        let strips = tile_height.div_ceil(strip_rows);
        let counts = self.builder.scratch("counts", nx * ny * strips * 256 * 4);
        let (items, args) =
            ([nx * counting_group[0], ny * strips * counting_group[1]], args![self.tile_args(), strips, strip_rows]);
        self.builder.launch(program, "clahe_fast_count", &items, &counting_group, args![args, Arg::Memory(counts)]);
        let args = args![Arg::Memory(counts), strips, limit, self.scale(), self.lut];
        self.builder.launch(program, "clahe_fast_table", &[nx * ny * 256], &[256], args);

        let edges = [0, 1].map(|axis| cell_edges(self.dst.size()[axis], self.inverse_tile()[axis]));
        let items_across = edges[0].windows(2).map(|cell| (cell[1] as usize).div_ceil(4) - cell[0] as usize / 4).max();
        let items_down = edges[1].windows(2).map(|cell| ((cell[1] - cell[0]) as usize).div_ceil(blending.rows)).max();
        let blocks = [0, 1].map(|axis| [items_across, items_down][axis].unwrap_or(1).div_ceil(blending.group[axis]));
        let items = [0, 1].map(|axis| (edges[axis].len() - 1) * blocks[axis] * blending.group[axis]);
        let edges = args![self.builder.constant("edges_x", &edges[0]), self.builder.constant("edges_y", &edges[1])];
        let args = args![self.src, self.lut, self.dst, [nx, ny], self.inverse_tile(), edges, blocks];
        self.builder.launch(program, "clahe_fast_interpolate", &items, &blending.group, args);
    }
}

/// The first pixel of each cell from cell -1 on, and then `length`. Rounding decides, so each pixel is asked.
fn cell_edges(length: usize, inverse_tile: f32) -> Vec<i32> {
    let mut edges = Vec::new();
    for i in 0..length as i32 {
        let cells_begun = ((i as f32 * inverse_tile - 0.5).floor() + 2.0) as usize;
        edges.resize(cells_begun, i);
    }
    edges.push(length as i32);
    edges
}
