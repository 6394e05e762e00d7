//! Reading a pack that may come from anyone.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use core::ops::Range;

use super::stored_png::decode_stored_png;
use super::{EntryKind, MAGIC, PackError};
use crate::audio::Sound;
use crate::graphics::Image;

/// An opened MPX1 pack.
///
/// ```
/// # use minipixels_core::pack::*;
/// # let bytes = encode_pack(vec![("intro", EntryKind::File, b"Hello".to_vec())]);
/// let pack = Pack::new(bytes)?;
/// assert_eq!(pack.kind("intro"), Some(EntryKind::File));
/// assert_eq!(pack.bytes("intro"), Some(&b"Hello"[..]));
/// # Ok::<(), PackError>(())
/// ```
#[derive(Clone)]
pub struct Pack {
    bytes: Cow<'static, [u8]>,
    entries: BTreeMap<String, (EntryKind, Range<usize>)>,
}

impl Pack {
    /// Opens a whole file: a `Vec<u8>`, or bytes that are embedded in the game. Fails if any entry is unsound.
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, PackError> {
        Self::open(bytes.into())
    }

    fn open(bytes: Cow<'static, [u8]>) -> Result<Self, PackError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(PackError::NotAPack)?;
        let mut entries = BTreeMap::new();
        for _ in 0..u32::from_le_bytes(take(&mut rest)?) {
            let id_length = u16::from_le_bytes(take(&mut rest)?);
            let id = rest.split_off(..id_length.into()).ok_or(PackError::Truncated)?;
            let kind = match take(&mut rest)? {
                [1, 0] => EntryKind::Image,
                [2, 0] => EntryKind::Audio,
                [3, 0] => EntryKind::File,
                _ => return Err(PackError::BadEntry),
            };
            let start = u32::from_le_bytes(take(&mut rest)?) as usize;
            let size = u32::from_le_bytes(take(&mut rest)?) as usize;
            let end = start.checked_add(size).filter(|&end| end <= bytes.len()).ok_or(PackError::Truncated)?;
            let id = str::from_utf8(id).map_err(|_| PackError::BadEntry)?;
            if entries.insert(id.into(), (kind, start..end)).is_some() {
                return Err(PackError::BadEntry);
            }
        }
        Ok(Self { bytes, entries })
    }

    /// The id of every entry, sorted by their bytes.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// What an entry holds, if there is one with this id.
    pub fn kind(&self, id: &str) -> Option<EntryKind> {
        Some(self.entries.get(id)?.0)
    }

    /// The bytes of an entry of any kind.
    pub fn bytes(&self, id: &str) -> Option<&[u8]> {
        self.bytes.get(self.entries.get(id)?.1.clone())
    }

    /// Decodes an image. Each call makes a new one, so keep it.
    pub fn image(&self, id: &str) -> Result<Image, PackError> {
        decode_stored_png(self.payload(id, EntryKind::Image)?).ok_or(PackError::BadImage)
    }

    /// Decodes a PCM WAV sound. Its memory is never freed, so call this once for each and keep the result.
    ///
    /// For other formats, give the entry's [`bytes`](Self::bytes) to `minipixels::audio::decode_sound`.
    pub fn sound(&self, id: &str) -> Result<Sound, PackError> {
        Sound::from_wav(self.payload(id, EntryKind::Audio)?).map_err(PackError::BadSound)
    }

    fn payload(&self, id: &str, kind: EntryKind) -> Result<&[u8], PackError> {
        let bytes = self.bytes(id).ok_or(PackError::NotFound)?;
        if self.kind(id) == Some(kind) { Ok(bytes) } else { Err(PackError::WrongKind) }
    }
}

impl core::fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_list().entries(self.ids()).finish()
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], PackError> {
    let (taken, after) = rest.split_first_chunk().ok_or(PackError::Truncated)?;
    *rest = after;
    Ok(*taken)
}
