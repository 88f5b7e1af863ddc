//! The system's allocator, with huge pages for large blocks.
//!
//! A large picture is copied many times on its way to a driver and back. In small pages, touching new memory takes
//! longer than all of the copying. A driver's own allocations do not come here.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
/// Advice must start on a page, and no system's ordinary pages are larger than this.
const PAGE: usize = 64 << 10;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

// SAFETY: each call goes to the system's allocator as it is, and its result comes back as it is.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller has the same duties.
        with_advice(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller has the same duties.
        with_advice(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: our caller has the same duties.
        with_advice(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: our caller has the same duties.
        unsafe { System.dealloc(block, layout) }
    }
}

fn with_advice(block: *mut u8, size: usize) -> *mut u8 {
    if size >= 2 * HUGE_PAGE && !block.is_null() {
        let start = block.align_offset(PAGE);
        let length = (size - start) / PAGE * PAGE;
        // SAFETY: the range lies in the block, and this advice changes no value. A refusal costs only speed.
        unsafe { libc::madvise(block.add(start).cast(), length, libc::MADV_HUGEPAGE) };
    }
    block
}
