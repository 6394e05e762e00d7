//! Telling the player why the game has to stop.

use core::ptr::{null, null_mut};

use windows_sys::Win32::System::Threading::ExitProcess;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MB_TOPMOST, MessageBoxW};
use windows_sys::core::PCWSTR;

/// What a panic gives on other systems.
const EXIT_STATUS: u32 = 101;

/// Shows `message` in a box, in front of a full-screen game too, then ends the process.
///
/// # Safety
///
/// `message` must be terminated UTF-16.
#[inline(never)]
pub(super) unsafe fn fail(message: PCWSTR) -> ! {
    // SAFETY: the text is terminated, and the other arguments may be null.
    unsafe {
        MessageBoxW(null_mut(), message, null(), MB_ICONERROR | MB_TOPMOST);
        ExitProcess(EXIT_STATUS)
    }
}
