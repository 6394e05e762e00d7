//! The clock, text as Windows takes it, and functions that are looked up at run time.

use core::ffi::{CStr, c_void};
use core::mem::MaybeUninit;

use windows_sys::Win32::Globalization::{CP_UTF8, MultiByteToWideChar};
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

/// Room for a short text in UTF-16.
pub(super) struct WideText(MaybeUninit<[u16; Self::MOST_BYTES + 1]>);

impl WideText {
    pub(super) const EMPTY: Self = Self(MaybeUninit::uninit());
    /// Of UTF-8. Longer texts are cut.
    const MOST_BYTES: usize = 255;

    /// `text`, which is UTF-8, with a terminator.
    #[inline(always)]
    pub(super) fn of(&mut self, text: &[u8]) -> *const u16 {
        let (wide, length) = (self.0.as_mut_ptr().cast::<u16>(), text.len().min(Self::MOST_BYTES) as i32);
        // SAFETY: UTF-16 never takes more units than UTF-8 takes bytes, so the text and its terminator fit.
        unsafe {
            let end = MultiByteToWideChar(CP_UTF8, 0, text.as_ptr(), length, wide, length);
            wide.add(end as usize).write(0);
        }
        wide
    }
}

/// The address of a function in one of Windows' own DLLs, or null.
pub(super) fn find(library: &CStr, function: &CStr) -> *const c_void {
    // SAFETY: both names are terminated. A missing library gives a null handle, which means the game's own file.
    let address = unsafe { GetProcAddress(LoadLibraryA(library.as_ptr().cast()), function.as_ptr().cast()) };
    address.map_or(core::ptr::null(), |address| address as *const c_void)
}
