//! The allocator and the panic handler of a game without std.

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::CStr;
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::System::Memory::{LPTR, LocalAlloc};
use windows_sys::Win32::UI::WindowsAndMessaging::wsprintfA;

use crate::platform::windows::alert::fail;

/// The process heap. Every block is zeroed, and is preceded by the address that the heap gave for it.
struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: `allocate` gives a zeroed block of the layout's size and alignment, which stays valid until it is freed.
unsafe impl GlobalAlloc for Heap {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocate(layout.size(), layout.align()).as_ptr()
    }

    #[inline(always)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        allocate(layout.size(), layout.align()).as_ptr()
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: `allocate` gave `block`, and wrote the heap's own address before it.
        unsafe { LocalFree(block.cast::<*mut u8>().sub(1).read().cast()) };
    }
}

/// Never fails, so that no caller needs code for that.
#[inline(never)]
fn allocate(size: usize, align: usize) -> core::ptr::NonNull<u8> {
    let align = align.max(size_of::<usize>());
    // SAFETY: the heap aligns to 16, so the next multiple of `align` is from 8 to `align` bytes into the memory.
    unsafe {
        let memory = LocalAlloc(LPTR, size + align).cast::<u8>();
        if memory.is_null() {
            fail(c"Out of memory");
        }
        let block = memory.map_addr(|address| (address + align) & align.wrapping_neg());
        block.cast::<*mut u8>().sub(1).write(memory);
        core::ptr::NonNull::new_unchecked(block)
    }
}

/// Shows the file and the line. It leaves the message out, as formatting that would link 6 KB.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    /// The most that `wsprintfA` writes, with the terminator.
    const CAPACITY: usize = 1025;
    let (file, line) = info.location().map_or((c"", 0), |place| (place.file_as_c_str(), place.line()));
    let mut text = MaybeUninit::<[u8; CAPACITY]>::uninit();
    // SAFETY: the arguments match the pattern, and the result is terminated.
    fail(unsafe {
        wsprintfA(text.as_mut_ptr().cast(), c"Panicked at %s:%u".as_ptr().cast(), file.as_ptr(), line);
        CStr::from_ptr(text.as_ptr().cast())
    })
}
