//! The stored form of a song.
//!
//! After the [`Span`] come the gain (4 bytes), the count of layers (2), of tracks (2) and of events (4); the layers;
//! the tracks; and the events as six planes, one for each of their bytes. A plane holds one kind of value with each
//! track's together, so a repeated rhythm or melody is a repeated run of bytes, which compression stores once.

use alloc::vec::Vec;
use core::ops::Range;

use super::Layer;
use crate::audio::sound::Span;

/// The most tracks in a [`Score`].
pub const MAX_TRACKS: usize = 512;
/// A track's part is an instrument below this, and a control from it on.
pub(super) const FIRST_CONTROL: u8 = 252;

/// A setting of a channel. Each is 0 until an event sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    /// MIDI's volume times its expression, from 0 to 127, less the usual 100.
    Volume,
    /// From -64 (left) to 64.
    Pan,
    /// What to add to the frequency, where [`BEND_ONE`](Self::BEND_ONE) doubles it.
    Bend,
    /// In hundredths of a semitone.
    Vibrato,
}

impl Control {
    /// The bend of an octave upwards.
    pub const BEND_ONE: i32 = 2048;
}

/// What a track's events do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// They play this instrument, from 0 to 251.
    Notes(u8),
    /// They set this control.
    Control(Control),
}

/// A note, or a change of a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Units of time since the track's last event.
    pub wait: u16,
    /// A note's MIDI key.
    pub key: u8,
    /// A note's MIDI velocity; 0 plays nothing.
    pub velocity: u8,
    /// A note's length in units of time, or a control's value.
    pub value: i16,
}

/// Up to 65,535 events of one kind on one channel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    /// From 0 to 15.
    pub channel: u8,
    /// What the events do.
    pub part: Part,
    /// In order of time.
    pub events: Vec<Event>,
}

/// A song, ready to be stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// Units of time a second.
    pub rate: f32,
    /// Where it ends when it plays once, with the tail of its last notes.
    pub end: u32,
    /// What repeats when it loops.
    pub looped: Range<u32>,
    /// The factor on every note's amplitude.
    pub gain: f32,
    /// The layers that its notes need.
    pub layers: Vec<Layer>,
    /// Up to [`MAX_TRACKS`].
    pub tracks: Vec<Track>,
}

impl Score {
    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        let events = || self.tracks.iter().flat_map(|track| &track.events);
        let span = Span { rate: self.rate, end: self.end, loop_start: self.looped.start, loop_end: self.looped.end };
        let mut bytes = span.to_bytes();
        bytes.extend(self.gain.to_le_bytes());
        bytes.extend((self.layers.len() as u16).to_le_bytes());
        bytes.extend((self.tracks.len() as u16).to_le_bytes());
        bytes.extend((events().count() as u32).to_le_bytes());
        bytes.extend(self.layers.iter().flat_map(Layer::bytes));
        for track in &self.tracks {
            let part = match track.part {
                Part::Notes(instrument) => instrument,
                Part::Control(control) => FIRST_CONTROL + control as u8,
            };
            bytes.extend([track.channel, part]);
            bytes.extend((track.events.len() as u16).to_le_bytes());
        }
        for plane in 0..6 {
            bytes.extend(events().map(|event| {
                let ([wait, long_wait], [value, long_value]) = (event.wait.to_le_bytes(), event.value.to_le_bytes());
                [wait, long_wait, event.key, event.velocity, value, long_value][plane]
            }));
        }
        bytes
    }
}

/// A stored score, read in place.
pub(super) struct StoredScore<'a> {
    pub gain: f32,
    pub layers: &'a [u8],
    /// The channel, the part and the count of events.
    pub tracks: &'a [[u8; 4]],
    planes: &'a [u8],
    events: usize,
}

impl<'a> StoredScore<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let (header, rest) = bytes.split_first_chunk::<{ Span::BYTES + 12 }>()?;
        let &[.., gain, [a, b, c, d], events] = header.as_chunks().0 else { return None };
        let (layers, rest) = rest.split_at_checked(usize::from(u16::from_le_bytes([a, b])) * Layer::BYTES)?;
        let (tracks, planes) = rest.split_at_checked(usize::from(u16::from_le_bytes([c, d])) * 4)?;
        let (gain, events) = (f32::from_le_bytes(gain), u32::from_le_bytes(events) as usize);
        Some(Self { gain, layers, tracks: tracks.as_chunks().0, planes, events })
    }

    #[inline(always)]
    pub fn wait(&self, index: usize) -> u16 {
        self.pair(index, 0)
    }

    #[inline(always)]
    pub fn key_and_velocity(&self, index: usize) -> [u8; 2] {
        self.pair(index, 2).to_le_bytes()
    }

    #[inline(always)]
    pub fn value(&self, index: usize) -> i16 {
        self.pair(index, 4) as i16
    }

    #[inline(never)]
    fn pair(&self, index: usize, plane: usize) -> u16 {
        let byte = |plane: usize| self.planes.get(plane * self.events + index).copied().unwrap_or(0);
        u16::from_le_bytes([byte(plane), byte(plane + 1)])
    }
}
