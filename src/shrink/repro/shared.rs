//! Shared virtual memory as C. The functions that are not OpenCL's are in data/repro.c.

use super::calls::address;
use super::text::{c_flags, c_list};
use crate::plan::calls::*;

pub fn statement(call: &SharedCall) -> String {
    match *call {
        SharedCall::Allocate { block, sharing, bytes } => {
            let grain: &[&str] = match sharing {
                Sharing::Coarse | Sharing::System => &[],
                Sharing::Fine => &["svm_fine_grain_buffer"],
                Sharing::Atomic => &["svm_fine_grain_buffer", "svm_atomics"],
            };
            let flags = c_flags("CL_MEM_", ["read_write"].iter().chain(grain).copied());
            format!("allocate_shared({block}, {flags}, {bytes});")
        }
        SharedCall::Free(block) => format!("free_shared({block});"),
        SharedCall::AddAtomically { place, times } => {
            format!("for (unsigned i = 0; i < {times}; i++) ++*(_Atomic uint32_t *)({});", address(place))
        }
    }
}

/// The arguments between the queue and the wait list.
pub fn arguments(command: &SharedCommand, blocks: &str) -> String {
    match *command {
        SharedCommand::Map { place, ref flags, bytes } => {
            let flags = c_flags("CL_MAP_", flags.iter().map(|flag| flag.name()));
            format!("{blocks}, {flags}, {}, {bytes}", address(place))
        }
        SharedCommand::Unmap(place) => address(place),
        SharedCommand::Fill { place, ref pattern, bytes } => {
            format!("{}, LEND(cl_uchar, {}), {}, {bytes}", address(place), c_list(pattern), pattern.len())
        }
    }
}
