//! Effects and music. A game reaches them through [`Context::audio`](crate::Context::audio).

mod decode;
mod recorder;

use alloc::boxed::Box;
use core::ops::{Deref, DerefMut};

pub use decode::decode_sound;
use minipixels_core::audio::Sender;
pub use minipixels_core::audio::{Bus, Effect, Frame, SAMPLE_RATE, Sound, SoundError, Voice, Voices, Wave, encode_wav};
use minipixels_speaker::Status;
use recorder::Recorder;

use crate::Config;

/// Plays sounds. It dereferences to [`Voices`], which changes, pauses, fades and stops them.
///
/// ```
/// # use minipixels::prelude::*;
/// # const THEME: Sound = Effect::BLIP.sound();
/// # fn update(cx: &mut Context) {
/// cx.audio.play_music(THEME);
/// cx.audio.play(Effect::COIN);
/// let hum = cx.audio.play(Effect::new(Wave::Saw).note(36.0).decay(0.0).sound().looping(true));
/// cx.audio.fade_out(hum, 2.0);
/// # }
/// ```
///
/// The device opens with the first sound. Without one the game runs in silence, and all else is the same.
pub struct Audio {
    voices: Voices,
    /// Set by the first sound, so that a game without any links no mixer.
    end_tick: Option<fn(&mut Self)>,
    speaker: Option<Sender>,
    recorder: Option<Box<Recorder>>,
    /// Whether to keep away from the device. Voices still advance, and are taken up where they are afterwards.
    pub(crate) offline: bool,
}

impl Audio {
    #[inline(always)]
    pub(crate) const fn new(config: &Config) -> Self {
        Self::with_voices(Voices::new(config.voices, config.tick_rate), None, false)
    }

    #[inline(always)]
    const fn with_voices(voices: Voices, end_tick: Option<fn(&mut Self)>, offline: bool) -> Self {
        Self { voices, end_tick, speaker: None, recorder: None, offline }
    }

    /// Starts a sound or an [`Effect`], as [`Voices::play`] describes.
    #[inline(always)]
    pub fn play(&mut self, sound: impl Into<Sound>) -> Voice {
        self.play_sound(&sound.into())
    }

    /// Loops `sound` as the music, in place of any other. If it is the music already, nothing changes.
    #[inline]
    pub fn play_music(&mut self, sound: Sound) -> Voice {
        self.open();
        self.voices.play_music(&sound)
    }

    /// Like [`play_music`](Self::play_music), but the new music fades in and the old out over `seconds`.
    #[inline]
    pub fn cross_fade(&mut self, sound: Sound, seconds: f32) -> Voice {
        self.open();
        self.voices.cross_fade(&sound, seconds)
    }

    /// Takes the mixer's memory and opens the device by the end of this tick, as the first sound would.
    ///
    /// Call it in [`Game::start`](crate::Game::start) if even the first sound must come without delay or allocation.
    pub fn open(&mut self) {
        self.voices.reserve();
        self.end_tick.get_or_insert(Self::send_to_speaker);
    }

    /// What the sound goes through: "waveOut", "ALSA", "Core Audio" or "Web Audio". For display only.
    ///
    /// It is `None` until the device has opened, without one, and in tests and headless runs.
    pub fn backend(&self) -> Option<&'static str> {
        (self.speaker.is_some() && minipixels_speaker::status() == Status::Playing)
            .then_some(minipixels_speaker::BACKEND)
    }

    /// Holds the device's voices where they are until the next tick, without the game's knowing.
    #[cfg(feature = "dev")]
    pub(crate) fn hold(&mut self) {
        let Some(speaker) = &mut self.speaker else { return };
        let mut held = self.voices.clone();
        held.set_all_paused(true);
        held.end_tick(|command| speaker.send(command));
        self.voices.resend();
    }

    #[inline(never)]
    fn play_sound(&mut self, sound: &Sound) -> Voice {
        self.open();
        self.voices.play(sound)
    }

    #[inline(always)]
    pub(crate) fn end_tick(&mut self) {
        if let Some(end_tick) = self.end_tick {
            end_tick(self);
        }
    }

    fn send_to_speaker(&mut self) {
        if !self.offline && self.speaker.is_none() {
            self.speaker = Some(minipixels_speaker::open());
        }
        self.voices.end_tick(|command| self.speaker.as_mut().is_some_and(|speaker| speaker.send(command)));
        // A packaged Windows game has nowhere to print.
        #[cfg(any(feature = "std", unix))]
        if minipixels_speaker::status() == Status::Missing {
            static WARNING: std::sync::Once = std::sync::Once::new();
            WARNING.call_once(|| {
                std::eprintln!("warning: there is no sound device; the game is silent until one appears")
            });
        }
    }
}

/// A copy goes on from the same state, but in silence.
impl Clone for Audio {
    fn clone(&self) -> Self {
        let mut voices = self.voices.clone();
        voices.resend();
        Self::with_voices(voices, self.end_tick, true)
    }
}

impl Deref for Audio {
    type Target = Voices;

    fn deref(&self) -> &Voices {
        &self.voices
    }
}

impl DerefMut for Audio {
    fn deref_mut(&mut self) -> &mut Voices {
        &mut self.voices
    }
}
