//! The allocator and the panic handler of a game without std, whose own allocator is several kilobytes.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::{memory_grow, memory_size};
use core::cell::Cell;
use core::panic::PanicInfo;

use super::fail;

const PAGE: usize = 64 * 1024;

/// Blocks are powers of two in size, and aligned to that size or to a page. A freed one waits in its size's list.
///
/// The unused end of a large block costs only addresses, as the system gives memory when it is first touched.
struct Heap([Cell<*mut u8>; usize::BITS as usize]);

// SAFETY: this target has one thread.
unsafe impl Sync for Heap {}

#[global_allocator]
static HEAP: Heap = Heap([const { Cell::new(core::ptr::null_mut()) }; _]);

impl Heap {
    /// The free list and the block size for a layout.
    fn class(&self, size: usize, align: usize) -> (&Cell<*mut u8>, usize) {
        let bits = (usize::BITS - ((size - 1) | (align - 1) | (size_of::<usize>() - 1)).leading_zeros()) % usize::BITS;
        (&self.0[bits as usize], 1 << bits)
    }

    /// Never fails, so that no caller needs code for that.
    #[inline(never)]
    fn take(&self, size: usize, align: usize) -> core::ptr::NonNull<u8> {
        let (list, size) = self.class(size, align);
        loop {
            if let Some(block) = core::ptr::NonNull::new(list.get()) {
                // SAFETY: `give` wrote the next block's address at the start of each free one.
                list.set(unsafe { block.cast::<*mut u8>().read() });
                return block;
            }
            let mut start = memory_size::<0>() * PAGE;
            if align > PAGE || memory_grow::<0>(size.div_ceil(PAGE)) == usize::MAX {
                fail("out of memory", 0);
            }
            loop {
                // SAFETY: the block is new memory, of the size and alignment of its class.
                unsafe { self.give(core::ptr::with_exposed_provenance_mut(start), size, 1) };
                start = start.wrapping_add(size);
                if start.is_multiple_of(PAGE) {
                    break;
                }
            }
        }
    }

    /// # Safety
    ///
    /// `block` must be unused, and of the class of this size and alignment.
    #[inline(never)]
    unsafe fn give(&self, block: *mut u8, size: usize, align: usize) {
        // SAFETY: every block has the size and the alignment for a pointer.
        unsafe { block.cast::<*mut u8>().write(self.class(size, align).0.replace(block)) };
    }
}

// SAFETY: `take` gives a block that fits the layout, and no other call gives it until it is freed.
unsafe impl GlobalAlloc for Heap {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.take(layout.size(), layout.align()).as_ptr()
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got `block` for this layout, and is done with it.
        unsafe { self.give(block, layout.size(), layout.align()) };
    }
}

/// Leaves the message out, as formatting it would link several kilobytes.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    fail(file, line)
}
