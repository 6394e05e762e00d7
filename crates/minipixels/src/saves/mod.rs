//! A small store of named values that outlives the game.

mod bindings;
mod file;
mod id;
mod value;

use alloc::boxed::Box;

use file::SaveFile;
pub use id::{storage_id, storage_id_length};
pub use value::SaveValue;

use crate::platform;

/// Writing waits for the disk, so a game that saves on every tick writes only once in this many.
const TICKS_BETWEEN_WRITES: u32 = 30;

/// Something that the player should be told about their save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveProblem {
    /// The save was damaged, unreadable or from a later release. It was kept aside, and the game began without one.
    Damaged,
    /// The last write failed: the disk is full, or the browser blocks storage. It is tried again, and values last meanwhile.
    NotWritten,
}

/// Named values that are still there on the next run: [`Context::saves`](crate::Context::saves).
///
/// ```
/// # use minipixels::prelude::*;
/// # fn finish(cx: &mut Context, score: u32) {
/// let best = cx.saves.get("best").unwrap_or(0);
/// cx.saves.set("best", score.max(best));
/// # }
/// ```
///
/// The save is read on first use. Changes are written after the tick, all or none of them.
pub struct Saves {
    problem: Option<SaveProblem>,
    next_write_tick: u32,
    /// Set by a change. A function, so that a game without saves links none of this.
    pending_write: Option<fn(&mut Self)>,
    /// `None` until first use.
    file: Option<SaveFile>,
    /// `None` keeps the save in memory.
    storage_id: Option<&'static str>,
    /// What a save in memory starts as.
    unread: Option<Box<[u8]>>,
}

/// A copy lives in memory only, and takes no more of it than its values until it is used.
impl Clone for Saves {
    fn clone(&self) -> Self {
        Self { problem: self.problem, unread: self.to_file(), ..Self::new(None) }
    }
}

impl Saves {
    /// The most bytes in a save. Its header takes 8, and each value 3, its key and its own bytes; a whole number has 8.
    pub const CAPACITY: usize = u16::MAX as usize;

    pub(crate) const fn new(storage_id: Option<&'static str>) -> Self {
        Self { problem: None, next_write_tick: 0, pending_write: None, file: None, storage_id, unread: None }
    }

    /// A save that starts as `file` (empty for none) and never touches the player's.
    pub(crate) fn in_memory(file: &[u8]) -> Self {
        Self { unread: (!file.is_empty()).then(|| file.into()), ..Self::new(None) }
    }

    /// The value under `key`; `None` if there is none or it does not fit a `T`.
    pub fn get<T: SaveValue>(&mut self, key: &str) -> Option<T> {
        T::from_bytes(self.get_bytes(key)?)
    }

    /// Stores `value` under `key`. Returns false, changing nothing, if the save is full or the key is over 255 bytes.
    pub fn set(&mut self, key: &str, value: impl SaveValue) -> bool {
        self.set_bytes(key, value.to_bytes().as_ref())
    }

    /// The bytes under `key`, without copying them.
    pub fn get_bytes(&mut self, key: &str) -> Option<&[u8]> {
        let file = self.open();
        file.value(file.find(key), key)
    }

    /// Stores bytes under `key`, like [`set`](Self::set).
    pub fn set_bytes(&mut self, key: &str, value: &[u8]) -> bool {
        let file = self.open();
        let old = file.find(key);
        if !file.has_value(old, key, value) {
            if !file.replace(old, key, value) {
                return false;
            }
            self.pending_write = Some(Self::write);
        }
        true
    }

    /// Forgets the value under `key`.
    pub fn remove(&mut self, key: &str) {
        let file = self.open();
        let entry = file.find(key);
        if entry.size > 0 {
            file.remove(entry);
            self.pending_write = Some(Self::write);
        }
    }

    /// Forgets every value, as "new game" does.
    pub fn clear(&mut self) {
        self.open().clear();
        self.pending_write = Some(Self::write);
    }

    /// What went wrong with the save, if anything. `NotWritten` is for display only: a replay does not hold it.
    pub fn problem(&mut self) -> Option<SaveProblem> {
        self.open();
        self.problem
    }

    /// The file as it would be written now, if there is one in memory.
    pub(crate) fn to_file(&self) -> Option<Box<[u8]>> {
        self.file.as_ref().map(SaveFile::to_bytes).or_else(|| self.unread.clone())
    }

    /// Writes the changes, unless the last write was only just before `tick`. `u32::MAX` writes in any case.
    #[inline]
    pub(crate) fn write_if_due(&mut self, tick: u32) {
        if tick >= self.next_write_tick
            && let Some(write) = self.pending_write.take()
        {
            self.next_write_tick = tick.wrapping_add(TICKS_BETWEEN_WRITES);
            write(self);
        }
    }

    #[inline(never)]
    fn open(&mut self) -> &mut SaveFile {
        self.file.get_or_insert_with(|| {
            let (file, is_damaged) = SaveFile::read(|buffer| match self.storage_id {
                Some(id) => platform::read_save(id, buffer),
                None => self.unread.as_deref().map(|unread| {
                    buffer.iter_mut().zip(unread).for_each(|(to, from)| *to = *from);
                    unread.len().min(buffer.len())
                }),
            });
            if is_damaged {
                self.problem = Some(SaveProblem::Damaged);
                self.storage_id = self.storage_id.filter(|id| {
                    platform::warn(&["the save of ", id, " is damaged; it is kept aside, and the game starts afresh"]);
                    platform::set_save_aside(id)
                });
            }
            file
        })
    }

    fn write(&mut self) {
        let (Some(id), Some(file)) = (self.storage_id, &mut self.file) else { return };
        if !platform::write_save(id, file.sealed()) {
            self.pending_write = Some(Self::write);
            if self.problem.replace(SaveProblem::NotWritten) != self.problem {
                platform::warn(&["the save of ", id, " could not be written"]);
            }
        } else if self.problem == Some(SaveProblem::NotWritten) {
            self.problem = None;
        }
    }
}
