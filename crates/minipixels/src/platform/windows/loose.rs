//! Files beside the executable.

use alloc::vec;
use alloc::vec::Vec;
use core::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::LibraryLoader::GetModuleFileNameW;

use crate::loose::{FileError, MAX_FILE_BYTES};

/// In UTF-16 units: the most that Windows allows.
const LONGEST_PATH: usize = 0x8000;
const SEPARATOR: u16 = b'\\' as u16;

pub(crate) fn read_file(path: &str) -> Result<Vec<u8>, FileError> {
    let path = terminated_path(path);
    // SAFETY: the path is terminated, `bytes` comes with its length, and the handle is valid until it is closed.
    unsafe {
        let file = CreateFileW(path.as_ptr(), GENERIC_READ, FILE_SHARE_READ, null(), OPEN_EXISTING, 0, null_mut());
        if file == INVALID_HANDLE_VALUE {
            let is_missing = matches!(GetLastError(), ERROR_FILE_NOT_FOUND | ERROR_PATH_NOT_FOUND);
            return Err(if is_missing { FileError::NotFound } else { FileError::Unreadable });
        }
        let (mut size, mut length) = (0, 0);
        let fits = GetFileSizeEx(file, &mut size) != 0 && size <= MAX_FILE_BYTES.into();
        let mut bytes = vec![0; if fits { size as usize } else { 0 }];
        let is_read = ReadFile(file, bytes.as_mut_ptr().cast(), bytes.len() as u32, &mut length, null_mut()) != 0;
        CloseHandle(file);
        if is_read && size == length.into() { Ok(bytes) } else { Err(FileError::Unreadable) }
    }
}

fn terminated_path(path: &str) -> Vec<u16> {
    let mut units = vec![0; LONGEST_PATH + path.len() + 1];
    let mut start = 0;
    if !matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', ..]) {
        // SAFETY: `units` is longer than the size given.
        unsafe { GetModuleFileNameW(null_mut(), units.as_mut_ptr(), LONGEST_PATH as u32) };
        start = units.iter().rposition(|&unit| unit == SEPARATOR).map_or(0, |last| last + 1);
    }
    for (slot, unit) in units.iter_mut().skip(start).zip(path.encode_utf16().chain([0])) {
        *slot = if unit == b'/'.into() { SEPARATOR } else { unit };
    }
    units
}
