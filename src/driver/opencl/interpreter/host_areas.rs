//! Host memory between guard bands, so that a transfer which overruns it is named, and harms nothing.

use super::Interpreter;
use crate::plan::Bytes;
use crate::plan::calls::{HostCopy, Place};
use crate::plan::script::{Block, Start};
use std::ffi::c_void;

const PAGE: usize = 4096;
const BAND_BYTE: u8 = 0x5c;
/// A band is as long as its block, within these limits.
const SHORTEST_BAND: usize = 16 << 10;
const LONGEST_BAND: usize = 1 << 20;
static INTACT: [u8; PAGE] = [BAND_BYTE; PAGE];

/// The driver holds pointers into it, so it is kept by a raw pointer too, and freed only by [`Self::free`].
pub struct GuardedArea {
    name: String,
    allocation: *mut [u8],
    /// Where the block starts in the allocation. All else is band.
    start: usize,
    length: usize,
}

impl GuardedArea {
    pub fn new(block: &Block, contents: &[Bytes]) -> Self {
        let band = block.bytes.clamp(SHORTEST_BAND, LONGEST_BAND);
        let total = band + PAGE + block.misalignment + block.bytes + band;
        let mut allocation = vec![BAND_BYTE; total].into_boxed_slice();
        let address = allocation.as_ptr().addr();
        let start = (address + band).next_multiple_of(PAGE) - address + block.misalignment;
        let bytes = &mut allocation[start..][..block.bytes];
        match block.start {
            Start::ContentsOf(memory) => bytes.copy_from_slice(&contents[memory]),
            Start::Byte(byte) => bytes.fill(byte),
        }
        GuardedArea { name: block.name.clone(), allocation: Box::into_raw(allocation), start, length: block.bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.with_bands()[self.start..][..self.length]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: the allocation lives until `free`, and a script touches no memory that a command is using.
        let with_bands = unsafe { &mut *self.allocation };
        &mut with_bands[self.start..][..self.length]
    }

    fn with_bands(&self) -> &[u8] {
        // SAFETY: as in `bytes_mut`.
        unsafe { &*self.allocation }
    }

    /// The address of `bytes` bytes from `offset` on.
    fn address(&self, offset: usize, bytes: usize) -> *mut u8 {
        assert!(offset + bytes <= self.length, "a call reaches outside the host memory of `{}`", self.name);
        self.allocation.cast::<u8>().wrapping_add(self.start + offset)
    }

    /// Describes the changes in the bands, if there are any.
    pub fn overrun(&self) -> Option<String> {
        let name = &self.name;
        let before = &self.with_bands()[..self.start];
        let after = &self.with_bands()[self.start + self.length..];
        let is_intact = |band: &[u8]| band.chunks(PAGE).all(|chunk| chunk == &INTACT[..chunk.len()]);
        if !is_intact(after) {
            let reach = after.iter().rposition(|byte| *byte != BAND_BYTE)? + 1;
            return Some(format!(
                "the driver overran the host memory of `{name}`: it wrote {reach} bytes past its end"
            ));
        }
        if !is_intact(before) {
            let reach = before.len() - before.iter().position(|byte| *byte != BAND_BYTE)?;
            return Some(format!("the driver overran the host memory of `{name}`: it wrote {reach} bytes before it"));
        }
        None
    }

    pub fn changed_band_bytes(&self) -> usize {
        let bands = self.with_bands()[..self.start].iter().chain(&self.with_bands()[self.start + self.length..]);
        bands.filter(|byte| **byte != BAND_BYTE).count()
    }

    /// To be called once the driver has no more use for the memory.
    pub fn free(self) {
        // SAFETY: the pointer came from a box, and this takes the only copy of it that is ours.
        drop(unsafe { Box::from_raw(self.allocation) });
    }
}

/// A copy between two places whose bounds have been checked.
#[derive(Clone, Copy)]
pub struct ResolvedCopy {
    from: *const u8,
    to: *mut u8,
    bytes: usize,
}

impl ResolvedCopy {
    pub fn run(self) {
        // SAFETY: both ranges lie in blocks, which live until every queue has finished and every callback has run.
        unsafe { std::ptr::copy(self.from, self.to, self.bytes) }
    }
}

impl Interpreter<'_> {
    pub(super) fn address(&self, place: Place) -> *mut c_void {
        self.address_of(place, 0).cast()
    }

    pub(super) fn address_of(&self, place: Place, bytes: usize) -> *mut u8 {
        match self.shared.get(&place.block) {
            Some(allocation) => allocation.address(place.offset, bytes),
            None => self.blocks[place.block].address(place.offset, bytes),
        }
    }

    pub(super) fn store(&mut self, place: Place, bytes: &[u8]) {
        self.blocks[place.block].bytes_mut()[place.offset..][..bytes.len()].copy_from_slice(bytes);
    }

    pub(super) fn resolve(&self, HostCopy { from, to, bytes }: HostCopy) -> ResolvedCopy {
        ResolvedCopy { from: self.address_of(from, bytes), to: self.address_of(to, bytes), bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(misalignment: usize) -> GuardedArea {
        GuardedArea::new(&Block { name: "dst".into(), bytes: 10, misalignment, start: Start::Byte(1) }, &[])
    }

    #[test]
    fn a_block_starts_as_far_into_a_page_as_it_asks() {
        assert_eq!(block(0).address(0, 0).addr() % PAGE, 0);
        assert_eq!(block(16).address(0, 0).addr() % PAGE, 16);
    }

    #[test]
    fn only_a_write_outside_the_block_is_an_overrun() {
        let table = [(0, None), (9, None), (10, Some("1 bytes past its end")), (-3, Some("3 bytes before it"))];
        for (offset, ending) in table {
            let block = block(1);
            // SAFETY: the bands are far longer than these offsets.
            unsafe { block.address(0, 0).offset(offset).write(0) };
            let wanted = ending.map(|ending| format!("the driver overran the host memory of `dst`: it wrote {ending}"));
            assert_eq!(block.changed_band_bytes(), usize::from(wanted.is_some()));
            assert_eq!(block.overrun(), wanted);
        }
    }
}
