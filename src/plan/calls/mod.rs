//! Calls of the OpenCL API, as plain data. The executor makes them, and the C reproducer prints them.
//!
//! A call names what it makes with a number of the writer's choice, by which later calls refer to it.

mod command;
mod direct;
mod effort;
mod shared;
mod support;

pub use command::*;
pub use direct::*;
pub use effort::{count_made, extra_timeouts};
pub use shared::*;
pub use support::ApiSupport;

use super::{Arg, Launch, ProgramId, Texture};
use crate::names::named_enum;
use serde::{Deserialize, Serialize};

/// A block is a piece of host memory between guard bands. Block `i` starts with the contents of the plan's memory `i`.
pub type HostAreaId = usize;
/// A buffer, a sub-buffer or an image.
pub type ObjectId = usize;
pub type QueueId = usize;
pub type EventId = usize;
pub type KernelId = usize;
pub type MappingId = usize;
pub type CallbackId = usize;

/// The in-order queue that exists from the start.
pub const MAIN_QUEUE: QueueId = 0;
/// The device under test, and the context of [`MAIN_QUEUE`] and of the plan's programs.
pub const MAIN_DEVICE: Handle = Handle::Device(0);
pub const MAIN_CONTEXT: Handle = Handle::Context(0);
/// What host memory holds once the driver has no more right to it.
pub const RECLAIMED: u8 = 0xa5;
/// The status of a user event that fails. Any negative number would do.
pub const FAILED: i32 = -1;

/// An address in host memory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub block: HostAreaId,
    pub offset: usize,
}

impl Place {
    pub fn start_of(block: HostAreaId) -> Self {
        Place { block, offset: 0 }
    }

    pub fn plus(self, bytes: usize) -> Self {
        Place { offset: self.offset + bytes, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    CreateQueue {
        queue: QueueId,
        out_of_order: bool,
    },
    CreateBuffer {
        object: ObjectId,
        flags: Vec<MemoryFlag>,
        bytes: usize,
        host: Option<Place>,
    },
    CreateSubBuffer {
        object: ObjectId,
        flags: Vec<MemoryFlag>,
        parent: ObjectId,
        offset: usize,
        bytes: usize,
    },
    CreateImage {
        object: ObjectId,
        image: NewImage,
    },
    /// Makes the kernel object unless it exists, sets its arguments, and keeps the sizes for [`Command::Launch`].
    /// Here [`super::Arg::Memory`] and [`super::Arg::Part`] name objects.
    Prepare {
        kernel: KernelId,
        launch: Launch,
    },
    /// Leaves the other arguments as they are.
    SetArgument {
        kernel: KernelId,
        index: usize,
        arg: Arg,
    },
    /// Keeps other sizes for [`Command::Launch`], and makes no call.
    SetRange {
        kernel: KernelId,
        range: LaunchRange,
    },
    Enqueue(Enqueue),
    Flush(QueueId),
    Finish(QueueId),
    /// `clWaitForEvents`. Each event must then have completed without an error.
    Wait(Vec<EventId>),
    CreateUserEvent(EventId),
    CompleteUserEvent(EventId),
    /// Sets its status to [`FAILED`], which ends the commands that wait for it.
    FailUserEvent(EventId),
    /// Registers a callback for the event's completion. It must be called exactly once.
    SetCallback {
        callback: CallbackId,
        event: EventId,
        action: Option<Action>,
    },
    /// The driver has refused it, so it need not be called.
    ForgetCallback(CallbackId),
    Release(Handle),
    /// Later queues, objects and user events are made in this context.
    UseContext(Handle),
    /// It must succeed.
    Direct(Direct),
    /// These are not made. They tell the model what the direct calls before them do.
    AsIf(Vec<Call>),
    Repeat {
        times: usize,
        calls: Vec<Call>,
    },
    /// A driver may answer one of `calls` with an error. `otherwise` then takes the place of the rest.
    MayBeRefused {
        calls: Vec<Call>,
        otherwise: Vec<Call>,
    },
    Shared(SharedCall),
    /// Checks a rule. A broken one fails the check, but the calls go on.
    Expect(Rule),
    // The host does the rest by itself.
    Copy(HostCopy),
    /// Puts a handle or an address into host memory.
    Store {
        place: Place,
        value: Operand,
    },
    /// Overwrites host memory with [`RECLAIMED`].
    Reclaim {
        place: Place,
        bytes: usize,
    },
    /// Copies between a mapped region and tight rows in a block.
    UseMapping {
        mapping: MappingId,
        direction: Direction,
        host: Place,
    },
}

impl Call {
    /// The function of a direct call or of a command.
    pub fn function(&self) -> &str {
        match self {
            Call::Direct(direct) => &direct.function,
            Call::Enqueue(enqueue) => enqueue.command.function(),
            other => panic!("{other:?} is neither a direct call nor a command"),
        }
    }

    /// These calls and those within them, but for what only the model sees.
    pub fn flattened(calls: &[Call]) -> Vec<&Call> {
        let mut all = Vec::new();
        for call in calls {
            all.push(call);
            if let Call::Repeat { calls, .. } | Call::MayBeRefused { calls, .. } = call {
                all.extend(Call::flattened(calls));
            }
        }
        all
    }
}

/// The sizes of a [`Launch`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LaunchRange {
    pub global: Vec<usize>,
    pub local: Option<Vec<usize>>,
    pub offset: Option<Vec<usize>>,
}

impl LaunchRange {
    pub fn of(launch: &Launch) -> Self {
        LaunchRange { global: launch.global.clone(), local: launch.local.clone(), offset: launch.offset.clone() }
    }

    pub fn put_into(&self, launch: &mut Launch) {
        LaunchRange { global: launch.global, local: launch.local, offset: launch.offset } = self.clone();
    }
}

named_enum! {
    /// `CL_MEM_` and the name. An object with no flag for kernels may be read and written by them.
    pub enum MemoryFlag as "memory flag" {
        ReadWrite = "read_write",
        ReadOnly = "read_only",
        WriteOnly = "write_only",
        UseHostPointer = "use_host_ptr",
        AllocHostPointer = "alloc_host_ptr",
        CopyHostPointer = "copy_host_ptr",
        HostReadOnly = "host_read_only",
        HostWriteOnly = "host_write_only",
        HostNoAccess = "host_no_access",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewImage {
    /// Its `access` adds to the flags.
    pub texture: Texture,
    pub flags: Vec<MemoryFlag>,
    pub host: Option<Place>,
    /// The buffer that holds the texels of a 1D or 2D image.
    pub buffer: Option<ObjectId>,
    /// Of the host memory or the buffer.
    pub pitches: Pitches,
    /// Whether `clCreateImage2D` makes it.
    pub is_legacy: bool,
}

impl NewImage {
    pub fn of(texture: Texture) -> Self {
        NewImage { texture, flags: Vec::new(), host: None, buffer: None, pitches: Pitches::TIGHT, is_legacy: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostCopy {
    pub from: Place,
    pub to: Place,
    pub bytes: usize,
}

/// What a callback does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Copy(HostCopy),
    CompleteUserEvent(EventId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Handle {
    Object(ObjectId),
    Kernel(KernelId),
    Event(EventId),
    Queue(QueueId),
    // Only direct calls make the rest, and a script must release them itself.
    Device(usize),
    Context(usize),
    Program(usize),
    Sampler(usize),
    /// Shared virtual memory, or a function of an extension.
    Pointer(usize),
    /// That of the device.
    Platform,
}

impl Handle {
    /// What follows `clRetain` and `clRelease` in the names of its functions.
    pub fn class(self) -> &'static str {
        match self {
            Handle::Object(_) => "MemObject",
            Handle::Kernel(_) => "Kernel",
            Handle::Event(_) => "Event",
            Handle::Queue(_) => "CommandQueue",
            Handle::Device(_) => "Device",
            Handle::Context(_) => "Context",
            Handle::Program(_) => "Program",
            Handle::Sampler(_) => "Sampler",
            Handle::Pointer(_) | Handle::Platform => panic!("{self:?} has no count of references"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rule {
    /// The command has not ended, because an event holds it back.
    HeldBack(EventId),
    /// The command has completed by now.
    Complete(EventId),
    /// The command completes while the host only asks for its status.
    CompletesUnaided(EventId),
    /// The callback has not been called so far.
    NotCalled(CallbackId),
    /// The callback is called while the host does nothing.
    Called(CallbackId),
    /// The map gave this address, and for an image this row pitch.
    MappedAt {
        mapping: MappingId,
        place: Place,
        row_pitch: Option<usize>,
    },
    /// The command gives `CL_INVALID_OPERATION`.
    Refused(Enqueue),
    /// The program fails to build, and has a log.
    DoesNotBuild(ProgramId),
    /// The call, which is a direct one or a command, gives this error. `when` says what is wrong with it.
    Gives {
        call: Box<Call>,
        status: Constant,
        when: String,
    },
    Answers(Box<Query>),
    /// No number is less than the one before it. `breach` says what it means if one is.
    Rising {
        numbers: Vec<Operand>,
        breach: String,
    },
    Differ {
        numbers: [Operand; 2],
        breach: String,
    },
    /// Two pieces of host memory hold the same bytes.
    Equal(Comparison),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub actual: HostRows,
    pub expected: HostRows,
    pub rows: usize,
    pub row_bytes: usize,
    /// A `u64`, to which the number of bytes that differ is added.
    pub tally: Place,
    /// What the actual bytes are, for the message.
    pub subject: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostRows {
    pub start: Place,
    /// With 0, every row is the first.
    pub pitch: usize,
}

impl Rule {
    /// How long the driver gets for what it must do unaided. That takes microseconds.
    pub const PATIENCE_SECONDS: u64 = 5;
}
