//! The bytes of a save: a signature, a checksum of the rest, then the entries.

use alloc::boxed::Box;

use minipixels_core::memory;

/// The digit is the format's version.
const SIGNATURE: [u8; 4] = *b"MPS1";
const HEADER_SIZE: u16 = 8;
/// An entry is the length of its key (1 byte), that of its value (2 bytes), the key and the value.
const ENTRY_HEADER_SIZE: usize = 3;
/// The first length that is too much.
const LIMIT: usize = 1 << u16::BITS;
/// An entry's header may start at any `u16`, so no access needs a check.
const BUFFER_SIZE: usize = LIMIT + ENTRY_HEADER_SIZE;

pub(super) struct SaveFile {
    bytes: Box<[u8; BUFFER_SIZE]>,
    length: u16,
}

/// Where an entry lies. The default, of no size, stands for none.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    start: u16,
    pub(super) size: u16,
}

impl SaveFile {
    /// Takes what `read` puts into the buffer. Also returns whether that was damaged, in which case the file is empty.
    #[inline]
    pub(super) fn read(read: impl FnOnce(&mut [u8]) -> Option<usize>) -> (Self, bool) {
        let Ok(bytes) = memory::zeroed(BUFFER_SIZE).try_into() else { unreachable!() };
        let mut file = Self { bytes, length: 0 };
        let length = read(&mut file.bytes[..LIMIT]);
        file.length = length.unwrap_or(0) as u16;
        let is_whole = file.entries_fit() && file.bytes.first_chunk() == Some(&file.header());
        if !is_whole {
            file.clear();
        }
        (file, length.is_some() && !is_whole)
    }

    pub(super) fn clear(&mut self) {
        self.length = HEADER_SIZE;
    }

    /// The last entry with this key, since that is where a new value goes. Only an edited file has several.
    #[inline(never)]
    pub(super) fn find(&self, key: &str) -> Entry {
        let (mut start, mut found) = (HEADER_SIZE, Entry::default());
        while start < self.length {
            let size = self.entry_size(start) as u16;
            let key_size = usize::from(self.bytes[usize::from(start)]);
            if key_size == key.len() && self.holds(usize::from(start) + ENTRY_HEADER_SIZE, key.as_bytes()) {
                found = Entry { start, size };
            }
            start = start.wrapping_add(size);
        }
        found
    }

    /// Whether the entry that was found for `key` has this value.
    #[inline]
    pub(super) fn has_value(&self, entry: Entry, key: &str, value: &[u8]) -> bool {
        let skipped = ENTRY_HEADER_SIZE + key.len();
        usize::from(entry.size) == skipped + value.len() && self.holds(usize::from(entry.start) + skipped, value)
    }

    /// The value of the entry that was found for `key`.
    #[inline]
    pub(super) fn value(&self, entry: Entry, key: &str) -> Option<&[u8]> {
        let start = usize::from(entry.start);
        self.bytes.get(start + ENTRY_HEADER_SIZE + key.len()..start + usize::from(entry.size))
    }

    #[inline]
    pub(super) fn remove(&mut self, entry: Entry) {
        self.length = self.length.wrapping_sub(entry.size);
        for index in entry.start..self.length {
            self.bytes[usize::from(index)] = self.bytes[usize::from(index.wrapping_add(entry.size))];
        }
    }

    /// Puts a new entry in place of `old`, if there is room.
    #[inline]
    pub(super) fn replace(&mut self, old: Entry, key: &str, value: &[u8]) -> bool {
        let length = usize::from(self.length.wrapping_sub(old.size)) + ENTRY_HEADER_SIZE + key.len() + value.len();
        let fits = length < LIMIT && key.len() <= u8::MAX.into();
        if fits {
            self.remove(old);
            self.append(&[key.len() as u8, value.len() as u8, (value.len() >> 8) as u8]);
            self.append(key.as_bytes());
            self.append(value);
        }
        fits
    }

    /// The whole file, with its checksum brought up to date.
    #[inline]
    pub(super) fn sealed(&mut self) -> &[u8] {
        let header = self.header();
        self.bytes[..header.len()].copy_from_slice(&header);
        &self.bytes[..self.length.into()]
    }

    /// Like [`sealed`](Self::sealed), as a copy.
    pub(super) fn to_bytes(&self) -> Box<[u8]> {
        [&self.header(), &self.bytes[HEADER_SIZE.into()..self.length.into()]].concat().into()
    }

    /// Whether the last entry ends where the file does. If not, it would swallow those that are added later.
    #[inline]
    fn entries_fit(&self) -> bool {
        let mut end = usize::from(HEADER_SIZE);
        while end < self.length.into() {
            end += self.entry_size(end as u16);
        }
        end == self.length.into()
    }

    #[inline(never)]
    fn entry_size(&self, start: u16) -> usize {
        let start = usize::from(start);
        let (key_size, low, high) = (self.bytes[start], self.bytes[start + 1], self.bytes[start + 2]);
        let value_size = u16::from_le_bytes([low, high]);
        ENTRY_HEADER_SIZE + usize::from(key_size) + usize::from(value_size)
    }

    #[inline(never)]
    fn holds(&self, start: usize, bytes: &[u8]) -> bool {
        (start..).zip(bytes).all(|(index, &byte)| self.bytes[index % LIMIT] == byte)
    }

    #[inline(never)]
    fn append(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes[usize::from(self.length)] = byte;
            self.length = self.length.wrapping_add(1);
        }
    }

    /// The signature and the CRC-32 of the entries.
    #[inline(never)]
    fn header(&self) -> [u8; HEADER_SIZE as usize] {
        const POLYNOMIAL: u32 = 0xEDB8_8320;
        let mut crc = u32::MAX;
        for index in HEADER_SIZE..self.length {
            crc ^= u32::from(self.bytes[usize::from(index)]);
            for _ in 0..8 {
                crc = (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
            }
        }
        (u64::from(!crc) << 32 | u64::from(u32::from_le_bytes(SIGNATURE))).to_le_bytes()
    }
}
