//! MPX1 packs: files of assets that a game opens at run time, such as mods or extra levels.

mod reader;
mod stored_png;
mod writer;

use core::fmt;

pub use reader::Pack;
pub use stored_png::encode_stored_png;
pub use writer::encode_pack;

const MAGIC: &[u8; 4] = b"MPX1";
/// An entry's bytes apart from its id: the id's length, kind, flags, offset and size.
const ENTRY_BYTES: usize = 12;

/// What an entry of a [`Pack`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// An uncompressed PNG file.
    Image = 1,
    /// A sound file as its author saved it.
    Audio = 2,
    /// Any bytes.
    File = 3,
}

/// Why a pack or one of its entries cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// The bytes do not start with `MPX1`.
    NotAPack,
    /// The list of entries is cut short, or an entry lies past the end.
    Truncated,
    /// An entry has an unknown kind or flags, an id that is not UTF-8, or the id of another.
    BadEntry,
    /// No entry has that id.
    NotFound,
    /// The entry is of another kind.
    WrongKind,
    /// The image is damaged, or is a PNG file that `minipixels pack` did not write.
    BadImage,
    /// The sound is damaged, or is not PCM WAV.
    BadSound(crate::audio::SoundError),
}

impl PackError {
    /// What is wrong, and what to do about it.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotAPack => "this is no MPX1 pack; make one with `minipixels pack`",
            Self::Truncated => "the pack is cut short: an entry lies past its end; copy or pack it again",
            Self::BadEntry => "the pack has a damaged entry; copy or pack it again",
            Self::NotFound => "the pack has no entry with this id",
            Self::WrongKind => "the pack's entry is of another kind",
            Self::BadImage => "the pack's image is damaged, or compressed; pack it again",
            Self::BadSound(_) => "the pack's sound is damaged, or is not PCM WAV and needs `decode_sound`",
        }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSound(error) => error.fmt(formatter),
            _ => formatter.write_str(self.message()),
        }
    }
}

impl core::error::Error for PackError {}
