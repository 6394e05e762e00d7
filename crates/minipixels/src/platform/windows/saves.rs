//! Saves, as `%APPDATA%\<id>\save.bin`.

use core::mem::MaybeUninit;
use core::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::Environment::GetEnvironmentVariableW;
use windows_sys::w;

const SAVE: &[u8] = b"save.bin";
const PARTIAL: &[u8] = b"save.partial";

/// Room for the longest `%APPDATA%` and the longest id. A power of two, so that a mask can stand in for bounds checks.
const CAPACITY: usize = 512;

/// Room for a path in UTF-16.
struct Path([MaybeUninit<u16>; CAPACITY]);

impl Path {
    const EMPTY: Self = Self([MaybeUninit::uninit(); CAPACITY]);

    /// The terminated path of `name` in the game's folder, or of that folder if `name` is empty. Both are ASCII.
    #[inline(never)]
    fn of(&mut self, id: &str, name: &[u8]) -> *const u16 {
        let start = self.0.as_mut_ptr().cast();
        // SAFETY: the variable's name is terminated, and there is more room than the size given.
        let length = unsafe { GetEnvironmentVariableW(w!("APPDATA"), start, MAX_PATH) };
        // A longer value is not written, and then counts as none.
        let length = self.append(if length < MAX_PATH { length as usize } else { 0 }, id.as_bytes());
        self.append(length, name);
        self.0.as_ptr().cast()
    }

    /// Adds a separator, `name` and a terminator to the first `length` units, and returns the new length.
    #[inline(never)]
    fn append(&mut self, mut length: usize, name: &[u8]) -> usize {
        self.0[length % CAPACITY].write(b'\\'.into());
        for &byte in name {
            length += 1;
            self.0[length % CAPACITY].write(byte.into());
        }
        self.0[(length + 1) % CAPACITY].write(0);
        length + 1
    }
}

/// Opens a file for this process alone, so that two copies of a game never mix their saves.
#[inline(never)]
fn open(path: *const u16, access: u32, disposition: FILE_CREATION_DISPOSITION) -> HANDLE {
    // With write-through, the bytes are on the disk before the file gets the save's name.
    // SAFETY: the path is terminated.
    unsafe { CreateFileW(path, access, 0, null(), disposition, FILE_FLAG_WRITE_THROUGH, null_mut()) }
}

pub(crate) fn read_save(id: &str, buffer: &mut [u8]) -> Option<usize> {
    let (mut path, mut length) = (Path::EMPTY, 0);
    let file = open(path.of(id, SAVE), GENERIC_READ, OPEN_EXISTING);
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
    let (mut partial, mut other, mut length) = (Path::EMPTY, Path::EMPTY, 0);
    // SAFETY: the paths are terminated, and `bytes` comes with its length. An invalid handle only makes calls fail.
    unsafe {
        CreateDirectoryW(other.of(id, b""), null());
        let partial = partial.of(id, PARTIAL);
        let file = open(partial, GENERIC_WRITE, CREATE_ALWAYS);
        let is_written = WriteFile(file, bytes.as_ptr().cast(), bytes.len() as u32, &mut length, null_mut()) != 0;
        CloseHandle(file);
        is_written && MoveFileExW(partial, other.of(id, SAVE), MOVEFILE_REPLACE_EXISTING) != 0
    }
}

/// Once nine are kept, the newest replaces the ninth.
pub(crate) fn set_save_aside(id: &str) -> bool {
    let (mut save, mut aside, mut name) = (Path::EMPTY, Path::EMPTY, *b"save.damaged-0");
    let save = save.of(id, SAVE);
    (b'1'..b'9' + 1).any(|digit| {
        let [.., last] = &mut name;
        *last = digit;
        let flags = if digit == b'9' { MOVEFILE_REPLACE_EXISTING } else { 0 };
        // SAFETY: both paths are terminated.
        unsafe { MoveFileExW(save, aside.of(id, &name), flags) != 0 }
    })
}
