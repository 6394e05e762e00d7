//! A small store of named values that outlives the game.

mod id;
mod value;

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

pub use id::{storage_id, storage_id_length};
pub use value::SaveValue;

use crate::platform;

/// A file is this signature, a checksum of the rest, then the entries. The digit is the format's version.
const SIGNATURE: [u8; 4] = *b"MPS1";
const HEADER_SIZE: usize = 8;
/// An entry is the length of its key (1 byte), that of its value (2 bytes), the key and the value.
const ENTRY_HEADER_SIZE: usize = 3;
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
#[derive(Clone)]
pub struct Saves {
    /// The whole file; empty until first use.
    bytes: Vec<u8>,
    /// `None` keeps the save in memory.
    storage_id: Option<&'static str>,
    problem: Option<SaveProblem>,
    /// Set by a change. A function, so that a game without saves links none of this.
    pending_write: Option<fn(&mut Self)>,
    next_write_tick: u32,
}

impl Saves {
    /// The most bytes in a save. Each entry takes 3, its key and its value; a number is 8.
    pub const CAPACITY: usize = 64 * 1024;

    pub(crate) const fn new(storage_id: Option<&'static str>) -> Self {
        Self { bytes: Vec::new(), storage_id, problem: None, pending_write: None, next_write_tick: 0 }
    }

    /// A save that starts as `file` (empty for none) and never touches the player's.
    pub(crate) fn in_memory(file: &[u8]) -> Self {
        let mut saves = Self::new(None);
        saves.bytes = Vec::with_capacity(Self::CAPACITY);
        saves.bytes.extend_from_slice(file);
        saves.validate(!file.is_empty());
        saves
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
        let entry = self.find(key);
        self.bytes.get(entry.start + ENTRY_HEADER_SIZE + key.len()..entry.end)
    }

    /// Stores bytes under `key`, like [`set`](Self::set).
    pub fn set_bytes(&mut self, key: &str, value: &[u8]) -> bool {
        if self.get_bytes(key) == Some(value) {
            return true;
        }
        let old = self.find(key);
        let size = self.bytes.len() - old.len() + ENTRY_HEADER_SIZE + key.len() + value.len();
        let fits = size <= Self::CAPACITY && key.len() <= u8::MAX.into();
        if fits {
            self.cut(old);
            let header = [key.len() as u8, value.len() as u8, (value.len() >> 8) as u8];
            for part in [&header, key.as_bytes(), value] {
                self.bytes.extend_from_slice(part);
            }
        }
        fits
    }

    /// Forgets the value under `key`.
    pub fn remove(&mut self, key: &str) {
        let entry = self.find(key);
        if !entry.is_empty() {
            self.cut(entry);
        }
    }

    /// Forgets every value, as "new game" does.
    pub fn clear(&mut self) {
        self.open();
        self.cut(HEADER_SIZE..self.bytes.len());
    }

    /// What went wrong with the save, if anything. `NotWritten` is for display only: a replay does not hold it.
    pub fn problem(&mut self) -> Option<SaveProblem> {
        self.open();
        self.problem
    }

    /// The file as it would be written now.
    pub(crate) fn to_file(&self) -> Vec<u8> {
        let mut copy = self.clone();
        copy.seal();
        copy.bytes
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

    fn open(&mut self) {
        if let (true, Some(id)) = (self.bytes.is_empty(), self.storage_id) {
            self.bytes = vec![0; Self::CAPACITY];
            let length = platform::read_save(id, &mut self.bytes);
            self.bytes.truncate(length.unwrap_or(0));
            if !self.validate(length.is_some()) {
                platform::warn(&["the save of ", id, " is damaged; it is kept aside, and the game starts without it"]);
                if !platform::set_save_aside(id) {
                    self.storage_id = None;
                }
            }
        }
    }

    /// Starts afresh unless the bytes are a whole save. Returns false if a damaged one existed.
    fn validate(&mut self, exists: bool) -> bool {
        if self.bytes.split_first_chunk().is_some_and(|(found, entries)| *found == header_for(entries)) {
            return true;
        }
        self.bytes.clear();
        self.bytes.extend_from_slice(&[0; HEADER_SIZE]);
        self.problem = exists.then_some(SaveProblem::Damaged);
        !exists
    }

    /// Where the entry for `key` lies; an empty range if there is none.
    fn find(&mut self, key: &str) -> Range<usize> {
        self.open();
        let mut start = HEADER_SIZE;
        while let Some([key_size, low, high, rest @ ..]) = self.bytes.get(start..) {
            let key_size = usize::from(*key_size);
            let end = start + ENTRY_HEADER_SIZE + key_size + usize::from(u16::from_le_bytes([*low, *high]));
            if rest.get(..key_size) == Some(key.as_bytes()) && end <= self.bytes.len() {
                return start..end;
            }
            start = end;
        }
        0..0
    }

    fn cut(&mut self, range: Range<usize>) {
        // Unlike `drain`, this has no way to panic, which would cost code.
        let mut index = 0..;
        self.bytes.retain(|_| !index.next().is_some_and(|index| range.contains(&index)));
        self.pending_write = Some(Self::write);
    }

    fn seal(&mut self) {
        if let Some((header, entries)) = self.bytes.split_first_chunk_mut() {
            *header = header_for(entries);
        }
    }

    fn write(&mut self) {
        let Some(id) = self.storage_id else { return };
        self.seal();
        if !platform::write_save(id, &self.bytes) {
            self.pending_write = Some(Self::write);
            if self.problem.replace(SaveProblem::NotWritten) != self.problem {
                platform::warn(&["the save of ", id, " could not be written"]);
            }
        } else if self.problem == Some(SaveProblem::NotWritten) {
            self.problem = None;
        }
    }
}

/// The signature and the CRC-32 of the entries.
fn header_for(entries: &[u8]) -> [u8; HEADER_SIZE] {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut crc = u32::MAX;
    for &byte in entries {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
        }
    }
    (u64::from(!crc) << 32 | u64::from(u32::from_le_bytes(SIGNATURE))).to_le_bytes()
}
