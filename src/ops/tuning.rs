//! Launch shapes that suit a device.

use crate::plan::{Arg, Builder, DeviceKind, defines};

/// `fast` has one shape for CPUs and one for all other devices.
#[derive(Clone, Copy, PartialEq)]
pub enum Tuning {
    Cpu,
    /// `fast_gpu` takes this on any device, so that a machine without a GPU tests it too.
    Gpu,
}

impl Tuning {
    pub fn of(builder: &Builder) -> Self {
        if builder.device.kind == DeviceKind::Cpu { Tuning::Cpu } else { Tuning::Gpu }
    }
}

/// The largest work-group up to `wanted` that `kernel` may have, found by halving the height and then the width.
pub fn fitting_group(builder: &Builder, kernel: &str, wanted: [usize; 2]) -> [usize; 2] {
    let [mut width, mut height] = wanted;
    while width > 1 && width > builder.row_limit(kernel) {
        width /= 2;
    }
    while height > 1 && (width * height > builder.group_limit(kernel) || height > builder.device.max_work_items[1]) {
        height /= 2;
    }
    [width, height]
}

/// How much local memory a kernel should take. The other half is left for the driver's own needs.
pub fn local_budget(builder: &Builder) -> usize {
    (builder.device.local_bytes / 2) as usize
}

/// A launch in which each item walks down a strip of rows.
#[derive(Clone, Copy)]
pub struct Strips {
    pub rows: usize,
    pub group: [usize; 2],
    pub unrolled: bool,
}

impl Strips {
    pub fn defines(self) -> String {
        defines!(ROWS = self.rows) + if self.unrolled { " -D CLC_UNROLL" } else { "" }
    }

    /// Launches `columns` items across, and enough down to cover `height` rows.
    pub fn launch(
        self,
        builder: &mut Builder,
        program: usize,
        kernel: &str,
        [columns, height]: [usize; 2],
        args: Vec<Arg>,
    ) {
        builder.launch_near(program, kernel, [columns, height.div_ceil(self.rows)], self.group, args);
    }
}
