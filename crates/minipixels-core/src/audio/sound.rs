//! The value that names something to play, and how.

use alloc::vec::Vec;
use core::num::NonZero;

use super::mixer::Render;
use super::{Effect, Frame, Mixer, SAMPLE_RATE, SoundError, Voices, clip, effect, song};
use crate::assets::Blob;
use crate::math::clamp;

const MAX_VOLUME: f32 = 16.0;
const MAX_PITCH: f32 = 8.0;

/// A clip, a song or an effect, with the way to play it. It is small, and its modifiers return a changed copy.
///
/// Each kind carries its own player, so a game links only the players of the sounds that it names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sound {
    pub(super) volume: f32,
    pub(super) pan: f32,
    pub(super) pitch: f32,
    pub(super) looping: bool,
    pub(super) priority: u8,
    pub(super) render: Option<Render>,
    data: Data,
}

#[derive(Clone, Copy)]
#[repr(u8)]
enum Data {
    Effect(Effect),
    Stored(Blob),
}

impl Sound {
    /// All zero, so that tables of voices cost no bytes in the executable.
    pub(super) const NONE: Self = Self {
        render: None,
        data: Data::Effect(Effect::from_bytes([0; Effect::BYTES])),
        volume: 0.0,
        pan: 0.0,
        pitch: 0.0,
        looping: false,
        priority: 0,
    };

    const fn new(render: Render, data: Data) -> Self {
        Self { render: Some(render), data, volume: 1.0, pitch: 1.0, ..Self::NONE }
    }

    pub(super) const fn effect(effect: Effect) -> Self {
        Self::new(effect::render, Data::Effect(effect))
    }

    /// For generated code: the bytes of [`Clip::to_plain`](super::stored::Clip::to_plain).
    #[doc(hidden)]
    pub const fn plain_clip(blob: Blob) -> Self {
        Self::new(clip::render_plain, Data::Stored(blob))
    }

    /// For generated code: the bytes of [`Clip::to_compressed`](super::stored::Clip::to_compressed).
    #[doc(hidden)]
    pub const fn compressed_clip(blob: Blob) -> Self {
        Self::new(clip::render_compressed, Data::Stored(blob))
    }

    /// For generated code: the bytes of [`Score::to_bytes`](super::stored::Score::to_bytes).
    #[doc(hidden)]
    pub const fn song(blob: Blob) -> Self {
        Self::new(song::render, Data::Stored(blob))
    }

    /// For importers: gives `bytes` to one of the constructors above. They are never freed, since an audio thread
    /// may read them at any time.
    #[doc(hidden)]
    pub fn keep(constructor: fn(Blob) -> Self, bytes: Vec<u8>) -> Self {
        constructor(Blob::leak(bytes))
    }

    /// Reads a PCM WAV file. Its samples are never freed, so read each file once and keep the `Sound`.
    ///
    /// For other formats, see `minipixels::audio::decode_sound`.
    pub fn from_wav(file: &[u8]) -> Result<Self, SoundError> {
        Ok(Self::keep(Self::plain_clip, clip::Clip::from_wav(file)?.to_plain()))
    }

    /// Multiplies the amplitude: 0 is silent and 1 is unchanged. The result is limited to 16.
    pub const fn volume(mut self, volume: f32) -> Self {
        self.volume = Self::limit_volume(self.volume * volume);
        self
    }

    /// Places the sound from -1 (left only) through 0 (both sides at full volume) to 1 (right only).
    pub const fn pan(mut self, pan: f32) -> Self {
        self.pan = if pan.is_nan() { 0.0 } else { clamp(pan, -1.0, 1.0) };
        self
    }

    /// Sets pitch and speed together, from 1/8 to 8: 2 is an octave higher and takes half the time.
    pub const fn pitch(mut self, pitch: f32) -> Self {
        self.pitch = clamp(pitch, 1.0 / MAX_PITCH, MAX_PITCH);
        self
    }

    /// Whether it repeats, between its loop points, until it is stopped.
    pub const fn looping(mut self, looping: bool) -> Self {
        self.looping = looping;
        self
    }

    /// When every voice is busy, a sound takes the place only of one with no higher priority. The default is 0.
    pub const fn priority(mut self, priority: u8) -> Self {
        self.priority = priority;
        self
    }

    /// Seconds that it lasts when played once at its pitch. A song's includes the tail of its last notes.
    pub fn duration(&self) -> f32 {
        let span = self.span();
        span.end as f32 / (span.rate * self.pitch)
    }

    /// Plays it once, alone, through a mixer, and returns all its frames.
    pub fn render(self) -> Vec<Frame> {
        let span = self.span();
        let frames = f64::from(span.end) * f64::from(SAMPLE_RATE) / f64::from(span.rate * self.pitch);
        let mut output = alloc::vec![[0; 2]; (frames + 0.5) as usize];
        let (mut voices, mut mixer) = (Voices::new(1, 1), Mixer::new());
        voices.play(&self.looping(false));
        mixer.take_tick(&mut voices);
        mixer.fill(&mut output);
        output
    }

    pub(super) const fn limit_volume(volume: f32) -> f32 {
        clamp(volume, 0.0, MAX_VOLUME)
    }

    /// The bytes of a clip or a song.
    #[inline(never)]
    pub(super) fn stored(&self) -> &'static [u8] {
        if let Data::Stored(blob) = &self.data { blob.bytes() } else { &[] }
    }

    #[inline(always)]
    pub(super) fn as_effect(&self) -> Option<&Effect> {
        if let Data::Effect(effect) = &self.data { Some(effect) } else { None }
    }

    #[inline(never)]
    pub(super) fn span(&self) -> Span {
        match self.as_effect() {
            Some(effect) => effect.span(),
            None => Span::read(self.stored()),
        }
    }

    /// Whether both play the same clip, song or effect, whatever their modifiers.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self.as_effect(), other.as_effect()) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self.stored().as_ptr() == other.stored().as_ptr(),
        }
    }
}

impl From<Effect> for Sound {
    #[inline]
    fn from(effect: Effect) -> Self {
        effect.sound()
    }
}

/// How long a sound lasts, in units of its own. It starts every stored sound.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Span {
    /// Units a second.
    pub rate: f32,
    pub end: u32,
    pub loop_start: u32,
    pub loop_end: u32,
}

impl Span {
    pub const BYTES: usize = 16;
    pub const EMPTY: Self = Self { rate: 0.0, end: 0, loop_start: 0, loop_end: 0 };

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        let Some(&[rate, end, loop_start, loop_end]) = bytes.as_chunks().0.first_chunk() else { return Self::EMPTY };
        let word = u32::from_le_bytes;
        Self { rate: f32::from_le_bytes(rate), end: word(end), loop_start: word(loop_start), loop_end: word(loop_end) }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [self.rate.to_bits(), self.end, self.loop_start, self.loop_end].map(u32::to_le_bytes).as_flattened().to_vec()
    }

    #[inline(always)]
    pub fn contains(&self, position: Position) -> bool {
        position.whole() < self.end
    }

    /// Where `sound` is `seconds` after `position`. Unless it loops, it runs past the end.
    #[inline(never)]
    pub fn advance(&self, position: Position, seconds: f32, sound: &Sound) -> Position {
        let next = Position(position.0 + (seconds * sound.pitch * self.rate * Position::ONE) as i64);
        let Some(length) = NonZero::new(self.loop_end.wrapping_sub(self.loop_start)) else { return next };
        if !sound.looping || next.whole() < self.loop_end {
            return next;
        }
        let whole = self.loop_start + next.whole().wrapping_sub(self.loop_start) % length;
        Position(i64::from(whole) << u32::BITS | i64::from(next.0 as u32))
    }
}

/// A place in a sound: its [`Span`]'s units in the high half, and a fraction in the low.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position(i64);

impl Position {
    pub const START: Self = Self(0);
    const ONE: f32 = (1i64 << u32::BITS) as f32;

    #[inline(always)]
    pub fn whole(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    #[inline(always)]
    pub fn units(self) -> f32 {
        self.0 as f32 * (1.0 / Self::ONE)
    }
}
