//! Launches of the two kernels whose arguments change between launches: `combine` and `paint`.

use super::model::Kernel;
use super::writer::Writer;
use crate::plan::calls::*;
use crate::plan::{Addressing, Arg, Launch, Sampler, Texture};

/// The bytes of a buffer that `combine` may touch.
pub const BYTES: usize = 256;
pub const WORDS: usize = BYTES / 4;
/// Few sizes of groups, because some drivers compile a kernel anew for each.
pub const GROUPS: [usize; 2] = [8, 16];

// The arguments of `combine`. `paint` has `DST` and `SRC` too.
pub const DST: usize = 0;
pub const SRC: usize = 1;
pub const TABLE: usize = 2;
pub const KEY: usize = 3;
pub const WEIGHTS: usize = 4;
pub const FIRST_TILE: usize = 5;
pub const SKIPPED: usize = 6;
// Those of `paint`.
pub const SAMPLER: usize = 2;
pub const SHIFT: usize = 3;
pub const COLOUR_KEY: usize = 4;

pub fn uint(value: u32) -> Arg {
    Arg::value("uint", &[value])
}

/// Room for the largest group, after so many words that the kernel skips.
pub fn tile(skipped: usize) -> Arg {
    Arg::Local(4 * (skipped + GROUPS[1]))
}

pub fn sampler(has_border: bool) -> Sampler {
    Sampler { addressing: if has_border { Addressing::Clamp } else { Addressing::ClampToEdge }, ..Sampler::default() }
}

impl Writer<'_> {
    pub fn combine_launch(&mut self, dst: ObjectId, src: ObjectId, table: ObjectId) -> Launch {
        let mut args = Vec::from([dst, src, table].map(Arg::Memory));
        args.extend([uint(7), Arg::value("uint4", &[1u32, 2, 3, 4]), tile(0), uint(0), tile(0)]);
        Launch { local: Some(vec![GROUPS[0]]), ..self.launch_of(Kernel::Combine, &[WORDS], args) }
    }

    /// A launch on three new buffers, and the one that it changes.
    pub fn fresh_combine_launch(&mut self) -> (Launch, ObjectId) {
        let [dst, src, table] = [(); 3].map(|()| self.buffer(BYTES));
        (self.combine_launch(dst, src, table), dst)
    }

    /// The same as a kernel object of the plan's program.
    pub fn fresh_combine(&mut self) -> (KernelId, ObjectId) {
        let (launch, dst) = self.fresh_combine_launch();
        (self.kernel(Kernel::Combine, launch), dst)
    }

    /// Launches `combine` of a program of the block's own, and shows the result.
    pub fn show_combined(&mut self, name: &'static str, program: Handle) {
        let (launch, dst) = self.fresh_combine_launch();
        let kernel = self.kernel_from(program, Kernel::Combine, launch);
        self.enqueue(Command::Launch(kernel));
        self.show(name, dst, 0, BYTES);
        self.release(Handle::Kernel(kernel));
    }

    /// `texture` is that of `dst`.
    pub fn paint_launch(&mut self, dst: ObjectId, src: ObjectId, texture: Texture) -> Launch {
        let shift = Arg::value("int2", &[2, -1]);
        let args = vec![Arg::Memory(dst), Arg::Memory(src), Arg::Sampler(sampler(false)), shift, uint(7)];
        self.launch_of(Kernel::Paint, &[texture.width, texture.height], args)
    }
}
