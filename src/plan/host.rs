//! How the host drives a plan. None of it changes the right result.

use super::calls::Sharing;
use crate::names::named_enum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Host {
    /// How memory objects are made.
    pub memory: HostMemory,
    /// How data is moved to the device and back.
    pub transfer: Transfer,
    /// How programs are built.
    pub program: ProgramRoute,
    /// Which queues the steps go through.
    pub queue: Queueing,
}

named_enum! {
    #[derive(Default)]
    pub enum HostMemory as "kind of memory" {
        #[default]
        Device = "device",
        CopyHostPointer = "copy_host_pointer",
        UseHostPointer = "use_host_pointer",
        UseUnalignedHostPointer = "use_unaligned_host_pointer",
        AllocHostPointer = "alloc_host_pointer",
        SvmCoarse = "svm_coarse",
        SvmFine = "svm_fine",
        SvmAtomics = "svm_atomics",
        SvmSystem = "svm_system",
    }
}

impl HostMemory {
    /// The shared virtual memory that takes the place of buffers, if any does.
    pub fn sharing(self) -> Option<Sharing> {
        match self {
            HostMemory::SvmCoarse => Some(Sharing::Coarse),
            HostMemory::SvmFine => Some(Sharing::Fine),
            HostMemory::SvmAtomics => Some(Sharing::Atomic),
            HostMemory::SvmSystem => Some(Sharing::System),
            _ => None,
        }
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Transfer as "kind of transfer" {
        #[default]
        Blocking = "blocking",
        NonBlocking = "non_blocking",
        Map = "map",
        Rect = "rect",
        Staged = "staged",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum ProgramRoute as "way to build a program" {
        #[default]
        Source = "source",
        Binary = "binary",
        CompileAndLink = "compile_and_link",
        IncludePath = "include_path",
        QuotedIncludePath = "quoted_include_path",
        Spirv = "spirv",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Queueing as "kind of queue" {
        #[default]
        InOrder = "in_order",
        OutOfOrder = "out_of_order",
        TwoQueues = "two_queues",
        Threads = "threads",
    }
}
