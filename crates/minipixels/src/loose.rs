//! Files that lie beside the game rather than inside it.

use alloc::vec::Vec;
use core::fmt;

use crate::platform;

/// The largest loose file.
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "the web has no files"))]
pub(crate) const MAX_FILE_BYTES: u32 = 1 << 30;

/// Why a loose file cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// There is no such file. On the web there never is.
    NotFound,
    /// It is a folder, is over 1 GB, or may not be read.
    Unreadable,
}

impl FileError {
    /// What is wrong.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotFound => "there is no such file beside the game",
            Self::Unreadable => "the file cannot be read, or is over 1 GB",
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for FileError {}

/// Reads a whole file, such as a pack or a player's picture.
///
/// A relative path starts at the executable's folder, never at the current one. Under `cargo run` and `cargo test`,
/// the project's folder is tried first. Write `/` between folders.
pub fn read_file(path: &str) -> Result<Vec<u8>, FileError> {
    #[cfg(feature = "dev")]
    if let Some(path) = crate::dev::project_folder().map(|folder| folder.join(path)).filter(|path| path.exists()) {
        return platform::read_file(&path.to_string_lossy());
    }
    platform::read_file(path)
}
