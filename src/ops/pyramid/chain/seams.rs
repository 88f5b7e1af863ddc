//! Finding a seam, and blurring its mask.

use super::{BYTES, Chain, HALF_PACKED, Plane, texel_offset};
use crate::ops::pyramid::TEXEL_BYTES;
use crate::ops::pyramid::seam::Corridor;
use crate::ops::tuning::{Tuning, fitting_group, local_budget};
use crate::plan::{Arg, ProgramId, Surface, args, defines};

/// With more, the costs of all the ways into a batch would not fit the 64 bytes that seam_batched.cl gives them.
const BATCH_ROWS: usize = 15;
/// Beyond this a float may round a path's sum, and then the order of adding matters.
const MOST_ROWS_OF_EXACT_SUMS: usize = 1 << 16;

/// It has an item for each column.
fn batch_group(corridor: Corridor) -> usize {
    corridor.width.next_power_of_two().max(64)
}

fn padded_sums_bytes(corridor: Corridor) -> usize {
    2 * (corridor.width + 2 * BATCH_ROWS) * size_of::<i32>()
}

impl Chain<'_, '_> {
    pub fn diff(&mut self, [a, b]: [Plane; 2], [a_x, b_x]: [i64; 2], out: Plane) {
        let args = args![self.packed(a), texel_offset(a_x, a), self.packed(b), texel_offset(b_x, b), self.packed(out)];
        let program = self.program("seam", "");
        self.launch(program, "image_diff", out.shape, TEXEL_BYTES, args);
    }

    pub fn find_seam(&mut self, diff: Plane, corridor: Corridor, [pos, sum, seam]: [Surface; 3], mask: Plane) {
        let program = self.program("seam", "");
        if self.can_batch(corridor, diff.shape.height) {
            self.find_seam_in_batches(diff, corridor, [pos, sum, seam]);
        } else {
            let search = args![self.args(diff, BYTES), corridor.low, corridor.width, pos, sum];
            self.search(corridor, search);
            let track = args![pos, sum, corridor.low, corridor.width, diff.shape.height, seam];
            self.builder.launch(program, "seam_track", &[2], &[1], track);
        }
        let args = args![seam, self.packed(mask)];
        self.launch(program, "seam_mask", mask.shape, TEXEL_BYTES, args);
    }

    fn can_batch(&self, corridor: Corridor, height: usize) -> bool {
        let kernels = ["seam_cross_batches", "seam_search_batches", "seam_track_batches"];
        self.in_buffers
            && self.tuning == Tuning::Gpu
            && height <= MOST_ROWS_OF_EXACT_SUMS
            && kernels.iter().all(|kernel| batch_group(corridor) <= self.builder.row_limit(kernel))
            && padded_sums_bytes(corridor) <= local_budget(self.builder)
    }

    fn find_seam_in_batches(&mut self, diff: Plane, corridor: Corridor, [pos, sum, seam]: [Surface; 3]) {
        // A CPU runtime takes very long to build what is unrolled.
        let unroll = if Tuning::of(self.builder) == Tuning::Gpu { " -D CLC_UNROLL" } else { "" };
        let program = self.program("seam_batched", &(defines!(BATCH = BATCH_ROWS) + unroll));
        let height = diff.shape.height;
        let batches = height.div_ceil(2).div_ceil(BATCH_ROWS);
        let group = batch_group(corridor);
        let mut for_each_column_and_batch =
            |name: &str, bytes: usize| Arg::Memory(self.builder.scratch(name, 2 * batches * corridor.width * bytes));
        let weights = for_each_column_and_batch("weights", 64);
        let starts = for_each_column_and_batch("starts", 4);
        let entries = for_each_column_and_batch("entries", 2);
        let common = args![self.args(diff, BYTES), corridor.low, corridor.width, batches];

        let args = args![common.clone(), weights.clone()];
        self.builder.launch_near(program, "seam_weigh_batches", [corridor.width, 2 * batches], [64, 2], args);
        let args = args![common.clone(), weights, starts.clone(), Arg::Local(padded_sums_bytes(corridor))];
        self.builder.launch(program, "seam_cross_batches", &[2 * group], &[group], args);
        let args = args![common, starts, pos, sum, entries.clone(), Arg::Local(8 * corridor.width)];
        self.builder.launch(program, "seam_search_batches", &[2 * batches * group], &[group], args);
        let args = args![pos, sum, entries, corridor.low, corridor.width, batches, height, seam];
        self.builder.launch(program, "seam_track_batches", &[2 * group], &[group], args);
    }

    /// Each of the two groups keeps two rows of sums: in local memory, or in a buffer where that is too small.
    fn search(&mut self, corridor: Corridor, args: Vec<Arg>) {
        let bytes = 2 * corridor.width * size_of::<f32>();
        let (program, room): (ProgramId, Arg) = if bytes <= local_budget(self.builder) {
            (self.program("seam", ""), Arg::Local(bytes))
        } else {
            (self.program("seam", &defines!(GLOBAL_ROOM = 1)), Arg::Memory(self.builder.scratch("room", 2 * bytes)))
        };
        let group = self.builder.row_limit("seam_search").min(256);
        self.builder.launch(program, "seam_search", &[2 * group], &[group], args![args, room]);
    }

    pub fn gauss(&mut self, src: Plane, is_local_form: bool, out: Plane, half: Option<Plane>) {
        let covered = half.map_or(out.shape, |half| out.shape.with_size(2 * half.shape.width, 2 * half.shape.height));
        let extent = [covered.width / TEXEL_BYTES, covered.height];
        let mut args = args![self.packed(src), extent, self.packed(out)];
        if let Some(half) = half {
            args.extend(self.args(half, HALF_PACKED));
        }
        let mut group = fitting_group(self.builder, "mask_gauss", [16, 8]);
        if is_local_form {
            // A row of the group and a texel on either side, of eight ushorts each.
            let row_bytes = (group[0] + 2) * 16;
            group[1] = group[1].min(local_budget(self.builder) / row_bytes).max(1);
            args.push(Arg::Local(row_bytes * group[1]));
        }
        let own = defines!(HALF = u8::from(half.is_some()), LOCAL_FORM = u8::from(is_local_form));
        let program = self.program("mask_gauss", &(own + if self.in_buffers { " -D CLC_UNROLL" } else { "" }));
        self.builder.launch(program, "mask_gauss", &extent, &group, args);
    }
}
