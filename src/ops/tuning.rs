//! The launch shapes of the `fast` variants.

use crate::plan::{Arg, Builder, DeviceKind, defines};

/// `fast` in its GPU shape on any device, so that a machine without a GPU tests that shape too.
pub const FORCED_GPU_SHAPE: &[&str] = &["fast_gpu"];

pub fn has_gpu_shape(variant: &str, builder: &Builder) -> bool {
    builder.device.kind != DeviceKind::Cpu || FORCED_GPU_SHAPE.contains(&variant)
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
