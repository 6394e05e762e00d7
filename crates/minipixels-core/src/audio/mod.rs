//! Sounds, the voices that play them, and the mixer.
//!
//! [`Voices`] is the game's side: it advances by ticks, so what `update` learns from it is the same on every machine.
//! It sends [`Command`]s to a [`Mixer`], directly or through a queue to an audio thread. The mixer uses only
//! exactly rounded arithmetic at one rate, so equal commands give equal bits everywhere.

mod clip;
mod effect;
mod error;
mod kernels;
mod mixer;
mod queue;
mod slot;
mod song;
mod sound;
mod voices;

pub use clip::encode_wav;
pub use effect::{Effect, Wave};
pub use error::SoundError;
pub use mixer::Mixer;
pub use queue::{Command, Sender};
pub(crate) use slot::Slot;
pub use sound::Sound;
pub use voices::{Bus, Voice, Voices};

/// The private forms in which a game stores sounds, for the importer. They may change in any release.
pub mod stored {
    pub use super::clip::Clip;
    pub use super::song::{Control, Event, Layer, MAX_TRACKS, Part, Score, Track};
}

/// Frames a second, on every platform.
pub const SAMPLE_RATE: u32 = 44_100;

/// A left and a right sample.
pub type Frame = [i16; 2];

/// Frames mixed at a time (2.9 ms). Commands and notes take effect between blocks, and gains ramp across one.
const BLOCK: usize = 128;

/// One channel of a block, on the scale of `i16`.
type Mono = [f32; BLOCK];
type Stereo = [Mono; 2];

/// Turns a frame of the wave of a MIDI note, where 69 is 440 Hz.
fn turns_per_frame(note: f32) -> f32 {
    const NOTE_ZERO_HERTZ: f32 = 8.175_799;
    crate::math::exp2(note * (1.0 / 12.0)) * (NOTE_ZERO_HERTZ / SAMPLE_RATE as f32)
}

/// The next sample of white noise, from -1 to 1.
#[inline(always)]
fn noise(state: &mut u32) -> f32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    // The top bits become the mantissa of a float from 2 to 4.
    f32::from_bits(*state >> 9 | 2f32.to_bits()) - 3.0
}
