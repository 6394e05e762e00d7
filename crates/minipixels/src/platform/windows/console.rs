//! `println!` without std.

use alloc::vec::Vec;
use core::ptr::{null, null_mut};

use windows_sys::Win32::Storage::FileSystem::WriteFile;
use windows_sys::Win32::System::Console::{GetStdHandle, STD_OUTPUT_HANDLE, WriteConsoleW};

/// A console takes UTF-16, whatever its code page. A pipe or a file refuses that, and gets UTF-8.
pub(crate) fn print(text: &str) {
    let wide: Vec<u16> = text.encode_utf16().collect();
    let mut written = 0;
    // SAFETY: each pointer comes with its length. An invalid handle only makes the calls fail.
    unsafe {
        let output = GetStdHandle(STD_OUTPUT_HANDLE);
        if WriteConsoleW(output, wide.as_ptr().cast(), wide.len() as u32, &mut written, null()) == 0 {
            WriteFile(output, text.as_ptr(), text.len() as u32, &mut written, null_mut());
        }
    }
}
