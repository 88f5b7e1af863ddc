//! Plans: what to run on a device, as plain data. Operations write them, and one executor runs them.

mod args;
mod builder;
pub mod calls;
mod device;
mod handling;
mod host;
mod job;
mod language;
mod limits;
mod local_poison;
mod printed;
mod program;
pub mod script;
mod signature;
mod skip;
pub mod source;
mod spirv;
mod stated_limit;
mod texture;
mod texture_builder;

pub(crate) use args::args;
pub use args::{Arg, IntoArgs};
pub(crate) use builder::defines;
pub use builder::{Builder, Surface};
pub use device::{DeviceInfo, DeviceKind, Facts, KernelFacts};
pub use handling::Handling;
pub use host::*;
pub use job::*;
pub use language::{LanguageSupport, version_after};
pub use printed::{Printed, PrintedForm};
pub use program::{Header, Program};
pub use signature::*;
pub use skip::{Skip, SkipCause};
pub use spirv::Module;
pub use stated_limit::{Footprint, Limit};
pub use texture::*;

use crate::names::named_enum;
use crate::pixels::{Layout, Rect};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

named_enum! {
    pub enum Math as "math mode" { Strict = "strict", Default = "default", Relaxed = "relaxed" }
}

/// An index into [`Plan::memory`].
pub type MemoryId = usize;
/// An index into [`Plan::programs`].
pub type ProgramId = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub programs: Vec<Program>,
    /// The programs from `kernels/` that are built as a fixed version of OpenCL C. Only these get a workaround for a bug.
    pub suite_programs: BTreeSet<ProgramId>,
    pub memory: Vec<Memory>,
    pub steps: Vec<Step>,
    pub host: Host,
    /// Whether the launches' profiling times are part of what is judged.
    pub judges_event_times: bool,
    /// The stages that hold an input's values at the start, in place of poison, and that input's name.
    pub starts_as: BTreeMap<MemoryId, String>,
    /// Runs before each launch. See [`Builder::poison_local_memory`].
    pub local_poison: Option<Launch>,
    /// A plan that tests commands spells out its calls. It has no steps, and its memory lies on the host.
    pub calls: Vec<calls::Call>,
    pub footprint: Footprint,
    /// Where what the kernels print goes, if it is judged.
    pub printed: Option<Printed>,
    pub timed: Timed,
    /// The first program holds other checks' code too. If it does not build, this check can do with a smaller one.
    pub can_build_alone: bool,
    /// Applications launch groups above the limit that a driver names for a kernel, and so does this plan.
    pub tries_any_group: bool,
    /// A work-group is larger than the limit that the driver names. If it refuses the launch, this is why.
    pub excess_group: Option<String>,
    /// What the worker has done before could change the result, which must not depend on the order of checks.
    pub needs_fresh_worker: bool,
}

/// What a benchmark repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Timed {
    /// The steps, with no wait between passes.
    #[default]
    Steps,
    /// The steps, with the host waiting for the end of each pass.
    RoundTrips,
    Uploads,
    ReadBacks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    pub name: String,
    pub role: Role,
    /// Without the guard bands.
    pub bytes: usize,
    /// The size of the band on either side. Kernels get the sub-buffer between them.
    pub guard: usize,
    /// Present for an image object.
    pub texture: Option<Texture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// The input of this name: its whole parent, or only its region if `cropped`.
    Input {
        layout: Layout,
        cropped: bool,
    },
    /// The reference's stage of this name, be it an output or a tap. Outside `written` it starts as expected.
    Stage {
        layout: Layout,
        written: Option<Rect>,
    },
    Scratch,
    Constant(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Launch(Launch),
    /// Sets every byte of a buffer.
    Fill {
        buffer: MemoryId,
        byte: u8,
    },
    /// Copies an image object into a buffer of tight rows, or the other way.
    Copy {
        from: MemoryId,
        to: MemoryId,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub program: ProgramId,
    pub kernel: String,
    pub global: Vec<usize>,
    /// `None` lets the runtime choose.
    pub local: Option<Vec<usize>>,
    /// Where the global ids start, if not at 0.
    pub offset: Option<Vec<usize>>,
    pub args: Vec<Arg>,
}

impl Plan {
    pub fn launches(&self) -> impl Iterator<Item = &Launch> {
        let of_steps = self.steps.iter().filter_map(|step| match step {
            Step::Launch(launch) => Some(launch),
            _ => None,
        });
        let of_calls = self.calls.iter().filter_map(|call| match call {
            calls::Call::Prepare { launch, .. } => Some(launch),
            _ => None,
        });
        of_steps.chain(of_calls)
    }

    /// Whether many passes leave the same in memory as one.
    pub fn can_repeat(&self) -> bool {
        self.starts_as.is_empty() && self.calls.is_empty()
    }
}

impl Launch {
    /// The memory objects among the arguments.
    pub fn memory(&self) -> Vec<MemoryId> {
        let memory_of = |arg: &Arg| match *arg {
            Arg::Memory(memory) | Arg::Part { memory, .. } => Some(memory),
            _ => None,
        };
        self.args.iter().filter_map(memory_of).collect()
    }
}

impl Memory {
    pub fn guarded_bytes(&self) -> usize {
        self.bytes + 2 * self.guard
    }
}
