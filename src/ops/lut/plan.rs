use super::{Lut, Variant};
use crate::ops::tuning::{Strips, Tuning, local_budget};
use crate::plan::{Builder, Surface, args, defines};

pub fn plan(lut: &Lut, variant: Variant, builder: &mut Builder) {
    let tuning = Tuning::of(builder);
    let src = builder.input("src");
    let table = builder.input("table");
    let dst = builder.output("dst");
    let mut planner = Planner { lut, builder, src, table, dst };
    match variant {
        Variant::Plain => planner.plain(),
        Variant::LocalTable => planner.local_table(),
        Variant::Fast => planner.fast(tuning),
        Variant::FastGpu => planner.fast(Tuning::Gpu),
    }
}

struct Planner<'a, 'b> {
    lut: &'a Lut,
    builder: &'a mut Builder<'b>,
    src: Surface,
    table: Surface,
    dst: Surface,
}

impl Planner<'_, '_> {
    fn entry_define(&self) -> String {
        let depth = self.lut.table.depth;
        let needs_two_words = depth.bytes() == 8 && !self.builder.device.has_int64();
        defines!(ENTRY = if needs_two_words { "uint2" } else { depth.cl_bits_type() })
    }

    /// What table.h needs. A table that is too large for local memory stays in global memory.
    fn table_defines(&self, wants_local: bool) -> String {
        let table = self.lut.table;
        let is_local = wants_local && table.bytes() <= local_budget(self.builder);
        let local_entries = if is_local { table.len() } else { 0 };
        self.entry_define() + &defines!(TABLE_CHANNELS = table.channels, LOCAL_ENTRIES = local_entries)
    }

    fn plain(&mut self) {
        let Planner { lut, src, table, dst, .. } = *self;
        let program = self.builder.program("lut/plain.cl", &self.entry_define());
        let args = args![src, table, dst, dst.size(), lut.src.channels, lut.table.channels];
        self.builder.launch_grid(program, "lut_plain", dst.size(), args);
    }

    fn local_table(&mut self) {
        let Planner { lut, src, table, dst, .. } = *self;
        let divides_rows = |lanes: &usize| lut.src.row_len().is_multiple_of(*lanes) && src.is_aligned(*lanes);
        let lanes = match lut.table.channels {
            1 => [4, 2].into_iter().find(divides_rows).unwrap_or(1),
            channels => channels,
        };
        let defines = self.table_defines(true) + &defines!(LANES = lanes);
        let program = self.builder.program("lut/local_table.cl", &defines);
        let columns = lut.src.row_len() / lanes;
        let args = args![src, table, dst, [columns, lut.src.height]];
        self.builder.launch_grid(program, "lut_local_table", [columns, lut.src.height.div_ceil(4)], args);
    }

    fn fast(&mut self, tuning: Tuning) {
        let Planner { lut, src, table, dst, .. } = *self;
        let defines = self.table_defines(tuning == Tuning::Gpu);
        // An item writes 16 bytes of a row.
        let lanes = 16 / lut.table.depth.bytes();
        let items = [lut.src.row_len().div_ceil(lanes), lut.src.height];
        let is_aligned = src.is_aligned(lanes) && dst.is_aligned(16);
        let args = args![src, table, dst, [lut.src.row_len(), lut.src.height]];
        if lanes == 16 {
            // As an argument, this would slow PoCL by a sixth or more.
            let defines = defines + &defines!(ALIGNED = u8::from(is_aligned));
            let program = self.builder.program("lut/fast.cl", &defines);
            let group = if tuning == Tuning::Gpu { [256, 1] } else { [16, 16] };
            self.builder.launch_near(program, "lut_fast", items, group, args);
        } else {
            let strips = match tuning {
                Tuning::Gpu => Strips { rows: 8, group: [256, 1], unrolled: true },
                Tuning::Cpu => Strips { rows: 1, group: [64, 4], unrolled: false },
            };
            let defines = defines + &defines!(LANES = lanes) + &strips.defines();
            let program = self.builder.program("lut/fast_wide.cl", &defines);
            strips.launch(self.builder, program, "lut_fast_wide", items, args![args, is_aligned]);
        }
    }
}
