//! The plans of `fast`.

use super::Clahe;
use super::plan::Planner;
use crate::ops::tuning::{Strips, Tuning, fitting_group, local_budget};
use crate::pixels::Depth;
use crate::plan::{Arg, MemoryId, ProgramId, args, defines};

/// Eight copies of a table of floats take 32 KiB, and the driver needs some local memory too.
const LOCAL_BYTES_FOR_TABLE_COPIES: u64 = 48 * 1024;
/// A group should blend many pixels for each table that it loads, but not so many that compute units lie idle.
const UNIT_PIXELS_FOR_A_BATCH: usize = 1 << 17;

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
        if self.clahe.src.depth == Depth::U8 { self.fast_bytes(tuning) } else { self.fast_wide(tuning) }
    }

    /// What both programs need.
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
        let (counts, strips) = self.count_bytes(program, &shapes);
        let args = args![Arg::Memory(counts), strips, self.clahe.limit, self.scale(), self.lut];
        let tiles = self.clahe.table_shape().height;
        self.builder.launch(program, "clahe_fast_table", &[tiles * table_items], &[table_items], args);
        self.blend_bytes(program, &shapes);
    }

    /// Returns a histogram for each strip of each tile, and the number of strips in a tile.
    fn count_bytes(&mut self, program: ProgramId, shapes: &ByteShapes) -> (MemoryId, usize) {
        let Clahe { tiles: [nx, ny], tile_size: [tile_width, tile_height], .. } = *self.clahe;
        let strip_rows = (shapes.counted_by_a_group / tile_width.max(32)).max(1);
        let strips = tile_height.div_ceil(strip_rows);
        let counts = self.builder.scratch("counts", nx * ny * strips * 256 * 4);
        let group = shapes.counting_group;
        let args = args![self.tile_args(), strips, strip_rows, Arg::Memory(counts)];
        self.builder.launch(program, "clahe_fast_count", &[nx * group[0], ny * strips * group[1]], &group, args);
        (counts, strips)
    }

    fn blend_bytes(&mut self, program: ProgramId, shapes: &ByteShapes) {
        let group = shapes.blending.group;
        let item_columns = 4 * shapes.words;
        let item_rows = shapes.batches * shapes.blending.rows;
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
        self.builder.launch(program, "clahe_fast_interpolate", &items, &group, args);
    }

    fn fast_wide(&mut self, tuning: Tuning) {
        let Clahe { tiles, tile_size, .. } = *self.clahe;
        // The pixels that an item counts and interpolates, and the groups that it does so in.
        let (counted, counting_group, blended, blending_group) = match tuning {
            Tuning::Gpu => ([1, 8], [64, 4], [1, 4], [64, 4]),
            Tuning::Cpu => (tile_size, [1, 1], [16, 1], [8, 32]),
        };
        let defines = self.fast_defines(tuning) + &defines!(COLUMNS = blended[0], ROWS = blended[1]);
        let program = self.builder.program("clahe/fast_wide.cl", &defines);
        let histogram = self.empty_histogram();
        let parts = [0, 1].map(|axis| tile_size[axis].div_ceil(counted[axis]));
        let items = [0, 1].map(|axis| tiles[axis] * parts[axis]);
        let args = args![self.tile_args(), parts, counted, Arg::Memory(histogram)];
        self.builder.launch_near(program, "clahe_wide_count", items, counting_group, args);
        self.tables_from(histogram);
        let size = self.dst.size();
        let items = [0, 1].map(|axis| size[axis].div_ceil(blended[axis]));
        let args = args![self.src, self.lut, self.dst, size, tiles, self.inverse_tile()];
        self.builder.launch_near(program, "clahe_wide_interpolate", items, blending_group, args);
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
