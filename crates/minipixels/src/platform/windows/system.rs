//! The clock, and functions that are looked up at run time.

use core::ffi::{CStr, c_void};

use windows_sys::Win32::System::LibraryLoader::{GetProcAddress, LoadLibraryA};
use windows_sys::Win32::System::SystemInformation::GetSystemTimePreciseAsFileTime;

/// The time of day. The tick clock treats a jump in it like any stall, so the performance counter would add nothing.
#[inline(never)]
pub(super) fn microseconds() -> u64 {
    let mut tenths = 0u64;
    // SAFETY: a FILETIME is the two halves of a little-endian u64.
    unsafe { GetSystemTimePreciseAsFileTime((&raw mut tenths).cast()) };
    tenths / 10
}

pub(crate) fn entropy() -> u64 {
    microseconds()
}

/// The address of a function in one of Windows' own DLLs, or null.
pub(super) fn find(library: &CStr, function: &CStr) -> *const c_void {
    // SAFETY: both names are terminated. A missing library gives a null handle, which means the game's own file.
    let address = unsafe { GetProcAddress(LoadLibraryA(library.as_ptr().cast()), function.as_ptr().cast()) };
    address.map_or(core::ptr::null(), |address| address as *const c_void)
}
