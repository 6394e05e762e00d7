//! What std gives on Linux and macOS: a seed, loose files, and saves as files.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::vec::Vec;
use std::{env, format};

use crate::loose::{FileError, MAX_FILE_BYTES};

const SAVE_NAME: &str = "save.bin";

pub(crate) fn entropy() -> u64 {
    RandomState::new().hash_one(0)
}

fn save_path(id: &str) -> Option<PathBuf> {
    let data = if cfg!(target_os = "macos") {
        env::home_dir()?.join("Library/Application Support")
    } else {
        let chosen = env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        chosen.or_else(|| Some(env::home_dir()?.join(".local/share")))?
    };
    Some(data.join(id).join(SAVE_NAME))
}

pub(crate) fn read_save(id: &str, buffer: &mut [u8]) -> Option<usize> {
    let capacity = buffer.len() as u64;
    let read = |file: File| io::copy(&mut io::Read::take(file, capacity), &mut &mut *buffer);
    match File::open(save_path(id)?).and_then(read) {
        Ok(length) => Some(length as usize),
        Err(error) if is_missing(&error) => None,
        Err(_) => Some(0),
    }
}

pub(crate) fn write_save(id: &str, bytes: &[u8]) -> bool {
    save_path(id).is_some_and(|path| replace(&path, bytes).is_ok())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Two copies of a game take turns. A file system without locks is no reason to lose the save.
    let _turn = File::open(folder).inspect(|folder| drop(folder.lock()));
    let partial = path.with_extension("partial");
    let mut file = File::create(&partial)?;
    let result = file.write_all(bytes).and_then(|()| file.sync_all()).and_then(|()| fs::rename(&partial, path));
    result.inspect_err(|_| drop(fs::remove_file(&partial)))
}

pub(crate) fn set_save_aside(id: &str) -> bool {
    let Some(path) = save_path(id) else { return false };
    let free =
        (1..u32::MAX).map(|number| path.with_extension(format!("damaged-{number}"))).find(|aside| !aside.exists());
    free.is_some_and(|aside| fs::rename(&path, aside).is_ok())
}

pub(crate) fn read_file(path: &str) -> Result<Vec<u8>, FileError> {
    let read = || {
        let path = env::current_exe()?.with_file_name("").join(path);
        let metadata = path.metadata()?;
        let fits = metadata.is_file() && metadata.len() <= MAX_FILE_BYTES.into();
        if fits { fs::read(path) } else { Err(ErrorKind::InvalidInput.into()) }
    };
    read().map_err(|error| if is_missing(&error) { FileError::NotFound } else { FileError::Unreadable })
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
#[cfg(test)]
mod tests;
