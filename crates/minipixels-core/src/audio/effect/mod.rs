//! Sound effects made from sixteen bytes of settings.

mod player;
mod presets;

pub(super) use player::{State, render};

use super::Sound;
use super::sound::Span;
use crate::math::{clamp, round};

/// Times are kept in hundredths of a second.
const TIME_UNITS: f32 = 100.0;
/// Slides are kept in this many semitones a second.
const SLIDE_UNIT: f32 = 4.0;
/// Vibrato depths are kept in this many to the semitone.
const DEPTH_UNITS: f32 = 16.0;
/// Fractions are kept in this many to the whole.
const FRACTION_UNITS: f32 = 200.0;

/// Where each setting lies among the bytes.
mod at {
    pub const WAVE: usize = 0;
    pub const NOTE: usize = 1;
    pub const SLIDE: usize = 2;
    pub const ATTACK: usize = 3;
    pub const HOLD: usize = 4;
    pub const DECAY: usize = 5;
    pub const PUNCH: usize = 6;
    pub const DUTY: usize = 7;
    pub const VIBRATO_DEPTH: usize = 8;
    pub const VIBRATO_RATE: usize = 9;
    pub const LEAP: usize = 10;
    pub const LEAP_TIME: usize = 11;
    pub const REPEAT: usize = 12;
    pub const CUTOFF: usize = 13;
    pub const CUTOFF_SLIDE: usize = 14;
    pub const LEVEL: usize = 15;
}

/// The shape of an [`Effect`]'s wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// Hollow; thinner as its [`duty`](Effect::duty) leaves one half.
    Square,
    /// Bright and buzzing.
    Saw,
    /// Soft.
    Triangle,
    /// Pure.
    Sine,
    /// A rumble at low notes and a hiss at high ones.
    Noise,
}

/// A sound effect that needs no file, in the manner of sfxr. Start from a preset, and change what you like.
///
/// Settings are rounded to one byte each, and limited to the ranges that their methods give.
///
/// ```
/// use minipixels_core::audio::{Effect, Wave};
///
/// const BIG_JUMP: Effect = Effect::JUMP.note(48.0).decay(0.3);
/// const DRIP: Effect = Effect::BLIP.wave(Wave::Sine).slide(200.0).vary(7);
/// assert!(BIG_JUMP.sound().duration() > DRIP.sound().duration());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect([u8; Self::BYTES]);

impl Effect {
    pub(super) const BYTES: usize = 16;

    /// A plain tone: A at 440 Hz, held for 0.1 s and dying away over as long.
    pub const fn new(wave: Wave) -> Self {
        Self([0; Self::BYTES]).wave(wave).note(69.0).hold(0.1).decay(0.1).duty(0.5).low_pass(255.0).level(0.25)
    }

    /// The effect as a [`Sound`], to pan or loop it, or to keep it among other sounds.
    pub const fn sound(self) -> Sound {
        Sound::effect(self)
    }

    /// The shape of the wave.
    pub const fn wave(self, wave: Wave) -> Self {
        self.with(at::WAVE, wave as u8 as f32)
    }

    /// The first pitch as a whole MIDI note, from 0 to 255: 60 is middle C, and 12 more are an octave.
    pub const fn note(self, note: f32) -> Self {
        self.with(at::NOTE, note)
    }

    /// Semitones a second that the pitch rises, from -508 to 508.
    pub const fn slide(self, semitones_per_second: f32) -> Self {
        self.with_signed(at::SLIDE, semitones_per_second / SLIDE_UNIT)
    }

    /// Seconds to rise from silence, up to 2.55.
    pub const fn attack(self, seconds: f32) -> Self {
        self.with(at::ATTACK, seconds * TIME_UNITS)
    }

    /// Seconds at full level after the attack, up to 2.55.
    pub const fn hold(self, seconds: f32) -> Self {
        self.with(at::HOLD, seconds * TIME_UNITS)
    }

    /// Seconds to die away after the hold, up to 2.55.
    pub const fn decay(self, seconds: f32) -> Self {
        self.with(at::DECAY, seconds * TIME_UNITS)
    }

    /// Extra level at the start of the hold, gone by its end: from 0 to 1, which doubles it.
    pub const fn punch(self, punch: f32) -> Self {
        self.with_fraction(at::PUNCH, punch)
    }

    /// The part of each cycle for which a square wave is high, from 0 to 1.
    pub const fn duty(self, duty: f32) -> Self {
        self.with_fraction(at::DUTY, clamp(duty, 0.02, 0.98))
    }

    /// Semitones that the pitch wavers either way, up to 15.
    pub const fn vibrato(self, semitones: f32) -> Self {
        self.with(at::VIBRATO_DEPTH, semitones * DEPTH_UNITS)
    }

    /// Cycles of vibrato a second, up to 100.
    pub const fn vibrato_rate(self, hertz: f32) -> Self {
        self.with(at::VIBRATO_RATE, clamp(hertz, 0.0, 100.0))
    }

    /// Whole semitones that the pitch leaps at [`leap_time`](Self::leap_time), from -127 to 127.
    pub const fn leap(self, semitones: f32) -> Self {
        self.with_signed(at::LEAP, semitones)
    }

    /// Seconds before the leap, up to 2.55.
    pub const fn leap_time(self, seconds: f32) -> Self {
        self.with(at::LEAP_TIME, seconds * TIME_UNITS)
    }

    /// Seconds after which the slide and the leap start again, up to 2.55; 0 for never.
    pub const fn repeat(self, seconds: f32) -> Self {
        self.with(at::REPEAT, seconds * TIME_UNITS)
    }

    /// The MIDI note above which the sound is dulled, from 0 to 255. From 135 up nothing is.
    pub const fn low_pass(self, note: f32) -> Self {
        self.with(at::CUTOFF, note)
    }

    /// Semitones a second that [`low_pass`](Self::low_pass) rises, from -508 to 508.
    pub const fn low_pass_slide(self, semitones_per_second: f32) -> Self {
        self.with_signed(at::CUTOFF_SLIDE, semitones_per_second / SLIDE_UNIT)
    }

    /// The amplitude during the hold, from 0 to 1 (full scale).
    pub const fn level(self, level: f32) -> Self {
        self.with_fraction(at::LEVEL, level)
    }

    /// For generated code: the reverse of [`as_bytes`](Self::as_bytes).
    #[doc(hidden)]
    pub const fn from_bytes(bytes: [u8; Self::BYTES]) -> Self {
        Self(bytes)
    }

    /// For the code generator. The layout may change in any release.
    #[doc(hidden)]
    pub const fn as_bytes(&self) -> &[u8; Self::BYTES] {
        &self.0
    }

    pub(super) fn span(&self) -> Span {
        let end = u32::from(self.0[at::ATTACK]) + u32::from(self.0[at::HOLD]) + u32::from(self.0[at::DECAY]);
        Span { rate: TIME_UNITS, end, loop_start: 0, loop_end: end }
    }

    const fn get(&self, at: usize) -> f32 {
        self.0[at] as f32
    }

    const fn get_signed(&self, at: usize) -> f32 {
        self.0[at] as i8 as f32
    }

    const fn with(mut self, at: usize, value: f32) -> Self {
        self.0[at] = round(value) as u8;
        self
    }

    const fn with_signed(mut self, at: usize, value: f32) -> Self {
        self.0[at] = round(value) as i8 as u8;
        self
    }

    const fn with_fraction(self, at: usize, value: f32) -> Self {
        self.with(at, clamp(value, 0.0, 1.0) * FRACTION_UNITS)
    }
}
