//! Shared virtual memory.

use super::Interpreter;
use super::commands::{Slot, bits};
use crate::driver::opencl::api::{call, lend, loader};
use crate::plan::calls::*;
use anyhow::{Context as _, Result, ensure};
use opencl3::memory::{CL_MEM_READ_WRITE, CL_MEM_SVM_ATOMICS, CL_MEM_SVM_FINE_GRAIN_BUFFER};
use std::sync::atomic::{AtomicU32, Ordering};

/// The size of `long16`, or of `int16` on a device without it. `clSVMAlloc` aligns to the largest type by default.
const LEAST_DEFAULT_ALIGNMENT: usize = 64;

#[derive(Clone, Copy)]
pub struct Allocation {
    start: *mut u8,
    bytes: usize,
}

impl Allocation {
    pub fn address(self, offset: usize, bytes: usize) -> *mut u8 {
        assert!(offset + bytes <= self.bytes, "a call reaches outside its shared memory");
        self.start.wrapping_add(offset)
    }
}

impl Interpreter<'_> {
    pub(super) fn make_shared(&mut self, call: &SharedCall) -> Result<()> {
        match *call {
            SharedCall::Allocate { block, sharing, bytes } => self.allocate(block, sharing, bytes)?,
            SharedCall::Free(block) => self.free(block),
            SharedCall::AddAtomically { place, times } => {
                assert!(place.offset.is_multiple_of(4), "an atomic word is aligned");
                // SAFETY: the word lies in a block that is aligned, and kernels touch it only atomically.
                let word = unsafe { AtomicU32::from_ptr(self.address_of(place, 4).cast()) };
                for _ in 0..times {
                    word.fetch_add(1, Ordering::SeqCst);
                }
            }
        }
        Ok(())
    }

    fn allocate(&mut self, block: HostAreaId, sharing: Sharing, bytes: usize) -> Result<()> {
        let grain = match sharing {
            Sharing::Coarse => 0,
            Sharing::Fine => CL_MEM_SVM_FINE_GRAIN_BUFFER,
            Sharing::Atomic => CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS,
            Sharing::System => unreachable!("the system's memory needs no allocation"),
        };
        let made = loader().clSVMAlloc(self.setting.context.get(), CL_MEM_READ_WRITE | grain, bytes, 0);
        let start = made.context("the OpenCL loader has no clSVMAlloc")?;
        ensure!(!start.is_null(), "clSVMAlloc gave no {sharing} memory of {bytes} bytes");
        ensure!(start.addr().is_multiple_of(LEAST_DEFAULT_ALIGNMENT), "clSVMAlloc gave memory that is not aligned");
        self.shared.insert(block, Allocation { start: start.cast(), bytes });
        Ok(())
    }

    /// No command may be using the memory: `clSVMFree` does not wait.
    pub(super) fn free(&mut self, block: HostAreaId) {
        let allocation = self.shared.remove(&block).expect("a script frees only what it has allocated");
        loader().clSVMFree(self.setting.context.get(), allocation.start.cast());
    }

    pub(super) fn issue_shared(&self, command: &SharedCommand, slot: Slot) -> Result<()> {
        let Slot { queue, blocks, count, waits, event } = slot;
        match *command {
            SharedCommand::Map { place, ref flags, bytes } => {
                let start = self.address_of(place, bytes).cast();
                call!(clEnqueueSVMMap(queue, blocks, bits(flags), start, bytes, count, waits, event))
            }
            SharedCommand::Unmap(place) => call!(clEnqueueSVMUnmap(queue, self.address(place), count, waits, event)),
            SharedCommand::Fill { place, ref pattern, bytes } => {
                let start = self.address_of(place, bytes).cast();
                let lent = lend(pattern);
                let pattern_bytes = pattern.len();
                call!(clEnqueueSVMMemFill(
                    queue,
                    start,
                    lent.pointer().cast(),
                    pattern_bytes,
                    bytes,
                    count,
                    waits,
                    event
                ))
            }
        }
    }
}
