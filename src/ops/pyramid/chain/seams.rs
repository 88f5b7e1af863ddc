//! Finding a seam, and blurring its mask.

use super::{BYTES, Chain, HALF_PACKED, Plane, texel_offset};
use crate::ops::pyramid::TEXEL_BYTES;
use crate::ops::pyramid::seam::Corridor;
use crate::ops::tuning::{Tuning, fitting_group, local_budget};
use crate::plan::{Arg, ProgramId, Surface, args, defines};

impl Chain<'_, '_> {
    pub fn diff(&mut self, [a, b]: [Plane; 2], [a_x, b_x]: [i64; 2], out: Plane) {
        let args = args![self.packed(a), texel_offset(a_x, a), self.packed(b), texel_offset(b_x, b), self.packed(out)];
        let program = self.program("seam", "");
        self.launch(program, "image_diff", out.shape, TEXEL_BYTES, args);
    }

    pub fn find_seam(&mut self, diff: Plane, corridor: Corridor, [pos, sum, seam]: [Surface; 3], mask: Plane) {
        let search = args![self.args(diff, BYTES), corridor.low, corridor.width, pos, sum];
        let track = args![pos, sum, corridor.low, corridor.width, diff.shape.height, seam];
        let program = self.program("seam", "");
        // A GPU would wait for memory in every row, so there rows are fetched in batches.
        let batched_group = corridor.width.next_power_of_two().max(64);
        let can_batch = batched_group <= self.builder.row_limit("seam_search_batched")
            && self.builder.row_limit("seam_track_batched") >= 64
            && local_budget(self.builder) >= (8 * corridor.width).max(4096);
        if self.in_buffers && self.tuning == Tuning::Gpu && can_batch {
            // A CPU runtime takes very long to build 32 barriers in a row.
            let unroll = if Tuning::of(self.builder) == Tuning::Gpu { " -D CLC_UNROLL" } else { "" };
            let batched = self.program("seam_batched", unroll);
            let args = args![search, Arg::Local(8 * corridor.width)];
            self.builder.launch(batched, "seam_search_batched", &[2 * batched_group], &[batched_group], args);
            self.builder.launch(batched, "seam_track_batched", &[2 * 64], &[64], track);
        } else {
            self.search(corridor, search);
            self.builder.launch(program, "seam_track", &[2], &[1], track);
        }
        let args = args![seam, self.packed(mask)];
        self.launch(program, "seam_mask", mask.shape, TEXEL_BYTES, args);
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
