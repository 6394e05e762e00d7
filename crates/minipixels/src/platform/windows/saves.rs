//! Saves, as `%APPDATA%\<id>\save.bin`.

use core::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::Environment::GetEnvironmentVariableW;
use windows_sys::w;

const SAVE: &[u8] = b"save.bin";
const PARTIAL: &[u8] = b"save.partial";

/// Room for the longest `%APPDATA%` and the longest id. A power of two, so that a mask can stand in for bounds checks.
const CAPACITY: usize = 512;

/// The game's folder or a file in it.
#[derive(Clone)]
#[repr(C)]
struct Path {
    folder_length: usize,
    /// Terminated UTF-16.
    units: [u16; CAPACITY],
}

impl Path {
    #[inline(never)]
    fn folder(id: &str) -> Self {
        let mut path = Self { folder_length: 0, units: [0; CAPACITY] };
        // SAFETY: the name is terminated, and `units` is longer than the size given.
        path.folder_length =
            unsafe { GetEnvironmentVariableW(w!("APPDATA"), path.units.as_mut_ptr(), MAX_PATH) } as usize;
        path.name(id.as_bytes());
        path.folder_length += 1 + id.len();
        path
    }

    /// Makes it the path of `name` in the folder. Like an id, that is ASCII.
    #[inline(never)]
    fn name(&mut self, name: &[u8]) {
        let mut end = self.folder_length;
        self.units[end % CAPACITY] = b'\\'.into();
        for &byte in name {
            end += 1;
            self.units[end % CAPACITY] = byte.into();
        }
        self.units[(end + 1) % CAPACITY] = 0;
    }

    /// Opens the file for this process alone, so that two copies of a game never mix their saves.
    #[inline(never)]
    fn open(&self, access: u32, disposition: FILE_CREATION_DISPOSITION) -> HANDLE {
        // With write-through, the bytes are on the disk before the file gets the save's name.
        // SAFETY: the path is terminated.
        unsafe { CreateFileW(self.units.as_ptr(), access, 0, null(), disposition, FILE_FLAG_WRITE_THROUGH, null_mut()) }
    }

    /// Gives the file another name in the folder.
    #[inline(never)]
    fn rename(&self, name: &[u8], flags: MOVE_FILE_FLAGS) -> bool {
        let mut renamed = self.clone();
        renamed.name(name);
        // SAFETY: both paths are terminated.
        unsafe { MoveFileExW(self.units.as_ptr(), renamed.units.as_ptr(), flags) != 0 }
    }
}

pub(crate) fn read_save(id: &str, buffer: &mut [u8]) -> Option<usize> {
    let mut path = Path::folder(id);
    path.name(SAVE);
    let file = path.open(GENERIC_READ, OPEN_EXISTING);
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
    let (mut path, mut length) = (Path::folder(id), 0);
    // SAFETY: the path is terminated, and `bytes` comes with its length. An invalid handle only makes the calls fail.
    let is_written = unsafe {
        CreateDirectoryW(path.units.as_ptr(), null());
        path.name(PARTIAL);
        let file = path.open(GENERIC_WRITE, CREATE_ALWAYS);
        let is_written = WriteFile(file, bytes.as_ptr().cast(), bytes.len() as u32, &mut length, null_mut()) != 0;
        CloseHandle(file);
        is_written
    };
    is_written && path.rename(SAVE, MOVEFILE_REPLACE_EXISTING)
}

pub(crate) fn set_save_aside(id: &str) -> bool {
    let (mut path, mut name) = (Path::folder(id), *b"save.damaged-0");
    path.name(SAVE);
    (b'1'..b'9' + 1).any(|digit| {
        let [.., last] = &mut name;
        *last = digit;
        path.rename(&name, 0)
    })
}
