//! Telling the player why the game has to stop.

use core::ffi::CStr;
use core::ptr::{null, null_mut};

use windows_sys::Win32::System::Threading::ExitProcess;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_TOPMOST, MESSAGEBOX_STYLE, MessageBoxA};

/// In front of a full-screen game too.
pub(super) const STYLE: MESSAGEBOX_STYLE = MB_ICONERROR | MB_TOPMOST;
/// What a panic gives on other systems.
pub(super) const EXIT_STATUS: u32 = 101;

/// Shows `message` in a box, then ends the process.
#[inline(never)]
pub(super) fn fail(message: &CStr) -> ! {
    // SAFETY: the text is terminated, and the other arguments may be null.
    unsafe {
        MessageBoxA(null_mut(), message.as_ptr().cast(), null(), STYLE);
        ExitProcess(EXIT_STATUS)
    }
}
