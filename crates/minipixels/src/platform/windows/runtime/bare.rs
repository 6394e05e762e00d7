//! The allocator, the panic handler and the data unpacker of a game without std.

use alloc::boxed::Box;
use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::panic::PanicInfo;

use minipixels_core::assets::{unpack, unpack_modelled};
use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::System::Memory::{LPTR, LocalAlloc};
use windows_sys::Win32::UI::WindowsAndMessaging::wsprintfW;
use windows_sys::w;

use crate::platform::windows::alert::fail;
use crate::platform::windows::text::WideText;

/// Packaging puts the game's constants and variables after this, compressed.
#[repr(C)]
struct DataHeader {
    packed_size: u32,
    size: u32,
}

/// Unpacks the game's data where it lies. Packaging leaves unpacked whatever this function can reach.
///
/// # Safety
///
/// It must run once, before all other code.
#[unsafe(no_mangle)]
#[inline(never)]
pub(super) unsafe extern "C" fn minipixels_unpack_data() {
    unsafe extern "C" {
        static mut minipixels_data: DataHeader;
    }
    unsafe extern "Rust" {
        /// The linker makes this one of the two below.
        safe fn minipixels_decode(packed: &[u8], size: usize) -> Box<[u8]>;
    }
    // SAFETY: both sizes are within the data section, of which nothing is in use yet.
    unsafe {
        let header = &raw mut minipixels_data;
        let start = core::ptr::with_exposed_provenance_mut::<u8>(header.add(1).expose_provenance());
        let packed = core::slice::from_raw_parts(start, (*header).packed_size as usize);
        let data = Box::leak(minipixels_decode(packed, (*header).size as usize));
        start.copy_from_nonoverlapping(data.as_ptr(), data.len());
    }
}

#[unsafe(no_mangle)]
fn minipixels_decode_upkr(packed: &[u8], size: usize) -> Box<[u8]> {
    unpack(packed, size)
}

#[unsafe(no_mangle)]
fn minipixels_decode_modelled(packed: &[u8], size: usize) -> Box<[u8]> {
    unpack_modelled(packed, size)
}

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
            fail(w!("Out of memory"));
        }
        let block = memory.map_addr(|address| (address + align) & align.wrapping_neg());
        block.cast::<*mut u8>().sub(1).write(memory);
        core::ptr::NonNull::new_unchecked(block)
    }
}

/// Shows the file and the line. It leaves the message out, as formatting that would link 6 KB.
#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    /// The most that `wsprintfW` writes, with the terminator.
    const CAPACITY: usize = 1025;
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    let (mut wide_file, mut text) = (WideText::EMPTY, MaybeUninit::<[u16; CAPACITY]>::uninit());
    // SAFETY: the arguments match the pattern, and the result is terminated.
    unsafe {
        wsprintfW(text.as_mut_ptr().cast(), w!("Panicked at %s:%u"), wide_file.of(file.as_bytes()), line);
        fail(text.as_ptr().cast())
    }
}
