//! The bytes of a save: a signature, a checksum of the rest, then the entries.

use alloc::boxed::Box;

use minipixels_core::memory;

/// The digit is the format's version.
const SIGNATURE: [u8; 4] = *b"MPS1";
const HEADER_SIZE: u16 = 8;
/// An entry is the length of its key (1 byte), that of its value (2 bytes), the key and the value.
const ENTRY_HEADER_SIZE: usize = 3;
/// Any `u16` is an index into this many bytes, so no access needs a check.
const BUFFER_SIZE: usize = 1 << u16::BITS;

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
        let length = read(&mut *file.bytes);
        file.length = length.unwrap_or(0) as u16;
        let is_whole = file.length >= HEADER_SIZE && file.bytes.first_chunk() == Some(&file.header());
        if !is_whole {
            file.clear();
        }
        (file, length.is_some() && !is_whole)
    }

    pub(super) fn clear(&mut self) {
        self.length = HEADER_SIZE;
    }

    #[inline(never)]
    pub(super) fn find(&self, key: &str) -> Entry {
        let mut start = usize::from(HEADER_SIZE);
        while let Some([key_size, low, high, rest @ ..]) = self.bytes[..self.length.into()].get(start..) {
            let key_size = usize::from(*key_size);
            let size = ENTRY_HEADER_SIZE + key_size + usize::from(u16::from_le_bytes([*low, *high]));
            if rest.get(..key_size) == Some(key.as_bytes()) && start + size <= self.length.into() {
                return Entry { start: start as u16, size: size as u16 };
            }
            start += size;
        }
        Entry::default()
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
        let fits = length < BUFFER_SIZE && key.len() <= u8::MAX.into();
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
