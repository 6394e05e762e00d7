//! Saves, as `%APPDATA%\<id>\save.bin`.

use core::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::Environment::GetEnvironmentVariableW;
use windows_sys::w;

const SAVE: &[u8] = b"\\save.bin";
const PARTIAL: &[u8] = b"\\save.partial";

/// Terminated UTF-16, with room for the longest `%APPDATA%` and the longest id.
struct Path([u16; 2 * MAX_PATH as usize]);

impl Path {
    /// The game's folder, followed by `name`, which like `id` is ASCII.
    #[inline(never)]
    fn new(id: &str, name: &[u8]) -> Self {
        let mut path = [0; _];
        // SAFETY: the name is terminated, and `path` is longer than the size given.
        let mut end = unsafe { GetEnvironmentVariableW(w!("APPDATA"), path.as_mut_ptr(), MAX_PATH) } as usize;
        for part in [b"\\", id.as_bytes(), name] {
            for &byte in part {
                if let Some([unit, _terminator, ..]) = path.get_mut(end..) {
                    *unit = byte.into();
                }
                end += 1;
            }
        }
        Self(path)
    }

    /// Opens the file for this process alone, so that two copies of a game never mix their saves.
    #[inline(never)]
    fn open(&self, access: u32, disposition: FILE_CREATION_DISPOSITION) -> HANDLE {
        // With write-through, the bytes are on the disk before the file gets the save's name.
        // SAFETY: the path is terminated.
        unsafe { CreateFileW(self.0.as_ptr(), access, 0, null(), disposition, FILE_FLAG_WRITE_THROUGH, null_mut()) }
    }

    fn rename(&self, to: &Self, flags: MOVE_FILE_FLAGS) -> bool {
        // SAFETY: both paths are terminated.
        unsafe { MoveFileExW(self.0.as_ptr(), to.0.as_ptr(), flags) != 0 }
    }
}

pub(crate) fn read_save(id: &str, buffer: &mut [u8]) -> Option<usize> {
    let file = Path::new(id, SAVE).open(GENERIC_READ, OPEN_EXISTING);
    let mut length = 0;
    // SAFETY: `buffer` comes with its length. An invalid handle only makes the calls fail.
    unsafe {
        if file == INVALID_HANDLE_VALUE && matches!(GetLastError(), ERROR_FILE_NOT_FOUND | ERROR_PATH_NOT_FOUND) {
            return None;
        }
        ReadFile(file, buffer.as_mut_ptr().cast(), buffer.len() as u32, &mut length, null_mut());
        CloseHandle(file);
    }
    Some(length as usize)
}

pub(crate) fn write_save(id: &str, bytes: &[u8]) -> bool {
    let (partial, mut length) = (Path::new(id, PARTIAL), 0);
    // SAFETY: the path is terminated, and `bytes` comes with its length. An invalid handle only makes the calls fail.
    let is_written = unsafe {
        CreateDirectoryW(Path::new(id, b"").0.as_ptr(), null());
        let file = partial.open(GENERIC_WRITE, CREATE_ALWAYS);
        let is_written = WriteFile(file, bytes.as_ptr().cast(), bytes.len() as u32, &mut length, null_mut()) != 0;
        CloseHandle(file);
        is_written
    };
    is_written && partial.rename(&Path::new(id, SAVE), MOVEFILE_REPLACE_EXISTING)
}

pub(crate) fn set_save_aside(id: &str) -> bool {
    let mut name = *b"\\save.damaged-0";
    (b'1'..b'9' + 1).any(|digit| {
        let [.., last] = &mut name;
        *last = digit;
        Path::new(id, SAVE).rename(&Path::new(id, &name), 0)
    })
}
