//! The plans of `fast`.

use super::plan::Planner;
use crate::ops::tuning::{Strips, Tuning, fitting_group, local_budget};
use crate::pixels::Depth;
use crate::plan::{Arg, MemoryId, ProgramId, args, defines};

/// Eight copies of a table of floats take 32 KiB, and the driver needs some local memory too.
const LOCAL_BYTES_FOR_TABLE_COPIES: u64 = 48 * 1024;
/// A group should blend many pixels for each table that it loads, but not so many that compute units lie idle.
const UNIT_PIXELS_FOR_A_BATCH: usize = 1 << 17;
/// Enough for pictures of 12 bits.
const MOST_LOW_BINS: u64 = 1 << 12;

#[derive(Clone, Copy)]
struct TileStrips {
    count: usize,
    rows: usize,
}

/// How the kernels for bytes are launched.
struct ByteShapes {
    counting_group: [usize; 2],
    counted_by_a_group: usize,
    /// These share the 256 bins of a tile when they make its table.
    table_items: usize,
    blending: Strips,
    /// An item blends this many words of four columns, in this many strips one below another.
    words: usize,
    batches: usize,
    /// Neighbouring items use different copies of the bins and of the table, which lie in different banks.
    bin_copies: usize,
    table_copies: usize,
}

impl Planner<'_, '_> {
    pub fn fast(&mut self, tuning: Tuning) {
        match tuning {
            _ if self.clahe.src.depth == Depth::U8 => self.fast_bytes(tuning),
            Tuning::Gpu => self.fast_wide_on_gpu(),
            Tuning::Cpu => self.fast_wide_on_cpu(),
        }
    }

    /// What all three programs need.
    fn fast_defines(&self, tuning: Tuning) -> String {
        let rounds_to_zero = u8::from(self.builder.device.rounds_to_zero);
        self.types.clone() + &defines!(ALONE = u8::from(tuning == Tuning::Cpu), ROUNDS_TO_ZERO = rounds_to_zero)
    }

    fn byte_shapes(&self, tuning: Tuning) -> ByteShapes {
        let device = self.builder.device;
        let pixels_for_each_unit = self.clahe.src.len() / device.compute_units.max(1);
        match tuning {
            Tuning::Gpu => ByteShapes {
                counting_group: fitting_group(self.builder, "clahe_fast_count", [32, 8]),
                counted_by_a_group: 1 << 16,
                table_items: 256,
                blending: Strips {
                    rows: 8,
                    group: fitting_group(self.builder, "clahe_fast_interpolate", [32, 8]),
                    unrolled: true,
                },
                words: 2,
                batches: pixels_for_each_unit.div_ceil(UNIT_PIXELS_FOR_A_BATCH).clamp(1, 4),
                bin_copies: if local_budget(self.builder) >= 16 * 1024 { 16 } else { 1 },
                table_copies: if device.local_bytes >= LOCAL_BYTES_FOR_TABLE_COPIES { 8 } else { 1 },
            },
            Tuning::Cpu => ByteShapes {
                counting_group: [1, 1],
                counted_by_a_group: 1 << 15,
                table_items: 64,
                blending: Strips {
                    rows: 8,
                    group: fitting_group(self.builder, "clahe_fast_interpolate", [32, 4]),
                    unrolled: false,
                },
                words: 1,
                batches: 1,
                bin_copies: 1,
                table_copies: 1,
            },
        }
    }

    fn fast_bytes(&mut self, tuning: Tuning) {
        let shapes = self.byte_shapes(tuning);
        let [table_items, _] = self.summing_group("clahe_fast_table", [shapes.table_items, 1]);
        let own = defines!(
            ALIGNED = u8::from(self.src.is_aligned(16) && self.dst.is_aligned(16)),
            ITEMS = table_items,
            WORDS = shapes.words,
            COPIES = shapes.table_copies,
            COUNT_COPIES = shapes.bin_copies,
        );
        let defines = self.fast_defines(tuning) + " -D CPU" + &own + &shapes.blending.defines();
        let program = self.builder.program("clahe/fast.cl", &defines);
        let tiles = self.clahe.table_shape().height;
        let strips = self.tile_strips(shapes.counted_by_a_group);
        let counts = self.builder.scratch("counts", tiles * strips.count * 256 * 4);
        self.count_strips(program, "clahe_fast_count", strips, shapes.counting_group, counts);
        let args = args![Arg::Memory(counts), strips.count, self.clahe.limit, self.scale(), self.lut];
        self.builder.launch(program, "clahe_fast_table", &[tiles * table_items], &[table_items], args);
        let item_pixels = [4 * shapes.words, shapes.batches * shapes.blending.rows];
        self.blend_cells(program, "clahe_fast_interpolate", shapes.blending.group, item_pixels);
    }

    /// Strips of a tile's rows, with about `pixels` in each.
    fn tile_strips(&self, pixels: usize) -> TileStrips {
        let [tile_width, tile_height] = self.clahe.tile_size;
        let rows = (pixels / tile_width.max(32)).max(1);
        TileStrips { count: tile_height.div_ceil(rows), rows }
    }

    /// Launches a group for each strip of each tile.
    fn count_strips(&mut self, program: ProgramId, kernel: &str, strips: TileStrips, group: [usize; 2], to: MemoryId) {
        let [nx, ny] = self.clahe.tiles;
        let args = args![self.tile_args(), strips.count, strips.rows, Arg::Memory(to)];
        self.builder.launch(program, kernel, &[nx * group[0], ny * strips.count * group[1]], &group, args);
    }

    /// Covers each cell between four tiles' centres with groups. An item makes `item_columns` by `item_rows` pixels.
    fn blend_cells(
        &mut self,
        program: ProgramId,
        kernel: &str,
        group: [usize; 2],
        [item_columns, item_rows]: [usize; 2],
    ) {
        let [edges_x, edges_y] = [0, 1].map(|axis| cell_edges(self.dst.size()[axis], self.inverse_tile()[axis]));
        let items_across = |cell: &[i32]| (cell[1] as usize).div_ceil(item_columns) - cell[0] as usize / item_columns;
        let items_down = |cell: &[i32]| ((cell[1] - cell[0]) as usize).div_ceil(item_rows);
        // Each cell gets as many groups as the largest needs.
        let blocks = [
            edges_x.windows(2).map(items_across).max().unwrap_or(1).div_ceil(group[0]),
            edges_y.windows(2).map(items_down).max().unwrap_or(1).div_ceil(group[1]),
        ];
        let items = [(edges_x.len() - 1) * blocks[0] * group[0], (edges_y.len() - 1) * blocks[1] * group[1]];
        let edges = args![self.builder.constant("edges_x", &edges_x), self.builder.constant("edges_y", &edges_y)];
        let args = args![self.src, self.lut, self.dst, self.clahe.tiles, self.inverse_tile(), edges, blocks, item_rows];
        self.builder.launch(program, kernel, &items, &group, args);
    }

    fn fast_wide_on_gpu(&mut self) {
        // An entry has eight bytes, and the driver needs some local memory too.
        let low_bins = (1 << (self.builder.device.local_bytes / 12).max(1).ilog2()).min(MOST_LOW_BINS);
        let strips = Strips { rows: 8, group: [128, 2], unrolled: Tuning::of(self.builder) == Tuning::Gpu };
        let defines = self.fast_defines(Tuning::Gpu) + &defines!(LOW_BINS = low_bins) + &strips.defines();
        let program = self.builder.program("clahe/fast_low.cl", &defines);
        let histogram = self.empty_histogram();
        let counting_group = fitting_group(self.builder, "clahe_low_count", [64, 4]);
        self.count_strips(program, "clahe_low_count", self.tile_strips(1 << 16), counting_group, histogram);
        self.tables_from(histogram);
        let blending_group = fitting_group(self.builder, "clahe_low_interpolate", strips.group);
        let item_rows = self.clahe.tile_size[1].div_ceil(4).next_multiple_of(strips.rows).min(256);
        self.blend_cells(program, "clahe_low_interpolate", blending_group, [1, item_rows]);
    }

    fn fast_wide_on_cpu(&mut self) {
        const COLUMNS: usize = 16;
        let defines = self.fast_defines(Tuning::Cpu) + &defines!(COLUMNS = COLUMNS);
        let program = self.builder.program("clahe/fast_wide.cl", &defines);
        let histogram = self.empty_histogram();
        let args = args![self.tile_args(), Arg::Memory(histogram)];
        self.builder.launch(program, "clahe_wide_count", &self.clahe.tiles, &[1, 1], args);
        self.tables_from(histogram);
        let [width, height] = self.dst.size();
        let args = args![self.src, self.lut, self.dst, [width, height], self.clahe.tiles, self.inverse_tile()];
        self.builder.launch_near(program, "clahe_wide_interpolate", [width.div_ceil(COLUMNS), height], [8, 32], args);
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
