use core::fmt;

/// Why a file that the game read while running is no [`Sound`](super::Sound).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundError {
    /// The format needs this Cargo feature of `minipixels`: `ogg`, `flac`, `mp3`, `adpcm` or `midi`.
    NeedsFeature(&'static str),
    /// It is in no known format.
    Unknown,
    /// It is cut short or makes no sense.
    Damaged,
}

impl SoundError {
    /// What is wrong. `Display` also names the feature.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NeedsFeature(_) => {
                "reading this sound at run time needs `decode_sound` and a feature of `minipixels`"
            }
            Self::Unknown => "this is not a WAV, OGG, FLAC, MP3 or MIDI file",
            Self::Damaged => "this sound file is damaged or cut short",
        }
    }

    /// Tells formats other than WAV apart by their first bytes.
    pub(super) fn for_other_format(file: &[u8]) -> Self {
        match file {
            [b'O', b'g', b'g', b'S', ..] => Self::NeedsFeature("ogg"),
            [b'f', b'L', b'a', b'C', ..] => Self::NeedsFeature("flac"),
            [b'I', b'D', b'3', ..] | [0xFF, 0xE0..=0xFF, ..] => Self::NeedsFeature("mp3"),
            [b'M', b'T', b'h', b'd', ..] | [b'R', b'I', b'F', b'F', _, _, _, _, b'R', b'M', b'I', b'D', ..] => {
                Self::NeedsFeature("midi")
            }
            _ => Self::Unknown,
        }
    }
}

impl fmt::Display for SoundError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeedsFeature(feature) => write!(
                formatter,
                "reading this sound at run time needs `decode_sound` and the `{feature}` feature of `minipixels`"
            ),
            _ => formatter.write_str(self.message()),
        }
    }
}

impl core::error::Error for SoundError {}
