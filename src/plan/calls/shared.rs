//! Shared virtual memory. An allocation takes the place of a block of host memory, so a [`Place`] points into it.

use super::{HostAreaId, MapFlag, Place};
use crate::names::named_enum;
use serde::{Deserialize, Serialize};

named_enum! {
    /// The names are those of the capabilities in skips and waivers.
    pub enum Sharing as "kind of shared virtual memory" {
        /// The host may touch it only while it is mapped.
        Coarse = "svm_coarse",
        Fine = "svm_fine",
        /// Fine, and the host and the device see each other's atomic operations.
        Atomic = "svm_atomics",
        /// Any memory of the process, with no call of `clSVMAlloc`.
        System = "svm_system",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SharedCall {
    /// From here on the block's places lie in new memory from `clSVMAlloc`, whose contents are undefined.
    Allocate {
        block: HostAreaId,
        sharing: Sharing,
        bytes: usize,
    },
    Free(HostAreaId),
    /// The host adds 1 to a 32-bit word again and again, each time atomically.
    AddAtomically {
        place: Place,
        times: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SharedCommand {
    Map { place: Place, flags: Vec<MapFlag>, bytes: usize },
    Unmap(Place),
    Fill { place: Place, pattern: Vec<u8>, bytes: usize },
}

impl SharedCommand {
    pub fn function(&self) -> &'static str {
        match self {
            SharedCommand::Map { .. } => "clEnqueueSVMMap",
            SharedCommand::Unmap(_) => "clEnqueueSVMUnmap",
            SharedCommand::Fill { .. } => "clEnqueueSVMMemFill",
        }
    }
}
