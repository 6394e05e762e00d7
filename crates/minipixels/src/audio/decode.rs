//! Sounds that a game reads while it runs.

use minipixels_core::audio::{Sound, SoundError};

/// Makes a sound from the bytes of a file: out of a pack, from [`read_file`](crate::read_file) or from anywhere.
///
/// PCM WAV always works. Each other format needs its Cargo feature (`ogg`, `flac`, `mp3`, `adpcm` or `midi`), which
/// links std; without it the error names the feature. The sound's memory is never freed, so decode each file once.
pub fn decode_sound(file: &[u8]) -> Result<Sound, SoundError> {
    match Sound::from_wav(file) {
        #[cfg(feature = "sound-import")]
        Err(SoundError::NeedsFeature(feature)) if minipixels_sound_import::has_feature(feature) => {
            let options = minipixels_sound_import::Options { compress: Some(false), ..Default::default() };
            let imported = minipixels_sound_import::import(file, &options).map_err(|_| SoundError::Damaged)?;
            Ok(imported.into_sound())
        }
        result => result,
    }
}
