//! Poison for local memory.
//!
//! OpenCL cannot set local memory from outside a kernel. But drivers hand it on from one launch to the next, so a
//! kernel that fills all of it runs before each launch. A read of what nothing wrote then finds the check's poison.

use super::{Arg, Builder, Launch, Program, args, source};

/// A prime, so that no two neighbouring rows of a tile hold the same poison.
const POISON_WORDS: usize = 509;
/// Some drivers keep a little local memory for themselves.
const SPARE_BYTES: usize = 256;
/// Nothing says which compute unit gets a group, so there are enough for every unit to get one.
const GROUPS_PER_UNIT: usize = 8;

impl Builder<'_> {
    /// Fills local memory with poison before each launch, except in timed passes.
    pub fn poison_local_memory(&mut self) {
        // A simulator reports such a read by itself.
        if self.device.handling().reports_findings || self.plan.local_poison.is_some() {
            return;
        }
        let file = "commands/poison_local.cl";
        let program =
            self.add_program(Program { file: file.into(), source: source::builtin(file), ..Program::default() });
        let poison = self.scratch("poison for local memory", 4 * POISON_WORDS);
        let words = (self.device.local_bytes as usize).saturating_sub(SPARE_BYTES).max(4) / 4;
        let group = self.device.max_work_group.clamp(1, 32);
        self.plan.local_poison = Some(Launch {
            program,
            kernel: "poison_local".into(),
            global: vec![group * GROUPS_PER_UNIT * self.device.compute_units],
            local: Some(vec![group]),
            offset: None,
            args: args![Arg::Memory(poison), POISON_WORDS, Arg::Local(4 * words), words],
        });
    }
}
