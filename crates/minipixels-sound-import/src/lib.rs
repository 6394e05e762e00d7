//! Turns WAV, OGG Vorbis, FLAC, MP3 and MIDI files into the forms that MiniPixels plays.
//!
//! A game's build script uses it for assets. A game links it only if it asks to read such files while it runs.

mod clip;
#[cfg(feature = "symphonia")]
mod decode;
#[cfg(feature = "midi")]
mod midi;

use std::fmt;
use std::ops::Range;

use minipixels_core::audio::stored::Clip;
use minipixels_core::audio::{Sound, SoundError};

/// The longest clip or song.
pub const MAX_SECONDS: f64 = 20.0 * 60.0;

/// What a manifest can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Seconds of intro before the part that repeats. The default is what the file says, else 0.
    pub loop_start: Option<f64>,
    /// The second at which a loop goes back. The default is what the file says, else its end.
    pub loop_end: Option<f64>,
    /// Whether a clip is stored at 3.2 bits a sample. The default is yes if it lasts over five seconds.
    pub compress: Option<bool>,
}

/// Which of [`Sound`]'s constructors takes an imported sound's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Exact samples.
    PlainClip,
    /// Samples at 3.2 bits each.
    CompressedClip,
    /// Notes, and the instruments that they need.
    Song {
        /// How many notes the file starts.
        notes: usize,
    },
}

/// A sound in the form that a game stores.
#[derive(Clone, Debug)]
pub struct Imported {
    /// What the bytes are.
    pub form: Form,
    /// The stored form.
    pub bytes: Vec<u8>,
    /// Its length, without the tail of a song's last notes.
    pub seconds: f64,
}

impl Imported {
    /// Makes it playable. Its memory is never freed.
    pub fn into_sound(self) -> Sound {
        let constructor = match self.form {
            Form::PlainClip => Sound::plain_clip,
            Form::CompressedClip => Sound::compressed_clip,
            Form::Song { .. } => Sound::song,
        };
        Sound::keep(constructor, self.bytes)
    }
}

/// Why a file cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong, and where.
    pub message: String,
    /// How to fix it.
    pub help: &'static str,
}

impl Error {
    fn damaged(what: impl fmt::Display) -> Self {
        Self { message: format!("this sound file is damaged or cut short: {what}"), help: "export it again" }
    }

    fn too_long() -> Self {
        let message = format!("this sound lasts over {} minutes", MAX_SECONDS / 60.0);
        Self { message, help: "split it into parts, or shorten it and let it loop" }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Whether this build reads the format that [`SoundError::NeedsFeature`] names.
pub fn has_feature(feature: &str) -> bool {
    let features = [
        ("adpcm", cfg!(feature = "adpcm")),
        ("flac", cfg!(feature = "flac")),
        ("midi", cfg!(feature = "midi")),
        ("mp3", cfg!(feature = "mp3")),
        ("ogg", cfg!(feature = "ogg")),
    ];
    features.contains(&(feature, true))
}

/// Imports a file of any known format, which its contents tell.
pub fn import(file: &[u8], options: &Options) -> Result<Imported, Error> {
    let clip = match Clip::from_wav(file) {
        Ok(clip) => clip,
        #[cfg(feature = "midi")]
        Err(SoundError::NeedsFeature("midi")) => return midi::import(file, options),
        Err(SoundError::Damaged) => return Err(Error::damaged("its `fmt ` or `data` chunk is missing or incomplete")),
        #[cfg(feature = "symphonia")]
        Err(error) => decode::decode(file, error)?,
        #[cfg(not(feature = "symphonia"))]
        Err(error) => return Err(Error { message: error.to_string(), help: "export it as PCM WAV" }),
    };
    clip::import(clip, options)
}

impl Options {
    /// The seconds that repeat in a sound of `length`, whose file marks `marked`.
    fn looped(&self, marked: Range<f64>, length: f64) -> Result<Range<f64>, Error> {
        /// A loop's end may be copied from an editor that rounds it up.
        const ROUNDING: f64 = 0.01;
        let (start, end) = (self.loop_start.unwrap_or(marked.start), self.loop_end.unwrap_or(marked.end));
        let is_chosen = self.loop_start.is_some() || self.loop_end.is_some();
        if is_chosen && (start >= end.min(length) || end > length + ROUNDING) {
            let message = format!("a loop from {start:.3} s to {end:.3} s does not fit a sound of {length:.3} s");
            return Err(Error { message, help: "give `loopStart` and `loopEnd` in seconds, in that order" });
        }
        Ok(start..end.min(length))
    }
}
