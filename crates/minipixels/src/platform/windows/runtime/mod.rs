//! What a C runtime would supply to a packaged game, which links none.

#[cfg(not(feature = "std"))]
mod bare;
mod intrinsics;
#[cfg(feature = "std")]
mod with_std;

use windows_sys::Win32::System::Threading::ExitProcess;

unsafe extern "C" {
    /// Defined by the game's `main!`.
    safe fn minipixels_main();
}

/// The executable's entry point.
#[unsafe(no_mangle)]
extern "C" fn minipixels_start() -> ! {
    #[cfg(not(feature = "std"))]
    // SAFETY: nothing has run yet.
    unsafe {
        bare::minipixels_unpack_data();
    }
    start_game()
}

/// Apart from the entry point, so that the compiler cannot read a constant before it is unpacked.
#[inline(never)]
fn start_game() -> ! {
    #[cfg(feature = "print")]
    // SAFETY: always allowed. It fails if the game was not started from a terminal.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
    #[cfg(feature = "std")]
    with_std::install_panic_box();
    minipixels_main();
    // SAFETY: always allowed. Returning would leave the process alive for as long as a driver's thread is.
    unsafe { ExitProcess(0) }
}
